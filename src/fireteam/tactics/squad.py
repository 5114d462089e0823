"""A squad: one named tree of tactics for each agent."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from fireteam.core.errors import InputError
from fireteam.core.outputs import SQUAD, save_output
from fireteam.scenario.model import Scenario
from fireteam.tactics.printing import squad_text
from fireteam.tactics.tree import Agent, Tree


@dataclass(frozen=True, slots=True)
class Squad:
    """Tactics for a side. `str(squad)` is its `.squad` text."""

    agents: tuple[Agent, ...]
    source: str = field(default="squad", compare=False)  # Its name in error messages.

    @property
    def size(self) -> int:
        """Nodes in all of its trees: the GP paper's Length."""
        return sum(agent.tree.size for agent in self.agents)

    def save(self, path: str | os.PathLike[str]) -> None:
        save_output(path, SQUAD, str(self))

    def __str__(self) -> str:
        return squad_text(self.agents)


def numbered_squad(trees: Iterable[Tree]) -> Squad:
    return Squad(tuple(Agent(str(number), tree) for number, tree in enumerate(trees, start=1)))


def with_trees(squad: Squad, trees: Mapping[int, Tree]) -> Squad:
    """The same names, with other tactics for the agents at some places."""
    return Squad(
        tuple(Agent(agent.name, trees.get(place, agent.tree)) for place, agent in enumerate(squad.agents))
    )


def prefixes_of(squad: Squad) -> list[str]:
    return [agent.tree.prefix for agent in squad.agents]


def check_headcount(squad: Squad, scenario: Scenario, side: str | None = None) -> None:
    """A squad plays a side, by default the scenario's own, with an agent for each bot or one for them all."""
    side = scenario.side_name if side is None else side
    agents, bots = len(squad.agents), scenario.sides[side].count
    if agents not in (1, bots):
        raise InputError(
            f"{squad.source}: it has {agents} agents, but the side '{side}' has {bots}. "
            f"Give it {bots}, or one for all to follow, or use --set sides.{side}.count={agents}."
        )
