"""One scale of ever heavier handicaps, and the step on it at which a squad wins as often as is wanted."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from fireteam.match.games import Games
from fireteam.match.lineups import Matchup
from fireteam.match.seeds import Purpose, common_seeds
from fireteam.search.racing import Arena
from fireteam.tactics.squad import Squad
from fireteam.tactics.tree import MOST_HANDICAP, Handicap

_HALVINGS = 8
HEAVIEST = 2**_HALVINGS
MOST_TRIALS = _HALVINGS + 1  # For one target: the halvings, and perhaps one end of the scale.
_SECONDS_FOR_A_DEGREE = 0.05
_DECIMALS = 2
_FIRST_GAMES = 100
_CLEAR_ERRORS = 3  # A trial stops once its win rate is this many standard errors from the target.


def handicap_at(step: int, own: Handicap) -> Handicap:
    """A squad's own handicap, with worse aim and slower reactions. The first degrees matter most.

    `firing` stays, since one bot fewer can take 30 points off a win rate and would jump over targets.
    """
    degrees = MOST_HANDICAP.aim * step**3 / HEAVIEST**3

    def worse(value: float, more: float, most: float) -> float:
        return min(max(round(value + more, _DECIMALS), value), most) if more else value

    return own._replace(
        aim=worse(own.aim, degrees, MOST_HANDICAP.aim),
        reaction=worse(own.reaction, degrees * _SECONDS_FOR_A_DEGREE, MOST_HANDICAP.reaction),
    )


class HandicapScale:
    """Trials of a squad along the scale, each on up to `games` of the same search seeds.

    Targets share the trials, so a higher target never gets a heavier handicap.
    """

    def __init__(self, arena: Arena, squad: Squad, seed: int, games: int) -> None:
        self._arena, self._squad = arena, squad
        self._seeds = common_seeds(seed, Purpose.CHOOSING, 0, 1, games)  # The playoff's races count from 1.
        self._batches: dict[tuple[Handicap, int], Games] = {}

    @property
    def played(self) -> list[Games]:
        return list(self._batches.values())

    def squad_at(self, step: int) -> Squad:
        return replace(self._squad, handicap=handicap_at(step, self._squad.handicap))

    def squad_for(self, target: float) -> Squad:
        """The squad at the step whose win rate is nearest to the target, by bisection."""
        return self.squad_at(nearest_step(lambda step: self.trial(step, target)[0], target))

    def trial(self, step: int, target: float) -> tuple[float, bool]:
        """A step's win rate, and whether that is clearly not the target. The games double until it is."""
        squad, most = self.squad_at(step), self._seeds.shape[1]
        wins = games = 0
        while True:
            until = min(max(2 * games, _FIRST_GAMES), most)
            wins, games = wins + self._batch(squad, games, until).wins, until
            is_clear = abs(wins / games - target) > _CLEAR_ERRORS * math.sqrt(target * (1 - target) / games)
            if is_clear or games == most:
                return wins / games, is_clear

    def _batch(self, squad: Squad, start: int, stop: int) -> Games:
        key = squad.handicap, start
        if key not in self._batches:
            (row,) = self._arena.play([Matchup(squad)], np.ascontiguousarray(self._seeds[:, start:stop]))
            self._batches[key] = Games(self._arena.scenario, row)
        return self._batches[key]


def nearest_step(win_rate: Callable[[int], float], target: float) -> int:
    """`win_rate` falls along the scale. A target of 1 is never passed, and one of 0 is met at the first 0."""
    light, heavy = 0, HEAVIEST
    while heavy - light > 1:
        middle = (light + heavy) // 2
        light, heavy = (middle, heavy) if win_rate(middle) > target else (light, middle)
    return min(light, heavy, key=lambda step: abs(win_rate(step) - target))
