"""A player as a run, a study or a table keeps it: whole, and with no path in it."""

from dataclasses import replace
from typing import Any, Self

from pydantic import Field

from fireteam.core.errors import InputError
from fireteam.match.lineups import Player
from fireteam.scenario.fields import Table
from fireteam.scenario.model import Scenario
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.parsing import parse
from fireteam.tactics.squad import Squad, identity_of_squad
from fireteam.teams.settings import Brain, Playbook
from fireteam.teams.team import Team, own_playbook, shipped_playbook, with_shipped

_COMMON = 0  # Agents are numbered from 1.


class StoredPlayer(Table):
    """A player in stored form. Exactly one of `squad`, `brains` and `function` is set."""

    name: str
    squad: str = ""  # The text of its .squad file.
    function: str = ""  # Only enough to tell it from another, since code is never stored.
    # A team's brains by agent number. The brain for all other agents is under 0.
    brains: dict[int, dict[str, Any]] = Field(default={})
    playbook: Playbook | None = None  # The entries that are not as shipped.
    tactics: tuple[str, ...] = ()  # The squads that brains call 1.squad, 2.squad and so on.
    choices: tuple[str, ...] = ()

    @classmethod
    def of(cls, player: Player, name: str) -> Self:
        if isinstance(player, Squad):
            return cls(name=name, squad=str(player))
        if not isinstance(player, Team):
            return cls(name=name, function=str(player))
        team = with_numbered_tactics(player)
        brains = {_COMMON: team.common, **team.apart}
        return cls(
            name=name,
            brains={number: brain.model_dump(exclude_defaults=True) for number, brain in brains.items()},
            playbook=None if team.playbook == shipped_playbook() else own_playbook(team.playbook),
            tactics=tuple(map(str, team.tactics.values())),
            choices=team.choices,
        )

    def player(self, scenario: Scenario) -> Squad | Team:
        if self.function:
            raise InputError(f"{self.name}: a function or a policy is not stored, so pass it again.")
        if self.squad:
            return parse(self.squad, nodes_for(scenario), self.name)
        try:
            brains = {number: Brain.model_validate(keys) for number, keys in self.brains.items()}
            common = brains.pop(_COMMON)
        except (ValueError, KeyError):
            raise InputError(f"{self.name}: its stored copy is damaged. Name it again.") from None
        tactics = {
            _file_name(number): parse(text, nodes_for(scenario), self.name)
            for number, text in enumerate(self.tactics, 1)
        }
        team = Team(
            common, brains, with_shipped(self.playbook or Playbook()), tactics, self.choices, source=self.name
        )
        for key, problem in team.problems():
            raise InputError(f"{self.name}: {key}: {problem}")
        return team

    def identity(self, scenario: Scenario) -> object:
        return self.function or identity_of(self.player(scenario))


def identity_of(player: Player) -> object:
    """Everything that decides how a player plays, as JSON. The names of its agents and files are left out."""
    if isinstance(player, Squad):
        return identity_of_squad(player)
    return with_numbered_tactics(player).identity if isinstance(player, Team) else str(player)


def with_numbered_tactics(team: Team) -> Team:
    """The same team, with numbers in place of the paths of its .squad files."""
    names = {path: _file_name(number) for number, path in enumerate(team.tactics, 1)}

    def renamed(brain: Brain) -> Brain:
        return brain.model_copy(update={"brain": names.get(brain.brain, brain.brain)})

    return replace(
        team,
        common=renamed(team.common),
        apart={number: renamed(brain) for number, brain in team.apart.items()},
        tactics={names[path]: squad for path, squad in team.tactics.items()},
    )


def _file_name(number: int) -> str:
    return f"{number}.squad"
