"""What the influence brains make of an encounter: cover, grenades, clues and a side that must attack."""

from fireteam.bot.belief import NONE, Belief, distance_to
from fireteam.bot.intent import GoalKind, Intent, SpotWish
from fireteam.brains.influence.machine import has_orders
from fireteam.brains.influence.state import InfluenceState, State
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.low_cover import CLOSE_BY, has_low_cover, is_sheltered
from fireteam.level.records import Level
from fireteam.pilot.arms import can_throw_at_target, good_range, is_reloading
from fireteam.pilot.targeting import is_fresh
from fireteam.scenario.rules import Rules


@subroutine
def use_the_ground(
    intent: Intent, influence: InfluenceState, belief: Belief, rules: Rules, level: Level
) -> None:
    """Put a drill in place of the state machine's goal, where one does the same job better."""
    intent.wishes, belief.target = 0, intent.target
    if influence.state >= State.CALIBRATE or influence.instinct == State.COLLECT:
        return
    if intent.target == NONE:
        if (
            not has_orders(influence, belief)
            or belief.objective.has_place
            or belief.objective.defender != NONE
        ):
            intent.goal = GoalKind.PLAY_OBJECTIVE
        return
    target, body = belief.contacts[intent.target], belief.body
    is_dug_in = is_sheltered(level, target.x, target.y, body.x, body.y)
    if is_dug_in and can_throw_at_target(belief, rules, level):
        intent.goal = GoalKind.THROW
    elif has_low_cover(level) and distance_to(belief, target.x, target.y) > CLOSE_BY * level.radius:
        _fight_from_cover(intent, influence, belief, rules)


@kernel
def _fight_from_cover(intent: Intent, influence: InfluenceState, belief: Belief, rules: Rules) -> None:
    if influence.instinct == State.RETREAT and is_reloading(belief):
        intent.goal = GoalKind.TAKE_COVER
    elif is_fresh(belief.contacts[intent.target], rules.profiles[belief.me], belief.tick):
        intent.goal = GoalKind.PEEK if influence.instinct == State.RETREAT else GoalKind.HOLD
        intent.wishes = SpotWish.COVERED | SpotWish.SEES_ENEMY | SpotWish.RANGE
        intent.wished_range = good_range(rules, belief.me)
        intent.x, intent.y = belief.body.x, belief.body.y
        if has_orders(influence, belief):
            intent.x, intent.y = belief.order.x, belief.order.y
    elif belief.objective.has_place or belief.objective.defender == rules.profiles[belief.me].side:
        intent.goal = GoalKind.PLAY_OBJECTIVE
