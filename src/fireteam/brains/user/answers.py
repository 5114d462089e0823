"""From a user's answer to an intent. The engine has no bounds checks, so nothing gets past here unchecked."""

import math

from fireteam import intents
from fireteam.bot.belief import ARMOUR_PACK, HEALTH_PACK, NONE, Belief
from fireteam.bot.intent import GoalKind, Intent, Manner, SpotWish
from fireteam.brains.user.buffer import Answer
from fireteam.core.errors import InputError
from fireteam.core.limits import MAX_ROUTES, TICKS_PER_SECOND
from fireteam.core.maths import clamp
from fireteam.jit.decorators import kernel
from fireteam.level.records import Level
from fireteam.scenario.rules import Rules, is_thrown
from fireteam.tactics.instructions import LARGEST

_WISHES = intents.COVERED | intents.SEES_ENEMY | intents.FLANKS_ENEMY | intents.CUTS_OFF | intents.APART
_MANNER_SHIFT = intents.MANNER_SHIFT
_MANNERS = sum(Manner) << _MANNER_SHIFT
_LAST_DRILL = max(GoalKind).value


@kernel
def take_answer(intent: Intent, answer: Answer, belief: Belief, rules: Rules, level: Level) -> None:
    _check_goal(answer, rules)
    _check_aim(answer, belief, rules)
    if _needs_an_encounter(answer):
        _check_drill(answer, rules, level)
        _check_spot(answer)
    intent.goal = answer.goal
    intent.item_kind = answer.kind if answer.goal == GoalKind.GET_ITEM else NONE
    intent.route = answer.kind if answer.goal == GoalKind.PATROL else NONE
    intent.x, intent.y = clamp(answer.x, -LARGEST, LARGEST), clamp(answer.y, -LARGEST, LARGEST)
    intent.wishes = answer.wishes | (SpotWish.RANGE.value if answer.distance > 0.0 else 0)
    intent.wished_range, intent.manners = min(answer.distance, LARGEST), answer.manners >> _MANNER_SHIFT
    intent.decided_tick = belief.tick
    intent.kept_ticks = int(min(answer.seconds, LARGEST) * TICKS_PER_SECOND + 0.5)
    take_aim(intent, answer, belief, rules)


@kernel
def take_aim(intent: Intent, answer: Answer, belief: Belief, rules: Rules) -> None:
    """An answer that is kept for a while may outlast its target and its rounds. The pilot then chooses."""
    if answer.target != NONE and belief.contacts[answer.target].known:
        belief.target = answer.target
    intent.target, intent.weapon, intent.mode = belief.target, answer.weapon, answer.mode
    intent.takes_aim = (
        answer.weapon != NONE
        and belief.body.rounds[answer.weapon] >= rules.weapons[answer.weapon].modes[answer.mode].rounds
    )


@kernel
def _is_a_drill(goal: int) -> bool:
    return GoalKind.TAKE_COVER <= goal <= _LAST_DRILL


@kernel
def _wants_a_spot(answer: Answer) -> bool:
    return answer.wishes != 0 or answer.distance != 0.0


@kernel
def _needs_an_encounter(answer: Answer) -> bool:
    return _is_a_drill(answer.goal) or _wants_a_spot(answer) or answer.manners != 0 or answer.seconds != 0.0


@kernel
def _check_goal(answer: Answer, rules: Rules) -> None:
    if not (GoalKind.WAIT <= answer.goal <= GoalKind.GET_ITEM or _is_a_drill(answer.goal)):
        raise InputError("A brain returned an intent that no function of fireteam.intents makes.")
    if math.isnan(answer.x) or math.isnan(answer.y):
        raise InputError("A brain gave move_to, peek, suppress or hold a position that is not a number.")
    is_a_kind = 0 <= answer.kind < rules.weapon_count or HEALTH_PACK <= answer.kind <= ARMOUR_PACK
    if answer.goal == GoalKind.GET_ITEM and not is_a_kind:
        raise InputError("A brain gave fetch a kind that is not HEALTH, ARMOUR or a weapon's number.")


@kernel
def _check_aim(answer: Answer, belief: Belief, rules: Rules) -> None:
    target, weapon = answer.target, answer.weapon
    if target != NONE and not (
        0 <= target < rules.bot_count
        and belief.contacts[target].known
        and rules.profiles[target].side != rules.profiles[belief.me].side
    ):
        raise InputError("A brain gave with_target a bot that is not one of belief.enemies.")
    if weapon != NONE and not (
        0 <= weapon < rules.weapon_count and 0 <= answer.mode < rules.weapons[weapon].mode_count
    ):
        raise InputError("A brain gave with_weapon a weapon or a mode that the scenario does not have.")
    if weapon != NONE and is_thrown(rules, weapon):
        raise InputError("A brain gave with_weapon the grenade. Return intents.throw() to use one.")


@kernel
def _check_drill(answer: Answer, rules: Rules, level: Level) -> None:
    if not rules.is_encounter:
        raise InputError(
            "A brain asked for a drill, a spot, a manner or kept_for, but this scenario is not an encounter. "
            "Test belief.is_encounter first, or play a scenario such as guards."
        )
    route = answer.kind
    if answer.goal == GoalKind.PATROL and not (0 <= route < MAX_ROUTES and level.patrols[route].stop_count):
        raise InputError("A brain gave patrol a route that the level lacks. They are numbered from 0.")
    if answer.manners & ~_MANNERS:
        raise InputError("A brain gave with_manner something other than manners, such as UNSEEN | CROUCHED.")
    if not answer.seconds >= 0.0:
        raise InputError("A brain gave kept_for seconds that are negative, or not a number.")


@kernel
def _check_spot(answer: Answer) -> None:
    has_place = answer.goal in (GoalKind.MOVE_TO, GoalKind.PEEK, GoalKind.SUPPRESS, GoalKind.HOLD)
    if _wants_a_spot(answer) and not has_place:
        raise InputError("A brain gave with_spot a goal with no place. Use move_to, peek, suppress or hold.")
    if answer.wishes & ~_WISHES:
        raise InputError("A brain gave with_spot something other than wishes, such as COVERED | SEES_ENEMY.")
    if not answer.distance >= 0.0:
        raise InputError("A brain gave with_spot a distance that is negative, or not a number.")
