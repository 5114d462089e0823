"""A member's side of an order: when it takes effect, where it leads, and why it may be left."""

from enum import IntEnum

from fireteam.bot.belief import NEVER, NONE, Belief, distance_to
from fireteam.brains.influence.footwork import PRESSING, Wish
from fireteam.brains.influence.state import InfluenceState, State
from fireteam.core.maths import length
from fireteam.jit.decorators import kernel
from fireteam.scenario.rules import Rules

_COMPELLING = 20.0  # An urgency that no caution outweighs.
SLACK_IN_RADII = 5.0  # So near its station, a bot is free to use its footwork.


class Lapse(IntEnum):
    """Why a bot with an order is not on its way to the ordered point."""

    NONE = 0
    RETREATING = 1
    FETCHING = 2
    HOLDING_THE_ZONE = 3
    LEADING_THE_SEARCH = 4
    HANGING_BACK = 5


@kernel
def keep_time(belief: Belief) -> None:
    """Take up a timed order whose time has come."""
    if belief.tick >= belief.next_order.act_tick:
        belief.next_order.heard_tick = belief.order.heard_tick
        belief.next_order.target, belief.next_order.backup = belief.order.target, belief.order.backup
        belief.order = belief.next_order
        belief.next_order.act_tick = NEVER


@kernel
def lapse_of(influence: InfluenceState, belief: Belief) -> int:
    """An errand outranks a retreat, as a lone bot's does. No maneuver knows of the zone."""
    if belief.order.group == NONE:
        return Lapse.NONE
    if influence.instinct == State.RETREAT:
        return Lapse.RETREATING
    if influence.instinct == State.COLLECT:
        return Lapse.FETCHING
    if belief.objective.has_place:
        return Lapse.HOLDING_THE_ZONE
    if influence.instinct == State.ATTACK and _leads_closer(belief):
        return Lapse.HANGING_BACK
    is_idle = influence.state == State.CONTROLLER and influence.plan.is_searching
    return Lapse.LEADING_THE_SEARCH if is_idle else Lapse.NONE


@kernel
def _leads_closer(belief: Belief) -> bool:
    target, order = belief.contacts[belief.target], belief.order
    return length(order.x - target.x, order.y - target.y) < distance_to(belief, target.x, target.y)


@kernel
def ordered_wish(belief: Belief, rules: Rules) -> Wish:
    order = belief.order
    if order.group == NONE:
        return Wish(order.x, order.y, order.urgency, 0.0)
    urgency = _COMPELLING if order.urgency >= PRESSING else order.urgency
    return Wish(order.x, order.y, urgency, SLACK_IN_RADII * rules.profiles[belief.me].radius)
