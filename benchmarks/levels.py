"""What walls, more bots and larger levels cost. These are parts of run.py."""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import peak

import fireteam

MILLION = 1e6
ROUNDS = 8
BOT_COUNTS = (6, 12, 20, 32)
LEVEL_SIDES = (32, 128, 512, 1024)
ROOM_SIDE = 16

# Runs in a process of its own. The clock starts before the imports.
TIMED_LOAD = """
import json, peak, sys, time
start = time.perf_counter()
import fireteam
fireteam.Simulator(fireteam.load_scenario("juggernaut", map=sys.argv[1]), against=sys.argv[2]).close()
print(json.dumps([time.perf_counter() - start, peak.megabytes()]))
"""


def rates(scenarios, games):
    """Ticks per CPU-second of desirability bots. The scenarios take turns, so that noise hits all alike."""
    results = [
        [
            fireteam.evaluate(scenario, "desirability", games=games, seed=seed, jobs=1)
            for scenario in scenarios
        ]
        for seed in range(ROUNDS)
    ]
    return [
        sum(each.ticks for each in column) / sum(each.cpu_seconds for each in column)
        for column in zip(*results, strict=True)
    ]


def load_cost(path, against="desirability"):
    def load():
        command = [sys.executable, "-c", TIMED_LOAD, path.resolve(), against]
        return json.loads(subprocess.run(command, check=True, capture_output=True, cwd=peak.FOLDER).stdout)

    load()  # So that nothing is left to compile.
    return load()


def walls(arguments):
    if arguments.maps is None:
        print("  skipped: it needs --maps")
        return
    arena = next(arguments.maps.rglob("Raven_DM1.map"))
    for preset, games in (("raven", 30), ("juggernaut", 300)):
        in_the_open, walled = rates([preset, fireteam.load_scenario(preset, map=arena)], games)
        print(f"  {preset}: {in_the_open / MILLION:.2f} million open, {walled / MILLION:.2f} on Raven_DM1")
        yield f"{preset}, share of the open arena's speed", walled / in_the_open, ">=", 0.4
    seconds, megabytes = load_cost(next(arguments.maps.rglob("AR0011SR.map")))
    yield "512 x 512 level ready, s", seconds, "<=", 5
    yield "512 x 512 level ready, MB", megabytes, "<=", 1000


def encounters(arguments):
    """Hand-written squads on both, in turn. Spots are baked for a game that has `players` in it."""
    examples = Path(__file__).parent.parent / "examples"
    cases = (
        (fireteam.load_scenario("guards"), examples / "guards.squad"),
        (fireteam.load_scenario("juggernaut", map="rooms"), examples / "decoy-and-sniper.squad"),
    )
    results = [
        [fireteam.evaluate(*case, games=200, seed=seed, jobs=1) for case in cases] for seed in range(ROUNDS)
    ]
    guards, rooms = (
        sum(each.cpu_seconds for each in column) / sum(each.ticks for each in column)
        for column in zip(*results, strict=True)
    )
    print(f"  microseconds a tick: guards {guards * MILLION:.2f}, juggernaut on rooms {rooms * MILLION:.2f}")
    yield "a tick of guards, in ticks of juggernaut on rooms", guards / rooms, "<=", 2
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rooms.txt")
        path.write_text(rooms_of(512))
        for level in (path, *(arguments.maps.rglob("AR0011SR.map") if arguments.maps else ())):
            seconds, megabytes = load_cost(level, "players")
            yield f"{level.name}, 512 x 512, ready with spots, s", seconds, "<=", 10
            yield f"{level.name}, 512 x 512, ready with spots, MB", megabytes, "<=", 1000


def rooms_of(side):
    """Square rooms, with a doorway at a random place in each wall."""
    chance = random.Random(side)
    rows = [
        ["#" if x % ROOM_SIDE == 0 or y % ROOM_SIDE == 0 else "." for x in range(side)] for y in range(side)
    ]
    for top in range(0, side, ROOM_SIDE):
        for left in range(0, side, ROOM_SIDE):
            rows[top][left + chance.randrange(1, ROOM_SIDE)] = "."
            rows[top + chance.randrange(1, ROOM_SIDE)][left] = "."
    return "\n".join(map("".join, rows))


def two_teams(bots, level):
    sides = {f"sides.bot{number}": False for number in range(3, 7)}
    counts = {f"sides.bot{number}.count": bots // 2 for number in (1, 2)}
    return fireteam.load_scenario("raven", map=level, settings=sides | counts)


def growth(_):
    for level in (None, "rooms"):
        found = rates([two_teams(bots, level) for bots in BOT_COUNTS], games=2)
        costs = (f"{bots} bots {MILLION / rate:.1f}" for bots, rate in zip(BOT_COUNTS, found, strict=True))
        print(f"  microseconds a tick, {level or 'open'}: {', '.join(costs)}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        for side in LEVEL_SIDES:
            path = Path(folder, f"{side}.txt")
            path.write_text(rooms_of(side))
            seconds, megabytes = load_cost(path)
            result = fireteam.evaluate(two_teams(6, path), "desirability", games=50, jobs=1)
            cost = MILLION * result.cpu_seconds / result.ticks
            print(
                f"  {side} tiles a side: ready in {seconds:.1f} s and {megabytes:.0f} MB, {cost:.1f} a tick",
                flush=True,
            )
    return ()
