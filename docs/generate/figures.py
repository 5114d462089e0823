"""Tables of our own experiments."""

import csv
from pathlib import Path
from statistics import fmean

from docs.generate.markdown import span, table
from fireteam.storage.study_folder import StudyFolder
from fireteam.studies.claims.claim import p_text
from fireteam.studies.findings import findings_of
from fireteam.studies.plan import plan_study
from fireteam.studies.reading import read_study
from fireteam.studies.study_run import finished_study

EXPERIMENTS = Path(__file__).parents[2] / "experiments"


def stored_findings(source, folder):
    file, results = read_study(source, {}), StudyFolder(folder).results
    finished = finished_study(source, file, plan_study(file), results)
    if finished is None:
        raise LookupError(
            f"{file.name}: {folder} lacks results for some of its runs. "
            f"To play them, run: fireteam study {source} --out {folder}"
        )
    return findings_of(*finished, results)


def findings(name):
    return stored_findings(EXPERIMENTS / name, EXPERIMENTS).parts


def with_draws(sample):
    return span(sample.mean, sample.ci95), f"{100 * sample.draw_rate:.0f}"


def encounters():
    with (EXPERIMENTS / "encounters.csv").open(encoding="utf-8", newline="") as file:
        found = list(csv.DictReader(file))
    players = [key for key in found[0] if key.startswith("player:")]

    def cells(row):
        rates = [float(row[key]) for key in players]
        shares = (f"{share:.0%}" for share in (*rates, sum(rates) / len(rates), float(row["draws"])))
        feel = f"{float(row['reversals']):.0f}", f"{float(row['huddling']):.0%}"
        return f"`{row['preset']}`", row["squad"], *shares, *feel

    styles = (key.removeprefix("player:").capitalize() for key in players)
    return table(
        ("Preset", "Squad", *styles, "Mean", "Draws", "Reversals", "Huddling"), list(map(cells, found))
    )


def searches():
    (part,) = findings("search.toml").values()
    rows = [
        (
            each.first.cell.labels["scenario"].removeprefix("juggernaut-"),
            *with_draws(each.first),
            *with_draws(each.second),
            span(each.test.difference, each.test.ci95, "+"),
            p_text(each.corrected_p),
        )
        for each in part.contrasts
    ]
    return table(("Environment", "The paper's", "Draws", "The race", "Draws", "Gain", "Holm's p"), rows)


def callouts():
    (part,) = findings("callouts.toml").values()
    gains = [("", "")] + [
        (span(each.test.difference, each.test.ci95, "+"), p_text(each.corrected_p)) for each in part.contrasts
    ]
    rows = [
        (sample.cell.labels["messages"], *with_draws(sample), *gain)
        for sample, gain in zip(part.samples, gains, strict=True)
    ]
    return table(("Messages", "Win rate", "Draws", "Gain", "Holm's p"), rows)


def ordered():
    parts = findings("made-to-order.toml")
    targets = [
        (
            f"Target of {sample.cell.labels['target_win_rate']}",
            ", ".join(f"{100 * rate:.1f}" for rate in sample.rates),
            f"{100 * sample.draw_rate:.1f}",
        )
        for sample in parts["target"].samples
    ]
    others = [
        (
            f"{title} {next(iter(sample.cell.labels.values()))}",
            span(sample.mean, sample.ci95),
            f"{100 * sample.draw_rate:.1f}",
        )
        for name, title in (
            ("improved", "The example,"),
            ("unseen", "Unseen, after training on"),
        )
        for sample in parts[name].samples
    ]
    return table(("Squad", "Win rate", "Draws"), targets + others)


def doom():
    with (EXPERIMENTS / "doom.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))

    def cell(squad, skill):
        scores = [
            (int(row["score"]), int(row["enemy_score"]))
            for row in rows
            if (row["squad"], row["skill"]) == (squad, skill)
        ]
        sides = (f"{fmean(each):.0f} ({min(each)} to {max(each)})" for each in zip(*scores, strict=True))
        return f"{' : '.join(sides)}, {sum(own > other for own, other in scores)} of {len(scores)} won"

    squads, skills = (dict.fromkeys(row[key] for row in rows) for key in ("squad", "skill"))
    lines = [(squad, *(cell(squad, skill) for skill in skills)) for squad in squads]
    return table(("Mean (least to most)", *(f"Bots at {skill}" for skill in skills)), lines)


WRITERS = (
    encounters,
    searches,
    callouts,
    ordered,
    doom,
)
