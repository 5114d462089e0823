"""`.squad` text to typed trees."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from lark import ParseTree, Token

from fireteam.core.errors import InputError, check_format, suggest
from fireteam.core.files import plain_lines
from fireteam.core.limits import MAX_TREE_DEPTH, MAX_TREE_NODES
from fireteam.tactics.instructions import LARGEST, Op
from fireteam.tactics.node import Node, Type
from fireteam.tactics.printing import FORMAT_VERSION, NEGATED
from fireteam.tactics.sizes import TOO_MANY_NODES, check_lines, check_size
from fireteam.tactics.squad import Squad
from fireteam.tactics.syntax import Source, parse_agents
from fireteam.tactics.tree import Agent, Tree, branch, constant

_PLAIN = {negated: plain for plain, negated in NEGATED.items()}
_A_TYPE = {
    Type.ACTION: "an action",
    Type.CONDITION: "a condition",
    Type.POSITION: "a position",
    Type.ENVIRONMENT: "a number",
    Type.NUMBER: "a number",
}
_ODD_SPACE = re.compile(r"[^\S\n\t ]")
_HEADER = re.compile(r"squad\s+([1-9][0-9]{0,8})", re.IGNORECASE)


def parse(text: str, nodes: Mapping[str, Node], source_name: str) -> Squad:
    text = plain_lines(text)
    check_lines(text, source_name)
    source = Source(source_name, _with_plain_spaces(text))
    _check_version(source)
    check_size(source)
    return _Builder(source, nodes).squad(parse_agents(source))


def _with_plain_spaces(text: str) -> str:
    while odd := _ODD_SPACE.search(text):
        text = text.replace(odd[0], " ")
    return text


def _check_version(source: Source) -> None:
    """This comes before the syntax, which a newer format may have changed."""
    lines = (
        (number, line.partition("#")[0].strip()) for number, line in enumerate(source.text.split("\n"), 1)
    )
    number, first = next((entry for entry in lines if entry[1]), (1, ""))
    header = _HEADER.fullmatch(first)
    if not header:
        raise source.error(number, None, f"a squad file starts with the line 'squad {FORMAT_VERSION}'.")
    check_format(f"{source.name}, line {number}", int(header[1]), FORMAT_VERSION)


class _Builder:
    """Checks names, types and limits on the way down a parse tree."""

    def __init__(self, source: Source, nodes: Mapping[str, Node]) -> None:
        self._source = source
        self._nodes = nodes
        self._size = 0

    def squad(self, entries: Iterable[ParseTree]) -> Squad:
        agents: dict[str, Agent] = {}
        for entry in entries:
            word, block = _children(entry)
            name = self._agent_name(word)
            if name in agents:
                raise self._error(word, f"there is already an agent called {word}.")
            self._size = 0
            agents[name] = Agent(name, self._block(block, 1))
        return Squad(tuple(agents.values()), self._source.name)

    def _agent_name(self, word: Token) -> str:
        if word.type != "STRING":
            return str(word)
        try:
            return str(json.loads(word, strict=False)).encode().decode()
        except ValueError:
            raise self._error(word, "a backslash in a name is written as two.") from None

    def _block(self, block: ParseTree, depth: int) -> Tree:
        return self._action(_children(block), depth)

    def _action(self, lines: list[Any], depth: int) -> Tree:
        first, *rest = lines
        node = self._nodes.get(first.children[0].lower()) if first.data == "goal" else None
        if node and node.is_call_out:
            return self._call_out(node, first, rest, depth)
        tree = self._goal(first, depth) if first.data == "goal" else self._choice(first, depth)
        if rest:
            raise self._error(
                rest[0], "this can never run: a block ends at its one action. Use 'if' and 'else'."
            )
        return tree

    def _call_out(self, node: Node, line: ParseTree, rest: list[Any], depth: int) -> Tree:
        name, argument = _children(line)
        head = replace(node, children=node.children[:-1])
        self._count(name, depth)
        position = self._arguments(name, head, [] if argument is None else [argument], depth)
        if not rest:
            raise self._error(name, f"'{name}' is not a goal, so an action must follow on the next line.")
        return Tree(node, (*position, self._action(rest, depth + 1)))

    def _goal(self, goal: ParseTree, depth: int) -> Tree:
        name, argument = _children(goal)
        return self._apply(name, [] if argument is None else [argument], Type.ACTION, depth)

    def _choice(self, choice: ParseTree, depth: int) -> Tree:
        *arms, otherwise = _children(choice)
        built = []
        for arm in arms:
            self._count(arm, depth)
            depth += 1
            condition, block = arm.children
            built.append((self._expression(condition, Type.CONDITION, depth), self._block(block, depth)))
        if otherwise is None:
            raise self._error(choice, "this 'if' needs an 'else', so that the agent always has a goal.")
        tree = self._block(otherwise.children[0], depth)
        for condition, then in reversed(built):
            tree = branch("if", condition, then, tree)
        return tree

    def _expression(self, syntax: Any, wanted: Type, depth: int) -> Tree:
        if isinstance(syntax, Token):
            if syntax.type == "NUMBER":
                return self._number(syntax, float(syntax), wanted, depth)
            return self._apply(syntax, [], wanted, depth)
        if syntax.data == "negative":
            return self._number(syntax.children[1], -float(syntax.children[1]), wanted, depth)
        if syntax.data != "infix":
            return self._apply(syntax.children[0], syntax.children[1:], wanted, depth)
        left, symbol, right = syntax.children
        if symbol not in _PLAIN:
            return self._apply(symbol, [left, right], wanted, depth)
        self._count(symbol, depth)
        return branch("not", self._apply(symbol, [left, right], wanted, depth + 1))

    def _number(self, token: Token, value: float, wanted: Type, depth: int) -> Tree:
        self._count(token, depth)
        self._check_type(token, Type.NUMBER, wanted)
        if abs(value) > LARGEST:
            raise self._error(token, f"numbers go up to {LARGEST:,.0f}.")
        return constant(value)

    def _apply(self, name: Token, arguments: list[Any], wanted: Type, depth: int) -> Tree:
        self._count(name, depth)
        node = self._nodes.get(_PLAIN.get(name, name.lower()))
        if node is None or node.op is Op.CONSTANT:
            raise self._error(name, f"'{name}' is not a known name. {self._suggest(name, wanted)}")
        self._check_type(name, node.type, wanted)
        return Tree(node, self._arguments(name, node, arguments, depth))

    def _arguments(self, name: Token, node: Node, arguments: list[Any], depth: int) -> tuple[Tree, ...]:
        if len(arguments) != len(node.children):
            takes = " and ".join(_A_TYPE[kind] for kind in node.children) or "nothing after it"
            raise self._error(name, f"'{name}' takes {takes}.")
        pairs = zip(arguments, node.children, strict=True)
        return tuple(self._expression(argument, kind, depth + 1) for argument, kind in pairs)

    def _suggest(self, word: str, wanted: Type) -> str:
        names = [
            name
            for name, node in self._nodes.items()
            if node.type.fits(wanted) and name.isidentifier() and node.op is not Op.CONSTANT
        ]
        return suggest(word, names)

    def _check_type(self, token: Token, found: Type, wanted: Type) -> None:
        if not found.fits(wanted):
            hint = ""
            if wanted is Type.CONDITION and found.fits(Type.NUMBER):
                hint = "Compare it, as in 'health > 15'."
            elif wanted is Type.ACTION and found is Type.POSITION:
                hint = f"Write 'move_to {token}'."
            raise self._error(
                token, f"'{token}' gives {_A_TYPE[found]}, but {_A_TYPE[wanted]} goes here. {hint}"
            )

    def _count(self, place: Token | ParseTree, depth: int) -> None:
        self._size += 1
        if depth > MAX_TREE_DEPTH:
            raise self._error(
                place, f"nested too deeply: the limit is {MAX_TREE_DEPTH}, and each 'elif' counts."
            )
        if self._size > MAX_TREE_NODES:
            raise self._error(place, TOO_MANY_NODES)

    def _error(self, place: Token | ParseTree, message: str) -> InputError:
        position = place if isinstance(place, Token) else place.meta
        return self._source.error(position.line, position.column, message)


def _children(syntax: ParseTree) -> list[Any]:
    """The grammar fixes each child's kind, which Lark's own types cannot say."""
    return syntax.children
