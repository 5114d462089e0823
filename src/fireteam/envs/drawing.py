"""A world from above, as an array of pixels."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from fireteam.engine.world import World
from fireteam.jit.records import as_numpy
from fireteam.match.bodies import body_columns
from fireteam.match.recording import flying_shots
from fireteam.scenario.model import Scenario
from fireteam.scenario.stage import Stage

_LONGER_SIDE = 512
_BLOCK = 16  # Video encoders want sides that are multiples of this.
_FLOOR, _GAP, _COVER, _WALL = (246, 246, 242), (175, 212, 240), (232, 196, 120), (90, 96, 106)
_ZONE, _ITEM, _INK = (200, 180, 40), (40, 160, 90), (20, 20, 20)
_SIDES = ((0, 114, 178), (213, 94, 0), (0, 158, 115), (204, 121, 167), (230, 159, 0), (86, 180, 233))
_SMALLEST_BODY, _ITEM_SIZE = 4, 3  # Pixels from the middle.
_FULL_TURN = 360


class Painter:
    def __init__(self, scenario: Scenario, stage: Stage) -> None:
        self._scenario, self._stage, plan = scenario, stage, scenario.plan
        self._scale = _LONGER_SIDE / max(plan.width, plan.height)
        sides = (
            -(-round(each * self._scale) // _BLOCK) * _BLOCK or _BLOCK for each in (plan.width, plan.height)
        )
        x, y = np.meshgrid(*((np.arange(side) + 0.5) / self._scale for side in sides))
        pixels = np.full((*x.shape, 3), _FLOOR, np.uint8)
        kinds = (
            (plan.gaps.solid, plan.gaps.segments, _GAP),
            (plan.cover.solid, plan.cover.segments, _COVER),
            (plan.solid, plan.walls, _WALL),
        )
        for solid, _, colour in kinds:
            pixels[plan.is_within(solid, x.ravel(), y.ravel()).reshape(x.shape)] = colour
        pixels[(x > plan.width) | (y > plan.height)] = _WALL
        self._ground = Image.fromarray(pixels)
        pen = ImageDraw.Draw(self._ground)
        for _, segments, colour in kinds:
            for segment in segments * self._scale:
                pen.line(segment.tolist(), colour)
        if scenario.objective.has_place:
            zone = stage.rules.objective
            pen.circle(
                self._pixel(zone.x, zone.y), scenario.game.zone_radius * self._scale, outline=_ZONE, width=2
            )

    def picture(self, world: World) -> NDArray[np.uint8]:
        image = self._ground.copy()
        pen = ImageDraw.Draw(image)
        for item in as_numpy(world.items)[: world.item_count]:
            if world.tick >= item["back_tick"]:
                pen.regular_polygon((*self._pixel(item["x"], item["y"]), _ITEM_SIZE + 1), 4, fill=_ITEM)
        for place in self._shots(world):
            pen.circle(place, 1, _INK)
        self._draw_bots(pen, world)
        return np.array(image)

    def _pixel(self, x: float, y: float) -> tuple[float, float]:
        return x * self._scale, y * self._scale

    def _shots(self, world: World) -> Iterator[tuple[float, float]]:
        for shot in flying_shots(world):
            speed = self._stage.rules.weapons[shot["weapon"]].modes[shot["mode"]].speed
            flown = speed * (world.tick - shot["fired_tick"])
            yield self._pixel(
                shot["x"] + shot["direction_x"] * flown, shot["y"] + shot["direction_y"] * flown
            )

    def _draw_bots(self, pen: ImageDraw.ImageDraw, world: World) -> None:
        """Each is a disc that empties with its health, with a line where it faces."""
        bots = self._scenario.bots
        bodies = body_columns(world, len(bots))
        for side, colour in zip(self._scenario.sides, cycle(_SIDES)):
            for bot in (each for each in self._scenario.bots_of(side) if world.bots[each].alive):
                (x, y), size = (
                    self._pixel(bodies["x"][bot], bodies["y"][bot]),
                    max(bots[bot].radius * self._scale, _SMALLEST_BODY),
                )
                share = bodies["health"][bot] / bots[bot].health
                pen.circle((x, y), size, _FLOOR, colour)
                pen.pieslice((x - size, y - size, x + size, y + size), 0, _FULL_TURN * share, colour)
                pen.line(
                    (x, y, x + 2 * size * bodies["facing_x"][bot], y + 2 * size * bodies["facing_y"][bot]),
                    _INK,
                )
