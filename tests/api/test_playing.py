import csv
import sys

import pytest

import fireteam
from fireteam import InputError
from fireteam.analysis.intervals import paired_difference, wilson
from tests.support import EXAMPLE, Game, firing_range, squad


def test_every_public_name_loads():
    assert all(callable(getattr(fireteam, name)) for name in set(fireteam.__all__) - {"intents"})
    assert callable(fireteam.intents.attack)
    assert not hasattr(fireteam, "no_such_name")


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    # Newcombe's worked examples (Statistics in Medicine 17, 1998).
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (29, 29, (0.883, 1))],
)
def test_wilson(wins, games, interval):
    assert wilson(wins, games) == pytest.approx(interval, abs=5e-5)


def test_paired_difference():
    # The shares are 0.3 and 0.1, so 0.2 -+ 1.96 x sqrt((0.4 - 0.04) / 100).
    assert paired_difference(29, 9, 98) == pytest.approx((0.0824, 0.3176), abs=1e-4)


NEAR = {"level__starts": [[400, 500], [600, 500]]}


@pytest.mark.parametrize(
    ("scenario", "row"),
    [
        # 25 slugs, one a second from tick 13.
        (firing_range(squad__loadout={"railgun": "unlimited"}, **NEAR), ("win", 1454, 1, 1, 50, 0, 250, 0)),
        (
            firing_range(squad__view_distance=0, enemy__view_distance=700, **NEAR),
            ("loss", 254, 1, 0, 0, 250, 0, 50),
        ),
        (firing_range(), ("draw", 5000, 0, 1, 50, 250, 0, 0)),
    ],
)
def test_hand_worked_outcomes(scenario, row):
    result = fireteam.evaluate(scenario, squad("wait"), against=squad("wait"), games=3)
    assert [each[1:] for each in result.rows()] == [(*row, 0, 0)] * 3
    assert (result.wins, result.losses, result.draws) == tuple(
        3 * (row[0] == word) for word in ("win", "loss", "draw")
    )
    assert (result.ticks, result.kills) == (3 * row[1], 3 * row[2])


def test_the_csv_has_a_row_for_each_game(tmp_path):
    result = fireteam.evaluate("juggernaut", EXAMPLE, games=50)
    result.save_csv(tmp_path / "games.csv")
    rows = list(csv.DictReader((tmp_path / "games.csv").read_text().splitlines()))
    assert [int(row["ticks"]) for row in rows] == list(result["ticks"])
    assert sum(row["result"] == "win" for row in rows) == result.wins > 0


def test_the_example_beats_the_desirability_squad_on_the_same_games():
    result = fireteam.compare("juggernaut", EXAMPLE, "desirability")
    assert list(result.first["seed"]) == list(result.second["seed"])
    assert result.better == "first"
    assert result.ci95[0] < result.difference < result.ci95[1]
    assert fireteam.compare("juggernaut", "desirability", EXAMPLE).better == "second"
    assert fireteam.compare("juggernaut", EXAMPLE, EXAMPLE).better is None


def test_the_examples_decoys_draw_fire_from_the_sniper():
    targeted = [0] * 5
    for seed in range(30):
        game = Game(fireteam.load_scenario("juggernaut"), fireteam.load_squad(EXAMPLE), "desirability", seed)
        for _ in range(60):
            target = game.run(15).belief(5).target
            if target >= 0:
                targeted[target] += 1
    decoy, second_decoy, sniper, *_ = targeted
    assert (decoy + second_decoy) / 2 > 2 * sniper


def test_equal_sides_win_equally():
    changes = {
        "sides.enemy": fireteam.load_scenario("juggernaut").own_side.model_dump(),
        "game.both_fall": "draw",
    }
    changes["level.items"] = [{"kind": "railgun", "at": [x, 350]} for x in (100, 600)]
    changes |= {"level.width": 700, "level.height": 700, "level.starts": [[350, 50], [350, 650]]}
    result = fireteam.evaluate(
        fireteam.load_scenario("juggernaut", settings=changes), "desirability", games=3000
    )
    low, high = wilson(result.wins, result.wins + result.losses)
    assert low < 0.5 < high < 0.53


def test_one_agent_stands_for_the_whole_side():
    one, five = (fireteam.evaluate("juggernaut", squad(*["attack"] * count), games=5) for count in (1, 5))
    assert one.digest == five.digest


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"games": 0}, "games must be a whole number from 1"),
        ({"games": 2.5}, "games must be a whole number"),
        ({"seed": -1}, "seed must be"),
        ({"jobs": 0}, "jobs must be"),
        ({"against": "desirable"}, "Did you mean 'desirability'"),
        ({"against": EXAMPLE}, "it has 5 agents, but the side 'enemy' has 1"),
    ],
)
def test_bad_arguments_are_named(choices, words):
    with pytest.raises(InputError, match=words):
        fireteam.evaluate("juggernaut", "desirability", **choices)


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges there")
def test_saving_follows_a_link(tmp_path):
    (tmp_path / "link.squad").symlink_to(tmp_path / "real.squad")
    squad("wait").save(tmp_path / "link.squad")
    assert fireteam.load_squad(tmp_path / "real.squad") == squad("wait")
