"""Conformance vectors: beliefs from real games, each with what the engine decided (see docs/export.md)."""

import math
from collections.abc import Iterator
from itertools import chain, count, islice

from fireteam.bot.belief import NEVER, NONE, SIGNALS, Belief, Contact, thought_available
from fireteam.exports.decisions import Think, Words
from fireteam.exports.host_fields import HOST_FIELDS, Numbers, age_of
from fireteam.exports.targets import portable
from fireteam.jit.records import boxed
from fireteam.match.allocation import keep_journal
from fireteam.match.seeds import Purpose, seed_for
from fireteam.match.session import Session
from fireteam.pilot.bearings import item_distance
from fireteam.pilot.targeting import choose_target
from fireteam.sim.level_queries import is_behind_cover, is_in_sight, node_by_sight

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
        *(" ".join(map(_word, row)) for row in rows),
    ]
    return "\n".join(lines) + "\n"


def _word(value: float | str) -> str:
    """Text is the hex of its UTF-8, after a quotation mark so that no word is empty."""
    return f'"{portable(value)}'.encode().hex() if isinstance(value, str) else _exact(value)


def _exact(number: float) -> str:
    """Not every language reads a long decimal to the last bit, so that is written as digits times 2**n."""
    text = repr(float(number)).removesuffix(".0")
    if len(text) <= _MOST_PLAIN_LETTERS and "e" not in text:
        return text
    numerator, denominator = float(number).as_integer_ratio()
    return f"{numerator}p{1 - denominator.bit_length()}"


def _decisions_of(session: Session, seed: int, game: int) -> Iterator[Words]:
    match, rules = session.match, session.stage.rules
    session.start(seed_for(seed, Purpose.VECTORS, game) & ~1)
    match.pauses, match.pause_tick = True, game % _THINKS_BETWEEN_SAMPLES * rules.think_ticks
    keep_journal(match.world)
    session.step(NEVER)
    while not session.is_over:
        think = Think(session)
        beliefs = session.bots["belief"][think.living]  # Copies.
        # Calls add up until the radio's next round, so they are set aside to tell this decision's apart.
        waiting = session.bots["outbox"]["calls"].copy()
        session.bots["outbox"]["calls"] = 0
        match.pause_tick += _THINKS_BETWEEN_SAMPLES * rules.think_ticks
        session.step(1)
        rows = [_vector(session, think, belief) for belief in beliefs]
        session.bots["outbox"]["calls"] |= waiting
        yield from rows
        session.step(NEVER)


def _vector(session: Session, think: Think, belief: Belief) -> Words:
    after = session.world.bots[belief.me].belief  # These three were found as the think began.
    belief.anchor, belief.stance, belief.team = after.anchor, after.stance, after.team
    belief.target = choose_target(belief, session.stage.rules, session.stage.level)
    return [*_situation(session, belief), *think.standing(belief), *think.decision(belief)]


def _situation(session: Session, belief: Belief) -> Numbers:
    rules = session.stage.rules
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
        *_counted(list(_shelters(session, belief))),
        *_spot(session, belief, seen=False),
        *_spot(session, belief, seen=True),
    ]


def _counted(rows: list[Numbers]) -> Numbers:
    return [len(rows), *chain.from_iterable(rows)]


def _myself(session: Session, belief: Belief) -> Numbers:
    body, callouts, rules = belief.body, belief.callouts, session.stage.rules
    return [
        session.scenario.own_bots.index(belief.me),
        *(number for each in HOST_FIELDS.values() for number in each.read(belief, session.stage)),
        *(age_of(belief, callouts.heard_ticks[signal]) for signal in range(SIGNALS)),
        *(body.rounds[weapon] for weapon in range(rules.weapon_count)),
    ]


def _contact(session: Session, belief: Belief, bot: int) -> Numbers:
    contact = belief.contacts[bot]
    health = session.stage.rules.profiles[bot].health - contact.damage
    return [
        *(bot, contact.x, contact.y, contact.facing_x, contact.facing_y),
        *(max(health, 0.0), contact.armour + min(health, 0.0)),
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


def _shelters(session: Session, belief: Belief) -> Iterator[Numbers]:
    """Whether low cover shelters the bot from its target, and its target from it."""
    if belief.target != NONE and session.scenario.has_low_cover:
        me, enemy = (belief.body.x, belief.body.y), _place(belief.contacts[belief.target])
        lines = [(*me, *enemy), (*enemy, *me)]
        yield from (list(line) for line in lines if is_behind_cover(boxed(session.stage), *line))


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
