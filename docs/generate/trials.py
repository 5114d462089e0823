"""Tables of the experiments whose trials are in a file of JSON lines."""

import numpy as np
from scipy import stats

from docs.generate.figures import EXPERIMENTS
from docs.generate.markdown import span, table
from experiments.ablation import ROUNDS, SETTINGS, SWITCHES
from experiments.trials import stored


def main_effects(rows, switches):
    """By least squares, with a term for the scenario. Each comes with its 95% interval."""
    trials, first = [row["trial"] for row in rows], rows[0]["trial"]["scenario"]
    terms = np.array(
        [[*(name in each["on"] for name in switches), each["scenario"] == first, 1] for each in trials], float
    )
    effects, (residual,), rank, _ = np.linalg.lstsq(terms, [row["win_rate"] for row in rows], rcond=None)
    freedom = len(rows) - rank
    errors = np.sqrt(np.diag(np.linalg.inv(terms.T @ terms)) * residual / freedom)
    return {
        name: span(effect, stats.t.interval(0.95, freedom, effect, error), "+")
        for name, effect, error in zip(switches, effects, errors, strict=False)
    }


def ablation():
    rows = stored(EXPERIMENTS / "ablation.jsonl")
    first = main_effects([row for row in rows if row["trial"]["seed"] < SETTINGS], SWITCHES)
    later = main_effects([row for row in rows if row["trial"]["seed"] >= SETTINGS], ROUNDS[-1][1])
    lines = [(f"`{name}`", first[name], later.get(name, "")) for name in SWITCHES]
    return table(("Technique", "Among all eleven", "Among the five in doubt"), lines)


WRITERS = (ablation,)
