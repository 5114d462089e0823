"""Shorter trees that ask for the same goal on every belief."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from fireteam.core.limits import MAX_TREE_DEPTH
from fireteam.scenario.model import Scenario
from fireteam.tactics.facts import Facts, Span
from fireteam.tactics.instructions import LARGEST, Op
from fireteam.tactics.node import Need, Node
from fireteam.tactics.nodes import ranges_for
from fireteam.tactics.squad import Squad, with_trees
from fireteam.tactics.supplies import supply_facts
from fireteam.tactics.tree import Tree, branch, constant

_MIRRORED = {Op.LESS: ">", Op.GREATER: "<", Op.EQUAL: "=="}
_LISTENERS = {
    "call_alpha": {"heard_alpha"},
    "call_bravo": {"heard_bravo"},
    "mark_rally": {"rally_point", "rally_distance", "rally_known"},
}
_ACTIONS_REMEMBERED = 4096
_TALK = set(_LISTENERS).union(*_LISTENERS.values())
_NEUTRAL = {Op.ADD: 0.0, Op.SUBTRACT: 0.0, Op.MULTIPLY: 1.0, Op.DIVIDE: 1.0}


def simplified(squad: Squad, scenario: Scenario, also: Sequence[Scenario] = ()) -> Squad:
    """Remove dead branches and fold constants. No game of the scenario changes, on any side that it fits.

    `also` holds the same scenario on further levels, whose games do not change either.
    """
    bounds = _bounds(scenario, also, 1 if squad.plays else len(squad.agents))
    while True:
        used = {part.node.name for tree in squad.trees for part in tree.walk()}
        # Each message draws on the radio's chance of loss, so with loss even an unheeded one has an effect.
        unheeded = {call for call, ears in _LISTENERS.items() if not (used & ears or scenario.radio.loss)}
        facts = _given_silence(bounds, _LISTENERS.keys() - used)
        trees = (_settle(_muted(agent.tree, unheeded), facts) for agent in squad.agents)
        size, squad = squad.size, with_trees(squad, dict(enumerate(trees)))
        if squad.size >= size or not used & _TALK:
            return squad


def simplifier(scenario: Scenario, also: Sequence[Scenario] = ()) -> Callable[[Tree], Tree]:
    """For one tree of the squad of the scenario's own side, whatever its allies say or listen for."""
    return partial(_settle, facts=_bounds(scenario, also, scenario.own_side.count))


def _bounds(scenario: Scenario, also: Sequence[Scenario], agents: int) -> Facts:
    """What holds in every game of a squad with so many agents."""
    players = [bot for side in scenario.sides.values() if agents in (1, side.count) for bot in side.members]
    supplies = supply_facts(scenario, also, players or scenario.bots)
    spans = {name: Span(each.least, float(each.most)) for name, each in ranges_for(scenario).items()}
    return replace(supplies, spans=spans | supplies.spans)


def _given_silence(facts: Facts, calls: set[str]) -> Facts:
    unheard = {name: False for call in calls for name in _LISTENERS[call]}
    far = {"rally_distance": Span(LARGEST, LARGEST)} if "mark_rally" in calls else {}
    return facts.adding(far, unheard)


def _muted(tree: Tree, calls: set[str]) -> Tree:
    if tree.node.name in calls:
        return _muted(tree.children[-1], calls)
    if not (tree.uses(Op.CALL) or tree.uses(Op.MARK)):
        return tree
    return Tree(tree.node, tuple(_muted(child, calls) for child in tree.children))


def _settle(tree: Tree, facts: Facts) -> Tree:
    """One rewrite can make way for another, so go on while the tree shrinks."""
    while True:
        simpler = _action(tree, facts)
        if simpler.depth > MAX_TREE_DEPTH:
            return tree
        if simpler.size >= tree.size:
            return simpler
        tree = simpler


@lru_cache(_ACTIONS_REMEMBERED)  # A child has most of its subtrees from its parent.
def _action(tree: Tree, facts: Facts) -> Tree:
    if tree.node.name in facts.futile_goals:
        return branch("explore")
    if tree.node.op is Op.GOAL and tree.children:
        place = _place(tree.children[0], facts)
        return branch("explore") if _is_unknown(_near(place), facts) else Tree(tree.node, (place,))
    if tree.node.is_manner or tree.node.op is Op.SAY:
        *numbers, then = (
            *(_number(each, facts) for each in tree.children[:-1]),
            _action(tree.children[-1], facts),
        )
        return then if then.node == tree.node else Tree(tree.node, (*numbers, then))  # The later one counts.
    if tree.node.is_call_out:
        *places, then = *map(_position, tree.children[:-1]), _action(tree.children[-1], facts)
        is_idle = _is_unknown(places[0], facts) if places else then.node == tree.node
        return then if is_idle else Tree(tree.node, (*places, then))
    if tree.node.op is not Op.IF:
        return tree
    condition = _condition(tree.children[0], facts)
    if isinstance(condition, bool):
        return _action(tree.children[1 if condition else 2], facts)
    then = _action(tree.children[1], facts.assuming(condition, True))
    otherwise = _action(tree.children[2], facts.assuming(condition, False))
    return _choice(condition, then, otherwise)


def _is_unknown(place: Tree, facts: Facts) -> bool:
    is_unmarked = facts.truths.get("rally_point") is False and "rally_point" in place.prefix.split()
    return is_unmarked or (place.uses(Need.ENEMY) and facts.truths.get("enemy_known") is False)


def _choice(condition: Tree, then: Tree, otherwise: Tree) -> Tree:
    if then == otherwise:
        return then
    if condition.node.op is Op.NOT:
        return _choice(condition.children[0], otherwise, then)
    # Two `if`s with an outcome in common are one.
    if then.node.op is Op.IF and otherwise in then.children[1:]:
        inner, first, second = then.children
        if second == otherwise:
            return branch("if", _join("and", condition, inner), first, otherwise)
        return branch("if", _join("and", condition, _negate(inner)), second, otherwise)
    if otherwise.node.op is Op.IF and then in otherwise.children[1:]:
        inner, first, second = otherwise.children
        if first == then:
            return branch("if", _join("or", condition, inner), then, second)
        return branch("if", _join("or", condition, _negate(inner)), then, first)
    return branch("if", condition, then, otherwise)


def _join(name: str, left: Tree, right: Tree) -> Tree:
    """Lean a short chain to the left, where it prints with no brackets."""
    if right.node.name == name and left.depth + right.size < MAX_TREE_DEPTH:
        return branch(name, _join(name, left, right.children[0]), right.children[1])
    return branch(name, left, right)


def _negate(condition: Tree) -> Tree:
    return condition.children[0] if condition.node.op is Op.NOT else branch("not", condition)


def _condition(tree: Tree, facts: Facts) -> Tree | bool:
    if tree.prefix in facts.truths:
        return facts.truths[tree.prefix]
    if tree.node.op is Op.NOT:
        inner = _condition(tree.children[0], facts)
        return not inner if isinstance(inner, bool) else _negate(inner)
    if tree.node.op in (Op.AND, Op.OR):
        return _junction(tree, facts)
    if tree.children:
        left, right = (_number(child, facts) for child in tree.children)
        constant_first = left.node.op is Op.CONSTANT
        tree = (
            branch(_MIRRORED[tree.node.op], right, left) if constant_first else Tree(tree.node, (left, right))
        )
    verdict = facts.verdict(tree)
    return tree if verdict is None else verdict


def _junction(tree: Tree, facts: Facts) -> Tree | bool:
    undecided = tree.node.op is Op.AND  # The value of one side that leaves the other to decide.
    left = _condition(tree.children[0], facts)
    if isinstance(left, bool):
        return _condition(tree.children[1], facts) if left == undecided else left
    right = _condition(tree.children[1], facts.assuming(left, undecided))
    if isinstance(right, bool):
        return left if right == undecided else right
    if facts.assuming(right, undecided).verdict(left) == undecided:
        return right
    return _join(tree.node.name, left, right)


def _number(tree: Tree, facts: Facts) -> Tree:
    low, high = facts.span(tree)
    if low == high:
        return constant(low)
    if not tree.children:
        return tree
    op = tree.node.op
    left, right = (_number(child, facts) for child in tree.children)
    if left == right and op in (Op.SUBTRACT, Op.DIVIDE):
        return constant(_NEUTRAL[op])
    if right == constant(_NEUTRAL[op]):
        return left
    if left == constant(_NEUTRAL[op]) and op in (Op.ADD, Op.MULTIPLY):
        return right
    return Tree(tree.node, (left, right))


def _place(tree: Tree, facts: Facts, wished: tuple[Node, ...] = ()) -> Tree:
    """Of a wish that is made twice, the first counts."""
    if tree.node.op is not Op.WISH:
        return _position(tree)
    rest = _place(tree.children[0], facts, (*wished, tree.node))
    numbers = (_number(child, facts) for child in tree.children[1:])
    return rest if tree.node in wished else Tree(tree.node, (rest, *numbers))


def _near(place: Tree) -> Tree:
    return _near(place.children[0]) if place.node.op is Op.WISH else place


def _position(tree: Tree) -> Tree:
    if not tree.children:
        return tree
    first, second = (_position(child) for child in tree.children)
    return first if first == second else Tree(tree.node, (first, second))
