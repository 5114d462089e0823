"""Games that a test can arrange, step and look inside."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import fireteam
from fireteam.core.random import Dice
from fireteam.match.session import Session
from fireteam.players import is_named, player_of
from fireteam.scenario.stage_building import build_stage
from fireteam.search.random_trees import Grower
from fireteam.tactics.squad import numbered_squad

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "decoy-and-sniper.squad"
# A Raven map: a wall down the middle with a door from y = 80 to 120, and a switch on each side.
DOORS = ROOT / "tests" / "fixtures" / "door.map"
BLASTER, SHOTGUN, ROCKET_LAUNCHER, RAILGUN = range(4)
FIRETEAM = (sys.executable, "-m", "fireteam")


def squad(*actions, scenario="juggernaut"):
    """A squad with one agent for each block of tactics."""
    blocks = ("\n".join(f"    {line}" for line in action.split("\n")) for action in actions)
    text = "".join(f"agent {number}:\n{block}\n" for number, block in enumerate(blocks, 1))
    return fireteam.parse_squad(f"squad 1\n{text}", scenario)


def tree(action):
    return squad(action).agents[0].tree


def random_squad(seed, scenario="juggernaut", extra_sets=()):
    rules = fireteam.load_scenario(scenario)
    grower, dice = Grower(rules, extra_sets), Dice(seed)
    return numbered_squad(grower.agent(dice) for _ in range(rules.own_side.count))


def firing_range(agents=1, enemies=1, **changes):
    """An empty 1000 x 1000 arena with Raven's senses and an enemy that is blind and deaf.

    A change's key has two underscores for each dot, and `squad` and `enemy` stand for their sides.
    """
    level = {"level.width": 1000, "level.height": 1000, "level.starts": [[100, 500], [900, 500]]}
    is_open = not changes.keys() & {"level__map", "level__grid"}
    return _against_a_dummy(level if is_open else {}, agents, enemies, changes)


def maze(grid, agents=1, enemies=1, **changes):
    """The firing range's rules on a grid. Its tiles are 24 wide, and `1` and `2` are the starts."""
    return _against_a_dummy({"level.grid": grid}, agents, enemies, changes)


def tile(column, row):
    return 24 * column + 12, 24 * row + 12


def _against_a_dummy(level, agents, enemies, changes):
    settings = {
        **level,
        "level.items": [],
        "game.friendly_fire": False,
        "sides.squad.count": agents,
        "sides.squad.hearing": 1,
        "sides.enemy.count": enemies,
        "sides.enemy.view_distance": 0,
        "sides.enemy.hearing": 0,
    }
    for key, value in changes.items():
        prefix = "sides." if key.startswith(("squad__", "enemy__")) else ""
        settings[prefix + key.replace("__", ".")] = value
    return fireteam.load_scenario("juggernaut", settings=settings)


class Game(Session):
    """One game of the real engine. The squad's bots come first, and then the enemy's."""

    def __init__(self, scenario, first="wait", against="wait", seed=0):
        players = [
            player_of(
                squad(side, scenario=scenario) if isinstance(side, str) and not is_named(side) else side,
                scenario,
            )
            for side in (first, against)
        ]
        self.stage, self.placing = build_stage(scenario)
        super().__init__(scenario, self.stage, *players, seed)
        self.rules = self.stage.rules

    @property
    def outcome(self):
        return self.outcomes[0]

    def run(self, ticks):
        self.step(int(ticks))
        return self

    def place(self, bot, x, y, facing=(1.0, 0.0)):
        body, controls = self.body(bot), self.pilot(bot).controls
        body.x, body.y = x, y
        body.facing_x, body.facing_y = controls.aim_x, controls.aim_y = facing
        self.world.crowd_wake_tick = self.world.crowd.room[bot] = 0
        items = self.world.item_count
        self.world.spots.wake_tick[:items] = self.world.items["back_tick"][:items]
        return self

    def position(self, bot):
        return self.body(bot).x, self.body(bot).y

    def belief(self, bot):
        return self.world.bots[bot].belief

    def contact(self, bot, other):
        return self.belief(bot).contacts[other]

    def pilot(self, bot):
        return self.match.minds[bot].pilot

    def intent(self, bot):
        return self.match.minds[bot].intent

    def damage_to(self, bot):
        return self.world.bots[bot].damage_taken


def run_cli(*arguments, env=None, **options):
    return subprocess.run(
        [*FIRETEAM, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, **(env or {})},
        check=False,
        **options,
    )


def heed_ctrl_c():
    """For a child process, since a background job would pass on that it ignores it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def cli_json(*arguments, **options):
    done = run_cli(*arguments, "--json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
