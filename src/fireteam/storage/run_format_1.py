"""Reading a run's folder of format 1, which held neither its levels nor its limits."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any

from fireteam.core.errors import InputError
from fireteam.core.shipped import as_in_the_first_release
from fireteam.level.readers import SHIPPED
from fireteam.scenario.levels import LevelTable
from fireteam.scenario.loading import load_scenario, on_plain_level
from fireteam.scenario.model import Scenario
from fireteam.search.method_table import METHODS
from fireteam.storage import format_1
from fireteam.storage.differences import differences

_log = logging.getLogger("fireteam")

_DEATHMATCH = "deathmatch-4v4"


def upgraded_checkpoint(
    folder: Path, tables: dict[str, Any], result: dict[str, Any] | None, levels: Sequence[Scenario]
) -> dict[str, Any]:
    """Convert a checkpoint of format 1. `levels` are the requested levels, with the scenario's own first."""
    old, scenario = dict(tables["settings"]), levels[0]
    _check_scenario(folder, old["scenario"], old.pop("level"), scenario)
    opponents = [old["against"], *old.pop("also_against")]
    names = [each["opponent"] for each in result["pairings"]] if result else []
    names += [f"opponent {number + 1}" for number in range(len(names), len(opponents))]
    settings = old | {
        "scenario": scenario.self_contained(),
        "against": [
            format_1.stored_player(text, name, scenario) for text, name in zip(opponents, names, strict=False)
        ],
        "also_levels": [_level_with(folder, each, levels) for each in old["also_levels"]],
        "start": str(format_1.squad_of(old["start"], scenario)) if old["start"] else "",
    }
    history = [row | {"rules_version": old["rules_version"]} for row in tables["history"]]
    general = ("format", "cpu_seconds", "games_csv_bytes", "first_best")
    own = METHODS[old["method"]].state_type.model_fields  # Format 1 had one list of keys for every method.
    return {key: tables[key] for key in general} | {
        "search": {key: value for key, value in tables.items() if key in own},
        "settings": settings,
        "history": history,
        "games": sum(row["games"] for row in history),
        "is_finished": bool(result and result["generations"] == len(history)),
        "tests": _tests_of(result) if result else {},
    }


def _check_scenario(folder: Path, stored: dict[str, Any], level: str, asked: Scenario) -> None:
    wanted = format_1.scenario_tables(asked, with_defaults=True)
    found = _differences(stored, wanted)
    found = [each for each in found if each not in _changes_to_the_deathmatch()] if found else found
    if not found and _is_read_anew(stored["level"], asked) and level != format_1.fingerprint(asked.plan):
        _log.warning("%s began on this map as the first release read it. It is read differently now.", folder)
    else:
        found += differences("level", level, format_1.fingerprint(asked.plan))
    if found:
        raise InputError(
            f"{folder}: it holds a different run: {'; '.join(found)}. "
            "Name the scenario and the map that it began with, or choose another folder."
        )


def _is_read_anew(stored: dict[str, Any], asked: Scenario) -> bool:
    """A hash of the old reading of a Tiled map cannot be checked, so its file's name has to do."""
    names = {PureWindowsPath(each or "").name for each in (stored.get("map"), asked.level.map)}
    wanted = format_1.scenario_tables(asked, with_defaults=True)["level"]
    return (
        bool(asked.plan.parts) and len(names) == 1 and all(stored.get(key) == wanted[key] for key in wanted)
    )


def _differences(stored: dict[str, Any], wanted: dict[str, Any]) -> list[str]:
    return list(differences("scenario", stored | {"level": None}, wanted | {"level": None}))


def _changes_to_the_deathmatch() -> list[str]:
    """These came with the rules, so they do not make a run another one."""
    with as_in_the_first_release():
        then = load_scenario(_DEATHMATCH)
    return _differences(
        *(format_1.scenario_tables(each, with_defaults=True) for each in (then, load_scenario(_DEATHMATCH)))
    )


def _level_with(folder: Path, fingerprint: str, asked: Sequence[Scenario]) -> LevelTable:
    candidates = list(asked)
    for name in SHIPPED:
        with suppress(InputError):
            candidates.append(on_plain_level(asked[0], name))
    for each in candidates:
        if format_1.fingerprint(each.plan) == fingerprint:
            return each.self_contained().level
    raise InputError(f"{folder}: it also trained on a map that it does not hold. Name each map again.")


def _tests_of(result: dict[str, Any]) -> dict[str, Any]:
    return {
        "games": result["evaluation"]["games"],
        "front": bool(result["front"]),
        "unseen": any(each["is_new_level"] or each["is_new_opponent"] for each in result["pairings"]),
    }
