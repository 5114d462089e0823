"""The real programs that run exported code."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import fireteam

YARD = fireteam.load_scenario(Path(__file__).with_name("yard.toml"))
HOSTS = Path(__file__).with_name("hosts")
LANGUAGES = {"python": "python", "lua5.1": "lua", "lua5.4": "lua", "mono": "csharp", "godot": "gdscript"}


def program(name):
    path = shutil.which(name)
    # CI goes on without Godot on a day when Debian's unstable suite cannot supply it.
    is_optional = not os.environ.get("FIRETEAM_SKIP_NOTHING") or (
        name == "godot" and "FIRETEAM_NO_GODOT" in os.environ
    )
    if path is None and is_optional:
        pytest.skip(f"needs {name} on the PATH")
    assert path, f"{name} is not on the PATH"
    return path


def run(folder, *command):
    return subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", check=False, timeout=300
    )


def run_script(runner, folder, script="check", *arguments):
    """Run one of an export's scripts, and give its exit status and lines."""
    if runner == "mono":
        options = ("-langversion:7.2", "-warnaserror", "-out:main.exe", f"-define:FIRETEAM_{script.upper()}")
        built = run(folder, program("mcs"), *options, *(path.name for path in folder.glob("*.cs")))
        assert built.returncode == 0, built.stderr
        done = run(folder, program("mono"), "main.exe", *arguments)
    elif runner == "godot":
        done = run(
            folder,
            program("godot"),
            "--headless",
            "--no-header",
            "--script",
            f"{script}.gd",
            "--",
            *arguments,
        )
    elif runner == "python":
        done = run(folder, sys.executable, "-I", "-S", "-X", "utf8", "-c", _ALONE.format(script), *arguments)
    else:
        done = run(folder, program(runner), f"{script}.lua", *arguments)
    assert done.stderr == "", done.stderr[:2000]
    return done.returncode, done.stdout.strip().split("\n")


def gdtoolkit(tool, *paths):
    done = run(None, sys.executable, "-m", f"gdtoolkit.{tool}", *map(str, paths))
    assert done.returncode == 0, done.stdout + done.stderr


# With no site packages, so that a dependency would show.
_ALONE = "import runpy, sys; sys.path.insert(0, '.'); runpy.run_path('{}.py', run_name='__main__')"


def export_beside_a_host(runner, folder, host, scenario, **squads):
    language = LANGUAGES[runner]
    out = folder / "squad" if language == "python" else folder
    for name, squad in squads.items():
        done = fireteam.export(squad, to=language, out=out, name=name, scenario=scenario, vectors=1)
    name = host.capitalize() if language == "csharp" else host
    shutil.copy(HOSTS / Path(done.files[0]).with_stem(name), folder)
