"""The user's squad that a search begins from, and which of its agents stay as they are."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from fireteam.core.errors import InputError, suggest
from fireteam.core.files import plain_lines, read_text
from fireteam.players import SquadLike, is_named, name_of, player_of
from fireteam.scenario.model import Scenario
from fireteam.tactics.squad import Squad, as_written, check_headcount
from fireteam.tactics.tree import Agent
from fireteam.tactics.written_numbers import WrittenNumbers


def starting_point(
    source: SquadLike | None, fixed: Iterable[str | int], scenario: Scenario, keeps_text: bool = False
) -> tuple[Squad | None, list[int]]:
    """The squad with an agent for each bot, and the places of those that are fixed, by name or by number.

    With `keeps_text`, it is the squad as its author wrote it, which must have a number to tune.
    """
    names = [str(name) for name in ([fixed] if isinstance(fixed, str | int) else fixed)]
    if source is None:
        if names:
            raise InputError("Agents can be fixed only in a squad to start from. Name one.")
        return None, []
    squad = player_of(source, scenario)
    if not isinstance(squad, Squad):
        raise InputError(f"{name_of(source)}: a search can start only from tactics, as in a .squad file.")
    check_headcount(squad, scenario)
    if keeps_text:
        return _to_tune(source, squad, names, scenario)
    if len(squad.agents) < scenario.own_side.count and not squad.plays:
        (only,), numbers = squad.agents, range(1, scenario.own_side.count + 1)
        squad = replace(squad, agents=tuple(Agent(f"{only.name} {number}", only.tree) for number in numbers))
    places = sorted({_place_of(name, squad) for name in names})
    if len(places) == len(squad.agents):
        raise InputError("Every agent is fixed, so there is nothing to evolve.")
    return squad, places


def _to_tune(
    source: SquadLike, squad: Squad, fixed: list[str], scenario: Scenario
) -> tuple[Squad, list[int]]:
    if isinstance(source, os.PathLike) or (isinstance(source, str) and not is_named(source)):
        squad = as_written(squad, plain_lines(read_text(Path(source))))
    places = sorted({_place_of(name, squad) for name in fixed})
    if not WrittenNumbers(squad, scenario, places).numbers:
        raise InputError(
            f"{squad.source}: it has no numbers to tune{' outside its fixed agents' if places else ''}. "
            "Give it a test such as 'health < 50', or let the search change its shape too."
        )
    return squad, places


def _place_of(name: str, squad: Squad) -> int:
    own = [agent.name for agent in squad.agents]
    numbers = [str(number) for number in range(1, len(own) + 1)]
    for wanted, known in ((name, own), (name.lower(), [each.lower() for each in own]), (name, numbers)):
        if wanted in known:
            return known.index(wanted)
    raise InputError(f"{squad.source}: it has no agent '{name}' to fix. {suggest(name, own)}")
