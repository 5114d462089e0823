"""Barks: what a bot says as its tactics enter a `say` line. They are read from the trail."""

from typing import NamedTuple

from fireteam.bot.trail import FIRST_SPOT_LABEL
from fireteam.jit.records import as_numpy
from fireteam.match.lineups import agent_at, squad_at
from fireteam.match.session import Session
from fireteam.tactics.instructions import Op
from fireteam.tactics.tree import Tree

_Lines = dict[int, str]  # What a tree can say, by the label of each `say`.


class Bark(NamedTuple):
    tick: int  # From which it shows.
    bot: int
    text: str


class Barks:
    """For one game, whose trail is being kept."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._trail = session.world.journal.trail
        lines = {bot: list(map(_lines_of, _trees_of(session, bot))) for bot in range(len(session.bots))}
        self._lines = {bot: by_role for bot, by_role in lines.items() if any(by_role)}
        self._passed: dict[
            int, list[tuple[int, int, int]]
        ] = {}  # Life, role and label, at its last decision.

    def listen(self) -> list[Bark]:
        """Those of the tick that was just played. A line that is passed again and again is said once."""
        session = self._session
        if not self._lines or (session.tick - 1) % session.stage.rules.think_ticks:
            return []
        notes = as_numpy(self._trail.notes)[: self._trail.note_count]
        notes = notes[notes["label"] < FIRST_SPOT_LABEL]
        barks = []
        for bot in self._lines:
            labels = notes["label"][notes["bot"] == bot].tolist()
            # One that keeps to a goal leaves no notes, and has not left its line.
            if labels and session.bots["alive"][bot] and (said := self._newly_said(bot, labels)):
                barks.append(Bark(session.tick, bot, " ".join(said)))
        return barks

    def _newly_said(self, bot: int, labels: list[int]) -> list[str]:
        mind, life = self._session.match.minds[bot], int(self._session.bots["deaths"][bot])
        role = int(mind.casting.role) if mind.seat.play_count else 0
        lines, before = self._lines[bot][role], self._passed.get(bot, [])
        passed = self._passed[bot] = [(life, role, label) for label in labels if label in lines]
        return [lines[key[-1]] for key in passed if key not in before]


def _trees_of(session: Session, bot: int) -> list[Tree]:
    """The tree of each role that it may be given, or its only one, or none."""
    player, place = session.player_of(bot)
    if agent := agent_at(player, place):
        return [agent.tree]
    squad = squad_at(player, place)
    return [role.tree for role in squad.agents] if squad else []


def _lines_of(tree: Tree) -> _Lines:
    parts = tree.in_running_order() if tree.uses(Op.SAY) else ()
    return {label: part.node.subject for label, part in enumerate(parts) if part.node.op is Op.SAY}
