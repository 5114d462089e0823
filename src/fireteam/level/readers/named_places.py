"""The names of a level's markers and patrol routes, by which tactics refer to them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from fireteam.core.errors import InputError
from fireteam.level.floorplan import FloorPlan, Marker, PatrolRoute, check_place_counts


def place_word(name: str) -> str:
    """A name as one word of the tactics language: "Back Door" is `back_door`. Empty if it has no letters."""
    word = "_".join(re.findall(r"\w+", unicodedata.normalize("NFC", name).lower()))
    return f"_{word}" if word[:1].isdigit() else word


def with_places(
    plan: FloorPlan, markers: Iterable[Marker], routes: Iterable[PatrolRoute], source: str
) -> FloorPlan:
    """The plan with just these places. They are sorted by name, so that a file's order changes no game."""
    markers = [replace(marker, label=_checked_word(marker.label, source)) for marker in markers]
    routes = [replace(route, name=_checked_word(route.name, source)) for route in routes]
    names = Counter([*(marker.label for marker in markers), *(route.name for route in routes)])
    for name, count in names.items():
        if count > 1:
            raise InputError(
                f"{source}: {count} markers or routes are called '{name}'. Give each a name of its own."
            )
    plan = replace(
        plan,
        markers=tuple(sorted(markers, key=lambda marker: marker.label)),
        routes=tuple(sorted(routes, key=lambda route: route.name)),
    )
    check_place_counts(source, plan)
    return plan


def _checked_word(name: str, source: str) -> str:
    if word := place_word(name):
        return word
    raise InputError(f"{source}: {name!r} cannot name a marker or a route. A name needs a letter or a digit.")
