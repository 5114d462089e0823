"""Getting about between walls."""

import math

import pytest

import fireteam
from fireteam.level.readers import SHIPPED
from tests.level.twin import random_level
from tests.support import Game, firing_range, maze, squad, tile

TWO_ROOMS = """
    .......#........2
    .......#.........
    .......#.........
    ...1.............
    .......#.........
    .......#.........
    .......#.........
"""
SPIRAL = """
    1########
    .#.......
    .#.#####.
    .#.#..z#.
    .#.#.###.
    .#...#2#.
    .#####.#.
    .........
"""


def with_zone(grid, agents=1, enemies=1, **changes):
    """`move_to zone` sends bots to any point. No game is long enough to win."""
    return maze(grid, agents, enemies, game__end="zone", game__score_limit=9999, **changes)


def unarmed(**changes):
    return {"squad__view_distance": 0, "squad__hearing": 0, **changes}


def test_a_bot_winds_through_a_spiral_at_nearly_top_speed():
    game = Game(with_zone(SPIRAL, **unarmed()), "move_to zone")
    # 37 steps from tile to tile, less what is cut off seven corners.
    assert math.dist(game.run(37 * 24).position(0), tile(6, 3)) < 10


@pytest.mark.parametrize("agents", [5, 16, 31])
def test_a_crowd_gets_through_a_doorway_one_tile_wide(agents):
    game = Game(with_zone(TWO_ROOMS, agents, level__zone=tile(13, 3), **unarmed()), "move_to zone")
    game.run(240 + 40 * agents)
    assert all(game.body(bot).x > 8 * 24 for bot in range(agents))


def test_two_crowds_pass_each_other_in_a_doorway():
    game = Game(maze(TWO_ROOMS, 8, 8, **unarmed()), "move_to home", "move_to home")
    for bot in range(8):
        here, there = game.position(bot), game.position(bot + 8)
        game.place(bot, *there).place(bot + 8, *here)
    game.run(1200)
    assert [game.body(bot).x < 7 * 24 for bot in range(16)] == [True] * 8 + [False] * 8


@pytest.mark.parametrize(("wanted", "nearest"), [((170, 30), (160, 30)), ((190, 150), (200, 150))])
def test_a_point_in_a_wall_resolves_to_the_nearest_outside(wanted, nearest):
    scenario = with_zone(TWO_ROOMS, **unarmed())
    game = Game(scenario, "move_to zone")
    game.rules.objective.x, game.rules.objective.y = wanted
    game.start(0)
    goal = game.run(600).pilot(0).plans[0].goals[0]
    resolved = goal.arrival_x, goal.arrival_y
    assert math.dist(resolved, nearest) < 1
    assert math.dist(game.position(0), resolved) < 10


def test_a_point_out_of_reach_resolves_to_the_nearest_in_reach():
    game = Game(with_zone("1....#..\n.....#..\n2....#..", **unarmed()), "move_to zone")
    game.rules.objective.x, game.rules.objective.y = tile(7, 1)
    game.start(0)
    assert math.dist(game.run(300).position(0), (112, 36)) < 10


@pytest.mark.parametrize("name", SHIPPED)
def test_exploring_covers_a_shipped_level(name):
    scenario = firing_range(level__map=name, game__time_limit=3000, **unarmed())
    game = Game(scenario, "explore")
    visited = {tuple(int(at // 124) for at in game.run(60).position(0)) for _ in range(1500)}
    assert len(visited) == 6 * 6


@pytest.mark.parametrize("seed", range(12))
def test_no_explorer_sticks(seed):
    level = {key.replace(".", "__"): value for key, value in random_level(seed).items()}
    game = Game(firing_range(agents=3, **level, **unarmed()), "explore")
    for _ in range(15):
        trail = [[game.position(bot) for bot in range(3)] for _ in range(10) if game.run(30)]
        assert all(max(math.dist(at[bot], trail[0][bot]) for at in trail) > 16 for bot in range(3))


def test_the_nearest_item_is_the_nearest_on_foot():
    grid = """
        ....1#h.
        .....#..
        h....#..
        2.......
    """
    game = Game(maze(grid, level__items=False, **unarmed(squad__knows_items=True)), "get_health").run(130)
    assert [item.back_tick > 0 for item in game.world.items[:2]] == [False, True]


PILLAR = """
    1........
    .........
    ....#...2
    .........
    .........
"""


@pytest.mark.parametrize(
    ("start", "place", "sees"), [((1, 0), "cover", False), ((2, 2), "firing_spot", True)]
)
def test_cover_and_firing_spots(start, place, sees):
    scenario = maze(PILLAR, squad__field_of_view=360, squad__memory=60, squad__reaction_time=60)
    tactics = f"if line_of_sight:\n {'wait' if sees else 'move_to cover'}\nelse:\n move_to {place}"
    game = Game(scenario, tactics).place(0, *tile(1, 0)).run(1).place(0, *tile(*start)).run(15)
    assert game.contact(0, 1).in_view != sees
    assert game.run(300).contact(0, 1).in_view == sees


def test_a_search_uses_the_cover_nodes_only_when_asked():
    def text(**choices):
        return "".join(map(str, fireteam.PaperSearch("juggernaut", **choices).ask()))

    assert "firing_spot" not in text()
    assert "firing_spot" in text(nodes=["cover"])
    assert squad("move_to cover").size == 2
