"""One cycle of the IV paper's machine (Fig. 1B): target, movement, weapon, and the state's own action."""

from fireteam.bot.belief import NONE, Belief
from fireteam.bot.intent import GoalKind, Intent
from fireteam.brains.command.marks import ordered_target
from fireteam.brains.command.obedience import Lapse, lapse_of, ordered_wish
from fireteam.brains.influence.arms import pick_target, pick_weapon
from fireteam.brains.influence.footwork import (
    PRESSING,
    STEP_IN_RADII,
    Wish,
    faces_slow_shots,
    keep_steady,
    must_dodge,
    sidestep,
)
from fireteam.brains.influence.ground import use_the_ground
from fireteam.brains.influence.healing import let_wounds_heal
from fireteam.brains.influence.machine import follow_instinct, has_orders
from fireteam.brains.influence.special import calibrate
from fireteam.brains.influence.state import Assessment, InfluenceState, State
from fireteam.brains.influence.vectors import assess, assess_others
from fireteam.core.limits import MAX_BOTS
from fireteam.jit.decorators import kernel
from fireteam.level.records import Level
from fireteam.level.sight import in_sight
from fireteam.scenario.rules import Rules
from fireteam.teams.records import Doctrine, Policy, Temperament


@kernel
def wake(influence: InfluenceState, tick: int) -> None:
    """For a bot that has just spawned. An operator's command outlasts a death."""
    influence.instinct = State.PATROL
    influence.handedness = 1.0
    influence.since_tick = influence.steady_until = tick
    for bot in range(MAX_BOTS):
        influence.wounds[bot].damage = 0.0
    if influence.state < State.CALIBRATE:
        influence.state = State.PATROL


@kernel
def take_stock(
    influence: InfluenceState, assessment: Assessment, belief: Belief, rules: Rules, level: Level
) -> None:
    if rules.has_recovery:
        let_wounds_heal(influence, belief, rules)
    assess(assessment, belief, rules, level)
    influence.total = assessment.friends[0].total / rules.profiles[belief.me].health


@kernel
def run_cycle(
    intent: Intent,
    influence: InfluenceState,
    assessment: Assessment,
    doctrine: Doctrine,
    belief: Belief,
    rules: Rules,
    level: Level,
) -> None:
    temperament = doctrine.temperament
    intent.takes_aim, intent.item_kind = True, NONE
    intent.target = belief.target = _target(influence, assessment, doctrine, belief, rules, level)
    wish = follow_instinct(influence, temperament, assessment, intent.target, belief, rules, level)
    influence.lapse = lapse_of(influence, belief) if has_orders(influence, belief) else Lapse.NONE
    if influence.state < State.CONTROLLER:
        influence.state = influence.instinct
    elif has_orders(influence, belief) and influence.lapse == Lapse.NONE:
        wish = ordered_wish(belief, rules)
    pick_weapon(intent, influence, temperament.thrift, belief, rules)
    _move(intent, influence, temperament, assessment, wish, belief, rules, level)
    if rules.is_encounter:
        use_the_ground(intent, influence, belief, rules, level)


@kernel
def _target(
    influence: InfluenceState,
    assessment: Assessment,
    doctrine: Doctrine,
    belief: Belief,
    rules: Rules,
    level: Level,
) -> int:
    if has_orders(influence, belief):
        target, is_binding = ordered_target(assessment.friends[0], doctrine.is_mixed, belief, rules, level)
        if is_binding:
            return target
    if doctrine.temperament.policy != Policy.THREAT:
        assess_others(assessment, rules, level)
    return pick_target(assessment, doctrine.temperament.policy, belief, rules)


@kernel
def _move(
    intent: Intent,
    influence: InfluenceState,
    temperament: Temperament,
    assessment: Assessment,
    wish: Wish,
    belief: Belief,
    rules: Rules,
    level: Level,
) -> None:
    if influence.state == State.CALIBRATE:
        calibrate(intent, influence, temperament, belief, rules)
    elif influence.state == State.HOLD:
        intent.goal = GoalKind.SCAN
    elif is_a_fight(intent, wish, belief, rules, level):
        gives_ground = influence.instinct == State.RETREAT
        profile = rules.profiles[belief.me]
        is_alarmed = faces_slow_shots(belief, rules) and must_dodge(assessment, temperament, profile)
        sidestep(
            intent, influence, temperament, assessment, wish, gives_ground, is_alarmed, belief, rules, level
        )
        keep_steady(intent, influence, belief, rules)
    elif (
        influence.state == State.PURSUE
        and not belief.objective.has_place
        and not belief.contacts[intent.target].in_view
    ):
        intent.goal = GoalKind.ATTACK
    else:
        intent.goal = GoalKind.MOVE_TO if wish.urgency > 0.0 else GoalKind.EXPLORE
        intent.x, intent.y = wish.x, wish.y
        keep_steady(intent, influence, belief, rules)


@kernel
def is_a_fight(intent: Intent, wish: Wish, belief: Belief, rules: Rules, level: Level) -> bool:
    """Whether to dodge on the way. Round a wall, or for the last steps to an item, it takes the route."""
    if intent.target == NONE or not belief.contacts[intent.target].in_view:
        return False
    body = belief.body
    step = STEP_IN_RADII * rules.profiles[belief.me].radius
    is_arriving = (
        wish.urgency >= PRESSING
        and wish.slack == 0.0
        and abs(wish.x - body.x) + abs(wish.y - body.y) < 2.0 * step
    )
    return not is_arriving and (wish.urgency < PRESSING or in_sight(level, body.x, body.y, wish.x, wish.y))
