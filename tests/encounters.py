"""Small encounters that owe nothing to the presets, and bots that a test moves by hand."""

import math

import fireteam
from fireteam.bot.belief import NEVER
from fireteam.scenario.alertness import awareness
from fireteam.sim.state import BrainKind
from tests.support import Game

GUN, GRENADE = range(2)
THINK = 15  # Ticks.
GRENADES = {
    "weapons": {
        "gun": {"shots_per_second": 6, "damage": 10, "sound_range": 0},
        "grenade": {
            "fuse": 2,
            "shots_per_second": 1,
            "damage": 0,
            "sound_range": 0,
            "blast_damage": 100,
            "blast_radius": 50,
            "range": 300,
        },
    },
    "squad__loadout": {"gun": "unlimited", "grenade": 2},
}
UNARMED = {"weapons__gun__damage": 0}
_BODY = {"health": 1000, "turn_rate": 99_999, "reaction_time": 0, "loadout": {"gun": "unlimited"}}


def encounter(**changes):
    """A 1000 x 1000 arena. Bodies of radius 8 walk 1 a tick, and a silent gun deals 10 every 10 ticks.

    The squad starts at (100, 500), facing a dummy at (300, 500) that senses nothing.
    A change's key has two underscores for each dot, and `squad` and `enemy` stand for their sides.
    """
    dummy = {"view_distance": 0, "hearing": 0, "feels_hits": False}
    settings = {
        "game": {"time_limit": 600},
        "radio": {},
        "level": {"width": 1000, "height": 1000, "starts": [[100, 500], [300, 500]], "items": []},
        "weapons": {"gun": GRENADES["weapons"]["gun"]},
        "sides": {"squad": _BODY | {"facing": 0}, "enemy": _BODY | dummy | {"facing": 180}},
    }
    for key, value in changes.items():
        prefix = "sides." if key.startswith(("squad__", "enemy__")) else ""
        settings[prefix + key.replace("__", ".")] = value
    return fireteam.load_scenario("juggernaut", settings=settings)


def box(left, top, right, bottom):
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


def version_2(text, scenario):
    return fireteam.parse_squad(f"squad 2\n{text}\n", scenario)


class Skirmish(Game):
    """A game with a few more ways to look inside and to take a hand."""

    def puppet(self, bot):
        return Puppet(self, bot)

    def awareness(self, bot):
        return awareness(self.belief(bot), self.rules)

    def is_crouched(self, bot):
        return bool(self.world.crowd.crouching >> bot & 1)

    def shots(self, weapon=GUN):
        return self.world.tallies[weapon].shots

    def distance(self, bot, point):
        return math.dist(self.position(bot), point)

    def fell(self, bot):
        """It falls on the next tick."""
        self.body(bot).health, self.world.anyone_fell = 0, True
        return self

    def until(self, test, most, step=1):
        """Run until a test holds, which it must within so many ticks. Returns the tick."""
        for _ in range(0, most, step):
            if test():
                return self.tick
            self.run(step)
        raise AssertionError(f"It had not happened by tick {self.tick}.")

    def track(self, bot, ticks, step=5):
        return [self.run(step).position(bot) for _ in range(0, ticks, step)]


class Puppet:
    """A bot that still senses, but has no brain or pilot."""

    def __init__(self, game, bot):
        self._game, self._bot, self._pilot = game, bot, game.pilot(bot)
        game.match.minds[bot].seat.brain = BrainKind.PERSON
        self._pilot.wake_tick = NEVER
        self.controls = self._pilot.controls

    def walk(self, x, y):
        self.controls.move_x, self.controls.move_y = x, y
        return self

    def crouch(self, crouches=True):
        self.controls.crouches = crouches
        return self

    def fire_at(self, x, y, weapon=GUN):
        body, controls = self._game.body(self._bot), self.controls
        controls.aim_distance = distance = math.dist((body.x, body.y), (x, y))
        body.facing_x, body.facing_y = (x - body.x) / distance, (y - body.y) / distance
        controls.aim_x, controls.aim_y, controls.weapon = body.facing_x, body.facing_y, weapon
        self._pilot.holds_trigger = True
        return self

    def cease_fire(self):
        self._pilot.holds_trigger = False
        return self

    def fire_once(self, x, y, weapon=GUN):
        """This takes one tick."""
        self.fire_at(x, y, weapon)
        self._game.run(1)
        return self.cease_fire()
