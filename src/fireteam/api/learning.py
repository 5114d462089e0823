"""Teaching a team controller which maneuver to order when."""

import os
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.api.playing import Evaluation, play_fresh
from fireteam.api.squads import SquadLike, player_of
from fireteam.core.errors import InputError, suggest, whole_number
from fireteam.core.limits import MAX_GAMES, MAX_SEED
from fireteam.doctrine.records import MAX_MANEUVERS
from fireteam.doctrine.teams import COMMAND, INFLUENCE, Team
from fireteam.match.runner import Runner
from fireteam.match.seeds import learning_seeds
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.scenario.model import Scenario
from fireteam.scenario.rules import RULES_VERSION
from fireteam.search.ssrl import SITUATION_NAMES, ScoreStatistics, Statistic
from fireteam.storage.maneuver_table import Lesson, ManeuverTable, load_table

_GAMES_IN_A_ROUND = 50  # The table is brought up to date, and saved, after each.
_MOST_WEIGHT = 10.0


@dataclass(frozen=True)
class Learning:
    table: ManeuverTable
    evaluation: Evaluation  # On fresh games, without exploring.
    games: int  # Played by this call, like `cpu_seconds`.
    cpu_seconds: float

    def to_dict(self) -> dict[str, object]:
        return {
            "win_rate": self.evaluation.win_rate,
            "ci95": self.evaluation.ci95,
            "games": self.games,
            "table_games": self.table.games,
            "cpu_seconds": self.cpu_seconds,
            "choices": self.table.choices,
            "evaluation": self.evaluation.to_dict(),
            **self.evaluation.provenance(),
        }


def learn(
    scenario: ScenarioLike,
    *,
    out: str | os.PathLike[str] | None = None,
    games: int = 2000,
    test_games: int = 200,
    team: SquadLike | None = None,
    maneuvers: Iterable[str] = (),
    exploring: float = 0.5,
    alpha: float | None = None,
    beta: float | None = None,
    seed: int = 0,
    against: SquadLike = INFLUENCE,
    jobs: int | None = None,
    on_games: Callable[[int], None] | None = None,
) -> Learning:
    """Train a table by SSRL until it has seen `games` in all. One that is already at `out` goes on."""
    rules = load_scenario(scenario)
    _check_scenario(rules)
    games, test_games = (
        whole_number("games", games, 1, MAX_GAMES),
        whole_number("test_games", test_games, 1, MAX_GAMES),
    )
    seed, exploring = whole_number("seed", seed, 0, MAX_SEED), _within("exploring", exploring, 1.0)
    if exploring == 0:
        raise InputError("exploring must be above 0, or only one maneuver is ever tried.")
    table = _starting_table(
        rules, None if out is None else Path(out), team, [name.lower() for name in maneuvers]
    )
    statistics = table.statistics
    statistics.alpha = statistics.alpha if alpha is None else _within("alpha", alpha, _MOST_WEIGHT)
    statistics.beta = statistics.beta if beta is None else _within("beta", beta, _MOST_WEIGHT)
    opponent = player_of(against, rules)
    terms = {"against": str(opponent), "seed": seed, "exploring": exploring, "rules_version": RULES_VERSION}
    lesson = Lesson.model_validate({"scenario": rules.model_dump(mode="json"), "games": 0, **terms})
    with Runner(rules, opponent, jobs) as runner:
        runner.prepare([table.as_team()])
        before, start = table.games, time.process_time()
        while table.games < games:
            count = min(_GAMES_IN_A_ROUND - table.games % _GAMES_IN_A_ROUND, games - table.games)
            runner.play([table.as_team(exploring)], learning_seeds(seed, table.games, count))
            _take_in(statistics, runner.take_experience(), runner.points_in_a_score)
            table = table.after(lesson.model_copy(update={"games": count}))
            if out is not None:
                table.save(out)
            if on_games:
                on_games(table.games)
        seconds = time.process_time() - start
        if out is not None:
            table.save(out)
        return Learning(
            table, play_fresh(runner, table.as_team(), test_games, seed), table.games - before, seconds
        )


def _check_scenario(rules: Scenario) -> None:
    if rules.game.end == "elimination":
        raise InputError('learn needs a score to learn from. Set game.end to "score", "time" or "zone".')
    if rules.first_side.count < 2 or rules.radio.loss == 1:
        raise InputError(
            "learn needs a team that can talk: two bots or more on the first side, and radio.loss under 1."
        )


def _within(name: str, value: object, most: float) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) <= most:
        raise InputError(f"{name} must be a number from 0 to {most:g}, not {value!r}.")
    return float(value)


def _starting_table(
    rules: Scenario, out: Path | None, team: SquadLike | None, maneuvers: list[str]
) -> ManeuverTable:
    if out and (out.suffix.lower() != ".json" or not out.parent.is_dir()):
        raise InputError(f"{out}: the table needs a name that ends in .json, in a folder that exists.")
    player = player_of(COMMAND if team is None else team, rules)
    if not isinstance(player, Team) or player.common.brain != COMMAND or player.apart or player.choices:
        raise InputError(
            f'{player.source}: to learn, all agents need the same settings, with brain = "command".'
        )
    for name in set(maneuvers) - player.playbook.maneuvers.keys():
        raise InputError(f"There is no maneuver '{name}'. {suggest(name, player.playbook.maneuvers)}")
    fresh = ManeuverTable(
        ScoreStatistics(list(dict.fromkeys(maneuvers or player.playbook.maneuvers))), player
    )
    if not (out and os.path.lexists(out)):
        return fresh
    stored = load_table(out)
    other_team = team is not None and str(replace(stored.as_team(), choices=())) != str(player)
    if other_team or (maneuvers and stored.statistics.maneuvers != fresh.statistics.maneuvers):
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
