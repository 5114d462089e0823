"""The searches that `evolve` offers, each with its own default sizes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from fireteam.match.runner import Runner
from fireteam.match.seeds import Seeds, search_seeds
from fireteam.search.breeding import Breeding
from fireteam.search.fitness import paper_fitness, winning_fitness
from fireteam.search.paper import PaperSearch
from fireteam.search.tournaments import TournamentSearch
from fireteam.search.trials import Fitness, Trial, play_out, race
from fireteam.tactics.squad import Squad


@dataclass(frozen=True)
class Method:
    search: type[Breeding]
    trial: Callable[[Runner, Fitness, Sequence[Squad], Seeds], Trial]
    fitness: Fitness  # For games that are won by elimination.
    common_seeds: bool
    population: int
    games: int

    def mean_games(self, games: int) -> float:
        """Roughly how many a team plays in a generation. Each round of a race adds half a game to that."""
        return 1 + math.log2(games) / 2 if self.trial is race else games

    def seeds(self, seed: int, generation: int, squads: int, games: int) -> Seeds:
        if self.common_seeds:
            return np.repeat(search_seeds(seed, generation, 1, games), squads, axis=0)
        return search_seeds(seed, generation, squads, games)


METHODS = {
    "paper": Method(PaperSearch, play_out, paper_fitness, common_seeds=False, population=100, games=20),
    "race": Method(TournamentSearch, race, winning_fitness, common_seeds=True, population=400, games=32),
}
