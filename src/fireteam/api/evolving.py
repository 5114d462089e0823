"""A whole run: search, checkpoint, and test the winner on fresh games."""

import logging
import math
import os
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from fireteam.analysis.intervals import wilson
from fireteam.api.evolution import Evolution, FrontSquad
from fireteam.api.ordering import amount, check_method, starting_point
from fireteam.api.playing import Evaluation, play_fresh
from fireteam.api.running import Run
from fireteam.api.squads import SquadLike, player_of
from fireteam.api.venues import MapLike, Venues
from fireteam.core.errors import InputError, whole_number
from fireteam.core.limits import MAX_BUDGET, MAX_GAMES, MAX_GENERATIONS, MAX_SEED
from fireteam.doctrine.teams import DESIRABILITY
from fireteam.match.lineups import Player
from fireteam.scenario.fields import LARGEST
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.scenario.model import Scenario
from fireteam.scenario.rules import RULES_VERSION
from fireteam.search.breeding import checked_sets
from fireteam.search.fitness import paper_fitness, score_fitness, winning_fitness
from fireteam.search.methods import DEFAULT_GENERATIONS, PAPER, RACE, schedule_for
from fireteam.search.techniques import checked_techniques
from fireteam.search.trials import Fitness
from fireteam.storage.checkpoint import FORMAT_VERSION, Generation, Settings, squads_of, team_of
from fireteam.storage.run_folder import open_run_folder
from fireteam.tactics.squad import Squad

_NEAR_THE_TARGET = 0.05

_log = logging.getLogger("fireteam")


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
            start=team_of(first_squad) if first_squad else [],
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
        result = _result(run, venues, first_squad, test_games, front)
        if folder:
            folder.finish({"format": FORMAT_VERSION, **result.to_dict()})
        if folder and report:
            from fireteam.api.reporting import evolution_report  # Matplotlib is slow to load.

            folder.save_report(
                evolution_report(result, venues.runners[0], venues.opponents[0].name, settings.method)
            )
        return result


def _built_in_fitness(rules: Scenario, method: str) -> Fitness:
    if rules.game.end != "elimination":
        return score_fitness
    return paper_fitness if method == PAPER else winning_fitness


def _result(run: Run, venues: Venues, start: Squad | None, test_games: int, wants_front: bool) -> Evolution:
    state, settings = run.state, run.state.settings

    def tested(player: Player) -> Evaluation:
        return play_fresh(venues.runners[0], player, test_games, settings.seed)

    clock = time.process_time()
    winner = run.winner()
    cpu_seconds = state.cpu_seconds + time.process_time() - clock
    evaluation = tested(winner)
    pairings = venues.pairings(winner, evaluation)
    if settings.target_win_rate is not None:
        trained = [each.evaluation for each in pairings if not (each.is_new_level or each.is_new_opponent)]
        _warn_of_a_miss(trained or [evaluation], settings.target_win_rate, run.has_passed_target)
        wants_front = False
    smaller = [FrontSquad(each, tested(each)) for each in run.smaller_than(winner)] if wants_front else []
    return Evolution(
        squad=winner,
        evaluation=evaluation,
        first_generation=tested(squads_of([state.first_best], settings.scenario)[0]),
        baseline=tested(player_of(DESIRABILITY, settings.scenario)),
        start=tested(start) if start else None,
        front=_unbeaten([*smaller, FrontSquad(winner, evaluation)]) if wants_front else (),
        pairings=pairings,
        history=tuple(state.history),
        games=state.games + run.finals.games,
        ticks=sum(row.ticks for row in state.history) + run.finals.ticks,
        cpu_seconds=cpu_seconds,
    )


def _unbeaten(squads: list[FrontSquad]) -> tuple[FrontSquad, ...]:
    front: list[FrontSquad] = []
    for each in sorted(squads, key=lambda each: (each.squad.size, -each.evaluation.wins)):
        if not front or each.evaluation.wins > front[-1].evaluation.wins:
            front.append(each)
    return tuple(front)


def _warn_of_a_miss(trained: list[Evaluation], target: float, has_passed: bool) -> None:
    wins, games = sum(each.wins for each in trained), sum(each.games for each in trained)
    low, high = wilson(wins, games)
    if abs(wins / games - target) > _NEAR_THE_TARGET and not low <= target <= high:
        advice = "Try another seed." if has_passed else "Give the search more games, or more sets of nodes."
        rates = f"{wins / games:.1%}", f"{target:.0%}"
        _log.warning("The squad wins %s, which misses the target of %s. %s", *rates, advice)
