"""Laying a file's tables, or single settings, over those of another scenario."""

from collections.abc import Mapping
from typing import Any

from fireteam.core.errors import InputError, suggest
from fireteam.level.readers import SHIPPED
from fireteam.scenario.levels import HOW_TO_READ, SOURCES

Tables = dict[str, Any]

_REPLACED_WHOLE = ("loadout",)
_NAMED_ENTRIES = ("sides", "weapons")
_POSTS = ("start", "facing")
_REMOVABLE = (*_NAMED_ENTRIES, "agents", "markers", "routes", "meaning")
_OPTIONAL = (
    "respawn",
    "score_limit",
    "armour",
    "second",
    "starts",
    "items",
    "start",
    "facing",
    "defender",
    *HOW_TO_READ,
)


def lower_keys(value: Any, source: str) -> Any:
    if isinstance(value, list | tuple):
        return [lower_keys(entry, source) for entry in value]
    if not isinstance(value, Mapping):
        return value
    lowered: Tables = {}
    for key, entry in value.items():
        if str(key).lower() in lowered:
            raise InputError(f"{source}: '{key}' is given twice. Keys are the same in any letter case.")
        lowered[str(key).lower()] = lower_keys(entry, source)
    return lowered


def extend(base: Tables, changes: Tables, name: str = "") -> None:
    """Tables merge key by key, and anything else is replaced."""
    if not name and isinstance(level := changes.get("level"), dict):
        _forget_posts(base, level)
    _drop_agents(base, changes.get("count"))
    for key in sorted(changes, key=lambda key: key not in SOURCES):
        value = changes[key]
        if isinstance(value, dict) and isinstance(base.get(key), dict) and key not in _REPLACED_WHOLE:
            extend(base[key], value, key)
        else:
            _put(base, name, key, value)


def set_keys(tables: Tables, settings: Mapping[str, object]) -> None:
    _forget_posts(tables, {key.lower().removeprefix("level."): value for key, value in settings.items()})
    counts = {key.lower(): value for key, value in settings.items()}
    for name, side in tables["sides"].items() if isinstance(tables.get("sides"), dict) else ():
        _drop_agents(side, counts.get(f"sides.{name}.count", counts.get("sides.*.count")))
    # A new level comes first, wherever it is listed, so that it wipes no setting that is meant for it.
    for key in sorted(settings, key=lambda key: key.lower().rpartition(".")[2] not in SOURCES):
        set_key(tables, key, settings[key])


def set_key(tables: Tables, key: str, value: object) -> None:
    *path, last = key.lower().split(".")
    table, name = tables, ""
    for depth, part in enumerate(path):
        if part == "*" and name in _NAMED_ENTRIES:
            for entry in list(table):
                set_key(table[entry], ".".join([*path[depth + 1 :], last]), value)
            return
        if part not in table and name in _NAMED_ENTRIES:
            # The schema allows any name for a side or a weapon, so it would not catch this typo.
            raise InputError(f"{key}: there is no '{part}' in {name}. {suggest(part, table)}")
        table, name = table.setdefault(part, {}), part
        if not isinstance(table, dict):
            raise InputError(f"{key}: '{part}' is not a table. Set its whole value.")
    _put(table, name, last, lower_keys(value, key))


def _put(table: Tables, name: str, key: str, value: object) -> None:
    if name == "level" and key in SOURCES:
        _make_way_for(table, key, value)
    if value is False and (name in _REMOVABLE or key in _OPTIONAL):
        table.pop(key, None)
    else:
        table[key] = value


def _drop_agents(side: object, count: object) -> None:
    """A lower count drops the inherited bots that it leaves out."""
    if isinstance(side, dict) and isinstance(count, int) and isinstance(agents := side.get("agents"), dict):
        side["agents"] = {n: bot for n, bot in agents.items() if not (n.isdecimal() and int(n) > count)}


def _forget_posts(tables: Tables, level_changes: Mapping[str, object]) -> None:
    """Where bots start and face on one level means nothing on another."""
    level, sides = tables.get("level"), tables.get("sides")
    if not (isinstance(level, dict) and isinstance(sides, dict)):
        return
    is_replaced = level_changes.get("level", level) != level
    if not is_replaced and all(level_changes.get(key, level.get(key)) == level.get(key) for key in SOURCES):
        return
    for side in (each for each in sides.values() if isinstance(each, dict)):
        agents = side.get("agents")
        for bot in (side, *(agents.values() if isinstance(agents, dict) else ())):
            for key in _POSTS if isinstance(bot, dict) else ():
                bot.pop(key, None)


def _make_way_for(level: Tables, key: str, source: object) -> None:
    """Another level's places mean nothing on this one. What says how to read a map still holds."""
    if level.get(key) == source:
        return
    is_shipped = key == "map" and source in SHIPPED  # It is drawn with the usual legend.
    kept = {name: level[name] for name in (("tile_size",) if is_shipped else HOW_TO_READ) if name in level}
    level.clear()
    level.update(kept)
