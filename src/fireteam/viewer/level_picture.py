"""A picture of a level as it was understood, in the map's own coordinates."""

import io
import warnings
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from fireteam.level.floorplan import Floats, FloorPlan, Point
from fireteam.scenario.model import Scenario
from fireteam.scenario.placing import Placing

_SAMPLES = 1100  # Along the longer side, for shading what is solid.
_INCHES = 9.0
_SOLID, _FLOOR, _WALL, _DOOR, _ROUTE = "#b9bec6", "#ffffff", "#22262c", "#b5651d", "#cc79a7"
_SIDE_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#e69f00", "#56b4e9", "#000000")
_ITEM_SHAPES = "P^sDvXp<>h"


def level_png(scenario: Scenario, placing: Placing, route: Sequence[Point], title: str) -> bytes:
    plan = scenario.plan
    longer = max(plan.width, plan.height)
    figure = Figure(
        figsize=(_INCHES * plan.width / longer + 3, _INCHES * plan.height / longer + 1.5), dpi=110
    )
    axes = figure.add_subplot()
    _draw_walls(axes, plan)
    _draw_markers(axes, scenario, placing)
    if route:
        axes.plot(*_own(plan, route).T, color=_ROUTE, linewidth=2, label="route")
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


def _own(plan: FloorPlan, points: Sequence[Point] | Floats) -> Floats:
    return np.asarray(np.reshape(points, (-1, 2)) / plan.unit + np.array(plan.origin))


def _draw_walls(axes: Axes, plan: FloorPlan) -> None:
    step = max(plan.width, plan.height) / _SAMPLES
    x, y = np.meshgrid(*(np.arange(min(step, side) / 2, side, step) for side in (plan.width, plan.height)))
    (left, top), (right, bottom) = _own(plan, [(0, 0), (plan.width, plan.height)])
    is_open = plan.is_open(x.ravel(), y.ravel()).reshape(x.shape)
    axes.imshow(is_open, ListedColormap([_SOLID, _FLOOR]), vmin=0, vmax=1, extent=(left, right, bottom, top))
    lines = list(_own(plan, plan.walls).reshape(-1, 2, 2))
    axes.add_collection(LineCollection(lines, colors=_WALL, linewidths=1), autolim=False)
    for number, door in enumerate(plan.doors):
        line = _own(plan, [door.start, door.end])
        axes.plot(*line.T, color=_DOOR, linewidth=3, label="door and switches" if number == 0 else None)
        for x_at, y_at, _ in door.switches:
            switch = _own(plan, [(x_at, y_at)])[0]
            axes.plot(
                *np.array([switch, line.mean(axis=0)]).T, ":s", color=_DOOR, markevery=[0], markersize=5
            )
    axes.set(xlim=(left, right), ylim=(bottom, top))


def _draw_markers(axes: Axes, scenario: Scenario, placing: Placing) -> None:
    plan = scenario.plan
    others = {point for points in placing.spawns for point in points} - set(placing.starts)
    if others:
        x, y = _own(plan, sorted(others)).T
        axes.scatter(x, y, 70, facecolors="none", edgecolors=_WALL, label="spawn")
    for number, (name, start) in enumerate(zip(scenario.sides, placing.starts, strict=True)):
        colour = _SIDE_COLOURS[number % len(_SIDE_COLOURS)]
        x, y = _own(plan, [start])[0]
        axes.scatter(x, y, 190, colour, label=f"{number + 1}: {name}", zorder=3, clip_on=False)
        axes.annotate(
            str(number + 1), (x, y), color=_FLOOR, ha="center", va="center", weight="bold", zorder=4
        )
    for kind, shape in zip(scenario.item_kinds, _ITEM_SHAPES, strict=False):
        if places := [(item.x, item.y) for item in placing.items if item.label == kind]:
            x, y = _own(plan, places).T
            axes.scatter(x, y, 80, marker=shape, edgecolors=_WALL, label=kind, zorder=3)
    if scenario.objective.has_place:
        x, y = _own(plan, [placing.zone])[0]
        axes.add_patch(Circle((x, y), scenario.game.zone_radius / plan.unit, alpha=0.25, label="zone"))
