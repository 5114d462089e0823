"""The cover, gaps, markers and patrol routes that a scenario adds to its level, in its own lengths."""

from collections.abc import Mapping, Sequence

from fireteam.core.errors import InputError, suggest
from fireteam.level.floorplan import FloorPlan, Marker, Obstacles, PatrolRoute, Point
from fireteam.level.readers.named_places import place_word, with_places


def with_shapes(own: Obstacles, shapes: Sequence[Sequence[Point]], plan: FloorPlan, source: str) -> Obstacles:
    """The obstacles of a scaled plan, and some more polygons and lines."""
    if not shapes:
        return own
    from fireteam.level.readers.shapes import add_shapes, outline  # Shapely is slow to load.

    return add_shapes(own, (outline(shape, closed=True) for shape in shapes), plan, source)


def with_named_places(
    plan: FloorPlan, markers: Mapping[str, Point], routes: Mapping[str, Sequence[str | Point]]
) -> FloorPlan:
    """The plan with more markers and routes. Each replaces any of the plan's own that has its name."""
    marker_names, route_names = set(map(place_word, markers)), set(map(place_word, routes))
    all_markers = [marker for marker in plan.markers if marker.label not in marker_names]
    all_markers += [Marker(x, y, name) for name, (x, y) in markers.items()]
    places = {place_word(marker.label): (marker.x, marker.y) for marker in all_markers}
    all_routes = [route for route in plan.routes if route.name not in route_names]
    all_routes += [
        PatrolRoute(name, tuple(_point(stop, places, name) for stop in stops))
        for name, stops in routes.items()
    ]
    return with_places(plan, all_markers, all_routes, "level")


def _point(stop: str | Point, places: Mapping[str, Point], route: str) -> Point:
    if not isinstance(stop, str):
        return stop
    if place_word(stop) not in places:
        hint = suggest(place_word(stop), places) if places else "Name one in level.markers, or give [x, y]."
        raise InputError(f"level.routes.{route}: the level has no marker {stop!r}. {hint}".strip())
    return places[place_word(stop)]
