"""The scenario's numbers that an exported squad needs, in lengths and seconds."""

from itertools import groupby
from typing import NamedTuple

from fireteam.bot.awareness import SUSPICIOUS_SHARE
from fireteam.bot.belief import NONE
from fireteam.brains.positions import standoff
from fireteam.core.limits import MAX_BOTS, TICKS_PER_SECOND
from fireteam.jit.records import as_numpy
from fireteam.pilot.arms import CLEAR_OF_THE_BLAST_IN_RADII, good_range
from fireteam.scenario.fields import ticks
from fireteam.scenario.model import Scenario
from fireteam.scenario.rules import (
    BEST_MODE,
    DISTANCE_STEPS,
    MODES,
    ROUNDS_STEPS,
    STRENGTH_ROWS,
    STRENGTH_STEPS,
    Rules,
    Scoring,
    grenade_of,
)
from fireteam.tactics.instructions import LARGEST
from fireteam.tactics.tree import Handicap


class Band(NamedTuple):
    up_to: float
    weapons: tuple[str, ...]


def agent_figures(rules: Rules, bot: int, handicap: Handicap) -> dict[str, float]:
    profile = rules.profiles[bot]
    in_ticks = {
        "memory": profile.memory_ticks,
        "persistence": profile.persistence_ticks,
        "reaction": profile.reaction_ticks + ticks(handicap.reaction),
        "think_every": rules.think_ticks,
        "time_limit": rules.tick_limit,
        "searches_for": profile.memory_ticks + profile.search_ticks,
        "suspects_for": SUSPICIOUS_SHARE * profile.search_ticks,
    }
    lengths = {
        "radius": profile.radius,
        "speed": profile.speed * TICKS_PER_SECOND,
        "standoff": standoff(profile),
        "weapon_range": good_range(rules, bot),
        "blast_clearance": _blast_radius(rules) + CLEAR_OF_THE_BLAST_IN_RADII * profile.radius,
    }
    others = {
        "full_health": profile.health,
        "added_aim_noise": handicap.aim,
        "most_firing": min(profile.most_firing, handicap.firing or MAX_BOTS),
    }
    figures = lengths | {name: count / TICKS_PER_SECOND for name, count in in_ticks.items()} | others
    return {name: float(value) for name, value in figures.items()}


def _blast_radius(rules: Rules) -> float:
    grenade = grenade_of(rules)
    return 0.0 if grenade == NONE else rules.weapons[grenade].modes[0].blast_radius


def rule_figures(rules: Rules) -> dict[str, float]:
    grenade = grenade_of(rules)
    throw_ticks = 0.0 if grenade == NONE else rules.weapons[grenade].modes[0].interval_ticks
    return {"ticks_per_second": float(TICKS_PER_SECOND), "throw_every": float(throw_ticks / TICKS_PER_SECOND)}


def objective_facts(rules: Rules, bot: int) -> dict[str, bool]:
    return {
        "has_zone": bool(rules.objective.has_place),
        "zone_scores": bool(rules.scoring == Scoring.HOLDING),
        "defending": bool(rules.objective.defender == rules.profiles[bot].side),
    }


def weapon_reaches(scenario: Scenario) -> dict[str, float]:
    """How far each weapon shoots, or is thrown."""
    return {
        name: float(max(mode.range or LARGEST for mode in weapon.modes))
        for name, weapon in scenario.weapons.items()
    }


def weapon_bands(scenario: Scenario, rules: Rules) -> list[Band]:
    """The guns from best to worst at each range, judged by their first mode with one pickup's rounds."""
    names, reaches = list(scenario.weapons), list(weapon_reaches(scenario).values())
    guns = [index for index, weapon in enumerate(scenario.weapons.values()) if not weapon.fuse]

    def score(weapon: int, step: int) -> tuple[float, int]:
        if step * rules.far_distance / DISTANCE_STEPS > reaches[weapon]:
            return -1.0, weapon
        stock = rules.weapons[weapon]
        column = round(min((stock.pickup_rounds or stock.most_rounds) / stock.most_rounds, 1) * ROUNDS_STEPS)
        return rules.tables[weapon * MODES].scores[step * (ROUNDS_STEPS + 1) + column], weapon

    def ranking(step: int) -> tuple[str, ...]:
        return tuple(
            names[weapon] for _, weapon in sorted((score(each, step) for each in guns), reverse=True)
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
