import csv
import json
from collections import Counter

import numpy as np
import pytest

import fireteam
from fireteam.core.random import Dice
from fireteam.jit.records import as_numpy
from fireteam.level.clearance import has_room
from fireteam.match.arena import MixedArena
from fireteam.match.lineups import Matchup
from fireteam.match.runner import Runner
from fireteam.match.seeds import search_seeds
from fireteam.scenario.jitter import add_jittered
from fireteam.search.mutations import retouch
from fireteam.search.random_trees import Grower
from fireteam.teams.loading import built_in
from fireteam.training.training_set import on_level
from tests.support import EXAMPLE, cli_json, run_cli, squad, tree

EASY = "juggernaut-fov90-view500"
TINY = {"population": 8, "games": 2, "generations": 2, "test_games": 5, "report": False}


@pytest.mark.parametrize("choices", [{}, {"target_win_rate": 0.9}, {"method": "paper", "population": 10}])
@pytest.mark.parametrize("budget", [300, 2500])
def test_the_budget_counts_every_game_and_is_not_passed(budget, choices, monkeypatch):
    played, play = Counter(), Runner.play_seated

    def counted(runner, seating, lineups, seeds, *more):
        played.update((seeds & 1).tolist())
        return play(runner, seating, lineups, seeds, *more)

    monkeypatch.setattr(Runner, "play_seated", counted)
    run = fireteam.evolve(EASY, budget=budget, test_games=5, **choices)
    assert budget / 2 < run.games == played[1] <= budget


def test_a_raised_budget_carries_on_and_a_lowered_one_is_refused(tmp_path):
    def run(budget, out):
        return fireteam.evolve(EASY, budget=budget, out=out, **TINY | {"generations": None})

    run(200, tmp_path)
    resumed, unbroken = run(600, tmp_path), run(600, None)
    assert (resumed.squad, resumed.history) == (unbroken.squad, unbroken.history)
    with pytest.raises(fireteam.InputError, match="already played"):
        run(200, tmp_path)


def test_a_time_limit_stops_between_generations_and_the_run_goes_on_later(tmp_path):
    def run(**limit):
        return fireteam.evolve(EASY, out=tmp_path, **TINY | {"generations": None} | limit).history

    assert [len(run(time_limit=0)) for _ in range(2)] == [1, 2]
    assert run(generations=4) == fireteam.evolve(EASY, **TINY | {"generations": 4}).history


def test_a_hand_written_squad_improves_and_its_fixed_agents_stay(tmp_path):
    # The simplifier would shorten this agent, were it not fixed.
    text = EXAMPLE.read_text(encoding="utf-8").replace("if health < 50:", "if health < 25 + 25:")
    text = text.replace("get_rocket_launcher", "wait")  # Something to mend.
    (tmp_path / "own.squad").write_text(text, encoding="utf-8")
    own = fireteam.parse_squad(text)
    run = fireteam.evolve(
        "juggernaut", start=tmp_path / "own.squad", fixed=["Second Decoy", 3], budget=8000, front=True
    )
    assert run.ci95[0] > run.start.ci95[1]
    for each in (run.squad, *(entry.squad for entry in run.front)):
        assert each.agents[1:3] == own.agents[1:3]
        assert [agent.name for agent in each.agents] == [agent.name for agent in own.agents]


def test_a_squad_of_one_agent_for_all_can_be_started_from():
    run = fireteam.evolve(EASY, start=squad("attack"), fixed=[1], **TINY)
    assert (len(run.squad.agents), run.squad.agents[0].tree.prefix) == (5, "attack")


def test_a_tree_that_is_past_the_searchs_limits_can_still_be_edited():
    deep = tree(
        "".join(f"{'el' * (step > 0)}if time < {step + 1}:\n attack\n" for step in range(13)) + "else:\n wait"
    )
    assert retouch(Dice(0), deep, Grower(fireteam.load_scenario("juggernaut"), ())) != deep


def test_other_map_files_are_read_as_the_first_is(tmp_path):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text("######\n#1..2#\n######", encoding="utf-8")
    first = fireteam.load_scenario(EASY, map=tmp_path / "a.txt", settings={"level.tile_size": 40})
    assert [on_level(first, name).level.tile_size for name in (tmp_path / "b.txt", "rooms")] == [40, 40]


def test_a_target_is_met_by_a_squad_that_fights():
    run = fireteam.evolve(EASY, target_win_rate=0.3, budget=16_000, test_games=2000)
    games = run.evaluation
    assert run.win_rate == pytest.approx(0.3, abs=0.05)
    assert (games.draws < 100, games["enemy_health"].mean() < 125) == (True, True)


def test_a_target_leaves_the_climb_alone_and_is_named_in_the_report(tmp_path):
    choices = {"start": EXAMPLE, "population": 8, "games": 4, "generations": 3, "test_games": 5}
    plain = fireteam.evolve(EASY, **choices)
    eased = fireteam.evolve(EASY, target_win_rate=0.05, out=tmp_path, **choices)
    assert eased.history == plain.history
    assert eased.squad.handicap.aim > 0
    assert fireteam.load_squad(tmp_path / "best.squad", EASY) == eased.squad
    assert "a target win rate of 5%</h1>" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_target_out_of_reach_is_said_to_be_missed(caplog):
    fireteam.evolve("juggernaut-fov90-view50", target_win_rate=0.9, **TINY)
    assert "misses the target of 90%. Give the search more games" in caplog.text


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"budget": 5}, "one generation takes"),
        ({"time_limit": float("nan")}, "time_limit must be a number 0 or more"),
        ({"target_win_rate": 40}, "from 0 to 1"),
        ({"jitter": -1}, "jitter"),
        ({"fixed": ["sniper"]}, "only in a squad to start from"),
        ({"start": EXAMPLE, "fixed": "snipper"}, "Did you mean 'sniper'"),
        ({"start": EXAMPLE, "fixed": range(1, 6)}, "nothing to evolve"),
        ({"start": "influence", "only_numbers": True}, "only from tactics"),
        ({"start": EXAMPLE, "method": "paper"}, "no squad to start from"),
        ({"techniques": {"racng": True}}, "Did you mean 'racing'"),
        ({"against": []}, "at least one"),
        ({"also_maps": ["room"]}, "room"),
        ({"test_against": "influenza"}, "Did you mean 'influence'"),
    ],
)
def test_bad_choices_are_refused_before_anything_is_written(choices, words, tmp_path):
    with pytest.raises(fireteam.InputError, match=words):
        fireteam.evolve(EASY, out=tmp_path / "run", **TINY | choices)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    "change",
    [
        {"start": EXAMPLE},
        {"target_win_rate": 0.5},
        {"jitter": 9},
        {"also_maps": "rooms"},
        {"against": ["desirability", EXAMPLE]},
    ],
)
def test_a_folder_that_was_made_to_another_order_is_refused(change, tmp_path):
    fireteam.evolve("deathmatch-5v5", out=tmp_path, **TINY | {"games": 1, "generations": 1, "test_games": 1})
    with pytest.raises(fireteam.InputError, match="a different run"):
        fireteam.evolve("deathmatch-5v5", out=tmp_path, **TINY | {"games": 1} | change)


def test_each_game_of_a_mixed_arena_is_the_one_that_its_level_and_opponent_would_play():
    levels = [fireteam.load_scenario(EASY), fireteam.load_scenario(EASY, map="rooms")]
    opponents, players = (
        [built_in("desirability"), squad("wait")],
        [Matchup(squad(name)) for name in ("attack", "explore")],
    )
    seeds = search_seeds(0, 0, 2, 12)
    mixed = MixedArena([Runner(level, opponents[0], 2) for level in levels], opponents, 0, 0).play(
        players, seeds
    )
    plain = [Runner(level, opponent, 1).play(players, seeds) for level in levels for opponent in opponents]
    matches = np.array([each["checksum"] == mixed["checksum"] for each in plain])
    assert matches.any(axis=0).all()
    assert (matches & (matches.sum(axis=0) == 1)).any(axis=(1, 2)).all()


@pytest.mark.parametrize("level", [None, "rooms"])
def test_jitter_moves_starts_and_items_to_places_that_bots_can_use(level):
    runner = Runner(fireteam.load_scenario(EASY, map=level), squad("wait"), 1)
    stage, seeds = runner.stage, search_seeds(0, 0, 1, 6)

    def places(layout):
        rows = as_numpy(layout.items)[: layout.item_count], as_numpy(layout.starts)[5:6]
        return np.concatenate([np.column_stack([each["x"], each["y"]]) for each in rows])

    before, usual = places(stage.layout), runner.play([Matchup(squad("get_railgun"))], seeds)
    moved = MixedArena([runner], [runner.against], 40, 0).play([Matchup(squad("get_railgun"))], seeds)
    assert (moved["checksum"] != usual["checksum"]).all()
    assert (runner.play([Matchup(squad("get_railgun"))], seeds) == usual).all()
    (number,) = add_jittered(stage, runner.scenario, runner.placing, 40, Dice(1), 1)
    after = places(stage.moved[number - 1])
    shifts = abs(after - before).max(axis=1)
    assert 0 < shifts.min() <= shifts.max() <= 40
    assert not level or all(has_room(stage.level, stage.level.radius - 0.01, *point) for point in after)


def test_a_third_of_a_jittered_searchs_games_are_on_the_level_as_it_is():
    runner, player = Runner(fireteam.load_scenario(EASY), squad("attack"), 1), [Matchup(squad("attack"))]
    seeds = search_seeds(0, 0, 1, 150)
    mixed = MixedArena([runner], [runner.against], 40, 0, is_for_training=True).play(player, seeds)
    is_unmoved = mixed["checksum"] == runner.play(player, seeds)["checksum"]
    assert is_unmoved.mean() == pytest.approx(1 / 3, abs=0.1)


def test_a_mixed_run_is_the_same_on_any_number_of_jobs_and_says_what_it_never_met():
    choices = {
        "against": ["desirability", "influence"],
        "also_maps": ["pillars"],
        "jitter": 30,
        "unseen": True,
    }
    one, two = (fireteam.evolve(EASY, jobs=jobs, **TINY, **choices) for jobs in (1, 2))
    assert one.history == two.history != fireteam.evolve(EASY, **TINY).history
    assert [each.label for each in one.pairings[1::2]] == [
        "against influence on arena",
        "against influence on pillars",
        "against influence on unseen rooms",  # A lone `command` bot is an `influence` bot, so none is unseen.
    ]
    there = fireteam.evaluate(
        fireteam.load_scenario(EASY, map="rooms"), one.squad, against="influence", games=5
    )
    assert one.pairings[-1].evaluation.digest == there.digest


def test_an_opponent_is_unseen_only_if_its_games_are_new():
    def verdicts(scenario):
        run = fireteam.evolve(scenario, against="influence", test_against="command", **TINY)
        return [each.is_new_opponent for each in run.pairings]

    assert verdicts(EASY) == [False, False]
    assert verdicts(fireteam.load_scenario(EASY, settings={"sides.enemy.count": 3})) == [False, True]


def test_the_command_writes_a_front_whose_files_play_as_it_says(tmp_path):
    command = (
        "evolve",
        EASY,
        "--out",
        tmp_path,
        "--test-games",
        200,
        "--population",
        40,
        "--games",
        8,
        "--nodes",
        "all",
    )
    result = cli_json(
        *command, "--budget", 4000, "--map", "pillars", "--map", "own", "--test-map", "corridors"
    )
    rows = list(csv.DictReader((tmp_path / "front.csv").read_text(encoding="utf-8").splitlines()))
    sizes, rates = ([float(row[key]) for row in rows] for key in ("nodes", "win_rate"))
    assert (len(rows) > 1, sizes, rates) == (True, sorted(set(sizes)), sorted(set(rates)))
    for row in rows:
        small = fireteam.load_squad(tmp_path / row["file"])
        assert (small.size, fireteam.evaluate(EASY, small, games=200).win_rate) == (
            int(row["nodes"]),
            float(row["win_rate"]),
        )
    assert [each["level"] for each in result["pairings"]] == ["arena", "pillars", "corridors"]

    edited = tmp_path / rows[0]["file"]
    edited.write_text("mine", encoding="utf-8")
    again = run_cli(*command, "--budget", 5000, "--map", "own", "--map", "pillars")
    assert "against desirability on unseen corridors" in again.stdout
    listed = {
        f"{each['nodes']}-nodes.squad"
        for each in json.loads((tmp_path / "result.json").read_bytes())["front"]
    }
    others = [
        path.read_text(encoding="utf-8") for path in (tmp_path / "front").iterdir() if path.name not in listed
    ]
    assert others == ["mine"]
