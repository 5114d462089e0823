"""Weapon strength factors, measured: each bot fires each weapon at a weaving enemy from each distance."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireteam.bot.belief import NEVER, NONE
from fireteam.brains.influence.state import State
from fireteam.core.limits import MAX_BOTS, MAX_SHOTS
from fireteam.jit.calls import warm_up
from fireteam.jit.records import allocate, as_numpy, boxed, copy_of, dtype_of, resize
from fireteam.match.strength_budget import FULL_TICKS, Load, trial_lengths
from fireteam.scenario.rules import STRENGTH_STEPS, Profile, Rules, Scoring, is_thrown
from fireteam.scenario.stage import Stage
from fireteam.sim.play_games import play_games
from fireteam.sim.plugs.influence_brain import influence_brain_plug
from fireteam.sim.state import AgentOutcome, BrainKind, Lineup, Match, Outcome
from fireteam.tactics.instructions import Instruction
from fireteam.teams.records import Doctrine

_RESTLESSNESS = 2.0
_INDESTRUCTIBLE = 2.0**40
_NEAREST_IN_RADII = 3.0
_NEAREST_IN_STEPS = 0.4  # At most, so that it still counts as the first step.
_FULL_CIRCLE = -2.0  # As a cosine.


class _Trial(NamedTuple):
    weapon: int
    mode: int
    load: Load


def measure_strengths(rules: Rules) -> None:
    """Fill in every bot's strengths. Bots that are alike, and face the same enemy, are measured once."""
    pairs = [_pair_for(rules, index) for index in range(rules.bot_count)]
    keys = [np.array(pair).tobytes() for pair in pairs]
    distinct = dict(zip(keys, pairs, strict=True))
    trials = {key: list(_trials(rules, *pair)) for key, pair in distinct.items()}
    lengths = trial_lengths([trial.load for each in trials.values() for trial in each])
    measured = {key: _measure(_range_for(rules, *distinct[key]), trials[key], lengths) for key in distinct}
    for index, key in enumerate(keys):
        as_numpy(rules.strengths[index].rates)[:] = measured[key]


def _pair_for(rules: Rules, index: int) -> tuple[Profile, Profile]:
    """A shooter, and as its target the first bot of the next side."""
    shooter = copy_of(rules.profiles[index])
    target = copy_of(rules.profiles[shooter.side_end % rules.bot_count])
    for side, profile in enumerate((shooter, target)):
        _fit_for_the_range(profile, side)
    return shooter, target


def _trials(rules: Rules, shooter: Profile, target: Profile) -> Iterator[_Trial]:
    """One for each mode of each weapon, at each distance that the shooter can see across."""
    steps_per_length = float(rules.strength_steps_per_length)
    nearest = min(
        _NEAREST_IN_RADII * max(shooter.radius, target.radius), _NEAREST_IN_STEPS / steps_per_length
    )
    distances = [max(step / steps_per_length, float(nearest)) for step in range(STRENGTH_STEPS + 1)]
    in_view = [distance for distance in distances if distance <= shooter.view_distance]
    guns = [weapon for weapon in range(rules.weapon_count) if not is_thrown(rules, weapon)]
    for weapon, distance in product(guns, in_view):
        for mode in range(rules.weapons[weapon].mode_count):
            firing = rules.weapons[weapon].modes[mode]
            load = Load(
                think_ticks=int(rules.think_ticks),
                interval_ticks=float(firing.interval_ticks),
                pellets=int(firing.pellets),
                shot_speed=float(firing.speed),
                target_speed=float(target.speed),
                distance=distance,
            )
            yield _Trial(weapon, mode, load)


def _fit_for_the_range(profile: Profile, side: int) -> None:
    profile.side, profile.side_start, profile.side_end = side, side, side + 1
    profile.health, profile.armour = _INDESTRUCTIBLE, 0.0
    profile.view_cosine, profile.most_firing = _FULL_CIRCLE, MAX_BOTS
    profile.first_weapon = profile.graph = 0
    as_numpy(profile.rounds)[:] = 0 if side else NEVER
    as_numpy(profile.spends_rounds)[:] = 0
    if side:
        profile.view_distance = _INDESTRUCTIBLE


def _range_for(rules: Rules, shooter: Profile, target: Profile) -> Stage:
    stage = allocate(Stage)
    own = stage.rules
    own.bot_count = own.side_count = 2
    own.weapon_count, own.far_distance = rules.weapon_count, rules.far_distance
    as_numpy(own.weapons)[:] = as_numpy(rules.weapons)
    own.profiles[0], own.profiles[1] = shooter, target
    own.strength_steps_per_length = rules.strength_steps_per_length
    own.scoring, own.respawn_ticks, own.winning_points = Scoring.NONE, NEVER, NEVER
    own.think_ticks = own.radio_ticks = rules.think_ticks
    own.points_in_a_score, own.objective.defender, own.grenades = 1, NONE, rules.grenades
    # Too wide for either to reach a wall.
    reach = STRENGTH_STEPS / rules.strength_steps_per_length + _NEAREST_IN_RADII * (
        shooter.radius + target.radius
    )
    stage.level.width = stage.level.height = 2 * (2 * reach + FULL_TICKS * max(shooter.speed, target.speed))
    return stage


def _measure(stage: Stage, trials: list[_Trial], lengths: Mapping[Load, int]) -> NDArray[Any]:
    rules, match = stage.rules, allocate(Match)
    resize(match.world.pool, "shots", MAX_SHOTS)
    lineups = np.zeros(1, dtype_of(Lineup))
    lineups["seats"]["brain"], lineups["seats"]["plug"] = BrainKind.INFLUENCE, influence_brain_plug()
    doctrines = np.zeros(1, dtype_of(Doctrine))
    doctrines["temperament"]["restlessness"] = _RESTLESSNESS
    seating = np.zeros(0, dtype_of(Instruction)), doctrines, lineups
    rates = as_numpy(rules.strengths[0].rates)
    for weapon, mode, load in trials:
        game = np.zeros(1, np.int64), np.zeros(1, dtype_of(Outcome)), np.zeros(0, dtype_of(AgentOutcome))
        _stand_apart(stage, load.distance)
        rules.tick_limit = lengths[load]
        warm_up(play_games, boxed(match), boxed(stage), *seating, *game, 0)
        for index in range(rules.bot_count):
            start_calibrating(match, index, weapon, mode, load.distance)
        play_games(boxed(match), boxed(stage), *seating, *game, NEVER)
        rates[:] = as_numpy(match.minds[0].influence.strengths.rates)
    return rates.copy()


def _stand_apart(stage: Stage, distance: float) -> None:
    for index, facing in enumerate((1.0, -1.0)):
        start = stage.layout.starts[index]
        start.x, start.y = stage.level.width / 2 - facing * distance / 2, stage.level.height / 2
        start.facing_x = facing


def start_calibrating(
    match: Match, index: int, weapon: int = NONE, mode: int = 0, distance: float = 0.0
) -> None:
    influence = match.minds[index].influence
    influence.state = State.CALIBRATE
    trial = influence.calibration
    trial.weapon, trial.mode, trial.distance = weapon, mode, distance
    trial.target, trial.damage, trial.ticks = NONE, 0.0, 0
