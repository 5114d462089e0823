"""A whole run: search, checkpoint, and test the winner on fresh games."""

import math
import os
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from fireteam.api.concluding import conclude
from fireteam.api.evolution import Evolution
from fireteam.api.ordering import check_method, starting_point
from fireteam.api.running import Run
from fireteam.api.squads import SquadLike
from fireteam.api.venues import MapLike, Venues
from fireteam.core.errors import InputError, amount, whole_number
from fireteam.core.limits import MAX_BUDGET, MAX_GAMES, MAX_GENERATIONS, MAX_SEED
from fireteam.doctrine.teams import DESIRABILITY
from fireteam.scenario.fields import LARGEST
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.scenario.model import Scenario, is_scored
from fireteam.scenario.rules import RULES_VERSION
from fireteam.search.breeding import checked_sets
from fireteam.search.fitness import paper_fitness, score_fitness, winning_fitness
from fireteam.search.methods import DEFAULT_GENERATIONS, PAPER, RACE, schedule_for
from fireteam.search.techniques import checked_techniques
from fireteam.search.trials import Fitness
from fireteam.storage.checkpoint import FORMAT_VERSION, Generation, Settings
from fireteam.storage.run_folder import open_run_folder
from fireteam.tactics.squad import prefixes_of


def evolve(
    scenario: ScenarioLike,
    *,
    out: str | os.PathLike[str] | None = None,
    method: str = RACE,
    population: int | None = None,
    generations: int | None = None,
    games: int | None = None,
    budget: int | None = None,
    time_limit: float | None = None,
    test_games: int = 1000,
    seed: int = 0,
    against: SquadLike | Sequence[SquadLike] = DESIRABILITY,
    also_maps: Sequence[MapLike] = (),
    jitter: float = 0.0,
    start: SquadLike | None = None,
    fixed: Iterable[str | int] = (),
    target_win_rate: float | None = None,
    nodes: Iterable[str] = (),
    techniques: Mapping[str, bool] | None = None,
    fitness: Fitness | None = None,
    front: bool = False,
    unseen: bool = False,
    test_against: SquadLike | None = None,
    test_map: MapLike | None = None,
    jobs: int | None = None,
    log_games: bool = False,
    report: bool = True,
    on_generation: Callable[[Generation], None] | None = None,
) -> Evolution:
    """Evolve a squad for the first side. docs/search.md says what each choice does.

    It stops at the first of `generations`, a `budget` of games and a `time_limit` in seconds.
    With `out`, each generation is saved in that folder and the same call resumes there. `report` adds a page.
    `fitness(squad, games)` must depend on its arguments alone. Lower is better.
    """
    deadline = time.monotonic() + (math.inf if time_limit is None else amount("time_limit", time_limit))
    rules = load_scenario(scenario)
    if log_games and out is None:
        raise InputError("log_games needs a folder to write in. Pass out.")
    budget = None if budget is None else whole_number("budget", budget, 1, MAX_BUDGET)
    test_games = whole_number("test_games", test_games, 1, MAX_GAMES)
    schedule = schedule_for(
        method, population, games, budget, checked_techniques(techniques or {}), start is not None
    )
    if generations is None:
        generations = (
            DEFAULT_GENERATIONS[schedule.method] if budget is None and time_limit is None else MAX_GENERATIONS
        )
    generations = whole_number("generations", generations, 1, MAX_GENERATIONS)
    check_method(schedule.method, start, target_win_rate, techniques)
    first_squad, places = starting_point(start, fixed, rules)
    with ExitStack() as held:
        opponents = against if isinstance(against, Sequence) and not isinstance(against, str) else [against]
        maps = [also_maps] if isinstance(also_maps, str | os.PathLike) else also_maps
        venues = Venues(held, rules, opponents, maps, jobs)
        settings = Settings(
            **vars(schedule),
            rules_version=RULES_VERSION,
            seed=whole_number("seed", seed, 0, MAX_SEED),
            nodes=checked_sets(nodes),
            scenario=rules,
            level=venues.levels[0],
            also_levels=venues.levels[1:],
            against=str(venues.opponents[0].player),
            also_against=[str(each.player) for each in venues.opponents[1:]],
            jitter=amount("jitter", jitter, LARGEST),
            start=prefixes_of(first_squad) if first_squad else [],
            fixed=places,
            target_win_rate=None
            if target_win_rate is None
            else amount("target_win_rate", target_win_rate, 1),
            fitness="built in" if fitness in (None, _built_in_fitness(rules, schedule.method)) else "custom",
            log_games=log_games,
        )
        venues.keep_back(test_against, test_map, or_choose=unseen)
        arena = venues.arena(settings.jitter, settings.seed)
        folder = (
            None
            if out is None
            else held.enter_context(open_run_folder(Path(out), settings, generations, budget))
        )
        run = Run(
            settings, first_squad, arena, fitness or _built_in_fitness(rules, schedule.method), budget, folder
        )
        while len(run.state.history) < generations and run.can_go_on:
            generation = run.step()
            if on_generation:
                on_generation(generation)
            if time.monotonic() >= deadline:
                break
        result = conclude(run, venues, first_squad, test_games, front)
        if folder:
            folder.finish({"format": FORMAT_VERSION, **result.to_dict()})
        if folder and report:
            from fireteam.api.reporting import evolution_report  # Matplotlib is slow to load.

            folder.save_report(
                evolution_report(result, venues.runners[0], venues.opponents[0].name, settings.method)
            )
        return result


def _built_in_fitness(rules: Scenario, method: str) -> Fitness:
    if is_scored(rules):
        return score_fitness
    return paper_fitness if method == PAPER else winning_fitness
