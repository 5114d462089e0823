"""The source files of an export: a squad's tactics, and its target's runtime."""

from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

import jinja2

from fireteam.exports.code_generator import Writer
from fireteam.exports.constants import (
    Figures,
    agent_figures,
    firepower_tables,
    gun_figures,
    loadout_of,
    rule_figures,
    weapon_bands,
)
from fireteam.exports.packaging import Packaging
from fireteam.exports.targets import Target
from fireteam.exports.terrain import terrain_text
from fireteam.scenario.model import Scenario
from fireteam.scenario.rules import Rules
from fireteam.scenario.stage import Stage
from fireteam.tactics.node import Need
from fireteam.tactics.squad import Squad

DEFAULT_NAMESPACE = "Fireteam"

_HOME = files("fireteam.exports")


def runtime_files(packaging: Packaging, namespace: str) -> dict[str, str]:
    files = {}
    for folder, place in packaging.runtimes.items():
        for name, text in _texts_in(_HOME / "runtimes" / folder):
            files[place + name] = _in_namespace(text, namespace)
    return files


def _texts_in(folder: Traversable) -> Iterator[tuple[str, str]]:
    for each in sorted(folder.iterdir(), key=str):
        if each.is_file():
            yield each.name, each.read_text(encoding="utf-8")
        elif not each.name.startswith(("_", ".")):
            yield from ((f"{each.name}/{name}", text) for name, text in _texts_in(each))


def _in_namespace(text: str, namespace: str) -> str:
    return text.replace(f"\nnamespace {DEFAULT_NAMESPACE}\n", f"\nnamespace {namespace}\n")


class _ExportedAgent(NamedTuple):
    bot: int
    place: int  # On its side.
    name: str
    function: str
    figures: Figures
    loadout: dict[str, float]
    unlimited: list[str]


def tactics_text(
    squad: Squad, scenario: Scenario, stage: Stage, packaging: Packaging, name: str, namespace: str
) -> str:
    target, rules = packaging.target, stage.rules
    environment = jinja2.Environment(
        undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
    )
    environment.filters |= {"value": target.value, "word": target.word}
    template = (_HOME / "templates" / f"tactics{target.suffix}.jinja").read_text(encoding="utf-8")
    text = environment.from_string(template).render(
        _squad_parts(squad, scenario, rules, target) | _rule_parts(squad, scenario, rules),
        name=name,
        runtime=packaging.from_squads,
        terrain=terrain_text(scenario.plan, stage),
    )
    return _in_namespace(text, namespace)


def _squad_parts(squad: Squad, scenario: Scenario, rules: Rules, target: Target) -> dict[str, object]:
    writer, names = Writer(target), [agent.name for agent in squad.agents]
    functions = [
        writer.add_tree("role" if squad.plays else "agent", each.name, each.tree) for each in squad.agents
    ]
    plays = [
        (
            play,
            writer.add_tree("may_play", play.name, play.condition)
            if play.condition
            else target.symbol("null"),
        )
        for play in squad.plays
    ]
    agents = []
    for place, bot in enumerate(scenario.own_bots):
        own, figures = _usual_tree(squad, place), agent_figures(scenario, rules, bot, squad.handicap)
        agents.append(
            _ExportedAgent(bot, place, names[own], functions[own], figures, *loadout_of(scenario, rules, bot))
        )
    roles = dict(zip(names, functions, strict=True)) if squad.plays else {}
    return {"functions": writer.functions, "agents": agents, "roles": roles, "plays": plays}


def _usual_tree(squad: Squad, place: int) -> int:
    """Which tree an agent follows until it is given a role: with plays, its own in the first of them."""
    if not squad.plays:
        return place % len(squad.agents)
    roles = squad.plays[0].roles
    return [agent.name for agent in squad.agents].index(roles[place % len(roles)])


def _rule_parts(squad: Squad, scenario: Scenario, rules: Rules) -> dict[str, object]:
    weighs = any(tree.uses(need) for tree in squad.trees for need in (Need.INFLUENCE, Need.FOOTWORK))
    return {
        "first_enemy": scenario.other_bots[0],
        "weapons": list(scenario.weapons),
        "pickups": [name for name, weapon in scenario.weapons.items() if weapon.pickup_rounds > 0],
        "guns": gun_figures(scenario),
        "bands": weapon_bands(scenario, rules),
        "figures": rule_figures(scenario, rules),
        "markers": {marker.label: (marker.x, marker.y) for marker in scenario.plan.markers},
        "routes": {route.name: route.points for route in scenario.plan.routes},
        "firepower": firepower_tables(scenario, rules) if weighs else [],
        "firepower_steps": rules.strength_steps_per_length if weighs else 0.0,
    }
