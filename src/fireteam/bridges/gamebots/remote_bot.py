"""A bot of our engine that a GameBots client moves, turns and fires."""

import math
from collections.abc import Callable

from fireteam.bot.belief import NONE
from fireteam.bridges.gamebots.classes import Classes
from fireteam.bridges.gamebots.navigation import Navigation
from fireteam.bridges.gamebots.wire import FULL_TURN, Line, facing_of
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import rotate
from fireteam.level.floorplan import Point
from fireteam.match.person import Hands, Person
from fireteam.match.session import Session

_DODGE_TICKS = TICKS_PER_SECOND // 3
_TICKS_BETWEEN_DODGES = TICKS_PER_SECOND


def bot_id(bot: int) -> str:
    return f"Bot{bot}"


class RemoteBot:
    """A bot that a client controls. Each command holds until another replaces it, or the bot dies."""

    def __init__(
        self, session: Session, bot: int, navigation: Navigation, classes: Classes, leads: bool
    ) -> None:
        self._classes = classes
        self.session, self.bot, self._navigation, self._leads = session, bot, navigation, leads
        self.person = Person(session, bot)
        self.person.sit_now()
        self._body = session.body(bot)
        self._bots = {bot_id(other): other for other in range(len(session.bots)) if other != bot}
        self.handlers: dict[str, Callable[[Line], None]] = {
            "MOVE": self._move,
            "STOP": self._stop,
            "TURNTO": self._turn_to,
            "ROTATE": self._rotate,
            "SHOOT": self._shoot,
            "STOPSHOOT": self._stop_shooting,
            "CHANGEWEAPON": self._change_weapon,
            "DODGE": self._dodge,
        }
        self.reset()

    def reset(self) -> None:
        self._route: list[Point] = []
        self._focus: Point | None = None
        self._mark: Point | None = None
        self._watched = self._target = NONE
        self._weapon, self.mode, self.is_shooting = int(self._body.weapon), 0, False
        self._dodging: Point = (0.0, 0.0)
        self._dodge_tick = -_TICKS_BETWEEN_DODGES

    def work_controls(self) -> None:
        x, y, speed = self._body.x, self._body.y, self.session.stage.rules.profiles[self.bot].speed
        while self._route and math.dist(self._route[0], (x, y)) <= speed:
            self._route.pop(0)
        ahead = self._route[0] if self._route else None
        move = (ahead[0] - x, ahead[1] - y) if ahead else (0.0, 0.0)
        if self.session.tick < self._dodge_tick + _DODGE_TICKS:
            move = self._dodging
        shot = (self._locked(self._target, self._leads) or self._mark) if self.is_shooting else None
        aim = shot or self._locked(self._watched, False) or self._focus or ahead
        self.person.hold(Hands(move, aim, self.is_shooting, self._weapon, self.mode))

    def _locked(self, target: int, leads: bool) -> Point | None:
        """Where to aim at a bot, if it is in view."""
        if target == NONE or not self.session.world.bots[target].alive:
            return None
        body, rules = self.session.body(target), self.session.stage.rules
        if not self.person.sees_bots()[target]:
            return None
        weapon = rules.weapons[self._body.weapon]
        speed = weapon.modes[min(self.mode, weapon.mode_count - 1)].speed
        distance = math.dist((body.x, body.y), (self._body.x, self._body.y))
        ticks = distance / (speed + rules.profiles[target].speed) if leads and speed > 0 else 0.0
        return body.x + body.velocity_x * ticks, body.y + body.velocity_y * ticks

    def _point(self, command: Line, name: str) -> Point | None:
        return self._navigation.point(command.vector(name)) if name in command else None

    def _face(self, facing: Point) -> None:
        self._watched, self._focus = NONE, None
        controls = self.session.match.minds[self.bot].pilot.controls
        controls.aim_x, controls.aim_y = facing

    def _move(self, command: Line) -> None:
        first = self._navigation.point(command.vector("FirstLocation"))
        second = self._point(command, "SecondLocation")
        self._route = [first, second] if second else [first]
        self._watched = self._bots.get(command.text("FocusTarget"), NONE)
        self._focus = self._point(command, "FocusLocation")

    def _stop(self, _: Line) -> None:
        self._route = []

    def _turn_to(self, command: Line) -> None:
        if "Target" in command:
            self._watched = self._bots.get(command.text("Target"), NONE)
        elif "Rotation" in command and any(rotation := command.vector("Rotation")):
            self._face(facing_of(rotation[1]))
        else:
            self._watched, self._focus = NONE, self._point(command, "Location") or (0.0, 0.0)

    def _rotate(self, command: Line) -> None:
        if command.text("Axis").lower() != "vertical":
            turn = facing_of(command.number("Amount") % FULL_TURN)
            self._face(rotate(self._body.facing_x, self._body.facing_y, *turn))

    def _shoot(self, command: Line) -> None:
        self._mark, self._target = (
            self._point(command, "Location"),
            self._bots.get(command.text("Target"), NONE),
        )
        self.is_shooting, self.mode = True, int(command.flag("Alt"))

    def _stop_shooting(self, _: Line) -> None:
        self.is_shooting = False

    def _change_weapon(self, command: Line) -> None:
        """Switch to the named weapon if it has rounds.

        "best" means the scenario's last weapon that has any.
        """
        for weapon in range(self.session.stage.rules.weapon_count):
            name = self._classes.inventory_id(bot_id(self.bot), weapon)
            is_named = command.text("Id").lower() in ("best", name.lower())
            if is_named and self._body.rounds[weapon] > 0:
                self._weapon = weapon

    def _dodge(self, command: Line) -> None:
        ahead, right, _ = command.vector("Direction")
        if self.session.tick >= self._dodge_tick + _TICKS_BETWEEN_DODGES:
            self._dodge_tick = self.session.tick
            self._dodging = rotate(self._body.facing_x, self._body.facing_y, ahead, right)
