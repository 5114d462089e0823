"""What each drill and manner is for. The bounds are loose, so that the drills can be tuned."""

import math
from itertools import groupby

import pytest

from fireteam.bot.awareness import Awareness
from fireteam.bot.belief import locate
from fireteam.level.sight import in_sight
from tests.encounters import GRENADE, GRENADES, THINK, UNARMED, Skirmish, box, encounter, version_2
from tests.support import maze
from tests.tactics.test_simplifying import choice

CRATE = {"level__cover": [box(130, 550, 140, 610)]}
PILLAR = {"level__walls": [box(130, 540, 170, 640)]}
EITHER_SHELTER = pytest.mark.parametrize("shelter", [CRATE, PILLAR], ids=["low cover", "wall"])
ENEMY = (400, 500)


def duel(tactics, **changes):
    """The enemy stands, sees all round, and fires only when told. The squad remembers it."""
    usual = {"enemy__view_distance": 999, "enemy__field_of_view": 360, "enemy__health": 99_999}
    game = Skirmish(encounter(**usual | {"squad__memory": 60} | changes), tactics)
    last = len(game.bots) - 1
    return game.place(last, *ENEMY, (-1.0, 0.0)), game.puppet(last)


def exposure(game, thinks):
    return [bool(game.run(THINK).contact(1, 0).in_view) for _ in range(thinks)]


@EITHER_SHELTER
def test_take_cover_gets_out_of_sight_stays_there_and_reloads(shelter):
    game, _ = duel("take_cover", weapons__gun__magazine=50, **shelter)
    game.world.bots[0].spent_rounds[0] = 40
    assert not any(exposure(game.run(300), 20))
    assert game.is_crouched(0) == (shelter is CRATE)
    assert game.belief(0).stance.magazine == 1


def test_with_nowhere_to_hide_it_fights_back():
    game, _ = duel("take_cover")
    assert game.run(300).damage_to(1) > 200


@EITHER_SHELTER
@pytest.mark.parametrize("goal", ["peek from", "suppress from", "hold"])
def test_from_a_firing_position_a_bot_fires_and_ducks_to_reload(shelter, goal):
    changes = {"weapons__gun__magazine": 18, "weapons__gun__reload_time": 3}
    game, _ = duel(f"{goal} spot(covered, sees_enemy)", **changes, **shelter)
    before = game.run(400).damage_to(1)
    spells = [is_seen for is_seen, _ in groupby(exposure(game, 100))]
    assert 3 <= len(spells) <= 12
    assert game.damage_to(1) - before >= 360


@EITHER_SHELTER
@pytest.mark.parametrize(("goal", "ducks"), [("peek from", True), ("hold", False)])
def test_only_one_who_peeks_ducks_when_fired_on(shelter, goal, ducks):
    game, enemy = duel(f"{goal} spot(covered, sees_enemy)", squad__suppressed_spread=1, **UNARMED, **shelter)
    assert all(exposure(game.run(300), 8))
    enemy.fire_at(*game.position(0))
    seen = exposure(game, 60)
    assert any(seen[20:])
    assert (not all(seen)) == ducks


@pytest.mark.parametrize(("goal", "fires"), [("suppress from", True), ("hold", False)])
def test_only_one_who_suppresses_fires_at_an_enemy_who_has_ducked(goal, fires):
    game, enemy = duel(f"{goal} home", level__cover=[box(370, 470, 380, 530)], enemy__suppressed_spread=5)
    game.run(THINK)
    enemy.crouch()
    shots, damage = game.run(2 * THINK).shots(), game.damage_to(1)
    game.run(75)
    assert (game.shots() > shots, game.world.bots[1].suppressed_until > game.tick) == (fires, fires)
    assert game.damage_to(1) == damage
    assert game.run(1200).shots() == game.run(120).shots()


def test_hold_goes_to_its_place_and_watches_the_way_that_the_enemy_would_come():
    """The enemy is straight to the right, but the way round the wall is at the bottom."""
    level = {"level__walls": [[[250, 0], [250, 800]]], "level__markers": {"post": [150, 500]}}
    game, _ = duel("hold post", **level)
    locate(game.contact(0, 1), *ENEMY, 0)
    assert game.run(240).distance(0, (150, 500)) < 16
    assert game.body(0).facing_y > 0.8


def test_fight_moves_about_while_it_fires():
    game, _ = duel("fight")
    track = game.track(0, 300)
    assert sum(map(math.dist, track, track[1:])) > 100
    assert game.damage_to(1) > 200


def test_reload_stands_and_fills_a_magazine_that_is_not_empty():
    tactics = choice("time == 0.5", "reload")
    game, _ = duel(tactics, weapons__gun__magazine=10, weapons__gun__reload_time=1)
    assert [game.run(ticks).shots() for ticks in (30, 61, 1)] == [3, 3, 4]
    assert (game.world.bots[0].spent_rounds[0], game.position(0)) == (1, (100, 500))


def test_reload_with_a_full_magazine_costs_nothing():
    game, _ = duel("reload", weapons__gun__magazine=10, weapons__gun__reload_time=1)
    assert game.run(2).shots() == 1


def test_throw_lands_a_grenade_on_an_enemy_who_has_ducked():
    game, enemy = duel("throw", **GRENADES, **UNARMED, level__cover=[box(370, 470, 380, 530)])
    game.run(1)
    enemy.crouch()
    assert game.run(125).damage_to(1) == 100
    assert game.shots(GRENADE) == 1


@pytest.mark.parametrize(
    "changes", [{"weapons__grenade__blast_radius": 900}, {"squad__loadout": {"gun": 50}}]
)
def test_when_it_cannot_throw_safely_it_attacks(changes):
    game, _ = duel("throw", **GRENADES | changes)
    assert game.run(60).shots(GRENADE) == 0 < game.shots()


def test_no_other_goal_throws():
    game, _ = duel("attack", **GRENADES | {"squad__loadout": {"gun": 1, "grenade": 2}})
    assert (game.run(200).shots(), game.shots(GRENADE)) == (1, 0)


def test_patrol_joins_at_the_nearest_stop_and_goes_round_in_order():
    stops = [[300, 300], [300, 400], [120, 450], [120, 300]]
    game = Skirmish(encounter(level__routes={"beat": stops}, squad__view_distance=0), "patrol beat")
    near = (n for at in game.track(0, 2400) for n, stop in enumerate(stops) if math.dist(at, stop) < 32)
    assert [number for number, _ in groupby(near)][:6] == [2, 3, 0, 1, 2, 3]


def test_investigate_goes_to_a_noise_and_then_moves_on():
    changes = {"squad__notice_time": 1, "squad__search_time": 60, "weapons__gun__sound_range": 999}
    game, enemy = duel(
        "investigate", level__walls=[[[250, 400], [250, 600]]], squad__view_distance=100, **changes
    )
    enemy.fire_once(900, 500)
    assert game.place(1, 990, 990).run(THINK).awareness(0) == Awareness.SUSPICIOUS
    game.until(lambda: game.distance(0, ENEMY) < 80, 1500, THINK)
    game.until(lambda: game.distance(0, ENEMY) > 160, 1500, THINK)


ROOMS = """
1.....#......#......
......#......#......
......#......#...==.
......#......#......
##..#####..#####..##
....................
....................
##..#####..#####..##
......#......#......
......#.==...#......
......#......#......
......#......#.....2
"""


@pytest.mark.parametrize("place", [(180, 12), (444, 30), (12, 276), (204, 258), (468, 204)])
def test_search_finds_one_who_crouches_in_any_room(place):
    game = Skirmish(maze(ROOMS, game__time_limit=600), "search").place(1, *place)
    game.puppet(1).crouch()
    game.until(lambda: game.contact(0, 1).known, 90 * 60, THINK)


def test_searchers_split_up():
    game = Skirmish(maze(ROOMS, agents=2, weapons__blaster__damage=0), "search")
    gaps = [game.run(60).distance(0, game.position(1)) for _ in range(40)]
    assert sum(gap > 72 for gap in gaps) > 20


@pytest.mark.parametrize("end", [{"end": "reach", "defender": "enemy"}, {"end": "zone", "score_limit": 3}])
@pytest.mark.parametrize("player", ["play_objective", "influence", "command"])
def test_playing_the_objective_takes_the_zone(end, player):
    rules = {"time_limit": 60, "reach_time": 3, **end}
    game = Skirmish(encounter(game=rules, level__zone=[200, 800], squad__view_distance=50, **PILLAR), player)
    assert game.run(3600).outcome["result"] == 1


@pytest.mark.parametrize(("end", "post"), [("reach", (200, 800)), ("elimination", (100, 500))])
def test_a_defender_guards_the_zone_or_else_its_ground(end, post):
    changes = {"game__end": end, "game__defender": "squad", "level__zone": [200, 800]}
    game = Skirmish(encounter(**changes, squad__view_distance=50), "play_objective").run(900)
    assert all(math.dist(at, post) < 130 for at in game.track(0, 600, 60))


def test_with_nothing_to_guard_or_take_it_hunts():
    game = Skirmish(maze(ROOMS, game__time_limit=600), "play_objective")
    game.until(lambda: game.damage_to(1) > 0, 90 * 60, THINK)


@pytest.mark.parametrize(("manner", "is_seen"), [("", True), ("unseen", False)])
def test_unseen_takes_the_longer_way_behind_a_wall(manner, is_seen):
    changes = {"level__walls": [box(60, 260, 220, 720)], "level__markers": {"goal": [190, 240]}}
    game, _ = duel(f"move_to goal {manner}", **changes)
    game.place(0, 190, 740).place(1, 500, 490)
    locate(game.contact(0, 1), 500, 490, 0)
    track = game.track(0, 1100)
    assert game.distance(0, (190, 240)) < 24
    assert (sum(in_sight(game.stage.level, 500, 490, *at) for at in track) > 40) == is_seen


def test_crouched_is_slow_and_ends_with_the_goal():
    tactics = choice("time < 1", "move_to map_center crouched", "move_to map_center")
    game, _ = duel(tactics, game__defender="squad", squad__crouch_speed=0.25)
    assert [(game.run(59).is_crouched(0), round(game.body(0).velocity_x, 3)) for _ in range(2)] == [
        (True, 0.25),
        (False, 1),
    ]


def test_holding_fire_does_not_shoot_and_faces_the_way_it_goes():
    game, _ = duel("move_to goal holding_fire", level__markers={"goal": [100, 900]}, squad__field_of_view=360)
    assert game.run(120).contact(0, 1).in_view
    assert (game.shots(), game.body(0).facing_y) == (0, pytest.approx(1))


@pytest.mark.parametrize(
    ("manner", "target"), [("at_nearest", 2), ("at_weakest", 4), ("at_threat", 3), ("at_allies_target", 5)]
)
def test_a_manner_chooses_the_target(manner, target):
    """The nearest has its back turned, and the ally can see only the last."""
    scenario = encounter(
        squad__count=2,
        enemy__count=4,
        enemy__agents={"3": {"health": 500}},
        squad__agents={"1": {"view_distance": 100}},
    )
    game = Skirmish(scenario, version_2(f"agent a: wait\nagent b: wait {manner}", scenario))
    game.place(0, 450, 900).place(1, 100, 500).place(2, 200, 450).place(3, 250, 500, (-1.0, 0.0))
    game.place(4, 400, 300, (-1.0, 0.0)).place(5, 500, 900).puppet(2)
    game.run(30)
    assert game.belief(1).target == game.world.bots[1].fired_at == target
