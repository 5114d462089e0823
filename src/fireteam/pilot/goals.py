"""Composite goals. Each time one runs, it picks the subgoal that suits the belief and runs that."""

import math

from fireteam.bot.belief import LONG_AGO, NONE, Belief, distance_to, thought_available
from fireteam.bot.intent import GoalKind
from fireteam.core.maths import length
from fireteam.core.random import fraction
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.clearance import has_room
from fireteam.level.places import random_point, settle_on
from fireteam.level.records import Level
from fireteam.level.sight import is_clear
from fireteam.pilot.agenda import begin
from fireteam.pilot.bearings import nearest_item
from fireteam.pilot.moves import stand, travel
from fireteam.pilot.state import Goal, Pilot, Status
from fireteam.scenario.rules import Profile

_SIDESTEP_IN_RADII = 3.0
_EVEN_CHANCE = 0.5
_TAKEN_IN_RADII = 2.0  # A body this near a point leaves no room on it for another.
_CROWD_IN_RADII = 3.0


@subroutine
def approach(
    pilot: Pilot, depth: int, belief: Belief, profile: Profile, level: Level, x: float, y: float
) -> Status:
    """Travel as near to a point as the level allows."""
    reachable_x, reachable_y = settle_on(pilot.destination, level, profile.radius, belief.anchor, x, y)
    return travel(pilot, depth, belief, profile, reachable_x, reachable_y)


@subroutine
def move_to(pilot: Pilot, belief: Belief, profile: Profile, level: Level) -> None:
    """Go to the plan's point and stay. Where others stand on it, stay beside them."""
    plan = pilot.plans[pilot.plan_count - 1]
    goal = plan.goals[0]
    if begin(plan, 0, GoalKind.MOVE_TO):
        goal.has_arrived = False
    x, y = settle_on(pilot.destination, level, profile.radius, belief.anchor, goal.x, goal.y)
    if belief.has_bystander and _has_a_place(goal, belief, profile, x, y):
        plan.depth, goal.has_arrived = 1, True
        stand(pilot)
    else:
        # One that has run out of time counts too, since a crowd may have kept it from the spot.
        goal.has_arrived = travel(pilot, 1, belief, profile, x, y) != Status.ACTIVE
    if goal.has_arrived:
        goal.arrival_x, goal.arrival_y = x, y


@kernel
def _has_a_place(goal: Goal, belief: Belief, profile: Profile, x: float, y: float) -> bool:
    """Whether a bot with a bystander is as near a point as it needs to be. Pressing on would only jostle."""
    if length(belief.bystander_x - x, belief.bystander_y - y) < _TAKEN_IN_RADII * profile.radius:
        return True
    # Room for its whole side and one more, which a crowd can push a bot about in.
    room = _CROWD_IN_RADII * profile.radius * math.sqrt(profile.side_end - profile.side_start + 1.0)
    is_same_point = length(goal.arrival_x - x, goal.arrival_y - y) < profile.radius
    return goal.has_arrived and is_same_point and distance_to(belief, x, y) < room


@subroutine
def explore(pilot: Pilot, depth: int, belief: Belief, profile: Profile, level: Level) -> None:
    """Travel from one random point to the next."""
    plan = pilot.plans[pilot.plan_count - 1]
    goal = plan.goals[depth]
    is_new = begin(plan, depth, GoalKind.EXPLORE)
    if is_new or travel(pilot, depth + 1, belief, profile, goal.x, goal.y) != Status.ACTIVE:
        goal.x, goal.y = random_point(level, profile.radius, belief.anchor, pilot.random)
        travel(pilot, depth + 1, belief, profile, goal.x, goal.y)


@kernel
def get_item(pilot: Pilot, depth: int, belief: Belief, profile: Profile, level: Level) -> Status:
    """Fetch the nearest item of a kind, exploring until one is known. Ends when that item is gone."""
    plan = pilot.plans[pilot.plan_count - 1]
    begin(plan, depth, GoalKind.GET_ITEM)
    if plan.fetching != NONE and not thought_available(belief.items[plan.fetching], belief.tick):
        return Status.COMPLETED
    plan.fetching = nearest_item(belief, level, plan.item_kind, plan.item_kind)
    if plan.fetching == NONE:
        explore(pilot, depth + 1, belief, profile, level)
    else:
        memory = belief.items[plan.fetching]
        approach(pilot, depth + 1, belief, profile, level, memory.x, memory.y)
    return Status.ACTIVE


@kernel
def attack(pilot: Pilot, depth: int, belief: Belief, profile: Profile, level: Level) -> None:
    """Circle a target in view, hunt one that is out of view, and explore when there is none."""
    begin(pilot.plans[pilot.plan_count - 1], depth, GoalKind.ATTACK)
    if belief.target == NONE:
        explore(pilot, depth + 1, belief, profile, level)
        return
    target = belief.contacts[belief.target]
    if not target.in_view:
        _hunt(pilot, depth + 1, belief, profile, level)
    elif _dodge(pilot, depth + 1, belief, profile, level) == Status.FAILED:
        approach(pilot, depth + 1, belief, profile, level, target.x, target.y)


@kernel
def _hunt(pilot: Pilot, depth: int, belief: Belief, profile: Profile, level: Level) -> None:
    """Go to where the target was last sensed, then explore until there is a newer lead."""
    plan = pilot.plans[pilot.plan_count - 1]
    goal = plan.goals[depth]
    if begin(plan, depth, GoalKind.HUNT):
        goal.spent_tick = LONG_AGO
    target = belief.contacts[belief.target]
    if target.sensed_tick > goal.spent_tick:
        if approach(pilot, depth + 1, belief, profile, level, target.x, target.y) == Status.ACTIVE:
            return
        goal.spent_tick = target.sensed_tick
    explore(pilot, depth + 1, belief, profile, level)


@kernel
def _dodge(pilot: Pilot, depth: int, belief: Belief, profile: Profile, level: Level) -> Status:
    """Keep stepping to one side, square to the facing, and swap sides at a wall."""
    plan = pilot.plans[pilot.plan_count - 1]
    goal = plan.goals[depth]
    if begin(plan, depth, GoalKind.DODGE):
        goal.handedness = 1.0 if fraction(pilot.random) < _EVEN_CHANCE else -1.0
    elif travel(pilot, depth + 1, belief, profile, goal.x, goal.y) == Status.ACTIVE:
        return Status.ACTIVE
    body = belief.body
    for _ in range(2):
        step = goal.handedness * _SIDESTEP_IN_RADII * profile.radius
        goal.x = body.x - body.facing_y * step
        goal.y = body.y + body.facing_x * step
        if can_step_to(belief, profile, level, goal.x, goal.y):
            return travel(pilot, depth + 1, belief, profile, goal.x, goal.y)
        goal.handedness = -goal.handedness
    return Status.FAILED


@kernel
def can_step_to(belief: Belief, profile: Profile, level: Level, x: float, y: float) -> bool:
    if not level.has_walls:
        return has_room(level, profile.radius, x, y)
    radius = level.graphs[belief.graph].radius
    return has_room(level, radius, x, y) and is_clear(level, radius, belief.body.x, belief.body.y, x, y)
