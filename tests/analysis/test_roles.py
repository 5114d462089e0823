import csv
import math

import numpy as np
import pytest

import fireteam
from fireteam.analysis.agent_stats import AgentStats
from fireteam.analysis.roles import agent_vectors, leading_role, memberships, probability, team_vector
from tests.support import EXAMPLE, cli_json, firing_range, run_cli, squad

NAN = math.nan
DECOY = "move_to in_front_of_enemy"
SNIPER = "if railgun_ammo == 0:\n    get_railgun\nelif enemy_in_view:\n    wait\nelse:\n    scan"
EVADER = "if enemy_known:\n    move_to away_from_enemy\nelse:\n    scan"


def side_of(agents):
    return fireteam.load_scenario("juggernaut", settings={"sides.squad.count": agents})


def records(*lives):
    usual = {
        "game": 0,
        "agent": 0,
        "life": 1,
        "damage": [12, 50, 90, 80],
        "average_health": 40,
        "ally_distances": [48, 112, 200, 600],
        "enemy_distance": 320,
        "enemies_distance": 400,
        "enemy_target": 5,
        "enemy_attention": 5,
        "lifetime": 20,
        "game_length": 30,
        "survived": True,
    }
    return AgentStats(
        **{key: np.array([life.get(key, value) for life in lives]) for key, value in usual.items()}
    )


def degrees(agents=5, **changes):
    return {role: degree.item() for role, degree in memberships(records(changes), side_of(agents)).items()}


def test_each_formula_by_hand():
    # With a radius of 8 the boundaries are 24, 240, 1,600 and 12. The allies' mean distance is 240.
    assert degrees() == pytest.approx(
        {
            "decoy": 24 / 400 * 240 / 240 * 0.5 + 5 / 20 * 0.5,
            "blaster_attacker": 12 / (1 * 3 * 20),
            "shotgun_attacker": 50 / (10 * 1 * 20),
            "rocket_launcher_attacker": 90 / (20 * 1.5 * 20),
            "railgun_attacker": 80 / (10 * 1 * 20),
            "evader": 0.2,
            "health_preserver": 0.8,
            "cohesive": 0.25,
        }
    )


def test_only_the_killed_are_penalised():
    alive, killed = degrees(), degrees(survived=False)
    assert killed == pytest.approx(
        alive | {"evader": 0.2 * 0.22313, "health_preserver": 0.8 * 0.22313}, rel=1e-4
    )


def test_zero_lifetimes_and_distances():
    unseen = {
        "average_health": NAN,
        "ally_distances": [NAN] * 4,
        "enemy_distance": NAN,
        "enemies_distance": NAN,
    }
    found = degrees(**unseen, enemy_attention=0, lifetime=0, survived=False, damage=[0, 0, 0, 10])
    assert found == dict.fromkeys(found, 0) | {"railgun_attacker": 1}
    touching = degrees(enemies_distance=0, ally_distances=[0, 16, NAN, NAN])
    assert (touching["cohesive"], touching["decoy"]) == pytest.approx((1.5, 24 / 8 * 8 / 240 * 0.5 + 0.125))


def test_the_logistic_step_comes_before_the_mean():
    assert probability(np.array([0, 0.25, 1e6])) == pytest.approx([1 / 51, 0.52198, 1], abs=1e-5)
    games = records({"damage": [0, 0, 0, 0]}, {"game": 1, "damage": [0, 0, 0, 1e6], "lifetime": 60})
    (agent,) = agent_vectors(games, side_of(1))
    assert agent["railgun_attacker"] == pytest.approx((1 / 51 + 1) / 2)


def test_the_lives_of_a_game_count_by_their_length():
    lives = records({"damage": [0, 0, 0, 0]}, {"life": 2, "damage": [0, 0, 0, 1e6], "lifetime": 60})
    (agent,) = agent_vectors(lives, side_of(1))
    assert agent["railgun_attacker"] == pytest.approx(1 / 51 * 1 / 4 + 3 / 4)


@pytest.mark.parametrize("agents", [2, 4, 5, 10])
def test_an_even_share_of_attention_counts_the_same_on_a_side_of_any_size(agents):
    found = [
        degrees(agents, enemies_distance=NAN, enemy_attention=each)["decoy"] for each in (0, 20 / agents, 20)
    ]
    assert found == pytest.approx([0, 0.1, 0.5])


def test_one_who_is_alone_is_no_decoy():
    assert degrees(1, ally_distances=[], enemy_attention=20)["decoy"] == 0


def test_the_team_vector_counts_four_bands_for_each_role():
    agents = [{"a": a, "b": b} for a, b in ((0.19, 1.0), (0.2, 0.8), (0.39, 0.79), (0.4, 0.0))]
    assert team_vector(agents) == [2, 1, 0, 0, 0, 0, 1, 2]


def test_what_an_agent_does_leads_before_how_it_fares():
    found = [
        leading_role({"decoy": decoy, "cohesive": trait})
        for decoy, trait in ((0.4, 0.9), (0.3, 0.9), (0.1, 0.1))
    ]
    assert found == ["decoy", "cohesive", None]


@pytest.mark.parametrize(
    ("scenario", "actions", "agent", "role"),
    [
        ("juggernaut", (DECOY, *["wait"] * 4), 0, "decoy"),
        ("juggernaut", (DECOY, DECOY, SNIPER, DECOY, DECOY), 2, "railgun_attacker"),
        ("juggernaut-fov90-view50", (EVADER,), 0, "evader"),  # From 700 away, the enemy lets nobody go.
        ("juggernaut", ("move_to allies_center",), 2, "cohesive"),
    ],
)
def test_hand_written_squads_get_their_roles(scenario, actions, agent, role):
    found, control = (
        fireteam.roles(scenario, each, games=100) for each in (squad(*actions), squad("attack"))
    )
    assert found.leading[agent] == role
    assert found.agents[agent][role] > max(0.4, *(each[role] + 0.15 for each in control.agents))


def test_the_records_are_of_evaluates_games(tmp_path):
    found = cli_json(
        "roles", "juggernaut", EXAMPLE, "--games", 20, "--seed", 3, "--csv", tmp_path / "records.csv"
    )
    assert ([len(agent) for agent in found["agents"]], len(found["team_vector"])) == ([8] * 5, 32)
    rows = list(csv.DictReader((tmp_path / "records.csv").read_text(encoding="utf-8").splitlines()))

    def by_game(ending):
        values = [[float(value) for key, value in row.items() if key.endswith(ending)] for row in rows]
        return np.reshape(values, (20, -1)).sum(axis=1).tolist()

    games = fireteam.evaluate("juggernaut", EXAMPLE, games=20, seed=3)
    assert (by_game("_damage"), by_game("survived")) == (
        games["damage_dealt"].tolist(),
        games["survivors"].tolist(),
    )
    assert by_game("game_length") == (5 * (games["ticks"] // 60)).tolist()


def test_a_game_too_short_for_a_snapshot_and_a_name_like_a_formula(tmp_path):
    named = fireteam.parse_squad('squad 1\nagent "=1+1": wait')
    found = fireteam.roles(firing_range(game__time_limit=0.5), named, games=1)
    found.save_csv(tmp_path / "records.csv")
    assert str(found) == "one with no clear role"
    assert (tmp_path / "records.csv").read_text().splitlines()[
        1
    ] == "1,'=1+1,0.0,0.0,0.0,0.0,,,0,0,0,1,,0.0,1"


def test_the_chart_names_the_roles(tmp_path):
    squad(DECOY, DECOY, SNIPER, DECOY, DECOY).save(tmp_path / "five.squad")
    printed = run_cli("roles", "juggernaut", tmp_path / "five.squad", "--games", 50).stdout
    assert "one railgun attacker" in printed.splitlines()[0]
    assert next(line for line in printed.splitlines()[1:] if "railgun" in line).count("*█") == 1
