"""The spawns, items, zone, markers and patrol routes of a drawing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np

from fireteam.core.limits import MAX_ITEMS, MAX_MARKERS, MAX_ROUTE_POINTS, MAX_SPAWNS
from fireteam.level.floorplan import Floats, FloorPlan, Marker, PatrolRoute, check_count
from fireteam.level.readers.layered.conventions import Verdicts
from fireteam.level.readers.layered.drawing import Drawing, Layer, Piece
from fireteam.level.readers.meanings import ITEM, MARKER, ROUTE, SPAWN, ZONE, Meaning
from fireteam.level.readers.named_places import with_places

_MOST_UNKNOWN_KINDS = 8


def with_all_places(
    plan: FloorPlan, drawing: Drawing, verdicts: Verdicts, kinds: tuple[str, ...]
) -> FloorPlan:
    found: dict[str, list[Marker]] = defaultdict(list)
    unknown: dict[str, Marker] = {}  # One of each is enough for the note that they are left out.
    counts: dict[str, int] = defaultdict(int)
    for (role, label), points in _marked(drawing, verdicts):
        points = points - plan.origin
        if role == ITEM and label not in kinds:
            unknown.setdefault(label, Marker(points[0, 0].item(), points[0, 1].item(), label))
        else:
            counts[role] += len(points)
            found[role] += [Marker(x, y, label) for x, y in points[_evenly(len(points), MAX_SPAWNS)].tolist()]
    check_count(drawing.source, "items", counts[ITEM], MAX_ITEMS)
    spawns = _thinned(found[SPAWN])
    thinning = f"Of its {counts[SPAWN]:,} spawns, only {len(spawns)} are used."
    plan = replace(
        plan,
        spawns=tuple(spawns),
        items=tuple([*found[ITEM], *list(unknown.values())[:_MOST_UNKNOWN_KINDS]][:MAX_ITEMS]),
        zone=next(((marker.x, marker.y) for marker in found[ZONE]), None),
        warnings=(*plan.warnings, *[thinning] * (len(spawns) < counts[SPAWN])),
    )
    return _with_named_places(plan, drawing, verdicts)


def _marked(drawing: Drawing, verdicts: Verdicts) -> Iterator[tuple[Meaning, Floats]]:
    """Layers go by name and then by place, so that their order in the file changes no game."""
    found = []
    for layer in drawing.layers:
        pieces = [piece for piece in layer.pieces if verdicts[piece].role in (SPAWN, ITEM, ZONE)]
        alike = groupby(pieces, key=lambda piece: verdicts[piece].meaning)
        if marked := [(meaning, layer.middles_of(list(each))) for meaning, each in alike]:
            found.append(([tags.name.lower() for tags in layer.trail], marked[0][1][0].tolist(), marked))
    for *_, marked in sorted(found, key=lambda each: each[:2]):
        yield from marked


def _evenly(count: int, most: int) -> list[int]:
    return list(range(0, count, (count - 1) // most + 1))


def _thinned(spawns: list[Marker]) -> list[Marker]:
    """A horde may have more spawns than a game can, and every side keeps some."""
    if len(spawns) <= MAX_SPAWNS:
        return spawns
    sides = [
        [each for each in spawns if each.label == side] for side in sorted({each.label for each in spawns})
    ]
    return [own[each] for own in sides for each in _evenly(len(own), max(MAX_SPAWNS // len(sides), 1))]


def _with_named_places(plan: FloorPlan, drawing: Drawing, verdicts: Verdicts) -> FloorPlan:
    markers: list[Marker] = []
    routes, notes = [], []
    for layer in drawing.layers:
        for piece in layer.pieces:
            role, name = verdicts[piece].meaning
            name = name or piece.tags.name.strip()
            if role in (MARKER, ROUTE) and not name:
                notes.append(f"Each {role} without a name in the layer {layer.name!r} was left out.")
            elif role == MARKER:
                check_count(drawing.source, "markers or more", len(markers) + piece.count, MAX_MARKERS)
                markers += _markers(name, layer, piece, plan)
            elif role == ROUTE:
                routes.append(_route(name, piece, plan, drawing.source))
    plan = replace(plan, notes=(*plan.notes, *dict.fromkeys(notes)))
    return with_places(plan, markers, routes, drawing.source)


def _markers(name: str, layer: Layer, piece: Piece, plan: FloorPlan) -> list[Marker]:
    return [Marker(x, y, name) for x, y in (layer.middles_of([piece]) - plan.origin).tolist()]


def _route(name: str, piece: Piece, plan: FloorPlan, source: str) -> PatrolRoute:
    """A polygon is a loop, and so is a line that ends where it began. Any other is walked there and back."""
    assert piece.outline
    points = [(x, y) for x, y in np.subtract(piece.outline.points, plan.origin).tolist()]
    if points[0] == points[-1]:
        points.pop()
    elif not piece.outline.closed:
        points += reversed(points[1:-1])
        check_count(source, f"points, there and back, in the route {name!r}", len(points), MAX_ROUTE_POINTS)
    return PatrolRoute(name, tuple(points))
