"""Evolving a squad."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence

from fireteam.players import SquadLike
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.search.racing import Fitness
from fireteam.storage.checkpoint import Generation
from fireteam.training.evolution import Evolution
from fireteam.training.evolution_run import run_evolution
from fireteam.training.options import Options
from fireteam.training.training_set import MapLike


def evolve(
    scenario: ScenarioLike,
    *,
    side: str | None = None,
    out: str | os.PathLike[str] | None = None,
    method: str | None = None,
    population: int | None = None,
    generations: int | None = None,
    games: int | None = None,
    budget: int | None = None,
    time_limit: float | None = None,
    test_games: int | None = None,
    seed: int | None = None,
    against: SquadLike | Sequence[SquadLike] | None = None,
    also_maps: Sequence[MapLike] | None = None,
    jitter: float | None = None,
    start: SquadLike | None = None,
    fixed: Iterable[str | int] | None = None,
    only_numbers: bool = False,
    target_win_rate: float | None = None,
    nodes: Iterable[str] | None = None,
    techniques: Mapping[str, bool] | None = None,
    fitness: Fitness | None = None,
    front: bool | None = None,
    unseen: bool | None = None,
    test_against: SquadLike | None = None,
    test_map: MapLike | None = None,
    jobs: int | None = None,
    log_games: bool | None = None,
    report: bool = True,
    on_generation: Callable[[Generation], None] | None = None,
) -> Evolution:
    """Evolve a squad for one side. docs/search.md says what each choice does.

    It stops at the first of `generations`, a `budget` of games and a `time_limit` in seconds.
    With `out`, each generation is saved in that folder and the same call resumes there. `report` adds a page.
    A choice left as None is the folder's, or else the command's default, but `front` and `unseen` are off.
    A `start` that is no squad, such as a policy, is distilled into one.
    `only_numbers` tunes the constants and weights of `start`, and keeps the rest of its text.
    `fitness(squad, games)` must depend on its arguments alone. Lower is better.
    """
    options = Options(**{key: value for key, value in locals().items() if key in Options.__annotations__})
    return run_evolution(load_scenario(scenario, side=side), options, out, jobs, report, on_generation)
