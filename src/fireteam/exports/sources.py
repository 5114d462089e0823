"""The source files of an export: a squad's tactics, and its target's runtime."""

from importlib.resources import files
from typing import NamedTuple

import jinja2

from fireteam.exports.code_generator import Writer
from fireteam.exports.constants import (
    agent_figures,
    firepower_tables,
    objective_facts,
    rule_figures,
    weapon_bands,
    weapon_reaches,
)
from fireteam.exports.targets import TARGETS, Target
from fireteam.scenario.model import Scenario
from fireteam.scenario.rules import Rules
from fireteam.tactics.node import Need
from fireteam.tactics.squad import Squad

DEFAULT_NAMESPACE = "Fireteam"

_HOME = files("fireteam.exports")


def source_files(
    squad: Squad, scenario: Scenario, rules: Rules, language: str, namespace: str
) -> dict[str, str]:
    target = TARGETS[language]
    runtime = (each for each in (_HOME / "runtimes" / language).iterdir() if each.is_file())
    sources = {each.name: each.read_text(encoding="utf-8") for each in sorted(runtime, key=str)}
    sources = {target.tactics_file: _tactics(squad, scenario, rules, language)} | sources
    opening = f"\nnamespace {DEFAULT_NAMESPACE}\n"
    return {name: text.replace(opening, f"\nnamespace {namespace}\n") for name, text in sources.items()}


class _ExportedAgent(NamedTuple):
    bot: int
    place: int  # On its side.
    name: str
    function: str
    targeting: str
    figures: dict[str, float]


def _tactics(squad: Squad, scenario: Scenario, rules: Rules, language: str) -> str:
    target = TARGETS[language]
    environment = jinja2.Environment(
        undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
    )
    environment.filters |= {
        "text": target.text,
        "number": lambda number: target.number(float(number)),
        "word": target.word,
        "truth": lambda holds: target.symbol(str(holds).lower()),
    }
    template = (_HOME / "templates" / f"{target.tactics_file}.jinja").read_text(encoding="utf-8")
    return environment.from_string(template).render(
        _squad_parts(squad, scenario, rules, target) | _rule_parts(squad, scenario, rules)
    )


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
        own, figures = _usual_tree(squad, place), agent_figures(rules, bot, squad.handicap)
        agents.append(
            _ExportedAgent(bot, place, names[own], functions[own], scenario.bots[bot].targeting, figures)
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
    weighs = any(tree.uses(Need.INFLUENCE) for tree in squad.trees)
    has_drills = scenario.grenade is not None or any(tree.uses(Need.DRILLS) for tree in squad.trees)
    return {
        "first_enemy": scenario.other_bots[0],
        "weapons": list(scenario.weapons),
        "pickups": [name for name, weapon in scenario.weapons.items() if weapon.pickup_rounds > 0],
        "grenade": scenario.grenade or "",
        "reaches": weapon_reaches(scenario),
        "bands": weapon_bands(scenario, rules),
        "figures": rule_figures(rules),
        "facts": {"has_drills": has_drills} | objective_facts(rules, scenario.own_bots[0]),
        "markers": {marker.label: (marker.x, marker.y) for marker in scenario.plan.markers},
        "routes": {route.name: route.points for route in scenario.plan.routes},
        "firepower": firepower_tables(scenario, rules) if weighs else [],
        "firepower_steps": rules.strength_steps_per_length if weighs else 0.0,
    }
