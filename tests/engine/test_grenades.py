"""A grenade here has a fuse of 120 ticks and a range of 300, and deals 100 that fades over 50."""

import pytest

from fireteam.engine.grenades import landing_place
from tests.encounters import GRENADE, GRENADES, Skirmish, box, encounter

BARRIER = box(250, 400, 260, 600)


def thrown(at, enemy="wait", enemy_x=300, **changes):
    game = Skirmish(encounter(**GRENADES | changes), "wait", enemy).place(1, enemy_x, 500, (-1.0, 0.0))
    if enemy == "wait":
        game.puppet(1)
    game.puppet(0).fire_once(*at, GRENADE)
    return game


def test_it_bursts_when_the_fuse_runs_out_and_only_once():
    game = thrown((300, 500))
    assert [game.run(ticks).damage_to(1) for ticks in (119, 1, 200)] == [0, 100, 100]
    assert game.body(0).rounds[GRENADE] == 1


@pytest.mark.parametrize(("distance", "damage"), [(8, 100), (33, 50), (53, 10), (58, 0)])
def test_its_damage_fades_with_the_distance_to_the_edge_of_a_body(distance, damage):
    assert thrown((300 - distance, 500)).run(120).damage_to(1) == pytest.approx(damage, abs=0.002)


def test_it_goes_no_farther_than_its_range():
    assert landing_place(thrown((900, 500)).world.bots[0].grenade) == (400, 500)


@pytest.mark.parametrize("kind", ["cover", "gaps"])
def test_it_clears_cover_and_gaps_and_ducking_is_no_help(kind):
    game = thrown((280, 500), enemy_x=280, **{f"level__{kind}": [BARRIER]})
    game.puppet(1).crouch()
    assert game.run(120).damage_to(1) == 100


@pytest.mark.parametrize(("kind", "damage"), [("walls", 0), ("cover", 52)])
def test_only_a_wall_gives_shelter_from_the_blast(kind, damage):
    game = thrown((240, 500), enemy_x=272, **{f"level__{kind}": [BARRIER]})
    game.puppet(1).crouch()
    assert game.run(120).damage_to(1) == pytest.approx(damage, abs=0.002)


def test_it_drops_half_a_radius_short_of_a_wall():
    assert landing_place(thrown((300, 500), level__walls=[BARRIER]).world.bots[0].grenade) == (246, 500)


@pytest.mark.parametrize("friendly_fire", [False, True])
def test_it_harms_its_thrower_and_with_friendly_fire_its_allies(friendly_fire):
    game = Skirmish(encounter(**GRENADES, squad__count=2, game__friendly_fire=friendly_fire))
    game.place(0, 100, 500).place(1, 133, 533).puppet(1)
    game.puppet(0).fire_once(133, 500, GRENADE)
    assert (game.run(120).damage_to(0), game.damage_to(1)) == (50, 50 * friendly_fire)


def test_it_still_bursts_once_its_thrower_has_fallen():
    game = Skirmish(encounter(**GRENADES, squad__count=2)).place(0, 100, 500)
    game.puppet(1), game.puppet(2)
    game.puppet(0).fire_once(300, 500, GRENADE)
    assert game.fell(0).run(120).damage_to(2) == 100


def test_a_bot_has_one_out_at_a_time_and_no_more_than_it_carries():
    game = thrown((900, 500))
    game.puppet(0).fire_at(900, 500, GRENADE)
    assert [game.run(ticks).shots(GRENADE) for ticks in (120, 1, 400)] == [1, 2, 2]


@pytest.mark.parametrize("brain", ["scan", "hold home", "desirability", "influence", "command"])
def test_any_brain_flees_one_that_it_finds(brain):
    """It sees too little to have any other reason to run, and is put on the grenade just before it looks."""
    game = thrown((300, 500), brain, enemy__view_distance=30, enemy__field_of_view=360)
    game.run(57).place(1, 305, 500).run(2)
    assert game.belief(1).danger.tick < 0
    assert game.run(1).belief(1).danger.tick == 120
    assert game.run(60).damage_to(1) == 0
    assert game.distance(1, (300, 500)) >= 58


@pytest.mark.parametrize(("x", "is_found"), [(270, True), (330, False), (320, True)])
def test_it_is_found_in_view_or_underfoot_once_it_has_landed(x, is_found):
    game = thrown((x, 500), enemy__view_distance=50)
    assert game.run(59).belief(1).danger.tick < 0  # It lands on tick 48, and the next look is on tick 60.
    assert (game.run(1).belief(1).danger.tick == 120) == is_found


def test_nobody_walks_into_one():
    changes = {"enemy__view_distance": 150, "level__markers": {"goal": [200, 500]}}
    game = thrown((260, 500), "move_to goal", enemy_x=420, **changes)
    assert game.run(120).damage_to(1) == 0
    assert game.run(200).distance(1, (200, 500)) < 16
