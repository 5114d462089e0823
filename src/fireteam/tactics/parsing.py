"""`.squad` text to a squad."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from lark import ParseTree, Token

from fireteam.core.errors import InputError, check_format, suggest
from fireteam.core.files import plain_lines
from fireteam.core.limits import MAX_BOTS
from fireteam.tactics.expressions import parts_of
from fireteam.tactics.instructions import MAX_PLAYS
from fireteam.tactics.node import Node, Type
from fireteam.tactics.printing import FORMAT_VERSION
from fireteam.tactics.sizes import check_lines, check_size
from fireteam.tactics.squad import Squad
from fireteam.tactics.statements import Statements
from fireteam.tactics.syntax import Source, parse_entries
from fireteam.tactics.tree import MOST_HANDICAP, Agent, Handicap, Play

_ODD_SPACE = re.compile(r"[^\S\n\t ]")
_HEADER = re.compile(r"squad\s+([1-9][0-9]{0,8})", re.IGNORECASE)


def parse(text: str, nodes: Mapping[str, Node], source_name: str) -> Squad:
    source = _source(text, source_name)
    _checked_version(source)
    check_size(source)
    return _Entries(source, nodes).squad(parse_entries(source), source_name)


def version_of(text: str, source_name: str) -> int:
    return _checked_version(_source(text, source_name))


def _source(text: str, name: str) -> Source:
    text = plain_lines(text)
    check_lines(text, name)
    return Source(name, _with_plain_spaces(text))


def _with_plain_spaces(text: str) -> str:
    while odd := _ODD_SPACE.search(text):
        text = text.replace(odd[0], " ")
    return text


def _checked_version(source: Source) -> int:
    """This comes before the syntax, which a newer format may have changed."""
    lines = (
        (number, line.partition("#")[0].strip()) for number, line in enumerate(source.text.split("\n"), 1)
    )
    number, first = next((entry for entry in lines if entry[1]), (1, ""))
    header = _HEADER.fullmatch(first)
    if not header:
        raise source.error(number, None, f"a squad file starts with the line 'squad {FORMAT_VERSION}'.")
    check_format(f"{source.name}, line {number}", int(header[1]), FORMAT_VERSION)
    return int(header[1])


class _Entries(Statements):
    """A file's agents, plays and handicap."""

    def squad(self, entries: Iterable[ParseTree], source_name: str) -> Squad:
        agents: dict[str, Agent] = {}
        plays: list[tuple[Play, list[Token]]] = []
        handicaps: list[Handicap] = []
        for entry in entries:
            self.size, (word, *rest) = 0, parts_of(entry)
            if entry.data == "play":
                plays.append(self._play(word, rest, [play.name for play, _ in plays]))
            elif entry.data == "handicap" and handicaps:
                raise self.error(entry, "a squad has one handicap line.")
            elif entry.data == "handicap":
                handicaps.append(self._handicap(parts_of(entry)))
            elif (name := self.text(word)) in agents:
                raise self.error(word, f"there is already an agent or a role called {word}.")
            else:
                agents[name] = Agent(name, self.block(rest[0], 1))
        if not agents:
            raise InputError(f"{source_name}: it needs at least one 'agent NAME:' or 'role NAME:'.")
        cast = tuple(
            replace(play, roles=tuple(self._role(word, agents) for word in words)) for play, words in plays
        )
        return Squad(tuple(agents.values()), source_name, cast, *handicaps)

    def _play(self, word: Token, parts: list[Any], taken: list[str]) -> tuple[Play, list[Token]]:
        """Its roles are left as words, since they may be written further down."""
        play, roles = Play(self.text(word), ()), [part for part in parts if isinstance(part, Token)]
        if play.name in taken:
            raise self.error(word, f"there is already a play called {word}.")
        if len(taken) == MAX_PLAYS or len(roles) > MAX_BOTS:
            raise self.error(
                word, f"a squad has at most {MAX_PLAYS} plays, each of at most {MAX_BOTS} roles."
            )
        options = parts[: -len(roles)]
        if len({option.data for option in options}) < len(options):
            raise self.error(options[-1], "a play has one 'weight' and one 'when' at most.")
        for option in options:
            if option.data == "when":
                play = replace(play, condition=self.expression(option.children[0], Type.CONDITION, 2))
            else:
                play = replace(play, weight=self.expression(option.children[0], Type.NUMBER, 1).value)
        return play, roles

    def _role(self, word: Token, agents: Mapping[str, Agent]) -> str:
        name = self.text(word)
        for known in [name] if name in agents else (each for each in agents if each.lower() == name.lower()):
            return known
        raise self.error(word, f"there is no role called {word}. {suggest(name, agents)}")

    def _handicap(self, parts: list[Token]) -> Handicap:
        values, limits = dict[str, float](), MOST_HANDICAP._asdict()
        for word, number in zip(parts[::2], parts[1::2], strict=True):
            name, value = word.lower(), float(number)
            if name not in limits:
                raise self.error(word, f"a handicap has no '{word}'. {suggest(name, limits)}")
            if name in values:
                raise self.error(word, f"'{word}' is given twice.")
            if value > limits[name]:
                raise self.error(number, f"'{word}' goes up to {limits[name]}.")
            if name == "firing" and not (value.is_integer() and value >= 1):
                raise self.error(number, "'firing' is how many may fire at once: a whole number from 1.")
            values[name] = value
        return Handicap(**values)
