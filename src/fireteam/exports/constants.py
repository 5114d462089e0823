"""The scenario's numbers that an exported squad needs, in lengths and seconds."""

import math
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
from fireteam.teams.fighting import FIGHTING

Figures = dict[str, float | bool | str]

_DIGITS = 9
_OF_A_PROFILE = ("radius", "view_cosine", "sideways_pace", "backward_pace", "crouched_pace")
_SWITCHES = ("shares", "feels_hits", "collects_items", "knows_items")
_AS_STATED = (
    *("view_distance", "hearing", "notice_time", "footstep_range", "turn_rate", "aim_tolerance"),
    *("moving_spread", "suppressed_spread", "settling_spread"),
)
_OF_A_WEAPON = (
    *("damage", "pellets", "spread", "speed", "reload_time", "sound_range"),
    *("fuse", "blast_damage", "blast_radius"),
)
_OF_FOOTWORK = ("closing", "cohesion", "crowded_above", "caution", "weaving", "alarm", "restlessness")


class Band(NamedTuple):
    up_to: float
    weapons: tuple[str, ...]


def agent_figures(scenario: Scenario, rules: Rules, bot: int, handicap: Handicap) -> Figures:
    profile = rules.profiles[bot]
    in_ticks = {
        "memory": profile.memory_ticks,
        "persistence": profile.persistence_ticks,
        "reaction": profile.reaction_ticks + ticks(handicap.reaction),
        "think_every": rules.think_ticks,
        "time_limit": rules.tick_limit,
        "searches_for": profile.memory_ticks + profile.search_ticks,
        "suspects_for": SUSPICIOUS_SHARE * profile.search_ticks,
        "suppression_time": profile.suppression_ticks,
        "settling_time": profile.settling_ticks,
    }
    numbers = {
        "speed": profile.speed * TICKS_PER_SECOND,
        "acceleration": scenario.bots[bot].acceleration or LARGEST,
        "standoff": standoff(profile),
        "weapon_range": good_range(rules, bot),
        "blast_clearance": _blast_radius(rules) + CLEAR_OF_THE_BLAST_IN_RADII * profile.radius,
        "full_health": profile.health,
        "aim_noise": round(math.degrees(profile.aim_noise), _DIGITS),
        "added_aim_noise": handicap.aim,
        "most_firing": min(profile.most_firing, handicap.firing or MAX_BOTS),
        **{name: count / TICKS_PER_SECOND for name, count in in_ticks.items()},
        **{name: getattr(profile, name) for name in _OF_A_PROFILE},
        **{name: getattr(scenario.bots[bot], name) for name in _AS_STATED},
    }
    return {
        "targeting": scenario.bots[bot].targeting,
        "first_weapon": list(scenario.weapons)[profile.first_weapon],
        **{name: float(value) for name, value in numbers.items()},
        **{name: bool(getattr(profile, name)) for name in _SWITCHES},
    }


def loadout_of(scenario: Scenario, rules: Rules, bot: int) -> tuple[dict[str, float], list[str]]:
    """The rounds that it starts with, and the weapons that never run out."""
    profile, weapons = rules.profiles[bot], list(enumerate(scenario.weapons))
    rounds = {name: float(profile.rounds[index]) for index, name in weapons if profile.rounds[index]}
    return rounds, [name for index, name in weapons if name in rounds and not profile.spends_rounds[index]]


def _blast_radius(rules: Rules) -> float:
    grenade = grenade_of(rules)
    return 0.0 if grenade == NONE else rules.weapons[grenade].modes[0].blast_radius


def rule_figures(scenario: Scenario, rules: Rules) -> Figures:
    enemy, zone, plan = rules.profiles[scenario.other_bots[0]], rules.objective, scenario.plan
    numbers = {
        "ticks_per_second": TICKS_PER_SECOND,
        "far_distance": rules.far_distance,
        "radio_every": rules.radio_ticks / TICKS_PER_SECOND,
        "radio_delay": rules.radio_delay / TICKS_PER_SECOND,
        "radio_loss": rules.radio_loss,
        "enemy_health": enemy.health,
        "enemy_speed": enemy.speed * TICKS_PER_SECOND,
        "enemy_footstep_range": enemy.footstep_range,
        "zone_x": zone.x,
        "zone_y": zone.y,
        "zone_radius": zone.radius,
        "map_x": plan.origin[0],
        "map_y": plan.origin[1],
        "map_units": 1 / plan.unit,
        **{name: getattr(FIGHTING, name) for name in _OF_FOOTWORK},
    }
    return {
        "grenade": scenario.grenade or "",
        "enemy_weapon": list(scenario.weapons)[enemy.first_weapon],
        **{name: float(value) for name, value in numbers.items()},
        "is_encounter": bool(rules.is_encounter),
        "has_zone": bool(zone.has_place),
        "zone_scores": bool(rules.scoring == Scoring.HOLDING),
        "defending": bool(zone.defender == rules.profiles[scenario.own_bots[0]].side),
    }


def gun_figures(scenario: Scenario) -> dict[str, Figures]:
    """Of each weapon's first way of firing."""
    guns: dict[str, Figures] = {}
    for name, weapon in scenario.weapons.items():
        numbers = {
            "interval": 1 / weapon.shots_per_second,
            "reach": weapon_reaches(scenario)[name],
            "effective_range": weapon.effective_range or weapon.range or LARGEST,
            "magazine": weapon.magazine or LARGEST,
            "rounds": weapon.rounds_per_shot,
            **{key: getattr(weapon, key) or 0 for key in _OF_A_WEAPON},
        }
        guns[name] = {"name": name} | {key: float(value) for key, value in numbers.items()}
    return guns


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
