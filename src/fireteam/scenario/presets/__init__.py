"""The built-in scenarios, as the tables that a file would hold."""

import tomllib
from copy import deepcopy
from typing import Any

from fireteam.core.shipped import shipped_text

_ENEMY_SIGHT_FACTOR = 2  # GP paper, VI.
_SIGHTS = {
    f"juggernaut-fov{field}-view{distance}": (field, distance)
    for field in (90, 180)
    for distance in (50, 200, 350, 500)
}

ENVIRONMENTS = tuple(_SIGHTS)
_TEAM_SIZES = {f"deathmatch-{size}v{size}": size for size in (4, 5)}
ENCOUNTERS = ("guards", "breach", "skirmish")
PRESETS = ("juggernaut", *ENVIRONMENTS, *_TEAM_SIZES, "raven", *ENCOUNTERS)
_RAVEN_BOTS = 6


def preset_tables(name: str) -> dict[str, Any]:
    if name in ENCOUNTERS:
        return _encounter(name)
    tables = _read("juggernaut")
    if name in _SIGHTS:
        field, distance = _SIGHTS[name]
        tables["sides"]["squad"].update(field_of_view=field, view_distance=distance)
        tables["sides"]["enemy"].update(field_of_view=field, view_distance=_ENEMY_SIGHT_FACTOR * distance)
    elif name in _TEAM_SIZES:
        tables = _read("deathmatch")
        team = tables["sides"]["team"] | {"count": _TEAM_SIZES[name]}
        tables["sides"] = {"blue": team, "red": deepcopy(team)}
    elif name == "raven":
        tables = _read(name) | {"weapons": tables["weapons"]}
        bot = tables["sides"]["bot"]
        tables["sides"] = {f"bot{number}": deepcopy(bot) for number in range(1, _RAVEN_BOTS + 1)}
    return tables


def _encounter(name: str) -> dict[str, Any]:
    """Its bots start from the body that all three share, and it has those of their weapons that it uses."""
    tables, common = _read(name), _read("encounters")
    sides = {side: deepcopy(common["body"]) | keys for side, keys in tables["sides"].items()}
    bots = [bot for side in sides.values() for bot in (side, *side.get("agents", {}).values())]
    used = {weapon for bot in bots for weapon in bot.get("loadout", ())}
    weapons = {weapon: keys for weapon, keys in common["weapons"].items() if weapon in used}
    return tables | {"sides": sides, "weapon_choice": common["weapon_choice"], "weapons": weapons}


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(shipped_text(f"scenario/presets/{name}.toml"))
