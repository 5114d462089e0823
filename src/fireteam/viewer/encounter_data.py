"""Stances, awareness, plays, drills and position queries, as `static/encounter.js` reads them."""

import numpy as np

from fireteam.bot.awareness import Awareness
from fireteam.bot.belief import NONE
from fireteam.bot.intent import GoalKind, Manner
from fireteam.bot.trail import FIRST_SPOT_LABEL
from fireteam.jit.records import as_numpy
from fireteam.match.recording import Recording, Tracks
from fireteam.match.session import Session
from fireteam.tactics.instructions import LARGEST
from fireteam.viewer.packing import Json, pack
from fireteam.viewer.reasons import goal_name

_COST_SCALE = 100.0


def encounter_data(session: Session, recording: Recording, rough: float) -> Json:
    thinks = recording.thinks
    now = (np.arange(len(thinks["awareness"])) * session.stage.rules.think_ticks)[:, None]
    has_drills = session.minds["seat"]["drills"] != 0  # Without them, a drill's fields mean nothing.
    spot = np.where(has_drills, thinks["drill_spot"], NONE)
    spots = as_numpy(session.stage.level.baked.spots)
    is_a_drill = has_drills & (thinks["drill_goal"] >= GoalKind.TAKE_COVER.value)
    return {
        "words": {
            "awareness": [state.name.lower() for state in Awareness],
            "goals": [goal_name(goal) for goal in GoalKind],
            "manners": [manner.name.lower().replace("_", " ") for manner in Manner],
        },
        "stances": _stance_tracks(recording.ticks),
        "minds": {
            **{name: pack(thinks[name]) for name in ("awareness", "play", "role", "manners")},
            "clueX": pack(thinks["clue_x"], rough),
            "clueY": pack(thinks["clue_y"], rough),
            "drill": pack(np.where(is_a_drill, thinks["drill_goal"], NONE)),
            "isFleeing": pack(has_drills & (now < thinks["drill_refuge_tick"])),
            "isQuerying": pack(has_drills & (now < thinks["drill_query_tick"])),
            "hasSpot": pack(spot != NONE),
            "spotX": pack(spots["x"][spot] * (spot != NONE), rough),
            "spotY": pack(spots["y"][spot] * (spot != NONE), rough),
        },
        "weighed": _weighed_tracks(session, recording, rough),
    }


def _stance_tracks(ticks: Tracks) -> Json:
    now, bots = np.arange(len(ticks["x"]))[:, None], np.arange(ticks["x"].shape[1])
    reloaded_tick = ticks["reloaded_ticks"][now, bots, ticks["weapon"]]
    return {
        "isCrouched": pack(ticks["crouching"][:, None] >> bots & 1),
        "isReloading": pack(now < reloaded_tick),
        "isSuppressed": pack(now < ticks["suppressed_until"]),
    }


def _weighed_tracks(session: Session, recording: Recording, rough: float) -> Json:
    """The spots that each think's queries weighed, laid out like the notes."""
    rounds = [notes[notes["label"] >= FIRST_SPOT_LABEL] for notes in recording.notes]
    notes, spots = np.concatenate(rounds), as_numpy(session.stage.level.baked.spots)
    return {
        "first": pack(np.cumsum([0, *map(len, rounds)])),
        "bot": pack(notes["bot"]),
        **{axis: pack(spots[axis][notes["label"] - FIRST_SPOT_LABEL], rough) for axis in "xy"},
        "cost": pack(notes["value"].clip(-LARGEST, LARGEST), _COST_SCALE, order=0),
    }
