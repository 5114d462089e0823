"""Tuning a temperament for a game."""

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path

from fireteam.core.errors import whole_number
from fireteam.core.limits import MAX_BUDGET, MAX_GAMES, MAX_SEED
from fireteam.core.outputs import TEAM, check_output
from fireteam.players import SquadLike
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.training.training_set import TrainingSet, on_level, opponents_of_a_team
from fireteam.training.tuning import DEFAULT_BUDGET, LEAST_BUDGET, Tuning, run_tuning, shortened, tunable


def tune(
    scenario: ScenarioLike,
    team: SquadLike = "influence",
    *,
    out: str | os.PathLike[str] | None = None,
    side: str | None = None,
    budget: int = DEFAULT_BUDGET,
    test_games: int = 400,
    seed: int = 0,
    against: SquadLike | Iterable[SquadLike] | None = None,
    also_maps: Iterable[str | os.PathLike[str]] = (),
    jobs: int | None = None,
    on_games: Callable[[int], None] | None = None,
) -> Tuning:
    """Tune the temperament of `influence`, `command` or a team file, and a controller's maneuver.

    `out` is a team file, which holds the best so far while the search goes on.
    """
    scenario = load_scenario(scenario, side=side)
    budget, seed = (
        whole_number("budget", budget, LEAST_BUDGET, MAX_BUDGET),
        whole_number("seed", seed, 0, MAX_SEED),
    )
    test_games = whole_number("test_games", test_games, 1, MAX_GAMES)
    start, opponents = tunable(team, scenario), opponents_of_a_team(against, scenario)
    levels = [scenario, *(on_level(scenario, level) for level in also_maps)]
    if out is not None:
        check_output(out, TEAM)
    with ExitStack() as held:
        whole, short = (
            TrainingSet(held, each, opponents, jobs) for each in (levels, list(map(shortened, levels)))
        )
        return run_tuning(
            short, whole, start, budget, test_games, seed, None if out is None else Path(out), on_games
        )
