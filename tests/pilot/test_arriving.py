"""Bots get past each other, get there at any speed and size, and then stand still."""

import math

import pytest

from tests.support import Game, firing_range, maze, tile

BLIND = {"squad__view_distance": 0, "squad__hearing": 0}
MIDDLE = (500, 500)


def positions(game, bots):
    return [game.position(bot) for bot in range(bots)]


def farthest_move(game, bots, ticks):
    """How far any of the first bots gets from where it is now."""
    before = positions(game, bots)
    return max(max(map(math.dist, before, positions(game.run(1), bots))) for _ in range(ticks))


@pytest.mark.parametrize("axis", [(1, 0), (0, 1), (0.6, 0.8)])
@pytest.mark.parametrize("speed", [60, 240])
def test_bots_that_meet_head_on_pass(axis, speed):
    ends = [[500 + way * 100 * part for part in axis] for way in (-1, 1)]
    scenario = firing_range(level__starts=ends, squad__speed=speed, enemy__speed=speed, **BLIND)
    game = Game(scenario, "move_to home", "move_to home").place(0, *ends[1]).place(1, *ends[0])
    game.run(60 * (200 / speed + 1))
    assert max(map(math.dist, positions(game, 2), ends)) < 10


@pytest.mark.parametrize(("agents", "speed"), [(2, 60), (5, 60), (16, 60), (16, 400), (31, 400), (8, 1500)])
def test_bots_that_share_a_goal_come_to_rest_around_it(agents, speed):
    scenario = firing_range(agents, level__starts=[[300, 500], [900, 900]], squad__speed=speed, **BLIND)
    game = Game(scenario, "move_to map_center").run(8 * 60)
    assert farthest_move(game, agents, 4 * 60) < 0.1
    assert max(math.dist(at, MIDDLE) for at in positions(game, agents)) < 24 * math.sqrt(agents + 1)


def test_a_bot_that_waited_beside_a_goal_takes_it_once_it_is_free():
    game = Game(firing_range(**BLIND), "move_to map_center").place(0, 400, 500).place(1, *MIDDLE).run(300)
    assert math.dist(game.position(0), MIDDLE) > 16
    assert math.dist(game.place(1, 900, 900).run(120).position(0), MIDDLE) < 10


@pytest.mark.parametrize("speed", [900, 3000, 20_000, 100_000])
def test_a_bot_of_any_speed_arrives_and_stays(speed):
    game = Game(firing_range(squad__speed=speed, **BLIND), "move_to map_center").place(0, 137, 411).run(60)
    assert math.dist(game.position(0), MIDDLE) < 10
    assert farthest_move(game, 1, 120) < 0.1


SWITCHBACKS = """
    1#...#...
    .#.#.#.#.
    .#.#.#.#.
    ...#...#.
    ########.
    ..z#.....
    .###.###.
    .....#2..
"""


@pytest.mark.parametrize("speed", [500, 1100, 2300, 3100, 3700, 480 * 8])
def test_a_bot_of_any_allowed_speed_gets_round_tight_corners_and_stays(speed):
    scenario = maze(SWITCHBACKS, squad__speed=speed, game__end="zone", game__score_limit=999, **BLIND)
    game = Game(scenario, "move_to zone").run(4 * 60)
    assert math.dist(game.position(0), tile(2, 5)) < 10
    assert farthest_move(game, 1, 120) < 0.1


def test_each_size_of_body_takes_the_shortest_way_that_it_fits():
    """A fence has a slot 10 wide between the two homes, and a wide gate at its far end."""
    fence = [[[500, 0], [500, 95]], [[500, 105], [500, 900]]]
    homes = [[450, 100], [550, 100]]
    scenario = firing_range(
        level__walls=fence, level__starts=homes, squad__radius=3, enemy__radius=12, **BLIND
    )
    game = Game(scenario, "move_to home", "move_to home").place(0, 600, 100).place(1, 400, 200)
    assert math.dist(game.run(3 * 60).position(0), homes[0]) < 4
    assert game.position(1)[0] < 500
    assert math.dist(game.run(30 * 60).position(1), homes[1]) < 15
