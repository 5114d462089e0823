"""The searches that `evolve` offers, and how each spends a generation's games."""

from collections.abc import Sequence
from dataclasses import dataclass

from fireteam.core.errors import InputError, suggest, whole_number
from fireteam.core.limits import MAX_GAMES
from fireteam.match.seeds import Purpose, Seeds, common_seeds, search_seeds
from fireteam.search.breeding import LEAST_POPULATION, checked_population
from fireteam.search.race import ELITE
from fireteam.search.techniques import Techniques
from fireteam.search.trials import Arena, Fitness, Trial, play_out, race, race_cost
from fireteam.tactics.squad import Squad

PAPER, RACE = "paper", "race"
DEFAULT_GENERATIONS = {PAPER: 100, RACE: 400}  # About 200,000 games for either.
_SIZES = {PAPER: (100, 20), RACE: (150, 16)}  # Teams, and games for each.
_SIZES_FROM_A_START = (60, 64)  # It takes more games to tell a good squad from its children.
_FEWEST_GENERATIONS = 20  # A race with a small budget shrinks to fit this many in.
_FEWEST_GAMES = 4
METHODS = tuple(_SIZES)


@dataclass(frozen=True)
class Schedule:
    method: str
    population: int
    games: int
    techniques: Techniques

    @property
    def is_raced(self) -> bool:
        return self.method == RACE and self.techniques.racing

    @property
    def cost(self) -> int:
        """The games in a generation."""
        return (
            race_cost(self.population, self.games, elite=ELITE)
            if self.is_raced
            else self.population * self._row
        )

    def seeds(self, seed: int, generation: int) -> Seeds:
        if self.method == RACE and self.techniques.common_seeds:
            return common_seeds(seed, Purpose.SEARCHING, generation, self.population, self._row)
        return search_seeds(seed, generation, self.population, self._row)

    def trial(self, arena: Arena, fitness: Fitness, squads: Sequence[Squad], seeds: Seeds) -> Trial:
        if self.is_raced:
            return race(arena, fitness, squads, seeds, elite=ELITE)
        return play_out(arena, fitness, squads, seeds)

    @property
    def _row(self) -> int:
        """With racing switched off, a race's games are shared out evenly."""
        if self.method == PAPER or self.is_raced:
            return self.games
        return max(round(race_cost(self.population, self.games, elite=ELITE) / self.population), 1)


def schedule_for(
    method: str,
    population: int | None,
    games: int | None,
    budget: int | None,
    techniques: Techniques,
    has_start: bool,
) -> Schedule:
    """The sizes that are not given are the method's own."""
    if method.lower() not in METHODS:
        raise InputError(f"There is no method '{method}'. {suggest(method, METHODS)}")
    method = method.lower()
    teams, each = _SIZES_FROM_A_START if has_start else _SIZES[method]
    while method == RACE and budget and race_cost(teams, each, elite=ELITE) * _FEWEST_GENERATIONS > budget:
        if teams // 2 < LEAST_POPULATION:
            break
        teams, each = teams // 2, max(each // 2, _FEWEST_GAMES)
    teams = checked_population(teams if population is None else population)
    each = whole_number("games", each if games is None else games, 1, MAX_GAMES // teams)
    schedule = Schedule(method, teams, each, techniques)
    if budget is not None and budget < schedule.cost:
        raise InputError(
            f"budget: one generation takes {schedule.cost:,} games. Raise it, or lower the population."
        )
    return schedule
