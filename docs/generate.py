"""Rewrites the tables in the docs that derive from code or data. A test fails when they are out of date.

make docs
"""

import csv
import json
import re
from pathlib import Path
from typing import get_args, get_origin

import fireteam
from fireteam.doctrine.settings import Brain, Formation, Group, Thresholds
from fireteam.scenario.fields import Table
from fireteam.studies.reading import Choices
from fireteam.tactics.nodes import EXTRA_SETS, RULE_SETS, Type, nodes_to_search

HERE = Path(__file__).parent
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


def results(experiment, heading):
    with (HERE.parent / "experiments" / "influence.csv").open(newline="", encoding="utf-8") as file:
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


def refreshed(text):
    writers = {
        writer.__name__: writer
        for writer in (nodes, more_nodes, scenario, team, study, skills, maneuvers, mirrors, delays)
    }
    return BLOCK.sub(lambda found: found[1] + writers[found[2]]() + found[3], text)


if __name__ == "__main__":
    for page in HERE.glob("*.md"):
        page.write_text(refreshed(page.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
