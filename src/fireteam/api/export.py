"""Writing a squad out for another engine."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from fireteam.api.sessions import session_of
from fireteam.core.errors import InputError, suggest, whole_number
from fireteam.core.limits import MAX_SEED, MAX_VECTORS
from fireteam.exports.sources import DEFAULT_NAMESPACE, source_files
from fireteam.exports.targets import TARGETS
from fireteam.exports.vectors import vectors_text
from fireteam.players import SquadLike, name_of, player_of
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.storage.export_folder import write_export
from fireteam.storage.run_results import scenario_of_run
from fireteam.storage.study_folder import scenario_of_study
from fireteam.tactics.squad import Squad

_VECTORS = "vectors.txt"
# No keyword of C# begins with a capital.
_NAMESPACE = re.compile(r"[A-Z]\w*(\.[A-Z]\w*)*", re.ASCII)


@dataclass(frozen=True)
class Export:
    """`check` is the command that runs the vectors, from inside `out`."""

    language: str
    out: Path
    files: tuple[str, ...]
    vectors: int
    check: str

    def to_dict(self) -> dict[str, object]:
        return vars(self) | {"out": str(self.out)}


def export(
    squad: SquadLike,
    *,
    side: str | None = None,
    to: str,
    out: str | os.PathLike[str],
    scenario: ScenarioLike | None = None,
    against: SquadLike | None = None,
    vectors: int = 1000,
    seed: int = 0,
    namespace: str = DEFAULT_NAMESPACE,
) -> Export:
    """Write a squad's tactics, a runtime, and `vectors` decisions from real games to check a copy by.

    For a file, `scenario` is by default that of the run or study which it lies in, or else `juggernaut`.
    """
    language = str(to).lower()
    if language not in TARGETS:
        raise InputError(f"There is no export target '{to}'. {suggest(language, TARGETS)}")
    if not _NAMESPACE.fullmatch(namespace):
        raise InputError(
            f"namespace: '{namespace}' must be like MyGame.Guards, with a capital after each dot."
        )
    vectors, seed = whole_number("vectors", vectors, 1, MAX_VECTORS), whole_number("seed", seed, 0, MAX_SEED)
    scenario = load_scenario(scenario_for(squad) if scenario is None else scenario, side=side)
    player = player_of(squad, scenario)
    if not isinstance(player, Squad):
        raise InputError(
            f"{name_of(squad)}: only the trees of a .squad file can be exported. Other brains are programs "
            "that need the simulator's own state. Evolve a squad against this one, or for the same job."
        )
    session = session_of(scenario, player, against)
    files = source_files(player, scenario, session.stage.rules, language, namespace)
    files[_VECTORS] = vectors_text(session, vectors, seed)
    write_export(Path(out), files)
    return Export(language, Path(out), tuple(files), vectors, TARGETS[language].check_command)


def scenario_for(squad: SquadLike) -> str:
    if isinstance(squad, Squad):
        raise InputError("scenario: name the one that the squad is for, since its figures are exported too.")
    path = Path(squad) if isinstance(squad, str | os.PathLike) else None
    return str((path and (scenario_of_run(path) or scenario_of_study(path))) or "juggernaut")
