"""Noticing lengths that were meant for another unit, as when a scenario in metres extends one in pixels."""

from collections.abc import Iterator

from fireteam.core.maths import length
from fireteam.scenario.checks import keyed_bots
from fireteam.scenario.fields import LARGEST
from fireteam.scenario.model import Scenario

# The least and the most that are usual, in body radii.
_USUAL = {
    "view_distance": (3, 300),
    "speed": (0.5, 100),
    "blast_radius": (0.5, 30),
    "range": (1.5, 1000),
}
_MOST_LISTED = 6


def unsuited_lengths(scenario: Scenario) -> list[str]:
    plan, radius = scenario.plan, scenario.usual_radius
    odd = [f"{key} = {value:g}" for key, value in _lengths(scenario) if not _suits(scenario, key, value)]
    if not odd:
        return []
    listed = ", ".join(odd[:_MOST_LISTED]) + " and more" * (len(odd) > _MOST_LISTED)
    return [
        f"Some lengths do not suit a level of {plan.width:g} x {plan.height:g} "
        f"and bodies of radius {radius:g}: {listed}. "
        "If the scenario extends one in another unit, state these too."
    ]


def _lengths(scenario: Scenario) -> Iterator[tuple[str, float]]:
    for key, bot in keyed_bots(scenario):
        yield from ((f"{key}.{name}", getattr(bot, name)) for name in ("view_distance", "speed"))
    for key, weapon in scenario.weapons.items():
        yield from ((f"weapons.{key}.{name}", getattr(weapon, name)) for name in ("blast_radius", "range"))


def _suits(scenario: Scenario, key: str, value: float) -> bool:
    """0 and the largest number stand for "none" and "no limit". A vast level may have long sight."""
    least, most = (each * scenario.usual_radius for each in _USUAL[key.rpartition(".")[2]])
    is_too_long = value > max(most, length(scenario.plan.width, scenario.plan.height) / 4)
    return value in (0, LARGEST) or not (value < least or is_too_long)
