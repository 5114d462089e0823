"""What a person at the controls is shown.

Whatever their bot cannot sense never leaves the server, but for the score and who killed them.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.bot.belief import NEVER, NONE, thought_available
from fireteam.engine.grenades import FLIGHT_SHARE
from fireteam.jit.records import as_numpy
from fireteam.match.barks import Barks
from fireteam.match.person import Person
from fireteam.match.recording import live_grenades, shots_in_flight
from fireteam.viewer.deaths import present_death
from fireteam.viewer.packing import Json
from fireteam.viewer.verdicts import scores, standing

_SHORT_OF_THE_WALL = 0.999  # So that a wall does not hide what lands on it.
_DOOR_SAMPLES = np.array([0.1, 0.5, 0.9])
_EARSHOT_IN_RADII = 30.0  # Of a bark. The bot's hearing multiplies it.


class Fog:
    """For one game."""

    def __init__(self, person: Person) -> None:
        self._person, self._session = person, person.session
        self._modes = as_numpy(self._session.stage.rules.weapons)["modes"]
        self._fuses = as_numpy(self._session.stage.rules.weapons)["fuse_ticks"]
        self._barks, self._heard = Barks(self._session), list[Json]()
        self._doors = [1.0] * self._session.stage.level.door_count  # As last seen.
        self._beams: list[Json] = []
        self._bursts: list[Json] = []
        self._death: Json | None = None  # The person's latest.
        self._deaths = 0

    def witness(self, landed: NDArray[Any]) -> None:
        """Keep, for the next view, what was sensed of one tick's barks and landings."""
        self._listen()
        if (deaths := int(self._session.bots["deaths"][self._person.bot])) > self._deaths:
            self._deaths, self._death = deaths, present_death(self._session, self._person.bot, landed)
        if len(landed):
            self._watch(landed)

    def _listen(self) -> None:
        profile = self._session.stage.rules.profiles[self._person.bot]
        for _, bot, text in self._barks.listen():
            body = self._session.body(bot)
            is_near = self._is_within(_EARSHOT_IN_RADII * profile.radius * profile.hearing, body.x, body.y)
            if is_near or self._person.sees_bots()[bot]:
                self._heard.append({"bot": bot, "text": text, "x": body.x, "y": body.y})

    def _is_within(self, reach: float, x: float, y: float) -> bool:
        me, body = self._session.world.bots[self._person.bot], self._session.body(self._person.bot)
        return bool(me.alive) and math.dist((body.x, body.y), (x, y)) < reach

    def _is_near_a_grenade(self, grenade: NDArray[Any], x: float, y: float) -> bool:
        """Near enough to be caught by its blast."""
        radius = self._session.stage.rules.profiles[self._person.bot].radius
        return self._is_within(self._modes["blast_radius"][grenade["weapon"], 0] + radius, x, y)

    def _watch(self, landed: NDArray[Any]) -> None:
        modes = self._modes[landed["weapon"], landed["mode"]]
        x, y = _flown(landed, landed["reach"] * _SHORT_OF_THE_WALL)
        is_own = landed["shooter"] == self._person.bot
        sees_end, sees_start = self._person.sees(x, y), self._person.sees(landed["x"], landed["y"])
        is_ducking = self._crouching() & ~self._person.sees_bots()
        sees_start &= ~is_ducking[landed["shooter"]]
        for index, shot in enumerate(landed):
            mode = modes[index]
            if self._fuses[shot["weapon"]]:
                sees_end[index] |= self._is_near_a_grenade(shot, x[index], y[index])
            elif mode["speed"] == 0 and (is_own[index] or sees_start[index]):
                to_x, to_y = (x[index], y[index]) if sees_end[index] else self._last_seen_of(shot)
                ends = {"x": shot["x"], "y": shot["y"], "toX": to_x, "toY": to_y}
                self._beams.append({**ends, "shooter": int(shot["shooter"])})
            if sees_end[index]:
                radius = mode["blast_radius"] if mode["blast_damage"] else 0.0
                self._bursts.append({"x": x[index], "y": y[index], "radius": radius})

    def _crouching(self) -> NDArray[np.bool_]:
        return np.asarray(self._session.world.crowd.crouching >> np.arange(len(self._session.bots)) & 1, bool)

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
        barks, self._heard = self._heard, []
        return {
            "tick": session.tick,
            "bots": bots,
            "ghosts": ghosts,
            "items": self._items(),
            "doors": self._look_at_doors(),
            "bolts": self._bolts(),
            "beams": beams,
            "bursts": bursts,
            "grenades": self._grenades(),
            "barks": barks,
            "scores": scores(session),
            "standing": standing(session),
            "death": self._death,
            "rounds": as_numpy(me.vitals.rounds)[: rules.weapon_count].tolist(),
            "magazines": [self._magazine(weapon) for weapon in range(rules.weapon_count)],
            "dealt": me.damage_dealt,
        }

    def _magazine(self, weapon: int) -> Json | None:
        me, size = (
            self._session.world.bots[self._person.bot],
            self._session.stage.rules.weapons[weapon].magazine,
        )
        if size == NEVER:
            return None
        left = min(size - me.spent_rounds[weapon], me.vitals.rounds[weapon])
        return {"left": int(left), "reloadTicks": max(int(me.reloaded_ticks[weapon]) - self._session.tick, 0)}

    def _bots(self) -> tuple[list[Json], list[Json]]:
        """Those in view, and the remembered places of the rest. Others' health is the bot's own estimate."""
        session, me = self._session, self._person.bot
        bodies, belief = session.bodies, session.world.bots[me].belief
        in_view = self._person.sees_bots()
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
                        **self._stance(index),
                    }
                )
            elif contact.known:
                age = int(session.tick - contact.sensed_tick)
                ghosts.append({"index": index, "x": contact.x, "y": contact.y, "age": age})
        return bots, ghosts

    def _stance(self, index: int) -> Json:
        """Crouching and reloading can be seen, but being suppressed is only felt."""
        bot, tick = self._session.world.bots[index], self._session.tick
        return {
            "isCrouched": bool(self._session.world.crowd.crouching >> index & 1),
            "isReloading": bool(tick < bot.reloaded_ticks[bot.vitals.weapon]),
            "isSuppressed": bool(index == self._person.bot and tick < bot.suppressed_until),
        }

    def _grenades(self) -> list[Json]:
        """Where each is now, and not where it will land."""
        grenades = live_grenades(self._session.world)
        burnt = (self._session.tick - 1 - grenades["fired_tick"]) / self._fuses[grenades["weapon"]]
        x, y = _flown(grenades, grenades["reach"] * np.minimum(burnt / FLIGHT_SHARE, 1.0))
        in_view = self._person.sees(x, y)
        return [
            {"x": x[index], "y": y[index], "burnt": burnt[index], "weapon": int(grenade["weapon"])}
            for index, grenade in enumerate(grenades)
            if in_view[index] or self._is_near_a_grenade(grenade, x[index], y[index])
        ]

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
