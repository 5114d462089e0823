"""Writing a squad's trees, and each node that they use, as functions of any target language."""

import re
import textwrap
import unicodedata
from typing import NamedTuple

from fireteam.exports.formulas import translate
from fireteam.exports.targets import Target
from fireteam.tactics.instructions import LARGEST, Op
from fireteam.tactics.node import Need, Node, Type
from fireteam.tactics.nodes import NODES
from fireteam.tactics.printing import NEGATED, expression_text
from fireteam.tactics.tree import Tree

_INFIX = (Op.AND, Op.OR, Op.LESS, Op.GREATER, Op.EQUAL)
_SUMS = (Op.ADD, Op.SUBTRACT, Op.MULTIPLY)
_METHODS = {Op.DIVIDE: "divide", Op.KEEP: "keep_for"}  # For nodes whose names could not be a method's.
_LONGEST_NOTE = 60
_DEEPEST = 32  # Parsers limit nesting, so what lies deeper gets a function of its own.


class Function(NamedTuple):
    name: str
    returns: str
    lines: list[str]


class Writer:
    """`functions` has each one after all that it calls."""

    def __init__(self, target: Target) -> None:
        self.functions: list[Function] = []
        self._target = target
        self._names: set[str] = set()

    def add_tree(self, prefix: str, name: str, tree: Tree) -> str:
        """Returns its function's name. The prefix keeps that from being a keyword."""
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
        return self._add("_".join([prefix, *re.findall("[a-z0-9]+", plain)]), tree)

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
        while depth < _DEEPEST and (tree.node.op is Op.IF or tree.node.is_prefix):
            if tree.node.op is Op.IF:
                condition, then, tree = tree.children
                test = self._expression(condition, depth)
                lines += [line.format(test) for line in target.test]
                inner = [*self._noting(f"if {expression_text(condition)}"), *self._action(then, depth + 1)]
                lines += [*(target.indent + line for line in inner), *target.end]
            else:
                lines.append(target.statement.format(self._call(tree.node, tree.children[:-1], depth)))
                tree = tree.children[-1]
        return [*lines, self._return(self._expression(tree, depth))]

    def _noting(self, test: str) -> list[str]:
        target, text = self._target, textwrap.shorten(test, _LONGEST_NOTE)
        return (
            [target.statement.format(self._method("took", target.text(text)))]
            if target.notes_branches
            else []
        )

    def _return(self, value: str) -> str:
        return self._target.statement.format(f"return {value}")

    def _expression(self, tree: Tree, depth: int) -> str:
        node, target = tree.node, self._target
        if tree.children and depth >= _DEEPEST:
            return target.own_function.format(self._add("part", tree))
        if node.op is Op.CONSTANT:
            return target.number(tree.value)
        if node.op is Op.NOT:
            return self._negation(tree.children[0], depth + 1)
        if node.op is Op.WISH:
            return self._query(tree, depth)
        if node.op in _INFIX:
            return self._infix(node.name, tree, depth)
        if node.op in _SUMS:
            return self._method("limit", self._infix(node.name, tree, depth))
        return self._call(node, tree.children, depth)

    def _query(self, tree: Tree, depth: int) -> str:
        """All of a position query's wishes in one call. Of several ranges, the first counts."""
        wishes: dict[str, tuple[Tree, ...]] = {}
        while tree.node.op is Op.WISH:
            wishes.setdefault(tree.node.name, tree.children[1:])
            tree = tree.children[0]
        ranges = (self._expression(each, depth + 1) for given in wishes.values() for each in given)
        near = self._expression(tree, depth + 1)
        return self._method("spot", near, self._target.flags_of("Wish", wishes), *ranges)

    def _negation(self, tree: Tree, depth: int) -> str:
        if tree.node.name in NEGATED:
            return self._infix(NEGATED[tree.node.name], tree, depth)
        text = self._expression(tree, depth)
        return self._target.symbol("not ") + (f"({text})" if tree.children else text)

    def _infix(self, symbol: str, tree: Tree, depth: int) -> str:
        """Sums are inside calls, so only a mix of `and` and `or` needs brackets."""
        sides = []
        for child in tree.children:
            text = self._expression(child, depth + 1)
            is_mixed = {tree.node.op, child.node.op} == {Op.AND, Op.OR}
            sides.append(f"({text})" if is_mixed else text)
        return f" {self._target.symbol(symbol)} ".join(sides)

    def _call(self, node: Node, children: tuple[Tree, ...], depth: int) -> str:
        if node.export:
            return self._formula_of(node)
        if node.op is Op.MANNER:
            return self._method("in_manner", self._target.flag_of("Manner", node.name))
        arguments = (self._expression(child, depth + 1) for child in children)
        return self._method(_METHODS.get(node.op, node.name), *arguments)

    def _formula_of(self, node: Node) -> str:
        """A formula that says no more than the node's name stands as it is. Any other becomes a function."""
        target = self._target
        value = translate(node.export, node.subject, target, self._node_or_method)
        has_users_name = Need.LANDMARKS in node.needs  # That need not be a name in the target's language.
        if node.export == node.name or node.export.endswith("(subject)") or has_users_name:
            return value
        name = target.word(node.name)
        if name not in self._names:
            self._names.add(name)
            lines = [*self._without_an_enemy(node), self._return(value)]
            self.functions.append(Function(name, target.types.get(node.type, ""), lines))
        return target.own_function.format(name)

    def _node_or_method(self, name: str, arguments: list[str]) -> str:
        node = None if arguments else NODES.get(name)
        return self._formula_of(node) if node and node.export else self._method(name, *arguments)

    def _without_an_enemy(self, node: Node) -> list[str]:
        target = self._target
        if Need.ENEMY not in node.needs:
            return []
        words = {Type.CONDITION: "false", Type.POSITION: "null"}
        value = target.symbol(words[node.type]) if node.type in words else target.number(LARGEST)
        test = target.symbol("not ") + self._method("enemy_known")
        return [
            *(line.format(test) for line in target.test),
            target.indent + self._return(value),
            *target.end,
        ]

    def _method(self, name: str, *arguments: str) -> str:
        return self._target.method.format(name=self._target.word(name), arguments=", ".join(arguments))
