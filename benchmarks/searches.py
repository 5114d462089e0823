"""The default searches on real levels: beside SMAX and the first release, and on one job and two."""

import json
import os
import subprocess
import sys
from statistics import fmean, geometric_mean, median

import learners

GAMES, LEAGUE_GAMES = 30_000, 10_000
SEEDS = range(3)
MILLION = 1e6

# Runs in a process of its own, with only what the first release has too.
TIMED_SEARCH = """
import json, sys, tempfile, time
import fireteam
name, level, budget, seed, jobs = json.loads(sys.argv[1])
scenario = fireteam.load_scenario(name, map=level)
options = {"jobs": jobs, "seed": seed, "report": False, "test_games": 2}
fireteam.evolve(scenario, generations=1, population=6, games=2, **options)  # Compiles.
marks = []
def note(row):
    marks.append((time.perf_counter(), time.process_time(), time.thread_time(), row.games, row.ticks))
with tempfile.TemporaryDirectory() as out:
    fireteam.evolve(scenario, budget=budget, out=out, on_generation=note, **options)
times = [last - first for first, last in zip(marks[0][:3], marks[-1][:3])]
counts = [sum(mark[at] for mark in marks[1:]) for at in (3, 4)]
print(json.dumps(dict(zip(("seconds", "cpu", "main_thread", "games", "ticks"), times + counts))))
"""


def timed(*search, checkout=None):
    """From the end of the first generation to the end of the last, with a checkpoint after each."""
    source = {"PYTHONPATH": str(checkout / "src")} if checkout else {}
    command = sys.executable, "-c", TIMED_SEARCH, json.dumps(search)
    done = subprocess.run(command, check=True, capture_output=True, text=True, env=os.environ | source)
    return json.loads(done.stdout)


def rate(runs, of="ticks"):
    return fmean(run[of] / run["cpu"] for run in runs)


def levels(arguments):
    """The race in `juggernaut`, on one job. Runs of the release alternate with ours."""
    walled = [
        "rooms",
        "corridors",
        *(map(str, arguments.maps.rglob("Raven_DM1.map")) if arguments.maps else ()),
    ]
    smax, gains, rates = learners.smax_speed(arguments), [], {}
    for level in (None, *walled):
        ours, released = [], []
        for seed in SEEDS:
            search = "juggernaut", level, GAMES, seed, 1
            ours.append(timed(*search))
            released += [timed(*search, checkout=arguments.release)] if arguments.release else []
        rates[level] = rate(ours)
        line = f"{rate(ours) / MILLION:.2f} million ticks and {rate(ours, 'games'):,.0f} games per CPU-second"
        if released:
            gains += [rate(ours) / rate(released)] if level else []
            line += f", and the release {rate(released) / MILLION:.2f} and {rate(released, 'games'):,.0f}"
        print(f"  {level or 'in the open'}: {line}", flush=True)
    smax = max(smax, learners.smax_speed(arguments))
    print(f"  SMAX 3m: {smax / MILLION:.2f} million sub-steps")
    yield "in the open, times SMAX's faster run", rates[None] / smax, ">=", 10
    if gains:
        yield "between walls, times the release", geometric_mean(gains), ">=", 2.5


def threads(_):
    """With two jobs the main thread plays no game, so its CPU time is all that cannot be shared."""
    for name, level, games in (
        ("juggernaut", None, GAMES),
        ("juggernaut", "rooms", GAMES),
        ("guards", None, LEAGUE_GAMES),
        ("skirmish", None, LEAGUE_GAMES),
    ):
        pairs = [[timed(name, level, games, seed, jobs) for jobs in (1, 2)] for seed in SEEDS]
        label = f"{name} on {level}" if level else name
        share = median(two["main_thread"] / two["cpu"] for _, two in pairs)
        yield f"{label}: percent of CPU time on one thread", 100 * share, "<=", 5
        yield (
            f"{label}: two jobs, times one",
            median(one["seconds"] / two["seconds"] for one, two in pairs),
            ">=",
            1.85,
        )
