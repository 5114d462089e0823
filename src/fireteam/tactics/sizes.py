"""Refusing `.squad` text that is plainly past the limits, before the slow work of parsing it."""

import re
from collections import Counter

from fireteam.core.errors import InputError
from fireteam.core.limits import MAX_BOTS, MAX_TREE_NODES
from fireteam.tactics.instructions import MAX_PLAYS
from fireteam.tactics.syntax import Source

TOO_MANY_NODES = f"this agent's tactics pass the limit of {MAX_TREE_NODES:,} nodes."

_MOST_LINES = 2 * MAX_TREE_NODES * MAX_BOTS
_MOST_MARKS = 6 * MAX_TREE_NODES  # In one agent. No tree within the limits needs more.
_LONGEST_WORD = 1000
_MOST_ENTRIES = {"agent": MAX_BOTS, "entry": MAX_PLAYS + 1}
_MOST_IN_AN_AGENT = {"node": MAX_TREE_NODES, "mark": _MOST_MARKS}

# A rough lexer. Whatever it calls a node becomes one, so it never counts more than the parser would.
_TOKEN = re.compile(
    rf"""
    (?: \s++ | \#[^\n]*+ )*+
    (?: (?: agent | ^role ) \b [\t ]*+ (?P<agent> [\w.]++ | "(?:[^"\\\n]|\\.){{0,{_LONGEST_WORD}}}+ "? | )
      | (?P<entry> ^ (?: play | handicap ) \b )
      | (?P<mark> (?: else | from | near | spot | patrol ) \b
                | "(?:[^"\\\n]|\\.){{0,{_LONGEST_WORD}}}+" | squad \s++ [0-9]++ | [-(),:] )
      | (?P<node> [0-9.]++ (?: e[-+]?[0-9]++ )? | \w++ | [<>=!]=? | [+*/] )
      | (?P<stray> "[^\n]*+ | . | \Z )
    )
    """,
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)


def check_lines(text: str, source_name: str) -> None:
    if text.count("\n") > _MOST_LINES:
        raise InputError(f"{source_name}: a squad has at most {_MOST_LINES:,} lines.")


def check_size(source: Source) -> None:
    entries: Counter[str] = Counter()
    counts: Counter[str] = Counter()
    for token in _TOKEN.finditer(source.text):
        kind = str(token.lastgroup)
        start, end = token.span(kind)
        if end - start > _LONGEST_WORD:
            raise _error(source, start, f"a name or a number has at most {_LONGEST_WORD:,} characters.")
        if kind == "stray":
            return  # The parser stops here too, and says why.
        if kind in _MOST_ENTRIES:
            entries[kind] += 1
            counts.clear()
            if entries[kind] > _MOST_ENTRIES[kind]:
                raise _error(source, start, f"a squad has at most {MAX_BOTS} agents, and {MAX_PLAYS} plays.")
            continue
        counts[kind] += 1
        if counts[kind] > _MOST_IN_AN_AGENT[kind]:
            raise _error(source, start, TOO_MANY_NODES)


def _error(source: Source, place: int, message: str) -> InputError:
    line = source.text.count("\n", 0, place) + 1
    return source.error(line, place - source.text.rfind("\n", 0, place), message)
