"""Conditions, numbers, positions and queries, from a parse tree to typed trees."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from lark import ParseTree, Token

from fireteam.core.errors import InputError, suggest
from fireteam.core.limits import MAX_TREE_DEPTH, MAX_TREE_NODES
from fireteam.tactics.instructions import LARGEST, Op
from fireteam.tactics.node import Node, Type
from fireteam.tactics.printing import NEGATED
from fireteam.tactics.sizes import TOO_MANY_NODES
from fireteam.tactics.syntax import Source
from fireteam.tactics.tree import Tree, branch, constant

_PLAIN = {negated: plain for plain, negated in NEGATED.items()}
_A_TYPE = {
    Type.ACTION: "an action",
    Type.CONDITION: "a condition",
    Type.POSITION: "a position",
    Type.ENVIRONMENT: "a number",
    Type.NUMBER: "a number",
    Type.PLACE: "a place",
}
_WORDS = {Type.ACTION: ("patrol",), Type.PLACE: ("spot",)}  # That are not the names of nodes.


class Expressions:
    """Checks names, types and limits on the way down a parse tree. `size` counts the nodes so far."""

    def __init__(self, source: Source, nodes: Mapping[str, Node]) -> None:
        self._source, self.nodes, self.size = source, nodes, 0

    def text(self, word: Token) -> str:
        """Of a name, which may be in quotes."""
        if word.type != "STRING":
            return str(word)
        try:
            return str(json.loads(word, strict=False)).encode().decode()
        except ValueError:
            raise self.error(word, "a backslash in quotes is written as two.") from None

    def expression(self, syntax: Any, wanted: Type, depth: int) -> Tree:
        if isinstance(syntax, Token):
            if syntax.type == "NUMBER":
                return self._number(syntax, float(syntax), wanted, depth)
            if syntax.type == "STRING":
                raise self.error(syntax, f"text in quotes goes after 'say', but {_A_TYPE[wanted]} goes here.")
            return self.apply(syntax, [], wanted, depth)
        if syntax.data == "negative":
            return self._number(syntax.children[1], -float(syntax.children[1]), wanted, depth)
        if syntax.data == "clause":
            raise self.error(syntax, f"'{syntax.children[0]}' does not belong here.")
        if syntax.data == "call" and syntax.children[0].lower() == "spot":
            return self._query(syntax.children[0], syntax.children[1:], wanted, depth)
        if syntax.data != "infix":
            return self.apply(syntax.children[0], syntax.children[1:], wanted, depth)
        left, symbol, right = syntax.children
        if symbol not in _PLAIN:
            return self.apply(symbol, [left, right], wanted, depth)
        self.count(symbol, depth)
        return branch("not", self.apply(symbol, [left, right], wanted, depth + 1))

    def _query(self, word: Token, parts: list[Any], wanted: Type, depth: int) -> Tree:
        """Each wish wraps the next, and the last wraps the position that the spot should be near."""
        self._check_type(word, Type.PLACE, wanted)
        wishes: list[tuple[Node, tuple[Tree, ...]]] = []
        near = None
        for part in parts:
            name, *given = [part] if isinstance(part, Token) else part.children
            node = self.nodes.get(name.lower()) if isinstance(name, Token) else None
            if given and isinstance(name, Token) and name.lower() == "near" and near is None:
                near = given[0]
            elif node is None or node.op is not Op.WISH:
                known = [each.name for each in self.nodes.values() if each.op is Op.WISH] + ["near"]
                raise self.error(part, f"a spot takes wishes, and one 'near'. {suggest(str(name), known)}")
            else:
                self.count(name, depth + len(wishes))
                own = replace(node, children=node.children[1:])
                wishes.append((node, self.arguments(name, own, given, depth + len(wishes))))
        place = Token.new_borrow_pos("NAME", "here", word) if near is None else near
        tree = self.expression(place, Type.POSITION, depth + len(wishes))
        for node, numbers in reversed(wishes):
            tree = Tree(node, (tree, *numbers))
        return tree

    def _number(self, token: Token, value: float, wanted: Type, depth: int) -> Tree:
        self.count(token, depth)
        self._check_type(token, Type.NUMBER, wanted)
        if abs(value) > LARGEST:
            raise self.error(token, f"numbers go up to {LARGEST:,.0f}.")
        return constant(value)

    def apply(self, name: Token, arguments: list[Any], wanted: Type, depth: int) -> Tree:
        self.count(name, depth)
        node = self.nodes.get(_PLAIN.get(name, name.lower()))
        if node is None or node.op is Op.CONSTANT:
            raise self.error(name, f"'{name}' is not a known name. {self._suggest(name, wanted)}")
        if node.op is Op.WISH:
            raise self.error(name, f"'{name}' is a wish. Write it in a query, as in 'move_to spot({name})'.")
        self._check_type(name, node.type, wanted)
        return Tree(node, self.arguments(name, node, arguments, depth))

    def arguments(self, name: Token, node: Node, arguments: list[Any], depth: int) -> tuple[Tree, ...]:
        if len(arguments) != len(node.children):
            takes = " and ".join(_A_TYPE[kind] for kind in node.children) or "nothing after it"
            raise self.error(name, f"'{name}' takes {takes}.")
        pairs = zip(arguments, node.children, strict=True)
        return tuple(self.expression(argument, kind, depth + 1) for argument, kind in pairs)

    def _suggest(self, word: str, wanted: Type) -> str:
        names = [
            name
            for name, node in self.nodes.items()
            if node.type.fits(wanted) and name.isidentifier() and node.op not in (Op.CONSTANT, Op.WISH)
        ]
        return suggest(word, [*names, *_WORDS.get(wanted, ())])

    def _check_type(self, token: Token, found: Type, wanted: Type) -> None:
        if not found.fits(wanted):
            hint = ""
            if wanted is Type.CONDITION and found.fits(Type.NUMBER):
                hint = "Compare it, as in 'health > 15'."
            elif wanted is Type.ACTION and found.fits(Type.PLACE):
                hint = f"Write 'move_to {token}'."
            raise self.error(
                token, f"'{token}' gives {_A_TYPE[found]}, but {_A_TYPE[wanted]} goes here. {hint}"
            )

    def count(self, place: Token | ParseTree, depth: int) -> None:
        self.size += 1
        if depth > MAX_TREE_DEPTH:
            raise self.error(
                place, f"nested too deeply: the limit is {MAX_TREE_DEPTH}, and each 'elif' counts."
            )
        if self.size > MAX_TREE_NODES:
            raise self.error(place, TOO_MANY_NODES)

    def error(self, place: Token | ParseTree, message: str) -> InputError:
        position = place if isinstance(place, Token) else place.meta
        return self._source.error(position.line, position.column, message)


def parts_of(syntax: ParseTree) -> list[Any]:
    """The grammar fixes each child's kind, which Lark's own types cannot say."""
    return syntax.children
