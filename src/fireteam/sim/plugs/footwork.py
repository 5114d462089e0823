"""`fight` and `dodging`, which borrow the influence brain's footwork and choice of weapon, as a plug."""

from functools import cache

from fireteam.bot.belief import NONE, Belief, target_in_view
from fireteam.bot.intent import GoalKind, Intent
from fireteam.brains.influence.arms import pick_target, pick_weapon
from fireteam.brains.influence.footwork import Wish, doubles_back, sidestep
from fireteam.brains.influence.machine import PRESSING, way_in
from fireteam.brains.influence.state import InfluenceState
from fireteam.brains.influence.vectors import assess, assess_others
from fireteam.brains.influence_cycle import is_a_fight
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import unit
from fireteam.jit.calls import address_of
from fireteam.jit.decorators import entry_point, kernel
from fireteam.jit.records import allocate
from fireteam.pilot.bearings import nearest_item
from fireteam.pilot.drills.chosen_target import CHOOSES_A_TARGET
from fireteam.scenario.rules import Rules
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match
from fireteam.teams.records import Doctrine

# After doubling back, since to do it again sooner looks like jitter. But it does make slow shots miss.
_STEADY_TICKS, _STEADY_TICKS_UNDER_SLOW_SHOTS = TICKS_PER_SECOND, TICKS_PER_SECOND // 2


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
            may_turn = belief.tick >= influence.steady_until
            sidestep(step, influence, temperament, assessment, wish, belief, rules, stage.level, may_turn)
    _keep_steady(step, influence, belief, rules)


@kernel
def _keep_steady(step: Intent, influence: InfluenceState, belief: Belief, rules: Rules) -> None:
    """One who doubled back a moment ago comes to a halt before it does so again."""
    heading_x, heading_y, _ = unit(step.x - belief.body.x, step.y - belief.body.y)
    if step.goal != GoalKind.MOVE_TO or not doubles_back(belief, heading_x, heading_y):
        return
    if belief.tick < influence.steady_until:
        step.goal = GoalKind.WAIT
    elif _faces_slow_shots(belief, rules):
        influence.steady_until = belief.tick + _STEADY_TICKS_UNDER_SLOW_SHOTS
    else:
        influence.steady_until = belief.tick + _STEADY_TICKS


@kernel
def _faces_slow_shots(belief: Belief, rules: Rules) -> bool:
    weapon = NONE if belief.target == NONE else belief.contacts[belief.target].weapon
    return weapon != NONE and rules.weapons[weapon].modes[0].speed > 0.0


@kernel
def _way_on(step: Intent, belief: Belief, stage: Stage) -> Wish:
    """Where a goal leads. One that leads nowhere in particular has the bot weave where it is."""
    if step.goal == GoalKind.MOVE_TO:
        return Wish(step.x, step.y, PRESSING)
    item = (
        nearest_item(belief, stage.level, step.item_kind, step.item_kind)
        if step.goal == GoalKind.GET_ITEM
        else NONE
    )
    if item != NONE:
        return Wish(belief.items[item].x, belief.items[item].y, PRESSING)
    return Wish(belief.body.x, belief.body.y, 0.0)


@cache
def footwork_plug() -> int:
    return address_of(_fight, allocate(Match), allocate(Stage), allocate(Doctrine), 0)
