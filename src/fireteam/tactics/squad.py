"""A squad: one named tree of tactics for each agent."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from fireteam.bot.belief import NONE
from fireteam.core.errors import InputError
from fireteam.core.limits import MAX_BOTS
from fireteam.core.outputs import SQUAD, save_output
from fireteam.scenario.model import Scenario
from fireteam.tactics.node import Need, Node
from fireteam.tactics.printing import squad_text
from fireteam.tactics.tree import Agent, Handicap, Play, Tree

_NO_HANDICAP = Handicap()
_NUMBERS = [str(number + 1) for number in range(MAX_BOTS)]


@dataclass(frozen=True, slots=True)
class Squad:
    """Tactics for a side. `str(squad)` is its `.squad` text."""

    agents: tuple[Agent, ...]
    source: str = field(default="squad", compare=False)  # Its name in error messages.
    plays: tuple[Play, ...] = ()  # With any, its agents are roles, which a play gives out.
    handicap: Handicap = _NO_HANDICAP
    # The text that it prints as, if `as_written` gave it one. A changed copy does not inherit it.
    _text: str = field(default="", init=False, compare=False, repr=False)

    @property
    def trees(self) -> list[Tree]:
        """Each agent's, and each play's condition."""
        return [agent.tree for agent in self.agents] + [
            play.condition for play in self.plays if play.condition
        ]

    @property
    def size(self) -> int:
        """Nodes in all of its trees: the GP paper's Length."""
        return sum([tree.size for tree in self.trees])

    def save(self, path: str | os.PathLike[str]) -> None:
        save_output(path, SQUAD, str(self))

    def __str__(self) -> str:
        return self._text or squad_text(self.agents, self.plays, self.handicap)


def as_written(squad: Squad, text: str) -> Squad:
    """A copy that prints as `text`, which the squad was parsed from, with its comments and its layout."""
    copy = replace(squad)
    object.__setattr__(copy, "_text", text)
    return copy


def numbered_squad(trees: Iterable[Tree]) -> Squad:
    return Squad(tuple(map(Agent, _NUMBERS, trees)))


def with_trees(squad: Squad, trees: Mapping[int, Tree]) -> Squad:
    """The same names, with other tactics for the agents at some places."""
    agents = tuple(
        Agent(agent.name, trees.get(place, agent.tree)) for place, agent in enumerate(squad.agents)
    )
    return Squad(agents, plays=squad.plays, handicap=squad.handicap)


def prefixes_of(squad: Squad) -> list[str]:
    return [agent.tree.prefix for agent in squad.agents]


def identity_of_squad(squad: Squad) -> list[object]:
    """All that decides how it plays, as JSON. It is stored, so later parts count only when in use."""
    places = {agent.name: place for place, agent in enumerate(squad.agents)}
    plays = [
        [play.weight, play.condition.prefix if play.condition else "", [places[role] for role in play.roles]]
        for play in squad.plays
    ]
    extras = [{"plays": plays, "handicap": list(squad.handicap)}] if plays or any(squad.handicap) else []
    return [*prefixes_of(squad), *extras]


def on_level_of(tree: Tree, nodes: Mapping[str, Node]) -> Tree:
    """The tree with another level's numbers for markers and routes. One that the level lacks is unknown."""
    if not tree.uses(Need.LANDMARKS):
        return tree
    node = tree.node
    if Need.LANDMARKS in node.needs:
        node = nodes.get(node.name, replace(node, operand=NONE))
    return Tree(node, tuple(on_level_of(child, nodes) for child in tree.children))


def check_headcount(squad: Squad, scenario: Scenario, side: str | None = None) -> None:
    """A squad plays a side, by default the scenario's own, with an agent for each bot or one for them all.

    One with plays fits any side.
    """
    side = scenario.side_name if side is None else side
    agents, bots = len(squad.agents), scenario.sides[side].count
    if agents not in (1, bots) and not squad.plays:
        raise InputError(
            f"{squad.source}: it has {agents} agents, but the side '{side}' has {bots}. "
            f"Give it {bots}, or one for all to follow, or use --set sides.{side}.count={agents}."
        )
