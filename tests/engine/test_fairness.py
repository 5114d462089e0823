"""Taking turns to fire, health that returns, and a squad's handicap."""

import math

import numpy as np
import pytest

from tests.encounters import UNARMED, Skirmish, encounter, version_2
from tests.match.random_games import shots_in_flight


def firing(game, bots):
    return [bot for bot in bots if game.world.bots[bot].fired_tick > game.tick - 20]


@pytest.mark.parametrize(("limit", "count"), [(0, 4), (1, 1), (3, 3), (9, 4)])
def test_only_so_many_fire_at_one_enemy(limit, count):
    game = Skirmish(encounter(squad__count=4, squad__most_firing=limit)).run(120)
    assert len(firing(game, range(4))) == count
    assert game.damage_to(4) == count * 120


def test_each_enemy_has_a_limit_of_its_own():
    game = Skirmish(encounter(squad__count=4, squad__most_firing=1, enemy__count=2))
    for bot, y in enumerate((100, 140, 860, 900)):
        game.place(bot, 100, y)
    assert firing(game.place(4, 300, 120).place(5, 300, 880).run(120), range(4)) == [0, 2]


def test_a_turn_passes_on_a_second_after_the_last_shot_or_at_a_death():
    scenario = encounter(squad__count=2, squad__most_firing=1, squad__agents={"1": {"loadout": {"gun": 2}}})
    game = Skirmish(scenario)  # The first fires on ticks 1 and 11.
    assert game.until(lambda: firing(game, [1]), 200) - 1 == 11 + 61
    game = Skirmish(scenario).run(5).fell(0)
    assert game.until(lambda: firing(game, [1]), 200) - 1 == 6


def test_health_returns_after_a_while_unhurt_and_no_further_than_full():
    """It comes in steps, on every fifth tick."""
    game = Skirmish(encounter(weapons__gun__damage=100, enemy__recovery=60, enemy__recovery_delay=1))
    shooter = game.puppet(0).fire_once(300, 500)
    assert [game.run(ticks).body(1).health for ticks in (59, 1, 20)] == [900, 905, 925]
    shooter.fire_once(300, 500)
    assert [game.run(ticks).body(1).health for ticks in (60, 5, 600)] == [825, 830, 1000]


def test_the_fallen_do_not_recover():
    game = Skirmish(encounter(enemy__count=2, enemy__recovery=60, enemy__recovery_delay=0)).fell(1).run(60)
    assert (game.world.bots[1].alive, game.body(1).health) == (False, 0)


def handicapped(handicap, **changes):
    scenario = encounter(**changes)
    return Skirmish(scenario, version_2(f"handicap {handicap}\nagent all: wait", scenario))


def test_a_handicap_adds_to_reaction_time():
    game = handicapped("reaction 0.5", squad__reaction_time=0.25)
    assert game.until(game.shots, 100) - 1 == 15 + 30 + 1


def test_a_handicap_adds_to_aim_noise():
    hose = {"weapons__gun__shots_per_second": 60, "weapons__gun__speed": 120, **UNARMED}
    game = handicapped("aim 6", squad__aim_noise=4, **hose).run(90)
    widest = np.abs(shots_in_flight(game.world.pool)["direction_y"]).max()
    assert 9 < math.degrees(math.asin(widest)) <= 10


@pytest.mark.parametrize(("scenarios", "squads", "count"), [(0, 2, 2), (3, 2, 2), (1, 2, 1)])
def test_a_handicap_lets_fewer_fire_and_never_more(scenarios, squads, count):
    game = handicapped(f"firing {squads}", squad__count=4, squad__most_firing=scenarios).run(120)
    assert len(firing(game, range(4))) == count
