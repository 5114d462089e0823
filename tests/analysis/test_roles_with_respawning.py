"""Roles in games that the GP paper did not have: many lives, and several enemies."""

import csv

import pytest

import fireteam
from tests.support import squad

DEATHMATCH = "deathmatch-4v4"
DECOY = "move_to in_front_of_enemy"
HIDER = "if enemy_known:\n    move_to away_from_enemy\nelse:\n    move_to home"


@pytest.fixture(scope="module")
def charge():
    return fireteam.roles(DEATHMATCH, "command:charge", against="influence", games=10)


def test_chargers_are_attackers(charge):
    written = fireteam.roles(DEATHMATCH, squad("attack", scenario=DEATHMATCH), games=5)
    assert all(role.endswith("_attacker") for role in charge.leading + written.leading)


def test_one_who_dies_again_and_again_is_no_health_preserver(charge):
    assert max(agent["health_preserver"] for agent in charge.agents) < 0.4


@pytest.mark.parametrize("enemies", [1, 4])
def test_only_the_one_who_draws_the_fire_is_a_decoy(enemies):
    settings = {"game.end": "time", "game.time_limit": 120, "game.respawn": 2, "sides.enemy.count": enemies}
    scenario = fireteam.load_scenario("juggernaut", settings=settings)
    lure, rush = (
        fireteam.roles(scenario, team, games=10) for team in (squad(DECOY, *["wait"] * 4), squad("attack"))
    )
    assert [role == "decoy" for role in lure.leading] == [True, False, False, False, False]
    assert "decoy" not in rush.leading


def test_a_deathmatch_decoy_stands_out_from_its_allies():
    team = squad(DECOY, HIDER, HIDER, HIDER, scenario=DEATHMATCH)
    found = fireteam.roles(DEATHMATCH, team, against="influence", games=5)
    decoy, *others = (agent["decoy"] for agent in found.agents)
    assert decoy > 0.4 > max(others)


def test_a_games_row_sums_up_its_lives(charge, tmp_path):
    def table(**options):
        charge.save_csv(tmp_path / "records.csv", **options)
        return list(csv.DictReader((tmp_path / "records.csv").read_text(encoding="utf-8").splitlines()))

    games, lives = table(), table(each_life=True)
    assert len(games) == charge.games * 4 == 40
    for game in games:
        own = [life for life in lives if (life["game"], life["agent"]) == (game["game"], game["agent"])]
        assert [int(life["life"]) for life in own] == list(range(1, int(game["lives"]) + 1))
        assert {life["survived"] for life in own[:-1]} == {game["survived"]} == {"0"}
        for name in ("blaster_damage", "lifetime", "enemy_target"):
            assert sum(float(life[name]) for life in own) == pytest.approx(float(game[name]), abs=0.1)
