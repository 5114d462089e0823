"""Teaching a team controller which maneuver to order when."""

import logging
import math
import os
import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.api.playing import Evaluation, play_fresh, provenance
from fireteam.api.squads import SquadLike, name_of, player_of
from fireteam.api.tables import ManeuverTable
from fireteam.core.errors import InputError, amount, suggest, whole_number
from fireteam.core.files import write_atomically
from fireteam.core.limits import MAX_GAMES, MAX_SEED
from fireteam.core.outputs import TABLE, check_output
from fireteam.doctrine.records import MAX_MANEUVERS
from fireteam.doctrine.teams import COMMAND, INFLUENCE, Team
from fireteam.match.games import Games
from fireteam.match.lineups import Player
from fireteam.match.runner import Runner
from fireteam.match.seeds import learning_seeds
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.scenario.model import Scenario, is_scored
from fireteam.scenario.rules import RULES_VERSION
from fireteam.search.ssrl import SITUATION_NAMES, ScoreStatistics, Statistic
from fireteam.storage.locks import holding
from fireteam.storage.maneuver_table import Lesson, StoredTable, read_table

DEFAULT_GAMES = 2000
_GAMES_IN_A_ROUND = 50  # The table is brought up to date, and saved, after each.
_MOST_WEIGHT = 10.0

Round = tuple[float, float]  # Its win rate, and its mean lead in score.

_log = logging.getLogger("fireteam")


@dataclass(frozen=True)
class Learning:
    """A table, and its test on fresh games. `games` and `cpu_seconds` are this call's alone."""

    table: ManeuverTable
    evaluation: Evaluation  # On fresh games, without exploring.
    games: int
    cpu_seconds: float
    report: Path | None = None  # The page that was written beside the table.

    def to_dict(self) -> dict[str, object]:
        return {
            "win_rate": self.evaluation.win_rate,
            "ci95": self.evaluation.ci95,
            "games": self.games,
            "table_games": self.table.games,
            "cpu_seconds": self.cpu_seconds,
            "choices": self.table.choices,
            "evaluation": self.evaluation.to_dict(),
            **provenance(self.evaluation),
        }


def learn(
    scenario: ScenarioLike,
    *,
    out: str | os.PathLike[str] | None = None,
    games: int = DEFAULT_GAMES,
    test_games: int = 200,
    team: SquadLike | None = None,
    maneuvers: Iterable[str] = (),
    exploring: float = 0.5,
    alpha: float | None = None,
    beta: float | None = None,
    seed: int = 0,
    against: SquadLike = INFLUENCE,
    jobs: int | None = None,
    report: bool = True,
    on_games: Callable[[int], None] | None = None,
) -> Learning:
    """Train a table by SSRL until it has seen `games` in all. One that is already at `out` goes on."""
    rules = load_scenario(scenario)
    check_learnable(rules)
    games = whole_number("games", games, 1, MAX_GAMES)
    games += -games % _GAMES_IN_A_ROUND  # Only whole rounds resume to the same result.
    test_games = whole_number("test_games", test_games, 1, MAX_GAMES)
    opponent = player_of(against, rules)
    lesson = _lesson(rules, opponent, seed, exploring)
    path = None if out is None else Path(out)
    with _sole_use_of(path):
        names = [maneuvers] if isinstance(maneuvers, str) else maneuvers
        table = _starting_table(rules, path, team, [name.lower() for name in names])
        if not table.fits(lesson):
            raise InputError(
                f"{out}: it holds scores of another kind, or from older rules. Choose another file."
            )
        statistics, before = table.statistics, table.games
        statistics.alpha = statistics.alpha if alpha is None else amount("alpha", alpha, _MOST_WEIGHT)
        statistics.beta = statistics.beta if beta is None else amount("beta", beta, _MOST_WEIGHT)
        if before >= games:
            _log.warning("The table has seen %s games already. Ask for more to train it further.", before)
        with Runner(rules, opponent, jobs) as runner:
            runner.seat([table.as_team()])
            rounds: list[Round] = []
            start = time.process_time()
            # With no round to play, it is still saved once, for a new alpha or beta.
            for _ in range(max(math.ceil((games - before) / _GAMES_IN_A_ROUND), 1)):
                table = _play_round(runner, table, lesson, rounds) if before < games else table
                if path:
                    write_atomically(path, table.as_json())
                if on_games:
                    on_games(min(table.games, games))
            seconds = time.process_time() - start
            evaluation = play_fresh(runner, table.as_team(), test_games, lesson.seed)
            page = path.with_suffix(".report.html") if path and report else None
            result = Learning(ManeuverTable(table), evaluation, table.games - before, seconds, page)
            if page:
                from fireteam.api.reporting import learning_report  # Matplotlib is slow to load.

                write_atomically(page, learning_report(result, runner, name_of(against), rounds))
    return result


def _lesson(rules: Scenario, opponent: Player, seed: int, exploring: float) -> Lesson:
    """One round."""
    if amount("exploring", exploring, 1.0) == 0:
        raise InputError("exploring must be above 0, or only one maneuver is ever tried.")
    return Lesson(
        scenario=rules.model_dump(mode="json"),
        against=str(opponent),
        seed=whole_number("seed", seed, 0, MAX_SEED),
        games=_GAMES_IN_A_ROUND,
        exploring=float(exploring),
        rules_version=RULES_VERSION,
    )


def _play_round(runner: Runner, table: StoredTable, lesson: Lesson, rounds: list[Round]) -> StoredTable:
    seeds = learning_seeds(lesson.seed, table.games, lesson.games)
    played = Games(runner.scenario, runner.play([table.as_team(lesson.exploring)], seeds)[0])
    rounds.append((played.win_rate, (played.total("score") - played.total("enemy_score")) / played.games))
    _take_in(table.statistics, runner.take_experience(), runner.points_in_a_score)
    if not any(cell.count for row in table.statistics.cells.values() for cell in row.values()):
        raise InputError(
            "No controller lasted a whole span. Lower span or radio.delay, or play longer games."
        )
    return table.after(lesson)


def check_learnable(rules: Scenario) -> None:
    if not is_scored(rules):
        raise InputError('learn needs a score to learn from. Set game.end to "score", "time" or "zone".')
    if rules.first_side.count < 2 or rules.radio.loss == 1:
        raise InputError(
            "learn needs a team that can talk: two bots or more on the first side, and radio.loss under 1."
        )


def _sole_use_of(out: Path | None) -> AbstractContextManager[None]:
    if out is None:
        return nullcontext()
    check_output(out, TABLE._replace(needs_suffix=True))
    refusal = f"{out}: another process is training it. Wait, or choose another file."
    return holding(out.with_name(f".{out.name}.lock"), refusal)


def pupil_of(team: SquadLike, rules: Scenario) -> Team:
    player = player_of(team, rules)
    if not isinstance(player, Team) or player.common.brain != COMMAND or player.apart or player.choices:
        raise InputError(
            f'{player.source}: to learn, all agents need the same settings, with brain = "command".'
        )
    return player


def _starting_table(
    rules: Scenario, out: Path | None, team: SquadLike | None, maneuvers: list[str]
) -> StoredTable:
    player = pupil_of(COMMAND if team is None else team, rules)
    for name in set(maneuvers) - player.playbook.maneuvers.keys():
        raise InputError(f"There is no maneuver '{name}'. {suggest(name, player.playbook.maneuvers)}")
    fresh = StoredTable(ScoreStatistics(list(dict.fromkeys(maneuvers or player.playbook.maneuvers))), player)
    if not (out and os.path.lexists(out)):
        return fresh
    stored = read_table(out)
    other_team = team is not None and str(replace(stored.as_team(), choices=())) != str(player)
    if other_team or (maneuvers and set(stored.statistics.maneuvers) != set(maneuvers)):
        raise InputError(f"{out}: it was learned with another team or other maneuvers. Choose another file.")
    return stored


def _take_in(statistics: ScoreStatistics, experience: list[NDArray[Any]], points_in_a_score: int) -> None:
    """Threads' sums are merged as whole numbers, so that their number changes no bit."""
    threads = np.array(experience).reshape(len(experience), len(SITUATION_NAMES), MAX_MANEUVERS)
    for row, situation in enumerate(SITUATION_NAMES):
        for column, maneuver in enumerate(statistics.maneuvers):
            met = threads[:, row, column][threads["trials"][:, row, column] > 0]
            if count := int(met["trials"].sum()):
                figures = int(met["total"].sum()) / count, int(met["least"].min()), int(met["most"].max())
                statistics.tell(
                    situation, maneuver, Statistic(count, *(each / points_in_a_score for each in figures))
                )
