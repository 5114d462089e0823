"""A study made ready to play. A run carries all that it needs, so a worker can be on any machine."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property

from fireteam.doctrine.teams import Team
from fireteam.match.lineups import Player
from fireteam.scenario.model import Scenario
from fireteam.scenario.rules import RULES_VERSION
from fireteam.tactics.squad import Squad, prefixes_of

SSRL = "ssrl"
_KEY_LENGTH = 16
# Nine digits: clear of the seeds that people type, and of those kept for calibration.
_LEAST_SEED, _SEEDS = 10**8, 9 * 10**8


@dataclass(frozen=True)
class Search:
    method: str
    games: int
    population: int = 0  # SSRL has none of these.
    generations: int = 0
    nodes: tuple[str, ...] = ()
    budget: int | None = None
    techniques: dict[str, bool] = field(default_factory=dict)  # Those that differ from the default.
    fixed: tuple[str | int, ...] = ()
    target_win_rate: float | None = None
    jitter: float = 0.0
    front: bool = False


@dataclass(frozen=True)
class Extras:
    """The squads and levels that a search is given, under `evolve`'s names for them."""

    start: Player | None = None
    also_against: tuple[Player, ...] = ()
    test_against: Player | None = None
    also_maps: tuple[str, ...] = ()
    test_map: str | None = None
    levels: tuple[str, ...] = ()  # The hashes of those maps' floor plans.

    @property
    def identity(self) -> list[object]:
        players = self.start, self.test_against, *self.also_against
        own = [[_identity_of(player) for player in players], len(self.also_maps), self.levels]
        return [own] if any(players) or self.levels else []


@dataclass(frozen=True)
class Recipe:
    """All that decides a run, but for its number."""

    scenario: Scenario
    level: str  # The hash of its floor plan.
    files: dict[str, str]  # The text of its map and of all that the map refers to, by path.
    squad: Player | None  # To test as it is, or the team that SSRL teaches.
    search: Search | None
    against: Player
    test_games: int
    seed: int
    rules_version: int = RULES_VERSION
    extras: Extras = Extras()

    @cached_property
    def identity(self) -> str:
        """Defaults are left out, so that a key which a later release adds does not disown stored runs."""
        rules = self.scenario.model_dump(
            mode="json", exclude_defaults=True, exclude={"level": {"map", "name"}}
        )
        search = self.search and {
            key: value
            for key, value in vars(self.search).items()
            if value or (key, value) == ("target_win_rate", 0)
        }
        players = [_identity_of(player) for player in (self.squad, self.against)]
        return _hash(
            [self.rules_version, rules, self.level, players, search, self.seed, *self.extras.identity]
        )


@dataclass(frozen=True)
class Run:
    recipe: Recipe
    number: int  # From 0.

    @property
    def seed(self) -> int:
        """Cells share no seeds, since a t-test takes them to be independent."""
        return _LEAST_SEED + int(_hash([self.recipe.identity, self.number]), 16) % _SEEDS

    @cached_property
    def key(self) -> str:
        return _hash([self.recipe.identity, self.number, self.recipe.test_games])


@dataclass(frozen=True)
class Cell:
    part: str
    labels: dict[str, str]
    runs: list[Run]


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:_KEY_LENGTH]


def _identity_of(player: Player | None) -> object:
    if isinstance(player, Squad):
        return prefixes_of(player)
    return player.identity if isinstance(player, Team) else player and str(player)
