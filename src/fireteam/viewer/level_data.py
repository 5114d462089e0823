"""The level and the rules, as every page's renderer reads them."""

import base64
import io
import math

import numpy as np
from PIL import Image

from fireteam.bot.belief import ARMOUR_PACK, HEALTH_PACK
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.engine.grenades import FLIGHT_SHARE
from fireteam.jit.records import as_numpy
from fireteam.level.floorplan import SNAP, FloorPlan, Obstacles
from fireteam.level.low_cover import CLOSE_BY, COVER_REACH
from fireteam.match.session import Session
from fireteam.scenario.model import Scenario
from fireteam.scenario.rules import Scoring
from fireteam.viewer.packing import Json, pack

_SOLID_SAMPLES = 1200  # Along the longer side.
_SAMPLES_IN_A_TILE = 8  # At most.


def setting_of(session: Session) -> Json:
    scenario, rules = session.scenario, session.stage.rules
    items = as_numpy(session.stage.layout.items)[: session.stage.layout.item_count].tolist()
    kinds = scenario.kind_names
    radius = session.stage.level.radius
    return {
        "level": _level(scenario),
        "zone": _zone(session) if scenario.objective.has_place else None,
        "items": [{"x": x, "y": y, "kind": kind, "name": kinds[kind]} for x, y, kind in items],
        "ownSide": scenario.side_name,
        "sides": list(scenario.sides),
        "bots": [_bot(session, index) for index in range(rules.bot_count)],
        "weapons": [_weapon(session, index, name) for index, name in enumerate(scenario.weapons)],
        "healthKind": HEALTH_PACK,
        "armourKind": ARMOUR_PACK,
        "mostArmour": rules.most_armour,
        "isEncounter": bool(rules.is_encounter),
        "ducking": {"reach": COVER_REACH * radius, "closeBy": CLOSE_BY * radius},
        "flightShare": FLIGHT_SHARE,
        "isScored": scenario.objective.is_scored,
        "ticksPerSecond": TICKS_PER_SECOND,
        "tickLimit": int(rules.tick_limit),
    }


def _zone(session: Session) -> Json:
    """One that is to be reached has the seconds for which it must be held, and the side that defends it."""
    rules, place = session.stage.rules, session.stage.rules.objective
    zone: Json = {"x": place.x, "y": place.y, "radius": place.radius}
    if rules.scoring == Scoring.REACHING:
        zone |= {"seconds": session.scenario.game.reach_time, "defender": int(place.defender)}
    return zone


def _level(scenario: Scenario) -> Json:
    plan = scenario.plan
    return {
        "name": scenario.level.title,
        "width": plan.width,
        "height": plan.height,
        "walls": _obstacles(plan, Obstacles(plan.walls, plan.solid)),
        "cover": _obstacles(plan, plan.cover),
        "gaps": _obstacles(plan, plan.gaps),
        "markers": [{"x": marker.x, "y": marker.y, "name": marker.label} for marker in plan.markers],
        "routes": [{"points": route.points, "name": route.name} for route in plan.routes],
        "doors": [{"start": door.start, "end": door.end, "switches": door.switches} for door in plan.doors],
    }


def _obstacles(plan: FloorPlan, obstacles: Obstacles) -> Json:
    has_any = len(obstacles.segments) > 0
    return {
        "segments": pack(obstacles.segments, SNAP),
        "solid": _solid_picture(plan, obstacles) if has_any else None,
    }


def _solid_picture(plan: FloorPlan, obstacles: Obstacles) -> str:
    """A PNG that is opaque within the obstacles."""
    step = max(plan.width, plan.height) / _SOLID_SAMPLES
    if plan.tiled:  # So that pixels end where tiles do.
        step = plan.unit / min(max(int(plan.unit / step), 1), _SAMPLES_IN_A_TILE)
    counts = [max(round(side / step), 1) for side in (plan.width, plan.height)]
    x, y = np.meshgrid(
        *(
            (np.arange(count) + 0.5) * side / count
            for count, side in zip(counts, (plan.width, plan.height), strict=True)
        )
    )
    picture = io.BytesIO()
    is_solid = plan.is_within(obstacles.solid, x.ravel(), y.ravel()).reshape(x.shape)
    Image.fromarray(is_solid).save(picture, "png", transparency=0)
    return base64.b64encode(picture.getvalue()).decode()


def _bot(session: Session, index: int) -> Json:
    profile, (_, place) = session.stage.rules.profiles[index], session.player_of(index)
    return {
        "name": session.name_of(index),
        "number": place + 1,
        "side": int(profile.side),
        "radius": profile.radius,
        "health": profile.health,
        "halfView": math.radians(session.scenario.bots[index].field_of_view) / 2,
        "viewDistance": profile.view_distance,
        "isUnlimited": [not spends for spends in as_numpy(profile.spends_rounds).tolist()],
    }


def _weapon(session: Session, index: int, name: str) -> Json:
    weapon = session.stage.rules.weapons[index]
    modes = (weapon.modes[number] for number in range(weapon.mode_count))
    return {
        "name": name,
        "magazine": session.scenario.weapons[name].magazine,
        "fuseTicks": int(weapon.fuse_ticks),
        "modes": [
            {"speed": mode.speed, "blast": mode.blast_radius if mode.blast_damage else 0} for mode in modes
        ],
    }
