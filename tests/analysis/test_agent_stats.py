"""Table I from snapshots that are written by hand."""

import numpy as np

from fireteam.analysis.agent_stats import stats_of


def recorded(rows, agents, seconds, each_life):
    rows = {name: np.array(track) for name, track in rows.items()}
    nothing = np.zeros(rows["alive"].shape)
    usual = {
        "x": nothing,
        "y": nothing,
        "health": nothing,
        "damage": nothing[:, :, None],
        "target": nothing - 1,
    }
    rows = usual | {"deaths": (~rows["alive"]).astype(int)} | rows
    found = stats_of(rows, agents, 0, seconds, each_life=each_life)
    return {name: column.tolist() for name, column in vars(found).items()}


def test_snapshots_add_up_to_a_record():
    # Three agents and an enemy on a line. The second agent is dead in the last snapshot.
    rows = {
        "x": [[0.0, 0, 0, 0], [0, 10, 30, 100], [0, 10, 50, 200]],
        "health": [[50.0, 50, 50, 250], [50, 20, 50, 250], [30, 0, 50, 250]],
        "alive": [[True] * 4, [True] * 4, [True, False, True, True]],
        "target": [[3, 3, 3, 1]] * 3,
    }
    expected = {
        "average_health": [40, 20, 50],
        "ally_distances": [[30, 30], [10, 20], [35, 30]],
        "enemy_distance": [150, 90, 110],
        "enemy_target": [0, 1, 0],
        "lifetime": [2, 1, 2],
        "game_length": [2, 2, 2],
        "survived": [True, False, True],
    }
    found = recorded(rows, 3, seconds=2, each_life=True)
    assert {name: found[name] for name in expected} == expected


def test_each_life_has_its_own_record():
    # The agent's second life ends and its third begins between two snapshots. The game ends in mid-second.
    def beside_an_enemy(track, value):
        return [[each, value] for each in track]

    rows = {
        "alive": beside_an_enemy([True, True, False, False, True, True, True, True], True),
        "deaths": beside_an_enemy([0, 0, 1, 1, 1, 1, 2, 2], 0),
        "health": beside_an_enemy([50.0, 30, 0, 0, 50, 20, 40, 1], 250),
        "x": beside_an_enemy([0.0, 10, 10, 10, 80, 40, 30, 1], 0),
        "damage": beside_an_enemy([[0.0], [1], [3], [7], [15], [31], [63], [127]], [0]),
    }
    names = "life", "lifetime", "survived", "average_health", "enemy_distance", "damage"
    lives, whole = (recorded(rows, 1, seconds=6, each_life=each) for each in (True, False))
    assert list(zip(*(lives[name] for name in names), strict=True)) == [
        (1, 1, False, 30, 10, [7]),  # With a shot that landed after it fell.
        (2, 2, False, 35, 60, [56]),
        (3, 1, True, 40, 30, [64]),
    ]
    assert [whole[name][0] for name in names] == [3, 4, False, 35, 40, [127]]


def test_attention_and_distance_are_means_over_the_living_enemies():
    # Two agents and four enemies, of which the last two fall.
    rows = {
        "alive": [[True] * 6, [True] * 6, [True] * 4 + [False] * 2],
        "target": [[2, 2, 0, 1, 1, 1]] * 3,
        "x": [[0.0, 0, 10, 30, 50, 70]] * 3,
    }
    found = recorded(rows, 2, seconds=2, each_life=True)
    assert (found["enemy_target"], found["enemy_attention"]) == ([2, 2], [1 / 4 + 1 / 2, 3 / 4 + 1 / 2])
    assert (found["enemy_distance"], found["enemies_distance"]) == ([10, 10], [30, 30])
