"""Prints the digests of a spread of games, for comparing ways of running the engine.

python -m tests.match.digests GAMES [--polling]
"""

import json
import sys
from unittest.mock import patch

from numba.core.caching import NullCache

import fireteam
from fireteam.engine import collisions, items, pushing, shots
from fireteam.jit.decorators import kernel
from fireteam.jit.lanes import WIDTH
from fireteam.level import neighbour_baking
from fireteam.sim.play_games import play_games
from tests.encounters import GRENADES, box, encounter, version_2
from tests.match.families import family
from tests.match.random_encounters import random_encounter, random_sides
from tests.match.random_games import random_rules
from tests.support import DOORS, EXAMPLE, ROOT, random_squad

DIGEST_LENGTH = 12
FIXTURES = ROOT / "tests" / "fixtures"
ALL_WEAPONS = {"blaster": "unlimited", "shotgun": 3, "rocket_launcher": 3, "railgun": 1}
# Quick and crowded, so that even a short game has every kind of event.
BRAWL = {
    "level.width": 260,
    "level.height": 200,
    "level.starts": [[60, 100], [200, 100]],
    "level.items": [{"kind": kind, "at": [130, y]} for kind, y in (("health", 60), ("rocket_launcher", 120))],
    "game.time_limit": 4,
    "game.friendly_fire": True,
    "sides.squad.count": 3,
    "sides.squad.loadout": ALL_WEAPONS,
    "sides.squad.aim_noise": 3,
    "sides.enemy.count": 2,
    "sides.enemy.health": 30.1,
    "sides.enemy.speed": 200,
}
# As many bots, weapons and items as the engine holds, with shots slower than their targets.
FULL = {
    "level.starts": [[100, 100], [600, 600], [600, 100]],
    "level.items": [
        {"kind": ("health", "shotgun", "extra3", "extra0")[index % 4], "at": [index * 5, index * 37 % 700]}
        for index in range(128)
    ],
    "game.time_limit": 20,
    "sides.squad.count": 12,
    "sides.enemy.count": 10,
    "sides.third": {"count": 10, "radius": 12, "field_of_view": 360, "loadout": {"extra1": "unlimited"}},
    **{
        f"weapons.extra{index}": {
            "shots_per_second": 2,
            "speed": 40 + 60 * index,
            "damage": 0.3,
            "pellets": 3,
            "spread": 20,
            "blast_damage": index % 2,
            "blast_radius": 15,
            "pickup_rounds": 9,
        }
        for index in range(4)
    },
}
# Small enough for the interpreter, in which measuring weapons for `fight` or `influence` would take minutes.
SCUFFLE = {
    **GRENADES,
    "game": {"time_limit": 4, "end": "reach", "defender": "squad", "reach_time": 1, "zone_radius": 20},
    "level": {"width": 240, "height": 110, "starts": [[20, 55], [220, 55]], "zone": [20, 20], "items": []},
    "level__walls": [[[120, 0], [120, 30]]],
    "level__cover": [box(50, 40, 56, 70), box(184, 40, 190, 70)],
    "weapons__grenade__fuse": 1,
    "squad__count": 2,
    "squad__notice_time": 0.5,
    "enemy__view_distance": 300,
    **{
        f"sides__*__{key}": 5 for key in ("moving_spread", "suppressed_spread", "settling_spread", "recovery")
    },
    "sides__*__acceleration": 300,
    "sides__*__backward_speed": 0.5,
    "sides__*__footstep_range": 90,
}
SCUFFLERS = """
role anchor:
    if can_throw: throw
    elif enemy_known: peek
    else: search
role flanker:
    if time < 2: move_to spot(flanks_enemy) unseen
    else: suppress
play pincer: anchor, flanker
"""
PLAIN_SCUFFLERS = "handicap aim 2, reaction 0.1\nagent a: attack\nagent b: move_to left_of_enemy"


def random_game(seed):
    return fireteam.load_scenario("juggernaut", settings=random_rules(seed))


def cases(games):
    """Each one's scenario, squad and games. With one game there are only short ones, for the interpreter."""
    brawl = fireteam.load_scenario("juggernaut", settings=BRAWL)
    quick = {"game.time_limit": 4, "sides.bot5": False, "sides.bot6": False, "sides.bot1.speed": 300}
    near = {f"sides.{side}.view_distance": 40 for side in ("squad", "enemy")}
    radio = {
        "radio.loss": 0.1,
        "radio.delay": 0.3,
        "weapons.rocket_launcher": False,
        "weapons.shotgun": False,
    }
    talk = {**BRAWL, **near, **radio, "level.items": [], "sides.squad.loadout": {"blaster": 50}}
    short = {
        "brawl": (brawl, "desirability", games),
        "brawl, random squad": (brawl, random_squad(5, brawl), games),
        "doors, quick": (fireteam.load_scenario("raven", map=DOORS, settings=quick), "desirability", games),
        "pincer on a poor radio": (
            fireteam.load_scenario("juggernaut", settings=talk),
            "command:pincer",
            games,
        ),
    }
    return short if games == 1 else short | long_cases(games)


def long_cases(games):
    rooms = fireteam.load_scenario("deathmatch-5v5", map="rooms", settings={"game.score_limit": 20})
    full = fireteam.load_scenario("juggernaut", settings=FULL)
    longer = {"game__time_limit": 20, "squad__health": 150, "enemy__health": 400, "squad__most_firing": 1}
    plain = encounter(**SCUFFLE | longer | {"squad__loadout": {"gun": 50}, "weapons__grenade": False})
    random_games = enumerate(map(random_game, range(10)))
    return {
        "flank in rooms": (rooms, "command:flank", games // 50),
        "influence deathmatch": ("deathmatch-4v4", "influence", games // 50),
        "full engine": (full, "desirability", games // 10),
        "full engine, random squad": (full, random_squad(1, full), games // 10),
        "doors": (fireteam.load_scenario("raven", map=DOORS), "desirability", games // 20),
        "example in rooms": (fireteam.load_scenario("juggernaut", map="rooms"), EXAMPLE, games // 4),
        **{
            f"random rules {seed}": (each, random_squad(3, each, ["cover"]), 4) for seed, each in random_games
        },
        "scuffle with no drills": (plain, version_2(PLAIN_SCUFFLERS, plain), games // 4),
        **{f"plain encounter {seed}": plain_encounter(seed) for seed in range(5)},
        "example": ("juggernaut", EXAMPLE, games),
        "short sight, random squad": ("juggernaut-fov180-view50", random_squad(2), games),
        "every node": (FIXTURES / "scenario-format-1.toml", FIXTURES / "squad-format-1.squad", games // 20),
    }


def plain_encounter(seed):
    """Nobody in it uses a drill, not even to flee a grenade."""
    scenario = random_encounter(seed, has_grenades=False)
    return scenario, random_squad(seed, scenario, ["cover"]), 4


def drill_cases(games):
    """Each one's scenario, squad and opponent. These are not pinned, so that drills can be tuned."""
    scuffle = encounter(**SCUFFLE)
    scenarios = enumerate(map(random_encounter, range(0 if games == 1 else 8)))
    return {"scuffle": (scuffle, version_2(SCUFFLERS, scuffle), "desirability")} | {
        f"encounter {seed}": (each, *random_sides(seed, each)) for seed, each in scenarios
    }


def digest_of(scenario, squad, games, jobs=None, against=None):
    return fireteam.evaluate(scenario, squad, games=games, jobs=jobs, against=against).digest[:DIGEST_LENGTH]


def digests(games, jobs=None):
    return {name: digest_of(*case, jobs) for name, case in cases(games).items()}


def family_digests(games, jobs):
    """On common seeds, so that they are played as companies."""
    brawl = fireteam.load_scenario("juggernaut", settings=BRAWL)
    with fireteam.Simulator(brawl, jobs=jobs) as simulator:
        played = simulator.play(family(1, brawl, games + 3), games=1, common_seeds=True)
    return [each.digest[:DIGEST_LENGTH] for each in played]


def all_digests(games, jobs=None):
    drills = {
        name: digest_of(scenario, squad, min(games, 8), jobs, against)
        for name, (scenario, squad, against) in drill_cases(games).items()
    }
    return digests(games, jobs) | drills | {"a family": family_digests(games, jobs)}


def poll_instead_of_sleeping():
    """The slow twin of every sleep: shots, items, crowds and walls are tested at each chance.

    Nor are walls baked as lanes, so lines are traced through the grid, as in a large level.
    """
    at_once = kernel(lambda tick, sleep: tick)
    for module, name, twin in (
        (play_games, "_cache", NullCache()),  # The twin must neither be kept, nor give way to the real one.
        (neighbour_baking, "MOST_PAIRS", 0),
        (shots, "_sleep", kernel(lambda world, rules, level, shot, flown: 1)),
        (pushing, "wake_tick_after", at_once),
        (items, "wake_tick_after", at_once),
        (collisions, "_may_touch", kernel(lambda crowd, first, x, y, stride: 2**WIDTH - 1)),
    ):
        patch.object(module, name, twin).start()  # Unlike assignment, this fails if the name is gone.


if __name__ == "__main__":
    if "--polling" in sys.argv:
        poll_instead_of_sleeping()
    print(json.dumps(all_digests(int(sys.argv[1]))))
