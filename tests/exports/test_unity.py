"""The Unity package, under Mono. Unity cannot be installed in CI, so a stand-in takes its place."""

import json
import subprocess
from pathlib import Path

import pytest

import fireteam
from tests.exports.programs import YARD, program, run

SQUAD = """squad 2
role guard:
    if enemy_known: wait
    elif time > 2: hold tür
    else: wait
"""


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    project = tmp_path_factory.mktemp("unity")
    (project / "Assets").mkdir()
    squad = fireteam.parse_squad(SQUAD, YARD)
    found = fireteam.export(squad, to="unity", out=project, name="hard_guards", scenario=YARD, vectors=20)
    sources = (*project.rglob("*.cs"), *Path(__file__).with_name("unity_stand_in").iterdir())
    built = run(
        project, program("mcs"), "-warnaserror", "-define:UNITY_5_3_OR_NEWER", "-out:scene.exe", *sources
    )
    assert built.returncode == 0, built.stderr
    return found


def scene(exported, *arguments):
    done = run(exported.out, program("mono"), "scene.exe", *arguments)
    assert done.stderr == ""
    return list(map(float, done.stdout.split()))


def test_it_is_an_embedded_package_with_a_check(exported):
    (package,) = (exported.out / "Packages").iterdir()
    assert json.loads((package / "package.json").read_text(encoding="utf-8"))["name"] == package.name
    assert json.loads((package / "Runtime/Fireteam.asmdef").read_text(encoding="utf-8"))["name"]
    done = subprocess.run(
        exported.check, shell=True, cwd=exported.out, capture_output=True, text=True, check=False
    )
    assert done.stdout == "20 of 20 decisions agree\n"


@pytest.mark.parametrize("world", ["2d", "3d"])
def test_a_guard_fires_up_the_scene_at_an_enemy_there(exported, world):
    x, away, shots, *aim = scene(exported, world, "0")
    assert (x, away) == (136, 38)
    assert shots >= 8
    assert aim == pytest.approx([0, 1], abs=0.1)


@pytest.mark.parametrize("world", ["2d", "3d"])
def test_with_its_sight_blocked_by_physics_it_walks_towards_a_marker(exported, world):
    x, away, shots, *_ = scene(exported, world, "1")
    assert shots == 0
    assert x < 125
    assert away < 34
