"""Tables of the experiments whose trials are in a file of JSON lines."""

from itertools import product

import numpy as np
from scipy import stats

from docs.generate.figures import EXPERIMENTS
from docs.generate.markdown import span, table
from experiments import godot
from experiments.ablation import FIRST_SEED, LARGE, SETTINGS, SMALL
from experiments.league import CHOICES, LEAGUE, NO_HABITS, NO_LIBRARY, ONE_OPPONENT, RACE
from experiments.learners import BUDGETS
from experiments.trials import stored
from fireteam.analysis.differences import holm, mean_interval
from fireteam.scenario.opponents import STAND_INS
from fireteam.studies.claims.claim import p_text


def main_effects(rows, switches):
    """By least squares, with a term for the scenario. Each has its 95% interval, and its p-value."""
    trials, first = [row["trial"] for row in rows], rows[0]["trial"]["scenario"]
    terms = np.array(
        [[*(name in each["on"] for name in switches), each["scenario"] == first, 1] for each in trials], float
    )
    effects, (residual,), rank, _ = np.linalg.lstsq(terms, [row["win_rate"] for row in rows], rcond=None)
    freedom = len(rows) - rank
    errors = np.sqrt(np.diag(np.linalg.inv(terms.T @ terms)) * residual / freedom)
    return [
        (
            span(effect, stats.t.interval(0.95, freedom, effect, error), "+"),
            2 * stats.t.sf(abs(effect) / error, freedom),
        )
        for effect, error in zip(effects[: len(switches)], errors, strict=False)
    ]


def ablation():
    rows = sorted(stored(EXPERIMENTS / "ablation.jsonl"), key=lambda row: row["trial"]["seed"])
    first = [row for row in rows if row["trial"]["seed"] < FIRST_SEED + SETTINGS]
    gains, p_values = zip(
        *main_effects(first, (*LARGE, *SMALL)), *main_effects(rows[len(first) :], SMALL), strict=True
    )
    cases = [(name, "Half on") for name in (*LARGE, *SMALL)] + [(name, "The first four on") for name in SMALL]
    lines = [
        (f"`{name}`", others, gain, p_text(p))
        for (name, others), gain, p in zip(cases, gains, holm(p_values), strict=True)
    ]
    return table(("Technique", "The others", "Gain", "Holm's p"), lines)


def league_rows(training, *scenarios):
    rows = stored(EXPERIMENTS / "league.jsonl")
    found = [
        row for row in rows if row["trial"]["training"] == training and row["trial"]["scenario"] in scenarios
    ]
    return sorted(found, key=lambda row: (row["trial"]["scenario"], row["trial"]["seed"]))


def mean_span(values, sign=""):
    """Of shares, or with a sign of their differences."""
    return span(np.mean(values), np.clip(mean_interval(list(values)), -1 if sign else 0, 1).tolist(), sign)


def after_a_counter(rows):
    return np.array([row["audit"]["counter_win_rate"] for row in rows])


def against_players(rows):
    """A row for each trial, and a column for each stand-in."""
    return np.array([[row["audit"]["opponents"][name] for name in STAND_INS] for row in rows])


def feel(rows, name):
    return np.array([row["audit"]["feel"][name] for row in rows])


def leagues():
    lines = []
    for scenario, training in product(("guards", "breach", "skirmish", "juggernaut"), (LEAGUE, ONE_OPPONENT)):
        if rows := league_rows(training, scenario):
            unmet = [row["audit"]["opponents"][row["left_out"]] for row in rows if row["left_out"]]
            lines.append(
                (
                    f"`{scenario}`",
                    f"{training}, {rows[0]['trial']['budget']:,} games",
                    f"{100 * against_players(rows).mean(axis=0).min():.1f}",
                    f"{100 * np.mean(unmet):.1f}" if unmet else "",
                    mean_span(after_a_counter(rows)),
                    f"{np.mean([row['lines'] for row in rows]):.0f}",
                    f"{feel(rows, 'reversals_per_minute').mean():.0f}",
                    f"{feel(rows, 'huddling').mean():.0%}",
                )
            )
    heading = "Hardest stand-in", "Style left out", "After a counter", "Lines", "Reversals", "Huddling"
    return table(("Preset", "Trained by", *heading), lines)


def league_choices():
    ours, lines = league_rows(LEAGUE, "guards", "breach"), []
    for training in CHOICES:
        rows = league_rows(training, "guards", "breach")
        gaps = (
            measure(rows) - measure(ours)
            for measure in (after_a_counter, lambda each: against_players(each).mean(axis=1))
        )
        lines.append(
            (training.removeprefix("league, ").capitalize(), *(mean_span(each, "+") for each in gaps))
        )
    return table(("Instead", "After a counter", "Against the stand-ins"), lines)


def race_parts():
    lines = []
    for scenario, training in product(("guards", "juggernaut"), (RACE, NO_LIBRARY, NO_HABITS)):
        rows = league_rows(training, scenario)
        habits = (f"{feel(rows, name).mean():.0%}" for name in ("huddling", "idling"))
        reversals = f"{feel(rows, 'reversals_per_minute').mean():.0f}"
        lines.append(
            (f"`{scenario}`", training, mean_span(against_players(rows).mean(axis=1)), reversals, *habits)
        )
    return table(("Preset", "Search", "Win rate", "Reversals", "Huddling", "Idling"), lines)


def godot_parity():
    cells = {}
    for row in stored(EXPERIMENTS / "godot.jsonl"):
        scene, squad, player, jitter = row["trial"].values()
        moved, simulator = (100 * row[each]["win_rate"] for each in ("godot", "simulator"))
        bold = "**" if abs(moved - simulator) > 10 else ""
        cells[squad, jitter, player, scene] = f"{bold}{moved:.0f}{bold}"
        cells[squad, jitter, player, "simulator"] = f"{simulator:.0f}"
    lines = [
        (
            squad + (", off their posts" if jitter else ""),
            *(
                " / ".join(cells[squad, jitter, player, each] for each in (*godot.SCENES, "simulator"))
                for player in godot.PLAYERS
            ),
        )
        for squad, jitter in [*product(godot.squads(), [0]), *product(godot.JITTERED, [godot.JITTER])]
    ]
    return table(("Guards", *(f"Against `{player}`" for player in godot.PLAYERS)), lines)


def _of_learners(what, key, budget=0, form=".0%"):
    rows = stored(EXPERIMENTS / "learners.jsonl")
    values = [row[key] for row in rows if (row["trial"]["what"], row["trial"]["budget"]) == (what, budget)]
    mean = f"{np.mean(values):{form}}"
    return mean if min(values) == max(values) else f"{mean} ({min(values):{form}} to {max(values):{form}})"


def learners():
    names = {
        "random": "Random actions",
        "ppo": "PPO, for 2 million steps",
        "evolved": "`evolve`, for 200,000 games",
    }
    lines = [
        (
            name,
            _of_learners(what, "win_rate"),
            _of_learners(what, "worst"),
            _of_learners(what, "seconds", form=".0f"),
        )
        for what, name in names.items()
    ]
    return (
        f"{table(('In `juggernaut`', 'Win rate', 'Worst case', 'CPU-seconds'), lines)}\n"
        "After a million steps of self-play in `skirmish`, a policy wins "
        f"{_of_learners('self-play', 'win_rate')} of its games against itself at a quarter of that, and "
        f"{_of_learners('self-play', 'against_players')} against `players`.\n"
    )


def distilling():
    columns = [("distilled", "win_rate"), ("race", "win_rate"), ("league", "win_rate")]
    lines = [
        (
            f"{budget:,}",
            *(_of_learners(*each, budget) for each in columns),
            _of_learners("distilled", "lines", budget, ".0f"),
        )
        for budget in BUDGETS
    ]
    return (
        f"`influence` wins {_of_learners('influence', 'win_rate')}, and its imitation "
        f"{_of_learners('distilled', 'imitation', BUDGETS[0])} before any search.\n\n"
        f"{table(('Games', 'Distilled', 'The race', 'The league', 'Lines, when distilled'), lines)}"
    )


WRITERS = learners, distilling, godot_parity, ablation, leagues, league_choices, race_parts
