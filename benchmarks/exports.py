"""What exported guards cost a game's frame. This is a part of run.py, and needs godot, mcs and mono."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import fmean, quantiles

import fireteam

HERE = Path(__file__).parent
EXAMPLES = HERE.parent / "examples"
GUARDS, FRAMES, WARM_UP = "32", "3600", 120
GODOT = ("godot", "--headless", "--no-header", "--fixed-fps", "60", "--quit-after", "9000", "--script")


def output_of(folder, *command):
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def export_both(**options):
    fireteam.export(EXAMPLES / "guards.squad", name="guards", vectors=1, **options)
    fireteam.export("player:flanker", name="player", side="player", vectors=1, **options)


def in_godot(folder, scene):
    shutil.copytree(EXAMPLES / "godot", folder, ignore=shutil.ignore_patterns("addons", ".godot"))
    shutil.copy(HERE / "crews/frames.gd", folder)
    fireteam.export(to="godot", out=folder)
    output_of(folder, *GODOT, "addons/fireteam/bake.gd", "--", f"{scene}.tscn")
    export_both(to="godot", out=folder, scenario=folder / f"{scene}.toml")
    return output_of(folder, *GODOT, "frames.gd", "--", f"{scene}.tscn", GUARDS, FRAMES)


def in_mono(folder):
    export_both(to="csharp", out=folder, scenario="guards")
    output_of(folder, "mcs", "-optimize", "-out:frames.exe", "-recurse:*.cs", HERE / "crews/Frames.cs")
    return output_of(folder, "mono", "frames.exe", GUARDS, FRAMES)


def crews(_):
    with tempfile.TemporaryDirectory() as folder:
        cases = [
            ("Godot, in 2D", in_godot(Path(folder, "2d"), "guards_2d"), 2),
            ("Godot, in 3D", in_godot(Path(folder, "3d"), "guards_3d"), 2),
            ("C#", in_mono(Path(folder, "mono")), 0.2),
        ]
    for name, output, target in cases:
        times = json.loads(output)[WARM_UP:]
        print(
            f"  {name}: {quantiles(times, n=100)[-1]:.2f} ms at the 99th percentile, {max(times):.2f} at most"
        )
        yield f"{GUARDS} guards in {name}, mean ms a frame", fmean(times), "<=", target
