"""How format 1 of runs, studies and tables wrote down a scenario, a level and a player.

It kept hashes and paths where later formats keep the things themselves, so reading it takes today's copy
of each, put the old way.
"""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, TypeAdapter

from fireteam.core.shipped import as_in_the_first_release
from fireteam.level.floorplan import FloorPlan, Marker
from fireteam.scenario.fields import Switch
from fireteam.scenario.model import GameTable, Scenario
from fireteam.scenario.sides import Bot, Side
from fireteam.scenario.weapons import ChoiceDistances, Mode
from fireteam.search.racing import race_cost
from fireteam.storage.players import StoredPlayer
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.squad import Squad, numbered_squad
from fireteam.tactics.tree import from_prefix
from fireteam.teams.settings import Brain, Group, Playbook
from fireteam.teams.team import BRAINS, DESIRABILITY, Team, own_playbook, shipped_playbook, with_shipped

NODE_SETS = ("cover", "callouts", "influence")  # All that there were.
_KEYS = frozenset(
    """
    format game radio level health_pack armour sides weapon_choice weapons end time_limit score_limit respawn
    random_starts zone_radius think_interval friendly_fire both_fall share cycle delay loss name map grid
    width height walls starts spawns items zone tile_size scale legend solid floor spawn_layer item_layer
    kind at health absorbs pickup most radius speed turn_rate field_of_view view_distance hearing memory
    reaction_time aim_persistence aim_tolerance aim_noise skill collects_items knows_items loadout count
    agents close medium far shots_per_second damage pellets spread pierces blast_damage blast_radius
    sound_range rounds_per_shot pickup_rounds most_rounds magazine reload_time okay_rounds loads_rounds second
    """.split()  # noqa: SIM905
)
# Any other key that it lacked makes a run another one, unless it is left at its default.
_IGNORED_KEYS = {"targeting", "feels_hits", "plan", "opponent", "meaning", "square_tiles"}
# The defaults that have changed since.
_DEFAULTS: dict[type, dict[str, float]] = {
    GameTable: {"zone_radius": 60},
    Bot: {"speed": 60},
    ChoiceDistances: {"close": 25, "medium": 150, "far": 300},
    Mode: {"sound_range": 0},
}

_TECHNIQUES = {
    **dict.fromkeys(("common_seeds", "racing", "retesting", "playoff", "tournaments", "role_copying"), True),
    **dict.fromkeys(("small_steps", "constant_tuning", "no_clones"), True),
    **dict.fromkeys(("size_objective", "restarts"), False),
}
_URGENCY, _TARGET = 0.12, "threat"
_RACE_SIZES, _RACE_SIZES_FROM_A_START = (150, 16), (60, 64)
_ELITE, _FEWEST_GENERATIONS, _LEAST_POPULATION, _FEWEST_GAMES = 3, 20, 6, 4


def changed_techniques(switches: Mapping[str, object]) -> dict[str, bool]:
    """Those that a study turned from their defaults, in the order in which they were hashed."""
    stated = {key.lower(): TypeAdapter(Switch).validate_python(value) for key, value in switches.items()}
    changed = (key for key in _TECHNIQUES | stated if key in stated and stated[key] != _TECHNIQUES.get(key))
    return {key: stated[key] for key in changed}


def race_sizes(budget: int | None, has_start: bool) -> tuple[int, int]:
    """The population and the games of a race whose study named neither."""
    squads, games = _RACE_SIZES_FROM_A_START if has_start else _RACE_SIZES
    while budget and race_cost(squads, games, _ELITE) * _FEWEST_GENERATIONS > budget:
        if squads // 2 < _LEAST_POPULATION:
            break
        squads, games = squads // 2, max(games // 2, _FEWEST_GAMES)
    return squads, games


def scenario_tables(scenario: Scenario, *, with_defaults: bool) -> dict[str, Any]:
    """The keys that format 1 would have stored for the same file, less the map's path and name."""
    tables = _tables(scenario, scenario.model_dump(mode="json"), with_defaults)
    if with_defaults:
        tables["format"] = 1
    tables["level"] = {key: value for key, value in tables["level"].items() if key not in ("map", "name")}
    return tables


def _tables(model: BaseModel, dump: dict[str, Any], with_defaults: bool) -> dict[str, Any]:
    changed = next((each for kind, each in _DEFAULTS.items() if isinstance(model, kind)), {})
    tables = {}
    for key, field in type(model).model_fields.items():
        is_later = key not in _KEYS or (key == "share" and isinstance(model, Bot))
        if key in _IGNORED_KEYS or (is_later and getattr(model, key) == field.default):
            continue
        value, default = getattr(model, key), changed.get(key, field.default)
        if key in changed and key not in model.model_fields_set:
            value = dump[key] = float(default)
        entry = dump[key]
        if isinstance(value, BaseModel):
            entry = _tables(value, entry, with_defaults)
        elif isinstance(model, Scenario) and isinstance(value, dict):
            entry = {name: _tables(each, entry[name], with_defaults) for name, each in value.items()}
        elif isinstance(model, Side) and key == "agents":
            entry = {name: _without_later_keys(each) for name, each in entry.items()}
        is_default = value == default or (field.default_factory and entry == {})
        if with_defaults or not is_default or key == "agents":
            tables[key] = entry
    return tables


def _without_later_keys(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if key not in _IGNORED_KEYS}


def fingerprint(plan: FloorPlan) -> str:
    def listed(texts: list[str]) -> str:
        return f"({', '.join(texts)}{',' * (len(texts) == 1)})"

    def markers(places: tuple[Marker, ...]) -> str:
        return listed([f"Marker(x={each.x!r}, y={each.y!r}, label={each.label!r})" for each in places])

    doors = [
        f"Door(start={each.start!r}, end={each.end!r}, switches={each.switches!r})" for each in plan.doors
    ]
    parts = [repr(plan.width), repr(plan.height), markers(plan.spawns), markers(plan.items), listed(doors)]
    text = listed([*parts, repr(plan.zone)])
    return hashlib.sha256(plan.walls.astype("<f8").tobytes() + text.encode()).hexdigest()


def stored_player(text: str, name: str, scenario: Scenario) -> StoredPlayer:
    """From a built-in's name, a squad's text, a function's mark, or a team's settings as JSON."""
    if text == DESIRABILITY:
        return StoredPlayer.of(Team(Brain(brain=DESIRABILITY)), DESIRABILITY)
    if text.startswith("function"):
        return StoredPlayer(name=name, function=text)
    if not text.startswith("["):
        return StoredPlayer(name=name, squad=text)
    settings, playbook, trees, choices = json.loads(text)
    brains = {int(number): Brain.model_validate(keys) for number, keys in settings.items()}
    files = sorted({brain.brain for brain in brains.values()} - set(BRAINS))
    team = Team(
        brains.pop(0),
        brains,
        with_shipped(_own_entries(Playbook.model_validate(playbook or {}))),
        {file: squad_of(prefixes, scenario) for file, prefixes in zip(files, trees, strict=True)},
        tuple(choices),
    )
    return StoredPlayer.of(team, team.common.brain if team == Team(Brain(brain=team.common.brain)) else name)


def _own_entries(book: Playbook) -> Playbook:
    """What a team's file added to the playbook. What a temperament took from a shipped one, it takes anew."""
    with as_in_the_first_release():
        own, then = own_playbook(book), shipped_playbook().temperaments
    now, temperaments = shipped_playbook().temperaments, {}
    for name, temperament in own.temperaments.items():
        base = name if name in then else Brain().temperament
        stated = {key: value for key, value in temperament if value != getattr(then[base], key)}
        temperaments[name] = now[base].model_copy(update=stated)
    return own.model_copy(update={"temperaments": temperaments})


def team_identity(team: Team) -> list[object]:
    """For a team that was read as in the first release, whose maneuvers were lists of groups."""
    identity = team.identity
    identity[0] = {
        number: _stated(brain, target=_TARGET) for number, brain in {0: team.common, **team.apart}.items()
    }
    if identity[1]:
        maneuvers = {
            name: [_stated(group, urgency=_URGENCY) for group in phases[0].groups]
            for name, phases in team.playbook.maneuvers.items()
        }
        identity[1] = team.playbook.model_dump(exclude_defaults=True) | {"maneuvers": maneuvers}
    return identity


def _stated(settings: Brain | Group, **defaults_then: object) -> dict[str, Any]:
    defaults = dict(type(settings)()) | defaults_then
    return {
        key: value for key, value in settings if key in settings.model_fields_set and value != defaults[key]
    }


def squad_of(prefixes: list[str], scenario: Scenario) -> Squad:
    return numbered_squad(from_prefix(prefix, nodes_for(scenario)) for prefix in prefixes)
