"""The level and the rules, as every page's renderer reads them."""

import base64
import io
import math

import numpy as np
from PIL import Image

from fireteam.bot.belief import ARMOUR_PACK, HEALTH_PACK
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.jit.records import as_numpy
from fireteam.level.floorplan import SNAP, FloorPlan
from fireteam.match.session import Session
from fireteam.scenario.model import Scenario
from fireteam.viewer.packing import Json, pack

_SOLID_SAMPLES = 1200  # Along the longer side.
_SAMPLES_IN_A_TILE = 8  # At most.


def setting_of(session: Session) -> Json:
    scenario, rules = session.scenario, session.stage.rules
    items = as_numpy(session.stage.layout.items)[: session.stage.layout.item_count].tolist()
    kinds = scenario.kind_names
    zone = {"x": rules.objective.x, "y": rules.objective.y, "radius": rules.objective.radius}
    return {
        "level": _level(scenario),
        "zone": zone if scenario.objective.has_place else None,
        "items": [{"x": x, "y": y, "kind": kind, "name": kinds[kind]} for x, y, kind in items],
        "ownSide": scenario.side_name,
        "sides": list(scenario.sides),
        "bots": [_bot(session, index) for index in range(rules.bot_count)],
        "weapons": [_weapon(session, index, name) for index, name in enumerate(scenario.weapons)],
        "healthKind": HEALTH_PACK,
        "armourKind": ARMOUR_PACK,
        "mostArmour": rules.most_armour,
        "isScored": scenario.objective.is_scored,
        "ticksPerSecond": TICKS_PER_SECOND,
        "tickLimit": int(rules.tick_limit),
    }


def _level(scenario: Scenario) -> Json:
    plan = scenario.plan
    return {
        "name": scenario.level.title,
        "width": plan.width,
        "height": plan.height,
        "walls": pack(plan.walls, SNAP),
        "solid": _solid_picture(plan) if len(plan.walls) else None,
        "doors": [{"start": door.start, "end": door.end, "switches": door.switches} for door in plan.doors],
    }


def _solid_picture(plan: FloorPlan) -> str:
    """A PNG that is opaque wherever the level is solid."""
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
    is_solid = ~plan.is_open(x.ravel(), y.ravel()).reshape(x.shape)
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
        "modes": [
            {"speed": mode.speed, "blast": mode.blast_radius if mode.blast_damage else 0} for mode in modes
        ],
    }
