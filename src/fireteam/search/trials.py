"""Ways of spending a generation's games to put its squads in order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.match.games import Games
from fireteam.match.runner import Runner
from fireteam.match.seeds import Seeds
from fireteam.search.breeding import checked_fitness
from fireteam.search.tournaments import ELITE
from fireteam.tactics.squad import Squad

Fitness = Callable[[Squad, Games], float]


@dataclass(frozen=True)
class Trial:
    played: list[Games]
    fitness: list[float]
    standing: list[float]  # What the search is told. Lower is better.

    @property
    def best(self) -> int:
        return self.standing.index(min(self.standing))


def play_out(runner: Runner, fitness: Fitness, squads: Sequence[Squad], seeds: Seeds) -> Trial:
    """Every squad plays its whole row of seeds."""
    played = [Games(runner.scenario, row) for row in runner.play(squads, seeds)]
    scores = checked_fitness(map(fitness, squads, played), len(squads))
    return Trial(played, scores, scores)


def race(runner: Runner, fitness: Fitness, squads: Sequence[Squad], seeds: Seeds) -> Trial:
    """Every squad plays one game. The better half doubles its games, and so on to the end of the row.

    The elite, which comes first, plays to the end, so that one unlucky game cannot undo a run's progress.
    """
    outcomes: list[list[NDArray[Any]]] = [[] for _ in squads]
    played: dict[int, Games] = {}
    scores = [0.0] * len(squads)
    field = list(range(len(squads)))
    dropped: list[int] = []
    done = 0
    while done < seeds.shape[1]:
        until = max(2 * done, 1)
        rows = runner.play([squads[index] for index in field], seeds[field, done:until])
        for index, row in zip(field, rows, strict=True):
            outcomes[index].append(row)
            played[index] = Games(runner.scenario, np.concatenate(outcomes[index], dtype=row.dtype))
            scores[index] = fitness(squads[index], played[index])
        scores = checked_fitness(scores, len(squads))
        field.sort(key=scores.__getitem__)
        if until < seeds.shape[1]:
            half = (len(field) + 1) // 2
            dropped = [index for index in field[half:] if index >= ELITE] + dropped
            field = field[:half] + [index for index in field[half:] if index < ELITE]
        done = until
    return Trial(list(played.values()), scores, np.argsort(field + dropped).astype(float).tolist())
