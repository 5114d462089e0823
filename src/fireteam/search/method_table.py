"""The search methods that `evolve` and studies offer, by name."""

from collections.abc import Collection
from typing import Any, NamedTuple

from fireteam.core.errors import InputError, suggest, whole_number
from fireteam.core.limits import MAX_GAMES
from fireteam.scenario.model import Scenario
from fireteam.scenario.opponents import PLAYERS
from fireteam.search.breeding import checked_population
from fireteam.search.league_method import LeagueMethod
from fireteam.search.method import SearchMethod
from fireteam.search.numbers_method import NumbersMethod
from fireteam.search.paper_method import PaperMethod
from fireteam.search.race_method import RaceMethod
from fireteam.search.techniques import Techniques
from fireteam.tactics.node_table import TACTICAL

PAPER, RACE, NUMBERS, LEAGUE = "paper", "race", "numbers", "league"
METHODS: dict[str, type[SearchMethod[Any]]] = {
    PAPER: PaperMethod,
    RACE: RaceMethod,
    NUMBERS: NumbersMethod,
    LEAGUE: LeagueMethod,
}


class Schedule(NamedTuple):
    """A method and its sizes."""

    method: str
    population: int
    games: int
    techniques: Techniques

    @property
    def cost(self) -> int:
        """The games in a generation."""
        return METHODS[self.method].cost(self.population, self.games, self.techniques)


def usual_method(opponents: Collection[str], is_made_to_order: bool) -> str:
    """The league against `players`, unless something is asked for that only the race offers."""
    return LEAGUE if PLAYERS in map(str.lower, opponents) and not is_made_to_order else RACE


def usual_jitter(method: str, scenario: Scenario) -> float:
    return METHODS[method].usual_jitter_in_radii * scenario.usual_radius


def starts_strong(start: object, nodes: Collection[str]) -> bool:
    """Whether the first squads are good ones already: a user's own, or those of the stock roles."""
    return bool(start) or TACTICAL in nodes


def schedule_for(
    method: str,
    population: int | None,
    games: int | None,
    budget: int | None,
    techniques: Techniques,
    starts_strong: bool,
) -> Schedule:
    """Check a method's name, sizes and budget. A size that is None takes the method's default."""
    if method.lower() not in METHODS:
        raise InputError(f"There is no method '{method}'. {suggest(method, METHODS)}")
    squads, each = METHODS[method.lower()].default_sizes(budget, starts_strong)
    squads = checked_population(squads if population is None else population)
    each = whole_number("games", each if games is None else games, 1, MAX_GAMES // squads)
    schedule = Schedule(method.lower(), squads, each, techniques)
    if budget is not None and budget < schedule.cost:
        raise InputError(
            f"budget: one generation takes {schedule.cost:,} games. Raise it, or lower the population."
        )
    return schedule


def check_method(method: str, start: object, target_win_rate: object, techniques: object) -> None:
    """Refuse what a method would silently ignore, or cannot do without."""
    keeps_text = METHODS[method].keeps_text
    if keeps_text and start is None:
        raise InputError(
            "Tuning only the numbers needs a squad to start from. Name one with --from, or start."
        )
    choices = {
        "squad to start from": None if keeps_text else start,
        "target win rate": target_win_rate,
        "techniques": techniques or None,
    }
    for name, value in choices.items():
        if value is not None and not METHODS[method].is_made_to_order:
            raise InputError(f"The {method} search has no {name}. Use the method {RACE}.")
