"""A belief as a learner's row of numbers from -1 to 1, and the actions that are open to it."""

from enum import IntEnum
from typing import Annotated

from fireteam.bot.belief import ARMOUR_PACK, NONE, Belief
from fireteam.brains.user.situation import Situation, describe_situation
from fireteam.core.limits import MAX_MARKERS, MAX_ROUTES, TICKS_PER_SECOND
from fireteam.core.maths import clamp
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.records import Array, Record
from fireteam.level.records import Level
from fireteam.pilot.bearings import nearest_item, take_bearings
from fireteam.pilot.targeting import choose_target
from fireteam.scenario.rules import Rules
from fireteam.sim.encounter_observations import ENCOUNTER_FEATURES, show_situation
from fireteam.sim.surroundings import show_surroundings

# In the order in which the kernels below write them.
OWN_FEATURES = ("x", "y", "facing_x", "facing_y", "health", "armour", "hurt", "time", "score_lead")
BOT_FEATURES = ("known", "in_view", "across", "down", "facing_x", "facing_y", "health", "age")
ITEM_FEATURES = ("known", "across", "down")
ITEM_KINDS = ARMOUR_PACK + 1
_MOST_PLAIN_ACTIONS, _MOST_DRILLS = 48, 16
MAX_ACTIONS = _MOST_PLAIN_ACTIONS + _MOST_DRILLS + MAX_ROUTES + MAX_MARKERS
LEAD_SCALE = 10.0  # A lead of this much reads as 1/2.

_BOT_WIDTH, _ITEM_WIDTH, _ENCOUNTER_WIDTH = len(BOT_FEATURES), len(ITEM_FEATURES), len(ENCOUNTER_FEATURES)
_HURT_FADES_IN_TICKS = 2 * TICKS_PER_SECOND


class Requirement(IntEnum):
    """A bit for each thing without which an action has nothing to work on. Lower bits are kinds of item."""

    ENEMY = ITEM_KINDS
    ALLY = ITEM_KINDS + 1
    LIFE = ITEM_KINDS + 2
    CLUE = ITEM_KINDS + 3  # It is not calm.
    THROW = ITEM_KINDS + 4
    SPENT_ROUNDS = ITEM_KINDS + 5
    NEVER = ITEM_KINDS + 6  # For a policy's action that this level lacks.


class Action(Record):
    program: int
    needs: int


class Menu(Record):
    """What a learning side can do and is shown."""

    side: int
    first_bot: int
    bot_count: int
    step_ticks: int
    feature_count: int
    kind_count: int
    action_count: int
    kinds: Annotated[Array[int], ITEM_KINDS]
    actions: Annotated[Array[Action], MAX_ACTIONS]


@kernel
def observe(
    row: Array[float], belief: Belief, menu: Menu, known: Situation, rules: Rules, level: Level
) -> int:
    """Fill a row of zeros, with `known` as working space. Returns the bits of the needs that are met."""
    take_bearings(belief, level)
    scale = 1.0 / max(level.width, level.height)
    at = _show_self(row, belief, rules, level)
    met = 1 << Requirement.LIFE.value
    for offset in range(1, rules.bot_count):
        bot = _other_bot(belief.me, offset, menu)
        if belief.contacts[bot].known:
            _show_bot(row, at, belief, bot, rules, scale)
            met |= 1 << (Requirement.ALLY.value if offset < menu.bot_count else Requirement.ENEMY.value)
        at += _BOT_WIDTH
    for place in range(menu.kind_count):
        kind = menu.kinds[place]
        item = nearest_item(belief, level, kind, kind)
        if item != NONE:
            row[at] = 1.0
            row[at + 1] = (belief.items[item].x - belief.body.x) * scale
            row[at + 2] = (belief.items[item].y - belief.body.y) * scale
            met |= 1 << kind
        at += _ITEM_WIDTH
    if rules.is_encounter:
        _size_up(known, belief, rules, level)
        show_situation(row, at, known, belief, menu.bot_count - 1, scale)
        met |= _needs_met_by(known)
        at += _ENCOUNTER_WIDTH
    if at < menu.feature_count:
        show_surroundings(row, at, belief, level, rules.profiles[belief.me].radius)
    return met


@kernel
def is_open(menu: Menu, action: int, met: int) -> bool:
    return menu.actions[action].needs & ~met == 0


@subroutine
def _size_up(known: Situation, belief: Belief, rules: Rules, level: Level) -> None:
    """A step ends before the bot thinks, so this goes by the target that it is about to choose."""
    last_target, belief.target = belief.target, choose_target(belief, rules, level)
    describe_situation(known, belief, rules, level)
    belief.target = last_target


@kernel
def _needs_met_by(known: Situation) -> int:
    met = int(known.has_clue) << Requirement.CLUE.value
    met |= int(known.can_throw) << Requirement.THROW.value
    return met | int(known.magazine < 1.0) << Requirement.SPENT_ROUNDS.value


@kernel
def _other_bot(me: int, offset: int, menu: Menu) -> int:
    """Its allies in order, and then the bots of the other sides."""
    if offset < menu.bot_count:
        ally = menu.first_bot + offset - 1
        return ally if ally < me else ally + 1
    enemy = offset - menu.bot_count
    return enemy if enemy < menu.first_bot else enemy + menu.bot_count


@kernel
def _show_self(row: Array[float], belief: Belief, rules: Rules, level: Level) -> int:
    body = belief.body
    row[0] = body.x / level.width
    row[1] = body.y / level.height
    row[2] = body.facing_x
    row[3] = body.facing_y
    row[4] = body.health / rules.profiles[belief.me].health
    row[5] = min(body.armour / rules.profiles[belief.me].health, 1.0)
    row[6] = max(1.0 - (belief.tick - body.hurt_tick) / _HURT_FADES_IN_TICKS, 0.0)
    row[7] = belief.tick / rules.tick_limit
    row[8] = belief.objective.lead / (abs(belief.objective.lead) + LEAD_SCALE)
    at = len(OWN_FEATURES)
    for weapon in range(rules.weapon_count):
        row[at + weapon] = min(body.rounds[weapon] / rules.weapons[weapon].most_rounds, 1.0)
    return at + rules.weapon_count


@kernel
def _show_bot(row: Array[float], at: int, belief: Belief, bot: int, rules: Rules, scale: float) -> None:
    contact = belief.contacts[bot]
    row[at] = 1.0
    row[at + 1] = 1.0 if contact.in_view else 0.0
    row[at + 2] = (contact.x - belief.body.x) * scale
    row[at + 3] = (contact.y - belief.body.y) * scale
    row[at + 4] = contact.facing_x
    row[at + 5] = contact.facing_y
    row[at + 6] = clamp(1.0 - contact.damage / rules.profiles[bot].health, 0.0, 1.0)
    row[at + 7] = min(
        (belief.tick - contact.sensed_tick) / max(rules.profiles[belief.me].memory_ticks, 1), 1.0
    )
