"""PPO beside evolution, self-play, and distilling: `python -m experiments.learners`. It needs the ppo extra.

It adds trials to learners.jsonl. Every win rate is of fresh games.
"""

import time
from itertools import product, starmap
from pathlib import Path
from typing import NamedTuple

import numpy as np

import fireteam
from experiments.trials import parser_for, play_all

GAMES, AUDIT_GAMES = 2000, 20_000
PPO_STEPS, SELF_PLAY_STEPS, EVOLVED_GAMES = 2_000_000, 1_000_000, 200_000
BUDGETS = (5_000, 20_000)
STARTS = {"distilled": {"start": "influence"}, "race": {"method": "race"}, "league": {"method": "league"}}


class Trial(NamedTuple):
    what: str
    seed: int
    budget: int = 0


def win_rate(scenario, player, **options):
    return fireteam.evaluate(scenario, player, games=GAMES, seed=99, jobs=1, **options).win_rate


def in_juggernaut(what, seed):
    from examples.train_ppo import STEP_SECONDS, train

    env = fireteam.batched_env("juggernaut", worlds=1, step_seconds=STEP_SECONDS)
    env.reset()  # Compiles.
    began = time.process_time()
    if what == "ppo":
        *_, player = train("juggernaut", None, PPO_STEPS, seed)
    elif what == "evolved":
        player = fireteam.evolve("juggernaut", budget=EVOLVED_GAMES, seed=seed, jobs=1, report=False).squad
    else:
        shape = len(env.action_names), len(env.observation_names)
        player = env.policy([(np.zeros(shape), np.zeros(shape[0]))])
    seconds = time.process_time() - began
    audit = fireteam.audit("juggernaut", player, budget=AUDIT_GAMES, jobs=1)
    return {"win_rate": win_rate("juggernaut", player), "worst": audit.worst_win_rate, "seconds": round(seconds)}


def self_play(seed):
    from examples.train_ppo import train

    early, *_, last = train("skirmish", "all", SELF_PLAY_STEPS, seed)
    sides = [win_rate("skirmish", last, against=early, side=side) for side in fireteam.load_scenario("skirmish").sides]
    return {"win_rate": float(np.mean(sides)), "against_players": win_rate("skirmish", last)}


def searched(what, seed, budget):
    run = fireteam.evolve("skirmish", budget=budget, seed=seed, jobs=1, report=False, test_games=GAMES, **STARTS[what])
    found = {"win_rate": run.win_rate, "lines": len([each for each in str(run.squad).splitlines() if each])}
    return found | ({"imitation": run.start.win_rate} if run.start else {})


def played(trial):
    if trial.what in STARTS:
        return searched(*trial)
    if trial.what == "influence":
        return {"win_rate": win_rate("skirmish", "influence")}
    return self_play(trial.seed) if trial.what == "self-play" else in_juggernaut(trial.what, trial.seed)


if __name__ == "__main__":
    trials = [("influence", 0), *product(STARTS, range(5), BUDGETS), ("random", 0)]
    trials += product(("self-play", "ppo", "evolved"), range(3))
    arguments = parser_for(__doc__, Path(__file__).with_suffix(".jsonl")).parse_args()
    play_all(played, starmap(Trial, trials), arguments)
