"""What each `export --to` writes, and where."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from fireteam.core.errors import InputError
from fireteam.exports.targets import LANGUAGES, Target

DEFAULT_NAME = "tactics"
_PACKAGE = "Packages/com.fireteam.squads"


@dataclass(frozen=True)
class Packaging:
    target: Target
    runtimes: dict[str, str]  # For each folder of runtimes/, where its files go.
    check: str  # The command that runs the vectors, before the squad's name.
    home: str = ""  # Within the game's project. Without one, `out` is the export's own folder.
    squads: str = ""
    from_squads: str = ""  # The way back to the runtime.
    project_file: str = ""  # By which a project is known.

    def tactics_file(self, name: str) -> str:
        return self.squads + self.target.word(name) + self.target.suffix

    def vectors_file(self, name: str) -> str:
        return self.squads + ("" if name == DEFAULT_NAME and not self.home else f"{name}.") + "vectors.txt"

    def check_command(self, name: str) -> str:
        if name == DEFAULT_NAME and not self.home:
            return self.check.removesuffix(" --")
        return f"{self.check} {PurePosixPath(self.home, self.squads, name)}"


PACKAGINGS = {
    "godot": Packaging(
        LANGUAGES["gdscript"],
        {"gdscript": "runtime/", "godot": ""},
        "godot --headless --script addons/fireteam/runtime/check.gd --",
        home="addons/fireteam",
        squads="squads/",
        from_squads="../runtime/",
        project_file="project.godot",
    ),
    "unity": Packaging(
        LANGUAGES["csharp"],
        {"csharp": "Runtime/Core/", "unity": ""},
        f"mcs -define:FIRETEAM_CHECK -out:check.exe {_PACKAGE}/Runtime/*/*.cs && mono check.exe",
        home=_PACKAGE,
        squads="Runtime/Squads/",
        project_file="Assets",
    ),
    "gdscript": Packaging(LANGUAGES["gdscript"], {"gdscript": ""}, "godot --headless --script check.gd --"),
    "csharp": Packaging(
        LANGUAGES["csharp"],
        {"csharp": ""},
        "mcs -define:FIRETEAM_CHECK -out:check.exe *.cs && mono check.exe",
    ),
    "lua": Packaging(LANGUAGES["lua"], {"lua": ""}, "lua check.lua"),
    "python": Packaging(LANGUAGES["python"], {"python": ""}, "python check.py"),
}


def checked_name(name: str) -> str:
    """It names a file, a module and a class."""
    if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name):
        raise InputError(
            f"name: '{name}' must be like hard_guards: small letters and digits, after a letter."
        )
    return name


def name_from(stem: str) -> str:
    name = "_".join(re.findall("[a-z0-9]+", stem.lower()))
    return name if name[:1].isalpha() else f"squad_{name}".rstrip("_")


def is_taken(name: str, packaging: Packaging, runtime: dict[str, str]) -> bool:
    """By one of the runtime's files or, in C#, by a type or a member that a squad's own file names."""
    if packaging.target.suffix == ".cs" and name != DEFAULT_NAME:
        types = re.findall(r"\b(?:class|struct|enum|interface) (\w+)", "".join(runtime.values()))
        return name.replace("_", "") in map(
            str.lower, (*types, "Agents", "Plays", "Roles", "Terrain", "Math", "Func")
        )
    return packaging.tactics_file(name) in runtime
