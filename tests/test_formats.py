"""Files as a release wrote them. Never edit a fixture: a new format version gets a new one beside it.

These only show that old files open. That games have not changed is for tests/match/test_digests.py to say.
Whole folders have their tests in tests/storage, and team files and tables in their own packages.
"""

import json
import shutil

import pytest

import fireteam
from fireteam.storage.format_1 import NODE_SETS
from fireteam.tactics.nodes import nodes_for
from tests.support import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
SCENARIO, SQUAD = FIXTURES / "scenario-format-1.toml", FIXTURES / "squad-format-1.squad"
RUN = {"population": 8, "games": 2, "test_games": 6, "against": "influence", "nodes": "all", "seed": 1}
RUN |= {"front": True, "log_games": True, "report": False}


def copy_of(name, tmp_path):
    return shutil.copytree(FIXTURES / name, tmp_path / name)


def test_a_scenario_and_a_squad_open_and_play():
    used = {
        part.node.name for agent in fireteam.load_squad(SQUAD, SCENARIO).agents for part in agent.tree.walk()
    }
    assert used == set(nodes_for(fireteam.load_scenario(SCENARIO), NODE_SETS))
    assert fireteam.load_scenario(SCENARIO).opponent == "desirability"
    assert fireteam.evaluate(SCENARIO, SQUAD, games=10).kills > 0


def test_a_scenario_and_a_squad_of_format_2_open_and_play():
    scenario = fireteam.load_scenario(FIXTURES / "scenario-format-2.toml")
    squad = fireteam.load_squad(FIXTURES / "squad-format-2.squad", scenario)
    assert (scenario.opponent, scenario.grenade, scenario.game.defender) == (
        "player:rusher",
        "grenade",
        "guards",
    )
    assert ([play.weight for play in squad.plays], squad.handicap) == ([3, 1, 9], (1.5, 0.1, 1))
    assert fireteam.parse_squad(str(squad), scenario) == squad
    assert fireteam.evaluate(scenario, squad, games=10).total("damage_dealt") > 0


def test_a_run_keeps_what_all_nodes_meant_but_takes_no_set_that_is_named_beside_it(tmp_path):
    folder = copy_of("run-format-1", tmp_path)
    for generations in (4, 5):
        fireteam.evolve(SCENARIO, out=folder, generations=generations, **RUN | {"nodes": iter(["ALL"])})
    fireteam.evolve(SCENARIO, out=tmp_path / "new", generations=1, **RUN)
    old, new = (
        json.loads((each / "checkpoint.json").read_text("utf-8")) for each in (folder, tmp_path / "new")
    )
    assert (old["settings"]["nodes"], new["settings"]["nodes"]) == ([*NODE_SETS], [*NODE_SETS, "tactical"])
    with pytest.raises(fireteam.InputError, match="nodes differs"):
        fireteam.evolve(SCENARIO, out=folder, **RUN | {"nodes": ["all", "tactical"]})


def test_a_run_of_every_key_opens_and_goes_on(tmp_path):
    folder = copy_of("run-format-1", tmp_path)
    stored = json.loads((folder / "result.json").read_text(encoding="utf-8"))
    again = fireteam.evolve(folder / "scenario.toml", out=folder, generations=3, **RUN)
    assert (str(again.squad), again.evaluation.digest) == (stored["squad"], stored["evaluation"]["digest"])
    longer = fireteam.evolve(SCENARIO, out=folder, generations=5, **RUN)
    assert (longer.history[:3], len(longer.history)) == (again.history, 5)
    assert not list(folder.rglob("*edited*"))


def test_an_export_is_replaced_but_for_what_the_user_changed(tmp_path):
    folder = copy_of("export-format-1", tmp_path)
    fireteam.export(SQUAD, to="lua", out=folder, scenario=SCENARIO, vectors=1)
    assert (folder / "vectors.txt").read_text(encoding="utf-8").startswith("fireteam-vectors 2 1\n")
    edited = copy_of("export-format-1", tmp_path / "again")
    (edited / "tactics.lua").write_text("-- mine")
    with pytest.raises(fireteam.InputError, match="it was changed"):
        fireteam.export(SQUAD, to="lua", out=edited, scenario=SCENARIO, vectors=1)


def test_a_replay_opens_by_itself_and_shows_its_game(visit):
    player = visit(FIXTURES / "replay-format-1.html").locator(".replay")
    player.page.get_by_label("Tick", exact=True).fill("100")
    shown = player.evaluate("({ replay }) => replay.scene.bots.flatMap((bot) => [bot.x, bot.y])")
    assert (len(shown), shown[2:4]) == (16, pytest.approx([51.8, 77.675], abs=0.001))


def test_a_baked_scene_of_format_1_opens_and_plays():
    scenario = fireteam.load_scenario("guards", map=FIXTURES / "scene-format-1.level.json")
    assert (scenario.plan.width, [each.label for each in scenario.plan.markers]) == (20, ["back_door"])
    assert fireteam.evaluate(scenario, "desirability", against="player:rusher", games=5).kills > 0


def test_a_table_of_format_2_opens_and_plays():
    table = fireteam.load_table(FIXTURES / "table-format-2.json")
    assert table.games == 20
    assert fireteam.evaluate("deathmatch-4v4", FIXTURES / "table-format-2.json", games=1).kills > 0
