"""Building a level from a GameBots server's handshake.

The handshake describes no walls, so the floor is made by widening the edges of its navigation graph.
"""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import shapely

from fireteam.bridges.gamebots.classes import Classes
from fireteam.bridges.gamebots.wire import BODY_RADIUS, MOST_NAV_POINTS, Line, Vector
from fireteam.bridges.tcp import ProtocolError
from fireteam.core.limits import MAX_ITEMS, MAX_WALLS
from fireteam.level.floorplan import Point
from fireteam.scenario.levels import Item, LevelTable
from fireteam.scenario.model import Scenario

_MOST_EDGES = 50 * MOST_NAV_POINTS
_MOST_MARKS = 10_000  # Points for spawns and items, beside those for walking.
_MOST_SPAN = 200_000.0  # In Unreal units.
# These are bits of Unreal's reach flags, which say how an edge is travelled.
_JUMP = 8
_IMPASSABLE = 2 | 64 | 128  # Flying, ladders, and edges that the level's author forbade.
# In body radii.
_NARROWEST, _WIDEST = 1.2, 8.0
_SHORT_OF_THE_WALL = 0.06  # Without this gap, the floors on the two sides of a thin wall would join.
_SMOOTHING = 0.02
_BORDER = 10.0


@dataclass
class Survey:
    """Gathers NAV and INGP lines."""

    points: dict[str, Line] = field(default_factory=dict)
    edges: list[tuple[str, str, int, float]] = field(default_factory=list)
    _last: str = ""

    def take(self, message: Line) -> None:
        if message.kind == "NAV":
            message.vector("Location")
            self._last = message.text("Id")
            self.points[self._last] = message
        elif message.kind == "INGP" and self._last:
            flags, room = int(message.number("Flags", 0)), message.number("CollisionR", BODY_RADIUS)
            self.edges.append((self._last, message.text("Id"), flags, room))
        if len(self.points) > MOST_NAV_POINTS + _MOST_MARKS or len(self.edges) > _MOST_EDGES:
            raise ProtocolError("its navigation graph is too large")


class Chart:
    """The level from above, in the scenario's lengths. Floors that lie over each other become one."""

    def __init__(self, survey: Survey, scenario: Scenario, classes: Classes) -> None:
        numbers = {name: number for number, name in enumerate(survey.points)}
        edges = [
            (*sorted((numbers[tail], numbers[head])), flags, room)
            for tail, head, flags, room in survey.edges
            if head in numbers and head != tail and not flags & _IMPASSABLE
        ]
        if not edges:
            raise ProtocolError("it sent no navigation graph")
        self._locations = np.array([each.vector("Location") for each in survey.points.values()])
        if np.ptp(self._locations, axis=0).max() > _MOST_SPAN:
            raise ProtocolError("its level is too large")
        radius = scenario.largest_radius
        self.scale = BODY_RADIUS / radius
        self._origin = self._locations[:, :2].min(axis=0) - _BORDER * BODY_RADIUS
        places = (self._locations[:, :2] - self._origin) / self.scale
        table = np.unique(np.array(edges, float), axis=0)
        lines = np.asarray(shapely.linestrings(places[table[:, :2].astype(int)]))
        widths = np.clip(table[:, 3] / BODY_RADIUS - _SHORT_OF_THE_WALL, None, _WIDEST)
        # Unreal's edges are at least a body wide, which leaves our routes no room to spare.
        widths[table[:, 3] == BODY_RADIUS] = _NARROWEST
        jumps = table[:, 2].astype(int) & _JUMP > 0
        self._jumps = shapely.union_all(
            shapely.buffer(lines[jumps], widths[jumps] * radius, cap_style="flat")
        )
        floor = shapely.union_all(shapely.buffer(lines, widths * radius, quad_segs=3))
        spots = sorted(
            (each.text("Item"), classes.kind_of(each.text("ItemClass")), numbers[name])
            for name, each in survey.points.items()
            if "Item" in each
        )
        spots = [spot for spot in spots if scenario.kind_names.get(spot[1]) in scenario.item_kinds][
            :MAX_ITEMS
        ]
        self.item_ids = [name for name, _, _ in spots]
        width, height = (places.max(axis=0) + _BORDER * radius).tolist()
        self.level = LevelTable(
            width=width,
            height=height,
            walls=_outline(floor.simplify(_SMOOTHING * radius)),
            starts=(tuple(places[int(table[0, 0])].tolist()),) * len(scenario.sides),
            items=tuple(
                Item(kind=scenario.kind_names[kind], at=tuple(places[at].tolist())) for _, kind, at in spots
            ),
        )

    def point(self, location: Vector) -> Point:
        x, y = (location[:2] - self._origin) / self.scale
        return float(x), float(y)

    def location(self, point: Point, near_height: float) -> Vector:
        """Convert a point to an Unreal location.

        Its height is that of the nearest navigation point, with `near_height` choosing among storeys.
        """
        x, y = np.multiply(point, self.scale) + self._origin
        offsets = self._locations - (x, y, near_height)
        return float(x), float(y), float(self._locations[np.argmin((offsets**2).sum(axis=1)), 2])

    def is_on_a_jump(self, point: Point) -> bool:
        return bool(shapely.contains_xy(self._jumps, *point))


def _outline(floor: shapely.Geometry) -> tuple[tuple[Point, ...], ...]:
    rings = [shapely.get_coordinates(ring).tolist() for ring in shapely.get_rings(shapely.get_parts(floor))]
    walls = tuple((tuple(one), tuple(other)) for ring in rings for one, other in pairwise(ring))
    if not 0 < len(walls) <= MAX_WALLS:
        raise ProtocolError("its navigation graph gives no floor that can be used")
    return walls
