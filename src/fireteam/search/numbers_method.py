"""The search behind `--only-numbers`: a race among copies of one squad that differ only in their numbers."""

from collections.abc import Sequence
from functools import cached_property

from fireteam.core.random import Dice
from fireteam.match.seeds import Purpose, breeding_seed, common_seeds
from fireteam.search.breeding import LEAST_POPULATION
from fireteam.search.method import MethodState, SearchMethod, Task
from fireteam.search.number_steps import changed, choices_for
from fireteam.search.racing import (
    Arena,
    Fitness,
    Ranking,
    first_round,
    race,
    race_cost,
)
from fireteam.search.stored_squads import Prefixes
from fireteam.search.techniques import Techniques
from fireteam.search.winner_playoff import Finals
from fireteam.tactics.squad import Squad
from fireteam.tactics.tree import number_text
from fireteam.tactics.written_numbers import Values, WrittenNumbers

_SIZES = (24, 64)  # Squads, and the most games for each.
_FEWEST_GENERATIONS = 8  # A search with a small budget shrinks to fit this many in.
_LENGTH = 8  # How many times as many games a finalist plays as a squad that drops out first.
_ELITE = 3
_PARENTS = 5
_MATING_CHANCE = 0.4
_FURTHER_CHANGE_CHANCE = 0.4
_UNDOING_CHANCE = 0.2  # That a change puts back the designer's own number.
_TRIES = 20  # To breed a child that is new. A squad with few numbers may have none left.
_PLAYOFF_SHARE = 0.25  # The playoff's games, as a share of those that the generations played.


class _TuningTask(Task):
    """A task whose squads are stored as the numbers in their text."""

    @cached_property
    def written(self) -> WrittenNumbers:
        if (
            self.start is None
            or not (written := WrittenNumbers(self.start, self.scenario, self.fixed)).numbers
        ):
            raise ValueError("there are no numbers to tune")
        return written

    def squads(self, teams: Sequence[Prefixes]) -> list[Squad]:
        return [self.written.squad(_values(team)) for team in teams]

    def stored(self, squad: Squad) -> Prefixes:
        return _stored(self.written.values_of(squad))


class NumbersMethod(SearchMethod[MethodState]):
    state_type = MethodState
    default_generations = 40
    keeps_text = True

    def __init__(self, task: Task, state: MethodState, generation: int) -> None:
        tuning = _TuningTask(**vars(task))
        super().__init__(tuning, state, generation)
        self._written, self._generation = tuning.written, generation
        self._choices = list(map(choices_for, self._written.numbers))
        own = [self._written.values]
        self._teams = list(map(_values, state.population)) if generation else self._bred(own, own)
        self._squads = list(map(self._written.squad, self._teams))
        if len(self._teams) != task.population:
            raise ValueError("the population is of another size")

    @staticmethod
    def default_sizes(budget: int | None, starts_strong: bool) -> tuple[int, int]:
        squads, games = _SIZES
        while budget and _cost(squads, games) * _FEWEST_GENERATIONS > budget and squads > LEAST_POPULATION:
            squads, games = squads // 2, games // 2
        return squads, games

    @staticmethod
    def cost(population: int, games: int, techniques: Techniques) -> int:
        return _cost(population, games)

    def play_generation(self, arena: Arena, fitness: Fitness) -> tuple[list[Squad], Ranking]:
        task, state, squads = self.task, self.state, self._squads
        seeds = common_seeds(task.seed, Purpose.SEARCHING, self._generation, task.population, task.games)
        ranking = race(arena, fitness, squads, seeds, first_round(task.games, _LENGTH), _ELITE)
        ranked = list(dict.fromkeys(self._plainest_twin(index, ranking) for index in ranking.order))
        state.best = _stored(self._teams[ranking.best])
        self._generation += 1
        self._teams = self._bred(ranked[:_ELITE], ranked[:_PARENTS])
        self._squads = list(map(self._written.squad, self._teams))
        state.population = list(map(_stored, self._teams))
        return squads, ranking

    def winner(self, finals: Finals, fitness: Fitness, allowance: int) -> Squad:
        """The designer's squad, unless the best of the elite beats it."""
        elite = sorted(self._teams[:_ELITE], key=self._changes)
        challenger = finals.playoff(list(map(self._written.squad, elite)), fitness, allowance // 2)
        return finals.playoff(
            [self._written.squad(self._written.values), challenger], fitness, allowance // 2
        )

    def allowance(self, played: int, budget: int | None) -> int:
        return int(played * _PLAYOFF_SHARE)

    def _plainest_twin(self, index: int, ranking: Ranking) -> Values:
        """Of the squads that scored just as this one did, the one that is nearest to the designer's.

        Without this, numbers that change no game would drift.
        """
        results = [(score, games.games) for score, games in zip(ranking.fitness, ranking.played, strict=True)]
        twins = (self._teams[at] for at in ranking.order if results[at] == results[index])
        return min(twins, key=self._changes)

    def _changes(self, team: Values) -> int:
        return sum(value != own for value, own in zip(team, self._written.values, strict=True))

    def _bred(self, elite: list[Values], parents: list[Values]) -> list[Values]:
        dice, teams = Dice(breeding_seed(self.task.seed, self._generation)), list(elite)
        while len(teams) < self.task.population:
            children = (self._child(dice, parents) for _ in range(_TRIES))
            teams.append(next((child for child in children if child not in teams), parents[0]))
        return teams

    def _child(self, dice: Dice, parents: list[Values]) -> Values:
        child = list(parents[min(dice.below(len(parents)), dice.below(len(parents)))])
        if dice.chance(_MATING_CHANCE):
            child = [dice.pick(pair) for pair in zip(child, dice.pick(parents), strict=True)]
        while True:
            at = dice.below(len(child))
            number = self._written.numbers[at]
            is_undone = child[at] != number.value and dice.chance(_UNDOING_CHANCE)
            child[at] = number.value if is_undone else changed(dice, number, self._choices[at], child[at])
            if not dice.chance(_FURTHER_CHANGE_CHANCE):
                return tuple(child)


def _cost(squads: int, games: int) -> int:
    return race_cost(squads, games, _ELITE, first_round(games, _LENGTH))


def _values(team: Prefixes) -> Values:
    return tuple(map(float, team))


def _stored(values: Values) -> Prefixes:
    return list(map(number_text, values))
