"""The true state of some worlds, as numbers for a critic."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.jit.records import as_numpy
from fireteam.match.bodies import body_columns
from fireteam.scenario.stage import Stage
from fireteam.sim.observations import LEAD_SCALE


def state_of(world: NDArray[Any], stage: Stage) -> NDArray[np.float32]:
    rules, level = stage.rules, stage.level
    bots = world["bots"][:, : rules.bot_count]
    body, full = (
        body_columns(world, rules.bot_count),
        as_numpy(rules.profiles)["health"][: rules.bot_count],
    )
    weapons = as_numpy(rules.weapons)[: rules.weapon_count]
    of_bots = np.dstack(
        [
            bots["alive"],
            *(body["x"] / level.width, body["y"] / level.height, body["facing_x"], body["facing_y"]),
            *(body["health"] / full, body["armour"] / full),
            body["rounds"][..., : len(weapons)] / weapons["most_rounds"],
        ]
    )
    tick = world["tick"][:, None]
    scores = world["points"][:, : rules.side_count] / rules.points_in_a_score
    parts: list[Any] = [
        (of_bots * bots["alive"][..., None]).reshape(len(world), -1),
        tick >= world["items"]["back_tick"][:, : stage.layout.item_count],
        scores / (abs(scores) + LEAD_SCALE),
        tick / rules.tick_limit,
    ]
    if rules.is_encounter:
        parts.append((world["crowd"]["crouching"][:, None] >> np.arange(rules.bot_count) & 1) * bots["alive"])
    return np.hstack(parts).clip(-1.0, 1.0).astype(np.float32)
