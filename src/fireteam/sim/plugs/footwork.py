"""The goal `fight`, which borrows the influence brain's footwork and choice of weapon, as a plug."""

from functools import cache

from fireteam.bot.belief import NONE, target_in_view
from fireteam.bot.intent import GoalKind
from fireteam.brains.influence.arms import pick_target, pick_weapon
from fireteam.brains.influence.footwork import sidestep
from fireteam.brains.influence.machine import way_in
from fireteam.brains.influence.vectors import assess, assess_others
from fireteam.jit.calls import address_of
from fireteam.jit.decorators import entry_point
from fireteam.jit.records import allocate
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
    if mind.has_spawned:
        mind.has_spawned, influence.handedness = False, 1.0
        influence.strengths = rules.strengths[index]
    assess(assessment, belief, rules, stage.level)
    influence.total = assessment.friends[0].total / rules.profiles[index].health
    if not step.manners & CHOOSES_A_TARGET:
        assess_others(assessment, rules, stage.level)
        belief.target = pick_target(assessment, temperament.policy, NONE, belief, rules)
    step.goal, step.takes_aim, step.target = GoalKind.ATTACK, True, belief.target
    pick_weapon(step, influence, temperament.thrift, belief, rules)
    if target_in_view(belief):
        wish = way_in(temperament, assessment, step.target, belief)
        sidestep(step, influence, temperament, assessment, wish, belief, rules, stage.level)


@cache
def footwork_plug() -> int:
    return address_of(_fight, allocate(Match), allocate(Stage), allocate(Doctrine), 0)
