"""Random levels, and Shapely's slow and obvious answers about them."""

import random

import shapely

import fireteam


def random_level(seed):
    """Settings for a grid of random tiles, or for a field of random polygons and thin walls."""
    chance = random.Random(seed)
    if seed % 2:
        columns, rows, density = chance.randint(8, 24), chance.randint(8, 24), chance.uniform(0.05, 0.3)
        lines = ("".join(".#"[chance.random() < density] for _ in range(columns)) for _ in range(rows))
        return {"level.grid": "\n".join(lines)}
    width, height = chance.uniform(250, 600), chance.uniform(250, 600)
    walls = []
    for _ in range(chance.randint(1, 14)):
        x, y, size = chance.uniform(0, width), chance.uniform(0, height), chance.uniform(3, 80)
        corners = range(chance.choice((2, 2, 3, 4, 7)))
        walls.append([[abs(at + chance.uniform(-size, size)) for at in (x, y)] for _ in corners])
    unplaced = {"level.starts": False, "level.items": False}
    return {"level.width": width, "level.height": height, "level.walls": walls, **unplaced}


def random_scenario(seed):
    return fireteam.load_scenario("juggernaut", settings=random_level(seed))


def walls_of(scenario):
    walls = shapely.multilinestrings(scenario.plan.walls.reshape(-1, 2, 2))
    shapely.prepare(walls)
    return walls
