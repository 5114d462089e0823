"""The default search: a race in each generation, and a playoff for the winner (see docs/search.md)."""

import math
from functools import partial

from pydantic import Field

from fireteam.match.seeds import Purpose, Seeds, common_seeds, search_seeds
from fireteam.search.breeding import LEAST_POPULATION
from fireteam.search.method import MethodState, SearchMethod, Task
from fireteam.search.race_breeding import ELITE, RaceBreeding
from fireteam.search.racing import (
    Arena,
    Fitness,
    Ranking,
    first_round,
    play_out,
    race,
    race_cost,
)
from fireteam.search.stored_squads import Prefixes
from fireteam.search.techniques import Techniques
from fireteam.search.winner_playoff import Finals
from fireteam.tactics.squad import Squad, prefixes_of

_SIZES = (150, 16)  # Squads, and the most games for each.
_SIZES_FROM_STRENGTH = (60, 64)  # It takes more games to tell a good squad from its children.
_FEWEST_GENERATIONS = 20  # A race with a small budget shrinks to fit this many in.
_FEWEST_GAMES = 4
_PLAYOFF_SHARE = 0.04  # The playoff's games, as a share of those that the generations played.
_CHALLENGE_SHARE = 0.2  # The playoff's share when the search has a starting squad to beat.
_AIMING_ROWS = 800  # Aiming at a target win rate may play this many times the task's `games`.
_MOST_AIMING_SHARE = 0.4  # The largest share of a budget that aiming may use.
_AIMING_PLAYOFF_SHARE = 0.2  # Of those games, for choosing the squad that is then handicapped.
_RECENT = 8


class RaceState(MethodState):
    recent: list[Prefixes] = Field(default=[])  # The last few generations' best.


class RaceMethod(SearchMethod[RaceState]):
    state_type = RaceState
    default_generations = 400
    is_made_to_order = True

    def __init__(self, task: Task, state: RaceState, generation: int) -> None:
        super().__init__(task, state, generation)
        self._breeding = RaceBreeding(
            task.scenario,
            population=task.population,
            seed=task.seed,
            nodes=task.nodes,
            techniques=task.techniques,
            start=task.start,
            fixed=task.fixed,
            also=task.further_levels,
        )
        if generation:
            self._breeding.restore(generation, task.squads(state.population))
            task.squads(state.recent)
        self._squads = self._breeding.ask()

    @staticmethod
    def default_sizes(budget: int | None, starts_strong: bool) -> tuple[int, int]:
        squads, games = _SIZES_FROM_STRENGTH if starts_strong else _SIZES
        while budget and race_cost(squads, games, ELITE, first_round(games)) * _FEWEST_GENERATIONS > budget:
            if squads // 2 < LEAST_POPULATION:
                break
            squads, games = squads // 2, max(games // 2, _FEWEST_GAMES)
        return squads, games

    @staticmethod
    def cost(population: int, games: int, techniques: Techniques) -> int:
        """The games in a generation. With racing off, about as many are shared evenly among the squads."""
        raced = race_cost(population, games, ELITE, first_round(games))
        return raced if techniques.racing else population * max(round(raced / population), 1)

    def play_generation(self, arena: Arena, fitness: Fitness) -> tuple[list[Squad], Ranking]:
        state, techniques, squads = self.state, self.task.techniques, self._squads
        play = (
            partial(race, first=first_round(self.task.games), elite=ELITE) if techniques.racing else play_out
        )
        ranking = play(arena, fitness, squads, self._seeds())
        self._breeding.tell(ranking.standing)
        state.best = prefixes_of(squads[ranking.best])
        state.recent = [state.best, *(team for team in state.recent if team != state.best)][:_RECENT]
        self._squads = self._breeding.ask()
        state.population = list(map(prefixes_of, self._squads))
        return squads, ranking

    def winner(self, finals: Finals, fitness: Fitness, allowance: int) -> Squad:
        target = self.task.target_win_rate
        if target is None:
            return self._strongest(finals, fitness, allowance)
        playoff = int(allowance * _AIMING_PLAYOFF_SHARE)
        return finals.aim(self._strongest(finals, fitness, playoff), target, allowance - playoff)

    def _strongest(self, finals: Finals, fitness: Fitness, allowance: int) -> Squad:
        task, state = self.task, self.state
        field = task.squads([state.best, *state.population[:ELITE], *state.recent])
        if task.start:  # The starting squad wins unless the best of the rest beats it.
            allowance //= 2
            field = [task.start, finals.playoff(field, fitness, allowance)]
        return finals.playoff(field, fitness, allowance)

    def allowance(self, played: int, budget: int | None) -> int:
        task = self.task
        if task.target_win_rate is not None:
            return int(min(_AIMING_ROWS * task.games, _MOST_AIMING_SHARE * (budget or math.inf)))
        if task.start:
            return int(played * _CHALLENGE_SHARE)
        return int(played * _PLAYOFF_SHARE) if task.techniques.playoff else 0

    def _seeds(self) -> Seeds:
        task, generation = self.task, self._breeding.generation
        even_share = self.cost(task.population, task.games, task.techniques) // task.population
        row = task.games if task.techniques.racing else even_share
        if task.techniques.common_seeds:
            return common_seeds(task.seed, Purpose.SEARCHING, generation, task.population, row)
        return search_seeds(task.seed, generation, task.population, row)
