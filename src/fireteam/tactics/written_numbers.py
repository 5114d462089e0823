"""The constants and weights in a squad's text, and that text with others in their places."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from lark import ParseTree, Token

from fireteam.scenario.model import Scenario
from fireteam.tactics.expressions import parts_of
from fireteam.tactics.node import Range
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.parsing import parse
from fireteam.tactics.squad import Squad, as_written
from fireteam.tactics.syntax import Source, parse_entries
from fireteam.tactics.tree import number_text

Values = tuple[float, ...]  # One for each number of a text, in the order written.

_ODD_SPACE = re.compile(r"[^\S\n\t ]")  # The parser reads each of these as a space.


class WrittenNumber(NamedTuple):
    """One number of a text. A minus sign before it is no part of it."""

    start: int
    spelling: str
    is_weight: bool
    reading: Range | None  # The range of the reading that it is compared with, if any.

    @property
    def value(self) -> float:
        return float(self.spelling)


class WrittenNumbers:
    """The numbers that may be tuned in `str(squad)`, leaving out the agents at the `fixed` places."""

    def __init__(self, squad: Squad, scenario: Scenario, fixed: Collection[int] = ()) -> None:
        self._text, self._scenario, self._nodes = str(squad), scenario, nodes_for(scenario)
        self._fixed, self._has_rival_plays = fixed, sum(play.weight > 0 for play in squad.plays) > 1
        self.numbers = sorted(self._in_text(self._text), key=lambda number: number.start)
        self.values: Values = tuple(number.value for number in self.numbers)

    def squad(self, values: Sequence[float]) -> Squad:
        """The squad with these values, which prints as the same text but for those that differ."""
        text = self._text
        for number, value in reversed(list(zip(self.numbers, values, strict=True))):
            if value != number.value:
                before, after = text[: number.start], text[number.start + len(number.spelling) :]
                gap = " " if before[-1].isalpha() else ""  # As in `for.5`, where a digit would join the word.
                text = before + gap + number_text(value) + after
        return as_written(parse(text, self._nodes, "squad"), text)

    def values_of(self, squad: Squad) -> Values:
        """The inverse of `squad`."""
        return tuple(each.value for each in sorted(self._in_text(str(squad)), key=lambda each: each.start))

    def _in_text(self, text: str) -> Iterator[WrittenNumber]:
        entries = list(parse_entries(Source("squad", _ODD_SPACE.sub(" ", text))))
        for place, agent in enumerate(entry for entry in entries if entry.data == "agent"):
            if place not in self._fixed:
                yield from self._within(parts_of(agent)[1])
        for play in (entry for entry in entries if entry.data == "play"):
            for option in (part for part in parts_of(play) if not isinstance(part, Token)):
                # A weight of 0 switches a play off, and a lone play is drawn whatever its weight.
                if option.data == "when" or (self._has_rival_plays and float(parts_of(option)[0]) > 0):
                    yield from self._within(option)

    def _within(self, syntax: ParseTree) -> Iterator[WrittenNumber]:
        for branch in syntax.iter_subtrees():
            words = [part for part in branch.children if isinstance(part, Token)]
            if branch.data == "goal" and words and words[0].lower() == "patrol":
                continue  # A number here is the name of a route.
            for word in (each for each in words if each.type == "NUMBER"):
                yield WrittenNumber(
                    word.start_pos or 0, str(word), branch.data == "weight", self._range(words)
                )

    def _range(self, words: Sequence[Token]) -> Range | None:
        if any(word.type == "COMPARE" for word in words):
            for node in (self._nodes.get(word.lower()) for word in words):
                if node and node.range:
                    return node.range(self._scenario, node.operand)
        return None
