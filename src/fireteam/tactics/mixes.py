"""Squads as plays: one squad written with roles, and a mix that draws one of several for each game."""

from collections.abc import Sequence

from fireteam.scenario.opponents import PLAYERS
from fireteam.tactics.squad import Squad
from fireteam.tactics.tree import Agent, Play, Tree


def mix_of(squads: Sequence[Squad], weights: Sequence[float]) -> Squad:
    """A play for each squad, which must have none of its own. A tree that several agents have is one role."""
    names: dict[Tree, str] = {}
    plays = []
    for number, (squad, weight) in enumerate(zip(squads, weights, strict=True), start=1):
        roles = tuple(names.setdefault(agent.tree, f"role_{len(names) + 1}") for agent in squad.agents)
        plays.append(Play(f"play_{number}", roles if len(set(roles)) > 1 else roles[:1], weight))
    return Squad(tuple(Agent(name, tree) for tree, name in names.items()), plays=tuple(plays))


def as_play(squad: Squad) -> Squad:
    """It then fits any side, and its first roles are filled again when their bots fall."""
    return mix_of([squad], [1.0])


def styles_of(squad: Squad) -> list[Squad]:
    """Each stand-in by itself if the squad is `players`, and otherwise the squad."""
    if squad.source != PLAYERS:
        return [squad]
    return [Squad((role,), f"player:{role.name}") for role in squad.agents]


def line_count(squad: Squad) -> int:
    """Of its text, blank lines too."""
    return str(squad).count("\n")
