"""Baking scenes with a real headless Godot."""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest

import fireteam
from experiments.godot import baked_example
from tests.exports.godot_projects import FILES, bake, headless, new_project
from tests.exports.programs import program, run


def test_a_scene_gives_walls_places_and_posts(tmp_path):
    assert bake(new_project(tmp_path)).returncode == 0
    scenario = fireteam.load_scenario(tmp_path / "level.toml")
    plan, guards = scenario.plan, scenario.sides["guards"].members
    assert (plan.width, plan.height, plan.zone) == (20, 15, (10, 2))
    assert [(each.label, each.x, each.y) for each in plan.markers] == [("back_door", 2, 2)]
    assert plan.solid.area == 640 * 480 - 608 * 448 + 240 * 16
    assert [(*each.start, each.facing) for each in guards] == [((8, 5), 90), ((12, 5), 90)]


def test_the_editors_menu_bakes_the_open_scene(tmp_path):
    fireteam.export(to="godot", out=new_project(tmp_path))
    plugin = '[plugin]\nname=""\ndescription=""\nauthor=""\nversion=""\nscript="editor_trial.gd"\n'
    (tmp_path / "plugin.cfg").write_text(plugin, encoding="utf-8")
    plugins = '"res://addons/fireteam/plugin.cfg", "res://plugin.cfg"'
    settings = f"config_version=5\n[editor_plugins]\nenabled=PackedStringArray({plugins})\n"
    (tmp_path / "project.godot").write_text(settings, encoding="utf-8")
    done = run(tmp_path, *headless("--editor"))
    assert "SCRIPT ERROR" not in done.stderr
    assert fireteam.load_scenario(tmp_path / "level.toml").plan.width == 20


def test_the_example_is_the_same_level_in_2d_and_3d_as_in_the_preset(tmp_path):
    program("godot")
    x, y = (np.mgrid[:40, :27] + 0.5).reshape(2, -1)

    def tiles(plan, border):
        return [
            plan.is_within(each.solid, x + border, y + border).tolist()
            for each in (plan, plan.cover, plan.gaps)
        ]

    for scene in ("2d", "3d"):
        assert tiles(baked_example(tmp_path / scene, scene).plan, 0.5) == tiles(
            fireteam.load_scenario("guards").plan, 0
        )


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["missing.tscn"], "Name a scene"),
        (["level.tscn", "--stoey=1"], "give one of these"),
        (["level.tscn", "--pixels-per-metre=many"], "needs a number"),
        (["level.tscn", "--pixels-per-metre=0"], "more than 0"),
        (["level.tscn", "--solid-layers=2"], "no static body"),
    ],
)
def test_a_bad_bake_names_the_cause(arguments, complaint, tmp_path):
    done = bake(new_project(tmp_path), *arguments)
    assert (done.returncode, list(tmp_path.glob("level.*"))) == (2, [tmp_path / "level.tscn"])
    assert complaint in done.stderr


def test_a_storey_that_the_squad_is_not_on_is_refused(tmp_path):
    program("godot")
    baked_example(tmp_path / "game", "3d")
    assert "storey is 4" in bake(tmp_path / "game", "guards_3d.tscn", "--storey=4").stderr


def test_a_bake_replaces_only_its_own_files(tmp_path):
    assert [bake(new_project(tmp_path)).returncode for _ in range(2)] == [0, 0]
    (tmp_path / "level.toml").write_text("# Mine", encoding="utf-8")
    assert "was not written by a bake" in bake(tmp_path).stderr
    assert (tmp_path / "level.toml").read_text(encoding="utf-8") == "# Mine"


@pytest.mark.skipif("FIRETEAM_MAPS" not in os.environ, reason="set FIRETEAM_MAPS to a folder of real maps")
@pytest.mark.parametrize(
    ("name", "scene", "settings", "eyes"),
    [
        ("isometric", "dungeon", [], []),
        ("kinematic_character", "world", [], []),
        ("gridmap", "level", [], [2.5]),
        ("gridmap", "level", ["--storey=3", "--eye-height=1.25"], [4.25]),
    ],
)
def test_a_real_projects_walls_are_where_its_physics_has_them(name, scene, settings, eyes, tmp_path):
    project = shutil.copytree(Path(os.environ["FIRETEAM_MAPS"], "godot", name), tmp_path / name)
    run(project, *headless("--import"))
    assert bake(project, f"{scene}.tscn", *settings).returncode == 0
    level = json.loads((project / f"{scene}.level.json").read_text(encoding="utf-8"))
    plan = fireteam.load_scenario(project / f"{scene}.toml").plan
    shares = np.random.default_rng(0).random((2000, 2))
    points = [[*each, *eyes] for each in (level["corner"] + shares * level["size"]).tolist()]
    (project / "points.json").write_text(json.dumps(points), encoding="utf-8")
    shutil.copy(FILES / "probe.gd", project)
    done = run(project, *headless("--script", "probe.gd", "--", f"{scene}.tscn", "points.json"))
    is_solid = np.array(json.loads(done.stdout))
    assert is_solid.sum() >= 10
    assert (plan.is_within(plan.solid, *(shares * (plan.width, plan.height)).T) != is_solid).sum() <= 4
