"""A squad: one named tree of tactics for each agent."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from fireteam.core.files import write_atomically
from fireteam.tactics.printing import squad_text
from fireteam.tactics.tree import Agent, Tree


@dataclass(frozen=True, slots=True)
class Squad:
    """Tactics for a side. `str(squad)` is its `.squad` text."""

    agents: tuple[Agent, ...]

    @property
    def size(self) -> int:
        """Nodes in all of its trees: the GP paper's Length."""
        return sum(agent.tree.size for agent in self.agents)

    def save(self, path: str | os.PathLike[str]) -> None:
        write_atomically(Path(path), str(self))

    def __str__(self) -> str:
        return squad_text(self.agents)


def numbered_squad(trees: Iterable[Tree]) -> Squad:
    return Squad(tuple(Agent(str(number), tree) for number, tree in enumerate(trees, start=1)))
