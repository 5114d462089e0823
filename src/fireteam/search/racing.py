"""Ways of spending games to put squads in order."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from fireteam.match.games import Games
from fireteam.match.lineups import Matchup, Player
from fireteam.match.outcomes import blank_outcomes
from fireteam.match.seeds import Seeds
from fireteam.scenario.model import Scenario
from fireteam.search.breeding import checked_fitness
from fireteam.tactics.squad import Squad

Fitness = Callable[[Squad, Games], float]
RunningScore = tuple[float, int]  # A mean fitness, and the games behind it.

_LONGEST_FROM_ONE_GAME = 16
_DOUBT_IN_GAMES = 32  # A running score from this many games is drawn halfway toward the finalists' mean.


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
        return sum(each.ticks for each in self.played) + self.other_ticks


def play_out(arena: Arena, fitness: Fitness, squads: Sequence[Squad], seeds: Seeds) -> Ranking:
    """Every squad plays its whole row of seeds."""
    played = [Games(arena.scenario, row) for row in arena.play(list(map(Matchup, squads)), seeds)]
    scores = checked_fitness(map(fitness, squads, played), len(squads))
    return Ranking(played, scores, scores)


def race(
    arena: Arena, fitness: Fitness, squads: Sequence[Squad], seeds: Seeds, first: int = 1, elite: int = 0
) -> Ranking:
    """Every squad plays `first` games. The better half doubles its games, and so on to the end of the row.

    The elite, which comes first, plays to the end, so that one unlucky game cannot undo a run's progress.
    """
    outcomes = blank_outcomes(arena.scenario, seeds.shape)
    played: dict[int, Games] = {}
    scores = [0.0] * len(squads)
    field, dropped = list(range(len(squads))), list[int]()
    for done, until in _rounds(first, seeds.shape[1]):
        outcomes[field, done:until] = arena.play(
            [Matchup(squads[at]) for at in field], seeds[field, done:until]
        )
        for index in field:
            played[index] = Games(arena.scenario, outcomes[index, :until])
            scores[index] = fitness(squads[index], played[index])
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


def with_records(ranking: Ranking, records: Sequence[RunningScore]) -> tuple[Ranking, list[RunningScore]]:
    """Rank the finalists by all their games so far. Returns the ranking and every squad's running score.

    `records` has the elite's running scores from earlier generations.
    A score from few games is drawn toward the finalists' mean, since the best of many such is mostly luck.
    """
    totals = [(score, games.games) for score, games in zip(ranking.fitness, ranking.played, strict=True)]
    for index, (mean, games) in enumerate(records):
        score, more = totals[index]
        totals[index] = (mean * games + score * more) / (games + more), games + more
    order = ranking.order
    finalists = [at for at in order if ranking.played[at].games == ranking.played[order[0]].games]
    usual = math.fsum(ranking.fitness[at] for at in finalists) / len(finalists)
    finalists.sort(key=lambda at: (totals[at][0] - usual) * totals[at][1] / (totals[at][1] + _DOUBT_IN_GAMES))
    return replace(ranking, standing=_standing(finalists + order[len(finalists) :])), totals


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
