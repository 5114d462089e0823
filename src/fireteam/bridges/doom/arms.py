"""Doom's rules as a scenario, so that the brains weigh Doom's weapons and not the simulator's."""

from typing import NamedTuple

from fireteam.core.errors import InputError
from fireteam.scenario.loading import load_scenario
from fireteam.scenario.model import Scenario
from fireteam.scenario.weapons import Weapon

TICS_PER_SECOND = 35
BODY_RADIUS = 16.0  # All lengths in this file are Doom's.
TOP_SPEED = 16.0 * TICS_PER_SECOND

_MOST_PLAYERS = 8
_ITEM_SECONDS = 30
_FIELD_OF_VIEW = 90
_HEALTH = 100
_FIRST_BULLETS = 50
_LENGTHS = ("speed", "blast_radius")
_BANDS = ("close", "medium", "far")


class Arm(NamedTuple):
    slot: int
    thing: int  # Its number in a map.
    figures: dict[str, float]
    liking: tuple[str, str, str]


# Each damage is a mean. Every player starts with the first weapon, the pistol, whose pickups are boxes of
# bullets. In deathmatch any other comes with 2.5 times its usual rounds, but only once in a life, so those
# are also the most that a player has. The chaingun adds its bullets to the pistol's.
ARMS = {
    "Pistol": Arm(
        2,
        2048,
        {"shots_per_second": 2.5, "damage": 10, "spread": 5.6, "pickup_rounds": 50, "most_rounds": 200},
        ("very poor",) * 3,
    ),
    "SuperShotgun": Arm(
        3,
        82,
        {
            "shots_per_second": 0.61,
            "damage": 10,
            "pellets": 20,
            "spread": 11.2,
            "rounds_per_shot": 2,
            "pickup_rounds": 20,
            "most_rounds": 20,
        },
        ("best", "good", "poor"),
    ),
    "Chaingun": Arm(
        4,
        2002,
        {"shots_per_second": 8.75, "damage": 10, "spread": 5.6, "pickup_rounds": 50, "most_rounds": 100},
        ("good", "best", "best"),
    ),
    "RocketLauncher": Arm(
        5,
        2003,
        {
            "shots_per_second": 1.75,
            "damage": 90,
            "speed": 700,
            "blast_damage": 64,
            "blast_radius": 112,
            "pickup_rounds": 5,
            "most_rounds": 5,
        },
        ("very poor", "best", "good"),
    ),
    "PlasmaRifle": Arm(
        6,
        2004,
        {"shots_per_second": 11.7, "damage": 22.5, "speed": 875, "pickup_rounds": 100, "most_rounds": 100},
        ("best", "best", "poor"),
    ),
}


def scale_of(scenario: Scenario) -> float:
    """How many of Doom's units make one of the scenario's units of length."""
    return BODY_RADIUS / scenario.largest_radius


def arms_of(scenario: Scenario) -> list[Arm]:
    """Match each weapon to the most similar unused Doom weapon. The first one carried becomes the pistol."""
    if len(scenario.weapons) > len(ARMS):
        raise InputError(f"weapons: Doom has {len(ARMS)} to stand in for them, and the scenario has more.")
    free, first = dict(ARMS), _first_weapon(scenario)
    pistol = free.pop("Pistol")
    return [
        pistol
        if name == first
        else free.pop(_likeness(weapon) if _likeness(weapon) in free else list(free)[-1])
        for name, weapon in scenario.weapons.items()
    ]


def doom_scenario(scenario: Scenario, seconds: float) -> Scenario:
    """The scenario with Doom's bodies, weapons and items.

    It keeps its own level, sides, names, radio, memory and reactions.
    """
    if len(scenario.sides) != 2 or len(scenario.bots) > _MOST_PLAYERS:
        raise InputError(f"sides: a Doom match has two, with {_MOST_PLAYERS} bots in all at most.")
    scale, first = scale_of(scenario), _first_weapon(scenario)
    tables = scenario.model_dump(warnings=False)
    tables["game"] = {"end": "time", "time_limit": seconds, "respawn": 1, "random_starts": True}
    tables["game"]["think_interval"] = scenario.game.think_interval
    tables["game"]["side"] = scenario.game.side
    tables["health_pack"] = {"health": 25, "respawn": _ITEM_SECONDS}
    tables["armour"] = {"absorbs": 1 / 3, "pickup": 100, "most": 100, "respawn": _ITEM_SECONDS}
    body = {
        "health": _HEALTH,
        "armour": 0,
        "recovery": 0,
        "radius": scenario.largest_radius,
        "speed": TOP_SPEED / scale,
    }
    body |= {"field_of_view": _FIELD_OF_VIEW, "view_distance": scenario.plan.width + scenario.plan.height}
    for side in tables["sides"].values():
        for bot in (side, *side.get("agents", {}).values()):
            bot |= body | {"loadout": {first: _FIRST_BULLETS}, "collects_items": True}
    for (name, weapon), arm in zip(scenario.weapons.items(), arms_of(scenario), strict=True):
        figures = {key: value / scale if key in _LENGTHS else value for key, value in arm.figures.items()}
        figures |= {"respawn": _ITEM_SECONDS} | ({} if weapon.pickup_rounds else {"pickup_rounds": 0})
        tables["weapons"][name] = figures | dict(zip(_BANDS, arm.liking, strict=True))
    return load_scenario(Scenario.model_validate(tables))


def _first_weapon(scenario: Scenario) -> str:
    return next(name for name in scenario.weapons if name in scenario.own_side.loadout)


def _likeness(weapon: Weapon) -> str:
    if weapon.blast_damage:
        return "RocketLauncher"
    if weapon.speed:
        return "PlasmaRifle"
    return "SuperShotgun" if weapon.pellets > 1 else "Chaingun"
