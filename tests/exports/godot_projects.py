"""A new Godot project with what docs/tutorial.md tells its reader to make."""

import json
import re
import shutil
from pathlib import Path

import fireteam
from tests.exports.programs import program, run
from tests.support import ROOT

FILES = Path(__file__).with_name("godot")
TUTORIAL = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
SAVED = dict(re.findall(r"```\w+ (\w+\.\w+)\n(.*?)```", TUTORIAL, re.DOTALL))


def new_project(folder):
    shutil.copytree(FILES, folder, dirs_exist_ok=True)
    for name, text in (SAVED | {"project.godot": "config_version=5\n"}).items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def headless(*arguments):
    return program("godot"), "--headless", "--no-header", *map(str, arguments)


def bake(project, scene="level.tscn", *settings):
    fireteam.export(to="godot", out=project)
    return run(project, *headless("--script", "addons/fireteam/bake.gd", "--", scene, *settings))


def trial_command(trial, squad):
    return headless("--fixed-fps", 60, "--script", "trials.gd", "--", trial, squad)


def played(project, trial, squad):
    done = run(project, *trial_command(trial, squad))
    assert done.stderr == "", done.stderr[:2000]
    return json.loads(done.stdout)
