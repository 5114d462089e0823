"""What a person at the controls is shown. Whatever their bot cannot sense never leaves the server."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.bot.belief import NONE, thought_available
from fireteam.jit.records import as_numpy
from fireteam.match.person import Person
from fireteam.match.recording import shots_in_flight
from fireteam.viewer.packing import Json

_SHORT_OF_THE_WALL = 0.999  # So that a wall does not hide what lands on it.
_DOOR_SAMPLES = np.array([0.1, 0.5, 0.9])


class Fog:
    """For one game."""

    def __init__(self, person: Person) -> None:
        self._person, self._session = person, person.session
        self._modes = as_numpy(self._session.stage.rules.weapons)["modes"]
        self._doors = [1.0] * self._session.stage.level.door_count  # As last seen.
        self._beams: list[Json] = []
        self._bursts: list[Json] = []

    def witness(self, landed: NDArray[Any]) -> None:
        """Keep, for the next view, what was seen of one tick's landings."""
        if not len(landed):
            return
        modes = self._modes[landed["weapon"], landed["mode"]]
        x, y = _flown(landed, landed["reach"] * _SHORT_OF_THE_WALL)
        is_own = landed["shooter"] == self._person.bot
        sees_end, sees_start = self._person.sees(x, y), self._person.sees(landed["x"], landed["y"])
        for index, shot in enumerate(landed):
            mode = modes[index]
            if mode["speed"] == 0 and (is_own[index] or sees_start[index]):
                to_x, to_y = (x[index], y[index]) if sees_end[index] else self._last_seen_of(shot)
                ends = {"x": shot["x"], "y": shot["y"], "toX": to_x, "toY": to_y}
                self._beams.append({**ends, "shooter": int(shot["shooter"])})
            if sees_end[index]:
                radius = mode["blast_radius"] if mode["blast_damage"] else 0.0
                self._bursts.append({"x": x[index], "y": y[index], "radius": radius})

    def _last_seen_of(self, beam: NDArray[Any]) -> tuple[Any, Any]:
        """In steps from its start, so that its length does not give away what it hit."""
        x, y = _flown(beam, np.arange(0.0, float(beam["reach"]), self._session.stage.level.radius))
        seen = np.flatnonzero(self._person.sees(x, y))
        return (x[seen[-1]], y[seen[-1]]) if len(seen) else (beam["x"], beam["y"])

    def view(self) -> Json:
        session, rules = self._session, self._session.stage.rules
        me = session.world.bots[self._person.bot]
        bots, ghosts = self._bots()
        beams, bursts, self._beams, self._bursts = self._beams, self._bursts, [], []
        return {
            "tick": session.tick,
            "bots": bots,
            "ghosts": ghosts,
            "items": self._items(),
            "doors": self._look_at_doors(),
            "bolts": self._bolts(),
            "beams": beams,
            "bursts": bursts,
            "scores": (
                as_numpy(session.world.points)[: rules.side_count] // rules.points_in_a_score
            ).tolist(),
            "rounds": as_numpy(me.vitals.rounds)[: rules.weapon_count].tolist(),
            "dealt": me.damage_dealt,
        }

    def _bots(self) -> tuple[list[Json], list[Json]]:
        """Those in view, and the remembered places of the rest. Others' health is the bot's own estimate."""
        session, me = self._session, self._person.bot
        bodies, belief = session.bodies, session.world.bots[me].belief
        in_view = self._person.sees(bodies["x"], bodies["y"]) & session.bots["alive"]
        bots, ghosts = [], []
        for index in range(len(in_view)):
            body = {name: column[index] for name, column in bodies.items()}
            contact = belief.contacts[index]
            if index == me or in_view[index]:
                estimate = max(session.stage.rules.profiles[index].health - contact.damage, 1.0)
                bots.append(
                    {
                        "index": index,
                        "x": body["x"],
                        "y": body["y"],
                        "facing": math.atan2(body["facing_y"], body["facing_x"]),
                        "health": body["health"] if index == me else estimate,
                        "armour": body["armour"] if index == me else 0.0,
                        "weapon": int(body["weapon"]),
                    }
                )
            elif contact.known:
                age = int(session.tick - contact.sensed_tick)
                ghosts.append({"index": index, "x": contact.x, "y": contact.y, "age": age})
        return bots, ghosts

    def _items(self) -> list[Json]:
        world, belief = self._session.world, self._session.world.bots[self._person.bot].belief
        items = as_numpy(world.items)[: world.item_count]
        in_view = self._person.sees(items["x"], items["y"])
        return [
            {
                "x": item["x"],
                "y": item["y"],
                "kind": int(item["kind"]),
                "present": bool(
                    world.tick >= item["back_tick"]
                    if in_view[index]
                    else thought_available(belief.items[index], world.tick)
                ),
            }
            for index, item in enumerate(items)
            if in_view[index] or belief.items[index].kind != NONE
        ]

    def _look_at_doors(self) -> list[float]:
        body = self._session.body(self._person.bot)
        for index in range(len(self._doors)):
            line = self._session.stage.level.doors[index]
            x = body.x + (line.x + line.span_x * _DOOR_SAMPLES - body.x) * _SHORT_OF_THE_WALL
            y = body.y + (line.y + line.span_y * _DOOR_SAMPLES - body.y) * _SHORT_OF_THE_WALL
            if self._person.sees(x, y).any():
                self._doors[index] = self._session.world.doors[index].shut
        return self._doors

    def _bolts(self) -> list[Json]:
        shots, x, y = shots_in_flight(self._session)
        return [
            {
                "x": x[index],
                "y": y[index],
                "angle": math.atan2(shots["direction_y"][index], shots["direction_x"][index]),
                **{name: int(shots[name][index]) for name in ("shooter", "weapon", "mode")},
            }
            for index in np.flatnonzero(self._person.sees(x, y))
        ]


def _flown(shots: NDArray[Any], distance: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    return shots["x"] + shots["direction_x"] * distance, shots["y"] + shots["direction_y"] * distance
