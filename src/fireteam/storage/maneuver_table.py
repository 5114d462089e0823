"""A learned table of maneuvers, and its JSON file."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, ValidationError

from fireteam.core.errors import InputError, check_format, suggest
from fireteam.core.files import read_text
from fireteam.doctrine.settings import Brain, Playbook, Signed
from fireteam.doctrine.teams import Team
from fireteam.scenario import fields
from fireteam.scenario.complaints import complaint
from fireteam.scenario.merging import lower_keys
from fireteam.search.ssrl import SITUATION_NAMES, ScoreStatistics, Statistic

FORMAT_VERSION = 1
TABLE_KIND = "fireteam maneuver table"
_MOST_COUNT = 10**15


class _Cell(fields.Table):
    count: fields.Count = Field(ge=0, le=_MOST_COUNT)
    mean: Signed
    minimum: Signed
    maximum: Signed


class Lesson(fields.Table):
    """One call of `learn`."""

    scenario: dict[str, Any]
    against: str
    seed: int
    games: fields.Count = Field(ge=0, le=_MOST_COUNT)
    exploring: float
    rules_version: int


class _File(fields.Table):
    kind: str
    format: fields.Count = Field(ge=1)
    alpha: fields.Amount
    beta: fields.Amount
    situations: dict[str, dict[str, _Cell]]
    brain: Brain
    playbook: Playbook
    lessons: Annotated[tuple[Lesson, ...], Field(default=())]


@dataclass(frozen=True)
class StoredTable:
    statistics: ScoreStatistics
    _team: Team
    _lessons: tuple[Lesson, ...] = ()

    @property
    def games(self) -> int:
        return sum(lesson.games for lesson in self._lessons)

    def fits(self, lesson: Lesson) -> bool:
        """Whether this lesson's scores are of a kind with those that the table holds."""
        return all(_terms(earlier) == _terms(lesson) for earlier in self._lessons)

    def as_team(self, exploring: float = 0.0) -> Team:
        repertoire = tuple(self.statistics.maneuvers)
        return replace(self._team, choices=self.statistics.ask(), exploring=exploring, repertoire=repertoire)

    def after(self, lesson: Lesson) -> "StoredTable":
        """The table with more games on its record. They add to the last lesson, if that was their like."""
        earlier = self._lessons
        if earlier and earlier[-1].model_copy(update={"games": lesson.games}) == lesson:
            lesson = lesson.model_copy(update={"games": earlier[-1].games + lesson.games})
            earlier = earlier[:-1]
        return replace(self, _lessons=(*earlier, lesson))

    def as_json(self) -> str:
        statistics = self.statistics
        tables = {
            "kind": TABLE_KIND,
            "format": FORMAT_VERSION,
            "alpha": statistics.alpha,
            "beta": statistics.beta,
            "situations": {
                situation: {
                    name: asdict(statistics.statistic(situation, name)) for name in statistics.maneuvers
                }
                for situation in SITUATION_NAMES
            },
            "brain": self._team.common.model_dump(),
            "playbook": self._team.playbook.model_dump(),
            "lessons": [lesson.model_dump() for lesson in self._lessons],
        }
        return _json_text(tables, depth=3) + "\n"


def _terms(lesson: Lesson) -> tuple[bool, int]:
    game = lesson.scenario.get("game")
    return isinstance(game, dict) and game.get("end") == "zone", lesson.rules_version


def _json_text(value: Any, depth: int, indent: str = "") -> str:
    """Below a depth, each value stays on one line, so that a situation reads as a table."""
    if depth == 0 or not isinstance(value, dict) or not value:
        return json.dumps(value)
    inner = f"{indent}  "
    entries = (
        f"{inner}{_json_text(key, 0)}: {_json_text(each, depth - 1, inner)}" for key, each in value.items()
    )
    return "{\n" + ",\n".join(entries) + f"\n{indent}}}"


def read_table(path: Path) -> StoredTable:
    stored = _read(path)
    names = list(dict.fromkeys(name for row in stored.situations.values() for name in row))
    team = Team(stored.brain, playbook=stored.playbook, source=str(path))
    for key, problem in team.problems():
        raise InputError(f"{path}: {key}: {problem}")
    statistics = ScoreStatistics(names or list(stored.playbook.maneuvers), stored.alpha, stored.beta)
    for situation, row in stored.situations.items():
        for name, known in [
            (situation, SITUATION_NAMES),
            *((name, stored.playbook.maneuvers) for name in row),
        ]:
            if name not in known:
                raise InputError(f"{path}: situations: there is no '{name}'. {suggest(name, known)}")
        statistics.cells[situation] = {name: Statistic(**dict(cell)) for name, cell in row.items()}
    return StoredTable(statistics, team, stored.lessons)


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
        stored = _File.model_validate(tables)
    except ValidationError as error:
        raise InputError(f"{path}: {complaint(error, _File)}") from None
    if stored.brain.brain != "command":
        raise InputError(f'{path}: brain.brain: must be "command".')
    return stored
