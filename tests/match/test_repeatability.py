"""A game is a pure function of scenario, squads and seed."""

import json
import os
import subprocess
import sys
from functools import cache

import pytest

import fireteam
from tests.match.digests import all_digests
from tests.support import EXAMPLE, ROOT

GAMES = 50
RANDOM_GAMES = 24
HANG_SECONDS = 900
# Each set of these variables costs a compile of the whole engine, so two ways share one.
CHECKED = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
WAYS = {
    "bounds checks on a generic CPU": ([GAMES], CHECKED),
    "JIT off": ([1], {"NUMBA_DISABLE_JIT": "1"}),
    "polling": ([GAMES, "--polling"], {}),
    "fresh process": ([GAMES], {"PYTHONHASHSEED": "7"}),
}
digests_here = cache(all_digests)


def run_module(name, *arguments, **variables):
    command = [sys.executable, "-W", "error", "-m", f"tests.match.{name}", *map(str, arguments)]
    return subprocess.run(
        command,
        cwd=ROOT,
        env={**os.environ, **variables},
        capture_output=True,
        text=True,
        timeout=HANG_SECONDS,
    )


@pytest.mark.parametrize("way", WAYS)
def test_the_same_digests(way):
    arguments, variables = WAYS[way]
    done = run_module("digests", *arguments, **variables)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == digests_here(arguments[0])


@pytest.mark.parametrize("module", ["random_games", "random_encounters"])
def test_in_random_games_with_bounds_checks_nothing_crosses_a_wall(module):
    done = run_module(module, 0, RANDOM_GAMES, **CHECKED)
    assert done.returncode == 0, done.stderr[-3000:]
    hits = json.loads(done.stdout)
    assert len(hits) == RANDOM_GAMES
    assert sum(count > 0 for count in hits) > RANDOM_GAMES / 2


def test_the_same_digests_on_any_number_of_jobs():
    assert all_digests(GAMES, jobs=1) == digests_here(GAMES) == all_digests(GAMES, jobs=7)


def test_a_game_owes_nothing_to_the_one_before_it():
    with fireteam.Simulator("juggernaut", jobs=1) as used, fireteam.Simulator("juggernaut", jobs=1) as new:
        used.play(["desirability"], games=30, seed=9)
        assert used.play([EXAMPLE])[0].digest == new.play([EXAMPLE])[0].digest


def test_the_digest_notices_a_seed_and_a_hair_of_difference():
    def digest(seed=0, speed=60.0):
        scenario = fireteam.load_scenario("juggernaut", settings={"sides.enemy.speed": speed})
        return fireteam.evaluate(scenario, EXAMPLE, games=1, seed=seed).digest

    assert len({digest(), digest(seed=1), digest(speed=60.000000001)}) == 3
