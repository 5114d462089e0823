import os
import subprocess
import sys

import pytest

import fireteam
from fireteam.tactics.node_table import EXTRA_SETS
from tests.support import EXAMPLE, FIRETEAM, cli_json, run_cli


def test_help_lists_the_commands_without_loading_the_heavy_libraries():
    done = run_cli("--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "numba", "pydantic", "lark"}
    assert all(
        name in done.stdout for name in ("demo", "new", "check", "evolve", "evaluate", "compare", "bench")
    )


def test_help_names_every_set_of_nodes():
    """It spells them out, since the node table is slow to load."""
    words = run_cli("evolve", "--help", env={"COLUMNS": "400"}).stdout
    assert f"{', '.join(EXTRA_SETS)} or all" in " ".join(words.split())


def test_new_then_check_then_evaluate(tmp_path):
    changes = ("--no-share", "--set", "sides.enemy.health=120")
    (tmp_path / "mine.toml").write_text(run_cli("new", "juggernaut", *changes).stdout, encoding="utf-8")
    assert cli_json("check", tmp_path / "mine.toml")["sides"] == {"squad": 5, "enemy": 1}
    play = (EXAMPLE, "--games=30", "--seed=2")
    result = cli_json("evaluate", tmp_path / "mine.toml", *play, "--csv", tmp_path / "games.csv")
    scenario = fireteam.load_scenario("juggernaut", share=False, settings={"sides.enemy.health": 120})
    expected = fireteam.evaluate(scenario, EXAMPLE, games=30, seed=2)
    for key in ("games", "wins", "losses", "draws", "win_rate", "ticks", "kills", "digest"):
        assert result[key] == getattr(expected, key)
    assert (result["ci95"], result["seed"], result["rules_version"]) == (list(expected.ci95), 2, 2)
    assert result["cpu_seconds"] >= 0
    assert expected.digest in run_cli("evaluate", "juggernaut", *play, *changes).stdout
    assert (tmp_path / "games.csv").read_text().count("\n") == 31


@pytest.mark.parametrize("command", [("check",), ("export", "--to=lua", "--out=game", "--vectors=1")])
def test_a_squad_of_version_2_is_not_taken_for_one_of_juggernaut(command, tmp_path):
    (tmp_path / "mine.squad").write_text("squad 2\nagent a: take_cover\n")
    refused = run_cli(*command, "mine.squad", cwd=tmp_path)
    assert (refused.returncode, "--scenario" in refused.stderr) == (2, True)
    assert run_cli(*command, "mine.squad", "--scenario=juggernaut", cwd=tmp_path).returncode == 0


def test_demo_prints_the_tactics_and_three_win_rates(tmp_path):
    done = run_cli("demo", "--generations=2", "--seed=3", cwd=tmp_path)
    result = cli_json("demo", "--generations=2", "--seed=3", cwd=tmp_path)
    assert done.stdout.startswith((tmp_path / "runs" / "demo-3" / "best.squad").read_text())
    labels = {"evaluation": "evolved squad", "first_generation": "generation 0", "baseline": "desirability"}
    for key, label in labels.items():
        (line,) = (line for line in done.stdout.splitlines() if line.strip().startswith(label))
        assert f" {result[key]['win_rate']:.1%}  (95%" in line
    assert 2 * 450 < result["games"] < 2 * 550
    assert result["evaluation"]["games"] == 1000
    assert {"win_rate", "ci95", "ticks", "cpu_seconds"} <= set(result)


def test_compare_names_the_better_squad():
    done = run_cli("compare", "juggernaut", "desirability", EXAMPLE)
    assert f"{EXAMPLE} is better" in done.stdout
    assert cli_json("compare", "juggernaut", "desirability", EXAMPLE)["better"] == "second"


def test_bench_counts_the_ticks_of_a_real_evolution():
    speed = cli_json("bench", "juggernaut", "--generations=1")["scenarios"]["juggernaut"]
    assert speed["ticks"] == fireteam.evolve("juggernaut", method="paper", generations=1, test_games=1).ticks
    assert speed["ticks_per_cpu_second"] == speed["ticks"] / speed["cpu_seconds"]


def test_users_text_is_printed_as_it_is(tmp_path):
    (tmp_path / "odd.squad").write_text('squad 1\nagent "[bold]é→[/]": attack', encoding="utf-8")
    assert "[bold]é→[/]" in run_cli("check", tmp_path / "odd.squad", env={"PYTHONIOENCODING": "ascii"}).stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("evaluate", "jugernaut", "desirability"), "Did you mean 'juggernaut'?"),
        (("evaluate", "juggernaut", "absent.squad"), "absent.squad: cannot read it"),
        (("evaluate", "juggernaut", "desirability", "--set", "health"), "write KEY=VALUE"),
        (("evaluate", "juggernaut", "desirability", "--csv", "no/such/folder.csv"), "a folder that exists"),
        (("evolve", "juggernaut", "--out", "run", "--method", "papr"), "Did you mean 'paper'?"),
        (
            ("evolve", "juggernaut", "--out", "run", "--population", "5"),
            "population must be a whole number from 6",
        ),
        (("check", "bad.squad"), "bad.squad, line 2: 'atack' is not a known name. Did you mean 'attack'?"),
    ],
)
def test_bad_input_exits_2_with_one_message(arguments, words, tmp_path):
    (tmp_path / "bad.squad").write_text("squad 1\nagent a: atack\n")
    done = run_cli(*arguments, "--json", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("error: ")
    assert words in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["bad.squad"]


@pytest.mark.parametrize("arguments", [("evaluate", "juggernaut"), ("evolve", "juggernaut")], ids=" ".join)
def test_a_missing_argument_or_option_is_named(arguments):
    done = run_cli(*arguments)
    assert (done.returncode, "Error: Missing" in done.stderr) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_bar_with_the_time_left(tmp_path):
    screen, terminal = os.openpty()
    command = [*FIRETEAM, "evolve", "juggernaut", "--generations=4", "--out", tmp_path]
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "120"}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=terminal, env=environment):
        os.close(terminal)
        shown = b""
        try:
            while chunk := os.read(screen, 4096):
                shown += chunk
        except OSError:  # How Linux says that the other end has closed.
            pass
    os.close(screen)
    assert b"4/4" in shown
    assert b"0:00:" in shown
    assert b"left" in shown
