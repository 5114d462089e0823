"""The default searches on real levels: beside SMAX and the first release, and on one job and two."""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import fmean, geometric_mean, median

import learners
import peak

SHORT_RACE, SHORT_LEAGUE = {"budget": 30_000}, {"generations": 3}  # Both keep the default sizes.
SEEDS = range(3)
MILLION = 1e6

# Runs in a process of its own, with only what the first release has too.
TIMED_SEARCH = """
import json, peak, sys, tempfile, time
import fireteam
name, level, options = json.loads(sys.argv[1])
if options.pop("each_game_alone", False):
    from fireteam.match import forks
    forks.MOST_BYTES = 0
scenario, marks = fireteam.load_scenario(name, map=level), []
def note(row):
    marks.append((time.perf_counter(), time.process_time(), time.thread_time(), row, peak.megabytes()))
with tempfile.TemporaryDirectory() as out:
    fireteam.evolve(scenario, out=out, on_generation=note, report=False, test_games=2, **options)
*clocks, rows, megabytes = zip(*marks)
times = {name: clock[-1] - clock[0] for name, clock in zip(("seconds", "cpu", "main_thread"), clocks)}
counts = {name: sum(getattr(row, name) for row in rows[1:]) for name in ("games", "ticks")}
print(json.dumps({**times, **counts, "megabytes": megabytes}))
"""


def timed(name, level, checkout=None, **options):
    """From the end of the first generation, which may compile, to the end of the last, with checkpoints."""
    source = {"PYTHONPATH": str(checkout.resolve() / "src")} if checkout else {}
    command = sys.executable, "-c", TIMED_SEARCH, json.dumps([name, level, options])
    done = subprocess.run(command, check=True, capture_output=True, cwd=peak.FOLDER, env=os.environ | source)
    return json.loads(done.stdout)


def rate(runs, of="ticks"):
    return fmean(run[of] / run["cpu"] for run in runs)


def levels(arguments):
    """The race in `juggernaut`, on one job. Its runs alternate with the control's and the release's."""
    raven = [str(path.resolve()) for path in arguments.maps.rglob("Raven_DM1.map")] if arguments.maps else []
    ways = {"ours": {}, "with each game alone": {"each_game_alone": True}}
    ways |= {"the release": {"checkout": arguments.release}} if arguments.release else {}
    smax, rates = learners.smax_speed(arguments), {}
    for level in ("rooms", "corridors", *raven, None):
        by_seed = [
            [timed("juggernaut", level, seed=seed, jobs=1, **SHORT_RACE, **way) for way in ways.values()]
            for seed in SEEDS
        ]
        for way, runs in zip(ways, zip(*by_seed, strict=True), strict=True):
            rates[level, way] = rate(runs)
            speeds = f"{rate(runs) / MILLION:.2f} million ticks and {rate(runs, 'games'):,.0f} games"
            print(f"  {Path(level or 'in the open').name}, {way}: {speeds} per CPU-second", flush=True)
    smax = max(smax, learners.smax_speed(arguments))
    print(f"  SMAX 3m: {smax / MILLION:.2f} million sub-steps")
    yield "in the open, times SMAX's faster run", rates[None, "ours"] / smax, ">=", 10
    if arguments.release:
        gains = (
            rates[level, "ours"] / rates[level, "the release"] for level in ("rooms", "corridors", *raven)
        )
        yield "between walls, times the release", geometric_mean(gains), ">=", 2.5


def paper(arguments):
    """The start of the paper's search in the open, in turn with the release's."""
    if arguments.release:
        short = {"method": "paper", "generations": 10, "jobs": 1}
        pairs = [
            [timed("juggernaut", None, each, seed=seed, **short) for each in (None, arguments.release)]
            for seed in SEEDS
        ]
        ours, theirs = map(rate, zip(*pairs, strict=True))
        print(f"  {ours / MILLION:.2f} million ticks per CPU-second, and the release {theirs / MILLION:.2f}")
        yield "times the release", ours / theirs, ">=", 0.95


def threads(_):
    """With two jobs the main thread plays no game, so its CPU time is all that cannot be shared."""
    for name, level, size in (
        ("juggernaut", None, SHORT_RACE),
        ("juggernaut", "rooms", SHORT_RACE),
        ("guards", None, SHORT_LEAGUE),
        ("skirmish", None, SHORT_LEAGUE),
    ):
        pairs = [[timed(name, level, seed=seed, jobs=jobs, **size) for jobs in (1, 2)] for seed in SEEDS]
        label = f"{name} on {level}" if level else name
        speeds = (rate([one for one, _ in pairs], of) for of in ("ticks", "games"))
        print("  {}: {:,.0f} ticks and {:,.0f} games per CPU-second on one job".format(label, *speeds))
        share = median(two["main_thread"] / two["cpu"] for _, two in pairs)
        yield f"{label}: percent of CPU time on one thread", 100 * share, "<=", 5
        gain = median(one["seconds"] / two["seconds"] for one, two in pairs)
        yield f"{label}: two jobs, times one", gain, ">=", 1.85


def memory(_):
    """Whole searches of the default size. The first quarter fills the caches."""
    for name, method in (("juggernaut", "paper"), ("juggernaut", "race"), ("guards", "league")):
        peaks = timed(name, None, method=method, jobs=2)["megabytes"]
        yield f"{method}: peak memory, MB", peaks[-1], "<=", 500
        yield f"{method}: growth after the first quarter, MB", peaks[-1] - peaks[len(peaks) // 4], "<=", 10
