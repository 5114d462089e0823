"""Files as a release wrote them. Never edit a fixture: a new format version gets a new one beside it.

Team files, tables, study files and studies' results have theirs in the tests of their own packages.
"""

import json
import shutil
import subprocess
import sys

import pytest

import fireteam
from fireteam.tactics.nodes import nodes_for
from tests.support import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
SCENARIO, SQUAD = FIXTURES / "scenario-format-1.toml", FIXTURES / "squad-format-1.squad"
RUN = {"population": 8, "games": 2, "test_games": 6, "against": "influence", "nodes": "all", "seed": 1}
RUN |= {"front": True, "log_games": True, "report": False}


def copy_of(name, tmp_path):
    return shutil.copytree(FIXTURES / name, tmp_path / name)


def test_a_scenario_and_a_squad_play_the_games_that_they_did():
    used = {
        part.node.name for agent in fireteam.load_squad(SQUAD, SCENARIO).agents for part in agent.tree.walk()
    }
    assert used == set(nodes_for(fireteam.load_scenario(SCENARIO)))
    assert fireteam.evaluate(SCENARIO, SQUAD, games=10).digest[:12] == "c60adab9921b"


def test_a_run_folder_gives_its_result_again_and_goes_on_as_if_never_stopped(tmp_path):
    folder = copy_of("run-format-1", tmp_path)
    stored = json.loads((folder / "result.json").read_text(encoding="utf-8"))
    again = fireteam.evolve(folder / "scenario.toml", out=folder, generations=3, **RUN)
    assert (str(again.squad), again.evaluation.digest) == (stored["squad"], stored["evaluation"]["digest"])
    assert not list(folder.rglob("*edited*"))
    longer, whole = (
        fireteam.evolve(SCENARIO, out=out, generations=5, **RUN) for out in (folder, tmp_path / "whole")
    )
    assert (longer.history, longer.squad) == (whole.history, whole.squad)
    assert (folder / "games.csv").read_bytes() == (tmp_path / "whole" / "games.csv").read_bytes()


def test_an_export_is_replaced_and_its_vectors_are_still_read(tmp_path):
    folder = copy_of("export-format-1", tmp_path)
    fireteam.export(SQUAD, to="lua", out=folder, scenario=SCENARIO, vectors=1)
    assert (folder / "vectors.txt").read_text(encoding="utf-8").startswith("fireteam-vectors 1 1\n")
    fireteam.export(SQUAD, to="python", out=tmp_path, scenario=SCENARIO, vectors=1)
    shutil.copy(FIXTURES / "export-format-1" / "vectors.txt", tmp_path)
    done = subprocess.run([sys.executable, "check.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "20" in done.stdout.split()) == (0, True), done.stdout + done.stderr


def test_a_replay_opens_by_itself_and_shows_the_game_that_its_seed_still_gives(visit):
    player = visit(FIXTURES / "replay-format-1.html").locator(".replay")
    game = fireteam.Game(SCENARIO, SQUAD)
    game.step(100)
    player.page.get_by_label("Tick", exact=True).fill("100")
    shown = player.evaluate("({ replay }) => replay.scene.bots.flatMap((bot) => [bot.x, bot.y])")
    assert shown == pytest.approx([value for bot in game.bots for value in bot.position], abs=0.001)
