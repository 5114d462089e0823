"""Small changes to one tree. Each keeps most of what the tree does, so good teams have good children."""

from collections.abc import Callable, Iterator

from fireteam.core.random import Dice
from fireteam.search.operators import graft
from fireteam.search.random_trees import Grower
from fireteam.tactics.instructions import Op
from fireteam.tactics.node import Type
from fireteam.tactics.tree import Path, Tree, branch

Edit = Callable[[Dice, Tree, Grower], Tree]

_FIRST_TESTS = (0, 1, 1, 2)
_AT_THE_ROOT_CHANCE = 0.3
_WISH_CHANCE = 0.5


def sprout(dice: Dice, grower: Grower) -> Tree:
    """A goal behind a few tests."""
    tree = grower.goal(dice)
    for _ in range(dice.pick(_FIRST_TESTS)):
        tree = guard(dice, tree, grower)
    return tree


def guard(dice: Dice, tree: Tree, grower: Grower) -> Tree:
    """An action gives way to a new goal, but only when a new test says so."""
    path, old = ((), tree) if dice.chance(_AT_THE_ROOT_CHANCE) else _any_action(dice, tree)
    arms = [old, grower.goal(dice)]
    return graft(tree, path, branch("if", grower.test(dice), *arms[:: dice.pick((1, -1))]))


def retouch(dice: Dice, tree: Tree, grower: Grower) -> Tree:
    """One goal, position or test becomes another."""
    path, old = dice.pick([(path, part) for path, part in tree.places() if _is_a_word(part)])
    if old.node.type is Type.POSITION:
        return graft(tree, path, grower.tree(dice, Type.POSITION, 1))
    return graft(tree, path, grower.test(dice) if old.node.type is Type.CONDITION else grower.goal(dice))


def refine(dice: Dice, tree: Tree, grower: Grower) -> Tree:
    """An action gets a manner, or a goal's place gets one more wish."""
    goals = [(path, part) for path, part in tree.places() if part.node.op is Op.GOAL and part.children]
    if goals and dice.chance(_WISH_CHANCE):
        path, goal = dice.pick(goals)
        return graft(tree, (*path, 0), grower.with_a_wish(dice, goal.children[0]))
    path, action = _any_action(dice, tree)
    return graft(tree, path, grower.in_a_manner(dice, action))


def cut(dice: Dice, tree: Tree, _: Grower) -> Tree:
    choices = list(cuts(tree))
    return tree.grafted(*dice.pick(choices)) if choices else tree


def cuts(tree: Tree) -> Iterator[tuple[Path, Tree]]:
    """Each way for a node to give its place to one of its children."""
    for path, part in tree.places():
        yield from ((path, child) for child in part.children if child.node.type.fits(part.node.type))


def link(dice: Dice, caller: Tree, listener: Tree, grower: Grower) -> tuple[Tree, Tree]:
    """A call-out and its answer at once, since neither is of any use alone."""
    path, action = _any_action(dice, caller)
    call = dice.pick(grower.call_outs)
    if call.op is Op.CALL:
        caller = graft(caller, path, Tree(call, (action,)))
        heard = branch(f"heard_{call.subject}")
        path, action = _any_action(dice, listener)
        return caller, graft(listener, path, branch("if", heard, grower.goal(dice), action))
    caller = graft(caller, path, Tree(call, (grower.tree(dice, Type.POSITION, 1), action)))
    path, _ = dice.pick([(path, part) for path, part in listener.places() if part.node.op is Op.GOAL])
    return caller, graft(listener, path, branch("move_to", branch("rally_point")))


def _any_action(dice: Dice, tree: Tree) -> tuple[Path, Tree]:
    return tree.find(Type.ACTION, dice.below(tree.type_counts[Type.ACTION]))


def _is_a_word(tree: Tree) -> bool:
    return tree.node.op is Op.GOAL or tree.node.type in (Type.CONDITION, Type.POSITION)
