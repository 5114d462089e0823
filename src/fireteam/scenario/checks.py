"""Checks that span a scenario's tables: names that must exist, and things that must fit."""

from collections.abc import Iterator

from fireteam.core.errors import suggest
from fireteam.core.limits import MAX_BOTS, MAX_MESSAGES, MAX_SHOTS, TICKS_PER_SECOND
from fireteam.core.maths import length
from fireteam.scenario.fields import ARMOUR_KIND, ticks
from fireteam.scenario.model import Scenario
from fireteam.scenario.sides import Bot
from fireteam.scenario.weapons import Mode

Problem = tuple[str, str]  # A key, and what is wrong with it.

_LONGEST_RUN_UP = 2
_MOST_RADII_IN_A_TICK = 8  # Between walls, a tick's walk is cut into steps of half a radius.


def problems(scenario: Scenario) -> Iterator[Problem]:
    """Each check may rely on those before it, so stop at the first problem."""
    bots = sum(side.count for side in scenario.sides.values())
    if bots > MAX_BOTS:
        yield "sides", f"{bots} bots in all, and the limit is {MAX_BOTS}."
    if len(thrown := [name for name, weapon in scenario.weapons.items() if weapon.fuse]) > 1:
        yield f"weapons.{thrown[1]}.fuse", f"a game has one kind of grenade, and {thrown[0]} is one already."
    for key, bot in keyed_bots(scenario):
        yield from ((f"{key}.{field}", problem) for field, problem in _bot(scenario, bot))
    choice = scenario.weapon_choice
    if not choice.close < choice.medium < choice.far:
        distances = f"they are {choice.close:g}, {choice.medium:g} and {choice.far:g}"
        yield "weapon_choice", f"close must be less than medium, and medium less than far, but {distances}."
    yield from _places(scenario)
    yield from _item_kinds(scenario)
    if most_in_the_air(scenario) > MAX_MESSAGES:
        yield (
            "radio.delay",
            f"over {MAX_MESSAGES:,} messages could be in the air. Lower it, or raise radio.cycle.",
        )
    in_flight = sum(_most_in_flight(scenario, bot) for bot in scenario.bots)
    if in_flight > MAX_SHOTS:
        yield (
            "weapons",
            f"up to {in_flight:,} shots could be in flight at once, and the limit is {MAX_SHOTS:,}. "
            "Raise a slow weapon's speed, or lower its shots_per_second or pellets.",
        )


def keyed_bots(scenario: Scenario) -> Iterator[tuple[str, Bot]]:
    """Each side, and each bot that is set apart, with its key in the file."""
    for name, side in scenario.sides.items():
        yield f"sides.{name}", side
        for number in side.agents:
            yield f"sides.{name}.agents.{number}", side.members[int(number) - 1]


def _bot(scenario: Scenario, bot: Bot) -> Iterator[Problem]:
    plan = scenario.plan
    if 2 * bot.radius >= min(plan.width, plan.height):
        yield "radius", "a body this wide does not fit in the level."
    if plan.has_walls and bot.speed > _MOST_RADII_IN_A_TICK * TICKS_PER_SECOND * bot.radius:
        yield "speed", f"between walls, at most {_MOST_RADII_IN_A_TICK * TICKS_PER_SECOND} radii a second."
    if bot.armour > (scenario.armour.most if scenario.armour else 0):
        yield "armour", "more than armour.most." if scenario.armour else "add an [armour] table to use it."
    if bot.acceleration and bot.acceleration * _LONGEST_RUN_UP < bot.speed:
        yield "acceleration", f"it must reach its top speed within {_LONGEST_RUN_UP} seconds."
    if list(bot.loadout) == [scenario.grenade]:
        yield "loadout", "it needs a weapon besides the grenade."
    yield from _own_places(scenario, bot)
    for weapon, rounds in bot.loadout.items():
        if weapon not in scenario.weapons:
            yield f"loadout.{weapon}", f"no such weapon. {suggest(weapon, scenario.weapons)}"
        elif isinstance(rounds, int) and rounds > scenario.weapons[weapon].most_rounds:
            yield f"loadout.{weapon}", f"{rounds} is more than weapons.{weapon}.most_rounds."


def _own_places(scenario: Scenario, bot: Bot) -> Iterator[Problem]:
    plan = scenario.plan
    names = [marker.label for marker in plan.markers]
    for key, place in [*(("start", each) for each in bot.start), ("facing", bot.facing)]:
        if isinstance(place, str) and place not in names:
            yield key, f"the level has no marker '{place}'. {suggest(place, names)}"
        elif isinstance(place, tuple) and (place[0] > plan.width or place[1] > plan.height):
            yield key, f"[{place[0]:g}, {place[1]:g}] is outside the {plan.width:g} x {plan.height:g} level."


def _places(scenario: Scenario) -> Iterator[Problem]:
    level, plan = scenario.level, scenario.plan
    if level.starts is not None and len(level.starts) != len(scenario.sides):
        yield "level.starts", f"needs one point for each of the {len(scenario.sides)} sides."
    places = [(f"level.starts[{index}]", start) for index, start in enumerate(level.starts or ())]
    places += [(f"level.spawns[{index}]", spawn) for index, spawn in enumerate(level.spawns)]
    places += [(f"level.items[{index}].at", item.at) for index, item in enumerate(level.items or ())]
    for key, (x, y) in [*places, ("level.zone", level.zone or (0, 0))]:
        if x > plan.width or y > plan.height:
            yield key, f"[{x:g}, {y:g}] is outside the {plan.width:g} x {plan.height:g} level."


def _item_kinds(scenario: Scenario) -> Iterator[Problem]:
    for index, item in enumerate(scenario.level.items or ()):
        key = f"level.items[{index}].kind"
        if item.kind in scenario.item_kinds:
            continue
        if item.kind == ARMOUR_KIND:
            yield key, "add an [armour] table to use it."
        elif item.kind in scenario.weapons:
            yield key, f"it would be empty. Set weapons.{item.kind}.pickup_rounds."
        else:
            yield key, f"no item is a '{item.kind}'. {suggest(item.kind, scenario.item_kinds)}"


def most_in_the_air(scenario: Scenario) -> int:
    """In a round, a bot sends at most two messages for each bot, and one for each item."""
    bots = len(scenario.bots)
    items = max(len(scenario.plan.items), len(scenario.item_kinds) + 1)
    return bots * (2 * bots + items) * (ticks(scenario.radio.delay) // scenario.radio_ticks + 2)


def most_shots(scenario: Scenario) -> int:
    """In flight at once, even if a program hands every bot every weapon."""
    return len(scenario.bots) * sum(
        _salvo(scenario, mode) for weapon in scenario.weapons.values() for mode in weapon.modes
    )


def _most_in_flight(scenario: Scenario, bot: Bot) -> int:
    obtainable = (
        weapon for name, weapon in scenario.weapons.items() if name in (*bot.loadout, *scenario.item_kinds)
    )
    return sum(_salvo(scenario, mode) for weapon in obtainable for mode in weapon.modes)


def _salvo(scenario: Scenario, mode: Mode) -> int:
    """The most shots that one bot can have in the air from one firing mode."""
    if mode.speed == 0:
        return 1
    flight = min(length(scenario.plan.width, scenario.plan.height) / mode.speed, scenario.game.time_limit)
    return (int((flight + 1 / TICKS_PER_SECOND) * mode.shots_per_second) + 2) * mode.pellets
