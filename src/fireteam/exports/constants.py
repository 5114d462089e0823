"""The scenario's numbers that an exported squad needs, in lengths and seconds."""

from itertools import groupby
from typing import NamedTuple

from fireteam.brains.positions import standoff
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.jit.records import as_numpy
from fireteam.scenario.model import Scenario
from fireteam.scenario.rules import (
    BEST_MODE,
    DISTANCE_STEPS,
    MODES,
    ROUNDS_STEPS,
    STRENGTH_ROWS,
    STRENGTH_STEPS,
    Rules,
)
from fireteam.tactics.instructions import LARGEST


class Band(NamedTuple):
    up_to: float
    weapons: tuple[str, ...]


def agent_figures(rules: Rules, bot: int) -> dict[str, float]:
    profile = rules.profiles[bot]
    in_ticks = {
        "memory": profile.memory_ticks,
        "persistence": profile.persistence_ticks,
        "reaction": profile.reaction_ticks,
        "think_every": rules.think_ticks,
    }
    lengths = {
        "radius": profile.radius,
        "speed": profile.speed * TICKS_PER_SECOND,
        "standoff": standoff(profile),
    }
    figures = lengths | {name: ticks / TICKS_PER_SECOND for name, ticks in in_ticks.items()}
    return {name: float(value) for name, value in figures.items()}


def weapon_bands(scenario: Scenario, rules: Rules) -> list[Band]:
    """The weapons from best to worst at each range, judged by their first mode with one pickup's rounds."""
    names = list(scenario.weapons)

    def score(weapon: int, step: int) -> tuple[float, int]:
        stock = rules.weapons[weapon]
        column = round(min((stock.pickup_rounds or stock.most_rounds) / stock.most_rounds, 1) * ROUNDS_STEPS)
        return rules.tables[weapon * MODES].scores[step * (ROUNDS_STEPS + 1) + column], weapon

    def ranking(step: int) -> tuple[str, ...]:
        return tuple(
            names[weapon]
            for _, weapon in sorted((score(each, step) for each in range(len(names))), reverse=True)
        )

    bands = [
        Band(float((max(steps) + 0.5) * rules.far_distance / DISTANCE_STEPS), order)
        for order, steps in groupby(range(DISTANCE_STEPS + 1), ranking)
    ]
    return [*bands[:-1], bands[-1]._replace(up_to=LARGEST)]


def firepower_tables(scenario: Scenario, rules: Rules) -> list[dict[str, list[float]]]:
    """For each bot and weapon, the damage a second at each step of distance. "" is a weapon not yet seen."""
    tables = []
    for bot in range(rules.bot_count):
        rates = as_numpy(rules.strengths[bot].rates).reshape(-1, STRENGTH_ROWS, STRENGTH_STEPS + 1)
        weapons = {name: index for index, name in enumerate(scenario.weapons)} | {
            "": rules.profiles[bot].first_weapon
        }
        tables.append({name: rates[index, BEST_MODE].tolist() for name, index in weapons.items()})
    return tables
