"""A game's seed goes through a spreadsheet and still replays that game."""

import csv

import fireteam
from fireteam.match.seeds import Purpose, common_seeds, learning_seeds, search_seeds
from tests.support import EXAMPLE, cli_json


def through_a_spreadsheet(seed):
    return int(float(f"{int(seed):.15g}"))


def test_a_seed_from_a_spreadsheet_replays_its_row(tmp_path):
    fireteam.evaluate("juggernaut", EXAMPLE, games=5, seed=2**62).save_csv(tmp_path / "games.csv")
    for row in csv.DictReader((tmp_path / "games.csv").read_text(encoding="utf-8").splitlines()):
        game = fireteam.Game("juggernaut", EXAMPLE, seed=through_a_spreadsheet(row["seed"]))
        game.step(10_000)
        assert (game.tick, game.outcome.total("damage_dealt")) == (
            int(row["ticks"]),
            float(row["damage_dealt"]),
        )


def test_the_seeds_of_training_games_and_episodes_are_short_too():
    env = fireteam.batched_env("juggernaut", worlds=4)
    env.reset(seed=3)
    rows = search_seeds(1, 2, 3, 4), learning_seeds(1, 2, 9), common_seeds(1, Purpose.CHOOSING, 2, 3, 4)
    seeds = [int(seed) for row in (*rows, env.game_seeds) for seed in row.ravel()]
    assert list(map(through_a_spreadsheet, seeds)) == seeds


def test_a_seed_of_19_digits_is_still_played_in_full(tmp_path):
    seed = 8_765_432_109_876_543_210
    shown = cli_json("watch", "juggernaut", EXAMPLE, "--seed", seed, "--out", tmp_path / "game.html")
    assert shown["seed"] == seed
    short = fireteam.watch("juggernaut", EXAMPLE, seed=seed % 2**36).to_dict()
    assert (shown["ticks"], shown["damage_taken"]) != (short["ticks"], short["damage_taken"])
