"""A bot whose controls a person holds. It has the body and the senses of the bot that it replaces."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fireteam.bot.belief import NONE
from fireteam.core.maths import unit
from fireteam.engine.senses import feel
from fireteam.jit.calls import warm_up
from fireteam.jit.records import boxed
from fireteam.match.session import Session
from fireteam.pilot.steering import reset_pilot
from fireteam.scenario.rules import grenade_of
from fireteam.sim.person_view import look_at_bots, look_at_points
from fireteam.sim.state import BrainKind


@dataclass(frozen=True)
class Hands:
    move: tuple[float, float] = (0.0, 0.0)
    aim: tuple[float, float] | None = None  # A point on the level.
    fire: bool = False
    weapon: int = 0  # NONE keeps the one that it has.
    mode: int = 0
    crouch: bool = False
    reload: bool = False
    throw: bool = False  # A grenade at the aim, which takes as long as turning to face it.


class Person:
    """Takes a seat from the session's next game on."""

    def __init__(self, session: Session, bot: int) -> None:
        self.session, self.bot = session, bot
        self._brain = int(session.seating.lineups["seats"]["brain"][0, bot])
        session.seating.lineups["seats"]["brain"][0, bot] = BrainKind.PERSON
        self._grenade = grenade_of(session.stage.rules)
        self._gun = NONE  # To go back to after a throw.
        warm_up(self.sees, [], [])
        warm_up(self.sees_bots)

    def sit_now(self) -> None:
        """Take the bot over from its brain, in the game that is under way."""
        mind, bot = self.session.match.minds[self.bot], self.session.world.bots[self.bot]
        mind.seat.brain, bot.belief.target = BrainKind.PERSON, NONE
        bot.outbox.report, bot.outbox.message_count = NONE, 0
        feel(self.session.world, self.bot)
        reset_pilot(mind.pilot, bot.belief)

    def hand_back(self) -> None:
        mind = self.session.match.minds[self.bot]
        mind.seat.brain = self.session.seating.lineups["seats"]["brain"][0, self.bot] = self._brain
        mind.has_spawned, mind.pilot.holds_trigger = True, False
        mind.influence.strengths = self.session.stage.rules.strengths[self.bot]

    @property
    def can_throw(self) -> bool:
        bot, grenade = self.session.world.bots[self.bot], self._grenade
        if grenade == NONE or not bot.alive:
            return False
        needed = self.session.stage.rules.weapons[grenade].modes[0].rounds
        return bool(bot.vitals.rounds[grenade] >= needed and self.session.tick >= bot.ready_ticks[grenade])

    def hold(self, hands: Hands) -> None:
        """Set the controls for the next tick."""
        rules, body = self.session.stage.rules, self.session.body(self.bot)
        pilot = self.session.match.minds[self.bot].pilot
        controls = pilot.controls
        controls.move_x, controls.move_y, _ = unit(*hands.move)
        if hands.aim and hands.aim != (body.x, body.y):
            controls.aim_x, controls.aim_y, controls.aim_distance = unit(
                hands.aim[0] - body.x, hands.aim[1] - body.y
            )
        throws = hands.throw and self.can_throw
        if throws and not hands.aim:
            controls.aim_distance = rules.weapons[self._grenade].modes[0].farthest
        if body.weapon != self._grenade:
            self._gun = int(body.weapon)
        controls.weapon = body.weapon = self._grenade if throws else self._weapon_for(hands.weapon)
        controls.mode = min(hands.mode, rules.weapons[body.weapon].mode_count - 1)
        controls.crouches, controls.reloads = hands.crouch, hands.reload
        pilot.holds_trigger = hands.fire or throws

    def _weapon_for(self, wanted: int) -> int:
        """A weapon with no rounds gives way to a gun that has some, but never to a grenade."""
        body, count = self.session.body(self.bot), self.session.stage.rules.weapon_count
        loaded = [weapon for weapon in range(count) if body.rounds[weapon] > 0]
        guns = (weapon for weapon in loaded if weapon != self._grenade)
        choices = (weapon for weapon in (wanted, self._gun, *guns) if weapon in loaded)
        return next(choices, body.weapon if self._gun == NONE else self._gun)

    def sees(self, x: ArrayLike, y: ArrayLike) -> NDArray[np.bool_]:
        """Whether each point is in its view now. Bots look only when they think, but eyes do not wait."""
        across, down = np.array(x, float), np.array(y, float)
        seen = np.zeros(len(across), bool)
        look_at_points(boxed(self.session.match), boxed(self.session.stage), self.bot, across, down, seen)
        return seen

    def sees_bots(self) -> NDArray[np.bool_]:
        """Whether each bot is alive and in its view now. One that ducks behind low cover is not."""
        seen = np.zeros(len(self.session.bots), bool)
        look_at_bots(boxed(self.session.match), boxed(self.session.stage), self.bot, seen)
        return seen
