"""Seeded games on random levels with random rules, watched tick by tick. Run it with bounds checks on.

python -m tests.match.random_games FIRST_SEED END_SEED
"""

import random
import sys

import numpy as np
import shapely

import fireteam
from fireteam.bot.belief import NONE
from fireteam.teams.team import shipped_playbook
from tests.level.twin import random_level, walls_of
from tests.support import Game, random_squad

TICKS = 400


def random_mode(chance):
    speed = chance.choice((0, 0, 20, 300, 5000))
    pierces = speed == 0 and chance.random() < 0.5
    return {
        "shots_per_second": chance.choice((0.7, 3, 20)),
        "speed": speed,
        "pierces": pierces,
        "damage": chance.choice((0, 0.3, 8, 70)),
        "pellets": chance.choice((1, 1, 4)),
        "spread": chance.choice((0, 4, 90)),
        "blast_damage": 0 if pierces else chance.choice((0, 0, 12)),
        "blast_radius": chance.choice((0, 25, 200)),
        "sound_range": chance.choice((0, 300)),
        "close": chance.choice(("poor", "good", "best")),
    }


def random_side(chance, count, weapons):
    return {
        "count": count,
        "health": chance.choice((1, 40, 300)),
        "radius": chance.choice((3, 8, 8)),
        "speed": chance.choice((30, 60, 400, 1400)),
        "turn_rate": chance.choice((90, 700, 99_999)),
        "field_of_view": chance.choice((30, 180, 360)),
        "view_distance": chance.choice((60, 300, 99_999)),
        "reaction_time": chance.choice((0, 0.2)),
        "aim_noise": chance.choice((0, 10)),
        "knows_items": chance.random() < 0.5,
        "loadout": {chance.choice(weapons): chance.choice((5, "unlimited"))},
    }


def random_rules(seed):
    chance = random.Random(seed)
    weapons = {
        f"gun{number}": random_mode(chance)
        | {"pickup_rounds": chance.choice((0, 9)), "magazine": chance.choice((0, 3)), "reload_time": 0.3}
        | ({"second": random_mode(chance)} if chance.random() < 0.4 else {})
        for number in range(chance.choice((1, 3, 8)))
    }
    counts = chance.choice(((1, 1), (5, 1), (3, 3, 2), (1,) * 6, (16, 16)))
    end = chance.choice(("elimination", "score", "zone", "time"))
    game = {
        "end": end,
        "time_limit": TICKS / 60,
        "friendly_fire": chance.random() < 0.5,
        "random_starts": chance.random() < 0.5,
        "think_interval": chance.choice((0.01, 0.25, 1)),
        **({} if end == "elimination" else {"respawn": chance.choice((0, 1))}),
        **({"score_limit": 50} if end in ("score", "zone") else {}),
    }
    sides = {
        f"side{number}": random_side(chance, count, list(weapons)) for number, count in enumerate(counts)
    }
    settings = {"game": game, "weapons": weapons, "sides": sides, "radio.share": chance.random() < 0.5}
    settings |= {"radio.delay": chance.choice((0, 0.5)), "radio.loss": chance.choice((0, 0.3))}
    return settings | ({"armour": {}} if chance.random() < 0.5 else {}) | random_level(seed)


def random_players(seed, scenario):
    chance = random.Random(seed)
    brains = ["desirability", "influence", f"command:{chance.choice(list(shipped_playbook().maneuvers))}"]
    return chance.choice([*brains, random_squad(seed, scenario, ["cover"])]), chance.choice(brains)


def shots_in_flight(pool):
    indices = []
    for index in pool.wheel[pool.wheel != NONE].tolist():
        while index != NONE:
            indices.append(index)
            index = pool.shots[index].next_shot
    return pool.shots[indices]


def random_game(seed):
    scenario = fireteam.load_scenario("juggernaut", settings=random_rules(seed))
    return Game(scenario, *random_players(seed, scenario), seed)


def watch(game):
    """Raises if anything crosses a wall or stops being a number. Returns the hits, to show that it fought."""
    walls, plan, count = walls_of(game.scenario), game.scenario.plan, len(game.bots)
    barriers = shapely.multilinestrings(plan.barriers.reshape(-1, 2, 2))
    shapely.prepare(barriers)
    bots, radii = game.world.bots[:count], game.rules.profiles[:count]["radius"]
    body = game.bodies
    while not game.is_over:
        was_alive, from_x, from_y = bots["alive"].copy(), body["x"].copy(), body["y"].copy()
        game.run(1)
        assert all(np.isfinite(body[field]).all() for field in body)
        assert not shapely.dwithin(barriers, shapely.points(body["x"], body["y"]), 0.99 * radii).any()
        assert plan.is_open(body["x"], body["y"]).all()
        # Only a fast body's step is long enough to bend round a corner, so any other must be straight.
        steps = np.stack([[from_x, from_y], [body["x"], body["y"]]]).transpose(2, 0, 1)
        is_short = np.hypot(*(steps[:, 1] - steps[:, 0]).T) < 3 * radii
        assert not shapely.intersects(barriers, shapely.linestrings(steps[was_alive & is_short])).any()
        if game.world.tick % 10 == 0:
            is_live = game.world.live_grenades >> np.arange(count) & 1 == 1
            shots = np.concatenate([shots_in_flight(game.world.pool), bots["grenade"][is_live]])
            starts = np.column_stack([shots["x"], shots["y"]])
            spans = np.column_stack([shots["direction_x"], shots["direction_y"]]) * shots["reach"][:, None]
            paths = shapely.linestrings(np.stack([starts, starts + 0.999 * spans], axis=1))
            assert not shapely.intersects(walls, paths).any()
    assert np.isfinite(game.outcome.checksum)
    return int(game.world.tallies["hits"].sum())


def watch_all(game_of):
    hits = []
    for number in range(*map(int, sys.argv[1:])):
        print("seed", number, file=sys.stderr, flush=True)
        hits.append(watch(game_of(number)))
    print(hits)


if __name__ == "__main__":
    watch_all(random_game)
