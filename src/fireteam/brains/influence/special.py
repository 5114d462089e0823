"""The calibrate state, in which a bot measures a weapon's strength by firing it (IV paper, 2.1)."""

from fireteam.bot.belief import NONE, Belief, distance_to
from fireteam.bot.intent import GoalKind, Intent
from fireteam.brains.influence.footwork import STEP_IN_RADII, weave
from fireteam.brains.influence.state import InfluenceState
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import unit
from fireteam.jit.decorators import kernel, subroutine
from fireteam.scenario.rules import BEST_MODE, MODES, STRENGTH_ROWS, STRENGTH_STEPS, Rules
from fireteam.teams.records import Temperament

_LEAST_TICKS = 3 * TICKS_PER_SECOND  # Of firing, before the measurement counts.


@subroutine
def calibrate(
    intent: Intent, influence: InfluenceState, temperament: Temperament, belief: Belief, rules: Rules
) -> None:
    """Weave at one distance from the target and fire one weapon. If unset, both are as they were found."""
    trial = influence.calibration
    if intent.target == NONE or not belief.contacts[intent.target].in_view:
        intent.goal = GoalKind.SCAN
        trial.target = NONE
        return
    target = belief.contacts[intent.target]
    if trial.weapon == NONE:
        trial.weapon, trial.mode = intent.weapon, intent.mode
        trial.distance = distance_to(belief, target.x, target.y)
    intent.weapon, intent.mode = trial.weapon, trial.mode
    is_loaded = belief.body.rounds[trial.weapon] >= rules.weapons[trial.weapon].modes[trial.mode].rounds
    if is_loaded and trial.target == intent.target and target.damage >= trial.last_damage:
        trial.damage += target.damage - trial.last_damage
        trial.ticks += rules.think_ticks
    trial.target, trial.last_damage = intent.target, target.damage
    if trial.ticks >= _LEAST_TICKS:
        _record(influence, rules)
    weave(influence, temperament, rules)
    away_x, away_y, _ = unit(belief.body.x - target.x, belief.body.y - target.y)
    aside = influence.handedness * min(STEP_IN_RADII * rules.profiles[belief.me].radius, trial.distance)
    intent.goal = GoalKind.MOVE_TO
    intent.x = target.x + away_x * trial.distance - away_y * aside
    intent.y = target.y + away_y * trial.distance + away_x * aside


@kernel
def _record(influence: InfluenceState, rules: Rules) -> None:
    trial, rates = influence.calibration, influence.strengths.rates
    step = min(int(trial.distance * rules.strength_steps_per_length + 0.5), STRENGTH_STEPS)
    row = STRENGTH_STEPS + 1
    first = trial.weapon * STRENGTH_ROWS * row + step
    rates[first + trial.mode * row] = trial.damage * TICKS_PER_SECOND / trial.ticks
    rates[first + BEST_MODE * row] = max(rates[first], rates[first + (MODES - 1) * row])
