from collections import Counter

import numpy as np
import pytest

import fireteam
from fireteam.core.random import Dice
from fireteam.doctrine.loading import built_in
from fireteam.match.runner import Runner
from fireteam.search.methods import METHODS
from fireteam.search.tournaments import TournamentSearch
from fireteam.search.trials import play_out, race
from tests.support import random_squad

SCENARIO = fireteam.load_scenario("juggernaut")
SQUADS = [random_squad(seed, SCENARIO) for seed in range(12)]


@pytest.fixture(scope="module")
def runner():
    with Runner(SCENARIO, built_in("desirability"), None) as opened:
        yield opened


def test_the_better_half_doubles_its_games_and_so_does_the_elite(runner):
    seeds = METHODS["race"].seeds(0, 0, 12, 6)
    trial = race(runner, lambda squad, games: -SQUADS.index(squad), SQUADS, seeds)
    assert [games.games for games in trial.played] == [6] * 5 + [1] + [6] * 6
    assert (trial.standing, trial.best) == ([10, 9, 8, 7, 6, 11, 5, 4, 3, 2, 1, 0], 11)
    whole = play_out(runner, fireteam.paper_fitness, SQUADS, seeds)
    assert trial.played[11].digest == whole.played[11].digest
    assert {games["seed"][0] for games in trial.played} == {seeds[0, 0]}


def test_a_squad_that_dropped_out_stands_behind_all_that_went_on(runner):
    """However well its few games went."""
    seeds = METHODS["race"].seeds(0, 0, 12, 4)
    trial = race(runner, lambda squad, games: 100 * games.games + SQUADS.index(squad), SQUADS, seeds)
    assert trial.standing == list(range(12))
    assert trial.fitness[trial.best] == 400


def test_a_tournament_of_seven():
    pick, dice = TournamentSearch(SCENARIO, population=6)._selection([3, 1, 2, 9]), Dice(0)
    shares = Counter(pick(dice) for _ in range(10_000))
    assert np.array([shares[1], shares[2]]) / 10_000 == pytest.approx(
        [1 - 0.75**7, 0.75**7 - 0.5**7], abs=0.01
    )


def test_a_race_resumes_to_the_same_result(tmp_path):
    def run(generations, out):
        return fireteam.evolve(
            SCENARIO, method="race", population=16, generations=generations, test_games=20, out=out
        )

    run(2, tmp_path)
    resumed, unbroken = run(4, tmp_path), run(4, None)
    assert (resumed.history, resumed.squad) == (unbroken.history, unbroken.squad)
    assert 4 * 5 * 32 < resumed.games < 4 * 16 * 32
