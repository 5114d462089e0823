"""Training a table of maneuvers by SSRL, a round of games at a time."""

import logging
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.core.errors import InputError
from fireteam.core.files import write_atomically
from fireteam.match.evaluation import Evaluation, OnGames, provenance
from fireteam.match.games import Games
from fireteam.match.lineups import Matchup
from fireteam.match.seeds import learning_seeds
from fireteam.players import SquadLike, player_of
from fireteam.scenario.model import Scenario
from fireteam.scenario.objectives import endings
from fireteam.search.ssrl import ScoreStatistics, Statistic
from fireteam.storage.maneuver_table import ManeuverTable
from fireteam.storage.table_file import StoredTable, TrainingBlock
from fireteam.teams.records import MAX_MANEUVERS, SITUATIONS
from fireteam.teams.team import COMMAND, Team
from fireteam.teams.to_records import maneuver_names
from fireteam.training.training_set import TrainingSet

DEFAULT_GAMES = 2000
_GAMES_IN_A_ROUND = 50  # The table is brought up to date, and saved, after each.
_log = logging.getLogger("fireteam")
Round = tuple[float, float]  # Its win rate, and its mean lead in score.


@dataclass(frozen=True)
class Learning:
    """A table, and its test on fresh games. `games` and `cpu_seconds` are this call's alone."""

    table: ManeuverTable
    evaluation: Evaluation  # On fresh games, without exploring.
    games: int
    cpu_seconds: float
    against: str  # The opponents' names.
    report: Path | None = None  # The page that was written beside the table.
    # With a report, the `win_rate` and `ci95` of the best fixed maneuver and of random tables.
    controls: dict[str, dict[str, Any]] = field(default_factory=dict)

    def to_dict(self) -> dict[str, object]:
        return {
            "win_rate": self.evaluation.win_rate,
            "ci95": self.evaluation.ci95,
            "games": self.games,
            "table_games": self.table.games,
            "cpu_seconds": self.cpu_seconds,
            "choices": self.table.choices,
            "controls": self.controls,
            "evaluation": self.evaluation.to_dict(),
            **provenance(self.evaluation),
        }


def train_table(
    training: TrainingSet,
    table: StoredTable,
    block: TrainingBlock,
    path: Path | None,
    on_games: OnGames | None,
) -> tuple[StoredTable, list[Round]]:
    rounds: list[Round] = []
    while table.games < table.games_wanted:
        table = _play_round(training, table, block, rounds)
        if path:
            write_atomically(path, table.as_json())
        if on_games:
            on_games(table.games)
    return table, rounds


def _play_round(
    training: TrainingSet, table: StoredTable, block: TrainingBlock, rounds: list[Round]
) -> StoredTable:
    """Play one round of games, and return the table with what it learned.

    A round that was cut short is played again from its start, so that stopping changes no result.
    """
    statistics, done = table.statistics, 0
    if table.before_round is not None and table.lessons[-1].is_like(block):
        statistics.cells, done = table.before_round, table.lessons[-1].games % _GAMES_IN_A_ROUND
    games = min(_GAMES_IN_A_ROUND, table.games_wanted - table.games + done)
    before_round = deepcopy(statistics.cells) if games < _GAMES_IN_A_ROUND else None
    seeds = learning_seeds(block.seed, table.games - done, games)
    (runner,), arena = training.runners, training.arena(0, block.seed)
    played = Games(runner.scenario, arena.play([Matchup(table.as_team(block.exploring))], seeds)[0])
    parts = runner.points_in_a_score * table.as_team().common.horizon  # So that the figures are for one span.
    _take_in(statistics, maneuver_names(table.as_team()), runner.take_experience(), parts)
    if not any(cell.count for row in statistics.cells.values() for cell in row.values()):
        if table.as_team().common.horizon > 1:
            _log.warning(
                "These games are too short to score a choice over several spans, so one span counts."
            )
            return _play_round(training, table.with_horizon(1), block, rounds)
        raise InputError(
            "No controller lasted a whole span. Lower span or radio.delay, or play longer games."
        )
    rounds.append((played.win_rate, (played.total("score") - played.total("enemy_score")) / played.games))
    return replace(table.after(block.model_copy(update={"games": games - done})), before_round=before_round)


def check_learnable(scenario: Scenario) -> None:
    if not scenario.objective.is_scored:
        raise InputError(
            f"learn needs a score to learn from. Set game.end to {endings(lambda kind: kind.is_scored)}."
        )
    if scenario.own_side.count < 2 or scenario.radio.loss == 1:
        raise InputError(
            "learn needs a team that can talk: two bots or more on its side, and radio.loss under 1."
        )


def pupil_of(team: SquadLike, scenario: Scenario) -> Team:
    player = player_of(team, scenario)
    if not isinstance(player, Team) or player.common.brain != COMMAND or player.apart or player.choices:
        raise InputError(
            f'{player.source}: to learn, all agents need the same settings, with brain = "command".'
        )
    return player


def _take_in(
    statistics: ScoreStatistics, names: list[str], experience: list[NDArray[Any]], parts_in_a_score: int
) -> None:
    """Add the threads' experience to the statistics.

    The sums are merged as whole numbers, so that the result does not depend on the number of threads.
    """
    threads = np.array(experience).reshape(len(experience), SITUATIONS, MAX_MANEUVERS)
    for row, situation in enumerate(statistics.situations):
        for column, maneuver in enumerate(names):
            met = threads[:, row, column][threads["trials"][:, row, column] > 0]
            if tries := int(met["trials"].sum()):
                figures = int(met["total"].sum()) / tries, int(met["least"].min()), int(met["most"].max())
                statistics.tell(
                    situation, maneuver, Statistic(tries, *(each / parts_in_a_score for each in figures))
                )
