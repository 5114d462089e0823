"""A recording, as `static/recording.js` reads it."""

import numpy as np

from fireteam.bot.belief import NONE
from fireteam.jit.records import as_numpy
from fireteam.level.floorplan import SNAP
from fireteam.match.encounter_views import has_encounter_views
from fireteam.match.recording import Recording
from fireteam.match.session import Session
from fireteam.viewer.deaths import recorded_deaths
from fireteam.viewer.encounter_data import encounter_data
from fireteam.viewer.level_data import setting_of
from fireteam.viewer.packing import Json, pack
from fireteam.viewer.reasons import brain_of, mind_tracks, note_tracks, order_marks, vocabulary
from fireteam.viewer.verdicts import ending_text, goal_text

_FINE = 1000.0  # For angles, and shares of a door.
_STEPS_IN_A_RADIUS = 16.0  # For points that are only drawn.


def replay_data(session: Session, recording: Recording, title: str) -> Json:
    """A game that is not over has no result."""
    ((seed, result, *_),) = session.outcome.rows()
    rough = _STEPS_IN_A_RADIUS / session.scenario.largest_radius
    minds, goal_stacks = mind_tracks(session, recording, rough)
    return {
        "title": title,
        "seed": str(seed),  # Too long for a JavaScript number.
        "result": result if session.is_over else None,
        "goal": goal_text(session, int(session.match.side)),
        "ending": ending_text(session) if session.is_over else "",
        "gameTicks": session.tick,
        "thinkTicks": int(session.stage.rules.think_ticks),
        "setting": setting_of(session),
        "brains": [brain_of(session, index) for index in range(len(session.bots))],
        "words": vocabulary(session.scenario) | {"goalStacks": goal_stacks},
        "kills": recorded_deaths(recording),
        "orders": order_marks(session, recording),
        "world": _world_tracks(session, recording),
        "minds": minds,
        "notes": note_tracks(recording),
        "shots": _shot_tracks(session, recording, rough),
        "barks": [bark._asdict() for bark in recording.barks],
        "encounter": encounter_data(session, recording, rough) if has_encounter_views(session) else None,
    }


def _world_tracks(session: Session, recording: Recording) -> Json:
    ticks = recording.ticks
    return {
        "x": pack(ticks["x"], SNAP, order=2),
        "y": pack(ticks["y"], SNAP, order=2),
        "facing": pack(np.arctan2(ticks["facing_y"], ticks["facing_x"]), _FINE),
        "health": pack(ticks["health"], SNAP),
        "armour": pack(ticks["armour"], SNAP),
        "weapon": pack(ticks["weapon"]),
        "present": pack(ticks["back_tick"] <= np.arange(len(ticks["x"]))[:, None]),
        "shut": pack(ticks["shut"], _FINE),
        "score": pack(ticks["points"] // session.stage.rules.points_in_a_score),
    }


def _shot_tracks(session: Session, recording: Recording, rough: float) -> Json:
    order = np.argsort(recording.shots["fired_tick"], kind="stable")
    shots, landed = recording.shots[order], recording.landing_ticks[order]
    weapons = as_numpy(session.stage.rules.weapons)
    speeds = weapons["modes"]["speed"][shots["weapon"], shots["mode"]]
    fuses = weapons["fuse_ticks"][shots["weapon"]]
    is_flying = (landed == NONE) & (fuses == 0)
    flight = np.where(fuses > 0, fuses, landed - shots["fired_tick"])
    flight[is_flying] = np.ceil(shots["reach"][is_flying] / speeds[is_flying]).clip(
        max=len(recording.ticks["x"])
    )
    return {
        "fired": pack(shots["fired_tick"]),
        "flight": pack(flight, order=0),
        **{name: pack(shots[name], order=0) for name in ("shooter", "weapon", "mode")},
        **{name: pack(shots[name], rough) for name in ("x", "y", "reach")},
        "angle": pack(np.arctan2(shots["direction_y"], shots["direction_x"]), _FINE),
    }
