"""A game is a pure function of scenario, squads and seed."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

import fireteam
from tests.match.digests import all_digests
from tests.support import EXAMPLE, ROOT

GAMES = 200
RANDOM_GAMES = 40
HANG_SECONDS = 900
WAYS = {
    "fresh process": (GAMES, {"PYTHONHASHSEED": "7"}),
    "JIT off": (1, {"NUMBA_DISABLE_JIT": "1"}),
    "generic CPU": (GAMES, {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}),
    "bounds checks": (GAMES, {"NUMBA_BOUNDSCHECK": "1"}),
    "polling": (GAMES, {}),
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


@pytest.fixture(scope="module")
def other_processes(tmp_path_factory):
    """Most of these compile the engine anew, so they run side by side."""
    patched_cache = str(tmp_path_factory.mktemp("cache"))

    def run(way):
        games, variables = WAYS[way]
        if way == "polling":
            return run_module("digests", games, "--polling", FIRETEAM_CACHE=patched_cache)
        return run_module("digests", games, **variables)

    with ThreadPoolExecutor(2) as pool:
        yield {way: pool.submit(run, way) for way in WAYS}


@pytest.mark.parametrize("way", WAYS)
def test_the_same_digests(way, other_processes):
    done = other_processes[way].result()
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == digests_here(WAYS[way][0])


@pytest.mark.parametrize("module", ["random_games", "random_encounters"])
def test_in_random_games_with_bounds_checks_nothing_crosses_a_wall(module, other_processes):
    other_processes["bounds checks"].result()  # It has compiled the engine that way.
    done = run_module(module, 0, RANDOM_GAMES, NUMBA_BOUNDSCHECK="1")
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
