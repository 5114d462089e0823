"""The `.map` files of Raven, the engine in Buckland's "Programming Game AI by Example"."""

import math
import re
from collections import defaultdict

import numpy as np
import shapely

from fireteam.core.errors import InputError
from fireteam.core.limits import MAX_DOORS, MAX_WALLS
from fireteam.level.floorplan import Door, Floats, FloorPlan, Marker, Point, check_count
from fireteam.level.readers.shapes import check_crossings

_WALL, _HEALTH, _SPAWN, _RAILGUN, _ROCKET, _SHOTGUN, _DOOR, _SWITCH = 0, 4, 5, 6, 7, 8, 11, 12
_ITEMS = {_HEALTH: "health", _RAILGUN: "railgun", _ROCKET: "rocket_launcher", _SHOTGUN: "shotgun"}
# How many fields follow the type. A door's switches come after these.
_FIELDS = {_WALL: 6, _HEALTH: 6, _SPAWN: 5, _RAILGUN: 5, _ROCKET: 5, _SHOTGUN: 5, _DOOR: 6, _SWITCH: 6}
_NODE_WORDS, _EDGE_WORDS = 6, 10
_BOT_RADIUS = 8.0
_MOST_ENTITIES = 2 * MAX_WALLS
_MOST_WORDS = 1_000_000
_FARTHEST = 1e6
_LARGEST_NUMBER = 1e9


class _Words:
    def __init__(self, text: str, source: str) -> None:
        self._text, self._source = text, source
        self._words = text.split(maxsplit=_MOST_WORDS)
        check_count(source, "words or more", len(self._words), _MOST_WORDS)
        self.place = 0

    def left(self) -> int:
        return len(self._words) - self.place

    def skip(self, count: int, what: str) -> None:
        if count > self.left():
            raise InputError(f"{self._source}: it ends in the middle of {what}. Is it cut short?")
        self.place += count

    def number(self, place: int, what: str) -> float:
        try:
            value = float(self._words[place])
        except ValueError:
            value = math.nan
        if not abs(value) < _LARGEST_NUMBER:
            raise self.error(place, f"expected a number in {what}, but found {self._words[place][:20]!r}.")
        return value

    def take(self, count: int, what: str) -> list[float]:
        self.skip(count, what)
        return [self.number(place, what) for place in range(self.place - count, self.place)]

    def count(self, what: str) -> int:
        return max(int(self.take(1, what)[0]), 0)

    def error(self, place: int, message: str) -> InputError:
        start = next(word for number, word in enumerate(re.finditer(r"\S+", self._text)) if number == place)
        line = self._text.count("\n", 0, start.start()) + 1
        return InputError(f"{self._source}, line {line}: {message} It is not a valid Raven map.")


def read_raven(text: str, source: str) -> FloorPlan:
    """The file's own graph only tells us which side of its walls is open. Routes are our own."""
    words = _Words(text, source)
    open_points = _graph_points(words)
    width, height = words.take(2, "the level's size")
    if min(width, height) <= 0:
        raise words.error(words.place - 1, f"its size is {width:g} x {height:g}.")
    entities = _entities(words, source)
    if not entities:
        raise InputError(f"{source}: it ends before its walls and spawns. Is it cut short?")
    check_count(source, "doors", len(entities[_DOOR]), MAX_DOORS)
    # The stock maps each hold one junk wall, with no length and far outside.
    walls = np.array([fields[:4] for fields in entities[_WALL] if max(map(abs, fields[:4])) < _FARTHEST])
    walls = walls.reshape(-1, 4)
    check_count(source, "wall segments", len(walls), MAX_WALLS)
    check_crossings(walls, source)
    spawns = tuple(Marker(x, y) for _, x, y, *_ in entities[_SPAWN])
    solid = _solid_ground(walls, width, height, open_points + [(spawn.x, spawn.y) for spawn in spawns])
    items = tuple(Marker(x, y, kind) for number, kind in _ITEMS.items() for _, x, y, *_ in entities[number])
    doors = tuple(_door(fields, entities[_SWITCH], source) for fields in entities[_DOOR])
    return FloorPlan(width, height, walls, solid, spawns, items, doors, radius=_BOT_RADIUS)


def _door(fields: list[float], all_switches: list[list[float]], source: str) -> Door:
    door, x1, y1, x2, y2, listed = fields
    switches = tuple((x, y, half) for _, owner, _, x, y, half in all_switches if owner == door)
    if len(switches) < listed:
        raise InputError(
            f"{source}: door {door:g} lists {listed:g} switches, but has {len(switches)}. Is it cut short?"
        )
    return Door((x1, y1), (x2, y2), switches)


def _graph_points(words: _Words) -> list[Point]:
    count = words.count("the number of nodes")
    first = words.place
    words.skip(count * _NODE_WORDS, "its nodes")
    starts = range(first, words.place, _NODE_WORDS)
    rows = ([words.number(start + place, "a node") for place in (1, 3, 5)] for start in starts)
    points = [(x, y) for index, x, y in rows if index >= 0]
    words.skip(words.count("the number of edges") * _EDGE_WORDS, "its edges")
    return points


def _entities(words: _Words, source: str) -> dict[int, list[list[float]]]:
    entities = defaultdict(list)
    count = 0
    while words.left():
        count += 1
        check_count(source, "entities or more", count, _MOST_ENTITIES)
        kind = words.count("an entity's type")
        if kind not in _FIELDS:
            raise words.error(words.place - 1, f"{kind} is not a type of entity.")
        entities[kind].append(fields := words.take(_FIELDS[kind], "an entity"))
        if kind == _DOOR:
            words.skip(max(int(fields[-1]), 0), "a door's switches")
    return entities


def _solid_ground(walls: Floats, width: float, height: float, open_points: list[Point]) -> shapely.Geometry:
    bounds = shapely.box(0, 0, width, height)
    lines = shapely.union_all([bounds.boundary, *np.asarray(shapely.linestrings(walls.reshape(-1, 2, 2)))])
    faces = shapely.get_parts(shapely.polygonize([lines]))
    inhabited = shapely.STRtree(faces).query(shapely.points(np.reshape(open_points, (-1, 2))), "within")[1]
    ground = shapely.union_all(faces[np.unique(inhabited)]) if len(inhabited) else bounds
    return shapely.difference(bounds, ground)
