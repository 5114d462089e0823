"""The markers and patrol routes of a Tiled map."""

from collections.abc import Iterable
from dataclasses import replace

from fireteam.core.limits import MAX_ROUTE_POINTS
from fireteam.level.floorplan import FloorPlan, Marker, PatrolRoute, check_count
from fireteam.level.readers.named_places import with_places
from fireteam.level.readers.tiled.document import Document, Layer, Thing
from fireteam.level.readers.tiled.outlines import Outline, thing_outlines
from fireteam.level.readers.tiled.roles import MARKER


def with_tiled_places(
    plan: FloorPlan, document: Document, objects: Iterable[tuple[str, Layer, Thing]]
) -> FloorPlan:
    """Add the places of some objects, each of which comes with its role and its layer."""
    source = str(document.path)
    markers, routes, notes = [], [], []
    for role, layer, thing in objects:
        name = str(thing.table.get("name", "")).strip()
        points, closed = next(thing_outlines(document, thing, layer.offset, whole=True))
        points = points - plan.origin
        if not name:
            notes.append(f"Each {role} without a name in the layer {layer.name!r} was left out.")
        elif role == MARKER:
            x, y = ((points.min(axis=0) + points.max(axis=0)) / 2).tolist()
            markers.append(Marker(x, y, name))
        else:
            routes.append(_route(name, Outline(points, closed), source))
    return with_places(replace(plan, notes=(*plan.notes, *dict.fromkeys(notes))), markers, routes, source)


def _route(name: str, outline: Outline, source: str) -> PatrolRoute:
    """A polygon is a loop, and so is a line that ends where it began. Any other is walked there and back."""
    points = [(x, y) for x, y in outline.points.tolist()]
    if points[0] == points[-1]:
        points.pop()
    elif not outline.closed:
        points += reversed(points[1:-1])
        check_count(source, f"points, there and back, in the route {name!r}", len(points), MAX_ROUTE_POINTS)
    return PatrolRoute(name, tuple(points))
