"""Blocks of goals, choices, call-outs, barks and manners, from a parse tree to typed trees."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import lark
from lark import ParseTree, Token

from fireteam.bot.intent import GoalKind
from fireteam.core.errors import suggest
from fireteam.tactics.expressions import Expressions, parts_of
from fireteam.tactics.instructions import Op
from fireteam.tactics.node import Node, Type
from fireteam.tactics.printing import TAKES_FROM
from fireteam.tactics.tactical_nodes import bark
from fireteam.tactics.tree import Tree, branch

_LONGEST_BARK = 200
_USUAL_WISHES = ("covered", "sees_enemy")  # For a goal that could say where from, and does not.
_FILLERS = ("at", "to", "in", "on", "the", "form")
_ELSEWHERE = {
    "say": "A bark has a line of its own, before the goal.",
    "near": "It goes inside the brackets, as in 'spot(covered, near home)'.",
    **dict.fromkeys(("s", "sec", "second", "seconds"), "Write seconds with no unit, as in 'for 2'."),
}
Prefix = tuple[Node, tuple[Tree, ...]]  # With all its children but the action that it leads to.


class Statements(Expressions):
    def block(self, block: ParseTree, depth: int) -> Tree:
        """Any lines that lead on, and then the one that ends the block."""
        prefixes: list[Prefix] = []
        lines = parts_of(block)
        for number, line in enumerate(lines, 1):
            tree = (
                self._choice(line, depth + len(prefixes))
                if line.data == "choice"
                else self._line(line, prefixes, depth)
            )
            if tree is None:
                continue
            if number < len(lines):
                raise self.error(
                    lines[number], "this can never run: a block ends at its one action. Use 'if' and 'else'."
                )
            for node, arguments in reversed(prefixes):
                tree = Tree(node, (*arguments, tree))
            return tree
        word = _first_word(parts_of(lines[-1])[0])
        raise self.error(word, f"'{word}' is not a goal, so an action must follow on the next line.")

    def _line(self, line: ParseTree, prefixes: list[Prefix], depth: int) -> Tree | None:
        """Its goal, if it has one. Whatever leads on to that, or to the next line, is added to `prefixes`."""
        phrases = list(parts_of(line))
        manners: list[Any] = []
        while phrases and self._is_manner(phrases[-1]) and not _is_a_route(phrases):
            manners.insert(0, phrases.pop())
        for manner in manners:
            name, *given = [manner] if isinstance(manner, Token) else manner.children
            prefixes.append(self._prefix(name, self.nodes[name.lower()], given, depth + len(prefixes)))
        if not phrases:
            return None
        self._refuse_misplaced(phrases)
        name, *given = phrases
        if not isinstance(name, Token):
            return self.expression(name, Type.ACTION, depth)
        node, depth = self.nodes.get(name.lower()), depth + len(prefixes)
        if node and (node.is_call_out or node.op is Op.SAY):
            prefixes.append(
                self._bark(name, given, depth)
                if node.op is Op.SAY
                else self._prefix(name, node, given, depth)
            )
            return None
        return (
            self._patrol(name, given, depth)
            if name.lower() == "patrol"
            else self._goal(name, node, given, depth)
        )

    def _refuse_misplaced(self, phrases: list[Any]) -> None:
        """A name that is written as two words, or a manner before its goal."""
        for first, second in pairwise(phrases):
            is_split = isinstance(first, Token) and first.lower() not in (*self.nodes, "patrol")
            if is_split and (joined := f"{first}_{_first_word(second)}".lower()) in self.nodes:
                raise self.error(first, f"'{first}' is not a known name. Did you mean '{joined}'?")
        if self._is_manner(phrases[0]):
            word = _first_word(phrases[0])
            raise self.error(word, f"'{word}' goes after the goal, as in 'attack crouched, for 2'.")

    def _is_manner(self, phrase: Any) -> bool:
        is_a_word = isinstance(phrase, Token) or phrase.data == "clause"
        node = self.nodes.get(_first_word(phrase).lower()) if is_a_word else None
        return node is not None and node.is_manner

    def _prefix(self, name: Token, node: Node, given: list[Any], depth: int) -> Prefix:
        self.count(name, depth)
        return node, self.arguments(name, replace(node, children=node.children[:-1]), given, depth)

    def _bark(self, name: Token, given: list[Any], depth: int) -> Prefix:
        self.count(name, depth)
        if [getattr(each, "type", "") for each in given] != ["STRING"]:
            raise self.error(name, """'say' takes one line in quotes, as in: say "Going round!".""")
        if not 0 < len(text := self.text(given[0])) <= _LONGEST_BARK:
            raise self.error(given[0], f"a bark has from 1 to {_LONGEST_BARK} characters.")
        return bark(text), ()

    def _patrol(self, name: Token, given: list[Any], depth: int) -> Tree:
        self.count(name, depth)
        routes = {node.subject: node for node in self.nodes.values() if node.is_goal(GoalKind.PATROL)}
        if not routes:
            raise self.error(name, "this level has no route to patrol. Add one to level.routes.")
        if not given or not isinstance(given[0], Token):
            raise self.error(name, f"'patrol' takes the name of a route: {', '.join(routes)}.")
        if (route := self.text(given[0]).lower()) not in routes:
            raise self.error(given[0], f"this level has no route '{route}'. {suggest(route, routes)}")
        self._refuse_more(given[1:])
        return Tree(routes[route])

    def _goal(self, name: Token, node: Node | None, given: list[Any], depth: int) -> Tree:
        if name.lower() in TAKES_FROM and not given:
            wishes: list[Any] = [
                Token.new_borrow_pos("NAME", word, name) for word in ("spot", *_USUAL_WISHES)
            ]
            given = [lark.Tree("call", wishes)]
        elif (
            name.lower() in TAKES_FROM
            and not isinstance(given[0], Token)
            and _first_word(given[0]).lower() == "from"
        ):
            given = [given[0].children[1], *given[1:]]
        if node is None or node.op is not Op.GOAL:
            return self.apply(name, given, Type.ACTION, depth)
        if node.children and len(given) > 1 and self._is_filler(given[0]):
            hint = (
                "Did you mean 'from'?" if node.name in TAKES_FROM else f"Write the place just after '{name}'."
            )
            raise self.error(given[0], f"'{given[0]}' does not belong here. {hint}")
        goal = self.apply(name, given[: len(node.children)], Type.ACTION, depth)
        reason = "" if node.children else f"'{name}' takes nothing after it but manners. "
        self._refuse_more(given[len(node.children) :], reason)
        return goal

    def _is_filler(self, phrase: Any) -> bool:
        """Whether it is a word such as the `at` of `hold at door`."""
        return isinstance(phrase, Token) and phrase.lower() in _FILLERS and phrase.lower() not in self.nodes

    def _refuse_more(self, phrases: list[Any], reason: str = "") -> None:
        for phrase in (each for each in phrases if not self._is_manner(each)):
            manners, word = [name for name, node in self.nodes.items() if node.is_manner], _first_word(phrase)
            hint = _ELSEWHERE.get(word.lower()) or suggest(word, manners)
            raise self.error(phrase, f"{reason}'{word}' is not a manner. {hint}")

    def _choice(self, choice: ParseTree, depth: int) -> Tree:
        *arms, otherwise = parts_of(choice)
        built = []
        for arm in arms:
            self.count(arm, depth)
            depth += 1
            condition, block = arm.children
            built.append((self.expression(condition, Type.CONDITION, depth), self.block(block, depth)))
        if otherwise is None:
            raise self.error(choice, "this 'if' needs an 'else', so that the agent always has a goal.")
        tree = self.block(otherwise.children[0], depth)
        for condition, then in reversed(built):
            tree = branch("if", condition, then, tree)
        return tree


def _first_word(phrase: Any) -> Token:
    return phrase if isinstance(phrase, Token) else _first_word(phrase.children[0])


def _is_a_route(phrases: list[Any]) -> bool:
    """Whether the last phrase is the name after `patrol`, which could be any word."""
    return len(phrases) == 2 and isinstance(phrases[0], Token) and phrases[0].lower() == "patrol"
