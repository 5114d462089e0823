"""Recording a game: the caller's ticks, one at a time, with a copy of what each left behind."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.bot.belief import NONE
from fireteam.core.limits import MAX_BOTS
from fireteam.engine.world import World
from fireteam.jit.records import as_numpy
from fireteam.match.allocation import keep_journal
from fireteam.match.barks import Bark, Barks
from fireteam.match.encounter_views import EncounterViews, has_encounter_views
from fireteam.match.session import Session

Tracks = dict[str, NDArray[Any]]  # Each has a row for each sample.

MOST_NUMBERS = 40_000_000  # Past this, a game goes on unrecorded.
_WAYPOINTS_KEPT = 8
_NUMBERS_IN_A_NOTE, _NUMBERS_IN_A_LANDING = 3, 10


class Sampler:
    """Copies of live arrays, stacked."""

    def __init__(self, views: Mapping[str, NDArray[Any]], most_samples: int) -> None:
        self._stores = {
            name: np.empty((most_samples, *view.shape), view.dtype) for name, view in views.items()
        }
        self._pairs = list(zip(self._stores.values(), views.values(), strict=True))
        self.count = 0

    def take(self) -> None:
        for store, view in self._pairs:
            store[self.count] = view
        self.count += 1

    def tracks(self) -> Tracks:
        return {name: store[: self.count] for name, store in self._stores.items()}


@dataclass(frozen=True)
class Recording:
    ticks: Tracks  # Row n is the world after n ticks.
    thinks: Tracks  # Row n is every bot's mind after its nth round of thinking, from 0.
    notes: list[NDArray[Any]]  # For each of those rounds.
    shots: NDArray[Any]
    landing_ticks: NDArray[np.int64]  # For each shot. One that never landed has NONE.
    barks: list[Bark]


class Recorder:
    """Steps a session whose game has just begun."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._journal = np.asarray(session.world.journal)
        keep_journal(session.world)
        self._all_notes = as_numpy(session.world.journal.trail.notes)
        self._landing_count, self._all_landings = (
            self._journal["landing_count"],
            as_numpy(session.world.journal.landings),
        )
        self._think_ticks = int(session.stage.rules.think_ticks)
        self._heading = _Heading(session)
        world_views, mind_views = _world_views(session), _mind_views(session) | self._heading.views
        self._encounter = EncounterViews(session) if has_encounter_views(session) else None
        if self._encounter:
            world_views, mind_views = world_views | self._encounter.ticks, mind_views | self._encounter.thinks
        self._tick_cost = _size(world_views) + _size(mind_views) // self._think_ticks
        most_ticks = min(int(session.stage.rules.tick_limit), MOST_NUMBERS // self._tick_cost + 1)
        self._ticks = Sampler(world_views, most_ticks + 1)
        self._thinks = Sampler(mind_views, most_ticks // self._think_ticks + 1)
        self._notes: list[NDArray[Any]] = []
        self._landings: list[tuple[int, NDArray[Any]]] = []
        self._barks, self._said = Barks(session), list[Bark]()
        self._room = MOST_NUMBERS
        self._empty_the_journal()
        self._ticks.take()

    def step(self) -> NDArray[Any]:
        """Play one tick. Returns the shots that landed in it."""
        tick = self.session.tick
        self.session.step(1)
        landed: NDArray[Any] = self._all_landings[: int(self._landing_count)]
        if len(landed):
            landed = landed.copy()
            self._landing_count[...] = 0
        if self._room > 0:
            self._keep(tick, landed)
        return landed

    def finish(self) -> Recording:
        """Play whatever is left of the game."""
        while not self.session.is_over and self._room > 0:
            self.step()
        recording = self.so_far()
        self._journal["trail"]["is_kept"] = False
        self.session.step(int(self.session.stage.rules.tick_limit))
        return recording

    def so_far(self) -> Recording:
        flying = _yet_to_land(self.session.world) if self._room > 0 else self._all_landings[:0]
        ends, groups = zip(*self._landings, (NONE, flying), strict=True)
        landing_ticks = np.repeat(ends, [len(group) for group in groups])
        shots = np.concatenate(groups, dtype=flying.dtype)
        ticks, thinks = self._ticks.tracks(), self._thinks.tracks()
        return Recording(ticks, thinks, self._notes, shots, landing_ticks, self._said)

    def _keep(self, tick: int, landed: NDArray[Any]) -> None:
        self._ticks.take()
        self._room -= self._tick_cost
        if len(landed):
            self._landings.append((tick, landed))
            self._room -= _NUMBERS_IN_A_LANDING * len(landed)
        if tick % self._think_ticks == 0:
            trail = self._journal["trail"]
            self._notes.append(self._all_notes[: int(trail["note_count"])].copy())
            self._room -= _NUMBERS_IN_A_NOTE * len(self._notes[-1])
            self._said += self._barks.listen()
            self._heading.update()
            if self._encounter:
                self._encounter.update()
            self._thinks.take()
            self._empty_the_journal()

    def _empty_the_journal(self) -> None:
        self._journal["topics"] = self._journal["landing_count"] = 0


def flying_shots(world: World) -> NDArray[Any]:
    shots = as_numpy(world.pool.shots)[: world.pool.used]
    is_flying, following = np.ones(len(shots), bool), shots["next_shot"]
    free = world.pool.first_free
    while free != NONE:
        is_flying[free] = False
        free = following[free]
    return shots[is_flying]


def live_grenades(world: World) -> NDArray[Any]:
    is_live = (world.live_grenades >> np.arange(MAX_BOTS)) & 1 != 0
    return np.asarray(as_numpy(world.bots)["grenade"][is_live])


def _yet_to_land(world: World) -> NDArray[Any]:
    """A grenade's landing is its burst."""
    flying = flying_shots(world)
    return np.concatenate([flying, live_grenades(world)], dtype=flying.dtype)


def shots_in_flight(session: Session) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """With the x and y that each reached on the last tick played."""
    shots = flying_shots(session.world)
    speeds = as_numpy(session.stage.rules.weapons)["modes"]["speed"][shots["weapon"], shots["mode"]]
    flown = speeds * (session.tick - 1 - shots["fired_tick"])
    return shots, shots["x"] + shots["direction_x"] * flown, shots["y"] + shots["direction_y"] * flown


class _Heading:
    """Where each bot is going: its deepest goal, and the next few waypoints on the way."""

    def __init__(self, session: Session) -> None:
        self._pilots = session.minds["pilot"]
        bots = len(self._pilots)
        self._rows = np.arange(bots)
        self.views: Tracks = {
            "goal": np.zeros(bots, np.int64),
            "goal_x": np.zeros(bots),
            "goal_y": np.zeros(bots),
            "waypoints": np.zeros((bots, _WAYPOINTS_KEPT), np.int64),
        }

    def update(self) -> None:
        pilots, rows = self._pilots, self._rows
        front = np.maximum(pilots["plan_count"] - 1, 0)
        deepest = np.maximum(pilots["plans"]["depth"][rows, front] - 1, 0)
        for name, field in (("goal", "kind"), ("goal_x", "x"), ("goal_y", "y")):
            self.views[name][:] = pilots["plans"]["goals"][field][rows, front, deepest]
        route = pilots["route"]
        places = route["next_waypoint"][:, None] + np.arange(_WAYPOINTS_KEPT)
        is_ahead = (places < route["waypoint_count"][:, None]) & pilots["has_route"][:, None]
        self.views["waypoints"][:] = np.where(
            is_ahead, route["waypoints"][rows[:, None], places * is_ahead], NONE
        )


def _size(views: Tracks) -> int:
    return sum(view.size for view in views.values())


def _world_views(session: Session) -> Tracks:
    world, bots = session.world, session.bots
    body_fields = ("x", "y", "facing_x", "facing_y", "health", "armour", "weapon")
    return {
        **{name: session.bodies[name] for name in body_fields},
        "deaths": bots["deaths"],
        "hit_by_mask": bots["hit_by_mask"],
        "damage_taken": bots["damage_taken"],
        "back_tick": as_numpy(world.items)["back_tick"][: world.item_count],
        "shut": as_numpy(world.doors)["shut"][: session.stage.level.door_count],
        "points": as_numpy(world.points)[: session.stage.rules.side_count],
    }


def _mind_views(session: Session) -> Tracks:
    bots, minds, count = session.bots, session.minds, len(session.bots)
    belief, plans = bots["belief"], minds["pilot"]["plans"]
    contacts, items = belief["contacts"][:, :count], belief["items"][:, : session.world.item_count]
    return {
        **{name: contacts[name] for name in ("known", "in_view", "x", "y", "sensed_tick", "damage")},
        **{f"item_{name}": items[name] for name in ("kind", "found_tick", "missed_tick", "back_tick")},
        **{
            f"order_{name}": belief["order"][name]
            for name in ("maneuver", "phase", "group", "target", "backup", "x", "y")
        },
        **{name: minds["influence"][name] for name in ("state", "instinct", "total", "lapse")},
        "prey": minds["influence"]["plan"]["prey"],
        **{name: belief["callouts"][name] for name in ("rally_stamp", "rally_x", "rally_y")},
        "calls": bots["outbox"]["calls"],
        "target": belief["target"],
        "program": minds["seat"]["program"],
        "rounds": session.bodies["rounds"][:, : session.stage.rules.weapon_count],
        "plan_count": minds["pilot"]["plan_count"],
        "plan_depth": plans["depth"],
        "plan_item": plans["item_kind"],
        "plan_goals": plans["goals"]["kind"],
        "topics": as_numpy(session.world.journal.topics).reshape(MAX_BOTS, MAX_BOTS)[:count, :count],
    }
