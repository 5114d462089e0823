"""The agenda: a new goal is put in front of the running one, which resumes later (GP paper, III)."""

from fireteam.bot.belief import NEVER, NONE
from fireteam.bot.intent import GoalKind, Intent
from fireteam.jit.decorators import kernel
from fireteam.pilot.state import Pilot, Plan
from fireteam.scenario.rules import Rules


@kernel
def adopt(pilot: Pilot, intent: Intent, rules: Rules) -> None:
    """Make the intent's goal the one in front. If it is already on the agenda, it goes on where it was."""
    goal, item_kind = intent.goal, intent.item_kind
    # A search for what the level lacks shares the plan of exploring, so the simplifier may swap the two.
    if goal == GoalKind.GET_ITEM and not (rules.placed_kinds >> item_kind) & 1:
        goal, item_kind = GoalKind.EXPLORE, NONE
    place = _find(pilot, goal, item_kind)
    if place == NONE:
        place = pilot.plan_count
        pilot.plan_count += 1
        plan = pilot.plans[place]
        plan.goals[0].kind = goal
        plan.item_kind = item_kind
        plan.depth = 0
    elif place < pilot.plan_count - 1:
        resume(pilot, place)
    pilot.plans[place].fetching = NONE  # The brain wants one now, whatever became of the last.
    if intent.goal == GoalKind.MOVE_TO:
        pilot.plans[place].goals[0].x = intent.x
        pilot.plans[place].goals[0].y = intent.y


@kernel
def _find(pilot: Pilot, goal: int, item_kind: int) -> int:
    for place in range(pilot.plan_count - 1, -1, -1):
        plan = pilot.plans[place]
        if plan.goals[0].kind == goal and plan.item_kind == item_kind:
            return place
    return NONE


@kernel
def resume(pilot: Pilot, place: int) -> None:
    """Drop the plans in front of this one. It may have been led far astray, so it is given more time."""
    pilot.plan_count = place + 1
    plan = pilot.plans[place]
    plan.fetching = NONE
    for depth in range(plan.depth):
        plan.goals[depth].deadline = NEVER


@kernel
def begin(plan: Plan, depth: int, kind: int) -> bool:
    """Make this kind of goal the one running at a depth. True if it is new, and its subgoals are gone."""
    if plan.depth > depth and plan.goals[depth].kind == kind:
        return False
    plan.goals[depth].kind = kind
    plan.depth = depth + 1
    return True
