"""A study made ready to play. A run carries all that it needs, so a worker can be on any machine."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from fireteam.match.lineups import Player
from fireteam.scenario.model import Scenario
from fireteam.scenario.rules import RULES_VERSION
from fireteam.storage import format_1
from fireteam.storage.players import identity_of
from fireteam.teams.team import Team

SSRL = "ssrl"
_KEY_LENGTH = 16
# Nine digits: clear of the seeds that people type, and of those kept for calibration.
_LEAST_SEED, _SEEDS = 10**8, 9 * 10**8


@dataclass(frozen=True)
class Search:
    method: str
    games: int
    population: int = 0  # SSRL uses neither this field nor those below.
    generations: int = 0
    nodes: tuple[str, ...] = ()
    budget: int | None = None
    techniques: dict[str, bool] = field(default_factory=dict)  # Those that differ from the default.
    fixed: tuple[str | int, ...] = ()
    target_win_rate: float | None = None
    jitter: float = 0.0
    front: bool = False

    @property
    def stated(self) -> dict[str, object]:
        return {
            key: value for key, value in vars(self).items() if value or (key, value) == ("target_win_rate", 0)
        }


@dataclass(frozen=True)
class Extras:
    """The squads and levels that a search is given, under `evolve`'s names for them."""

    start: Player | None = None
    also_against: tuple[Player, ...] = ()
    test_against: Player | None = None
    also_maps: tuple[Scenario, ...] = ()
    test_map: Scenario | None = None

    @property
    def levels(self) -> list[Scenario]:
        return [*self.also_maps, *([self.test_map] if self.test_map else [])]


@dataclass(frozen=True)
class Recipe:
    """Everything that decides a run except its number. Its scenarios contain their maps."""

    scenario: Scenario
    squad: Player | None  # The player to test without a search, or the team that SSRL teaches.
    search: Search | None
    against: Player
    test_games: int
    seed: int
    rules_version: int = RULES_VERSION
    extras: Extras = Extras()
    format_1_search: Search | None = (
        None  # What the same file asked for in format 1, whose defaults differed.
    )

    @cached_property
    def identity(self) -> str:
        return _hash(_format_1_fields(self) if self.rules_version == 1 else self._fields())

    def _fields(self) -> dict[str, object]:
        """The fields that are hashed into the recipe's identity.

        Defaults are left out, so that adding a key in a later release does not change stored runs'
        identities.
        """
        extras = self.extras
        players = {"squad": self.squad, "start": extras.start, "test_against": extras.test_against}
        levels = self.scenario, *extras.levels
        fields = {
            "rules_version": self.rules_version,
            "scenario": _stated_keys(self.scenario),
            # The order of sides and weapons matters, but the hash sorts keys, so it is listed here.
            "order": [*self.scenario.sides, *self.scenario.weapons],
            "levels": [each.plan.fingerprint() for each in (self.scenario, *extras.also_maps)],
            "made_up_items": [at for at, each in enumerate(levels) if each.makes_up_items] or None,
            "test_level": extras.test_map and extras.test_map.plan.fingerprint(),
            "against": [identity_of(each) for each in (self.against, *extras.also_against)],
            "search": self.search and self.search.stated,
            "seed": self.seed,
            **{name: player and identity_of(player) for name, player in players.items()},
        }
        return {key: value for key, value in fields.items() if value is not None}


@dataclass(frozen=True)
class Run:
    recipe: Recipe
    number: int  # From 0.
    listed_key: str | None = None  # Where it cannot be worked out.

    @property
    def seed(self) -> int:
        """The run's seed. Different cells get different seeds, since a t-test assumes independent samples."""
        return _LEAST_SEED + int(_hash([self.recipe.identity, self.number]), 16) % _SEEDS

    @cached_property
    def key(self) -> str:
        return self.listed_key or _hash([self.recipe.identity, self.number, self.recipe.test_games])


@dataclass(frozen=True)
class Cell:
    part: str
    labels: dict[str, str]
    runs: list[Run]

    def under(self, rules_version: int) -> "Cell":
        """This cell with the keys that its runs would have under another rules version."""
        recipes = {id(run.recipe): replace(run.recipe, rules_version=rules_version) for run in self.runs}
        return replace(self, runs=[Run(recipes[id(run.recipe)], run.number) for run in self.runs])


def _hash(value: object) -> str:
    text = json.dumps(value, sort_keys=isinstance(value, dict))
    return hashlib.sha256(text.encode()).hexdigest()[:_KEY_LENGTH]


def _stated_keys(scenario: Scenario) -> dict[str, Any]:
    keys = scenario.model_dump(mode="json", exclude_defaults=True, exclude={"level", "opponent"})
    for side in keys["sides"].values():
        side.setdefault("agents", {})  # Some releases of Pydantic take it for a default, and some do not.
    return keys


def _format_1_fields(recipe: Recipe) -> list[object]:
    """The fields that format 1 hashed into a recipe's identity. All its results are of rules version 1."""

    def identities(*players: Player | None) -> list[object]:
        return [
            format_1.team_identity(each) if isinstance(each, Team) else each and identity_of(each)
            for each in players
        ]

    extras, scenario = recipe.extras, recipe.scenario
    fields = [
        recipe.rules_version,
        format_1.scenario_tables(scenario, with_defaults=False),
        format_1.fingerprint(scenario.plan),
        identities(recipe.squad, recipe.against),
        recipe.format_1_search and recipe.format_1_search.stated,
        recipe.seed,
    ]
    if recipe.search and recipe.search.method == SSRL:  # It took no more opponents.
        return fields
    more = identities(extras.start, extras.test_against, *extras.also_against)
    levels = [format_1.fingerprint(each.plan) for each in extras.levels]
    return [*fields, [more, len(extras.also_maps), levels]] if any(more) or levels else fields
