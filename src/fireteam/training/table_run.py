"""One call of `learn`: opening or carrying on a table's file, then training, testing and saving it."""

import logging
import os
import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from fireteam.core.errors import InputError, amount, suggest, whole_number
from fireteam.core.files import write_atomically
from fireteam.core.limits import MAX_GAMES, MAX_SEED
from fireteam.core.outputs import REPORT, TABLE, check_output
from fireteam.match.evaluation import Evaluation, OnGames, play_fresh
from fireteam.match.lineups import Matchup
from fireteam.match.runner import Runner
from fireteam.players import SquadLike, usual
from fireteam.scenario.loading import ScenarioLike
from fireteam.scenario.model import Scenario
from fireteam.scenario.rules import RULES_VERSION
from fireteam.search.ssrl import ScoreStatistics
from fireteam.storage.locks import holding
from fireteam.storage.maneuver_table import ManeuverTable
from fireteam.storage.table_file import StoredTable, TableTest, TrainingBlock, read_table
from fireteam.teams.team import COMMAND, DESIRABILITY, INFLUENCE
from fireteam.training.learning import DEFAULT_GAMES, Learning, check_learnable, pupil_of, train_table
from fireteam.training.stored_results import StoredEvaluation
from fireteam.training.training_set import Opponent, opponent_of

_TEST_GAMES = 200
_MOST_WEIGHT = 10.0
_MOST_CHANGES_NAMED = 4
_log = logging.getLogger("fireteam")


class LearningOptions(NamedTuple):
    """`learn`'s arguments of these names."""

    games: int | None = None
    test_games: int | None = None
    team: SquadLike | None = None
    maneuvers: Iterable[str] = ()
    exploring: float | None = None
    alpha: float | None = None
    beta: float | None = None
    seed: int | None = None
    against: SquadLike | None = None


def run_learning(
    scenario: Scenario,
    options: LearningOptions,
    out: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    report: bool = False,
    on_games: OnGames | None = None,
) -> Learning:
    check_learnable(scenario)
    path = None if out is None else Path(out)
    page = _report_of(path) if path and report else None
    with _sole_use_of(path, page):
        names = [options.maneuvers] if isinstance(options.maneuvers, str) else options.maneuvers
        table = _starting_table(scenario, path, options.team, [name.lower() for name in names])
        opponent = _opponent(table, options.against, scenario)
        block = _block(table, scenario, opponent, options.seed, options.exploring)
        games = whole_number(
            "games", _games_wanted(table) if options.games is None else options.games, 1, MAX_GAMES
        )
        as_before = table.test.conditions.games if table.test else _TEST_GAMES
        test_games = whole_number(
            "test_games", as_before if options.test_games is None else options.test_games, 1, MAX_GAMES
        )
        conditions = block.model_copy(update={"games": test_games})
        if not table.fits(block):
            raise InputError(f"{out}: it holds scores of another kind. Choose another file.")
        before, stored = table.games, table.as_json()
        table = _reweighted(table, options.alpha, options.beta)
        is_unchanged = before >= games and table.as_json() == stored
        if before >= games:
            _log.warning("The table has seen %s games already. Ask for more to train it further.", before)

        def tested() -> Evaluation:
            with Runner(scenario, opponent.player, jobs) as runner:
                return play_fresh(runner, table.as_team(), test_games, block.seed)

        if is_unchanged and (opened := _opened(table, conditions, scenario, page, tested)):
            return opened
        if path and table.lessons and before < games:
            _keep_if_learned_elsewhere(path, table.lessons[-1], block, scenario)
        with Runner(scenario, opponent.player, jobs) as runner:
            runner.seat([Matchup(table.as_team())])
            start = time.process_time()
            table, rounds = train_table(runner, replace(table, games_wanted=games), block, path, on_games)
            seconds = time.process_time() - start
            evaluation = play_fresh(runner, table.as_team(), test_games, block.seed)
            figures = evaluation.to_dict() | {"cpu_seconds": 0.0}  # So that equal tables are equal files.
            table = replace(table, games_wanted=0, test=TableTest(conditions=conditions, figures=figures))
            result = Learning(
                ManeuverTable(table), evaluation, table.games - before, seconds, opponent.name, page
            )
            if page:
                from fireteam.training.reports import learning_report  # Matplotlib is slow to load.

                write_atomically(page, learning_report(result, runner, opponent.name, rounds))
            if path:
                write_atomically(path, table.as_json())
    return result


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


def _opponent(table: StoredTable, against: SquadLike | None, scenario: Scenario) -> Opponent:
    if against is None and table.lessons:
        stored = table.lessons[-1].against
        return opponent_of(stored.player(scenario), scenario)._replace(name=stored.name)
    if (
        against is None and scenario.opponent == DESIRABILITY
    ):  # Every maneuver beats that, so it teaches nothing.
        return opponent_of(INFLUENCE, scenario)
    return opponent_of(usual(against, scenario), scenario)


def _block(
    table: StoredTable, scenario: Scenario, opponent: Opponent, seed: int | None, exploring: float | None
) -> TrainingBlock:
    """A training block with no games yet. An unstated seed or `exploring` is taken from the last lesson."""
    last = table.lessons[-1] if table.lessons else None
    seed = (last.seed if last else 0) if seed is None else seed
    exploring = (last.exploring if last else _EXPLORING) if exploring is None else exploring
    if amount("exploring", exploring, 1.0) == 0:
        raise InputError("exploring must be above 0, or only one maneuver is ever tried.")
    return TrainingBlock(
        scenario=scenario.self_contained().model_dump(mode="json"),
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
    table: StoredTable,
    asked: TrainingBlock,
    scenario: Scenario,
    page: Path | None,
    tested: Callable[[], Evaluation],
) -> Learning | None:
    """The result for a table that needs no training, if its files are to stay as they are."""
    test, version = table.test, table.lessons[-1].rules_version
    has_page = page is not None and page.exists()
    if version == RULES_VERSION and page and not has_page:
        return None
    conditions = test and test.conditions.model_copy(update={"rules_version": RULES_VERSION})
    if test and conditions and conditions.games == asked.games and conditions.is_like(asked):
        evaluation: Evaluation = StoredEvaluation(
            test.figures, scenario, asked.seed, test.conditions.rules_version, tested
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


def _keep_if_learned_elsewhere(
    path: Path, last: TrainingBlock, block: TrainingBlock, scenario: Scenario
) -> None:
    """Warn and keep a copy of the table, if its training is to go on in games unlike its last ones."""
    changes = last.differences(block, scenario)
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


def _sole_use_of(out: Path | None, page: Path | None) -> AbstractContextManager[None]:
    if out is None:
        return nullcontext()
    check_output(out, TABLE._replace(needs_suffix=True), is_carried_on=True)
    if page:
        check_output(page, REPORT)
    refusal = f"{out}: another process is training it. Wait, or choose another file."
    return holding(out.with_name(f".{out.name}.lock"), refusal)


def _starting_table(
    scenario: Scenario, out: Path | None, team: SquadLike | None, maneuvers: list[str]
) -> StoredTable:
    player = pupil_of(COMMAND if team is None else team, scenario)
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


_EXPLORING = 0.5
