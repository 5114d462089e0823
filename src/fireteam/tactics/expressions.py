"""Conditions, numbers, positions and queries, from a parse tree to typed trees."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from lark import ParseTree, Token

from fireteam.bot.intent import GoalKind
from fireteam.core.errors import InputError, nearest, suggest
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
    Type.PLACE: "a position or a spot(...)",
}
_WORDS = {Type.ACTION: ("patrol",), Type.PLACE: ("spot",)}  # That are not the names of nodes.
_STEM = 5  # Letters that two names must share for one to be offered in place of the other.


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
        if wanted is not Type.PLACE:
            raise self.error(word, f"a spot(...) can only follow a goal, and {_A_TYPE[wanted]} goes here.")
        wishes: list[tuple[Node, tuple[Tree, ...]]] = []
        near = None
        for part in parts:
            if not isinstance(part, Token) and part.data not in ("clause", "call"):
                raise self.error(part, "a spot takes a list of wishes, with commas between them.")
            name, *given = [part] if isinstance(part, Token) else part.children
            node = self.nodes.get(name.lower())
            if name.lower() == "near" and near is None:
                near = given[0]
            elif node is None or node.op is not Op.WISH:
                raise self.error(part, self._not_a_wish(name, node))
            else:
                self.count(name, depth + len(wishes))
                own = replace(node, children=node.children[1:])
                wishes.append((node, self.arguments(name, own, given, depth + len(wishes))))
        place = Token.new_borrow_pos("NAME", "here", word) if near is None else near
        tree = self.expression(place, Type.POSITION, depth + len(wishes))
        for node, numbers in reversed(wishes):
            tree = Tree(node, (tree, *numbers))
        return tree

    def _not_a_wish(self, word: Token, node: Node | None) -> str:
        if word.lower() == "near":
            return "a spot is near one position. For two, write 'near between(a, b)'."
        if node and node.type is Type.POSITION:
            return f"'{word}' is not a wish. Write 'near {word}'."
        if node and node.is_manner:
            return f"'{word}' is a manner, so it goes after the ')'."
        known = [each.name for each in self.nodes.values() if each.op is Op.WISH]
        return f"'{word}' is not a wish. {suggest(word, [*known, 'near'])}"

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
            raise self.error(name, self._unknown(name, wanted))
        if node.op is Op.WISH:
            hint = self._near_miss(name, wanted) if wanted is Type.CONDITION else ""
            raise self.error(
                name, f"'{name}' is a wish. Write it in a query, as in 'move_to spot({name})'. {hint}"
            )
        self._check_type(name, node.type, wanted)
        return Tree(node, self.arguments(name, node, arguments, depth))

    def arguments(self, name: Token, node: Node, arguments: list[Any], depth: int) -> tuple[Tree, ...]:
        if len(arguments) != len(node.children):
            takes = " and ".join(_A_TYPE[kind] for kind in node.children) or "nothing after it"
            raise self.error(name, f"'{name}' takes {takes}.")
        pairs = zip(arguments, node.children, strict=True)
        return tuple(self.expression(argument, kind, depth + 1) for argument, kind in pairs)

    def _unknown(self, word: Token, wanted: Type) -> str:
        if word.lower() == "spot":
            return "'spot' takes wishes in brackets and follows a goal, as in 'move_to spot(covered)'."
        if any(
            node.is_goal(GoalKind.PATROL) and node.subject == word.lower() for node in self.nodes.values()
        ):
            return f"'{word}' is a route. Write 'patrol {word}'."
        return f"'{word}' is not a known name. {suggest(word, self._names(wanted))}"

    def _near_miss(self, word: str, wanted: Type) -> str:
        """For a real name of the wrong type, as `reload` is where `reloading` was meant."""
        near = nearest(word, (name for name in self._names(wanted) if word.lower()[:_STEM] in name))
        return f"Did you mean '{near}'?" if near else ""

    def _names(self, wanted: Type) -> list[str]:
        names = [
            name
            for name, node in self.nodes.items()
            if node.type.fits(wanted) and name.isidentifier() and node.op not in (Op.CONSTANT, Op.WISH)
        ]
        return [*names, *_WORDS.get(wanted, ())]

    def _check_type(self, token: Token, found: Type, wanted: Type) -> None:
        if not found.fits(wanted):
            hint = self._near_miss(token, wanted)
            if wanted is Type.CONDITION and found.fits(Type.NUMBER):
                hint = "Compare it, as in 'health > 15'."
            elif Type.POSITION.fits(wanted) and f"marker_{token.lower()}" in self.nodes:
                hint = f"The marker is written 'marker_{token.lower()}'."
            elif wanted.fits(Type.NUMBER) and f"{token.lower()}_distance" in self.nodes:
                hint = f"Did you mean '{token.lower()}_distance'?"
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
