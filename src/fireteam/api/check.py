"""Checking a file, and saying what was understood."""

import math
import os
from collections.abc import Mapping
from itertools import islice, pairwise
from pathlib import Path

import numpy as np

from fireteam.api.own_scenario import USUAL_SCENARIO, scenario_for
from fireteam.core.errors import InputError
from fireteam.core.files import read_text
from fireteam.core.outputs import PICTURE, check_output, save_output
from fireteam.level.clearance import has_room
from fireteam.level.floorplan import FloorPlan, Point
from fireteam.level.layout import Layout, Start
from fireteam.level.readers import SHIPPED
from fireteam.level.records import Level
from fireteam.level.route_length import route_between
from fireteam.match.lineups import check_fit
from fireteam.match.policies import Policy
from fireteam.players import is_named, player_of
from fireteam.scenario.fields import ticks
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.scenario.model import Scenario
from fireteam.scenario.stage_building import build_stage
from fireteam.scenario.toml import read_toml
from fireteam.search.ssrl import SITUATION_NAMES
from fireteam.storage.table_file import TABLE_KIND
from fireteam.studies.plan import plan_study
from fireteam.studies.reading import STUDIES, is_study_file, read_study
from fireteam.tactics.simplifying import simplified
from fireteam.tactics.squad import Squad
from fireteam.teams.loading import is_team_file
from fireteam.teams.team import Team


def check(
    source: str | os.PathLike[str],
    scenario: ScenarioLike | None = None,
    *,
    settings: Mapping[str, object] | None = None,
    out: str | os.PathLike[str] | None = None,
    route: tuple[Point, Point] | None = None,
) -> dict[str, object]:
    """Describe a scenario or a study, or a map or a squad as `scenario` would use it, or raise InputError.

    By default that is `juggernaut` for a map, and for a squad the same as in `export`.
    `out` is a PNG file to draw the level in. `route` is two points, in the map's own units.
    """
    suffix = Path(source).suffix.lower()
    if os.fspath(source).lower() in STUDIES or (suffix == ".toml" and is_study_file(read_toml(Path(source)))):
        return _check_study(source, bool(out or route))
    if _is_a_squad(source):
        if out or route:
            raise InputError(f"{source}: a squad has no level to draw or measure. Check a map or a scenario.")
        scenario = scenario or scenario_for(source, is_exported=False)
        return _check_squad(source, load_scenario(scenario, settings=settings))
    if out:
        check_output(out, PICTURE)
    is_map = suffix not in ("", ".toml") or os.fspath(source).lower() in SHIPPED
    scenario = load_scenario(
        (scenario or USUAL_SCENARIO) if is_map else source, map=source if is_map else None, settings=settings
    )
    stage, placing = build_stage(scenario)
    plan, starts = scenario.plan, _starts_by_side(scenario, stage.layout)
    found: dict[str, object] = {
        "kind": "map" if is_map else "scenario",
        "width": plan.width / plan.unit,
        "height": plan.height / plan.unit,
        "walls": len(plan.walls),
        "cover": len(plan.cover.segments),
        "gaps": len(plan.gaps.segments),
        "doors": len(plan.doors),
        "spawns": len({point for points in placing.spawns for point in points}),
        "items": len(placing.items),
        "markers": {each.label: plan.in_own_unit([(each.x, each.y)])[0].tolist() for each in plan.markers},
        "routes": {each.name: plan.in_own_unit(each.points).tolist() for each in plan.routes},
        "starts": {
            name: plan.in_own_unit([(start.x, start.y) for start in side]).tolist()
            for name, side in starts.items()
        },
    }
    if not is_map:
        found["sides"] = {name: side.count for name, side in scenario.sides.items()}
        found |= {"weapons": list(scenario.weapons), "tick_limit": ticks(scenario.game.time_limit, least=1)}
    corners = route and route_between(
        stage.level, *(_standing_at(plan, stage.level, point) for point in route)
    )
    if route:
        found["route_length"] = corners and sum(math.dist(*leg) for leg in pairwise(corners)) / plan.unit
    if out:
        from fireteam.viewer.level_picture import level_png  # Matplotlib is slow to load.

        save_output(out, PICTURE, level_png(scenario, placing, starts, corners or [], Path(source).name))
    if plan.parts:
        found["meaning"] = {each.key: each.meaning for each in plan.parts}
        found["reasons"] = {each.key: each.reason for each in plan.parts}
    return found | {
        "unused_layers": list(plan.unused_layers),
        "notes": placing.notes,
        "warnings": placing.warnings,
    }


def _starts_by_side(scenario: Scenario, layout: Layout) -> dict[str, list[Start]]:
    starts = (layout.starts[bot] for bot in range(len(scenario.bots)))
    return {name: list(islice(starts, side.count)) for name, side in scenario.sides.items()}


def _check_study(source: str | os.PathLike[str], wants_a_level: bool) -> dict[str, object]:
    if wants_a_level:
        raise InputError(f"{source}: a study has no level to draw or measure. Check a map or a scenario.")
    cells = plan_study(read_study(source, {}))
    return {
        "kind": "study",
        "cells": len(cells),
        "runs": len({run.key for cell in cells for run in cell.runs}),
    }


def _is_a_squad(source: str | os.PathLike[str]) -> bool:
    """Whether the source names a player. A .toml or .json file is read, since it may be a scenario or map."""
    path = Path(source)
    if path.suffix.lower() == ".toml":
        return is_team_file(read_toml(path))
    if path.suffix.lower() == ".json":
        return TABLE_KIND in read_text(path).lower()
    return path.suffix.lower() in (".squad", ".policy") or is_named(os.fspath(source))


def _check_squad(source: str | os.PathLike[str], scenario: Scenario) -> dict[str, object]:
    player = player_of(source, scenario)
    check_fit(player, scenario, scenario.side_name)
    if isinstance(player, Squad):
        return _describe_squad(player, scenario)
    if isinstance(player, Policy):
        sizes = {"observations": len(player.observation_names), "actions": len(player.action_names)}
        return {"kind": "policy", **sizes, "layers": len(player.layers), "step_seconds": player.step_seconds}
    assert isinstance(player, Team)  # No file holds a function.
    if player.choices:
        return {"kind": "table", "choices": dict(zip(SITUATION_NAMES, player.choices, strict=True))}
    brains = [player.brain_of(number + 1).brain for number in range(scenario.own_side.count)]
    return {"kind": "team", "brains": brains, "maneuvers": list(player.playbook.maneuvers)}


def _describe_squad(squad: Squad, scenario: Scenario) -> dict[str, object]:
    """With plays, its agents are its roles. Plays and a handicap are listed only if it has them."""
    when_in_use = {
        "plays": [play.name for play in squad.plays],
        "handicap": {name: value for name, value in squad.handicap._asdict().items() if value},
    }
    return {
        "kind": "squad",
        "agents": [agent.name for agent in squad.agents],
        **{key: value for key, value in when_in_use.items() if value},
        "size": squad.size,
        "simplified_size": simplified(squad, scenario).size,
    }


def _standing_at(plan: FloorPlan, level: Level, point: Point) -> Point:
    """Convert a point in the map's units to a place where a body fits. On a grid it is a tile's middle."""
    middle = 0.5 if plan.tiled else 0.0
    x, y = ((value - origin + middle) * plan.unit for value, origin in zip(point, plan.origin, strict=True))
    is_within = 0 < x < plan.width and 0 < y < plan.height
    if not (
        is_within and has_room(level, level.radius, x, y) and plan.is_open(np.array([x]), np.array([y]))[0]
    ):
        raise InputError(
            f"route: a body has no room at {point[0]:g},{point[1]:g}: it is in a wall, or outside."
        )
    return x, y
