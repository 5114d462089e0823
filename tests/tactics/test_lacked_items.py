"""Items that a level lacks are left out of simplified and searched tactics."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fireteam
from fireteam.match.runner import Runner
from fireteam.match.seeds import Purpose
from fireteam.search.race_breeding import RaceBreeding
from fireteam.search.techniques import Techniques
from fireteam.search.winner_playoff import Finals
from fireteam.tactics.simplifying import simplified
from tests.support import random_squad, squad


def level_with(*kinds, **settings):
    items = [{"kind": kind, "at": [100 + 150 * place, 600]} for place, kind in enumerate(kinds)]
    changes = {key.replace("__", "."): value for key, value in settings.items()}
    return fireteam.load_scenario("juggernaut", settings={"level.items": items, "armour": {}, **changes})


BARE, STOCKED = level_with(), level_with("health", "armour", "shotgun", "railgun", "rocket_launcher")
CARRIED = level_with("health", sides__squad__loadout={"shotgun": 6, "railgun": "unlimited"})
ABOUT_ITEMS = {"get_health", "health_distance", "get_armour", "armour", "weapon_distance", "armed"} | {
    name
    for weapon in ("shotgun", "railgun", "rocket_launcher")
    for name in (f"get_{weapon}", f"{weapon}_ammo")
}


def five(tactics):
    return squad(*[tactics] * 5, scenario=STOCKED)


def asking(condition):
    return f"if {condition}: scan\nelse: attack"


def names_in(squads):
    return {part.node.name for each in squads for agent in each.agents for part in agent.tree.walk()}


@pytest.mark.parametrize(
    ("scenario", "before", "after"),
    [
        (BARE, "get_health", "explore"),
        (BARE, "if under_fire: get_armour\nelse: get_railgun", "explore"),
        (BARE, asking("health_distance < 200 or weapon_distance < 200"), "attack"),
        (BARE, asking("armed or railgun_ammo > 0 or armour > 0"), "attack"),
        (level_with("shotgun"), asking("railgun_ammo > 0 or shotgun_ammo > 0"), asking("shotgun_ammo > 0")),
        (CARRIED, asking("shotgun_ammo > 6 or shotgun_ammo < 2"), asking("shotgun_ammo < 2")),
        (CARRIED, asking("armed and railgun_ammo == 50"), "scan"),
    ],
)
def test_tests_and_goals_of_lacked_items_go(scenario, before, after):
    assert str(fireteam.simplify(five(before), scenario)) == str(five(after))
    assert fireteam.simplify(five(before), STOCKED) == five(before)


def test_a_squad_that_could_play_the_enemy_keeps_its_test_of_the_enemys_weapon():
    anyone = squad(asking("railgun_ammo > 0"))
    assert fireteam.simplify(anyone, BARE) == anyone


def test_items_that_are_made_up_count_as_there():
    scenario = fireteam.load_scenario("juggernaut", settings={"level.grid": "1...#\n....2"})
    assert fireteam.simplify(squad("get_railgun"), scenario) == squad("get_railgun")


def digests(scenario, original):
    squads = original, fireteam.simplify(original, scenario)
    return {fireteam.evaluate(scenario, each, games=3).digest for each in squads}


def test_no_game_changes_where_fetching_and_exploring_take_turns():
    assert len(digests(BARE, five("if time < 2 or time > 4: get_health\nelse: explore"))) == 1


@given(st.integers(0, 10**9), st.sampled_from([BARE, CARRIED, level_with("railgun", "armour")]))
def test_no_game_of_a_random_squad_changes(seed, scenario):
    assert len(digests(scenario, random_squad(seed, STOCKED))) == 1


def race(scenario, **choices):
    return RaceBreeding(scenario, seed=0, nodes=(), techniques=Techniques(), **choices)


def offered(search):
    names = set()
    for _ in range(4):
        names |= names_in(search.ask())
        search.tell([-each.size for each in search.ask()])
    return names


@pytest.mark.parametrize("method", [fireteam.PaperSearch, race])
def test_a_search_offers_only_the_items_of_its_levels(method):
    assert offered(method(BARE, population=200)) & ABOUT_ITEMS == set()
    further = [level_with("health"), level_with("shotgun")]
    assert offered(method(BARE, population=200, also=further)) & ABOUT_ITEMS == {
        *("get_health", "health_distance", "get_shotgun", "shotgun_ammo", "weapon_distance", "armed")
    }


def test_simplifying_and_pruning_keep_what_a_further_level_has():
    fetching = five("if under_fire: get_health\nelif enemy_known: get_shotgun\nelse: get_railgun")
    assert simplified(fetching, BARE, [STOCKED]) == fetching
    with Runner(BARE, squad("wait"), 1) as arena:
        smaller = Finals(arena, 0, Purpose.PRUNING, [STOCKED]).prune(fetching, (), fireteam.paper_fitness, 0)
    assert smaller
    assert "explore" not in names_in(smaller)


def test_tests_of_grenades_go_when_the_rules_have_one_that_nobody_carries():
    text = "squad 2\nagent a:\n    if can_throw or grenades > 0: throw\n    else: scan"
    rifles = {"sides.*.loadout": {"rifle": "unlimited"}, "sides.guards.agents.4": False}
    for settings, size in (({}, 8), (rifles, 1)):
        scenario = fireteam.load_scenario("guards", settings=settings)
        assert fireteam.simplify(fireteam.parse_squad(text, scenario), scenario).size == size
