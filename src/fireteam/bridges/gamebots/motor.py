"""The pilot's controls, as GameBots commands."""

import math
from collections.abc import Iterator

from fireteam.bot.belief import LONG_AGO
from fireteam.bot.controls import Controls
from fireteam.bridges.gamebots.level_import import Chart
from fireteam.bridges.gamebots.senses import Senses
from fireteam.bridges.gamebots.wire import Line, Vector, line
from fireteam.bridges.mirror import Mirror
from fireteam.bridges.roster import Roster
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import unit
from fireteam.level.floorplan import Point
from fireteam.pilot.goals import can_step_to

_LONGEST_RUN_TICKS = TICKS_PER_SECOND // 2  # Runs are short, so that the bot stops soon if commands cease.
_LEAST_RUN_TICKS = 2
_GAZE_IN_RADII = 200.0
_REST_TICKS = TICKS_PER_SECOND  # Between jumps, and between dodges.
_STUCK_TICKS = TICKS_PER_SECOND // 2
_STUCK_SPEED = 0.1  # Of its top speed.
_WARNING_SECONDS = 1.0
_DODGE_IN_RADII = 4.0


class Motor:
    def __init__(self, mirror: Mirror, bot: int, roster: Roster, chart: Chart, senses: Senses) -> None:
        self._mirror, self._bot, self._roster, self._chart, self._senses = mirror, bot, roster, chart, senses
        self._belief, self._profile = mirror.world.bots[bot].belief, mirror.stage.rules.profiles[bot]
        self._body = mirror.body(bot)
        self._is_shooting = False
        self._jump_tick = self._dodge_tick = LONG_AGO
        self._moving_tick = 0

    def commands(self) -> bytes:
        controls = self._mirror.controls(self._bot)
        return b"".join([*self._move(controls), *self._jump(controls), *self._dodge(), *self._fire(controls)])

    def _ahead(self, direction: Point, distance: float) -> Vector:
        point = self._body.x + direction[0] * distance, self._body.y + direction[1] * distance
        return self._chart.location(point, self._senses.height)

    def _move(self, controls: Controls) -> Iterator[bytes]:
        x, y, _ = self._ahead((controls.aim_x, controls.aim_y), _GAZE_IN_RADII * self._profile.radius)
        gaze = x, y, self._senses.height
        across, down, throttle = unit(controls.move_x, controls.move_y)
        if throttle == 0.0:
            yield line("STOP") + line("TURNTO", Location=gaze)
            return
        # The pilot next wants attention when it gets to its waypoint.
        ticks = self._mirror.match.minds[self._bot].pilot.wake_tick - self._belief.tick
        run = min(max(ticks, _LEAST_RUN_TICKS), _LONGEST_RUN_TICKS) * self._profile.speed
        yield line("MOVE", FirstLocation=self._ahead((across, down), run), FocusLocation=gaze)

    def _jump(self, controls: Controls) -> Iterator[bytes]:
        tick, body = self._mirror.tick, self._body
        is_walking = controls.move_x != 0.0 or controls.move_y != 0.0
        if (
            not is_walking
            or math.hypot(body.velocity_x, body.velocity_y) > _STUCK_SPEED * self._profile.speed
        ):
            self._moving_tick = tick
        is_held_up = self._senses.has_bumped or tick - self._moving_tick > _STUCK_TICKS
        self._senses.has_bumped = False
        is_wanted = is_walking and (is_held_up or self._chart.is_on_a_jump((body.x, body.y)))
        if is_wanted and tick >= self._jump_tick + _REST_TICKS:
            self._jump_tick = tick
            yield line("JUMP", DoubleJump=is_held_up)

    def _dodge(self) -> Iterator[bytes]:
        body = self._body
        for shot in self._senses.shots if self._mirror.tick >= self._dodge_tick + _REST_TICKS else ():
            if away := self._way_out(shot):
                self._dodge_tick = self._mirror.tick
                ahead = away[0] * body.facing_x + away[1] * body.facing_y
                yield line("DODGE", Direction=(ahead, away[1] * body.facing_x - away[0] * body.facing_y, 0.0))
                return

    def _way_out(self, shot: Line) -> Point | None:
        """The direction to dodge an incoming shot's blast, or None if there is no need or no floor."""
        body, radius, scale = self._body, self._profile.radius, self._chart.scale
        (x, y), (across, down, _) = (
            self._chart.point(shot.vector("Location")),
            unit(*shot.vector("Direction")[:2]),
        )
        along = (body.x - x) * across + (body.y - y) * down
        aside = (body.y - y) * across - (body.x - x) * down
        blast = shot.number("DamageRadius", 0) / scale
        if (
            blast <= 0
            or abs(aside) > blast + radius
            or not 0 < along < _WARNING_SECONDS * shot.number("Speed") / scale
        ):
            return None
        side = math.copysign(1.0, aside)
        step = _DODGE_IN_RADII * radius * side
        has_floor = can_step_to(
            self._belief,
            self._profile,
            self._mirror.stage.level,
            body.x - down * step,
            body.y + across * step,
        )
        return (-down * side, across * side) if has_floor else None

    def _fire(self, controls: Controls) -> Iterator[bytes]:
        if controls.weapon != self._senses.held and controls.weapon in self._senses.inventory:
            yield line("CHANGEWEAPON", Id=self._senses.inventory[controls.weapon])
        if controls.trigger:
            mark = self._ahead((controls.aim_x, controls.aim_y), controls.aim_distance)
            target = self._roster.enemy_ids[self._belief.target]
            yield line("SHOOT", Target=target, Location=mark, Alt=bool(controls.mode == 1))
        elif self._is_shooting:
            yield line("STOPSHOOT")
        self._is_shooting = bool(controls.trigger)
