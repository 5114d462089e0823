"""Writing a squad out for another engine."""

import os
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from fireteam.api.own_scenario import scenario_for
from fireteam.api.sessions import session_of
from fireteam.core.errors import InputError, suggest, whole_number
from fireteam.core.limits import MAX_SEED, MAX_VECTORS
from fireteam.exports.needs import needs_of
from fireteam.exports.packaging import DEFAULT_NAME, PACKAGINGS, Packaging, checked_name, is_taken, name_from
from fireteam.exports.sources import DEFAULT_NAMESPACE, runtime_files, tactics_text
from fireteam.exports.vectors import vectors_text
from fireteam.players import SquadLike, name_of, player_of
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.scenario.model import Scenario
from fireteam.storage.export_folder import write_export
from fireteam.tactics.squad import Squad

# No keyword of C# begins with a capital.
_NAMESPACE = re.compile(r"[A-Z]\w*(\.[A-Z]\w*)*", re.ASCII)


@dataclass(frozen=True)
class Export:
    """`check` is the command that runs the vectors, from inside `out`. `needs` is what your game must do."""

    language: str
    out: Path
    files: tuple[str, ...]
    vectors: int
    check: str
    needs: dict[str, str]

    def to_dict(self) -> dict[str, object]:
        return vars(self) | {"out": str(self.out)}


def export(
    squad: SquadLike | None = None,
    *,
    side: str | None = None,
    to: str,
    out: str | os.PathLike[str],
    name: str | None = None,
    scenario: ScenarioLike | None = None,
    against: SquadLike | None = None,
    vectors: int = 1000,
    seed: int = 0,
    namespace: str = DEFAULT_NAMESPACE,
) -> Export:
    """Write a runtime, a squad's tactics, and `vectors` decisions from real games to check a copy by.

    For a file, `scenario` is by default that of the run or study which it lies in. Any other needs one,
    unless it is of version 1, which takes `juggernaut`.
    Squads of other names share one runtime. With no squad, only that is written.
    """
    language = str(to).lower()
    if language not in PACKAGINGS:
        raise InputError(f"There is no export target '{to}'. {suggest(language, PACKAGINGS)}")
    if not _NAMESPACE.fullmatch(namespace):
        raise InputError(
            f"namespace: '{namespace}' must be like MyGame.Guards, with a capital after each dot."
        )
    vectors, seed = whole_number("vectors", vectors, 1, MAX_VECTORS), whole_number("seed", seed, 0, MAX_SEED)
    packaging, out = PACKAGINGS[language], Path(out)
    if packaging.project_file and not (out / packaging.project_file).exists():
        raise InputError(
            f"{out}: it has no {packaging.project_file}. Name the folder of your game's project."
        )
    files, check, needs = runtime_files(packaging, namespace), "", {}
    if squad is not None:
        name = checked_name(_name_for(squad, packaging) if name is None else name)
        if is_taken(name, packaging, files):
            raise InputError(f"name: '{name}' is a part of the runtime. Choose another with --name.")
        scenario = load_scenario(scenario_for(squad) if scenario is None else scenario, side=side)
        player = _trees_of(squad, scenario)
        session = session_of(scenario, player, against)
        tactics = tactics_text(player, scenario, session.stage, packaging, name, namespace)
        files = {packaging.tactics_file(name): tactics} | files
        files[packaging.vectors_file(name)] = vectors_text(session, vectors, seed)
        check, needs = packaging.check_command(name), needs_of(player, scenario)
    write_export(out / packaging.home, files)
    written = tuple(PurePosixPath(packaging.home, each).as_posix() for each in files)
    return Export(language, out, written, vectors if check else 0, check, needs)


def _trees_of(squad: SquadLike, scenario: Scenario) -> Squad:
    player = player_of(squad, scenario)
    if not isinstance(player, Squad):
        raise InputError(
            f"{name_of(squad)}: only the trees of a .squad file can be exported. Other brains are programs "
            "that need the simulator's own state. Evolve a squad against this one, or for the same job."
        )
    return player


def _name_for(squad: SquadLike, packaging: Packaging) -> str:
    """In a game's project, a squad is named after its file, and a run's winner after the run."""
    if not packaging.home or not isinstance(squad, str | os.PathLike):
        return DEFAULT_NAME
    path = Path(squad).absolute()
    return name_from(path.parent.name if path.stem == "best" else path.stem)
