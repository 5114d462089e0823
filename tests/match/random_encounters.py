"""The same as `random_games`, for encounters with extreme values of their keys, and for tactical squads.

python -m tests.match.random_encounters FIRST_SEED END_SEED
"""

import random
from contextlib import suppress
from dataclasses import replace
from functools import cache

import fireteam
from fireteam.core.random import Dice
from fireteam.scenario.objectives import OBJECTIVES
from fireteam.scenario.opponents import PLAYERS
from fireteam.scenario.rules import Scoring
from fireteam.scenario.stage_building import build_stage
from fireteam.search.random_trees import Grower
from fireteam.tactics.node import Type
from fireteam.tactics.node_table import EXTRA_SETS
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.squad import Squad
from fireteam.tactics.tactical_nodes import bark
from fireteam.tactics.tree import Agent, Handicap, Play, Tree, branch, constant
from tests.level.twin import random_level
from tests.match.random_games import TICKS, random_mode, random_side, watch_all
from tests.support import DOORS, Game

SHARES, ANGLES, PERIODS = (0.05, 0.6, 1), (0, 5, 90), (1e-9, 1, 3600)
KEYS = {
    **dict.fromkeys(("sideways_speed", "backward_speed", "crouch_speed"), SHARES),
    **dict.fromkeys(("moving_spread", "suppressed_spread", "settling_spread"), ANGLES),
    **dict.fromkeys(("suppression_time", "settling_time"), PERIODS),
    **dict.fromkeys(("search_time", "recovery_delay", "memory"), (0, 1, 3600)),
    "footstep_range": (0, 80, 100_000),
    "notice_time": (0, 1e-9, 1, 3600),
    "most_firing": (0, 1, 32),
    "recovery": (0, 1e-9, 7, 100_000),
    "facing": (-360, 33.3, "post", [0, 0]),
}
BARKS = ("Go!", 'a "b" \\ # c', "é\n{}%20 <b>")


def _level(chance, seed):
    """Walls, a door or an open arena. Over it go cover, gaps and places, some of them inside walls."""
    kind = chance.choice(("walls", "walls", "walls", "door", "open", "bare"))
    level = random_level(seed) if kind == "walls" else {"level.width": 400, "level.height": 200}
    level = {key.removeprefix("level."): value for key, value in level.items() if value is not False}
    level = {"map": str(DOORS), "scale": 1} if kind == "door" else level
    if "grid" in level:
        level["grid"] = "".join(chance.choice("##=~") if tile == "#" else tile for tile in level["grid"])
        level["tile_size"] = 24
    plan = fireteam.load_scenario("juggernaut", settings={"level": level}).plan

    def point():
        return [chance.uniform(0, plan.width), chance.uniform(0, plan.height)]

    def shape():
        x, y = point()
        return [[abs(at + chance.uniform(-30, 30)) for at in (x, y)] for _ in range(chance.choice((2, 3)))]

    if kind != "bare":
        level |= {key: [shape() for _ in range(chance.choice((0, 2, 6)))] for key in ("cover", "gaps")}
    level["markers"] = {"post": point(), "home": [0, 0]}
    level["routes"] = {"beat": ["post", point(), point()], "unseen": [point(), "home"]}
    return level, point


def _bot(chance, guns, grenade, point):
    keys = random_side(chance, 1, guns) | {key: chance.choice(values) for key, values in KEYS.items()}
    del keys["count"]
    keys["acceleration"] = chance.choice((0, keys["speed"] / 2, 100_000))
    keys["loadout"] |= {name: chance.choice((1, "unlimited")) for name in grenade}
    keys["start"] = chance.choice(([], [], "post", [point(), "post", point()]))
    return keys


def _weapons(chance, has_grenades):
    ranges = ({}, {}, {"range": 0.001}, {"range": 150}, {"range": 200, "effective_range": 0.001})
    guns = {
        f"gun{number}": random_mode(chance)
        | chance.choice(ranges)
        | {"pickup_rounds": chance.choice((0, 9)), "magazine": chance.choice((0, 1, 5))}
        | {"reload_time": chance.choice((0, 1))}
        for number in range(chance.choice((1, 3)))
    }
    grenade = {
        "fuse": chance.choice((1e-9, 0.5, 2, 3600)),
        "shots_per_second": chance.choice((0.5, 60)),
        "damage": 0,
        "blast_damage": chance.choice((0.001, 30, 100_000)),
        "blast_radius": chance.choice((0.001, 30, 30, 100_000)),
        "range": chance.choice((0.001, 200, 100_000)),
        "pickup_rounds": chance.choice((0, 2)),
    }
    return guns, {"bomb": grenade} if has_grenades and chance.random() < 0.7 else {}


def _game(chance, seed, sides):
    end, kind = list(OBJECTIVES.items())[seed % len(OBJECTIVES)]
    is_defended = kind.scoring is Scoring.REACHING or chance.random() < 0.3
    return {
        "end": end,
        "time_limit": TICKS / 60,
        "side": chance.choice(sides),
        "reach_time": chance.choice((0, 2, 3600)),
        "zone_radius": chance.choice((0.001, 40, 40, 100_000)),
        "friendly_fire": chance.random() < 0.5,
        "random_starts": chance.random() < 0.2,
        "think_interval": chance.choice((0.01, 0.25, 0.25, 1)),
        **({"defender": chance.choice(sides)} if is_defended else {}),
        **({"respawn": chance.choice((0, 1))} if kind.is_scored else {}),
        **({"score_limit": 50} if kind.has_limit else {}),
    }


def _settings(chance, seed, has_grenades):
    level, point = _level(chance, seed)
    guns, grenade = _weapons(chance, has_grenades)
    sides = {
        f"side{number}": _bot(chance, list(guns), grenade, point)
        | {"count": size, "agents": {str(size): _bot(chance, list(guns), grenade, point)}}
        for number, size in enumerate(chance.choice(((1, 1), (4, 1), (4, 4), (3, 3, 2), (16, 16))))
    }
    radio = {
        "share": chance.random() < 0.7,
        "delay": chance.choice((0, 0.2)),
        "loss": chance.choice((0, 0.3)),
    }
    game = _game(chance, seed, list(sides))
    return {"game": game, "level": level, "weapons": grenade | guns, "sides": sides, "radio": radio}


@cache
def random_encounter(seed, has_grenades=True):
    """Some draws pass a limit, or leave a body no room. Those are refused, and the next is tried."""
    chance = random.Random(seed)
    for _ in range(10):
        with suppress(fireteam.InputError):
            scenario = fireteam.load_scenario("juggernaut", settings=_settings(chance, seed, has_grenades))
            build_stage(scenario)
            return scenario
    raise AssertionError(f"Ten draws from the seed {seed} were all refused.")


def random_tactical_squad(seed, scenario, has_plays=True):
    """With barks, a handicap, and the nodes that a search would leave out, too."""
    chance, dice, grower = random.Random(seed), Dice(seed), Grower(scenario, EXTRA_SETS)
    nodes = [node for node in nodes_for(scenario).values() if not node.children]

    def leaf(kind):
        return Tree(chance.choice([node for node in nodes if node.type is kind]))

    def test():
        compared = branch("<", leaf(Type.ENVIRONMENT), constant(chance.choice((0.0, 0.5, 1.0, 100.0))))
        return chance.choice((leaf(Type.CONDITION), compared, grower.test(dice)))

    def role():
        place = leaf(Type.POSITION)
        for _ in range(chance.choice((0, 1, 3))):
            place = grower.with_a_wish(dice, place)
        goal = branch(chance.choice(("move_to", "hold", "peek", "suppress")), place)
        goal = grower.in_a_manner(dice, chance.choice((goal, leaf(Type.ACTION))))
        tree = branch("if", test(), Tree(bark(chance.choice(BARKS)), (goal,)), grower.agent(dice))
        return grower.in_a_manner(dice, tree) if chance.random() < 0.2 else tree

    handicap = chance.choice((Handicap(), Handicap(), Handicap(90, 0.1, 1), Handicap(firing=2)))
    if not has_plays:
        return Squad((Agent("all", role()),), handicap=handicap)
    names = ["anchor", "when", "the point"]
    plays = (
        Play(name, tuple(chance.choices(names, k=chance.randint(1, 5))), chance.choice((0, 0.5, 1, 1e6)))
        for name in ("weight", "plan b", "3")[: chance.randint(1, 3)]
    )
    plays = tuple(replace(play, condition=chance.choice((None, test()))) for play in plays)
    return Squad(tuple(Agent(name, role()) for name in names), plays=plays, handicap=handicap)


def random_sides(seed, scenario):
    others = [
        "desirability",
        "influence",
        "command",
        PLAYERS,
        random_tactical_squad(seed + 1000, scenario, False),
    ]
    return random_tactical_squad(seed, scenario), random.Random(seed).choice(others)


def random_encounter_game(seed):
    scenario = random_encounter(seed)
    return Game(scenario, *random_sides(seed, scenario), seed)


if __name__ == "__main__":
    watch_all(random_encounter_game)
