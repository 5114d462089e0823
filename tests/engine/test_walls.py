"""Walls and doors against sight, shots and bodies."""

import math

import pytest

from tests.support import DOORS, Game, firing_range

WALL = [[500, 300], [500, 700]]
WEAPONS = ("blaster", "shotgun", "rocket_launcher", "railgun")


def duel(weapon, walls, **changes):
    scenario = firing_range(level__walls=walls, squad__loadout={weapon: "unlimited"}, **changes)
    return Game(scenario).place(0, 400, 500).place(1, 509, 500)


def test_a_wall_hides_bots_and_items_but_not_gunfire():
    items = [{"kind": "health", "at": [x, 520]} for x in (470, 560)]
    game = duel("railgun", [WALL], level__items=items).run(1)
    assert not game.contact(0, 1).known
    assert [item.kind >= 0 for item in game.belief(0).items[:2]] == [True, False]
    game = Game(firing_range(enemies=2, level__walls=[WALL], enemy__hearing=1))
    game.place(0, 400, 500).place(1, 450, 500).place(2, 600, 500).run(30)
    assert game.contact(2, 0).known


@pytest.mark.parametrize("weapon", WEAPONS)
@pytest.mark.parametrize("walls", [[WALL], []], ids=["wall", "none"])
def test_a_wall_stops_every_kind_of_shot(weapon, walls):
    """The shooter fires at one enemy, who is gone by the time the shot gets there or is pierced."""
    scenario = firing_range(enemies=2, level__walls=walls, squad__loadout={weapon: "unlimited"})
    game = Game(scenario).place(0, 400, 500).place(1, 490, 500).place(2, 509, 500)
    game.rules.profiles[1].radius = 0.001
    game.rules.profiles[0].aim_noise = 0.01
    game.run(150)
    assert game.world.tallies[WEAPONS.index(weapon)].shots > 0
    assert (game.damage_to(2) > 0) == (not walls)


def test_an_item_is_not_taken_through_a_thin_wall():
    game = duel("blaster", [WALL], level__items=[{"kind": "health", "at": [508.5, 400]}])
    assert game.place(0, 492, 400).run(30).world.items[0].back_tick == 0
    assert game.place(0, 520, 400).run(30).world.items[0].back_tick > 0


@pytest.mark.parametrize("speed", [60, 3800])
def test_a_body_slides_along_a_wall_and_never_through(speed):
    game = duel("blaster", [WALL], squad__speed=speed, game__think_interval=1).place(0, 480, 400).run(1)
    game.pilot(0).controls.move_x, game.pilot(0).controls.move_y = 0.96, 0.28
    game.run(40 if speed == 60 else 3)
    assert game.body(0).x == pytest.approx(492, abs=0.01)
    assert game.body(0).y > 410


def door_game(tactics="wait", agents=1, **changes):
    return Game(firing_range(agents, level__map=str(DOORS), **changes), tactics)


def test_a_switch_slides_the_door_open_for_a_second():
    game = door_game().run(60)
    assert not game.contact(0, 1).known
    game.place(0, 160, 40).run(1).place(0, 40, 100)
    # 40 ticks to open, 60 to wait and 40 to shut.
    shares = [game.run(ticks).world.doors[0].shut for ticks in (19, 20, 59, 20, 20)]
    assert shares == pytest.approx([0.5, 0, 0, 0.5, 1], abs=0.03)
    assert game.contact(0, 1).known


def test_a_door_does_not_shut_on_a_body():
    game = door_game().place(0, 160, 40).run(40).place(0, 200, 110).run(300)
    assert game.world.doors[0].shut == 0
    assert game.position(0) == (200, 110)


def test_a_door_that_shuts_stops_a_shot_in_flight():
    def damage(shuts):
        game = door_game(weapons__blaster__speed=30, weapons__blaster__shots_per_second=0.01)
        game.place(0, 160, 40).run(40).place(0, 140, 100)
        game.world.doors[0].closing_tick += 0 if shuts else 1000
        return game.run(600).damage_to(1)

    assert (damage(shuts=False), damage(shuts=True)) == (1, 0)


@pytest.mark.parametrize("agents", [1, 6])
def test_bots_press_the_switch_to_pass_a_door(agents):
    game = door_game("move_to home", agents, squad__view_distance=0)
    for bot in range(agents):
        game.belief(bot).home_x, game.belief(bot).home_y = 330, 60
    game.run(500 + 150 * agents)
    assert all(math.dist(game.position(bot), (330, 60)) < 50 for bot in range(agents))
