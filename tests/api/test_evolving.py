import csv
import json
import re
from itertools import accumulate

import pytest

import fireteam
from fireteam import InputError
from fireteam.search.method_table import METHODS
from tests.support import EXAMPLE, run_cli

BRIEF = fireteam.load_scenario("juggernaut", settings={"game.time_limit": 10})
SMALL = {"method": "paper", "population": 12, "games": 2, "test_games": 10, "seed": 4}


def evolve(out=None, generations=6, scenario="juggernaut", **choices):
    return fireteam.evolve(scenario, out=out, generations=generations, **{**SMALL, **choices})


def contents(folder):
    """Every file's bytes, less the CPU times, which are all that may differ between two runs."""
    return {
        path.name: [line for line in path.read_bytes().split(b"\n") if b"cpu_seconds" not in line]
        for path in folder.rglob("*")
        if path.is_file() and path.name != ".lock" and "earlier" not in path.parts
    }


def snapshot(folder):
    return {
        path.name: (path.read_bytes(), path.stat().st_mtime_ns)
        for path in folder.rglob("*")
        if path.is_file()
    }


def test_a_run_folder(tmp_path):
    run = evolve(tmp_path, log_games=True)
    assert (
        fireteam.load_squad(tmp_path / "best.squad")
        == run.squad
        == fireteam.simplify(run.squad, "juggernaut")
    )
    assert fireteam.load_scenario(tmp_path / "scenario.toml") == fireteam.load_scenario("juggernaut")
    again = fireteam.evaluate("juggernaut", tmp_path / "best.squad", games=10, seed=4)
    result = json.loads((tmp_path / "result.json").read_text())
    assert (result["evaluation"]["digest"], result["seed"], result["games"]) == (again.digest, 4, 6 * 12 * 2)
    generations, games = (
        list(csv.DictReader((tmp_path / name).read_text().splitlines()))
        for name in ("generations.csv", "games.csv")
    )
    assert [float(row["best_fitness"]) for row in generations] == [row.best_fitness for row in run.history]
    assert sum(int(row["ticks"]) for row in games) == run.ticks
    assert len({row["seed"] for row in games} - {str(seed) for seed in again["seed"]}) == run.games


def test_ask_and_tell_is_the_same_search():
    search = fireteam.PaperSearch("juggernaut", population=12, seed=4)
    with fireteam.Simulator("juggernaut") as simulator:
        for generation in range(6):
            squads = search.ask()
            played = simulator.play(squads, games=2, seed=4, generation=generation)
            scores = list(map(fireteam.paper_fitness, squads, played))
            search.tell(scores)
    assert fireteam.simplify(squads[scores.index(min(scores))], "juggernaut") == evolve().squad


def test_resuming_equals_not_stopping(tmp_path):
    def interrupt(row):
        if row.generation == 3:
            raise KeyboardInterrupt

    evolve(tmp_path / "whole", log_games=True, jobs=2)
    broken = tmp_path / "broken"
    evolve(broken, generations=2, log_games=True, jobs=1)
    with pytest.raises(KeyboardInterrupt):
        evolve(broken, log_games=True, on_generation=interrupt)
    with (broken / "games.csv").open("a") as games:
        games.write("4,0,half a row")
    resumed = []
    evolve(broken, log_games=True, on_generation=lambda row: resumed.append(row.generation))
    assert resumed == [4, 5]
    assert contents(broken) == contents(tmp_path / "whole")


@pytest.mark.parametrize("method", METHODS)
def test_every_method_resumes_from_its_own_state(method, tmp_path):
    start = (
        fireteam.parse_squad("squad 1\nagent a: \n  if health < 9: wait\n  else: attack\n")
        if METHODS[method].keeps_text
        else None
    )
    evolve(tmp_path, 2, method=method, start=start, report=False)
    rest = evolve(tmp_path, 5, method=method, report=False)
    whole = evolve(generations=5, method=method, start=start)
    assert (rest.history, rest.squad, rest.games) == (whole.history, whole.squad, whole.games)


def test_a_users_fitness_steers_the_search():
    def stay_alive(squad, games):
        return -games["ticks"].mean()

    def die_quickly(squad, games):
        return games["ticks"].mean()

    long, short = (
        evolve(fitness=fitness, generations=24, games=4, test_games=50, method="race").evaluation
        for fitness in (stay_alive, die_quickly)
    )
    assert long.ticks > 1.2 * short.ticks


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"seed": 5}, "seed is 4 there, not 5"),
        ({"population": 13}, "population is 12 there, not 13"),
        ({"games": 3}, "games is 2 there, not 3"),
        (
            {"scenario": "juggernaut-fov90-view50"},
            "scenario.sides.squad.view_distance is 350.0 there, not 50.0",
        ),
        ({"against": fireteam.parse_squad("squad 1\nagent a: attack")}, "against differs"),
        ({"fitness": lambda squad, games: 0}, "fitness"),
        ({"generations": 1}, "already holds 2 generations"),
    ],
)
def test_a_different_run_is_refused_and_the_folder_left_untouched(choices, words, tmp_path):
    evolve(tmp_path, generations=2)
    before = snapshot(tmp_path)
    with pytest.raises(InputError, match=words):
        evolve(tmp_path, **choices)
    assert snapshot(tmp_path) == before


def test_one_custom_fitness_is_told_from_another(tmp_path):
    def weighing(weight):
        return lambda squad, games: weight * squad.size

    evolve(tmp_path, generations=2, fitness=weighing(1))
    before = snapshot(tmp_path)
    with pytest.raises(InputError, match="different fitness"):
        evolve(tmp_path, fitness=weighing(2))
    assert snapshot(tmp_path) == before
    assert evolve(tmp_path, fitness=weighing(1)).history == evolve(fitness=weighing(1)).history


def test_someone_elses_files_are_not_overwritten(tmp_path):
    (tmp_path / "best.squad").write_text("mine")
    with pytest.raises(InputError, match=r"holds no run, but has a best\.squad"):
        evolve(tmp_path)
    with pytest.raises(InputError, match="cannot make a folder"):
        evolve(tmp_path / "best.squad")
    assert contents(tmp_path) == {"best.squad": [b"mine"]}


def test_an_edited_winner_is_set_aside(tmp_path):
    evolve(tmp_path, generations=1)
    evolve(tmp_path, generations=4)
    assert list(tmp_path.glob("*edited*")) == []
    (tmp_path / "best.squad").write_text("my edit")
    run = evolve(tmp_path)
    assert (tmp_path / "best-edited-1.squad").read_text() == "my edit"
    assert (tmp_path / "best.squad").read_text() == str(run.squad)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda tables: tables.update(format=3), "newer than this Fireteam reads"),
        (lambda tables: tables["settings"].update(rules_version=99), "newer rules"),
        (lambda tables: tables.pop("settings"), "damaged"),
        (lambda tables: tables["search"]["population"].pop(), "damaged"),
        (lambda tables: tables["search"].update(best=["health"] * 5), "damaged"),
        (lambda tables: tables["search"].update(best=["if armed attack"] * 5), "damaged"),
        (lambda tables: tables["search"].update(best=["if < health nan attack wait"] * 5), "damaged"),
        (lambda tables: tables["search"].update(best=[f"if {'not ' * 200}armed attack wait"] * 5), "damaged"),
        (lambda tables: tables.update(games_csv_bytes=10), "games.csv: missing"),
        (lambda tables: tables.update(history_bytes=10**6), "history.jsonl: missing, or shorter"),
    ],
)
def test_a_checkpoint_that_cannot_be_trusted_is_refused(change, words, tmp_path):
    evolve(tmp_path, generations=1)
    tables = json.loads((tmp_path / "checkpoint.json").read_text())
    change(tables)
    (tmp_path / "checkpoint.json").write_text(json.dumps(tables))
    with pytest.raises(InputError, match=words):
        evolve(tmp_path)


def test_a_run_follows_its_map_to_another_folder(tmp_path):
    (tmp_path / "a.txt").write_text("1...\n.#..\n...2")
    evolve(tmp_path / "run", 1, fireteam.load_scenario("juggernaut", map=tmp_path / "a.txt"), report=False)
    moved = fireteam.load_scenario("juggernaut", map=(tmp_path / "a.txt").rename(tmp_path / "b.txt"))
    evolve(tmp_path / "run", 2, moved, report=False)
    assert (
        fireteam.load_scenario(tmp_path / "run" / "scenario.toml").plan.fingerprint()
        == moved.plan.fingerprint()
    )


def test_a_search_restores_only_what_it_could_have_given():
    search = fireteam.PaperSearch("juggernaut", population=6)
    lone = fireteam.parse_squad("squad 1\nagent all: wait")
    for generation, squads in ((-3, search.ask()), (1, search.ask()[1:]), (1, [lone] * 6)):
        with pytest.raises(InputError, match=r"generation must be|6 squads of 5 agents"):
            search.restore(generation, squads)
    assert search.generation == 0


@pytest.mark.parametrize(
    ("choices", "budgets"),
    [
        ({}, (600, 4_000)),
        ({"method": "league"}, (400, 5_000)),
        ({"start": EXAMPLE, "only_numbers": True}, (300, 3_000)),
    ],
)
def test_a_raised_budget_gets_the_sizes_that_a_new_run_would(choices, budgets, tmp_path):
    def sizes_after(folder, budget, **more):
        run = fireteam.evolve(BRIEF, out=tmp_path / folder, budget=budget, test_games=2, report=False, **more)
        settings = json.loads((tmp_path / folder / "checkpoint.json").read_text())["settings"]
        return (settings["population"], settings["games"]), run.history

    (small, early), (large, history) = (sizes_after("raised", budget, **choices) for budget in budgets)
    assert small < large == sizes_after("new", budgets[1], **choices)[0]
    assert history[: len(early)] == early
    assert history[-1].games > early[-1].games
    assert sizes_after("raised", None) == (large, history)
    stated = {"population": small[0], "games": small[1], **choices}
    assert [sizes_after("stated", budget, **stated)[0] for budget in budgets] == [small, small]


def test_a_run_with_items_that_were_made_up_does_not_go_on_without_them(tmp_path):
    bare = fireteam.load_scenario(BRIEF, settings={"level.items": False})
    sizes = {"population": 6, "games": 1, "test_games": 2, "report": False, "out": tmp_path}
    fireteam.evolve(bare, generations=1, **sizes)
    with pytest.raises(fireteam.InputError, match="made_up_items"):
        fireteam.evolve(fireteam.load_scenario(bare, settings={"level.items": []}), generations=2, **sizes)


def test_progress_counts_the_games_of_earlier_commands_and_smaller_generations(tmp_path):
    options = "--set=game.time_limit=10", "--test-games=2", "--no-front", "--no-unseen", f"--out={tmp_path}"
    _, done = (run_cli("evolve", "juggernaut", *options, f"--budget={each}") for each in (600, 4_000))
    played = [json.loads(line)["games"] for line in (tmp_path / "history.jsonl").read_text().splitlines()]
    shown = [int(each) for each in re.findall(r"Game (\d+)/4000", done.stderr)]
    assert len(set(played)) > 1
    assert shown
    assert set(shown) <= set(accumulate(played))
