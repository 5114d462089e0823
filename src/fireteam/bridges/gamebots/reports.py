"""What our server tells a client: batches of what its bot sees, and events."""

import math
from collections.abc import Iterator

import numpy as np

from fireteam.bridges.gamebots.catalogue import Catalogue
from fireteam.bridges.gamebots.classes import Classes
from fireteam.bridges.gamebots.navigation import Navigation
from fireteam.bridges.gamebots.remote_bot import RemoteBot, bot_id
from fireteam.bridges.gamebots.wire import line, rotation_of
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.engine.senses import can_hear
from fireteam.jit.records import as_numpy
from fireteam.match.recording import shots_in_flight
from fireteam.match.session import Session

_MOST_SHOTS_TOLD = 32
_DAMAGE_TYPE = "Fireteam.Damage"


class Reporter:
    """Writes the lines that tell clients about the game. `names` has the name of each bot."""

    def __init__(self, session: Session, navigation: Navigation, classes: Classes, names: list[str]) -> None:
        self._session, self._navigation, self._classes, self.names = session, navigation, classes, names
        self._catalogue = Catalogue(session, navigation, classes)
        self._rules, self._bots = session.stage.rules, session.bots
        self._items = as_numpy(session.world.items)[: session.world.item_count]
        self._watched = {name: self._bots[name] for name in ("alive", "deaths", "damage_taken")}
        self._watched |= {"noise": self._bots["noise"]["tick"], "back": self._items["back_tick"]}
        self._watched |= {name: self._session.bodies[name] for name in ("weapon", "rounds")}
        self._before = {name: view.copy() for name, view in self._watched.items()}

    def player(self, bot: int, **more: object) -> bytes:
        team = self._rules.profiles[bot].side
        return line("PLR", Id=bot_id(bot), Name=self.names[bot], Team=team, Spectator=False, **more)

    def joining(self, bot: int) -> bytes:
        return line("JOIN", Id=bot_id(bot), Name=self.names[bot])

    def arrival(self, bot: int) -> bytes:
        held = np.flatnonzero(self._watched["rounds"][bot]).tolist()
        arms = (self._new_weapon(bot, weapon) + self._stock(bot, weapon) for weapon in held)
        return line("SPW") + b"".join(arms)

    def batch(self, puppet: RemoteBot) -> bytes:
        time = self._session.tick / TICKS_PER_SECOND
        seen = (*self._players(puppet), *self._pickups(puppet), *self._shots(puppet))
        return b"".join(
            [line("BEG", Time=time), self._self(puppet), *seen, self.scores(), line("END", Time=time)]
        )

    def scores(self) -> bytes:
        points, each = self._session.world.points, self._rules.points_in_a_score
        teams = range(self._rules.side_count)
        return b"".join(
            line("TES", Id=f"Team{team}", Team=team, Score=points[team] // each) for team in teams
        )

    def events(self, puppets: dict[int, RemoteBot]) -> Iterator[tuple[int, bytes]]:
        """The events since the last call, each paired with the bot that should be told of it."""
        changed = {
            name: np.flatnonzero(view != self._before[name]).tolist() for name, view in self._watched.items()
        }
        for victim in changed["damage_taken"]:
            yield from self._harm(victim, puppets)
        for shooter in changed["noise"]:
            yield from self._noise(shooter, puppets)
        for item in changed["back"]:
            yield from self._pickup(item)
        for bot in changed["weapon"]:
            weapon = int(self._watched["weapon"][bot])
            yield bot, self._stock(bot, int(self._before["weapon"][bot]))
            yield bot, line("CWP", **self._weapon(bot, weapon), **self._ammunition(bot, weapon))
        for fallen in changed["deaths"]:
            killer = bot_id(self._shooters(fallen)[0])
            yield fallen, line("DIE", Killer=killer, DamageType=_DAMAGE_TYPE)
            yield from (
                (bot, line("KIL", Id=bot_id(fallen), Killer=killer)) for bot in puppets if bot != fallen
            )
        for bot in changed["alive"]:
            if bot in puppets and self._watched["alive"][bot]:
                puppets[bot].reset()
                yield bot, self.arrival(bot)
        for name, view in self._watched.items():
            if changed[name]:
                self._before[name][...] = view

    def _pose(self, bot: int) -> dict[str, object]:
        body, location = self._session.body(bot), self._navigation.location
        return {
            "Location": location(body.x, body.y),
            "Rotation": rotation_of(body.facing_x, body.facing_y),
            "Velocity": location(body.velocity_x * TICKS_PER_SECOND, body.velocity_y * TICKS_PER_SECOND),
        }

    def _held(self, bot: int, weapon: int) -> str:
        return self._classes.inventory_id(bot_id(bot), weapon)

    def _weapon(self, bot: int, weapon: int) -> dict[str, object]:
        return {"Id": self._held(bot, weapon), "Type": self._classes.weapon_class(weapon)}

    def _ammunition(self, bot: int, weapon: int) -> dict[str, object]:
        return dict.fromkeys(("PrimaryAmmo", "SecondaryAmmo"), self._session.body(bot).rounds[weapon])

    def _stock(self, bot: int, weapon: int) -> bytes:
        """The rounds of one weapon. A batch tells only those of the weapon in hand."""
        held, kind = self._held(bot, weapon), self._classes.weapon_class(weapon)
        return line("WUP", Id=held, InventoryType=kind, **self._ammunition(bot, weapon))

    def _new_weapon(self, bot: int, weapon: int) -> bytes:
        return line("AIN", **self._weapon(bot, weapon), PickupType=self._classes.pickup_class(weapon))

    def _self(self, puppet: RemoteBot) -> bytes:
        bot, body = puppet.bot, self._session.body(puppet.bot)
        return line(
            "SLF",
            Id=f"SELF_{bot_id(bot)}",
            BotId=bot_id(bot),
            Name=self.names[bot],
            Team=self._rules.profiles[bot].side,
            **self._pose(bot),
            Health=math.ceil(body.health),
            Armor=math.ceil(body.armour),
            Weapon=self._held(bot, body.weapon),
            **self._ammunition(bot, body.weapon),
            Shooting=puppet.is_shooting,
            AltFiring=puppet.is_shooting and puppet.mode == 1,
        )

    def _players(self, puppet: RemoteBot) -> Iterator[bytes]:
        bodies = self._session.bodies
        for bot in np.flatnonzero(puppet.person.sees_bots()).tolist():
            if bot != puppet.bot:
                controls = self._session.match.minds[bot].pilot.controls
                weapon = self._classes.weapon_class(bodies["weapon"][bot])
                firing = controls.mode + 1 if controls.trigger else 0
                yield self.player(bot, **self._pose(bot), Visible=True, Weapon=weapon, Firing=firing)

    def _pickups(self, puppet: RemoteBot) -> Iterator[bytes]:
        items = self._items
        is_seen = puppet.person.sees(items["x"], items["y"]) & (items["back_tick"] <= self._session.tick)
        for index in np.flatnonzero(is_seen).tolist():
            yield line("INV", **self._catalogue.pickup(index), Visible=True)

    def _shots(self, puppet: RemoteBot) -> Iterator[bytes]:
        location, scale = self._navigation.location, self._navigation.scale
        shots, x, y = shots_in_flight(self._session)
        for index in np.flatnonzero(puppet.person.sees(x, y))[:_MOST_SHOTS_TOLD]:
            shot = shots[index]
            mode = self._rules.weapons[shot.weapon].modes[shot.mode]
            speed = mode.speed * TICKS_PER_SECOND
            yield line(
                "PRJ",
                Id=f"Shot{shot.shooter}_{shot.fired_tick}",
                Type=self._classes.weapons[shot.weapon].shot,
                Location=location(x[index], y[index]),
                Origin=location(shot.x, shot.y),
                Direction=(shot.direction_x, shot.direction_y, 0.0),
                Velocity=location(shot.direction_x * speed, shot.direction_y * speed),
                Speed=speed * scale,
                DamageRadius=mode.blast_radius * scale,
            )

    def _shooters(self, victim: int) -> list[int]:
        return [bot for bot in range(len(self._bots)) if self._bots["hit_by_mask"][victim] >> bot & 1]

    def _harm(self, victim: int, puppets: dict[int, RemoteBot]) -> Iterator[tuple[int, bytes]]:
        """The DAM and HIT events for a victim. Bots that hit it in the same tick share the damage equally."""
        shooters, bodies = self._shooters(victim), self._session.bodies
        damage = self._watched["damage_taken"][victim] - self._before["damage_taken"][victim]
        told = {"Damage": round(damage / len(shooters)), "DamageType": _DAMAGE_TYPE}
        for bot in shooters:
            is_seen = (
                victim in puppets and puppets[victim].person.sees([bodies["x"][bot]], [bodies["y"][bot]])[0]
            )
            yield victim, line("DAM", **told, Instigator=bot_id(bot) if is_seen else None)
            if bot != victim:
                yield bot, line("HIT", Id=bot_id(victim), **told)

    def _noise(self, shooter: int, puppets: dict[int, RemoteBot]) -> Iterator[tuple[int, bytes]]:
        noise = self._session.world.bots[shooter].noise
        for bot in puppets.keys() - {shooter}:
            body, profile = self._session.body(bot), self._rules.profiles[bot]
            if self._bots["alive"][bot] and can_hear(body, profile, noise):
                across, down = noise.x - body.x, noise.y - body.y
                distance = math.hypot(across, down) * self._navigation.scale
                heard = {"Rotation": rotation_of(across, down), "Distance": distance}
                yield bot, line("HRN", Source=bot_id(shooter), Type="Fireteam.Shot", **heard)

    def _pickup(self, index: int) -> Iterator[tuple[int, bytes]]:
        """The events for an item that was picked up.

        The taker is found by its belief, since only the taker knows for sure when the item will be back.
        """
        item, bodies = self._session.world.items[index], self._session.bodies
        is_taker = self._bots["belief"]["items"]["back_tick"][:, index] >= item.back_tick
        distances = np.hypot(bodies["x"] - item.x, bodies["y"] - item.y)
        taker = int(np.argmin(np.where(is_taker, distances, np.inf)))
        is_a_weapon = item.kind < self._rules.weapon_count
        if is_a_weapon and self._before["rounds"][taker, item.kind] == 0:
            yield taker, self._new_weapon(taker, item.kind)
        held = self._held(taker, item.kind) if is_a_weapon else None
        yield taker, line("IPK", **self._catalogue.pickup(index), InventoryId=held)
