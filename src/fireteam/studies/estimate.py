"""Saying what looks wrong in a study's levels, and how long it will take, before it starts."""

import logging
import math

from fireteam.match.evaluation import play_fresh
from fireteam.match.remarks import each_remark_once, no_remarks
from fireteam.match.runner import Runner, ready_stage
from fireteam.players import player_of
from fireteam.search.method_table import Schedule
from fireteam.search.techniques import checked_techniques
from fireteam.studies.cells import SSRL, Cell, Recipe, Run
from fireteam.teams.team import DESIRABILITY

_log = logging.getLogger("fireteam")

_MOST_TIMED = 24  # The most cells that are timed. In a larger study, each stands for some of its neighbours.
_UNITS = (("hours", 3600), ("minutes", 60), ("seconds", 1))


@each_remark_once()
def announce_remarks(due: list[Run]) -> None:
    recipes = {id(run.recipe): run.recipe for run in due}.values()
    levels = (each for recipe in recipes for each in (recipe.scenario, *recipe.extras.levels))
    for scenario in {id(each): each for each in levels}.values():
        ready_stage(scenario)


@no_remarks()
def announce_time(cells: list[Cell], due: list[Run], total: int, workers: int) -> None:
    """Log how long the due runs should take.

    Timing them also compiles the engine for local workers to load.
    """
    keys = {run.key for run in due}
    games = []
    for cell in cells:
        if own := [run for run in cell.runs if run.key in keys]:
            games.append((own[0].recipe, sum(games_in(run.recipe) for run in own)))
            keys -= {run.key for run in own}
    stride = -(-len(games) // _MOST_TIMED)
    seconds = sum(
        seconds_for_a_game(games[first][0]) * sum(count for _, count in games[first : first + stride])
        for first in range(0, len(games), stride)
    )
    shared = f", or {_duration(seconds / workers)} on {workers} workers" if workers > 1 else ""
    _log.info(
        "%s of %s runs to play. Estimated time: %s on one core%s.",
        f"{len(due):,}",
        f"{total:,}",
        _duration(seconds),
        shared,
    )


def _duration(seconds: float) -> str:
    unit, length = next((each for each in _UNITS if seconds >= 2 * each[1]), _UNITS[-1])
    return f"{max(round(seconds / length), 2)} {unit}"


_TIMED_SECONDS = 0.05


def seconds_for_a_game(recipe: Recipe) -> float:
    """Measure one game's CPU time on this machine. Hand-coded bots stand in for squads yet to evolve."""
    player = recipe.squad or player_of(DESIRABILITY, recipe.scenario)
    with Runner(recipe.scenario, recipe.against, 1) as runner:
        games = 1
        while (seconds := play_fresh(runner, player, games, 0).cpu_seconds) < _TIMED_SECONDS:
            games *= 2
    return seconds / games


def games_in(recipe: Recipe) -> float:
    search = recipe.search
    if search is None or search.method == SSRL:
        return recipe.test_games + (search.games if search else 0)
    schedule = Schedule(search.method, search.population, search.games, checked_techniques(search.techniques))
    return min(search.generations * schedule.cost or math.inf, search.budget or math.inf) + recipe.test_games
