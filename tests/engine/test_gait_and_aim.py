"""How fast a bot moves, what spoils its aim, and how far its shots carry."""

import math

import numpy as np
import pytest

from tests.encounters import THINK, UNARMED, Skirmish, encounter
from tests.match.random_games import shots_in_flight

GAIT = {"squad__sideways_speed": 0.7, "squad__backward_speed": 0.4, "squad__crouch_speed": 0.25}
# A shot on each tick, which stays in the air to be measured.
HOSE = {"weapons__gun__shots_per_second": 60, "weapons__gun__speed": 120, **UNARMED}


def speed(game):
    return math.hypot(game.body(0).velocity_x, game.body(0).velocity_y)


@pytest.mark.parametrize(
    ("degrees", "crouches", "expected"),
    [
        (0, False, 1),
        (60, False, 0.85),
        (90, False, 0.7),
        (-90, False, 0.7),
        (120, False, 0.55),
        (180, False, 0.4),
        (0, True, 0.25),
        (180, True, 0.1),
    ],
)
def test_speed_follows_heading_and_stance(degrees, crouches, expected):
    game = Skirmish(encounter(**GAIT))
    game.puppet(0).crouch(crouches).walk(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    assert speed(game.run(40)) == pytest.approx(expected)


def test_nobody_crouches_outside_an_encounter():
    game = Skirmish(encounter())
    game.puppet(0).crouch().walk(1, 0)
    assert speed(game.run(40)) == pytest.approx(1)


def test_acceleration_limits_both_starting_and_stopping():
    """180 lengths a second, each second, is 0.05 a tick, each tick."""
    game = Skirmish(encounter(squad__acceleration=180))
    walker = game.puppet(0).walk(0.6, 0.8)
    assert [speed(game.run(5)) for _ in range(3)] == pytest.approx([0.25, 0.5, 0.75])
    game.run(60)
    walker.walk(0, 0)
    assert [speed(game.run(5)) for _ in range(3)] == pytest.approx([0.75, 0.5, 0.25])


def test_a_pilot_that_is_slow_to_stop_still_settles_on_its_goal():
    scenario = encounter(squad__acceleration=30, squad__view_distance=0, level__markers={"goal": [100, 800]})
    game = Skirmish(scenario, "move_to goal").run(900)
    assert game.distance(0, (100, 800)) < 16
    assert speed(game) < 0.01


def widest(game, first, end, shooter=0):
    """In degrees from the x axis, of the shots that were fired over some ticks."""
    shots = shots_in_flight(game.world.pool)
    ticks = shots["fired_tick"]
    shots = shots[(shots["shooter"] == shooter) & (first <= ticks) & (ticks < end)]
    assert len(shots) == end - first
    return np.degrees(np.abs(np.arcsin(shots["direction_y"]))).max()


@pytest.mark.parametrize(("pace", "degrees"), [(0, 2), (0.5, 7), (1, 12)])
def test_moving_widens_the_spread_in_step_with_speed(pace, degrees):
    game = Skirmish(encounter(squad__aim_noise=2, squad__moving_spread=10, **HOSE)).place(1, 900, 100)
    game.puppet(0).walk(pace, 0).fire_at(1000, 500)
    assert 0.9 * degrees < widest(game.run(120), 20, 120) <= degrees


def test_aim_starts_wide_and_settles():
    scenario = encounter(squad__settling_spread=20, squad__settling_time=2, **HOSE)
    game = Skirmish(scenario).place(1, 900, 500).run(150)
    assert 15 < widest(game, 1, 30) <= 20
    assert 7 < widest(game, 60, 90) <= 10
    assert widest(game, 120, 150) == 0
    game.place(1, 10, 500).run(THINK).place(1, 900, 500).run(31)  # Out of sight and back.
    assert 15 < widest(game, 166, 196) <= 20


@pytest.mark.parametrize(("aside", "is_near"), [(0, True), (31, True), (33, False)])
@pytest.mark.parametrize("pierces", [False, True])
def test_a_shot_within_four_radii_suppresses(aside, is_near, pierces):
    scenario = encounter(
        enemy__suppressed_spread=5, enemy__suppression_time=0.5, weapons__gun__pierces=pierces
    )
    game = Skirmish(scenario).place(1, 300, 500 + aside)
    game.puppet(0).fire_once(900, 500)
    assert max(game.world.bots[1].suppressed_until, 0) == (31 if is_near else 0)


def test_a_shot_suppresses_no_ally_and_nobody_behind_the_shooter_or_past_its_end():
    both = {"sides__*__suppressed_spread": 5, "squad__count": 2, "enemy__count": 3}
    game = Skirmish(encounter(weapons__gun__range=300, **both)).place(0, 100, 500).place(1, 200, 520)
    game.place(2, 76, 500).place(3, 431, 500).place(4, 424, 526)
    game.puppet(1)
    game.puppet(0).fire_once(400, 500)
    assert [bot.suppressed_until > 0 for bot in game.world.bots[:5]] == [False, False, False, True, False]


def test_suppression_spoils_aim_until_it_wears_off():
    weapons = {"gun": {"shots_per_second": 60, "speed": 120, "damage": 0}}
    weapons["pistol"] = {"shots_per_second": 1, "damage": 0}
    scenario = encounter(weapons=weapons, squad__suppressed_spread=10, enemy__loadout={"pistol": 1})
    game = Skirmish(scenario).place(1, 100, 100)
    game.puppet(0).fire_at(1000, 500)
    game.run(20).puppet(1).fire_once(120, 500, weapon=1)
    game.run(80)
    assert widest(game, 0, 21) == widest(game, 81, 100) == 0
    assert 9 < widest(game, 21, 81) <= 10


@pytest.mark.parametrize(("distance", "damage"), [(150, 10), (200, 10), (250, 7.5), (380, 1), (420, 0)])
@pytest.mark.parametrize(
    "gun", [{}, {"pierces": True}, {"speed": 600}], ids=["instant", "piercing", "flying"]
)
def test_damage_falls_evenly_from_the_effective_range(distance, damage, gun):
    changes = {f"weapons__gun__{key}": value for key, value in gun.items()}
    scenario = encounter(weapons__gun__effective_range=200, weapons__gun__range=400, **changes)
    game = Skirmish(scenario).place(1, 100 + distance, 500)
    game.puppet(0).fire_once(900, 500)
    assert game.run(60).damage_to(1) == pytest.approx(damage, abs=0.002)


@pytest.mark.parametrize(("distance", "damage"), [(199, 60), (201, 0)])
def test_a_pilot_holds_its_fire_out_of_range(distance, damage):
    game = Skirmish(encounter(weapons__gun__range=200)).place(1, 100 + distance, 500).run(60)
    assert (game.damage_to(1), game.shots()) == (damage, damage / 10)


def test_a_pilot_takes_the_weapon_that_reaches():
    weapons = {
        "gun": {"shots_per_second": 1, "damage": 1, "medium": "poor"},
        "knife": {"shots_per_second": 1, "damage": 1, "medium": "best", "range": 150},
    }
    scenario = encounter(weapons=weapons, squad__loadout={"gun": 9, "knife": 9})
    assert [Skirmish(scenario).place(1, x, 500).run(1).body(0).weapon for x in (240, 260)] == [1, 0]
