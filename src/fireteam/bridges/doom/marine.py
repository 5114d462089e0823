"""One of our bots in Doom: its screen's labels into its belief, and its controls into buttons."""

import math
from collections import deque

from fireteam.bot.belief import NONE
from fireteam.bot.controls import Controls
from fireteam.bridges.doom.arms import ARMS, TICS_PER_SECOND, TOP_SPEED, Arm
from fireteam.bridges.doom.views import Atlas, Thing
from fireteam.bridges.mirror import Mirror
from fireteam.core.maths import clamp
from fireteam.jit.records import as_numpy

_GUEST_LAG_TICS = 2  # How many tics a guest's action takes to have an effect. The host, bot 0, has no lag.
_TURN_GAIN = 0.7  # Below 1, since a guest's lag varies and some of its actions are lost.
_FULL_THRUST = 50.0  # The thrust of a run. Doom would allow more on a diagonal.
_BRAKING = 2.0  # The weight of the error in velocity, relative to that of the wanted velocity.
_TOLERANCE_IN_RADII = 2.5
_LEAST_TOLERANCE = 3.0  # Degrees.


class Marine:
    """One of our bots in Doom. It sees positions projected past its lag, so that its aim does not trail."""

    def __init__(self, mirror: Mirror, bot: int, atlas: Atlas, arms: list[Arm]) -> None:
        self._mirror, self._bot, self._atlas, self._arms = mirror, bot, atlas, arms
        self._me, self._profile = mirror.world.bots[bot], mirror.stage.rules.profiles[bot]
        self._lag = _GUEST_LAG_TICS if bot else 0
        self._turns: deque[float] = deque(maxlen=self._lag)
        self._most_turn = mirror.scenario.bots[bot].turn_rate / TICS_PER_SECOND
        self._lives: dict[int, int] = {}  # The label of each bot's body, when it was last seen alive.
        self._dealt, self._aimed_at, self._held = 0.0, NONE, NONE
        kinds = as_numpy(mirror.world.items)["kind"][: mirror.world.item_count].tolist()
        self._lying_weapons = {
            item: arms[kind]
            for item, kind in enumerate(kinds)
            if kind < len(arms) and arms[kind] != ARMS["Pistol"]
        }
        self._body = Thing("", 0, 0.0, 0.0, 0.0, 0.0, 0.0)

    def sense(self, own: dict[str, float], seen: list[Thing]) -> None:
        mirror, bot, atlas = self._mirror, self._bot, self._atlas
        if own["DEAD"]:
            mirror.die(bot)
            self._turns.clear()
            return
        motion = own["POSITION_X"], own["POSITION_Y"], own["VELOCITY_X"], own["VELOCITY_Y"]
        self._body = Thing("", 0, *motion, own["ANGLE"] - sum(self._turns))
        held = next(
            (weapon for weapon, arm in enumerate(self._arms) if arm.slot == own["SELECTED_WEAPON"]), NONE
        )
        rounds = [int(own[f"AMMO{arm.slot}"]) if own[f"WEAPON{arm.slot}"] else 0 for arm in self._arms]
        pose = atlas.pose(self._body, self._lag)._replace(weapon=held)
        mirror.feel(bot, pose, own["HEALTH"], own["ARMOR"], rounds)
        self._held = held
        living = {atlas.bots[thing.name]: thing for thing in seen if thing.name in atlas.bots}
        mirror.look(bot, {other: atlas.pose(thing, self._lag) for other, thing in living.items()})
        mirror.look_at_items(bot, atlas.items(seen))
        for item, arm in self._lying_weapons.items():
            if own[f"WEAPON{arm.slot}"]:  # It still lies there, but gives no more in this life.
                mirror.overlook_item(bot, item)
        self._lives |= {other: thing.id for other, thing in living.items()}
        if own["DAMAGECOUNT"] > self._dealt and self._aimed_at != NONE:
            mirror.note_hit(bot, self._aimed_at, own["DAMAGECOUNT"] - self._dealt)
        self._dealt = own["DAMAGECOUNT"]
        for thing in seen:
            if self._lives.get(fallen := atlas.corpses.get(thing.name, NONE)) == thing.id:
                mirror.note_death(bot, fallen)
                del self._lives[fallen]

    def action(self) -> dict[str, float]:
        if not self._me.alive:
            return {}
        controls = self._mirror.controls(self._bot)
        wanted = -math.degrees(math.atan2(controls.aim_y, controls.aim_x))
        error = math.remainder(self._body.angle - wanted, 360.0)  # To the right.
        turn = clamp(error * (_TURN_GAIN if self._lag else 1.0), -self._most_turn, self._most_turn)
        self._turns.append(turn)
        forward, right = self._thrust(controls, math.radians(self._body.angle - turn))
        width = math.degrees(math.atan2(_TOLERANCE_IN_RADII * self._profile.radius, controls.aim_distance))
        fires = controls.trigger and abs(error - turn) <= max(width, _LEAST_TOLERANCE)
        if fires:
            self._aimed_at = int(self._me.belief.target)
        return {
            "MOVE_FORWARD_BACKWARD_DELTA": forward,
            "MOVE_LEFT_RIGHT_DELTA": right,
            "TURN_LEFT_RIGHT_DELTA": turn,
            "ATTACK": float(fires),
            f"SELECT_WEAPON{self._arms[controls.weapon].slot}": float(controls.weapon != self._held),
        }

    def _thrust(self, controls: Controls, angle: float) -> tuple[float, float]:
        """The thrust forward and to the right. Doom's players glide, so it also brakes unwanted velocity."""
        top = TOP_SPEED / TICS_PER_SECOND
        x = controls.move_x + _BRAKING * (controls.move_x - self._body.velocity_x / top)
        y = -controls.move_y + _BRAKING * (-controls.move_y - self._body.velocity_y / top)
        thrust = _FULL_THRUST / max(math.hypot(x, y), 1.0)
        cosine, sine = math.cos(angle), math.sin(angle)
        return float(thrust * (x * cosine + y * sine)), float(thrust * (x * sine - y * cosine))
