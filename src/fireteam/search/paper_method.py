"""The GP paper's search: every squad plays games of its own, and the last generation's best wins."""

from fireteam.match.seeds import search_seeds
from fireteam.scenario.model import Scenario
from fireteam.search.fitness import paper_fitness, score_fitness
from fireteam.search.method import MethodState, SearchMethod, Task
from fireteam.search.paper_breeding import PaperSearch
from fireteam.search.racing import Arena, Fitness, Ranking, play_out
from fireteam.search.techniques import Techniques
from fireteam.tactics.squad import Squad, prefixes_of

_POPULATION, _GAMES = 100, 20


class PaperMethod(SearchMethod[MethodState]):
    state_type = MethodState
    default_generations = 100
    measures_feel = False

    def __init__(self, task: Task, state: MethodState, generation: int) -> None:
        super().__init__(task, state, generation)
        self._breeding = PaperSearch(
            task.scenario,
            population=task.population,
            seed=task.seed,
            nodes=task.nodes,
            also=task.further_levels,
        )
        if generation:
            self._breeding.restore(generation, task.squads(state.population))
        self._squads = self._breeding.ask()

    @staticmethod
    def default_sizes(budget: int | None, starts_strong: bool) -> tuple[int, int]:
        return _POPULATION, _GAMES

    @staticmethod
    def cost(population: int, games: int, techniques: Techniques) -> int:
        return population * games

    @staticmethod
    def default_fitness(scenario: Scenario) -> Fitness:
        return score_fitness if scenario.objective.is_scored else paper_fitness

    def play_generation(self, arena: Arena, fitness: Fitness) -> tuple[list[Squad], Ranking]:
        task, squads = self.task, self._squads
        seeds = search_seeds(task.seed, self._breeding.generation, task.population, task.games)
        ranking = play_out(arena, fitness, squads, seeds)
        self._breeding.tell(ranking.standing)
        self._squads = self._breeding.ask()
        self.state.best, self.state.population = (
            prefixes_of(squads[ranking.best]),
            list(map(prefixes_of, self._squads)),
        )
        return squads, ranking
