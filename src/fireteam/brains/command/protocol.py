"""Who is the controller. A bot knows of the others only what the radio has brought.

A bot without a team calls for registration in every round. A controller agrees. If none does, the caller
with the lowest number takes the post, and a controller that hears one with a lower number gives it up.
"""

from fireteam.bot.belief import NONE, Belief
from fireteam.bot.messages import EVERYONE, Outbox, Performative, Topic, compose
from fireteam.brains.influence.state import InfluenceState, State
from fireteam.jit.decorators import kernel, subroutine
from fireteam.scenario.rules import Rules

_ROUNDS_OF_SILENCE = 2  # After this many with no word, a bot is given up.


@kernel
def has_called(belief: Belief, rules: Rules, ally: int, topic: int) -> bool:
    contact = belief.contacts[ally]
    return contact.call == topic and belief.tick - contact.call_tick < _ROUNDS_OF_SILENCE * rules.radio_ticks


@kernel
def _first_caller(belief: Belief, rules: Rules, topic: int) -> int:
    profile = rules.profiles[belief.me]
    for ally in range(profile.side_start, profile.side_end):
        if has_called(belief, rules, ally, topic):
            return ally
    return NONE


@subroutine
def team_state(influence: InfluenceState, belief: Belief, rules: Rules) -> int:
    """CONTROLLER, MEMBER, or NONE for a bot that is on its own."""
    leader = _first_caller(belief, rules, Topic.LEADING)
    caller = _first_caller(belief, rules, Topic.REGISTRATION)
    if influence.state == State.CONTROLLER:
        is_needed = caller != NONE or _first_caller(belief, rules, Topic.STATUS) != NONE
        return State.CONTROLLER if is_needed and not NONE < leader < belief.me else NONE
    if belief.tick - belief.order.heard_tick < _ROUNDS_OF_SILENCE * rules.radio_ticks:
        return State.MEMBER
    # It waits until every other caller, and any controller, has had the time to be heard.
    has_waited = belief.tick - influence.since_tick >= rules.radio_ticks + rules.radio_delay
    is_first = leader == NONE and caller > belief.me and influence.state != State.MEMBER
    return State.CONTROLLER if has_waited and is_first else NONE


@kernel
def speak(outbox: Outbox, state: int, reports_to_all: bool, belief: Belief, rules: Rules) -> None:
    """All that a bot has to say, but for orders. A controller that reports to itself is heard by nobody."""
    controller = belief.me if state == State.CONTROLLER else _first_caller(belief, rules, Topic.LEADING)
    outbox.report_to = EVERYONE if reports_to_all else controller
    if state == State.MEMBER:
        outbox.report = Topic.STATUS
    elif state != State.CONTROLLER:
        compose(outbox, Performative.SUBSCRIBE, Topic.REGISTRATION, EVERYONE)
    else:
        outbox.report = Topic.LEADING
        profile = rules.profiles[belief.me]
        for ally in range(profile.side_start, profile.side_end):
            if has_called(belief, rules, ally, Topic.REGISTRATION):
                compose(outbox, Performative.AGREE, Topic.REGISTRATION, ally)
