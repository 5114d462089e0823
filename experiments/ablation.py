"""What each technique of the race is worth. It adds trials to ablation.jsonl.

This is a fractional factorial: each technique is on in half of the runs, and in half of those that have any
other one or two on. So every run counts toward every technique's effect, and no pair's interplay biases it.
"""

from itertools import product
from pathlib import Path
from typing import NamedTuple

import fireteam
from experiments.trials import parser_for, play_all

SCENARIOS = ("juggernaut-fov90-view200", "juggernaut-fov180-view350")
BUDGET, SETTINGS, FIRST_SEED = 40_000, 32, 1000  # The race was tuned on lower seeds.
LARGE = ("racing", "tournaments", "small_steps", "no_clones")
SMALL = ("common_seeds", "playoff", "role_copying")
# With half of the techniques off the search is weak, and hides a small effect. So those are tried again, in
# a search that has the rest. Each round is what it keeps on, and what it varies.
ROUNDS = [((), (*LARGE, *SMALL)), (LARGE, SMALL), (LARGE, SMALL)]
# Masks with an odd number of bits: no two of them add up to a third. The first five give every combination.
MASKS = sorted((mask for mask in range(SETTINGS) if mask.bit_count() % 2), key=int.bit_count)


class Trial(NamedTuple):
    scenario: str
    on: tuple[str, ...]
    seed: int


def trials():
    for (number, (always, varied)), setting in product(enumerate(ROUNDS), range(SETTINGS)):
        on = [name for name, mask in zip(varied, MASKS, strict=False) if (setting & mask).bit_count() % 2]
        seed = FIRST_SEED + number * SETTINGS + setting
        yield from (Trial(scenario, (*always, *on), seed) for scenario in SCENARIOS)


def played(trial):
    techniques = {name: name in trial.on for name in (*LARGE, *SMALL)}
    found = fireteam.evolve(trial.scenario, budget=BUDGET, seed=trial.seed, techniques=techniques, jobs=1)
    return {"win_rate": found.win_rate, "nodes": found.squad.size}


if __name__ == "__main__":
    play_all(played, trials(), parser_for(__doc__, Path(__file__).with_suffix(".jsonl")).parse_args())
