"""The source files of an export: a squad's tactics, and its target's runtime."""

from importlib.resources import files

import jinja2

from fireteam.exports.code_generator import Writer
from fireteam.exports.constants import agent_figures, firepower_tables, weapon_bands
from fireteam.exports.targets import TARGETS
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


def _tactics(squad: Squad, scenario: Scenario, rules: Rules, language: str) -> str:
    target = TARGETS[language]
    writer = Writer(target)
    functions = [writer.add_agent(agent) for agent in squad.agents]
    places = {bot: place % len(squad.agents) for place, bot in enumerate(scenario.own_bots)}
    environment = jinja2.Environment(
        undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
    )
    environment.filters |= {"text": target.text, "number": target.number, "word": target.word}
    template = (_HOME / "templates" / f"{target.tactics_file}.jinja").read_text(encoding="utf-8")
    weighs = any(agent.tree.uses(Need.INFLUENCE) for agent in squad.agents)
    return environment.from_string(template).render(
        functions=writer.functions,
        agents=[
            (
                bot,
                squad.agents[place].name,
                functions[place],
                scenario.bots[bot].targeting,
                agent_figures(rules, bot),
            )
            for bot, place in places.items()
        ],
        first_enemy=scenario.other_bots[0],
        weapons=list(scenario.weapons),
        pickups=[name for name, weapon in scenario.weapons.items() if weapon.pickup_rounds > 0],
        bands=weapon_bands(scenario, rules),
        firepower=firepower_tables(scenario, rules) if weighs else [],
        firepower_steps=float(rules.strength_steps_per_length) if weighs else 0.0,
    )
