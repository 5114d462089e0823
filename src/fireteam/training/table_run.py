"""One call of `learn`: opening or carrying on a table's file, then training, testing and saving it."""

import logging
import os
import shutil
import time
from collections.abc import Callable, Collection, Iterable
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from fireteam.core.errors import InputError, amount, suggest, whole_number
from fireteam.core.files import write_atomically
from fireteam.core.limits import MAX_BUDGET, MAX_GAMES, MAX_SEED
from fireteam.core.outputs import REPORT, TABLE, check_output
from fireteam.match.evaluation import Evaluation, OnGames
from fireteam.match.lineups import Matchup
from fireteam.players import SquadLike
from fireteam.scenario.loading import ScenarioLike
from fireteam.scenario.model import Scenario
from fireteam.scenario.rules import RULES_VERSION
from fireteam.search.discovery import LEAST_BUDGET, NICHES
from fireteam.search.ssrl import ScoreStatistics
from fireteam.storage.locks import holding
from fireteam.storage.maneuver_table import ManeuverTable
from fireteam.storage.table_file import StoredTable, TableTest, TrainingBlock, read_table, recognisable
from fireteam.teams.team import COMMAND, Team
from fireteam.training.discovering import DEFAULT_BUDGET, playbook_of, with_discoveries
from fireteam.training.learning import DEFAULT_GAMES, Learning, check_learnable, pupil_of, train_table
from fireteam.training.stored_results import StoredEvaluation
from fireteam.training.table_controls import best_fixed, controls_of
from fireteam.training.training_set import Opponent, TrainingSet, opponent_of, opponents_of_a_team
from fireteam.training.tuning import shortened

_TEST_GAMES, _EXPLORING = 200, 0.5
_GAMES_OF_EACH = 64  # Maneuver, in choosing the usual one.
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
    doubt: float | None = None
    seed: int | None = None
    against: SquadLike | Iterable[SquadLike] | None = None
    recognise: bool = False
    discover: bool = False
    budget: int | None = None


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
    with _sole_use_of(path, page), ExitStack() as held:
        stored_table = read_table(path) if path and os.path.lexists(path) else None
        table = _starting_table(scenario, stored_table, options, out)
        opponents = _opponents(table, options.against, scenario)
        block = _block(table, scenario, opponents, options.seed, options.exploring)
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
        table = _reweighted(table, options)
        is_unchanged = before >= games and table.as_json() == stored
        if before >= games:
            _log.warning("The table has seen %s games already. Ask for more to train it further.", before)

        def tested() -> Evaluation:
            with ExitStack() as again:
                return TrainingSet(again, [scenario], opponents, jobs).tested(
                    table.as_team(), test_games, block.seed
                )

        if is_unchanged and (opened := _opened(table, conditions, scenario, page, tested)):
            return opened
        if path and table.lessons and before < games:
            _keep_if_learned_elsewhere(path, table.lessons[-1], block, scenario)
        if options.discover and stored_table is None:
            table = _with_discoveries(table, scenario, opponents, options.budget, block.seed, path, jobs)
        is_elsewhere = not (table.lessons and table.lessons[-1].is_like(block))
        if table.statistics.doubt and (not table.statistics.usual or (is_elsewhere and before < games)):
            table = _with_the_usual(table, scenario, opponents, block.seed, jobs)
        training = TrainingSet(held, [scenario], opponents, jobs)
        return _trained(training, replace(table, games_wanted=games), block, conditions, path, page, on_games)


def _trained(
    training: TrainingSet,
    table: StoredTable,
    block: TrainingBlock,
    conditions: TrainingBlock,
    path: Path | None,
    page: Path | None,
    on_games: OnGames | None,
) -> Learning:
    training.runners[0].seat([Matchup(table.as_team(), each.player) for each in training.opponents])
    before, start = table.games, time.process_time()
    table, rounds = train_table(training, table, block, path, on_games)
    seconds = time.process_time() - start
    evaluation = training.tested(table.as_team(), conditions.games, block.seed)
    figures = evaluation.to_dict() | {"cpu_seconds": 0.0}  # So that equal tables are equal files.
    controls = controls_of(table.as_team(), training, conditions.games, block.seed) if page else {}
    rates = {name: {"win_rate": each.win_rate, "ci95": list(each.ci95)} for name, each in controls.items()}
    table = replace(
        table, games_wanted=0, test=TableTest(conditions=conditions, figures=figures, controls=rates)
    )
    result = Learning(
        ManeuverTable(table), evaluation, table.games - before, seconds, block.opponents_name, page, rates
    )
    if page:
        from fireteam.training.reports import learning_report  # Matplotlib is slow to load.

        write_atomically(page, learning_report(result, training, controls, rounds))
    if path:
        write_atomically(path, table.as_json())
    return result


def _with_the_usual(
    table: StoredTable, scenario: Scenario, opponents: list[Opponent], seed: int, jobs: int | None
) -> StoredTable:
    """Scores over a few spans cannot tell what a maneuver is worth when it is kept up, so whole games do."""
    with ExitStack() as held:
        arena = TrainingSet(held, [shortened(scenario)], opponents, jobs).arena(0, seed)
        usual = best_fixed(table.as_team(), arena, _GAMES_OF_EACH, seed)
    return replace(table, statistics=replace(table.statistics, usual=usual))


def _with_discoveries(
    table: StoredTable,
    scenario: Scenario,
    opponents: list[Opponent],
    budget: int | None,
    seed: int,
    path: Path | None,
    jobs: int | None,
) -> StoredTable:
    budget = whole_number("budget", DEFAULT_BUDGET if budget is None else budget, LEAST_BUDGET, MAX_BUDGET)
    pupil = replace(table.as_team(), choices=(), repertoire=())
    team = with_discoveries(pupil, scenario, opponents, budget, seed, path and playbook_of(path), jobs)
    return StoredTable(
        replace(table.statistics, maneuvers=list(dict.fromkeys([*NICHES, *table.statistics.maneuvers]))), team
    )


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


def _opponents(
    table: StoredTable, against: SquadLike | Iterable[SquadLike] | None, scenario: Scenario
) -> list[Opponent]:
    if against is None and table.lessons:
        return [
            opponent_of(each.player(scenario), scenario)._replace(name=each.name)
            for each in table.lessons[-1].opponents
        ]
    return opponents_of_a_team(against, scenario)


def _block(
    table: StoredTable,
    scenario: Scenario,
    opponents: list[Opponent],
    seed: int | None,
    exploring: float | None,
) -> TrainingBlock:
    """A training block with no games yet. An unstated seed or `exploring` is taken from the last lesson."""
    last = table.lessons[-1] if table.lessons else None
    seed = (last.seed if last else 0) if seed is None else seed
    exploring = (last.exploring if last else _EXPLORING) if exploring is None else exploring
    if amount("exploring", exploring, 1.0) == 0:
        raise InputError("exploring must be above 0, or only one maneuver is ever tried.")
    return TrainingBlock(
        scenario=scenario.self_contained().model_dump(mode="json"),
        against=opponents[0].stored(),
        also_against=tuple(each.stored() for each in opponents[1:]),
        seed=whole_number("seed", seed, 0, MAX_SEED),
        games=0,
        exploring=float(exploring),
        rules_version=RULES_VERSION,
    )


def _reweighted(table: StoredTable, options: LearningOptions) -> StoredTable:
    weights = {"alpha": options.alpha, "beta": options.beta, "doubt": options.doubt}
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
    controls = {}
    if test and conditions and conditions.games == asked.games and conditions.is_like(asked):
        controls = test.controls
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
    return Learning(
        ManeuverTable(table), evaluation, 0, 0.0, asked.opponents_name, page if has_page else None, controls
    )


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
    scenario: Scenario,
    stored: StoredTable | None,
    options: LearningOptions,
    out: str | os.PathLike[str] | None,
) -> StoredTable:
    names = [options.maneuvers] if isinstance(options.maneuvers, str) else options.maneuvers
    maneuvers = [name.lower() for name in names]
    player = pupil_of(COMMAND if options.team is None else options.team, scenario)
    if options.budget is not None and not options.discover:
        raise InputError("budget is for discover. The games that a table learns from are games.")
    if stored is None:
        for name in set(maneuvers) - player.playbook.maneuvers.keys():
            raise InputError(f"There is no maneuver '{name}'. {suggest(name, player.playbook.maneuvers)}")
        statistics = ScoreStatistics(list(dict.fromkeys(maneuvers or player.playbook.maneuvers)))
        return StoredTable(
            replace(statistics, recognised=recognisable(player) if options.recognise else ()), player
        )
    invented = NICHES.keys() if options.discover else set()
    held = set(stored.statistics.maneuvers)
    if (
        (options.team is not None and not _is_its_team(stored, player, invented))
        or not held >= invented
        or (maneuvers and held != {*maneuvers, *invented})
    ):
        raise InputError(f"{out}: it was learned with another team or other maneuvers. Choose another file.")
    if options.recognise and not stored.statistics.recognised:
        raise InputError(
            f"{out}: it was learned without recognising the enemy's maneuver. Choose another file."
        )
    return stored


def _is_its_team(table: StoredTable, team: Team, invented: Collection[str]) -> bool:
    """A table holds the playbook that was shipped when it began, which may have changed since."""
    own = table.as_team()
    if own.common.horizon == 1:  # As in the first release, or because its games are short.
        own = table.with_horizon(team.common.horizon).as_team()
    maneuvers = {name: each for name, each in own.playbook.maneuvers.items() if name not in invented}
    if any(block.rules_version != RULES_VERSION for block in table.lessons):
        return (own.common, list(maneuvers)) == (team.common, list(team.playbook.maneuvers))
    return (own.common, own.playbook.model_copy(update={"maneuvers": maneuvers})) == (
        team.common,
        team.playbook,
    )
