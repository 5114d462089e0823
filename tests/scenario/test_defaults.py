"""What a scenario gets without asking: bots that notice attackers, and lengths that suit its bodies."""

import math

import pytest

import fireteam
from tests.support import Game

DUEL = """
game.time_limit = 30
sides.guard.loadout = { pistol = "unlimited" }
sides.raider = { health = 1000, loadout = { pistol = "unlimited" } }
weapons.pistol = { shots_per_second = 2, damage = 1 }
level = { width = 1000, height = 1000, starts = [[100, 500], [900, 500]], items = [] }
"""
ARMOURY = {
    "weapons.pistol": False,
    "weapons.carbine": {"shots_per_second": 2, "damage": 2, "close": "poor", "medium": "good", "far": "best"},
    "weapons.blunderbuss": {"shots_per_second": 1, "damage": 5, "close": "best", "far": "poor"},
    "sides.*.loadout": {"carbine": "unlimited", "blunderbuss": "unlimited"},
}
WEST = (-1.0, 0.0)


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL, encoding="utf-8")
    return lambda settings=None: fireteam.load_scenario(tmp_path / "duel.toml", settings=settings)


def from_behind(scenario, distance):
    return Game(scenario).place(0, 100, 500, WEST).place(1, 100 + distance, 500, WEST)


def test_a_bot_that_is_shot_in_the_back_from_out_of_earshot_turns_and_fires(duel):
    assert from_behind(duel(), 700).run(120).damage_to(1) > 0


def test_a_hit_gives_the_direction_but_not_the_distance(duel):
    scenario = duel({"sides.guard.view_distance": 0})
    guesses = [from_behind(scenario, distance).run(60).contact(0, 1) for distance in (600, 800)]
    assert all(guess.known and guess.x > 100 and guess.y == 500 for guess in guesses)
    assert guesses[0].x == guesses[1].x


@pytest.mark.parametrize(("distance", "fires_back"), [(390, True), (410, False)])
def test_a_bot_that_feels_no_hits_still_hears_a_shot_nearby(duel, distance, fires_back):
    game = from_behind(duel({"sides.guard.feels_hits": False}), distance).run(120)
    assert game.damage_to(0) > 0
    assert (game.damage_to(1) > 0) == fires_back


def between_two_raiders(duel, settings):
    """Raider 1 is near but behind a wall, and is heard as it fires at a decoy. Raider 2 is far off."""
    loud = {"weapons.pistol.sound_range": 1000, "sides.guard.count": 2, "sides.raider.count": 2}
    scenario = duel({"level.walls": [[[50, 450], [250, 450]]], "sides.raider.hearing": 0, **loud, **settings})
    game = Game(scenario).place(0, 100, 500).place(1, 200, 300).place(2, 150, 400, (0.0, -1.0))
    return game.place(3, 500, 500, WEST).run(120)


@pytest.mark.parametrize(("settings", "target"), [({}, 3), ({"sides.guard.targeting": "nearest"}, 2)])
def test_a_bot_prefers_an_enemy_that_it_sees_to_a_nearer_one_behind_a_wall(duel, settings, target):
    game = between_two_raiders(duel, settings)
    assert game.contact(0, 2).known
    assert game.belief(0).target == target


def test_of_enemies_that_it_only_hears_a_bot_prefers_one_that_no_wall_hides(duel):
    game = between_two_raiders(duel, {"sides.guard.view_distance": 0})
    assert game.belief(0).target == 3


@pytest.mark.parametrize("preset", ["juggernaut", "raven"])
def test_the_presets_of_the_gp_paper_and_raven_keep_their_own_senses(preset):
    bots = fireteam.load_scenario(preset).bots
    assert {(bot.targeting, bot.feels_hits) for bot in bots} == {("nearest", False)}


def in_units_of(radius):
    """The same level for any size of body. No other length is given."""
    starts = [[10 * radius, 30 * radius], [70 * radius, 40 * radius]]
    level = {"width": 80 * radius, "height": 64 * radius, "starts": starts, "items": []}
    return {**ARMOURY, "sides.*.radius": radius, "level": level}


@pytest.mark.parametrize(("metres", "weapon"), [(1.5, "blunderbuss"), (20, "carbine")])
def test_in_metres_a_bot_chooses_the_weapon_for_the_range(duel, metres, weapon):
    scenario = duel(in_units_of(0.35))
    game = Game(scenario).place(0, 2, 10).place(1, 2 + metres, 10).run(30)
    assert list(scenario.weapons)[game.body(0).weapon] == weapon


@pytest.mark.parametrize("brain", ["desirability", "influence"])
@pytest.mark.parametrize("radius", [0.25, 64])
def test_a_game_is_the_same_in_any_unit(duel, brain, radius):
    """Scaling by a power of two is exact, so the games agree to the tick."""
    zone = {"game.end": "zone", "game.score_limit": 5, "game.respawn": 1}
    usual, scaled = (
        list(
            fireteam.evaluate(
                duel(in_units_of(size) | zone | {"level.zone": [40 * size] * 2}), brain, games=5
            ).rows()
        )
        for size in (8, radius)
    )
    assert usual == scaled


def test_a_default_follows_a_later_change_of_radius_and_a_stated_length_does_not(duel):
    scenario = fireteam.load_scenario(duel({"sides.raider.speed": 60}), settings={"sides.*.radius": 2})
    assert [bot.speed for bot in scenario.bots] == [15, 60]
    assert (scenario.weapons["pistol"].sound_range, scenario.weapon_choice.far) == (100, 75)


def test_one_giant_does_not_set_the_scale(duel):
    scenario = duel({"sides.guard.count": 3, "sides.raider.radius": 40})
    assert (scenario.own_side.speed, scenario.game.zone_radius) == (60, 60)


def test_no_bot_starts_or_respawns_in_a_sealed_room(duel):
    grid = "*....#...\n.....#.*.\n..*..#...\n.....####\n*.......*"
    rules = {"game.end": "time", "game.respawn": 0, "game.random_starts": True, "sides.*.health": 1}
    scenario, deaths = duel({"level.grid": grid, "level.items": [], **rules}), 0
    for seed in range(10):
        game = Game(scenario, "attack", "attack", seed)
        while not game.run(15).is_over:
            assert min(math.dist(game.position(bot), (7.5 * 24, 1.5 * 24)) for bot in range(2)) > 2 * 24
        deaths += game.world.bots[0].deaths
    assert deaths > 20
