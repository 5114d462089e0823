"""Whether a tactic survives the move to Godot: `python -m experiments.godot`. It needs `godot` on the PATH.

It adds trials to godot.jsonl. Each plays examples/godot headless, and the same baked level in the simulator.
"""

import json
import shutil
import subprocess
import tempfile
from itertools import product, starmap
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

import fireteam
from experiments.encounters import example, without_cover
from experiments.trials import parser_for, play_all, stored

HERE = Path(__file__).parent
SCENES = ("2d", "3d")
PLAYERS = ("peeker", "flanker", "cautious")
GAMES, SIMULATED_GAMES = 200, 2000
JITTER, JITTERED, OPENINGS = 0.25, ("hand-written, without cover", "searchers"), 100
SEARCHERS = (
    "squad 2\nrole searcher:\n    if enemy_known: peek from spot(covered, sees_enemy)\n    else: search\n"
)


class Trial(NamedTuple):
    scene: str
    squad: str
    player: str
    jitter: float = 0.0  # The most, in metres each way, by which each guard starts off its post.


def squads():
    """Each wins from 20% to 80% in the simulator. The leagues' are those of the published trials."""
    rows = (
        row for row in stored(HERE / "league.jsonl") if {"guards", "league"} <= set(row["trial"].values())
    )
    first, second, *_ = (row["squad"] for row in sorted(rows, key=lambda row: row["trial"]["seed"])[1:])
    return {
        "league": first,
        "another league": second,
        "hand-written, without cover": without_cover(example("guards")),
        "hand-written, handicapped": example("guards").replace("squad 2", "squad 2\nhandicap aim 4"),
        "searchers": SEARCHERS,
    }


def godot(project, *arguments):
    command = ["godot", "--headless", "--no-header", "--path", project, *map(str, arguments)]
    done = subprocess.run(command, check=True, capture_output=True, encoding="utf-8")
    if done.stderr:
        raise RuntimeError(done.stderr)
    return done.stdout.splitlines()


def baked_example(project, scene):
    """Copy the example, add the addon and bake a scene. Returns its scenario."""
    shutil.copytree(
        HERE.parent / "examples" / "godot", project, ignore=shutil.ignore_patterns("addons", ".godot")
    )
    shutil.copy(HERE / "godot_trial.gd", project)
    fireteam.export(to="godot", out=project)
    godot(project, "--script", "addons/fireteam/bake.gd", "--", f"guards_{scene}.tscn")
    return fireteam.load_scenario(project / f"guards_{scene}.toml")


def games_in_godot(project, scene, squad, player, games, jitter=0.0):
    """For each: whether the guards won, its seconds, the guards left, and the player's health."""
    common = {"to": "godot", "out": project, "scenario": project / f"guards_{scene}.toml", "vectors": 1}
    fireteam.export(squad, name="guards", **common)
    fireteam.export(f"player:{player}", name="player", side="player", **common)
    arguments = f"guards_{scene}.tscn", "guards", "player", games, jitter
    return list(
        map(json.loads, godot(project, "--fixed-fps", 60, "--script", "godot_trial.gd", "--", *arguments))
    )


def jittered(scenario, jitter, seed):
    posts = np.array([guard.start[0] for guard in scenario.sides["guards"].members])
    posts += np.random.default_rng(seed).uniform(-jitter, jitter, posts.shape)
    starts = {f"sides.guards.agents.{number}.start": post for number, post in enumerate(posts.tolist(), 1)}
    return fireteam.load_scenario(scenario, settings=starts)


def games_in_the_simulator(scenario, squad, trial):
    count = OPENINGS if trial.jitter else 1
    options = {"against": f"player:{trial.player}", "games": SIMULATED_GAMES // count, "jobs": 1}
    return [
        fireteam.evaluate(jittered(scenario, trial.jitter, seed), squad, seed=seed, **options)
        for seed in range(count)
    ]


def played(trial):
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder, "game")
        scenario = baked_example(project, trial.scene)
        squad = fireteam.parse_squad(squads()[trial.squad], scenario)
        games = games_in_godot(project, trial.scene, squad, trial.player, GAMES, trial.jitter)
        found = games_in_the_simulator(scenario, squad, trial)
    wins, seconds, *_ = zip(*games, strict=True)
    return {
        "godot": {"win_rate": fmean(wins), "seconds": round(fmean(seconds), 1)},
        "simulator": {
            "win_rate": round(fmean(each.win_rate for each in found), 4),
            "seconds": round(fmean(each.ticks / each.games / 60 for each in found), 1),
        },
    }


if __name__ == "__main__":
    trials = [*product(SCENES, JITTERED, PLAYERS, [JITTER]), *product(SCENES, squads(), PLAYERS)]
    arguments = parser_for(__doc__, Path(__file__).with_suffix(".jsonl")).parse_args()
    play_all(played, starmap(Trial, trials), arguments)
