"""Each weapon against Raven's numbers."""

import numpy as np
import pytest

from tests.support import BLASTER, RAILGUN, ROCKET_LAUNCHER, SHOTGUN, Game, firing_range, squad

FIRST_SHOT = 13  # The target is seen on tick 0, and must be in view for more than 0.2 s.


def shooting(weapon, distance, rounds="unlimited", seed=0, **changes):
    scenario = firing_range(squad__loadout={weapon: rounds}, **{"enemy__health": 100_000, **changes})
    return Game(scenario, seed=seed).place(0, 100, 500).place(1, 100 + distance, 500)


@pytest.mark.parametrize(
    ("weapon", "per_second"),
    [("blaster", 3 * 1), ("shotgun", 1 * 10), ("railgun", 1 * 10), ("rocket_launcher", 1.5 * 20)],
)
def test_damage_rate(weapon, per_second):
    game = shooting(weapon, 100).run(120)
    before = game.damage_to(1)
    assert (game.run(60 * 60).damage_to(1) - before) / 60 == per_second


@pytest.mark.parametrize(
    ("weapon", "flight_ticks"),
    # It has to come within 8 of a centre that is 200 away, at 5 or 3 a tick.
    [("blaster", 39), ("rocket_launcher", 65), ("railgun", 0), ("shotgun", 0)],
)
def test_first_hit_comes_after_reaction_time_and_flight(weapon, flight_ticks):
    game = shooting(weapon, 200).run(FIRST_SHOT + flight_ticks)
    assert game.damage_to(1) == 0
    assert game.run(1).damage_to(1) > 0


def test_pellets_spread_in_a_triangle():
    # At 320 a body spans 0.025 rad either way: half the spread, which holds 3/4 of a triangle.
    hits = [shooting("shotgun", 320, seed=seed).run(60 * 80).damage_to(1) for seed in range(5)]
    assert sum(hits) / (5 * 80 * 10) == pytest.approx(0.75, abs=0.02)


def test_aim_noise_is_uniform_and_deflects_bolts():
    # At 200 a body spans 2.29 degrees either way, which is a quarter of the noise.
    games = [shooting("blaster", 200, seed=seed, squad__aim_noise=9.17).run(60 * 80) for seed in range(10)]
    assert np.mean([game.damage_to(1) for game in games]) / 238 == pytest.approx(0.25, abs=0.03)


def test_ammunition_runs_out():
    game = shooting("railgun", 200, rounds=3).run(600)
    assert (game.damage_to(1), game.body(0).rounds[RAILGUN]) == (30, 0)


def test_an_empty_weapon_gives_way_to_a_loaded_one():
    scenario = firing_range(squad__loadout={"blaster": "unlimited", "railgun": 1})
    game = Game(scenario).place(0, 100, 500).place(1, 400, 500)
    assert game.run(1).pilot(0).controls.weapon == RAILGUN
    assert game.run(30).pilot(0).controls.weapon == BLASTER


@pytest.mark.parametrize(
    ("distance", "weapon"), [(30, SHOTGUN), (150, ROCKET_LAUNCHER), (300, RAILGUN), (349, RAILGUN)]
)
def test_the_weapon_suits_the_distance(distance, weapon):
    loadout = {"blaster": "unlimited", "shotgun": 15, "rocket_launcher": 15, "railgun": 15}
    game = Game(firing_range(squad__loadout=loadout)).place(0, 100, 500).place(1, 100 + distance, 500)
    assert game.run(1).pilot(0).controls.weapon == weapon


@pytest.mark.parametrize(("weapon", "behind"), [("railgun", 10), ("shotgun", 0), ("blaster", 0)])
def test_only_a_slug_goes_through(weapon, behind):
    game = Game(firing_range(enemies=2, squad__loadout={weapon: 1}))
    game.place(0, 100, 500).place(1, 240, 500).place(2, 200, 500).run(120)
    assert game.damage_to(2) > 0
    assert game.damage_to(1) == behind


@pytest.mark.parametrize(("aside", "damage"), [(26, 10), (28, 0)])
def test_a_blast_reaches_28_and_a_direct_hit_totals_20(aside, damage):
    game = Game(firing_range(enemies=2, squad__loadout={"rocket_launcher": 1}))
    game.place(0, 100, 500).place(1, 300, 500).place(2, 300, 500 + aside).run(120)
    assert (game.damage_to(1), game.damage_to(2)) == (20, damage)


def test_a_blast_harms_its_shooter():
    assert shooting("rocket_launcher", 25, rounds=1).run(60).damage_to(0) == 10


def test_a_rocket_that_misses_bursts_at_its_aim_point():
    game = shooting("rocket_launcher", 300, rounds=1).run(FIRST_SHOT + 1)
    game.place(1, 400, 520)
    assert game.run(99).damage_to(1) == 0
    assert game.run(1).damage_to(1) == 10


@pytest.mark.parametrize(("friendly_fire", "ally", "enemy"), [(True, 1, 0), (False, 0, 1)])
def test_friendly_fire(friendly_fire, ally, enemy):
    scenario = firing_range(agents=2, squad__loadout={"blaster": 1}, game__friendly_fire=friendly_fire)
    game = Game(scenario).place(0, 100, 500).place(1, 200, 500).place(2, 300, 500)
    game.body(1).rounds[BLASTER] = 0
    game.run(120)
    assert (game.damage_to(1), game.damage_to(2)) == (ally, enemy)


def test_bolts_lead_a_crossing_target():
    game = Game(firing_range(), against=squad("move_to map_center")).place(0, 380, 400).place(1, 500, 370)
    game.run(31)
    controls, target = game.pilot(0).controls, game.contact(0, 1)
    distance = np.hypot(target.x - 380, target.y - 400)
    lead = np.array([target.x - 380, target.y - 400 + distance / (5 + 1)])
    assert (controls.aim_x, controls.aim_y) == pytest.approx(lead / np.hypot(*lead))
    assert game.run(50).damage_to(1) == 3  # Without the lead, each bolt would pass 24 behind.


def test_no_shot_until_the_facing_is_within_tolerance():
    # 80 degrees at 2 a tick leaves 10 after 35 ticks.
    scenario = firing_range(
        squad__loadout={"railgun": 1}, squad__turn_rate=120, squad__field_of_view=180, squad__aim_tolerance=11
    )
    facing = (np.cos(np.radians(80)), np.sin(np.radians(80)))
    game = Game(scenario).place(0, 100, 500, facing).place(1, 300, 500)
    assert game.run(35).damage_to(1) == 0
    assert game.run(1).damage_to(1) == 10


@pytest.mark.parametrize(("both_fall", "result"), [("win", 1), ("draw", 0)])
def test_neither_side_gains_by_acting_first(both_fall, result):
    scenario = firing_range(
        squad__loadout={"railgun": "unlimited"},
        enemy__health=50,
        enemy__view_distance=350,
        game__both_fall=both_fall,
    )
    game = Game(scenario).place(0, 100, 500).place(1, 300, 500, (-1, 0)).run(1000)
    assert (game.body(0).health, game.body(1).health, game.match.result) == (0, 0, result)
    assert game.world.tick == FIRST_SHOT + 4 * 60 + 1


@pytest.mark.parametrize("rate", [0.7, 13.4, 15, 17, 45, 60])
def test_any_rate_of_fire_holds(rate):
    game = shooting("blaster", 100, weapons__blaster__shots_per_second=rate).run(120)
    before = game.damage_to(1)
    assert game.run(60 * 60).damage_to(1) - before == pytest.approx(60 * rate, abs=1)


def test_a_pause_in_firing_saves_up_no_shots():
    fast = {"weapons__railgun__shots_per_second": 17, "weapons__railgun__damage": 1}
    game = shooting("railgun", 800, **fast).run(600)
    assert game.place(1, 200, 500).run(FIRST_SHOT + 60).damage_to(1) == pytest.approx(17, abs=1)
