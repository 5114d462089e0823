"""Armour, magazines, firing modes, single agents, and the ways in which a game ends."""

import math

import pytest

import fireteam
from fireteam.sim.state import Result
from fireteam.tactics.nodes import nodes_to_search
from tests.support import RAILGUN, Game, firing_range, squad

SNIPER = {"squad__loadout": {"railgun": "unlimited"}, "level__starts": [[400, 500], [600, 500]]}


def shot_ticks(game, ticks):
    """The ticks on which the railgun fires."""
    counts = [0] + [int(game.run(1).world.tallies[RAILGUN].shots) for _ in range(ticks)]
    return [tick for tick in range(ticks) if counts[tick + 1] > counts[tick]]


def test_armour_takes_its_share_while_it_lasts():
    game = Game(firing_range(armour={"absorbs": 0.6}, enemy__armour=15, **SNIPER)).run(14)
    left = [(game.body(1).health, game.body(1).armour) for _ in range(4) if game.run(60)]
    assert left == [(242, 3), (235, 0), (225, 0), (215, 0)]


def test_armour_is_picked_up_to_the_most_and_comes_back():
    items = [{"kind": "armour", "at": [200, 500]}]
    scenario = firing_range(armour={"pickup": 40, "most": 70, "respawn": 5}, level__items=items)
    game = Game(scenario, "if armour < 70:\n get_armour\nelse:\n wait")
    assert game.run(100).body(0).armour == 40
    assert game.run(3000).body(0).armour == 70


def test_a_magazine_is_changed_when_it_is_empty():
    scenario = firing_range(weapons__railgun__magazine=2, weapons__railgun__reload_time=0.5, **SNIPER)
    assert shot_ticks(Game(scenario), 320) == [13, 73, 163, 223, 313]


@pytest.mark.parametrize(
    ("distance", "rounds", "damage", "left"), [(30, 7, 80, 1), (300, 7, 20, 5), (30, 2, 20, 0)]
)
def test_the_second_mode_is_used_where_it_suits_and_there_are_rounds_for_it(distance, rounds, damage, left):
    second = {"shots_per_second": 1, "damage": 40, "rounds_per_shot": 3, "close": "best", "far": "poor"}
    scenario = firing_range(weapons__railgun__second=second, squad__loadout={"railgun": rounds})
    game = Game(scenario).place(0, 400, 500).place(1, 400 + distance, 500).run(100)
    assert (game.damage_to(1), game.body(0).rounds[RAILGUN]) == (damage, left)


def test_one_agent_can_differ_from_its_side():
    apart = {"2": {"health": 7, "speed": 120, "loadout": {"railgun": 4}}}
    game = Game(firing_range(agents=3, squad__agents=apart), "move_to map_center").run(60)
    assert [game.body(bot).health for bot in range(3)] == [50, 7, 50]
    assert [game.body(bot).rounds[RAILGUN] for bot in range(3)] == [0, 4, 0]
    assert [round(game.body(bot).velocity_x) for bot in range(3)] == [1, 2, 1]


def scored(end="score", **changes):
    limit = {"game__score_limit": 3} if end == "score" else {}
    return firing_range(game__end=end, game__respawn=2, enemy__health=20, **{**SNIPER, **limit, **changes})


def test_the_fallen_return_whole_after_the_delay():
    game = Game(scored()).run(74)
    assert not game.world.bots[1].alive
    assert not game.run(120).world.bots[1].alive
    assert game.run(5).world.bots[1].alive
    assert (game.body(1).health, game.position(1), game.contact(1, 0).known) == (20, (600, 500), False)


def test_a_score_game_ends_at_the_limit():
    outcome = Game(scored()).run(5000).outcome
    assert (outcome.result, outcome.score, outcome.enemy_score, outcome.kills) == (Result.WIN, 3, 0, 3)
    assert outcome.ticks < 600


@pytest.mark.parametrize(
    ("changes", "result"),
    [
        ({}, Result.WIN),
        ({"squad__view_distance": 0}, Result.DRAW),
        ({"squad__view_distance": 0, "enemy__view_distance": 500}, Result.LOSS),
    ],
)
def test_a_timed_game_goes_to_the_higher_score(changes, result):
    outcome = Game(scored("time", game__time_limit=10, **changes)).run(5000).outcome
    assert (outcome.result, outcome.ticks) == (result, 600)


def test_killing_an_ally_scores_nothing():
    game = Game(scored("time", squad__count=2, game__friendly_fire=True, squad__agents={"2": {"health": 5}}))
    game.place(0, 400, 500).place(1, 500, 500, facing=(-1, 0)).run(20)
    assert (game.world.bots[1].deaths, list(game.world.points[:2])) == (1, [0, 0])


@pytest.mark.parametrize(("rival_x", "score", "ticks"), [(900, 4, 236), (540, 0, 5000)])
def test_the_zone_scores_only_for_a_side_that_is_alone_in_it(rival_x, score, ticks):
    zone = {"game__end": "zone", "game__score_limit": 4, "level__zone": [500, 500]}
    game = Game(firing_range(squad__view_distance=0, **zone)).place(0, 470, 500).place(1, rival_x, 500)
    outcome = game.run(5000).outcome
    assert (outcome.score, outcome.ticks) == (score, ticks)


def test_the_zone_and_score_nodes():
    scenario = firing_range(game__end="zone", game__score_limit=99, level__zone=[300, 500])
    tactics = "if score_lead > 2:\n move_to home\nelif in_zone:\n wait\nelse:\n move_to zone"
    game = Game(scenario, tactics)
    assert 240 <= game.run(220).body(0).x < 260
    assert math.dist(game.run(400).position(0), (100, 500)) < 10


def test_the_first_side_must_outlast_all_the_others():
    third = {"health": 30, "view_distance": 0, "loadout": {"blaster": 1}}
    changes = {**SNIPER, "level__starts": [[400, 500], [600, 500], [600, 600]]}
    game = Game(firing_range(enemy__health=10, sides__third=third, **changes)).run(100)
    assert (game.world.bots[1].alive, game.is_over) == (False, False)
    assert (game.run(400).outcome.result, game.outcome.kills) == (Result.WIN, 2)


def test_nodes_follow_the_weapons_and_the_size_of_the_side():
    laser = {"shots_per_second": 1, "damage": 1, "pickup_rounds": 5}
    scenario = firing_range(weapons__laser=laser, weapons__shotgun=False)
    names = {node.name for node in nodes_to_search(scenario)}
    assert {"get_laser", "laser_ammo"} <= names
    assert not {"get_shotgun", "nearest_ally", "zone", "armour", "score_lead"} & names


def test_a_search_learns_to_hold_a_zone():
    zone = {"game__end": "zone", "game__score_limit": 5, "game__time_limit": 12, "level__zone": [300, 300]}
    run = fireteam.evolve(
        firing_range(**zone), population=30, generations=5, games=2, test_games=20, against=squad("wait")
    )
    assert run.win_rate == 1
    assert "zone" in str(run.squad)


def test_the_raven_preset():
    scenario = fireteam.load_scenario("raven")
    assert [side.count for side in scenario.sides.values()] == [1] * 6
    belief = Game(scenario).run(1).belief(0)
    assert all(item.kind >= 0 for item in belief.items[:8])
    result = fireteam.evaluate(scenario, "desirability", games=30)
    assert set(result["ticks"]) == {10_000}
    assert result.kills > 30 * 6
    assert all(0 < use["hits"] <= use["shots"] for use in result.weapons.values())
    assert result.weapons["blaster"]["damage"] == result.weapons["blaster"]["hits"]
    assert result.weapons["shotgun"]["shots"] % 10 == 0
