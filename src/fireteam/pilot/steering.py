"""Running the goal in front, and setting the controls from it."""

from fireteam.core.belief import NONE, Belief
from fireteam.core.compile import kernel
from fireteam.core.intent import GoalKind
from fireteam.core.random import start_stream
from fireteam.level.geometry import Level
from fireteam.pilot.agenda import begin, resume
from fireteam.pilot.goals import approach, attack, explore, get_item
from fireteam.pilot.gunnery import aim, is_fresh
from fireteam.pilot.moves import scan, stand
from fireteam.pilot.state import Pilot, Status
from fireteam.scenario.rules import Profile, Rules


@kernel
def reset_pilot(pilot: Pilot, belief: Belief, seed: int) -> None:
    pilot.plan_count = 0
    pilot.controls.aim_x = belief.body.facing_x
    pilot.controls.aim_y = belief.body.facing_y
    start_stream(pilot.random, seed)


@kernel
def steer(pilot: Pilot, belief: Belief, rules: Rules, level: Level) -> None:
    """Set the controls, and the tick on which they next need attention."""
    profile = rules.profiles[belief.me]
    while _pursue(pilot, belief, profile, level) != Status.ACTIVE:
        if pilot.plan_count > 1:
            resume(pilot, pilot.plan_count - 2)
        else:
            pilot.plans[0].fetching = NONE  # With nothing to resume, the errand starts over.
    if belief.target != NONE:
        target = belief.contacts[belief.target]
        # A target in view is aimed at on every tick. One that is out of view draws the eyes for a while.
        if not target.in_view and is_fresh(target, profile, belief.tick):
            aim(pilot.controls, belief, rules)


@kernel
def _pursue(pilot: Pilot, belief: Belief, profile: Profile, level: Level) -> Status:
    """Run the plan in front. Only an errand ends by itself: other goals last until the brain drops them."""
    plan = pilot.plans[pilot.plan_count - 1]
    goal = plan.goals[0]
    if goal.kind == GoalKind.GET_ITEM:
        return get_item(pilot, 0, belief, profile, level)
    if goal.kind == GoalKind.ATTACK:
        attack(pilot, 0, belief, profile, level)
    elif goal.kind == GoalKind.EXPLORE:
        explore(pilot, 0, belief, profile, level)
    else:
        begin(plan, 0, goal.kind)
        if goal.kind == GoalKind.MOVE_TO:
            approach(pilot, 1, belief, profile, level, goal.x, goal.y)
        elif goal.kind == GoalKind.SCAN:
            scan(pilot, belief)
        else:
            stand(pilot)
    return Status.ACTIVE
