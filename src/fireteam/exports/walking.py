"""The one walk over a squad's trees, which writes them as functions of any target."""

import re
import unicodedata
from typing import NamedTuple

from fireteam.exports.targets import Target
from fireteam.tactics.nodes import CALL_OUTS, Node, Op, Type
from fireteam.tactics.printing import NEGATED
from fireteam.tactics.tree import Agent, Tree

# The host fills these in. Every other node is a method of the runtime's belief.
_FIELDS = frozenset(
    (Op.HEALTH, Op.ARMOUR, Op.TIME, Op.SCORE_LEAD, Op.HOME, Op.MAP_CENTER, Op.ZONE, Op.RALLY_POINT)
)
_DEEPEST = 32  # Parsers limit nesting, so what lies deeper gets a function of its own.


class Function(NamedTuple):
    name: str
    returns: str
    lines: list[str]


class Writer:
    """`functions` has each one after all that it calls. `kinds` names weapons and items by number."""

    def __init__(self, target: Target, kinds: dict[int, str]) -> None:
        self.functions: list[Function] = []
        self._target, self._kinds = target, kinds
        self._names: set[str] = set()

    def add_agent(self, agent: Agent) -> str:
        """Returns its function's name. The prefix keeps that from being a keyword."""
        plain = unicodedata.normalize("NFKD", agent.name).encode("ascii", "ignore").decode().lower()
        return self._add("_".join(["agent", *re.findall("[a-z0-9]+", plain)]), agent.tree)

    def _add(self, wanted: str, tree: Tree) -> str:
        name, number = self._target.word(wanted), 1
        while name in self._names:
            number += 1
            name = self._target.word(f"{wanted}_{number}")
        self._names.add(name)
        is_action = tree.node.type is Type.ACTION
        lines = self._action(tree, 0) if is_action else [self._return(self._expression(tree, 0))]
        self.functions.append(Function(name, self._target.types.get(tree.node.type, ""), lines))
        return name

    def _action(self, tree: Tree, depth: int) -> list[str]:
        """Every branch returns, so none needs an else."""
        target, lines = self._target, []
        while depth < _DEEPEST and (tree.node.op is Op.IF or tree.node.op in CALL_OUTS):
            if tree.node.op is Op.IF:
                condition, then, tree = tree.children
                test = self._expression(condition, depth)
                lines += [line.format(test) for line in target.test]
                lines += [*(target.indent + line for line in self._action(then, depth + 1)), *target.end]
            else:
                lines.append(target.statement.format(self._call(tree.node, tree.children[:-1], depth)))
                tree = tree.children[-1]
        return [*lines, self._return(self._expression(tree, depth))]

    def _return(self, value: str) -> str:
        return self._target.statement.format(f"return {value}")

    def _expression(self, tree: Tree, depth: int) -> str:
        node, target = tree.node, self._target
        if tree.children and depth >= _DEEPEST:
            return target.own_function.format(self._add("part", tree))
        if node.op is Op.CONSTANT:
            return target.number(tree.value)
        if node.op in _FIELDS:
            return f"me.{target.word(node.name)}"
        if node.op is Op.NOT:
            return self._negation(tree.children[0], depth + 1)
        if Op.AND <= node.op <= Op.EQUAL:
            return self._infix(node.name, tree, depth)
        if Op.ADD <= node.op <= Op.MULTIPLY:
            return self._method("limit", self._infix(node.name, tree, depth))
        return self._call(node, tree.children, depth)

    def _negation(self, tree: Tree, depth: int) -> str:
        if tree.node.name in NEGATED:
            return self._infix(NEGATED[tree.node.name], tree, depth)
        text = self._expression(tree, depth)
        return self._symbol("not ") + (f"({text})" if tree.children else text)

    def _infix(self, symbol: str, tree: Tree, depth: int) -> str:
        """Sums are inside calls, so only a mix of `and` and `or` needs brackets."""
        sides = []
        for child in tree.children:
            text = self._expression(child, depth + 1)
            is_mixed = {tree.node.op, child.node.op} == {Op.AND, Op.OR}
            sides.append(f"({text})" if is_mixed else text)
        return f" {self._symbol(symbol)} ".join(sides)

    def _symbol(self, symbol: str) -> str:
        return self._target.symbols.get(symbol, symbol)

    def _call(self, node: Node, children: tuple[Tree, ...], depth: int) -> str:
        if node.op in (Op.GET_ITEM, Op.AMMO):
            return self._method(
                "ammo" if node.op is Op.AMMO else "fetch", self._target.text(self._kinds[node.operand])
            )
        if node.op in (Op.CALL, Op.HEARD):
            signal = self._target.text(node.name.partition("_")[2])
            return self._method("heard" if node.op is Op.HEARD else "call_out", signal)
        arguments = (self._expression(child, depth + 1) for child in children)
        return self._method("divide" if node.op is Op.DIVIDE else node.name, *arguments)

    def _method(self, name: str, *arguments: str) -> str:
        return self._target.method.format(name=self._target.word(name), arguments=", ".join(arguments))
