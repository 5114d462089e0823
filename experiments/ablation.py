"""What each technique of the race is worth. It adds trials to ablation.jsonl.

This is a fractional factorial: each technique is on in half of the runs, and in half of those that have any
other one or two on. So every run counts toward every technique's effect, and no pair's interplay biases it.
"""

from itertools import product
from pathlib import Path
from typing import NamedTuple

import fireteam
from experiments.trials import parser_for, play_all
from fireteam.search.techniques import Techniques

SCENARIOS = ("juggernaut-fov90-view200", "juggernaut-fov180-view350")
BUDGET, REPEATS, SETTINGS = 40_000, 3, 32
SWITCHES = [name for name in Techniques.model_fields if name != "library"]  # That needs tactical nodes.
# Masks with an odd number of bits: no two of them add up to a third.
MASKS = [mask for mask in range(SETTINGS) if mask.bit_count() % 2]


class Trial(NamedTuple):
    scenario: str
    on: tuple[str, ...]
    seed: int


def trials():
    for repeat, setting, scenario in product(range(REPEATS), range(SETTINGS), SCENARIOS):
        switches = zip(SWITCHES, MASKS, strict=False)
        on = tuple(name for name, mask in switches if (setting & mask).bit_count() % 2)
        yield Trial(scenario, on, repeat * SETTINGS + setting)


def played(trial):
    techniques = {name: name in trial.on for name in SWITCHES}
    found = fireteam.evolve(trial.scenario, budget=BUDGET, seed=trial.seed, techniques=techniques, jobs=1)
    return {"win_rate": found.win_rate, "nodes": found.squad.size}


if __name__ == "__main__":
    play_all(played, trials(), parser_for(__doc__, Path(__file__).with_suffix(".jsonl")).parse_args())
