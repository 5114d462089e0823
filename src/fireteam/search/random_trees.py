"""Random, well-typed trees."""

from collections.abc import Iterable

from fireteam.core.random import Dice
from fireteam.scenario.model import Scenario
from fireteam.tactics.instructions import Op
from fireteam.tactics.node import Node, Type
from fireteam.tactics.nodes import NODES, nodes_for, nodes_to_search, ranges_for
from fireteam.tactics.supplies import supply_facts
from fireteam.tactics.tree import Tree, branch, constant

# The paper gives no limits. These keep tactics short enough to read.
# The race also simplifies its children, which can make a chain of `and`s a little deeper.
MAX_DEPTH = 12
MAX_NODES = 200
FIRST_DEPTHS = (2, 3, 4, 5)

_BRANCH_CHANCES = {Type.ACTION: 0.5, Type.CONDITION: 0.6, Type.POSITION: 0.15, Type.NUMBER: 0.15}
_READING_AS_NUMBER_CHANCE = 0.15
_STEPS_IN_A_SCALE = 10
_MOVE_CHANCE = 0.3
_TACTICAL_MOVE_CHANCE = 0.15
_MANNER_CHANCE = 0.15
_QUERY_CHANCE, _NEAR_ME_CHANCE = 0.7, 0.7
_WISH_COUNTS = (1, 2, 2, 3)
_KEPT_SECONDS = (0.5, 1.0, 2.0, 4.0)
_RANGES = (0.15, 0.3, 0.5, 0.7, 1.0)  # Of the distance that counts as far.
_BARE_TEST_CHANCE = 0.45
_IFS_AMONG_CALL_OUTS = 8  # Or most branches would be call-outs that nobody listens for.


class Grower:
    """Grows trees from a scenario's nodes, less those about items that no level has, here or in `also`."""

    def __init__(
        self, scenario: Scenario, extra_sets: Iterable[str] = (), also: Iterable[Scenario] = ()
    ) -> None:
        also = list(also)
        facts = supply_facts(scenario, also, scenario.own_side.members)
        everywhere = [nodes_for(each) for each in also]
        offered = (
            n for n in nodes_to_search(scenario, extra_sets) if all(n.name in each for each in everywhere)
        )
        nodes = [n for n in offered if not facts.settles(n)]
        self.manners = [n for n in nodes if n.is_manner]
        self.wishes = [n for n in nodes if n.op is Op.WISH]
        nodes = [n for n in nodes if not n.is_manner]
        self.call_outs = [n for n in nodes if n.is_call_out]
        self._range = scenario.weapon_choice.far
        self._leaves = {kind: [n for n in nodes if n.type is kind and _is_leaf(n)] for kind in Type}
        self._branches = {kind: [n for n in nodes if n.type is kind and not _is_leaf(n)] for kind in Type}
        if len(self._branches[Type.ACTION]) > 1:
            self._branches[Type.ACTION] += [NODES["if"]] * _IFS_AMONG_CALL_OUTS
        self._bare = {n.name: Tree(n) for n in nodes if not n.children and n.op is not Op.CONSTANT}
        self._scales = {name: reading.scale for name, reading in ranges_for(scenario).items()}
        # A constant with no reading beside it takes the scale of a random one.
        self._lone_scales = [self._scales[node.name] for node in self._leaves[Type.ENVIRONMENT]]

    def goal(self, dice: Dice) -> Tree:
        """`move_to` stands for a goal at each position, so it comes up more often than the others."""
        if dice.chance(_TACTICAL_MOVE_CHANCE if self.wishes else _MOVE_CHANCE):
            goal = branch("move_to", self.tree(dice, Type.PLACE, 1))
        else:
            goal = self.tree(dice, Type.ACTION, 1)
        return self.in_a_manner(dice, goal) if self.manners and dice.chance(_MANNER_CHANCE) else goal

    def in_a_manner(self, dice: Dice, action: Tree) -> Tree:
        node = dice.pick(self.manners)
        return Tree(node, (constant(dice.pick(_KEPT_SECONDS)), action) if node.op is Op.KEEP else (action,))

    def with_a_wish(self, dice: Dice, place: Tree) -> Tree:
        node = dice.pick(self.wishes)
        numbers = [constant(float(f"{self._range * dice.pick(_RANGES):.2g}")) for _ in node.children[1:]]
        return Tree(node, (place, *numbers))

    def _place(self, dice: Dice, depth: int) -> Tree:
        if not self.wishes or not dice.chance(_QUERY_CHANCE):
            return self.tree(dice, Type.POSITION, depth)
        place = self._bare["here"] if dice.chance(_NEAR_ME_CHANCE) else self.tree(dice, Type.POSITION, 1)
        for _ in range(dice.pick(_WISH_COUNTS)):
            place = self.with_a_wish(dice, place)
        return place

    def test(self, dice: Dice) -> Tree:
        """One condition, or one reading against a number."""
        if dice.chance(_BARE_TEST_CHANCE):
            return self.tree(dice, Type.CONDITION, 1)
        reading = self.tree(dice, Type.ENVIRONMENT, 1)
        return branch(dice.pick("<>"), reading, constant(_round_number(dice, self._scales[reading.prefix])))

    def agent(self, dice: Dice) -> Tree:
        """Koza's ramped half-and-half: any depth of the ramp, with its `if`s full or grown."""
        while True:
            tree = self.tree(dice, Type.ACTION, dice.pick(FIRST_DEPTHS), full=dice.chance(0.5))
            if within_limits(tree):
                return tree

    def tree(self, dice: Dice, kind: Type, depth: int, *, full: bool = False, scale: float = 0.0) -> Tree:
        """A tree of one type, with at most `depth` levels besides the position of a `move_to`."""
        if kind is Type.PLACE:
            return self._place(dice, depth)
        branches = self._branches[kind]
        if depth > 1 and branches and ((full and kind is Type.ACTION) or dice.chance(_BRANCH_CHANCES[kind])):
            node = dice.pick(branches)
        else:
            node = dice.pick(self._leaves[kind])
        if node.name in self._bare:
            return self._bare[node.name]
        if node.op is Op.CONSTANT:
            return constant(_round_number(dice, scale or dice.pick(self._lone_scales)))
        if node.type is Type.CONDITION and Type.NUMBER in node.children:
            # Comparing a reading with a number of its own size gives a condition that can go either way.
            reading = self.tree(dice, Type.ENVIRONMENT, 1)
            return Tree(
                node, (reading, self._child(dice, Type.NUMBER, depth, full, self._scales[reading.prefix]))
            )
        return Tree(node, tuple(self._child(dice, child, depth, full, scale) for child in node.children))

    def _child(self, dice: Dice, kind: Type, depth: int, full: bool, scale: float) -> Tree:
        if kind is Type.NUMBER and dice.chance(_READING_AS_NUMBER_CHANCE):
            kind = Type.ENVIRONMENT
        return self.tree(dice, kind, depth - 1, full=full, scale=scale)


def within_limits(tree: Tree) -> bool:
    return tree.depth <= MAX_DEPTH and tree.size <= MAX_NODES


def _is_leaf(node: Node) -> bool:
    """`move_to` is a goal like the others, so it may end a branch."""
    return not node.children or node.op is Op.GOAL


def _round_number(dice: Dice, scale: float) -> float:
    """One of about ten round numbers from 0 up to the scale."""
    rough_step = float(f"{scale / _STEPS_IN_A_SCALE:.0e}")
    step = max(rough_step, 1.0) if scale >= 2 or rough_step == 0 else rough_step
    return float(f"{step * dice.below(int(scale / step) + 1):.3g}")
