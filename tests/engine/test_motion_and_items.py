import math

import pytest

from tests.support import SHOTGUN, Game, firing_range


def test_a_bot_reaches_top_speed_by_halves_and_stops_at_its_goal():
    game = Game(firing_range(), "move_to map_center").place(0, 100, 500)
    assert [game.run(1).body(0).velocity_x for _ in range(3)] == [0.5, 0.75, 0.875]
    assert game.run(100).body(0).velocity_x == 1
    assert 490 <= game.run(500).body(0).x <= 500
    assert game.body(0).velocity_x == 0


def test_the_facing_turns_a_fifth_of_a_radian_a_tick():
    game = Game(firing_range(), "move_to map_center").place(0, 500, 100).run(3)
    assert math.atan2(game.body(0).facing_y, game.body(0).facing_x) == pytest.approx(0.6, abs=1e-5)
    assert game.run(5).body(0).facing_y == pytest.approx(1)


def test_a_body_stays_inside_the_walls():
    game = Game(firing_range(agents=2)).place(0, 9, 500).place(1, 12, 500).run(100)
    assert game.body(0).x == 8


@pytest.mark.parametrize("gap", [0, 5])
def test_bodies_push_apart_no_faster_than_they_walk(gap):
    game = Game(firing_range(agents=2)).place(0, 500, 500).place(1, 500 + gap, 500)
    for _ in range(60):
        assert abs(game.run(1).body(0).velocity_x) <= 1
    assert 22 < math.dist(game.position(0), game.position(1)) < 30


def with_item(kind, **changes):
    return Game(firing_range(level__items=[{"kind": kind, "at": [300, 300]}], **changes))


@pytest.mark.parametrize(("distance", "rounds"), [(17.9, 15), (18.1, 0)])
def test_an_item_is_taken_within_18(distance, rounds):
    assert with_item("shotgun").place(0, 300 - distance, 300).run(60).body(0).rounds[SHOTGUN] == rounds


def test_a_weapon_comes_back_after_900_ticks_and_fills_up_to_50():
    game = with_item("shotgun").place(0, 300, 300)
    assert [game.run(900).body(0).rounds[SHOTGUN] for _ in range(5)] == [15, 30, 45, 50, 50]


def test_a_pack_gives_50_up_to_full_health_and_comes_back_after_600_ticks():
    game = with_item("health").place(1, 300, 300)
    game.body(1).health = 130
    assert [game.run(600).body(1).health for _ in range(3)] == [180, 230, 250]


def test_the_nearer_bot_gets_the_item():
    game = with_item("shotgun").place(0, 285, 300).place(1, 310, 300).run(1)
    assert (game.body(0).rounds[SHOTGUN], game.body(1).rounds[SHOTGUN]) == (0, 15)


def test_a_side_can_be_kept_from_items():
    assert (
        with_item("shotgun", enemy__collects_items=False).place(1, 300, 300).run(60).body(1).rounds[SHOTGUN]
        == 0
    )
