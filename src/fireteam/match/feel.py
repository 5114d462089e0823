"""How a squad feels to a player: its jitter, huddling, idling and pace."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.bot.belief import NONE
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.sim.feel import SAMPLE_TICKS

_SAMPLES_IN_A_MINUTE = 60 * TICKS_PER_SECOND // SAMPLE_TICKS


@dataclass(frozen=True)
class Feel:
    """docs/audit.md defines each measure. The two times are None if the sides never met."""

    reversals_per_minute: float
    huddling: float
    idling: float
    seconds_to_contact: float | None
    fight_seconds: float | None
    most_firing: int

    def to_dict(self) -> dict[str, object]:
        return asdict(self)


def habits_of(conducts: NDArray[Any]) -> tuple[Any, Any, Any]:
    """Reversals a minute, and the shares of huddling and of idling, over the last axis of the counts."""

    def share(part: str, whole: str) -> Any:
        return conducts[part].sum(axis=-1) / np.maximum(conducts[whole].sum(axis=-1), 1)

    reversals = _SAMPLES_IN_A_MINUTE * share("reversals", "samples")
    return reversals, share("huddled", "settled"), share("idle", "fighting")


def feel_of(outcomes: NDArray[Any]) -> Feel:
    """Of games that were watched."""
    met = outcomes[outcomes["contact_tick"] != NONE]

    def seconds(ticks: NDArray[Any]) -> float | None:
        return int(ticks.sum()) / (len(met) * TICKS_PER_SECOND) if len(met) else None

    reversals, huddling, idling = map(float, habits_of(outcomes["conduct"]))
    pace = seconds(met["contact_tick"]), seconds(met["ticks"] - met["contact_tick"])
    return Feel(reversals, huddling, idling, *pace, int(outcomes["most_firing"].max(initial=0)))
