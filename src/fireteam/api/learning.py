"""Teaching a team controller which maneuver to order when."""

import logging
import os
import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.api.playing import Evaluation, OnGames, play_fresh, provenance
from fireteam.api.squads import SquadLike, player_of
from fireteam.api.stored_results import StoredEvaluation
from fireteam.api.tables import ManeuverTable
from fireteam.api.venues import Opponent, opponent_of
from fireteam.core.errors import InputError, amount, suggest, whole_number
from fireteam.core.files import write_atomically
from fireteam.core.limits import MAX_GAMES, MAX_SEED
from fireteam.core.outputs import REPORT, TABLE, check_output
from fireteam.doctrine.records import MAX_MANEUVERS
from fireteam.doctrine.teams import COMMAND, INFLUENCE, Team
from fireteam.match.games import Games
from fireteam.match.runner import Runner
from fireteam.match.seeds import learning_seeds
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.scenario.model import Scenario, is_scored
from fireteam.scenario.rules import RULES_VERSION
from fireteam.search.ssrl import SITUATION_NAMES, ScoreStatistics, Statistic
from fireteam.storage.locks import holding
from fireteam.storage.maneuver_table import Lesson, StoredTable, TableTest, read_table

DEFAULT_GAMES = 2000
_GAMES_IN_A_ROUND = 50  # The table is brought up to date, and saved, after each.
_TEST_GAMES = 200
_EXPLORING = 0.5
_MOST_WEIGHT = 10.0
_MOST_CHANGES_NAMED = 4

Round = tuple[float, float]  # Its win rate, and its mean lead in score.

_log = logging.getLogger("fireteam")


@dataclass(frozen=True)
class Learning:
    """A table, and its test on fresh games. `games` and `cpu_seconds` are this call's alone."""

    table: ManeuverTable
    evaluation: Evaluation  # On fresh games, without exploring.
    games: int
    cpu_seconds: float
    against: str  # The opponent's name.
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
    games: int | None = None,
    test_games: int | None = None,
    team: SquadLike | None = None,
    maneuvers: Iterable[str] = (),
    exploring: float | None = None,
    alpha: float | None = None,
    beta: float | None = None,
    seed: int | None = None,
    against: SquadLike | None = None,
    jobs: int | None = None,
    report: bool = True,
    on_games: Callable[[int], None] | None = None,
) -> Learning:
    """Train a table by SSRL until it has seen `games` in all. One that is already at `out` goes on.

    A choice left as None is that table's, or else the command's default.
    """
    rules = load_scenario(scenario_within(scenario))
    check_learnable(rules)
    path = None if out is None else Path(out)
    page = _report_of(path) if path and report else None
    with _sole_use_of(path, page):
        names = [maneuvers] if isinstance(maneuvers, str) else maneuvers
        table = _starting_table(rules, path, team, [name.lower() for name in names])
        opponent = _opponent(table, against, rules)
        lesson = _lesson(table, rules, opponent, seed, exploring)
        games = whole_number("games", _games_wanted(table) if games is None else games, 1, MAX_GAMES)
        usual = table.test.conditions.games if table.test else _TEST_GAMES
        test_games = whole_number("test_games", usual if test_games is None else test_games, 1, MAX_GAMES)
        conditions = lesson.model_copy(update={"games": test_games})
        if not table.fits(lesson):
            raise InputError(f"{out}: it holds scores of another kind. Choose another file.")
        before, stored = table.games, table.as_json()
        table = _reweighted(table, alpha, beta)
        is_unchanged = before >= games and table.as_json() == stored
        if before >= games:
            _log.warning("The table has seen %s games already. Ask for more to train it further.", before)

        def tested() -> Evaluation:
            with Runner(rules, opponent.player, jobs) as runner:
                return play_fresh(runner, table.as_team(), test_games, lesson.seed)

        if is_unchanged and (opened := _opened(table, conditions, rules, page, tested)):
            return opened
        if path and table.lessons and before < games:
            _keep_if_learned_elsewhere(path, table.lessons[-1], lesson, rules)
        with Runner(rules, opponent.player, jobs) as runner:
            runner.seat([table.as_team()])
            start = time.process_time()
            table, rounds = _trained(runner, replace(table, games_wanted=games), lesson, path, on_games)
            seconds = time.process_time() - start
            evaluation = play_fresh(runner, table.as_team(), test_games, lesson.seed)
            figures = evaluation.to_dict() | {"cpu_seconds": 0.0}  # So that equal tables are equal files.
            table = replace(table, games_wanted=0, test=TableTest(conditions=conditions, figures=figures))
            result = Learning(
                ManeuverTable(table), evaluation, table.games - before, seconds, opponent.name, page
            )
            if page:
                from fireteam.api.reporting import learning_report  # Matplotlib is slow to load.

                write_atomically(page, learning_report(result, runner, opponent.name, rounds))
            if path:
                write_atomically(path, table.as_json())
    return result


def _trained(
    runner: Runner, table: StoredTable, lesson: Lesson, path: Path | None, on_games: OnGames | None
) -> tuple[StoredTable, list[Round]]:
    rounds: list[Round] = []
    while table.games < table.games_wanted:
        table = _play_round(runner, table, lesson, rounds)
        if path:
            write_atomically(path, table.as_json())
        if on_games:
            on_games(table.games)
    return table, rounds


def scenario_within(source: ScenarioLike) -> ScenarioLike:
    """A table's file stands for the scenario that it was last trained in."""
    if isinstance(source, Scenario) or Path(source).suffix.lower() != ".json":
        return source
    lessons = read_table(Path(source)).lessons
    try:
        return Scenario.model_validate(lessons[-1].scenario)
    except (ValueError, IndexError):
        raise InputError(f"{source}: this table holds no scenario. Name a preset or a TOML file.") from None


def _report_of(table: Path) -> Path:
    return table.with_suffix(".report.html")


def _games_wanted(table: StoredTable) -> int:
    return table.games_wanted or table.games or DEFAULT_GAMES


def _opponent(table: StoredTable, against: SquadLike | None, rules: Scenario) -> Opponent:
    if against is None and table.lessons:
        stored = table.lessons[-1].against
        return opponent_of(stored.player(rules), rules)._replace(name=stored.name)
    return opponent_of(INFLUENCE if against is None else against, rules)


def _lesson(
    table: StoredTable, rules: Scenario, opponent: Opponent, seed: int | None, exploring: float | None
) -> Lesson:
    """One of no games."""
    last = table.lessons[-1] if table.lessons else None
    seed = (last.seed if last else 0) if seed is None else seed
    exploring = (last.exploring if last else _EXPLORING) if exploring is None else exploring
    if amount("exploring", exploring, 1.0) == 0:
        raise InputError("exploring must be above 0, or only one maneuver is ever tried.")
    return Lesson(
        scenario=rules.self_contained().model_dump(mode="json"),
        against=opponent.stored(),
        seed=whole_number("seed", seed, 0, MAX_SEED),
        games=0,
        exploring=float(exploring),
        rules_version=RULES_VERSION,
    )


def _reweighted(table: StoredTable, alpha: float | None, beta: float | None) -> StoredTable:
    weights = {"alpha": alpha, "beta": beta}
    stated = {name: amount(name, value, _MOST_WEIGHT) for name, value in weights.items() if value is not None}
    return replace(table, statistics=replace(table.statistics, **stated))  # type: ignore[arg-type]


def _opened(
    table: StoredTable, asked: Lesson, rules: Scenario, page: Path | None, tested: Callable[[], Evaluation]
) -> Learning | None:
    """The result for a table that needs no training, if its files are to stay as they are."""
    test, version = table.test, table.lessons[-1].rules_version
    has_page = page is not None and page.exists()
    if version == RULES_VERSION and page and not has_page:
        return None
    if test and test.conditions.model_copy(update={"rules_version": RULES_VERSION}) == asked:
        evaluation: Evaluation = StoredEvaluation(
            test.figures, rules, asked.seed, test.conditions.rules_version, tested
        )
    elif version == RULES_VERSION:
        return None
    else:
        evaluation = tested()
    _log.info(
        "It was learned under rules version %s, and its win rate is from version %s.",
        version,
        evaluation.rules_version,
    )
    return Learning(ManeuverTable(table), evaluation, 0, 0.0, asked.against.name, page if has_page else None)


def _keep_if_learned_elsewhere(path: Path, last: Lesson, lesson: Lesson, rules: Scenario) -> None:
    """Say so if the new games are not like the last, and keep a copy of the table without them."""
    changes = last.differences(lesson, rules)
    if last.rules_version != RULES_VERSION:
        changes.insert(0, f"the rules are version {last.rules_version} there, not {RULES_VERSION}")
    if not changes:
        return
    spares = (path.with_stem(f"{path.stem}.earlier-{number}") for number in count(1))
    spare = next(each for each in spares if not each.exists() or each.read_bytes() == path.read_bytes())
    if _report_of(path).exists():
        shutil.copy(_report_of(path), _report_of(spare))
    shutil.copy(path, spare)
    _log.warning(
        "%s was learned in other games: %s. It carries on from its statistics, and is kept as it was in %s.",
        *(path, "; ".join(changes[:_MOST_CHANGES_NAMED]), spare),
    )


def _play_round(runner: Runner, table: StoredTable, lesson: Lesson, rounds: list[Round]) -> StoredTable:
    """A round that was cut short is played again from its start, so that stopping changes no result."""
    statistics, done = table.statistics, 0
    if table.before_round is not None and table.lessons[-1].is_like(lesson):
        statistics.cells, done = table.before_round, table.lessons[-1].games % _GAMES_IN_A_ROUND
    games = min(_GAMES_IN_A_ROUND, table.games_wanted - table.games + done)
    before_round = deepcopy(statistics.cells) if games < _GAMES_IN_A_ROUND else None
    seeds = learning_seeds(lesson.seed, table.games - done, games)
    played = Games(runner.scenario, runner.play([table.as_team(lesson.exploring)], seeds)[0])
    rounds.append((played.win_rate, (played.total("score") - played.total("enemy_score")) / played.games))
    _take_in(statistics, runner.take_experience(), runner.points_in_a_score)
    if not any(cell.count for row in statistics.cells.values() for cell in row.values()):
        raise InputError(
            "No controller lasted a whole span. Lower span or radio.delay, or play longer games."
        )
    return replace(table.after(lesson.model_copy(update={"games": games - done})), before_round=before_round)


def check_learnable(rules: Scenario) -> None:
    if not is_scored(rules):
        raise InputError('learn needs a score to learn from. Set game.end to "score", "time" or "zone".')
    if rules.first_side.count < 2 or rules.radio.loss == 1:
        raise InputError(
            "learn needs a team that can talk: two bots or more on the first side, and radio.loss under 1."
        )


def _sole_use_of(out: Path | None, page: Path | None) -> AbstractContextManager[None]:
    if out is None:
        return nullcontext()
    check_output(out, TABLE._replace(needs_suffix=True), is_carried_on=True)
    if page:
        check_output(page, REPORT)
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
            if tries := int(met["trials"].sum()):
                figures = int(met["total"].sum()) / tries, int(met["least"].min()), int(met["most"].max())
                statistics.tell(
                    situation, maneuver, Statistic(tries, *(each / points_in_a_score for each in figures))
                )
