"""Every speed, memory and start-up figure in docs/speed.md. Run it while nothing else is running.

    make bench
    python benchmarks/run.py [--smax-python PATH ...] [--maps FOLDER] [--release FOLDER] [--only PART ...]

It exits with 1 if a target is missed. It runs on Linux and macOS.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean, median

import exports
import learners
import levels
import replays
import searches

import fireteam
from fireteam.scenario.presets import ENVIRONMENTS

HERE = Path(__file__).parent
FIRETEAM = (sys.executable, "-m", "fireteam")
MILLION = 1e6
REPEATS = 5
SAMPLED_GAMES = 40
CORE_GENERATIONS = 8

# Runs in a process of its own, and prints the wall time of a checkpointed evolution.
TIMED_EVOLUTION = """
import json, sys, tempfile, time
import fireteam
jobs, generations = map(int, sys.argv[1:])
fireteam.Simulator("juggernaut").close()
with tempfile.TemporaryDirectory() as out:
    start, clock = time.perf_counter(), time.process_time()
    fireteam.evolve("juggernaut", method="paper", out=out, report=False, generations=generations, jobs=jobs)
    print(json.dumps({"seconds": time.perf_counter() - start, "cpu_seconds": time.process_time() - clock}))
"""


def output_of(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def seconds_of(*command, **options):
    start = time.perf_counter()
    output_of(*command, **options)
    return time.perf_counter() - start


def evolutions(processes, jobs, generations):
    command = [sys.executable, "-c", TIMED_EVOLUTION, str(jobs), str(generations)]
    running = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(processes)]
    return [json.loads(process.communicate()[0]) for process in running]


def speed(arguments):
    """Whole runs of the paper's search on one core, with SMAX timed before and after."""
    before = learners.smax_speed(arguments)
    rates = []
    for name in ENVIRONMENTS:
        command = ("bench", name, "--jobs", "1", "--generations", str(arguments.generations), "--json")
        rates.append(json.loads(output_of(*FIRETEAM, *command))["ticks_per_cpu_second"])
        print(f"  {name}: {rates[-1] / MILLION:.2f} million ticks per CPU-second", flush=True)
    after = learners.smax_speed(arguments)
    print(f"  mean: {fmean(rates) / MILLION:.2f} million")
    print(f"  SMAX 3m: {before / MILLION:.2f} million sub-steps before, {after / MILLION:.2f} after")
    yield "times SMAX's faster run", fmean(rates) / max(before, after), ">=", 10


def cores(arguments):
    """A short search, in which starting up on one core weighs more, and a whole one."""
    for generations in (CORE_GENERATIONS, arguments.generations):
        share = median(two_jobs_share(generations) for _ in range(REPEATS))
        yield f"two jobs' share of two processes' speed-up in {generations} generations", share, ">=", 0.9


def two_jobs_share(generations):
    """Two processes' speed-up is 2 x alone / paired, and two jobs' is alone / threaded."""
    (alone,), pair, (threaded,) = (
        evolutions(processes, jobs, generations) for processes, jobs in ((1, 1), (2, 1), (1, 2))
    )
    by_processes = 2 * alone["seconds"] / fmean(run["seconds"] for run in pair)
    by_jobs = alone["seconds"] / threaded["seconds"]
    busy = threaded["cpu_seconds"] / threaded["seconds"]
    print(f"  two jobs {by_jobs:.2f} times on {busy:.2f} cores, two processes {by_processes:.2f}", flush=True)
    return by_jobs / by_processes


def start(_):
    one_game = (
        *FIRETEAM,
        "evaluate",
        "juggernaut",
        HERE.parent / "examples/decoy-and-sniper.squad",
        "--games=1",
    )
    with tempfile.TemporaryDirectory() as cache:
        # An install has its bytecode, and a checkout gets it on first use unless this variable forbids that.
        fresh = {**os.environ, "FIRETEAM_CACHE": cache, "PYTHONDONTWRITEBYTECODE": ""}
        yield "first evaluate, with compiling, s", seconds_of(*one_game, env=fresh), "<=", 60
        yield "warm evaluate, s", median(seconds_of(*one_game, env=fresh) for _ in range(REPEATS)), "<=", 2
    yield "--help, s", median(seconds_of(*FIRETEAM, "--help") for _ in range(REPEATS)), "<=", 0.5


def living_bots(scenario, squad, against):
    """The mean number of living bots, sampled each half second."""
    counts = []
    for seed in range(SAMPLED_GAMES if against == "desirability" else 1):
        game = fireteam.Game(scenario, squad, against=against, seed=2 * seed)
        while not game.is_over:
            counts.append(sum(bot.alive for bot in game.bots))
            game.step(30)
    return fmean(counts)


def brains(_):
    cases = [
        ("juggernaut", "desirability", "desirability", 500),
        ("deathmatch-5v5", "command", "influence", 10),
    ]
    results = [
        [
            fireteam.evaluate(name, squad, against=against, games=games, seed=seed, jobs=1)
            for name, squad, against, games in cases
        ]
        for seed in range(REPEATS)
    ]
    costs = []
    for (*game, _games), column in zip(cases, zip(*results, strict=True), strict=True):
        seconds, ticks = sum(each.cpu_seconds for each in column), sum(each.ticks for each in column)
        costs.append(1e9 * seconds / ticks / living_bots(*game))
        print(f"  {game[0]}: {costs[-1]:.0f} ns for each living bot's tick")
    yield "deathmatch's cost for each living bot, times juggernaut's", costs[1] / costs[0], "<=", 4


def main():
    order = [
        speed,
        searches.paper,
        searches.levels,
        searches.threads,
        cores,
        searches.memory,
        start,
        brains,
        learners.learning,
        learners.own_brains,
        replays.recording,
    ]
    order += [levels.walls, levels.encounters, levels.growth, replays.pages, exports.crews]
    parts = {part.__name__: part for part in order}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--smax-python", nargs="+", default=[sys.executable], help="Pythons that have JaxMARL"
    )
    parser.add_argument("--generations", type=int, default=100, help="of each timed evolution")
    parser.add_argument("--maps", type=Path, help="a folder that has Raven_DM1.map and AR0011SR.map")
    parser.add_argument("--release", type=Path, help="a checkout of the release d0b4d91, to time beside this")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    output_of(*FIRETEAM, "evaluate", "juggernaut", "desirability", "--games=1")  # Compile first.
    missed = False
    for name in arguments.only:
        print(name, flush=True)
        for label, value, sense, target in parts[name](arguments):
            met = value >= target if sense == ">=" else value <= target
            missed |= not met
            print(
                f"  {label}: {value:.2f} (target {sense} {target}: {'met' if met else 'MISSED'})", flush=True
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
