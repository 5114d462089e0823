"""A learned table of maneuvers, and its JSON file."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

from pydantic import Field, ValidationError

from fireteam.core.errors import InputError, check_format, suggest
from fireteam.core.files import read_text
from fireteam.scenario import fields
from fireteam.scenario.error_messages import complaint
from fireteam.scenario.merging import lower_keys
from fireteam.scenario.model import Scenario
from fireteam.scenario.objectives import OBJECTIVES
from fireteam.scenario.rules import Scoring
from fireteam.search.ssrl import SITUATION_NAMES, Cells, ScoreStatistics, Statistic
from fireteam.storage import format_1
from fireteam.storage.differences import differences
from fireteam.storage.players import StoredPlayer
from fireteam.teams.records import RECOGNISED
from fireteam.teams.settings import Brain, Playbook, Signed
from fireteam.teams.team import Team

FORMAT_VERSION = 2
TABLE_KIND = "fireteam maneuver table"
_MOST_COUNT = 10**15


class _Cell(fields.Table):
    count: fields.Count = Field(ge=0, le=_MOST_COUNT)
    mean: Signed
    minimum: Signed
    maximum: Signed


class TrainingBlock(fields.Table):
    """Games of training, all in one scenario and against the same opponents."""

    scenario: dict[str, Any]  # It holds its map, unless it was first stored in format 1.
    against: StoredPlayer
    also_against: tuple[StoredPlayer, ...] = ()
    seed: int
    games: fields.Count = Field(ge=0, le=_MOST_COUNT)
    exploring: float
    rules_version: int

    @property
    def opponents(self) -> tuple[StoredPlayer, ...]:
        return self.against, *self.also_against

    @property
    def opponents_name(self) -> str:
        return ", ".join(each.name for each in self.opponents)

    def is_like(self, other: "TrainingBlock") -> bool:
        """Whether both are of the same games, whatever their number."""
        same = {"games": other.games, "scenario": other.scenario}
        return self.model_copy(update=same) == other and (
            self.scenario == other.scenario or self._rules == other._rules
        )

    @property
    def _rules(self) -> dict[str, Any]:
        """Its scenario with any keys that have been added since, and without the usual opponent."""
        try:
            return Scenario.model_validate(self.scenario).model_dump(mode="json", exclude={"opponent"})
        except ValueError:
            return self.scenario

    def differences(self, asked: "TrainingBlock", scenario: Scenario) -> list[str]:
        """How the games that are asked for, which are in `scenario`, differ from these."""
        stored, wanted = self._rules, asked._rules
        if self.rules_version == 1:
            stored, wanted = self.scenario, format_1.scenario_tables(scenario, with_defaults=True)
            stored, wanted = (each | {"level": _without_names(each["level"])} for each in (stored, wanted))
            wanted["level"] = {key: value for key, value in wanted["level"].items() if key in stored["level"]}
        found = list(differences("scenario", stored, wanted))
        if _nameless(self.opponents) != _nameless(asked.opponents):
            found.append(f"against is {self.opponents_name} there, not {asked.opponents_name}")
        return found


def _nameless(players: tuple[StoredPlayer, ...]) -> list[StoredPlayer]:
    return [each.model_copy(update={"name": ""}) for each in players]


def _without_names(level: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in level.items() if key not in ("map", "name")}


class TableTest(fields.Table):
    """The table's last test on fresh games."""

    conditions: TrainingBlock
    figures: dict[str, Any]  # As `Evaluation.to_dict` gives them.
    controls: dict[str, dict[str, Any]] = Field(default={})


class _File(fields.Table):
    kind: str
    format: fields.Count = Field(ge=1)
    alpha: fields.Amount
    beta: fields.Amount
    doubt: fields.Amount
    usual: str = ""
    recognises: fields.Switch = False
    situations: dict[str, dict[str, _Cell]]
    brain: Brain
    playbook: Playbook
    lessons: Annotated[tuple[TrainingBlock, ...], Field(default=())]
    before_round: dict[str, dict[str, _Cell]] | None = None
    test: TableTest | None = None
    games_wanted: fields.Count = Field(default=0, ge=0)


@dataclass(frozen=True)
class StoredTable:
    statistics: ScoreStatistics
    _team: Team
    lessons: tuple[TrainingBlock, ...] = ()
    before_round: Cells | None = None  # If the last round was cut short, the statistics that it began with.
    test: TableTest | None = None
    games_wanted: int = 0  # The total that an unfinished training aims for, or else 0.

    @property
    def games(self) -> int:
        return sum(block.games for block in self.lessons)

    def fits(self, block: TrainingBlock) -> bool:
        """Whether this block's games are scored in the same way as those that the table has learned from."""
        return all(_scoring_of(earlier) == _scoring_of(block) for earlier in self.lessons)

    def as_team(self, exploring: float = 0.0) -> Team:
        repertoire = tuple(self.statistics.maneuvers)
        return replace(self._team, choices=self.statistics.ask(), exploring=exploring, repertoire=repertoire)

    def with_horizon(self, spans: int) -> "StoredTable":
        brain = self._team.common.model_copy(update={"horizon": spans})
        return replace(self, _team=replace(self._team, common=brain))

    def after(self, block: TrainingBlock) -> "StoredTable":
        """The table with a block of games added to its lessons.

        It merges with the last if their settings match.
        """
        earlier = self.lessons
        if earlier and earlier[-1].is_like(block):
            block = block.model_copy(update={"games": earlier[-1].games + block.games})
            earlier = earlier[:-1]
        return replace(self, lessons=(*earlier, block), test=None)

    def as_json(self) -> str:
        statistics = self.statistics
        tables = {
            "kind": TABLE_KIND,
            "format": FORMAT_VERSION,
            "alpha": statistics.alpha,
            "beta": statistics.beta,
            "doubt": statistics.doubt,
            "usual": statistics.usual,
            "recognises": bool(statistics.recognised),
            "situations": {
                situation: {
                    name: asdict(statistics.statistic(situation, name)) for name in statistics.maneuvers
                }
                for situation in statistics.situations
                if situation in SITUATION_NAMES or situation in statistics.cells
            },
            "brain": self._team.common.model_dump(),
            "playbook": self._team.playbook.model_dump(),
            "lessons": [block.model_dump(mode="json", exclude_defaults=True) for block in self.lessons],
        }
        if self.before_round is not None:
            tables["before_round"] = {
                situation: {name: asdict(cell) for name, cell in row.items()}
                for situation, row in self.before_round.items()
            }
        if self.games_wanted:
            tables["games_wanted"] = self.games_wanted
        if self.test:
            tables["test"] = self.test.model_dump(mode="json", exclude_defaults=True)
        return _json_text(tables, depth=3) + "\n"


def _scoring_of(block: TrainingBlock) -> Scoring | None:
    game = block.scenario.get("game")
    objective = OBJECTIVES.get(str(game.get("end"))) if isinstance(game, dict) else None
    return objective.scoring if objective else None


def _json_text(value: Any, depth: int, indent: str = "") -> str:
    """Below a depth, each value stays on one line, so that a situation reads as a table."""
    if depth == 0 or not isinstance(value, dict) or not value:
        return json.dumps(value)
    inner = f"{indent}  "
    entries = (
        f"{inner}{_json_text(key, 0)}: {_json_text(each, depth - 1, inner)}" for key, each in value.items()
    )
    return "{\n" + ",\n".join(entries) + f"\n{indent}}}"


def recognisable(team: Team) -> list[str]:
    return list(team.playbook.maneuvers)[:RECOGNISED]


def read_table(path: Path) -> StoredTable:
    stored = _read(path)
    names = list(dict.fromkeys(name for row in stored.situations.values() for name in row))
    team = Team(stored.brain, playbook=stored.playbook, source=str(path))
    for key, problem in team.problems():
        raise InputError(f"{path}: {key}: {problem}")
    statistics = ScoreStatistics(
        names or list(stored.playbook.maneuvers), stored.alpha, stored.beta, stored.doubt
    )
    statistics.usual = stored.usual
    if stored.usual and stored.usual not in statistics.maneuvers:
        raise InputError(
            f"{path}: usual: there is no '{stored.usual}'. {suggest(stored.usual, statistics.maneuvers)}"
        )
    statistics.recognised = recognisable(team) if stored.recognises else ()
    for situation, row in stored.situations.items():
        words: list[tuple[str, Collection[str]]] = [(situation, statistics.situations)]
        for name, known in words + [(name, stored.playbook.maneuvers) for name in row]:
            if name not in known:
                raise InputError(f"{path}: situations: there is no '{name}'. {suggest(name, known)}")
    statistics.cells = _cells(stored.situations)
    before_round = None if stored.before_round is None else _cells(stored.before_round)
    return StoredTable(statistics, team, stored.lessons, before_round, stored.test, stored.games_wanted)


def _cells(situations: dict[str, dict[str, _Cell]]) -> Cells:
    return {
        situation: {name: Statistic(**dict(cell)) for name, cell in row.items()}
        for situation, row in situations.items()
    }


def _upgraded_block(block: dict[str, Any]) -> dict[str, Any]:
    """Convert a block of format 1, which named the map by its whole path and stored the opponent as text."""
    scenario = block["scenario"]
    if name := scenario["level"].get("map"):
        scenario["level"]["map"] = PureWindowsPath(name).name  # It splits at either kind of slash.
    against = format_1.stored_player(block["against"], "another", Scenario.model_validate(scenario))
    return block | {"against": against}


def _read(path: Path) -> _File:
    text = read_text(path)
    try:
        tables = lower_keys(json.loads(text), str(path))
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON: {error}.") from None
    if not isinstance(tables, dict) or str(tables.get("kind")).lower() != TABLE_KIND:
        raise InputError(
            f"{path}: not a maneuver table, whose kind is '{TABLE_KIND}'. `fireteam learn` makes one."
        )
    check_format(path, tables.get("format"), FORMAT_VERSION)
    try:
        if tables.get("format") == 1:
            tables["lessons"] = list(map(_upgraded_block, tables.get("lessons", ())))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(f"{path}: lessons: damaged. Delete them, and the table still plays.") from None
    if tables.get("format") == 1 and isinstance(tables.get("brain"), dict):
        # It was scored and ranked by the paper's method alone, and carries on so.
        tables |= {"doubt": 0, "brain": tables["brain"] | {"horizon": 1}}
    try:
        stored = _File.model_validate(tables)
    except ValidationError as error:
        raise InputError(f"{path}: {complaint(error, _File)}") from None
    if stored.brain.brain != "command":
        raise InputError(f'{path}: brain.brain: must be "command".')
    return stored
