"""Rewrites the tables in the docs that derive from code or data. A test fails when they are out of date.

make docs
"""

import csv
import json
import re
from pathlib import Path
from statistics import fmean
from typing import get_args, get_origin

import fireteam
from fireteam.api.planning import plan_study
from fireteam.doctrine.settings import Brain, Formation, Group, Thresholds
from fireteam.scenario.fields import Table
from fireteam.search.techniques import Techniques
from fireteam.storage.study_folder import StudyFolder
from fireteam.studies.findings import findings_of
from fireteam.studies.reading import Choices, read_study
from fireteam.tactics.nodes import EXTRA_SETS, RULE_SETS, Type, nodes_to_search

HERE = Path(__file__).parent
EXPERIMENTS = HERE.parent / "experiments"
BLOCK = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join(f"| {' | '.join(cell.replace('|', '&#124;') for cell in line)} |\n" for line in lines)


def nodes():
    found = nodes_to_search(fireteam.load_scenario("juggernaut"))
    sections = []
    for kind in Type:
        rows = [
            (f"`{node.name}`", ", ".join(child.name.lower() for child in node.children), node.meaning)
            for node in found
            if node.type is kind
        ]
        sections.append(
            f"### {kind.name.title()} ({len(rows)})\n\n{table(('Node', 'Takes', 'Meaning'), rows)}"
        )
    return "\n".join(sections)


def more_nodes():
    rows = [
        (name, f"`{node.name}`", node.type.name.lower(), node.meaning)
        for name, group in (EXTRA_SETS | RULE_SETS).items()
        for node in group
    ]
    return table(("Set", "Node", "Type", "Meaning"), rows)


def default_text(field):
    value = field.default
    if field.is_required():
        return "required"
    if isinstance(value, bool | int | float):
        return f"`{str(value).lower()}`"
    return f"`{json.dumps(value)}`" if value else "none"


def section(title, model):
    rows = [(f"`{key}`", default_text(each), each.description) for key, each in model.model_fields.items()]
    return f"### {title}\n\n{model.__doc__}\n\n{table(('Key', 'Default', 'Meaning'), rows)}"


def scenario():
    sections = []
    for name, field in fireteam.Scenario.model_fields.items():
        title = f"`[{name}.NAME]`" if get_origin(field.annotation) is dict else f"`[{name}]`"
        models = get_args(field.annotation) or [field.annotation]
        sections += [section(title, model) for model in models if issubclass(model, Table)]
    return "\n".join(sections)


def team():
    models = {
        "The top of the file, and `[agents.N]`": Brain,
        "`[temperaments.NAME]`": Thresholds,
        "`[formations.NAME]`": Formation,
        "A group of a maneuver": Group,
    }
    return "\n".join(section(title, model) for title, model in models.items())


def study():
    return section("Keys", Choices)


def techniques():
    rows = [
        (f"`{key}`", default_text(each), each.description) for key, each in Techniques.model_fields.items()
    ]
    return table(("Key", "Default", "Meaning"), rows)


def findings(source, **changes):
    file = read_study(EXPERIMENTS / source if source.endswith(".toml") else source, changes)
    return findings_of(file, plan_study(file), StudyFolder(EXPERIMENTS).results).parts


def span(middle, ends, sign=""):
    return "{:{sign}.1f} ({:{sign}.1f} to {:{sign}.1f})".format(
        *(100 * each for each in (middle, *ends)), sign=sign
    )


def crossed(part, corner, as_differences=False):
    """A row for each value of the compared axis, and a column for each scenario."""
    gaps = {id(each.second): each.test for each in part.contrasts if as_differences}
    columns, rows = {}, {}
    for sample in part.samples:
        gap, labels = gaps.get(id(sample)), sample.cell.labels
        columns[labels.get("scenario", "Win rate").removeprefix("juggernaut-")] = None
        cell = span(gap.difference, gap.ci95, "+") if gap else span(sample.mean, sample.ci95)
        rows.setdefault(labels[part.part.compare], []).append(cell)
    return table((corner, *columns), [(name, *cells) for name, cells in rows.items()])


def searches():
    (part,) = findings("search.toml").values()
    return crossed(part, "Search")


def ablation():
    (part,) = findings("ablation.toml").values()
    return crossed(part, "Change", as_differences=True)


def callouts():
    (part,) = findings("callouts.toml").values()
    return crossed(part, "Messages")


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
            ("unseen", "Unseen, after 40,000 games on"),
            ("unseen_after_longer", "Unseen, after 160,000 games on"),
        )
        for sample in parts[name].samples
    ]
    return table(("Squad", "Win rate", "Draws"), targets + others)


def pilot():
    parts = findings("shared-perception", runs=3)
    rows = [
        (
            (scenario := each.first.cell.labels["scenario"]).removeprefix("juggernaut-"),
            *(
                ", ".join(f"{100 * rate:.1f}" for rate in sample.rates)
                for sample in (each.first, each.second)
            ),
            f"{100 * parts['generic'].sample(scenario).best.win_rate:.1f}",
        )
        for each in parts["evolved"].contrasts
    ]
    return table(("Environment", "Each run, without sharing", "With sharing", "The best generic team"), rows)


def results(experiment, heading):
    with (EXPERIMENTS / "influence.csv").open(newline="", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["experiment"] == experiment]
    lines = {}
    for row in rows:
        rate, low, high = (100 * float(row[key]) for key in ("win_rate", "low", "high"))
        cell = f"{rate:.1f} ({low:.1f} to {high:.1f}), {row['score']} : {row['enemy_score']}"
        lines.setdefault(row["case"].split()[-1] if experiment == "delay" else row["case"], []).append(cell)
    return table(heading, [(name, *cells) for name, cells in lines.items()])


def skills():
    return results("skill", ("Skill of both sides", "Open arena", "`rooms`"))


def maneuvers():
    return results("maneuver", ("Maneuver", "Open arena", "`rooms`"))


def mirrors():
    return results("mirror", ("Both sides", "Open arena"))


def delays():
    return results("delay", ("`radio.delay`, s", "Mixed", "Authoritarian"))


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


def refreshed(text):
    reference = nodes, more_nodes, scenario, team, study, techniques
    measured = skills, maneuvers, mirrors, delays, searches, ablation, callouts, ordered, pilot, doom
    writers = {writer.__name__: writer for writer in reference + measured}
    return BLOCK.sub(lambda found: found[1] + writers[found[2]]() + found[3], text)


if __name__ == "__main__":
    for page in HERE.glob("*.md"):
        page.write_text(refreshed(page.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
