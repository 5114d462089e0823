"""What must be true at a place in a tree, given the conditions that lead there."""

import math
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from fireteam.bot.awareness import Awareness
from fireteam.tactics.arithmetic import combine, counts_as_zero
from fireteam.tactics.instructions import LARGEST, Op
from fireteam.tactics.node import Need, Node, Type
from fireteam.tactics.nodes import NODES
from fireteam.tactics.tree import Tree, branch

_ASSUMPTIONS_REMEMBERED = 2048
_COMPARISONS = (Op.LESS, Op.GREATER, Op.EQUAL)
_STATES = {state.name.lower() for state in Awareness}  # A bot is in just one.
_ENEMY_CONDITIONS, _ENEMY_READINGS = (
    [name for name, node in NODES.items() if node.type is kind and Need.ENEMY in node.needs]
    for kind in (Type.CONDITION, Type.ENVIRONMENT)
)


class Span(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Facts:
    """Keyed by a subtree's prefix text. Nothing that a tree reads changes while it runs."""

    spans: dict[str, Span]
    truths: dict[str, bool] = field(default_factory=dict)
    futile_goals: frozenset[str] = frozenset()  # Those for items that the level lacks.

    def adding(self, spans: dict[str, Span], truths: dict[str, bool]) -> "Facts":
        return Facts(self.spans | spans if spans else self.spans, self.truths | truths, self.futile_goals)

    def settles(self, node: Node) -> bool:
        """Whether a node always has the same value, or is a goal that cannot be reached."""
        span = self.spans.get(node.name)
        is_constant = node.name in self.truths or (span is not None and span.low == span.high)
        return is_constant or node.name in self.futile_goals

    def span(self, number: Tree) -> Span:
        """Bounds on a number. Rounding is monotonic, so the bounds of a sum are sums of bounds."""
        if number.node.op is Op.CONSTANT:
            return Span(number.value, number.value)
        if number.prefix in self.spans:
            return self.spans[number.prefix]
        left, right = (self.span(child) for child in number.children)
        if number.node.op is Op.DIVIDE and _may_be_zero(right):
            surely_zero = counts_as_zero(right.low) and counts_as_zero(right.high)
            return Span(1.0, 1.0) if surely_zero else Span(-LARGEST, LARGEST)
        corners = [combine(number.node.op, first, second) for first in left for second in right]
        return Span(min(corners), max(corners))

    def verdict(self, condition: Tree) -> bool | None:
        """Whether a condition must hold, or None if that is not plain to see."""
        if condition.prefix in self.truths or condition.node.op not in _COMPARISONS:
            return self.truths.get(condition.prefix)
        if condition.children[0] == condition.children[1]:
            return condition.node.op is Op.EQUAL
        left, right = (self.span(child) for child in condition.children)
        if condition.node.op is Op.EQUAL:
            if left.high < right.low or right.high < left.low:
                return False
            return True if left.low == left.high == right.low == right.high else None
        if condition.node.op is Op.GREATER:
            left, right = right, left
        if left.high < right.low:
            return True
        return False if left.low >= right.high else None

    def assuming(self, condition: Tree, holds: bool) -> "Facts":
        return _assuming(self, condition, holds)

    def _deduced(self, condition: Tree, holds: bool) -> "Facts":
        op = condition.node.op
        facts = self.adding({}, {condition.prefix: holds})
        if op is Op.NOT:
            return facts.assuming(condition.children[0], not holds)
        if op is (Op.AND if holds else Op.OR):
            return facts.assuming(condition.children[0], holds).assuming(condition.children[1], holds)
        if op in _COMPARISONS:
            return facts._narrowed(condition, holds)
        if condition.prefix in _STATES:
            others = dict.fromkeys(_STATES - {condition.prefix}, False) if holds else {}
            is_fighting = condition.prefix == "fighting"
            facts = facts.adding({}, others)
            return (
                facts.assuming(branch("enemy_known"), holds and is_fighting)
                if holds or is_fighting
                else facts
            )
        if holds and condition.prefix in _ENEMY_CONDITIONS:
            return facts.adding({}, {"enemy_known": True})
        if condition.prefix == "enemy_known" and not holds:
            unknown = dict.fromkeys(_ENEMY_READINGS, Span(LARGEST, LARGEST))
            return facts.adding(unknown, dict.fromkeys(_ENEMY_CONDITIONS, False))
        return facts

    def _narrowed(self, comparison: Tree, holds: bool) -> "Facts":
        """Narrow the span of a comparison's left side."""
        number = comparison.children[0]
        low, high = self.span(number)
        bound = self.span(comparison.children[1])
        if comparison.node.op is Op.EQUAL:
            if holds:
                low, high = max(low, bound.low), min(high, bound.high)
        elif (comparison.node.op is Op.LESS) == holds:
            high = min(high, math.nextafter(bound.high, -math.inf) if holds else bound.high)
        else:
            low = max(low, math.nextafter(bound.low, math.inf) if holds else bound.low)
        return self.adding({number.prefix: Span(low, high)}, {})


# The same assumptions give the same object, by which the simplifier knows what it has met before.
_assuming = lru_cache(_ASSUMPTIONS_REMEMBERED)(Facts._deduced)


def _may_be_zero(divisor: Span) -> bool:
    return divisor.low <= 0.0 <= divisor.high or counts_as_zero(divisor.low) or counts_as_zero(divisor.high)
