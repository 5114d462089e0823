"""Ways of spending games to put squads in order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from fireteam.match.games import Games, games_by_row, gist_of
from fireteam.match.lineups import Matchup, Player
from fireteam.match.outcomes import blank_outcomes
from fireteam.match.seeds import Seeds
from fireteam.scenario.model import Scenario
from fireteam.search.breeding import checked_fitness
from fireteam.tactics.squad import Squad

Fitness = Callable[[Squad, Games], float]

_LONGEST_FROM_ONE_GAME = 16


class Arena(Protocol):
    scenario: Scenario

    @property
    def opponents(self) -> Sequence[Player]: ...

    def play(self, matchups: Sequence[Matchup], seeds: Seeds) -> NDArray[Any]: ...


@dataclass(frozen=True)
class Ranking:
    played: list[Games]
    fitness: list[float]
    standing: list[float]  # What the search is told. Lower is better.
    other_games: int = 0  # Played in the same generation, but not by these squads.
    other_ticks: int = 0

    @property
    def order(self) -> list[int]:
        return sorted(range(len(self.standing)), key=self.standing.__getitem__)

    @property
    def best(self) -> int:
        return self.order[0]

    @property
    def games(self) -> int:
        return sum(each.games for each in self.played) + self.other_games

    @property
    def ticks(self) -> int:
        return sum(gist_of(each).ticks for each in self.played) + self.other_ticks


def play_out(arena: Arena, fitness: Fitness, squads: Sequence[Squad], seeds: Seeds) -> Ranking:
    """Every squad plays its whole row of seeds."""
    played = games_by_row(arena.scenario, arena.play(list(map(Matchup, squads)), seeds))
    scores = checked_fitness(map(fitness, squads, played), len(squads))
    return Ranking(played, scores, scores)


def race(
    arena: Arena, fitness: Fitness, squads: Sequence[Squad], seeds: Seeds, first: int = 1, elite: int = 0
) -> Ranking:
    """Every squad plays `first` games. The better half doubles its games, and so on to the end of the row.

    The elite, which comes first, plays to the end, so that one unlucky game cannot undo a run's progress.
    """
    outcomes = blank_outcomes(arena.scenario, seeds.shape)
    raw = outcomes.view(np.dtype((np.void, outcomes.itemsize)))  # Or NumPy would copy field by field.
    played: dict[int, Games] = {}
    scores = [0.0] * len(squads)
    matchups, field, dropped = list(map(Matchup, squads)), list(range(len(squads))), list[int]()
    for done, until in _rounds(first, seeds.shape[1]):
        raw[field, done:until] = arena.play([matchups[at] for at in field], seeds[field, done:until]).view(
            raw.dtype
        )
        so_far = games_by_row(arena.scenario, raw[field, :until].view(outcomes.dtype))
        for index, games in zip(field, so_far, strict=True):
            played[index], scores[index] = games, fitness(squads[index], games)
        scores = checked_fitness(scores, len(squads))
        field.sort(key=scores.__getitem__)
        if until < seeds.shape[1]:
            rivals = [index for index in field if index >= elite]
            dropped = rivals[_half(len(rivals)) :] + dropped
            field = [*range(elite), *rivals[: _half(len(rivals))]]
    return Ranking(list(played.values()), scores, _standing(field + dropped))


def first_round(games: int, length: int = _LONGEST_FROM_ONE_GAME) -> int:
    """A long race starts with several games, or it would drop most good squads on one unlucky game."""
    return max(games // length, 1)


def race_cost(squads: int, games: int, elite: int = 0, first: int = 1) -> int:
    """The games that such a race plays."""
    cost, rivals = 0, squads - elite
    for done, until in _rounds(first, games):
        cost += (rivals + elite) * (until - done)
        rivals = _half(rivals)
    return cost


def _rounds(first: int, games: int) -> Iterator[tuple[int, int]]:
    done = 0
    while done < games:
        until = min(max(2 * done, first), games)
        yield done, until
        done = until


def _half(count: int) -> int:
    return (count + 1) // 2


def _standing(order: list[int]) -> list[float]:
    return [float(place) for place in np.argsort(order)]
