"""Checks that span a scenario's tables: names that must exist, and things that must fit."""

from collections.abc import Iterator

from fireteam.core.errors import suggest
from fireteam.core.limits import MAX_BOTS, MAX_SHOTS, TICKS_PER_SECOND
from fireteam.core.maths import length
from fireteam.scenario.model import HEALTH_KIND, Scenario, Side, Weapon, ticks

Problem = tuple[str, str]  # A key, and what is wrong with it.


def problems(scenario: Scenario) -> Iterator[Problem]:
    """Each check may rely on those before it, so stop at the first problem."""
    yield from _sides(scenario)
    yield from _places(scenario)
    yield from _item_kinds(scenario)
    in_flight = sum(side.count * _most_in_flight(scenario, side) for side in scenario.sides.values())
    if in_flight > MAX_SHOTS:
        yield (
            "weapons",
            f"up to {in_flight:,} shots could be in flight at once, and the limit is {MAX_SHOTS:,}. "
            "Raise a slow weapon's speed, or lower its shots_per_second or pellets.",
        )


def _sides(scenario: Scenario) -> Iterator[Problem]:
    bots = sum(side.count for side in scenario.sides.values())
    if bots > MAX_BOTS:
        yield "sides", f"{bots} bots in all, and the limit is {MAX_BOTS}."
    for name, side in scenario.sides.items():
        if 2 * side.radius >= min(scenario.level.width, scenario.level.height):
            yield f"sides.{name}.radius", "a body this wide does not fit in the level."
        for weapon, rounds in side.loadout.items():
            key = f"sides.{name}.loadout.{weapon}"
            if weapon not in scenario.weapons:
                yield key, f"no such weapon. {suggest(weapon, scenario.weapons)}"
            elif isinstance(rounds, int) and rounds > scenario.weapons[weapon].most_rounds:
                yield key, f"{rounds} is more than weapons.{weapon}.most_rounds."


def _places(scenario: Scenario) -> Iterator[Problem]:
    level = scenario.level
    if len(level.starts) != len(scenario.sides):
        yield "level.starts", f"needs one point for each of the {len(scenario.sides)} sides."
    places = [(f"level.starts[{index}]", start) for index, start in enumerate(level.starts)]
    places += [(f"level.items[{index}].at", item.at) for index, item in enumerate(level.items)]
    for key, (x, y) in places:
        if x > level.width or y > level.height:
            yield key, f"[{x:g}, {y:g}] is outside the {level.width:g} x {level.height:g} level."


def _item_kinds(scenario: Scenario) -> Iterator[Problem]:
    for index, item in enumerate(scenario.level.items):
        key = f"level.items[{index}].kind"
        if item.kind == HEALTH_KIND:
            continue
        if item.kind not in scenario.weapons:
            yield key, f"no item is a '{item.kind}'. {suggest(item.kind, [HEALTH_KIND, *scenario.weapons])}"
        elif scenario.weapons[item.kind].pickup_rounds == 0:
            yield key, f"it would be empty. Set weapons.{item.kind}.pickup_rounds."


def _most_in_flight(scenario: Scenario, side: Side) -> int:
    obtainable = {*side.loadout, *(item.kind for item in scenario.level.items)}
    return sum(_salvo(scenario, weapon) for name, weapon in scenario.weapons.items() if name in obtainable)


def _salvo(scenario: Scenario, weapon: Weapon) -> int:
    """The most shots that one bot can have in the air from one weapon."""
    if weapon.speed == 0:
        return 1
    flight = min(length(scenario.level.width, scenario.level.height) / weapon.speed, scenario.game.time_limit)
    reload_ticks = ticks(1 / weapon.shots_per_second, least=1)
    return (int((flight * TICKS_PER_SECOND + 1) / reload_ticks) + 2) * weapon.pellets
