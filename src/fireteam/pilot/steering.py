"""Running the goal in front, and setting the controls from it."""

from fireteam.bot.belief import NONE, Belief
from fireteam.bot.intent import GoalKind
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.places import ARRIVAL_IN_RADII
from fireteam.level.records import Level
from fireteam.level.routes import Router
from fireteam.pilot.agenda import begin, resume
from fireteam.pilot.aiming import aim, point_at
from fireteam.pilot.goals import attack, explore, get_item, move_to
from fireteam.pilot.moves import scan, stand
from fireteam.pilot.routing import follow_route
from fireteam.pilot.state import Pilot, Status
from fireteam.pilot.targeting import is_fresh
from fireteam.scenario.rules import Profile, Rules


@kernel
def reset_pilot(pilot: Pilot, belief: Belief) -> None:
    """For a bot that has just spawned. It stands until its brain next speaks."""
    pilot.plan_count = 0
    pilot.has_route = False
    at_ease(pilot)
    pilot.controls.aim_x = belief.body.facing_x
    pilot.controls.aim_y = belief.body.facing_y
    stand(pilot)


@kernel
def at_ease(pilot: Pilot) -> None:
    """Undo all that a drill can ask for beside a goal."""
    pilot.holds_trigger = pilot.holds_fire = pilot.has_look = False
    pilot.controls.crouches = pilot.controls.reloads = False
    pilot.pace, pilot.arrival_in_radii = 1.0, ARRIVAL_IN_RADII


@subroutine
def steer(pilot: Pilot, router: Router, belief: Belief, rules: Rules, level: Level) -> None:
    """Set the controls, and the tick on which they next need attention."""
    profile = rules.profiles[belief.me]
    while _pursue(pilot, belief, profile, level) != Status.ACTIVE:
        if pilot.plan_count > 1:
            resume(pilot, pilot.plan_count - 2)
        else:
            pilot.plans[0].fetching = NONE  # With nothing to resume, the errand starts over.
    if level.has_walls:
        plan = pilot.plans[pilot.plan_count - 1]
        if plan.goals[plan.depth - 1].kind == GoalKind.TRAVEL:
            follow_route(pilot, plan.goals[plan.depth - 1], router, belief, profile, level)
        else:
            pilot.has_route = False
    if pilot.has_look:
        point_at(pilot.controls, pilot.look_x - belief.body.x, pilot.look_y - belief.body.y)
    elif belief.target != NONE and not pilot.holds_fire:
        target = belief.contacts[belief.target]
        # A target in view is aimed at on every tick. One that is out of view draws the eyes for a while.
        if not target.in_view and is_fresh(target, profile, belief.tick):
            aim(pilot, belief, target, profile)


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
    elif goal.kind == GoalKind.MOVE_TO:
        move_to(pilot, belief, profile, level)
    else:
        begin(plan, 0, goal.kind)
        if goal.kind == GoalKind.SCAN:
            scan(pilot, belief)
        else:
            stand(pilot)
    return Status.ACTIVE
