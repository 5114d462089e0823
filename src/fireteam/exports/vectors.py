"""Conformance vectors: beliefs from real games, each with what the engine decided (see docs/export.md)."""

import math
from collections.abc import Iterator
from itertools import chain, count, islice

from fireteam.bot.belief import NEVER, NONE, SIGNALS, Belief, Contact, thought_available
from fireteam.bot.intent import GoalKind
from fireteam.bot.messages import RALLY_BIT
from fireteam.exports.host_fields import HOST_FIELDS, Numbers, age_of, maybe_point
from fireteam.jit.records import boxed
from fireteam.match.seeds import Purpose, seed_for
from fireteam.match.session import Session
from fireteam.pilot.bearings import item_distance
from fireteam.pilot.targeting import choose_target
from fireteam.sim.level_queries import is_in_sight, node_by_sight

FORMAT_VERSION = 2


_THINKS_BETWEEN_SAMPLES = 7
_MOST_FROM_ONE_GAME = 400
_MOST_PLAIN_LETTERS = 12


def vectors_text(session: Session, decisions: int, seed: int) -> str:
    games = (_decisions_of(session, seed, game) for game in count())
    rows = islice(chain.from_iterable(islice(game, _MOST_FROM_ONE_GAME) for game in games), decisions)
    fields = " ".join(f"{name}:{each.kind}" for name, each in HOST_FIELDS.items())
    lines = [
        f"fireteam-vectors {FORMAT_VERSION} {decisions}",
        fields,
        *(" ".join(map(_exact, row)) for row in rows),
    ]
    return "\n".join(lines) + "\n"


def _exact(number: float) -> str:
    """Not every language reads a long decimal to the last bit, so that is written as digits times 2**n."""
    text = repr(float(number)).removesuffix(".0")
    if len(text) <= _MOST_PLAIN_LETTERS and "e" not in text:
        return text
    numerator, denominator = float(number).as_integer_ratio()
    return f"{numerator}p{1 - denominator.bit_length()}"


def _decisions_of(session: Session, seed: int, game: int) -> Iterator[Numbers]:
    match, rules = session.match, session.stage.rules
    session.start(seed_for(seed, Purpose.VECTORS, game) & ~1)
    match.pauses, match.pause_tick = True, game % _THINKS_BETWEEN_SAMPLES * rules.think_ticks
    session.step(NEVER)
    while not session.is_over:
        bots = [bot for bot in session.scenario.own_bots if match.world.bots[bot].alive]
        beliefs = session.bots["belief"][bots]  # Copies.
        # Calls add up until the radio's next round, so they are set aside to tell this decision's apart.
        waiting = session.bots["outbox"]["calls"].copy()
        session.bots["outbox"]["calls"] = 0
        match.pause_tick += _THINKS_BETWEEN_SAMPLES * rules.think_ticks
        session.step(1)
        rows = [_situation(session, belief) + _decision(session, belief) for belief in beliefs]
        session.bots["outbox"]["calls"] |= waiting
        yield from rows
        session.step(NEVER)


def _situation(session: Session, belief: Belief) -> Numbers:
    rules = session.stage.rules
    belief.anchor = session.world.bots[belief.me].belief.anchor  # As it was found for this decision.
    belief.target = choose_target(belief, rules, session.stage.level)
    known = [bot for bot in range(rules.bot_count) if belief.contacts[bot].known]
    enemies, allies = (
        [bot for bot in known if (bot in session.scenario.own_bots) == own] for own in (False, True)
    )
    return [
        *_myself(session, belief),
        *_counted([_contact(session, belief, bot) for bot in enemies]),
        *_counted([_contact(session, belief, bot) for bot in allies]),
        *_counted(list(_items(session, belief))),
        *_counted(list(_blocked_lines(session, belief, enemies, allies))),
        *_spot(session, belief, seen=False),
        *_spot(session, belief, seen=True),
    ]


def _counted(rows: list[Numbers]) -> Numbers:
    return [len(rows), *chain.from_iterable(rows)]


def _myself(session: Session, belief: Belief) -> Numbers:
    body, callouts, rules = belief.body, belief.callouts, session.stage.rules
    return [
        session.scenario.own_bots.index(belief.me),
        *(number for each in HOST_FIELDS.values() for number in each.read(belief, session.stage.level)),
        *(age_of(belief, callouts.heard_ticks[signal]) for signal in range(SIGNALS)),
        *(body.rounds[weapon] for weapon in range(rules.weapon_count)),
    ]


def _contact(session: Session, belief: Belief, bot: int) -> Numbers:
    contact = belief.contacts[bot]
    return [
        *(bot, contact.x, contact.y, contact.facing_x, contact.facing_y),
        max(session.stage.rules.profiles[bot].health - contact.damage, 0.0),
        *(age_of(belief, contact.sensed_tick), contact.in_view, contact.weapon),
    ]


def _items(session: Session, belief: Belief) -> Iterator[Numbers]:
    kinds = list(session.scenario.kind_names)
    for index in range(belief.item_count):
        memory = belief.items[index]
        if thought_available(memory, belief.tick):
            distance = item_distance(belief, session.stage.level, index)
            if distance < math.inf:
                yield [kinds.index(memory.kind), memory.x, memory.y, distance]


def _blocked_lines(
    session: Session, belief: Belief, enemies: list[int], allies: list[int]
) -> Iterator[Numbers]:
    """Of all the lines of sight that a node could ask about."""
    level, me = session.stage.level, (belief.body.x, belief.body.y)
    friends = [me, *(_place(belief.contacts[bot]) for bot in allies)]
    for enemy in (_place(belief.contacts[bot]) for bot in enemies if level.has_walls):
        lines = [(*enemy, *me), *((*friend, *enemy) for friend in friends)]
        yield from (list(line) for line in lines if not is_in_sight(boxed(session.stage), *line))


def _place(contact: Contact) -> tuple[float, float]:
    return contact.x, contact.y


def _spot(session: Session, belief: Belief, *, seen: bool) -> Numbers:
    level, me = session.stage.level, (belief.body.x, belief.body.y)
    if NONE in (belief.target, belief.anchor):
        return [0]
    enemy = _place(belief.contacts[belief.target])
    if is_in_sight(boxed(session.stage), *enemy, *me) == seen:
        return [0]
    node = node_by_sight(boxed(session.stage), belief.anchor, *me, *enemy, seen)
    return [0] if node == NONE else [1, level.nodes[node].x, level.nodes[node].y]


def _decision(session: Session, belief: Belief) -> Numbers:
    intent, outbox = session.match.minds[belief.me].intent, session.world.bots[belief.me].outbox
    return [
        intent.goal,
        NONE if intent.item_kind == NONE else list(session.scenario.kind_names).index(intent.item_kind),
        *maybe_point(intent.goal == GoalKind.MOVE_TO, intent.x, intent.y),
        belief.target,
        *(outbox.calls >> signal & 1 for signal in range(SIGNALS)),
        *maybe_point(bool(outbox.calls & RALLY_BIT), outbox.rally_x, outbox.rally_y),
    ]
