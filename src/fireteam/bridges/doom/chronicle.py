"""The host's account of a Doom match, for the score and the replay. No bot senses through it."""

import numpy as np
from numpy.typing import NDArray

from fireteam.bot.belief import NEVER
from fireteam.bridges.doom.views import Atlas, Thing
from fireteam.bridges.mirror import Mirror
from fireteam.engine.journal import note_landing
from fireteam.engine.world import Shot
from fireteam.jit.records import allocate, as_numpy
from fireteam.level.sight import distance_to_wall
from fireteam.sim.referee import record_outcome


class Chronicle:
    """Copies the true state of a Doom match into the mirror.

    Doom does not report the health, weapons or shots of its own bots.
    """

    def __init__(self, mirror: Mirror, atlas: Atlas, frags: dict[str, int]) -> None:
        self._mirror, self._atlas = mirror, atlas
        self._frags = self._first_frags = self._by_bot(frags)
        self._living: set[int] = set()
        self._sides = as_numpy(mirror.stage.rules.profiles)["side"][: len(mirror.bots)]
        self._rounds = mirror.bodies["rounds"].copy()

    @property
    def scores(self) -> list[int]:
        own = self._mirror.match.side
        return [int((self._frags - self._first_frags)[self._sides == side].sum()) for side in (own, 1 - own)]

    def note(self, truth: list[Thing], frags: dict[str, int]) -> None:
        mirror, atlas = self._mirror, self._atlas
        before, self._frags = self._frags, self._by_bot(frags)
        killers = sum(1 << bot for bot in np.flatnonzero(self._frags != before).tolist())
        living = {atlas.bots[thing.name]: thing for thing in truth if thing.name in atlas.bots}
        for bot in self._living - living.keys():
            mirror.world.bots[bot].deaths += 1
            mirror.world.bots[bot].hit_by_mask = killers
        self._living = set(living)
        for bot in set(atlas.bots.values()).difference(mirror.own):
            profile = mirror.stage.rules.profiles[bot]
            mirror.body(bot).health = profile.health if bot in living else 0.0
            if bot in living:
                mirror.place(bot, atlas.pose(living[bot])._replace(weapon=profile.first_weapon))
        present = atlas.items(truth)
        for index in range(mirror.world.item_count):
            mirror.world.items[index].back_tick = 0 if index in present else NEVER
        as_numpy(mirror.world.points)[:2] = self.scores
        self._note_shots()

    def close(self) -> None:
        mirror, (own, rival) = self._mirror, self.scores
        mirror.match.is_under_way, mirror.match.result = False, int(np.sign(own - rival))
        record_outcome(mirror.outcomes[0], mirror.match, mirror.stage.rules)
        mirror.outcomes["enemy_score"] = rival  # In Doom a score can be below 0.

    def _by_bot(self, frags: dict[str, int]) -> NDArray[np.int64]:
        return np.array([frags.get(name, 0) for name in self._atlas.bots], np.int64)

    def _note_shots(self) -> None:
        """Record our bots' shots. A shot is inferred from a spent round, and drawn along the bot's aim."""
        mirror = self._mirror
        for bot in mirror.own:
            body = mirror.body(bot)
            if body.health > 0 and body.rounds[body.weapon] < self._rounds[bot, body.weapon]:
                shot = allocate(Shot)
                shot.x, shot.y = body.x, body.y
                shot.direction_x, shot.direction_y = body.facing_x, body.facing_y
                shot.fired_tick, shot.shooter, shot.weapon = mirror.tick, bot, body.weapon
                reach = distance_to_wall(mirror.stage.level, body.x, body.y, body.facing_x, body.facing_y)
                aimed = mirror.match.minds[bot].pilot.controls.aim_distance
                note_landing(mirror.world.journal, shot, min(reach, aimed))
            self._rounds[bot] = as_numpy(body.rounds) * (body.health > 0)
