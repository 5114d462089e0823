"""One cycle of the IV paper's machine (Fig. 1B): target, movement, weapon, and the state's own action."""

from fireteam.brains.command.orders import give_orders
from fireteam.brains.command.protocol import speak, team_state
from fireteam.brains.command.situations import choose_maneuver
from fireteam.brains.influence.arms import pick_target, pick_weapon
from fireteam.brains.influence.footwork import STEP_IN_RADII, Wish, sidestep
from fireteam.brains.influence.machine import PRESSING, follow_instinct, has_orders
from fireteam.brains.influence.special import calibrate
from fireteam.brains.influence.state import Picture, State, Wits
from fireteam.brains.influence.vectors import assess, assess_others
from fireteam.core.belief import LONG_AGO, NONE, Belief
from fireteam.core.compile import kernel
from fireteam.core.intent import GoalKind, Intent
from fireteam.core.messages import Outbox
from fireteam.doctrine.records import Doctrine, Policy
from fireteam.level.records import Level
from fireteam.level.sight import in_sight
from fireteam.scenario.rules import Ending, Rules


@kernel
def wake(wits: Wits, tick: int) -> None:
    """For a bot that has just spawned. An operator's command outlasts a death."""
    wits.instinct = State.PATROL
    wits.handedness = 1.0
    wits.since_tick = tick
    wits.choice_tick = LONG_AGO
    if wits.state < State.CALIBRATE:
        wits.state = State.PATROL


@kernel
def run_cycle(
    intent: Intent,
    outbox: Outbox,
    wits: Wits,
    picture: Picture,
    doctrine: Doctrine,
    belief: Belief,
    rules: Rules,
    level: Level,
) -> None:
    temperament = doctrine.temperament
    outbox.report, outbox.message_count = NONE, 0
    assess(picture, belief, rules, level)
    wits.total = picture.friends[0].total / rules.profiles[belief.me].health
    if doctrine.is_team and wits.state < State.CALIBRATE:
        _take_place(outbox, wits, picture, doctrine, belief, rules, level)
    intent.takes_aim, intent.item_kind = True, NONE
    ordered = belief.order.target if has_orders(wits, belief) else NONE
    if temperament.policy != Policy.THREAT:
        assess_others(picture, rules, level)
    intent.target = pick_target(picture, temperament.policy, ordered, belief, rules)
    if ordered != NONE and not doctrine.is_mixed:
        intent.target = ordered if belief.contacts[ordered].known else NONE
    wish = follow_instinct(wits, temperament, picture, intent.target, belief, rules, level)
    if wits.state < State.CONTROLLER:
        wits.state = wits.instinct
    elif has_orders(wits, belief) and not _has_better_to_do(wits, belief, rules):
        wish = Wish(belief.order.x, belief.order.y, belief.order.urgency)
    pick_weapon(intent, wits, temperament.thrift, belief, rules)
    if wits.state == State.CALIBRATE:
        calibrate(intent, wits, temperament, belief, rules)
    elif wits.state == State.HOLD:
        intent.goal = GoalKind.SCAN
    elif _is_a_fight(intent, wish, belief, rules, level):
        sidestep(intent, wits, temperament, picture, wish, belief, rules, level)
    elif wits.state == State.PURSUE and wish.urgency == temperament.closing:
        intent.goal = GoalKind.ATTACK
    else:
        intent.goal = GoalKind.MOVE_TO if wish.urgency > 0.0 else GoalKind.EXPLORE
        intent.x, intent.y = wish.x, wish.y


@kernel
def _take_place(
    outbox: Outbox,
    wits: Wits,
    picture: Picture,
    doctrine: Doctrine,
    belief: Belief,
    rules: Rules,
    level: Level,
) -> None:
    """A team state outranks the autonomous one."""
    state = team_state(wits, belief, rules)
    if (state == NONE) != (wits.state < State.CONTROLLER):
        wits.since_tick = belief.tick
    wits.state = wits.instinct if state == NONE else state
    speak(outbox, state, belief, rules)
    if state == State.CONTROLLER:
        assess_others(picture, rules, level)
        choose_maneuver(wits, doctrine, picture, belief, rules)
        give_orders(outbox, doctrine, wits.maneuver, picture, belief, rules, level)


@kernel
def _has_better_to_do(wits: Wits, belief: Belief, rules: Rules) -> bool:
    """No maneuver knows of the zone, so in such a game only an order to fetch an item leads away from it."""
    holds_the_zone = rules.ending == Ending.ZONE and belief.order.urgency < PRESSING
    return holds_the_zone or wits.instinct == State.RETREAT or wits.instinct == State.COLLECT


@kernel
def _is_a_fight(intent: Intent, wish: Wish, belief: Belief, rules: Rules, level: Level) -> bool:
    """Whether to dodge on the way. Round a wall, or for the last steps to an item, it takes the route."""
    if intent.target == NONE or not belief.contacts[intent.target].in_view:
        return False
    body = belief.body
    step = STEP_IN_RADII * rules.profiles[belief.me].radius
    is_arriving = wish.urgency >= PRESSING and abs(wish.x - body.x) + abs(wish.y - body.y) < 2.0 * step
    return not is_arriving and (wish.urgency < PRESSING or in_sight(level, body.x, body.y, wish.x, wish.y))
