"""Weapon strength factors, measured: each bot fires each weapon at a weaving enemy from each distance."""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.brains.influence.state import State
from fireteam.core.belief import NEVER, NONE
from fireteam.core.compile import warm_up
from fireteam.core.limits import MAX_SHOTS, TICKS_PER_SECOND
from fireteam.core.records import allocate, as_numpy, boxed, copy_of, dtype_of
from fireteam.doctrine.records import Doctrine
from fireteam.match.entry import play_games
from fireteam.match.state import BrainKind, Lineup, Match, Outcome
from fireteam.match.thinking import influence_plug
from fireteam.scenario.rules import STRENGTH_STEPS, Ending, Profile, Rules
from fireteam.scenario.stage import Stage
from fireteam.tactics.tree import Instruction

_TICKS = 90 * TICKS_PER_SECOND  # At each distance.
_RESTLESSNESS = 2.0
_INDESTRUCTIBLE = 2.0**40
_NEAREST_IN_RADII = 3.0
_NEAREST_IN_STEPS = 0.4  # At most, so that it still counts as the first step.
_FULL_CIRCLE = -2.0  # As a cosine.


def measure_strengths(rules: Rules) -> None:
    """Fill in every bot's strengths. Bots that are alike, and face the same enemy, are measured once."""
    measured: dict[bytes, NDArray[Any]] = {}
    for index in range(rules.bot_count):
        shooter = copy_of(rules.profiles[index])
        target = copy_of(rules.profiles[shooter.side_end % rules.bot_count])
        for side, profile in enumerate((shooter, target)):
            _fit_for_the_range(profile, side)
        key = np.array([shooter, target]).tobytes()
        if key not in measured:
            measured[key] = _measure(_range_for(rules, shooter, target))
        as_numpy(rules.strengths[index].rates)[:] = measured[key]


def _fit_for_the_range(profile: Profile, side: int) -> None:
    profile.side, profile.side_start, profile.side_end = side, side, side + 1
    profile.health, profile.armour = _INDESTRUCTIBLE, 0.0
    profile.view_cosine = _FULL_CIRCLE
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
    own.ending, own.respawn_ticks, own.winning_points = Ending.ELIMINATION, NEVER, NEVER
    own.think_ticks = own.radio_ticks = rules.think_ticks
    own.points_in_a_score = 1
    # Too wide for either to reach a wall.
    reach = STRENGTH_STEPS / rules.strength_steps_per_length + _NEAREST_IN_RADII * (
        shooter.radius + target.radius
    )
    stage.level.width = stage.level.height = 2 * (2 * reach + _TICKS * max(shooter.speed, target.speed))
    return stage


def _measure(stage: Stage) -> NDArray[Any]:
    rules, match = stage.rules, allocate(Match)
    lineups = np.zeros(1, dtype_of(Lineup))
    lineups["seats"]["brain"], lineups["seats"]["plug"] = BrainKind.INFLUENCE, influence_plug()
    doctrines = np.zeros(1, dtype_of(Doctrine))
    doctrines["temperament"]["restlessness"] = _RESTLESSNESS
    seating = np.zeros(0, dtype_of(Instruction)), doctrines, lineups
    rates = as_numpy(rules.strengths[0].rates)
    nearest = _NEAREST_IN_RADII * max(rules.profiles[0].radius, rules.profiles[1].radius)
    for weapon, step in product(range(rules.weapon_count), range(STRENGTH_STEPS + 1)):
        distance = max(
            step / rules.strength_steps_per_length,
            min(nearest, _NEAREST_IN_STEPS / rules.strength_steps_per_length),
        )
        for mode in range(
            rules.weapons[weapon].mode_count if distance <= rules.profiles[0].view_distance else 0
        ):
            game = np.zeros(1, np.int64), np.zeros(1, dtype_of(Outcome))
            _stand_apart(stage, distance)
            # Misses fly far here, so a weapon gets no more shots in all than the pool holds.
            firing = rules.weapons[weapon].modes[mode]
            rules.tick_limit = min(_TICKS, int(MAX_SHOTS // firing.pellets * firing.interval_ticks))
            warm_up(play_games, boxed(match), boxed(stage), *seating, *game, 0)
            for index in range(rules.bot_count):
                start_calibrating(match, index, weapon, mode, distance)
            play_games(boxed(match), boxed(stage), *seating, *game, NEVER)
            rates[:] = as_numpy(match.minds[0].wits.strengths.rates)
    return rates.copy()


def _stand_apart(stage: Stage, distance: float) -> None:
    for index, facing in enumerate((1.0, -1.0)):
        start = stage.layout.starts[index]
        start.x, start.y = stage.level.width / 2 - facing * distance / 2, stage.level.height / 2
        start.facing_x = facing


def start_calibrating(
    match: Match, index: int, weapon: int = NONE, mode: int = 0, distance: float = 0.0
) -> None:
    wits = match.minds[index].wits
    wits.state = State.CALIBRATE
    trial = wits.calibration
    trial.weapon, trial.mode, trial.distance = weapon, mode, distance
    trial.target, trial.damage, trial.ticks = NONE, 0.0, 0
