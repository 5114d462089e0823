"""The references of the tactics language, and of the files that users write."""

import json
import re
from typing import get_args, get_origin

import fireteam
from docs.generate.markdown import table
from fireteam.scenario.fields import Table
from fireteam.scenario.stored_plan import StoredPlan
from fireteam.search.techniques import Techniques
from fireteam.studies.choices import Choices
from fireteam.tactics.instructions import Op
from fireteam.tactics.node import Type
from fireteam.tactics.node_table import EXTRA_SETS, RULE_SETS, TACTICAL
from fireteam.tactics.nodes import nodes_to_search
from fireteam.teams.settings import Brain, Formation, Group, Phase, Thresholds


def nodes():
    found = nodes_to_search(fireteam.load_scenario("juggernaut"))
    groups = {kind.name.title(): [node for node in found if node.type is kind] for kind in Type}
    return "\n".join(
        f"### {name} ({len(rows)})\n\n{node_table(rows)}" for name, rows in groups.items() if rows
    )


def capitalised(text):
    """With `{marker}` as MARKER."""
    return re.sub(r"\{(\w+)\}", lambda blank: blank[1].upper(), text)


def takes(node):
    """What is written after a node, which for some is not what a tree has under it."""
    if node.op is Op.SAY:
        return "a line in quotes"
    children = node.children[node.op is Op.WISH : len(node.children) - node.is_manner]
    return ", ".join(child.name.lower() for child in children)


def node_table(group):
    rows = [
        (f"`{capitalised(node.name).replace(':', ' ')}`", takes(node), capitalised(node.meaning))
        for node in group
    ]
    return table(("Node", "Takes", "Meaning"), rows)


def tactical_sections():
    titles = {
        "actions": lambda node: node.type is Type.ACTION and not node.is_manner,
        "manners, which follow a goal": lambda node: node.is_manner,
        "places, which are the wishes of `spot(...)`": lambda node: node.type is Type.PLACE,
        "conditions": lambda node: node.type is Type.CONDITION,
        "positions": lambda node: node.type is Type.POSITION,
        "environment readings": lambda node: node.type is Type.ENVIRONMENT,
    }
    return [
        f"#### `{TACTICAL}`: {title}\n\n{node_table(filter(test, EXTRA_SETS[TACTICAL]))}"
        for title, test in titles.items()
    ]


def more_nodes():
    rows = [
        (name, f"`{node.name}`", node.type.name.lower(), node.meaning)
        for name, group in (EXTRA_SETS | RULE_SETS).items()
        for node in group
        if name != TACTICAL
    ]
    return "\n".join([table(("Set", "Node", "Type", "Meaning"), rows), *tactical_sections()])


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
        if name == "level":
            sections.append(section("`[level.plan]`", StoredPlan))
    return "\n".join(sections)


def team():
    models = {
        "The top of the file, and `[agents.N]`": Brain,
        "`[temperaments.NAME]`": Thresholds,
        "`[formations.NAME]`": Formation,
        "`[[maneuvers.NAME]]`": Phase,
        "A group of a phase": Group,
    }
    return "\n".join(section(title, model) for title, model in models.items())


def study():
    return section("Keys", Choices)


def techniques():
    rows = [
        (f"`{key}`", default_text(each), each.description) for key, each in Techniques.model_fields.items()
    ]
    return table(("Key", "Default", "Meaning"), rows)


WRITERS = nodes, more_nodes, scenario, team, study, techniques
