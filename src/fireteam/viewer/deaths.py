"""Who killed a bot, with what and from where."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.jit.lanes import members
from fireteam.match.recording import Recording, Tracks
from fireteam.match.session import Session
from fireteam.viewer.packing import Json

_BEARINGS = ((math.pi / 4, "the front"), (3 * math.pi / 4, "the side"), (math.inf, "behind"))
_DECIMALS = 2


def recorded_deaths(recording: Recording) -> list[Json]:
    """In order of time. Each has the harm that every bot did to the victim in that life."""
    ticks, born, deaths = recording.ticks, dict[int, int](), []
    for last, victim in np.argwhere(np.diff(ticks["deaths"], axis=0)).tolist():
        tick = last + 1
        killers = _bots_in(ticks["hit_by_mask"][tick, victim])
        pose = [float(ticks[name][tick, victim]) for name in ("x", "y", "facing_x", "facing_y")]
        deaths.append(
            {
                "tick": tick,
                "victim": victim,
                "by": killers,
                "shot": _fatal_shot(recording.shots[recording.landing_ticks == last], killers, *pose),
                "harm": _harm(ticks, victim, born.get(victim, 0), tick),
            }
        )
        born[victim] = tick
    return deaths


def present_death(session: Session, victim: int, landed: NDArray[Any]) -> Json:
    """Of a bot that fell on the last tick played. It does not give away where the killer stood."""
    body, killers = session.body(victim), _bots_in(session.bots["hit_by_mask"][victim])
    shot = _fatal_shot(landed, killers, body.x, body.y, body.facing_x, body.facing_y)
    return {
        "tick": session.tick,
        "victim": victim,
        "by": killers,
        "shot": shot and {key: shot[key] for key in ("shooter", "weapon", "bearing")},
    }


def _bots_in(mask: int) -> list[int]:
    return list(members(int(mask)))


def _fatal_shot(
    landed: NDArray[Any], killers: list[int], x: float, y: float, facing_x: float, facing_y: float
) -> Json | None:
    """Of the killers' shots that landed on that tick, the one that ended nearest. Doom reports few."""
    shots = landed[np.isin(landed["shooter"], killers)]
    if len(shots) == 0:
        return None
    end_x, end_y = (shots[axis] + shots[f"direction_{axis}"] * shots["reach"] for axis in "xy")
    shot = shots[np.hypot(end_x - x, end_y - y).argmin()]
    away_x, away_y = shot["x"] - x, shot["y"] - y
    angle = abs(math.atan2(facing_x * away_y - facing_y * away_x, facing_x * away_x + facing_y * away_y))
    return {
        "shooter": int(shot["shooter"]),
        "weapon": int(shot["weapon"]),
        **{axis: round(float(shot[axis]), _DECIMALS) for axis in "xy"},
        "bearing": next(words for widest, words in _BEARINGS if angle <= widest),
    }


def _harm(ticks: Tracks, victim: int, first: int, last: int) -> list[tuple[int, float]]:
    """Each bot with its damage, most first. Those that hit on the same tick share that tick's evenly."""
    taken = np.diff(ticks["damage_taken"][first : last + 1, victim])
    masks = ticks["hit_by_mask"][first + 1 : last + 1, victim]
    hits = masks[taken > 0, None] >> np.arange(ticks["deaths"].shape[1]) & 1
    shares = (hits * taken[taken > 0, None] / np.maximum(hits.sum(axis=1, keepdims=True), 1)).sum(axis=0)
    ranked = np.argsort(-shares, kind="stable").tolist()
    return [(bot, round(float(shares[bot]), _DECIMALS)) for bot in ranked if shares[bot] > 0]
