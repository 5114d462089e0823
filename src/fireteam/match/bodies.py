"""Reading and changing bodies from Python. The engine keeps poses in its crowd and the rest in its bots."""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from fireteam.bot.belief import Body
from fireteam.engine.world import Vitals, World

POSE = ("x", "y", "velocity_x", "velocity_y", "facing_x", "facing_y")

Columns = dict[str, NDArray[Any]]


def body_columns(worlds: World | NDArray[Any], bot_count: int) -> Columns:
    """For each field of a `Body`, a live view with a row for each bot, within one for each world if many."""
    crowd, vitals = np.asarray(worlds)["crowd"], np.asarray(worlds)["bots"]["vitals"][..., :bot_count]
    poses = {name: crowd[name][..., :bot_count] for name in POSE}
    return poses | {name: vitals[name] for name in Vitals.__annotations__}


def body_view(columns: Columns, bot: int) -> Body:
    return cast(Body, _Row(columns, bot))


class _Row:
    def __init__(self, columns: Columns, bot: int) -> None:
        vars(self).update(_columns=columns, _bot=bot)

    def __getattr__(self, name: str) -> Any:
        return self._columns[name][self._bot]

    def __setattr__(self, name: str, value: object) -> None:
        self._columns[name][self._bot] = value
