"""Teaching a team controller which maneuver to order when."""

import os
from collections.abc import Callable, Iterable

from fireteam.players import SquadLike
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.training.learning import Learning
from fireteam.training.table_run import LearningOptions, run_learning, scenario_within


def learn(
    scenario: ScenarioLike,
    *,
    side: str | None = None,
    out: str | os.PathLike[str] | None = None,
    games: int | None = None,
    test_games: int | None = None,
    team: SquadLike | None = None,
    maneuvers: Iterable[str] = (),
    exploring: float | None = None,
    alpha: float | None = None,
    beta: float | None = None,
    doubt: float | None = None,
    seed: int | None = None,
    against: SquadLike | Iterable[SquadLike] | None = None,
    recognise: bool = False,
    discover: bool = False,
    budget: int | None = None,
    jobs: int | None = None,
    report: bool = True,
    on_games: Callable[[int], None] | None = None,
) -> Learning:
    """Train a table by SSRL until it has seen `games` in all. One that is already at `out` goes on.

    A choice left as None is that table's, or else the command's default. With `discover`, a new table's
    team first invents three maneuvers in `budget` games, and they go into a team file beside `out`.
    """
    options = LearningOptions(
        games,
        test_games,
        team,
        maneuvers,
        exploring,
        alpha,
        beta,
        doubt,
        seed,
        against,
        recognise,
        discover,
        budget,
    )
    return run_learning(
        load_scenario(scenario_within(scenario), side=side), options, out, jobs, report, on_games
    )
