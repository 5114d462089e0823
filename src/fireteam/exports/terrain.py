"""A level as a runtime reads it: the numbers of its barriers, waypoints and spots (see docs/export.md)."""

import textwrap
from collections.abc import Iterator

import numpy as np
import shapely

from fireteam.bot.belief import NONE
from fireteam.jit.records import as_numpy
from fireteam.level.floorplan import Floats, FloorPlan
from fireteam.level.readers.shapes import segments_of
from fireteam.level.records import RAYS, Level
from fireteam.scenario.stage import Stage

_CLEARANCE = 0.9  # Of a radius, so that a body which touches a wall is still outside what stops its middle.
_STEPS_IN_A_RADIUS, _ENDLESS = 8, 999  # Of how far a ray from a spot gets.
_LINE_WIDTH = 96


def terrain_text(plan: FloorPlan, stage: Stage) -> str:
    level = stage.level
    corners = np.array([[0, 0], [plan.width, 0], [plan.width, plan.height], [0, plan.height]], float)
    edges = np.hstack([corners, np.roll(corners, 1, axis=0)])
    walls, nodes = np.concatenate([plan.walls, edges]), _nodes_in_play(stage)
    layers = walls, np.concatenate([walls, plan.cover.segments]), _grown(plan.barriers, edges, level.radius)
    numbers = [plan.width, plan.height, level.radius, level.cell_size, int(len(plan.cover.segments) > 0)]
    for segments in layers:
        numbers += [len(segments), *segments.ravel()]
    numbers += [*_waypoints(level, nodes), *_spots(level, nodes)]
    return "\n".join(textwrap.wrap(" ".join(f"{each:.6g}" for each in numbers), _LINE_WIDTH))


def _grown(barriers: Floats, edges: Floats, radius: float) -> Floats:
    lines = shapely.linestrings(np.concatenate([barriers, edges]).reshape(-1, 2, 2))
    area = shapely.union_all(shapely.buffer(lines, _CLEARANCE * radius, quad_segs=1))
    return segments_of(list(shapely.simplify(shapely.get_rings(shapely.get_parts(area)), radius / 1000)))


def _nodes_in_play(stage: Stage) -> dict[int, int]:
    """The new number of each waypoint, of the largest body's, that lies in an area where some bot starts."""
    level, kept = stage.level, set[int]()
    if level.has_walls:
        nodes = as_numpy(level.nodes)[: level.graphs[0].node_end]
        for bot in range(stage.rules.bot_count):
            start = stage.layout.starts[bot]
            nearest = nodes[np.argmin(np.hypot(nodes["x"] - start.x, nodes["y"] - start.y))]
            kept.update(range(nearest["region_start"], nearest["region_end"]))
    return {node: number for number, node in enumerate(sorted(kept))}


def _waypoints(level: Level, nodes: dict[int, int]) -> Iterator[float]:
    first_links, links = as_numpy(level.nodes)["first_link"], as_numpy(level.links)["node"]
    yield len(nodes)
    for node in nodes:
        linked = [nodes[each] for each in links[first_links[node] : first_links[node + 1]] if each in nodes]
        yield from (level.nodes[node].x, level.nodes[node].y, len(linked), *linked)


def _spots(level: Level, nodes: dict[int, int]) -> Iterator[float]:
    baked, nodes = level.baked, nodes | {NONE: NONE}
    spots = as_numpy(baked.spots)[: baked.spot_count]
    kept = [index for index, node in enumerate(spots["node"].tolist()) if node in nodes]
    yield len(kept)
    for spot in spots[kept]:
        yield from (spot["x"], spot["y"], spot["peek_x"], spot["peek_y"], nodes[spot["node"]])
        steps = np.minimum(np.ceil(spot["sight"] / level.radius * _STEPS_IN_A_RADIUS), _ENDLESS)
        near_walls, low_cover = (spot[mask] >> np.arange(RAYS) & 1 for mask in ("near_walls", "low_cover"))
        yield from 4 * steps + 2 * near_walls + low_cover
    patches = np.flatnonzero(np.isin(kept, as_numpy(baked.patches)[: baked.patch_count]))
    yield from (len(patches), *patches)
