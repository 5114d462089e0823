"""Pilot runs of the paper's GP under sets of the rules that the paper leaves open.

    python calibration/pilot.py 1 2                run the steering cells of settings 1 and 2
    python calibration/pilot.py 4 --cells sharing  FOV 90 at distance 50, with sharing and without
    python calibration/pilot.py                    print what runs.csv holds

Each finished run is added to runs.csv and is not played again.
"""

import argparse
import csv
import tomllib
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import fmean

import fireteam

HERE = Path(__file__).parent
RUNS = HERE / "runs.csv"
FOLDERS = HERE.parent / "runs" / "calibration"
SEEDS = (9001, 9002, 9003)  # Reserved: no study that reports a result may use them.
START_MARGIN = 50
KEY = ("setting", "fov", "view", "share", "seed")
FIGURES = ("win_rate", "draw_rate", "first_generation", "desirability", "digest")
CELLS = {
    "steering": tuple(product((90, 180), (500, 50), (True,))),
    "sharing": ((90, 50, True), (90, 50, False)),
    "all": tuple(product((90, 180), (50, 200, 350, 500), (True, False))),
}


def scenario_for(setting, fov, view, share):
    size, kinds = setting["arena"], setting["items"]
    places = [[size * (2 * index + 1) / (2 * len(kinds)), size / 2] for index in range(len(kinds))]
    changes = {
        "level.width": size,
        "level.height": size,
        "level.starts": [[size / 2, size - START_MARGIN], [size / 2, START_MARGIN]],
        "level.items": [{"kind": kind, "at": at} for kind, at in zip(kinds, places, strict=True)],
        "game.friendly_fire": setting["friendly_fire"],
        "sides.enemy.collects_items": setting["enemy_collects"],
    }
    for side, key in product(("squad", "enemy"), ("hearing", "aim_tolerance")):
        changes[f"sides.{side}.{key}"] = setting[key]
    return fireteam.load_scenario(f"juggernaut-fov{fov}-view{view}", share=share, settings=changes)


def read_settings():
    return tomllib.loads((HERE / "settings.toml").read_text(encoding="utf-8"))


def read_runs():
    with RUNS.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def run(name, cells, runs):
    for seed, (fov, view, share) in product(SEEDS[:runs], cells):
        key = [str(part) for part in (name, fov, view, share, seed)]
        if key in [[row[column] for column in KEY] for row in read_runs()]:
            continue
        scenario = scenario_for(read_settings()[name], fov, view, share)
        result = fireteam.evolve(scenario, method="paper", seed=seed, out=FOLDERS / "-".join(key))
        test = result.evaluation
        rates = (
            test.win_rate,
            test.draws / test.games,
            result.first_generation.win_rate,
            result.baseline.win_rate,
        )
        with RUNS.open("a", newline="", encoding="utf-8") as file:
            csv.writer(file, lineterminator="\n").writerow([*key, *rates, test.digest[:12]])


def print_means():
    cells = defaultdict(list)
    for row in read_runs():
        cells[int(row["setting"]), int(row["fov"]), int(row["view"]), row["share"]].append(row)
    print("setting  fov view share   wins  draws  gen 0  desir.  each run")
    for cell, rows in sorted(cells.items()):
        means = (100 * fmean(float(row[figure]) for row in rows) for figure in FIGURES[:-1])
        each = " ".join(f"{100 * float(row['win_rate']):.1f}" for row in rows)
        print("{:7} {:4} {:4} {:5} {:6.1f} {:6.1f} {:6.1f} {:7.1f} ".format(*cell, *means), each)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("settings", nargs="*", help="names in settings.toml")
    parser.add_argument("--cells", choices=CELLS, default="steering")
    parser.add_argument("--runs", type=int, choices=(1, 2, 3), default=3, help="for each cell")
    arguments = parser.parse_args()
    for setting_name in arguments.settings:
        run(setting_name, CELLS[arguments.cells], arguments.runs)
    print_means()
