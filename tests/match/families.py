"""Squads that are near relatives, as a search breeds them."""

from fireteam.core.random import Dice
from fireteam.search.mutations import guard, link, refine, retouch
from fireteam.search.random_trees import Grower
from fireteam.tactics.node_table import TACTICAL
from fireteam.tactics.squad import numbered_squad, with_trees


def family(seed, scenario, count, extra_sets=()):
    """Each is an earlier one with a small change, or none."""
    grower, dice = Grower(scenario, extra_sets), Dice(seed)
    edits = [guard, guard, retouch, *[refine] * (TACTICAL in extra_sets)]
    squads = [numbered_squad(guard(dice, grower.goal(dice), grower) for _ in scenario.own_bots)]
    while len(squads) < count:
        parent = dice.pick(squads)
        first, second = (dice.below(len(parent.agents)) for _ in range(2))
        trees = {first: dice.pick(edits)(dice, parent.trees[first], grower)}
        if grower.call_outs and dice.chance(0.3):
            trees[first], trees[second] = link(dice, parent.trees[first], parent.trees[second], grower)
        squads.append(with_trees(parent, trees))
    return squads
