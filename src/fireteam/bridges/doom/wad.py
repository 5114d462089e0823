"""A stage as a Doom level, in UDMF, and the file of Doom's own bots."""

import struct
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import cast

import numpy as np
import shapely

from fireteam.bot.belief import ARMOUR_PACK, HEALTH_PACK
from fireteam.bridges.doom.arms import Arm, scale_of
from fireteam.core.errors import InputError
from fireteam.jit.records import as_numpy
from fireteam.level.floorplan import FloorPlan, Point
from fireteam.scenario.model import Scenario
from fireteam.scenario.stage import Stage

_LONGEST_SIDE = 16_000  # Doom's coordinates are 16 bits, and their differences must fit too.
_HALF_A_THIN_WALL = 1.0
_PLAYER_START, _DEATHMATCH_START = 1, 11
_PACKS = {HEALTH_PACK: 2012, ARMOUR_PACK: 2018}
_IN_EVERY_GAME = dict.fromkeys(
    ("skill1", "skill2", "skill3", "skill4", "skill5", "single", "coop", "dm"), True
)
_SECTOR = {"heightceiling": 128, "texturefloor": "FLOOR4_8", "textureceiling": "CEIL3_5", "lightlevel": 192}
_HEADER, _ENTRY = struct.Struct("<4sii"), struct.Struct("<ii8s")


def player_name(bot: int) -> str:
    """The name of a bot's Doom player and of its class. Only the class tells players apart on the screen."""
    return f"Player{bot}"


def doom_point(point: Point, height: float, scale: float) -> Point:
    """Convert a point to Doom's coordinates, in which y points up."""
    return float(round(point[0] * scale)), float(round((height - point[1]) * scale))


def wad_of(scenario: Scenario, stage: Stage, arms: list[Arm]) -> bytes:
    names = [player_name(bot) for bot in range(len(scenario.bots))]
    classes = ", ".join(f'"{name}"' for name in names)
    lumps = {
        "DECORATE": "".join(
            f'actor {name} : DoomPlayer {{ Player.DisplayName "{name}" }}\n' for name in names
        ),
        "MAPINFO": f"GameInfo {{ PlayerClasses = {classes} }}\n",
        "MAP01": "",
        "TEXTMAP": 'namespace = "zdoom";\n' + "".join(_blocks(scenario, stage, arms)),
        "ENDMAP": "",
    }
    starts = list(accumulate(map(len, lumps.values()), initial=_HEADER.size))
    entries = (
        _ENTRY.pack(start, len(lumps[name]), name.encode())
        for name, start in zip(lumps, starts, strict=False)
    )
    return (
        _HEADER.pack(b"PWAD", len(lumps), starts[-1]) + "".join(lumps.values()).encode() + b"".join(entries)
    )


def bots_file(bots: Sequence[int], skill: int) -> str:
    skills = "".join(f"{key} {skill}\n" for key in ("aiming", "perfection", "reaction", "isp"))
    return "".join(
        f"{{\nname {name}\nplayerclass {name}\n{skills}team 1\n}}\n" for name in map(player_name, bots)
    )


def _blocks(scenario: Scenario, stage: Stage, arms: list[Arm]) -> Iterator[str]:
    """The UDMF blocks of the level: its walls, fences, starts and items. Doorways are left open."""
    plan, scale, layout = scenario.plan, scale_of(scenario), stage.layout
    if max(plan.width, plan.height) * scale > _LONGEST_SIDE:
        raise InputError(f"level: Doom holds one of {_LONGEST_SIDE / scale:,.0f} lengths a side at most.")

    def at(point: Point) -> dict[str, object]:
        return dict(zip("xy", doom_point(point, plan.height, scale), strict=True))

    yield _block("sector", _SECTOR)
    vertices, rooms = 0, _rooms(plan, scale)
    for ring in _rings(rooms):
        yield from (_block("vertex", at(point)) for point in ring)
        for one, other in pairwise([*range(vertices, vertices + len(ring)), vertices]):
            yield _block("sidedef", {"sector": 0, "texturemiddle": "STARTAN2"})
            yield _block("linedef", {"v1": one, "v2": other, "sidefront": one, "blocking": True})
        vertices += len(ring)
    for fence in _fences(plan, rooms, scale):
        yield from (_block("vertex", at(point)) for point in fence)
        yield from [_block("sidedef", {"sector": 0})] * len(fence)
        ends = {"v1": vertices, "v2": vertices + 1, "sidefront": vertices, "sideback": vertices + 1}
        yield _block("linedef", {**ends, "twosided": True, "blocking": True})
        vertices += len(fence)
    sides = (layout.sides[side] for side in range(stage.rules.side_count))
    spawns = sorted(
        {spawn[:2] for side in sides for spawn in as_numpy(side.spawns)[: side.spawn_count].tolist()}
    )
    kinds = _PACKS | {weapon: arm.thing for weapon, arm in enumerate(arms)}
    things = [(spawns[0], _PLAYER_START), *((spawn, _DEATHMATCH_START) for spawn in spawns)]
    things += [((x, y), kinds[kind]) for x, y, kind in as_numpy(layout.items)[: layout.item_count].tolist()]
    yield from (_block("thing", {**at(point), "type": kind, **_IN_EVERY_GAME}) for point, kind in things)


def _rooms(plan: FloorPlan, scale: float) -> list[shapely.Polygon]:
    """The ground between the walls, which takes in cover and gaps."""
    walls = shapely.MultiLineString(list(plan.walls.reshape(-1, 2, 2)))
    thick = walls.buffer(_HALF_A_THIN_WALL / scale, cap_style="square", join_style="mitre")
    parts = shapely.get_parts(
        shapely.set_precision(shapely.box(0, 0, plan.width, plan.height) - thick, 1 / scale)
    )
    x, y = shapely.get_coordinates(shapely.point_on_surface(parts)).T
    return list(parts[~plan.is_within(plan.solid, x, y)])


def _rings(rooms: list[shapely.Polygon]) -> Iterator[list[Point]]:
    """The outlines of the floor, each with the floor on its right as Doom sees it."""
    for room in rooms:
        for ring in shapely.get_rings(
            shapely.geometry.polygon.orient(cast(shapely.Polygon, room.simplify(0.0)))
        ):
            yield [(x, y) for x, y in shapely.get_coordinates(ring)[:-1].tolist()]


def _fences(plan: FloorPlan, rooms: list[shapely.Polygon], scale: float) -> Iterator[list[Point]]:
    """The edges of cover and gaps, as lines that stop bodies but not sight or shots. No two cross."""
    segments = np.concatenate([plan.cover.segments, plan.gaps.segments])
    edges = shapely.union_all(shapely.linestrings(segments.reshape(-1, 2, 2)), grid_size=1 / scale)
    floor = shapely.MultiPolygon(rooms)
    within = shapely.difference(edges & floor, floor.boundary, grid_size=1 / scale)
    for line in shapely.get_parts(within):
        for start, end in pairwise(shapely.get_coordinates(line).tolist()):
            yield [tuple(start), tuple(end)]


def _block(kind: str, fields: dict[str, object]) -> str:
    def text(value: object) -> str:
        return f'"{value}"' if isinstance(value, str) else str(value).lower()

    return f"{kind} {{ {' '.join(f'{key} = {text(value)};' for key, value in fields.items())} }}\n"
