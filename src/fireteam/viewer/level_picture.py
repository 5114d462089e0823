"""A picture of a level as it was understood, in the map's own coordinates."""

import io
import warnings
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle
from matplotlib.patheffects import withStroke

from fireteam.level.floorplan import Floats, FloorPlan, Obstacles, Point
from fireteam.level.layout import Start
from fireteam.scenario.model import Scenario
from fireteam.scenario.placing import Placing

_SAMPLES = 1100  # Along the longer side, for shading what is solid.
_INCHES = 9.0
_SOLID, _FLOOR, _WALL, _DOOR, _ROUTE = "#b9bec6", "#ffffff", "#22262c", "#b5651d", "#cc79a7"
_SIDE_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#e69f00", "#56b4e9", "#000000")
_MARKER = "#6a1b9a"
_PATROL_COLOURS = ("#2e7d32", "#c2185b", "#00838f", "#827717", "#3949ab", "#6d4c41")
_ITEM_SHAPES = "P^sDvXp<>h"
_FACING_POINTS = 20  # The length of a bot's arrow, in printer's points.


class _Look(NamedTuple):
    label: str
    fill: str
    edge: str
    width: float
    style: str


_LOOKS = (
    _Look("gap", "#cfe8f7", "#2b7bba", 1.5, "dashed"),
    _Look("low cover", "#f3d9a4", "#a87900", 2.0, "solid"),
    _Look("wall", _SOLID, _WALL, 1.0, "solid"),
)


def level_png(
    scenario: Scenario,
    placing: Placing,
    starts: Mapping[str, Sequence[Start]],
    route: Sequence[Point],
    title: str,
) -> bytes:
    plan = scenario.plan
    longer = max(plan.width, plan.height)
    figure = Figure(
        figsize=(_INCHES * plan.width / longer + 3, _INCHES * plan.height / longer + 1.5), dpi=110
    )
    axes = figure.add_subplot()
    _draw_ground(axes, plan)
    _draw_doors(axes, plan)
    _draw_starts(axes, plan, starts)
    _draw_spawns_and_items(axes, scenario, placing)
    _draw_named_places(axes, plan)
    if route:
        axes.plot(*plan.in_own_unit(route).T, color=_ROUTE, linewidth=2, label="measured route")
    axes.set_title(title, parse_math=False)
    axes.set_xlabel("tiles" if plan.tiled else "")
    handles, labels = axes.get_legend_handles_labels()
    legend = axes.legend(
        handles, labels, loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False, labelspacing=1
    )
    for text in legend.get_texts():
        text.set_parse_math(False)
    picture = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # A name in a script that the font lacks.
        figure.savefig(picture, format="png", bbox_inches="tight")
    return picture.getvalue()


def _draw_ground(axes: Axes, plan: FloorPlan) -> None:
    """Shade and outline the gaps, then the cover, then the walls, so that the tallest shows."""
    step = max(plan.width, plan.height) / _SAMPLES
    x, y = np.meshgrid(*(np.arange(min(step, side) / 2, side, step) for side in (plan.width, plan.height)))
    (left, top), (right, bottom) = plan.in_own_unit([(0, 0), (plan.width, plan.height)])
    shades = np.zeros(x.shape, np.uint8)
    kinds = zip((plan.gaps, plan.cover, Obstacles(plan.walls, plan.solid)), _LOOKS, strict=True)
    for shade, (obstacles, look) in enumerate(kinds, start=1):
        shades[plan.is_within(obstacles.solid, x.ravel(), y.ravel()).reshape(x.shape)] = shade
        if len(obstacles.segments):
            _outline(axes, plan.in_own_unit(obstacles.segments), look)
    colours = np.array([to_rgb(colour) for colour in (_FLOOR, *(look.fill for look in _LOOKS))])
    axes.imshow(np.round(colours * 255).astype(np.uint8)[shades], extent=(left, right, bottom, top))
    axes.set(xlim=(left, right), ylim=(bottom, top))


def _outline(axes: Axes, ends: Floats, look: _Look) -> None:
    lines = list(ends.reshape(-1, 2, 2))
    axes.add_collection(
        LineCollection(lines, colors=look.edge, linewidths=look.width, linestyles=look.style), autolim=False
    )
    # A patch with no size stands for both the shade and the outline in the key.
    key = Rectangle((0, 0), 0, 0, facecolor=look.fill, edgecolor=look.edge, linestyle=look.style)
    axes.add_artist(key).set_label(look.label)


def _draw_doors(axes: Axes, plan: FloorPlan) -> None:
    for number, door in enumerate(plan.doors):
        line = plan.in_own_unit([door.start, door.end])
        axes.plot(*line.T, color=_DOOR, linewidth=3, label="door and switches" if number == 0 else None)
        for x_at, y_at, _ in door.switches:
            switch = plan.in_own_unit([(x_at, y_at)])[0]
            axes.plot(
                *np.array([switch, line.mean(axis=0)]).T, ":s", color=_DOOR, markevery=[0], markersize=5
            )


def _draw_named_places(axes: Axes, plan: FloorPlan) -> None:
    for route, colour in zip(plan.routes, cycle(_PATROL_COLOURS)):
        points = plan.in_own_unit([*route.points, route.points[0]])
        axes.plot(*points.T, "-.o", color=colour, markersize=4, label=f"patrol route: {route.name}")
        first_leg = {"arrowstyle": "-|>", "color": colour, "mutation_scale": 18, "linewidth": 0}
        axes.annotate("", tuple(points[:2].mean(axis=0)), tuple(points[0]), arrowprops=first_leg)
    if plan.markers:
        points = plan.in_own_unit([(marker.x, marker.y) for marker in plan.markers])
        axes.scatter(
            points[:, 0],
            points[:, 1],
            s=150,
            color=_MARKER,
            marker="*",
            label="marker",
            zorder=3,
            clip_on=False,
        )
        for marker, (x, y) in zip(plan.markers, points, strict=True):
            axes.annotate(
                marker.label, (x, y), (7, 7), textcoords="offset points", color=_MARKER, parse_math=False
            ).set_path_effects([withStroke(linewidth=3, foreground=_FLOOR)])


def _draw_starts(axes: Axes, plan: FloorPlan, starts: Mapping[str, Sequence[Start]]) -> None:
    """Each bot is a disc with its side's number, and an arrow that shows which way it faces."""
    for number, ((name, side), colour) in enumerate(zip(starts.items(), cycle(_SIDE_COLOURS)), start=1):
        points = plan.in_own_unit([(start.x, start.y) for start in side])
        axes.scatter(
            points[:, 0],
            points[:, 1],
            s=130,
            color=colour,
            label=f"{number}: {name}",
            zorder=4,
            clip_on=False,
        )
        for start, (x, y) in zip(side, points, strict=True):
            axes.annotate(
                str(number), (x, y), color=_FLOOR, ha="center", va="center", size=8, weight="bold", zorder=5
            )
            tip = _FACING_POINTS * start.facing_x, -_FACING_POINTS * start.facing_y  # The page's y runs up.
            arrow = {"arrowstyle": "<|-", "color": colour, "shrinkA": 0, "shrinkB": 0}
            axes.annotate("", (x, y), tip, textcoords="offset points", arrowprops=arrow)


def _draw_spawns_and_items(axes: Axes, scenario: Scenario, placing: Placing) -> None:
    plan = scenario.plan
    others = {point for points in placing.spawns for point in points} - set(placing.starts)
    if others:
        x, y = plan.in_own_unit(sorted(others)).T
        axes.scatter(x, y, 70, facecolors="none", edgecolors=_WALL, label="spawn")
    for kind, shape in zip(scenario.item_kinds, _ITEM_SHAPES, strict=False):
        if places := [(item.x, item.y) for item in placing.items if item.label == kind]:
            x, y = plan.in_own_unit(places).T
            axes.scatter(x, y, 80, marker=shape, edgecolors=_WALL, label=kind, zorder=3)
    if scenario.objective.has_place:
        x, y = plan.in_own_unit([placing.zone])[0]
        axes.add_patch(Circle((x, y), scenario.game.zone_radius / plan.unit, alpha=0.25, label="zone"))
