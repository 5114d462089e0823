"""The addon's squad node, in a real headless Godot."""

import json
import shlex
import shutil
import subprocess
import time

import pytest

import fireteam
from experiments.encounters import example
from experiments.godot import baked_example, games_in_godot
from tests.exports.godot_projects import SAVED, TUTORIAL, bake, headless, new_project, played, trial_command
from tests.exports.programs import program, run
from tests.support import run_cli

SQUADS = {
    "waiters": "wait",
    "runners": "hold back_door",
    "medics": "\n    if health_known: get_health\n    else: wait",
    "shouters": '\n    if enemy_in_view:\n        say "Halt!"\n        attack\n    else: wait',
}
POST, BACK_DOOR = [256, 160], pytest.approx([64, 64], abs=45)
# A game's own classes, by names that the runtime has a use for too.
CLASSES = ("Item", "Level", "Point", "Belief", "Contact", "Crew", "Squad", "Mind", "Member", "Spot", "Body")


def export(project, name, tactics):
    scenario = fireteam.load_scenario(project / "level.toml", settings={"sides.guards.collects_items": True})
    squad = fireteam.parse_squad(f"squad 2\nrole guard: {tactics}", scenario)
    return fireteam.export(squad, to="godot", out=project, name=name, scenario=scenario, vectors=20)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = new_project(tmp_path_factory.mktemp("game"))
    assert bake(folder).returncode == 0
    for name in CLASSES:
        (folder / f"own_{name.lower()}.gd").write_text(f"class_name {name}\nextends Node\n", encoding="utf-8")
    for name, tactics in SQUADS.items():
        export(folder, name, tactics)
    run(folder, *headless("--import"))
    assert "Contact" in (folder / ".godot/global_script_class_cache.cfg").read_text(encoding="utf-8")
    return folder


def test_the_tutorial_leads_from_a_scene_to_guards_who_stop_an_intruder(tmp_path):
    project = new_project(tmp_path / "my-game")
    blocks = (block.split("```")[0] for block in TUTORIAL.split("```sh tutorial\n")[1:])
    script = "".join(blocks).replace("--budget 100000", "--budget 4000")
    for line in script.replace("--out audit", "--out audit --budget 1000 --games 20").splitlines():
        name, *arguments = shlex.split(line)
        done = (
            run_cli(*arguments, cwd=tmp_path)
            if name == "fireteam"
            else run(tmp_path, program(name), *arguments)
        )
        assert done.returncode == 0, done.stderr
    assert played(project, "intruder", "guards")["health"] == 0
    own_code = "".join(text for name, text in SAVED.items() if name.endswith(".gd"))
    assert 0 < len([line for line in own_code.splitlines() if line]) <= 20


def test_the_check_that_export_names_runs_in_the_project(project):
    _, *arguments = shlex.split(export(project, "runners", SQUADS["runners"]).check)
    assert "20 of 20 decisions agree" in run(project, program("godot"), *arguments).stdout


def test_it_signals_what_its_members_notice_do_and_say(project):
    found = played(project, "intruder", "shouters")
    heard = {(kind, word) for kind, _, word in found["heard"]}
    assert heard >= {("awareness", "fighting"), ("goal", "wait"), ("goal", "attack"), ("bark", "Halt!")}


def test_a_shot_stops_at_a_wall_and_a_freed_member_has_fallen(project):
    assert played(project, "shooting", "waiters") == [[70, 35, 0], 1]


def test_a_squad_can_be_swapped_while_the_game_runs(project):
    before, after, heard = played(project, "swap", "waiters")
    assert (before, after) == (POST, BACK_DOOR)
    assert [word for kind, name, word in heard if (kind, name) == ("goal", "Guard1")] == ["wait", "hold"]


def test_a_new_export_is_taken_up_while_the_game_runs(project, tmp_path):
    copy = shutil.copytree(project, tmp_path / "game")
    with subprocess.Popen(trial_command("new_export", "waiters"), cwd=copy, stdout=subprocess.PIPE) as game:
        assert json.loads(game.stdout.readline()) == POST
        time.sleep(1)  # Godot tells a file's time in whole seconds.
        export(copy, "waiters", SQUADS["runners"])
        assert json.loads(game.stdout.readline()) == BACK_DOOR


def test_a_noise_reaches_only_those_in_range(project):
    assert played(project, "noise", "waiters") == [["awareness", "Guard1", "suspicious"]]


def test_a_member_fetches_a_pickup(project):
    assert played(project, "pickup", "medics") < 12


def test_a_part_can_be_the_games_own(project):
    assert played(project, "in_the_open", "waiters") < 230
    assert played(project, "own_senses", "waiters") == 230


def test_it_sees_by_the_scenes_physics_and_not_by_the_baked_level(project):
    assert played(project, "closed_door", "waiters") == 0


def test_a_body_can_move_itself(project):
    place, fastest = played(project, "own_walking", "runners")
    assert place == POST
    assert fastest > 10


def test_members_can_come_and_go(project):
    assert played(project, "reinforcement", "runners") == [BACK_DOOR, 2]


@pytest.mark.parametrize("scene", ["2d", "3d"])
def test_tactics_decide_the_examples_games(scene, tmp_path):
    program("godot")
    project = tmp_path / "game"
    scenario = baked_example(project, scene)

    def wins(text):
        games = games_in_godot(project, scene, fireteam.parse_squad(text, scenario), "rusher", 6)
        return sum(won for won, *_ in games)

    assert wins(example("guards")) >= 4
    assert wins("squad 2\nrole pacifist: wait holding_fire") == 0
