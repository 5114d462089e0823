"""`fight` and `dodging`, which borrow the influence brain's footwork and choice of weapon, as a plug."""

from functools import cache

from fireteam.bot.belief import NONE, Belief, target_in_view
from fireteam.bot.intent import GoalKind, Intent
from fireteam.brains.influence.arms import pick_target, pick_weapon
from fireteam.brains.influence.footwork import PRESSING, Wish, keep_steady, must_dodge, sidestep
from fireteam.brains.influence.machine import way_in
from fireteam.brains.influence.vectors import assess, assess_others
from fireteam.brains.influence_cycle import is_a_fight
from fireteam.jit.calls import address_of
from fireteam.jit.decorators import entry_point, kernel
from fireteam.jit.records import allocate
from fireteam.pilot.bearings import nearest_item
from fireteam.pilot.drills.chosen_target import CHOOSES_A_TARGET
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match
from fireteam.teams.records import Doctrine


@entry_point
def _fight(match: Match, stage: Stage, doctrine: Doctrine, index: int) -> None:
    mind, belief, rules = match.minds[index], match.world.bots[index].belief, stage.rules
    step, influence, assessment, temperament = (
        mind.drill.step,
        mind.influence,
        match.assessment,
        doctrine.temperament,
    )
    if (
        mind.pilot.holds_trigger or belief.tick < belief.danger.tick
    ):  # It is firing blind, throwing, or wary of a grenade.
        step.goal = GoalKind.WAIT if step.goal == GoalKind.FIGHT else step.goal
        return
    if mind.has_spawned:
        mind.has_spawned, influence.handedness, influence.steady_until = False, 1.0, 0
        influence.strengths = rules.strengths[index]
    assess(assessment, belief, rules, stage.level)
    influence.total = assessment.friends[0].total / rules.profiles[index].health
    if not step.manners & CHOOSES_A_TARGET:
        assess_others(assessment, rules, stage.level)
        belief.target = pick_target(assessment, temperament.policy, belief, rules)
    step.takes_aim, step.target = True, belief.target
    pick_weapon(step, influence, temperament.thrift, belief, rules)
    is_fight = step.goal == GoalKind.FIGHT
    step.goal = GoalKind.ATTACK if is_fight else step.goal
    if target_in_view(belief):
        wish = (
            way_in(temperament, assessment, step.target, belief) if is_fight else _way_on(step, belief, stage)
        )
        if is_a_fight(step, wish, belief, rules, stage.level):
            is_alarmed = must_dodge(assessment, temperament, rules.profiles[index])
            sidestep(
                step, influence, temperament, assessment, wish, True, is_alarmed, belief, rules, stage.level
            )
    keep_steady(step, influence, belief, rules)


@kernel
def _way_on(step: Intent, belief: Belief, stage: Stage) -> Wish:
    """Where a goal leads. One that leads nowhere in particular has the bot weave where it is."""
    if step.goal == GoalKind.MOVE_TO:
        return Wish(step.x, step.y, PRESSING, 0.0)
    item = (
        nearest_item(belief, stage.level, step.item_kind, step.item_kind)
        if step.goal == GoalKind.GET_ITEM
        else NONE
    )
    if item != NONE:
        return Wish(belief.items[item].x, belief.items[item].y, PRESSING, 0.0)
    return Wish(belief.body.x, belief.body.y, 0.0, 0.0)


@cache
def footwork_plug() -> int:
    return address_of(_fight, allocate(Match), allocate(Stage), allocate(Doctrine), 0)
