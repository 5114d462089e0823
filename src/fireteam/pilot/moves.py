"""Atomic goals: the ones that work the controls."""

from fireteam.bot.belief import NEVER, Belief
from fireteam.bot.intent import GoalKind
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import cosine_and_sine, radians, rotate, unit
from fireteam.jit.decorators import kernel
from fireteam.pilot.agenda import begin
from fireteam.pilot.state import Pilot, Status
from fireteam.scenario.rules import Profile

_SPARE_TICKS = TICKS_PER_SECOND
# Not a quarter turn, so that a narrow field of view leaves no direction unseen for long.
_SCAN_COSINE, _SCAN_SINE = cosine_and_sine(radians(80.0))


@kernel
def travel(pilot: Pilot, depth: int, belief: Belief, profile: Profile, x: float, y: float) -> Status:
    """Walk to a reachable point. Fails when it takes a second longer than it should."""
    plan = pilot.plans[pilot.plan_count - 1]
    goal = plan.goals[depth]
    if begin(plan, depth, GoalKind.TRAVEL) or goal.x != x or goal.y != y:
        goal.x = x
        goal.y = y
        goal.deadline = NEVER
    heading_x, heading_y, distance = way_to(belief, x, y)
    ticks_left = (distance - pilot.arrival_in_radii * profile.radius) / profile.speed
    if ticks_left < 0.0 or belief.tick > goal.deadline:
        plan.depth = depth
        stand(pilot)
        return Status.COMPLETED if ticks_left < 0.0 else Status.FAILED
    if goal.deadline == NEVER:
        goal.deadline = belief.tick + int(distance / slowest_speed(pilot, profile)) + _SPARE_TICKS
        goal.is_routed = False
    head_along(pilot, profile, heading_x, heading_y, distance)
    pilot.wake_tick = belief.tick + min(int(ticks_left) + 1, whole_steps(distance, profile))
    return Status.ACTIVE


@kernel
def way_to(belief: Belief, x: float, y: float) -> tuple[float, float, float]:
    """The heading and distance to a point, from where the body would come to rest if it let go now.

    Steering from the body itself, a fast bot would overshoot.
    """
    body = belief.body
    coast = body.coast_ticks
    return unit(x - (body.x + body.velocity_x * coast), y - (body.y + body.velocity_y * coast))


@kernel
def slowest_speed(pilot: Pilot, profile: Profile) -> float:
    """What a deadline has to allow for."""
    stance = profile.crouched_pace if pilot.controls.crouches else 1.0
    return profile.speed * profile.slowest_pace * stance * pilot.pace


@kernel
def whole_steps(distance: float, profile: Profile) -> int:
    """The ticks for which a bot can keep its heading without passing a point."""
    return max(int(distance / profile.speed), 1)


@kernel
def head_along(pilot: Pilot, profile: Profile, heading_x: float, heading_y: float, distance: float) -> None:
    throttle = min(distance / profile.speed, pilot.pace)  # The last step is a short one.
    pilot.controls.move_x = heading_x * throttle
    pilot.controls.move_y = heading_y * throttle
    if distance > 0.0:
        pilot.controls.aim_x = heading_x
        pilot.controls.aim_y = heading_y


@kernel
def stand(pilot: Pilot) -> None:
    pilot.controls.move_x = pilot.controls.move_y = 0.0
    pilot.wake_tick = NEVER


@kernel
def scan(pilot: Pilot, belief: Belief) -> None:
    """Stand, and turn to face a new direction for each look."""
    stand(pilot)
    aim_x, aim_y = rotate(belief.body.facing_x, belief.body.facing_y, _SCAN_COSINE, _SCAN_SINE)
    pilot.controls.aim_x = aim_x
    pilot.controls.aim_y = aim_y
