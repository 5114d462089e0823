"""The scenarios and players that a study's file names: read from beside it, or from its folder's copies."""

from collections.abc import Callable
from pathlib import Path, PurePath
from typing import TypeVar

from fireteam.core.errors import InputError
from fireteam.level.readers import SHIPPED
from fireteam.match.lineups import Player
from fireteam.players import is_named, name_of, player_of
from fireteam.scenario.loading import load_scenario
from fireteam.scenario.model import Scenario
from fireteam.scenario.presets import PRESETS
from fireteam.scenario.rules import RULES_VERSION
from fireteam.storage.players import StoredPlayer
from fireteam.storage.study_manifest import Manifest, scenario_hash, short_hash, without_roots
from fireteam.studies.grids import Point
from fireteam.studies.reading import StudyFile
from fireteam.training.training_set import on_level

Copy = TypeVar("Copy")


class Sources:
    """Loads a study's scenarios and players, and remembers them so that its folder can keep copies."""

    def __init__(self, folder: Path, stored: Manifest | None = None) -> None:
        self._folder, self._stored = folder, stored
        self.levels: dict[str, list[Scenario]] = {}
        self.players: dict[str, StoredPlayer] = {}
        self.has_layered_maps = False

    def levels_of(self, point: Point) -> list[Scenario]:
        """The scenario on its own level, on each of `also_maps`, and on `test_map` if there is one."""
        choices = point.choices
        maps = [name for name in (*choices.also_maps, choices.test_map) if name]
        key = short_hash(
            without_roots([choices.scenario, choices.map, choices.share, choices.side, point.settings, maps])
        )
        if key not in self.levels:
            self.levels[key] = self._copied(lambda stored: stored.levels_at(key)) or self._read(point, maps)
        return self.levels[key]

    def player(self, name: str, scenario: Scenario) -> Player:
        if is_named(name):
            return player_of(name, scenario)
        key = short_hash(without_roots(name))
        copy = self._copied(lambda stored: stored.players[key].player(scenario))
        player = copy or player_of(self._beside(name), scenario)
        self.players[key] = StoredPlayer.of(player, name_of(player))
        return player

    def manifest(self, study: StudyFile) -> Manifest:
        hashes = {key: list(map(scenario_hash, levels)) for key, levels in self.levels.items()}
        return Manifest(
            name=PurePath(study.name).name,
            built_in=study.built_in,
            tables=without_roots(study.tables),
            options=study.changes,
            rules_version=RULES_VERSION,
            scenarios={
                name: each
                for key, levels in self.levels.items()
                for name, each in zip(hashes[key], levels, strict=True)
            },
            levels=hashes,
            players=self.players,
            every_set=study.every_set,
        )

    def _copied(self, find: Callable[[Manifest], Copy]) -> Copy | None:
        try:
            return find(self._stored) if self._stored else None
        except KeyError:
            raise InputError("its folder's copy is not whole. Name the study's own file.") from None

    def _read(self, point: Point, maps: list[str]) -> list[Scenario]:
        choices = point.choices
        source = choices.scenario if choices.scenario.lower() in PRESETS else self._beside(choices.scenario)
        level = choices.map and self._level_at(choices.map)
        scenario = load_scenario(
            source, map=level, share=choices.share, side=choices.side, settings=point.settings
        )
        levels = [scenario, *(on_level(scenario, self._level_at(name)) for name in maps)]
        self.has_layered_maps |= any(each.plan.parts for each in levels)
        return [each.self_contained() for each in levels]

    def _level_at(self, name: str) -> str:
        return name if name.lower() in SHIPPED else self._beside(name)

    def _beside(self, name: str) -> str:
        return str(self._folder / name.replace("\\", "/"))
