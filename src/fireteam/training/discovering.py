"""`learn --discover`: inventing maneuvers into a team file, from which a stopped search carries on."""

import logging
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from fireteam.core.errors import InputError
from fireteam.core.files import write_atomically
from fireteam.scenario.model import Scenario
from fireteam.search.discovery import FOR_ANY_ODDS, NICHES, discover
from fireteam.teams.records import MAX_MANEUVERS
from fireteam.teams.team import Team
from fireteam.teams.writing import team_toml
from fireteam.training.learning import pupil_of
from fireteam.training.training_set import Opponent, TrainingSet
from fireteam.training.tuning import shortened

DEFAULT_BUDGET = 30_000
_log = logging.getLogger("fireteam")


def playbook_of(table: Path) -> Path:
    return table.with_suffix(".playbook.toml")


def with_discoveries(
    team: Team,
    scenario: Scenario,
    opponents: list[Opponent],
    budget: int,
    seed: int,
    file: Path | None,
    jobs: int | None,
) -> Team:
    if len(team.playbook.maneuvers.keys() | NICHES) > MAX_MANEUVERS:
        raise InputError(
            f"{team.source}: with {len(NICHES)} more maneuvers it would pass the limit of {MAX_MANEUVERS}."
        )
    if file and file.exists():
        begun = pupil_of(file, scenario)
        own = {
            name: each
            for name, each in begun.playbook.maneuvers.items()
            if name in team.playbook.maneuvers or name not in NICHES
        }
        begun = _playing(begun, team.common.maneuver)
        if (begun.common, begun.playbook.model_copy(update={"maneuvers": own})) != (
            team.common,
            team.playbook,
        ):
            raise InputError(f"{file}: it is another team's playbook. Move it away, or choose another file.")
        _log.info("Carrying on from %s.", file)
        team = begun
    with ExitStack() as held:
        arena, found = TrainingSet(held, [shortened(scenario)], opponents, jobs).arena(0, seed), team
        for found in discover(arena, team, budget, seed):
            _log.info("Discovered %s.", list(found.playbook.maneuvers)[-1])
            if file:
                write_atomically(
                    file, team_toml(_playing(found, FOR_ANY_ODDS), "Fireteam discovered these maneuvers.")
                )
    return found


def _playing(team: Team, maneuver: str) -> Team:
    return replace(team, common=team.common.model_copy(update={"maneuver": maneuver}))
