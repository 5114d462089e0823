"""Noticing, footsteps and the four states of awareness. A bot looks on every 15th tick, and 300 is far."""

import math

import pytest

from fireteam.bot.awareness import Awareness
from fireteam.scenario.alertness import latest_clue
from tests.encounters import GRENADE, GRENADES, THINK, Skirmish, encounter

CALM, SUSPICIOUS, FIGHTING, SEARCHING = Awareness
BEHIND = (20, 500)


def guard(enemy, **changes):
    """Everyone is a puppet, so the guard keeps facing right."""
    game = Skirmish(encounter(**{"squad__notice_time": 2} | changes))
    game.place(0, 100, 500).place(len(game.bots) - 1, *enemy)
    return game, *map(game.puppet, range(len(game.bots)))


def looks_to_notice(game):
    return game.until(lambda: game.contact(0, 1).known, 2000) // THINK + 1


@pytest.mark.parametrize(
    ("distance", "degrees", "crouches", "share"),
    [
        (300, 0, False, 1),
        (150, 0, False, 0.55),
        (600, 0, False, 1.9),
        (300, 60, False, 1.5),
        (300, 0, True, 2),
    ],
)
def test_a_glimpse_grows_slower_from_afar_from_aside_and_of_one_who_crouches(
    distance, degrees, crouches, share
):
    angle = math.radians(degrees)
    game, _, enemy = guard((100 + distance * math.cos(angle), 500 + distance * math.sin(angle)))
    enemy.crouch(crouches)
    assert game.run(1).contact(0, 1).noticing == pytest.approx(THINK / (120 * share))
    assert not game.contact(0, 1).known


def test_half_noticing_makes_a_guard_suspicious_and_twice_as_quick():
    """Four looks of 1/8, and then two of 1/4."""
    game, *_ = guard((399, 500))
    assert [game.run(THINK).awareness(0) for _ in range(6)] == [CALM] * 3 + [SUSPICIOUS] * 2 + [FIGHTING]


def test_with_no_notice_time_one_look_is_enough():
    assert looks_to_notice(guard((900, 500), squad__notice_time=0, game__defender="squad")[0]) == 1


def test_a_glimpse_fades_by_half_with_each_look_that_misses():
    game, *_ = guard((400, 500))
    game.run(2 * THINK).place(1, *BEHIND)
    assert [game.run(THINK).contact(0, 1).noticing for _ in range(2)] == pytest.approx([1 / 8, 1 / 16])


def test_a_guard_fights_while_it_remembers_then_searches_and_then_calms_down():
    game, *_ = guard((120, 530), squad__notice_time=0.01, squad__memory=1, squad__search_time=2)
    game.run(1).place(1, *BEHIND)
    states = [game.run(THINK).awareness(0) for _ in range(13)]
    assert states == [FIGHTING] * 4 + [SEARCHING] * 8 + [CALM]


def test_one_who_searches_notices_four_times_as_fast_and_one_who_remembers_at_once():
    game, *_ = guard((400, 500), squad__memory=1)
    looks_to_notice(game)
    assert not game.place(1, *BEHIND).run(THINK).contact(0, 1).in_view
    assert game.place(1, 400, 500).run(THINK).contact(0, 1).in_view
    assert game.place(1, *BEHIND).run(20 * THINK).awareness(0) == SEARCHING
    assert game.place(1, 400, 500).run(THINK).contact(0, 1).noticing == pytest.approx(4 / 8)


def test_a_first_shot_makes_a_guard_suspicious_and_a_second_places_the_shooter():
    game, _, enemy = guard(BEHIND, weapons__gun__sound_range=100)
    enemy.fire_once(20, 0)
    assert game.run(THINK).awareness(0) == SUSPICIOUS
    assert latest_clue(game.belief(0), game.rules) == (True, *BEHIND)
    enemy.fire_once(20, 0)
    assert game.run(THINK).awareness(0) == FIGHTING


def test_suspicion_lasts_for_half_the_search_time():
    game, _, enemy = guard(BEHIND, weapons__gun__sound_range=100, squad__search_time=2)
    enemy.fire_once(20, 0)  # It is heard on tick 15.
    assert [game.run(THINK).awareness(0) for _ in range(6)] == [SUSPICIOUS] * 5 + [CALM]


def test_an_allys_shot_makes_a_guard_suspicious():
    game, _, ally, _ = guard(BEHIND, weapons__gun__sound_range=100, squad__count=2)
    game.place(1, 60, 450)
    ally.fire_once(60, 0)
    assert game.run(THINK).awareness(0) == SUSPICIOUS
    assert latest_clue(game.belief(0), game.rules) == (True, 60, 450)


def test_a_hit_starts_a_fight_at_once():
    game, _, enemy = guard(BEHIND)
    enemy.fire_once(100, 500)
    assert game.run(THINK).awareness(0) == FIGHTING


@pytest.mark.parametrize(
    ("distance", "pace", "crouches", "is_heard"),
    [
        (107, 1, False, True),
        (109, 1, False, False),
        (87, 0.8, False, True),
        (89, 0.8, False, False),
        (30, 0.5, False, False),
        (30, 1, True, False),
    ],
)
def test_footsteps_carry_in_step_with_speed_unless_slow_or_crouched(distance, pace, crouches, is_heard):
    """The range is to the edge of the hearer's body."""
    changes = {"enemy__footstep_range": 100, "enemy__crouch_speed": 1, "squad__view_distance": 0}
    game, _, enemy = guard((900, 100), squad__notice_time=0, **changes)
    enemy.crouch(crouches).walk(0, pace)
    assert game.run(THINK).place(1, 100 + distance, 500).run(1).contact(0, 1).known == is_heard


def test_footsteps_alone_never_place_an_enemy_for_a_calm_guard():
    game, _, enemy = guard((20, 400), enemy__footstep_range=300)
    enemy.walk(0, 1)
    assert {game.run(THINK + 1).awareness(0) for _ in range(10)} == {SUSPICIOUS}


@pytest.mark.parametrize(("place", "state"), [((200, 500), SUSPICIOUS), ((50, 500), CALM)])
def test_a_fallen_ally_in_view_makes_a_guard_suspicious_once(place, state):
    game, *_ = guard(BEHIND, squad__count=2, squad__search_time=2)
    assert game.place(1, *place).fell(1).run(THINK + 1).awareness(0) == state
    assert state == CALM or latest_clue(game.belief(0), game.rules) == (True, *place)
    assert game.run(6 * THINK).awareness(0) == CALM


def test_felling_an_enemy_that_was_never_sensed_gives_no_clue_from_the_game_before():
    def clue(game):
        game.place(1, 300, 500).place(2, *BEHIND).puppet(1)
        game.rules.profiles[0].view_distance = 0
        game.puppet(0).fire_once(300, 500, GRENADE)
        assert not game.run(120).world.bots[1].alive
        return latest_clue(game.belief(0), game.rules)

    scenario = encounter(**GRENADES, enemy__count=2, enemy__health=50)
    used = Skirmish(scenario).place(1, 777, 444).run(1)
    used.start(0)
    assert clue(used) == clue(Skirmish(scenario))
