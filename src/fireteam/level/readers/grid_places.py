"""The markers and patrol routes of a grid, whose legend says "marker door" or "route yard 1"."""

import re
from collections import defaultdict
from collections.abc import Sequence

from fireteam.core.errors import InputError
from fireteam.level.floorplan import FloorPlan, Marker, PatrolRoute, Point
from fireteam.level.readers.named_places import place_word, with_places

_PLACE = re.compile(r"(?:marker|route)(?:[\s:]|$)")
_MARKER = re.compile(r"marker[\s:]++(.+)")
_ROUTE_POINT = re.compile(r"route[\s:]++(.+)\s([0-9]{1,9})")


def is_place(meaning: str) -> bool:
    return _PLACE.match(meaning) is not None


def with_grid_places(plan: FloorPlan, tiles: Sequence[Marker], source: str) -> FloorPlan:
    """Add the places of some tiles, each of which is labelled with its meaning in the legend."""
    markers = []
    numbered: dict[str, dict[int, Point]] = defaultdict(dict)
    for tile in tiles:
        if found := _MARKER.fullmatch(tile.label):
            markers.append(Marker(tile.x, tile.y, found[1]))
        elif found := _ROUTE_POINT.fullmatch(tile.label):
            points, number = numbered[place_word(found[1]) or found[1]], int(found[2])
            if number in points:
                raise InputError(
                    f"{source}: more than one tile is {tile.label!r}. "
                    "Give each point of a route its own character and number in level.legend."
                )
            points[number] = (tile.x, tile.y)
        else:
            raise InputError(
                f"level.legend: {tile.label!r} is not complete. Write a marker with its name, as in "
                '"marker door", and a point of a route with its name and number, as in "route yard 1".'
            )
    routes = [
        PatrolRoute(name, tuple(points[number] for number in sorted(points)))
        for name, points in numbered.items()
    ]
    return with_places(plan, markers, routes, source)
