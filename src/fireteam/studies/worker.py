"""One run of a study, as a worker plays it."""

import time
from dataclasses import asdict
from typing import Any

from fireteam.core.errors import InputError
from fireteam.match.evaluation import Evaluation, play_fresh
from fireteam.match.lineups import Matchup
from fireteam.match.remarks import no_remarks
from fireteam.match.roles import observe
from fireteam.match.runner import Runner
from fireteam.match.session import Session
from fireteam.scenario.rules import RULES_VERSION
from fireteam.scenario.stage_building import build_stage
from fireteam.storage.maneuver_table import stored_form
from fireteam.storage.study_folder import RunResult
from fireteam.studies.cells import SSRL, Recipe, Run
from fireteam.training.evolution import Evolution
from fireteam.training.evolution_run import run_evolution
from fireteam.training.options import Options
from fireteam.training.table_run import LearningOptions, run_learning

_DIGITS = 4


@no_remarks()  # The study gives them once, before it starts.
def play_run(run: Run) -> RunResult:
    """Play one run on the calling thread alone, without writing a run folder."""
    recipe = run.recipe
    if recipe.rules_version != RULES_VERSION:
        raise InputError("A worker's Fireteam has other rules. Install the same release on every machine.")
    Runner(recipe.scenario, recipe.against, 1).seat([Matchup(recipe.squad)] if recipe.squad else [])
    start = time.thread_time()
    games, found = _search_and_test(recipe, run.seed)
    return RunResult(
        key=run.key,
        seed=run.seed,
        rules_version=RULES_VERSION,
        **{name: getattr(games, name) for name in ("games", "wins", "losses", "draws", "digest")},
        score=games.total("score") / games.games,
        enemy_score=games.total("enemy_score") / games.games,
        cpu_seconds=round(time.thread_time() - start, 2),
        **found,
    )


def _search_and_test(recipe: Recipe, seed: int) -> tuple[Evaluation, dict[str, Any]]:
    scenario, search, tests = recipe.scenario, recipe.search, recipe.test_games
    common: dict[str, Any] = {"seed": seed}
    if search is None:
        assert recipe.squad
        with Runner(scenario, recipe.against, 1) as runner:
            return play_fresh(runner, recipe.squad, tests, seed), {}
    common["against"] = [recipe.against, *recipe.extras.also_against]
    if search.method == SSRL:
        learned = run_learning(scenario, LearningOptions(search.games, tests, recipe.squad, **common), jobs=1)
        return learned.evaluation, {
            "search_games": learned.games,
            "squad": stored_form(learned.table).as_json(),
        }
    extras = recipe.extras
    choices = asdict(search) | common
    choices |= {name: getattr(extras, name) for name in ("start", "also_maps", "test_against", "test_map")}
    choices.update(generations=search.generations or None)
    run = run_evolution(scenario, Options(test_games=tests, **choices), jobs=1)
    session = Session(scenario, build_stage(scenario)[0], run.squad, recipe.against)
    agents = observe(session, run.evaluation["seed"].tolist()).agents
    return _tested(run, recipe), {
        "front": [(each.squad.size, each.evaluation.wins) for each in run.front],
        "search_games": run.games,
        "squad": str(run.squad),
        **{
            name: [round(getattr(row, name), _DIGITS) for row in run.history]
            for name in ("best_fitness", "mean_fitness")
        },
        "roles": {role: [round(agent[role], _DIGITS) for agent in agents] for role in agents[0]},
    }


def _tested(run: Evolution, recipe: Recipe) -> Evaluation:
    """The winner's evaluation on the study's test map and against its test opponent, where those are given.

    The pairings are ordered by level and then by opponent, with those for testing last.
    """
    extras = recipe.extras
    opponents = len(run.pairings) // (1 + len(extras.levels))
    on_the_level = run.pairings[-opponents:] if extras.test_map else run.pairings[:opponents]
    return on_the_level[-1 if extras.test_against else 0].evaluation if run.pairings else run.evaluation
