"""The scenario that a squad's file is for, when none is named."""

import os
from pathlib import Path

from fireteam.core.errors import InputError
from fireteam.core.files import read_text
from fireteam.players import SquadLike
from fireteam.storage.run_results import scenario_of_run
from fireteam.storage.study_folder import scenario_of_study
from fireteam.tactics.parsing import version_of
from fireteam.tactics.squad import Squad

USUAL_SCENARIO = "juggernaut"


def scenario_for(squad: SquadLike, *, is_exported: bool = True) -> str:
    """That of its run or study. Version 2 of the language is mostly for other games than the usual one.

    A study of format 1 holds no rules. The usual ones will do to read its winners, but not to ship them.
    """
    if isinstance(squad, Squad):
        raise InputError("scenario: name the one that the squad is for, since its figures are exported too.")
    if not isinstance(squad, str | os.PathLike):
        return USUAL_SCENARIO
    path = Path(squad)
    if of_run := scenario_of_run(path):
        return str(of_run)
    if (of_study := scenario_of_study(path)) and of_study.is_file():
        return str(of_study)
    if of_study and is_exported:
        raise InputError(
            f"{path}: its study does not hold the rules that it was made for. Name the scenario."
        )
    if path.suffix.lower() == ".squad" and version_of(read_text(path), str(path)) > 1:
        raise InputError(f"{path}: name the game that this squad is for, as in --scenario guards.")
    return USUAL_SCENARIO
