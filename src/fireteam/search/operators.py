"""The GP paper's crossover and mutations (IV.C and IV.D). A change that breaks the size limits is dropped."""

from collections.abc import Sequence

from fireteam.core.random import Dice
from fireteam.search.random_trees import MAX_DEPTH, MAX_NODES, Grower
from fireteam.tactics.node import Type
from fireteam.tactics.tree import Path, Tree

Chromosome = tuple[Tree, ...]

_MASK_BIT_CHANCE = 0.5
_NEW_SUBTREE_DEPTHS = (1, 2, 3, 4)
_TYPES = tuple(Type)


def crossover(dice: Dice, mother: Chromosome, father: Chromosome) -> tuple[Chromosome, Chromosome]:
    """Cross two teams. Each pair of agents in the same place is either copied whole or swaps subtrees."""
    pairs = [
        (hers, his) if dice.chance(_MASK_BIT_CHANCE) else _exchange(dice, hers, his)
        for hers, his in zip(mother, father, strict=True)
    ]
    return tuple(hers for hers, _ in pairs), tuple(his for _, his in pairs)


def intrateam_mutation(dice: Dice, team: Chromosome) -> Chromosome:
    """Two teammates exchange subtrees."""
    if len(team) < 2:
        return team
    first = dice.below(len(team))
    second = (first + 1 + dice.below(len(team) - 1)) % len(team)
    trees = list(team)
    trees[first], trees[second] = _exchange(dice, team[first], team[second])
    return tuple(trees)


def swap_mutation(dice: Dice, team: Chromosome, grower: Grower) -> Chromosome:
    """A subtree, chosen evenly from all the team's nodes, gives way to a new random one."""
    agent, _ = pick_weighted(dice, [tree.size for tree in team])
    return (*team[:agent], regrow(dice, team[agent], grower), *team[agent + 1 :])


def regrow(dice: Dice, tree: Tree, grower: Grower) -> Tree:
    path, old = _random_subtree(dice, tree, tree.type_counts)
    depth = min(dice.pick(_NEW_SUBTREE_DEPTHS), MAX_DEPTH - len(path))
    return graft(tree, path, grower.tree(dice, old.node.type, depth))


def _exchange(dice: Dice, first: Tree, second: Tree) -> tuple[Tree, Tree]:
    """Swap a random subtree of the first for one of the same type in the second."""
    counts = zip(first.type_counts, second.type_counts, strict=True)
    first_path, given = _random_subtree(dice, first, [mine if theirs else 0 for mine, theirs in counts])
    kind = given.node.type
    second_path, taken = second.find(kind, dice.below(second.type_counts[kind]))
    return graft(first, first_path, taken), graft(second, second_path, given)


def _random_subtree(dice: Dice, tree: Tree, type_counts: Sequence[int]) -> tuple[Path, Tree]:
    kind, index = pick_weighted(dice, type_counts)
    return tree.find(_TYPES[kind], index)


def pick_weighted(dice: Dice, counts: Sequence[int]) -> tuple[int, int]:
    """Pick one item evenly from groups of these sizes. Returns its group and its index in the group."""
    index = dice.below(sum(counts))
    group = 0
    while index >= counts[group]:
        index -= counts[group]
        group += 1
    return group, index


def graft(tree: Tree, path: Path, subtree: Tree) -> Tree:
    """The tree with `subtree` put at `path`, or the tree unchanged if that would break the size limits.

    A hand-written tree may be past the limits already. It can still change, but not grow.
    """
    child = tree.grafted(path, subtree)
    fits = child.depth <= max(MAX_DEPTH, tree.depth) and child.size <= max(MAX_NODES, tree.size)
    return child if fits else tree
