"""Trees as `.squad` text, which parses back to the same trees."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fireteam.tactics.instructions import Op
from fireteam.tactics.tree import Agent, Tree

FORMAT_VERSION = 1
# `a >= b` is how `not a < b` is written.
NEGATED = {"<": ">=", ">": "<=", "==": "!="}

_INDENT = "    "
_KEYWORD = re.compile("squad|agent|if|elif|else|and|or|not", re.IGNORECASE)
_LOOSEST_FIRST = (("or",), ("and",), ("not",), tuple(NEGATED), ("+", "-"), ("*", "/"))
_BINDING = {name: rank for rank, names in enumerate(_LOOSEST_FIRST) for name in names}


class Line(NamedTuple):
    kind: str  # "test", "else", "call" or "goal".
    depth: int
    text: str
    first: int  # Its instructions. A test's last one is its branch, and an else has those under it.
    last: int


def squad_text(agents: Iterable[Agent]) -> str:
    lines = [f"squad {FORMAT_VERSION}"]
    for agent in agents:
        lines += ["", f"agent {_name_text(agent.name)}:"]
        lines += [_INDENT * line.depth + line.text for line in action_lines(agent.tree, depth=1)]
    return "\n".join(lines) + "\n"


def _name_text(name: str) -> str:
    if re.fullmatch(r"(?![0-9])\w+|[0-9]+", name) and not _KEYWORD.fullmatch(name):
        return name
    escaped = (json.dumps(letter, ensure_ascii=not letter.isprintable())[1:-1] for letter in name)
    return f'"{"".join(escaped)}"'


def action_lines(tree: Tree, depth: int = 0, first: int = 0) -> Iterator[Line]:
    """`first` is the place of the tree's first instruction in its agent's code."""
    while tree.node.is_call_out:
        *position, then = tree.children
        text = " ".join([tree.node.name, *map(expression_text, position)])
        yield Line("call", depth, text, first, first + tree.size - then.size - 1)
        first, tree = first + tree.size - then.size, then
    if tree.node.op is not Op.IF:
        text = " ".join([tree.node.name, *map(expression_text, tree.children)])
        yield Line("goal", depth, text, first, first + tree.size - 1)
        return
    keyword = "if"
    while tree.node.op is Op.IF:
        condition, then, tree = tree.children
        yield Line("test", depth, f"{keyword} {expression_text(condition)}:", first, first + condition.size)
        first += condition.size + 1
        yield from action_lines(then, depth + 1, first)
        first += then.size
        keyword = "elif"
    yield Line("else", depth, "else:", first, first + tree.size - 1)
    yield from action_lines(tree, depth + 1, first)


def expression_text(tree: Tree, least_binding: int = 0) -> str:
    """A condition, position or number, in brackets if it binds more loosely than its place needs."""
    name = tree.node.name
    if not tree.children:
        return tree.prefix
    if name not in _BINDING:
        return f"{name}({', '.join(map(expression_text, tree.children))})"
    symbol = name
    if name == "not" and tree.children[0].node.name in NEGATED:
        tree = tree.children[0]
        name = tree.node.name
        symbol = NEGATED[name]
    binding = _BINDING[name]
    if name == "not":
        text = f"not {expression_text(tree.children[0], binding)}"
    else:
        left, right = tree.children
        text = f"{expression_text(left, binding)} {symbol} {expression_text(right, binding + 1)}"
    return text if binding >= least_binding else f"({text})"
