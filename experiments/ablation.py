"""What each technique of the race is worth. It adds trials to ablation.jsonl.

This is a fractional factorial: each technique is on in half of the runs, and in half of those that have any
other one or two on. So every run counts toward every technique's effect, and no pair's interplay biases it.
The techniques that it found wanting are gone from the race, so their trials replay only at commit 19c4f79.
"""

from itertools import product
from pathlib import Path
from typing import NamedTuple

import fireteam
from experiments.trials import parser_for, play_all

SCENARIOS = ("juggernaut-fov90-view200", "juggernaut-fov180-view350")
BUDGET, SETTINGS = 40_000, 32
SWITCHES = (
    *("common_seeds", "racing", "retesting", "playoff", "tournaments", "role_copying", "small_steps"),
    *("constant_tuning", "no_clones", "size_objective", "restarts"),
)
# With half of the techniques off the search is weak. So those that were left in doubt are tried again, in
# a search that has the rest.
SETTLED = ("racing", "tournaments", "small_steps", "no_clones")
DOUBTFUL = ("common_seeds", "retesting", "playoff", "role_copying", "constant_tuning")
ROUNDS = [((), SWITCHES), (SETTLED, DOUBTFUL), (SETTLED, DOUBTFUL)]
# Masks with an odd number of bits: no two of them add up to a third.
MASKS = [mask for mask in range(SETTINGS) if mask.bit_count() % 2]


class Trial(NamedTuple):
    scenario: str
    on: tuple[str, ...]
    seed: int


def trials():
    for (number, (always, varied)), setting in product(enumerate(ROUNDS), range(SETTINGS)):
        masks = sorted(MASKS, key=int.bit_count) if always else MASKS  # Five are tried in every combination.
        on = (name for name, mask in zip(varied, masks, strict=False) if (setting & mask).bit_count() % 2)
        chosen = (*always, *on)
        yield from (Trial(scenario, chosen, number * SETTINGS + setting) for scenario in SCENARIOS)


def played(trial):
    techniques = {name: name in trial.on for name in SWITCHES}
    found = fireteam.evolve(trial.scenario, budget=BUDGET, seed=trial.seed, techniques=techniques, jobs=1)
    return {"win_rate": found.win_rate, "nodes": found.squad.size}


if __name__ == "__main__":
    play_all(played, trials(), parser_for(__doc__, Path(__file__).with_suffix(".jsonl")).parse_args())
