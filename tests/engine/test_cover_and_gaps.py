"""Low cover and gaps. With bodies of radius 8, cover serves within 32, against anyone from 80 away."""

import pytest

from tests.encounters import THINK, Skirmish, box, encounter

CRATE = box(270, 470, 280, 530)  # 20 in front of the enemy.


def behind_a_crate(viewer, kind="cover", enemy_x=300, **changes):
    scenario = encounter(**{f"level__{kind}": [CRATE]}, squad__field_of_view=360, **changes)
    game = Skirmish(scenario).place(0, *viewer).place(1, enemy_x, 500, (-1.0, 0.0))
    return game, game.puppet(0), game.puppet(1)


@pytest.mark.parametrize(
    ("viewer", "enemy_x", "crouches", "is_safe"),
    [
        ((100, 500), 300, True, True),
        ((100, 500), 300, False, False),
        ((300, 300), 300, True, False),
        ((500, 500), 300, True, False),
        ((219, 500), 300, True, True),
        ((221, 500), 300, True, False),
        ((100, 500), 311, True, True),
        ((100, 500), 313, True, False),
    ],
    ids=["ducked", "standing", "flank", "rear", "81 away", "79 away", "31 behind it", "33 behind it"],
)
@pytest.mark.parametrize(
    "gun", [{}, {"pierces": True}, {"speed": 900}], ids=["instant", "piercing", "flying"]
)
def test_whom_low_cover_hides_and_shields(viewer, enemy_x, crouches, is_safe, gun):
    changes = {f"weapons__gun__{key}": value for key, value in gun.items()}
    game, shooter, enemy = behind_a_crate(viewer, enemy_x=enemy_x, **changes)
    enemy.crouch(crouches)
    shooter.fire_once(enemy_x, 500)
    game.run(THINK + 1)
    assert game.shots() == 1
    assert (game.contact(0, 1).in_view, game.damage_to(1)) == ((False, 0) if is_safe else (True, 10))


@pytest.mark.parametrize("crouches", [False, True])
def test_one_behind_cover_sees_and_fires_over_it_only_when_standing(crouches):
    game, _, enemy = behind_a_crate((100, 500), enemy__view_distance=999)
    enemy.crouch(crouches).fire_once(100, 500)
    assert (game.contact(1, 0).in_view, game.damage_to(0)) == ((False, 0) if crouches else (True, 10))


def test_one_who_ducks_can_still_shoot_someone_close_by():
    game, _, enemy = behind_a_crate((230, 500))
    enemy.crouch().fire_once(230, 500)
    assert game.damage_to(0) == 10


def test_a_shot_that_passes_over_one_who_ducks_flies_on():
    game, shooter, enemy = behind_a_crate((100, 500), enemy__count=2)
    game.place(2, 400, 500)
    enemy.crouch()
    shooter.fire_once(300, 500)
    assert (game.damage_to(1), game.damage_to(2)) == (0, 10)


def test_a_gap_hides_and_shields_nobody():
    game, shooter, enemy = behind_a_crate((100, 500), "gaps", game__defender="enemy")
    enemy.crouch()
    shooter.fire_once(300, 500)
    assert game.is_crouched(1)
    assert (game.contact(0, 1).in_view, game.damage_to(1)) == (True, 10)


@pytest.mark.parametrize("kind", ["cover", "gaps"])
def test_both_stop_a_body(kind):
    game, walker, _ = behind_a_crate((200, 500), kind)
    walker.walk(1, 0)
    assert game.run(120).position(0) == pytest.approx((270 - 8, 500), abs=0.01)


@pytest.mark.parametrize("kind", ["cover", "gaps"])
def test_a_pilot_walks_round_both(kind):
    level = {f"level__{kind}": [box(150, 400, 170, 600)], "level__markers": {"goal": [220, 500]}}
    game = Skirmish(encounter(**level, squad__view_distance=0), "move_to goal")
    assert max(abs(y - 500) for _, y in game.track(0, 400)) > 100
    assert game.distance(0, (220, 500)) < 16
