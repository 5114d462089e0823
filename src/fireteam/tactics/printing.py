"""Trees as `.squad` text, which parses back to the same trees."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fireteam.bot.intent import GoalKind
from fireteam.tactics.instructions import Op
from fireteam.tactics.node import Need, Node
from fireteam.tactics.tree import Agent, Handicap, Play, Tree, number_text

FORMAT_VERSION = 2
# `a >= b` is how `not a < b` is written.
NEGATED = {"<": ">=", ">": "<=", "==": "!="}

TAKES_FROM = ("peek", "suppress")
_INDENT = "    "
_KEYWORD = re.compile("squad|agent|if|elif|else|and|or|not", re.IGNORECASE)
_LOOSEST_FIRST = (("or",), ("and",), ("not",), tuple(NEGATED), ("+", "-"), ("*", "/"))
_BINDING = {name: rank for rank, names in enumerate(_LOOSEST_FIRST) for name in names}


class Line(NamedTuple):
    kind: str  # "test", "else", "call", "say", "manner" or "goal".
    depth: int
    text: str
    first: int  # Its instructions. A test's last one is its branch, and an else has those under it.
    last: int


def squad_text(agents: Sequence[Agent], plays: Sequence[Play], handicap: Handicap) -> str:
    """A squad that needs nothing of version 2 says version 1, so that older releases can read it too."""
    is_new = (
        plays
        or any(handicap)
        or any(agent.tree.uses(Need.DRILLS) or agent.tree.uses(Op.SAY) for agent in agents)
    )
    lines = [f"squad {FORMAT_VERSION if is_new else 1}"]
    if any(handicap):
        lines += ["", handicap_text(handicap)]
    for agent in agents:
        lines += ["", f"{'role' if plays else 'agent'} {_name_text(agent.name)}:"]
        lines += [_INDENT * line.depth + line.text for line in action_lines(agent.tree, depth=1)]
    return "\n".join([*lines, *([""] if plays else []), *map(play_text, plays)]) + "\n"


def handicap_text(handicap: Handicap) -> str:
    parts = (f"{name} {number_text(float(value))}" for name, value in handicap._asdict().items() if value)
    return f"handicap {', '.join(parts)}"


def play_text(play: Play) -> str:
    head = [f"play {_name_text(play.name)}"]
    head += [f"weight {number_text(float(play.weight))}"] if play.weight != 1 else []
    head += [f"when {expression_text(play.condition)}"] if play.condition else []
    return f"{', '.join(head)}: {', '.join(map(_name_text, play.roles))}"


def _name_text(name: str) -> str:
    is_plain = re.fullmatch(r"(?![0-9])\w+|[0-9]+", name) and not _KEYWORD.fullmatch(name)
    return name if is_plain else _quoted(name)


def _quoted(text: str) -> str:
    escaped = (json.dumps(letter, ensure_ascii=not letter.isprintable())[1:-1] for letter in text)
    return f'"{"".join(escaped)}"'


def _words(node: Node, arguments: Sequence[Tree]) -> str:
    """A goal, or a node that leads on to an action, with what it takes."""
    if node.op is Op.SAY:
        return f"say {_quoted(node.subject)}"
    if node.is_goal(GoalKind.PATROL):
        return f"patrol {_name_text(node.subject)}"
    return " ".join(
        [node.name, *(["from"] if node.name in TAKES_FROM else []), *map(expression_text, arguments)]
    )


def _manners_on(tree: Tree) -> tuple[list[str], Tree]:
    """The manners at the top of a tree, and what they lead to."""
    manners = []
    while tree.node.is_manner:
        manners.append(_words(tree.node, tree.children[:-1]))
        tree = tree.children[-1]
    return manners, tree


def action_lines(tree: Tree, depth: int = 0, first: int = 0) -> Iterator[Line]:
    """`first` is the place of the tree's first instruction in its agent's code."""
    while tree.node.op is not Op.IF:
        manners, then = _manners_on(tree)
        if then.node.op is Op.GOAL:
            text = f"{_words(then.node, then.children)} {', '.join(manners)}".rstrip()
            yield Line("goal", depth, text, first, first + tree.size - 1)
            return
        kind, text = "manner", ", ".join(manners)
        if not manners:
            kind, then = "say" if tree.node.op is Op.SAY else "call", tree.children[-1]
            text = _words(tree.node, tree.children[:-1])
        yield Line(kind, depth, text, first, first + tree.size - then.size - 1)
        first, tree = first + tree.size - then.size, then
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
    if tree.node.op is Op.WISH:
        return _query_text(tree)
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


def _query_text(tree: Tree) -> str:
    wishes = []
    while tree.node.op is Op.WISH:
        wishes.append(" ".join([tree.node.name, *map(expression_text, tree.children[1:])]))
        tree = tree.children[0]
    near = [] if tree.node.name == "here" else [f"near {expression_text(tree)}"]
    return f"spot({', '.join([*wishes, *near])})"
