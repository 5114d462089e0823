"""Trees and agents. Both are immutable, so a changed tree shares all it can with the old one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from operator import add
from typing import NamedTuple
from urllib.parse import unquote

from fireteam.core.limits import MAX_BOTS
from fireteam.tactics.instructions import LARGEST, Op, pack_instruction
from fireteam.tactics.node import Need, Node, Type
from fireteam.tactics.nodes import NODES
from fireteam.tactics.tactical_nodes import bark

Path = tuple[int, ...]  # From the root, the child to take at each step.


# Looked up once, since making trees is most of what keeps other cores idle between generations.
_CONSTANT, _READING, _ENEMY = Op.CONSTANT, Type.ENVIRONMENT, Need.ENEMY
_BRANCHES = frozenset((Op.IF, Op.AND, Op.OR))
_CONSTANTS_REMEMBERED = 1024
_ALONE = [tuple(int(kind is own) for kind in Type) for own in Type]


class Tree:
    """A node and its children, with the totals that a search asks for all the time worked out once."""

    __slots__ = (
        "children",
        "code",
        "depth",
        "node",
        "ops_and_needs",
        "prefix",
        "size",
        "type_counts",
        "value",
    )

    def __init__(self, node: Node, children: tuple["Tree", ...] = (), value: float = 0.0) -> None:
        self.node = node
        self.children = children
        self.value = value + 0.0  # One zero: -0.0 + 0.0 is 0.0.
        counts = _ALONE[node.type]
        prefix = number_text(self.value) if node.op is _CONSTANT else node.name
        depth, ops = 0, 1 << node.op
        for need in node.needs:
            ops |= 1 << need
        for child in children:
            counts = tuple(map(add, counts, child.type_counts))
            prefix = f"{prefix} {child.prefix}"
            ops |= child.ops_and_needs
            if child.depth > depth:
                depth = child.depth
        self.ops_and_needs: int = ops  # A bit for each that it uses.
        self.type_counts: tuple[int, ...] = counts
        self.size: int = sum(counts)
        self.depth: int = depth + 1
        self.prefix: str = prefix  # In Polish notation: its identity, and its form in checkpoints.
        self.code: bytes = self._assemble()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self.prefix == other.prefix

    def __hash__(self) -> int:
        return hash(self.prefix)

    def __deepcopy__(self, _: object) -> "Tree":
        """A tree never changes, and copying a deep one would overflow Python's stack."""
        return self

    def __reduce__(self) -> tuple[object, ...]:
        """The totals are left out of a pickle, since they are most of its size."""
        return Tree, (self.node, self.children, self.value)

    def __repr__(self) -> str:
        return f"Tree({self.prefix!r})"

    def uses(self, op_or_need: Op | Need) -> bool:
        return bool(self.ops_and_needs >> op_or_need & 1)

    def _assemble(self) -> bytes:
        """One instruction a node. Operands come first, but not what a branch may skip or a call leads to."""
        node, parts = self.node, [child.code for child in self.children]
        if node.op in _BRANCHES:
            parts.insert(1, pack_instruction(node.op, 0, self.children[1].size, False, 0.0))
        else:
            value = LARGEST if node.type is _READING else self.value
            instruction = pack_instruction(node.op, node.variant, node.operand, _ENEMY in node.needs, value)
            parts.insert(len(parts) - node.is_prefix, instruction)
        return b"".join(parts)

    def walk(self) -> Iterator["Tree"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def places(self, path: Path = ()) -> Iterator[tuple[Path, "Tree"]]:
        """Every subtree, with the path to it."""
        yield path, self
        for place, child in enumerate(self.children):
            yield from child.places((*path, place))

    def in_running_order(self) -> Iterator["Tree"]:
        """The subtree of each instruction in `code`."""
        before = 1 if self.node.op in _BRANCHES else len(self.children) - self.node.is_prefix
        for child in self.children[:before]:
            yield from child.in_running_order()
        yield self
        for child in self.children[before:]:
            yield from child.in_running_order()

    def find(self, wanted: Type, index: int) -> tuple[Path, "Tree"]:
        """The subtree at the index-th node of a type, counting in prefix order."""
        path: list[int] = []
        tree = self
        while tree.node.type is not wanted or index > 0:
            index -= tree.node.type is wanted
            place = 0
            while index >= tree.children[place].type_counts[wanted]:
                index -= tree.children[place].type_counts[wanted]
                place += 1
            path.append(place)
            tree = tree.children[place]
        return tuple(path), tree

    def grafted(self, path: Path, subtree: "Tree") -> "Tree":
        """This tree with another subtree at the end of a path."""
        if not path:
            return subtree
        children = list(self.children)
        children[path[0]] = children[path[0]].grafted(path[1:], subtree)
        return Tree(self.node, tuple(children))


def branch(name: str, *children: Tree) -> Tree:
    return Tree(NODES[name], children)


@lru_cache(_CONSTANTS_REMEMBERED)
def constant(value: float) -> Tree:
    return Tree(NODES["constant"], value=value)


def number_text(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(value).removesuffix(".0")


def from_prefix(prefix: str, nodes: Mapping[str, Node]) -> Tree:
    """The inverse of `Tree.prefix`, for a scenario's nodes. Raises ValueError if the text is no such tree."""
    stack: list[Tree] = []
    for word in reversed(prefix.split()):
        node = bark(unquote(word.removeprefix("say:"))) if word.startswith("say:") else nodes.get(word)
        if node is None:
            if not abs(float(word)) <= LARGEST:
                raise ValueError(f"{word} is out of range")
            stack.append(constant(float(word)))
            continue
        children = tuple(stack.pop() for _ in node.children if stack)
        if not all(child.node.type.fits(kind) for child, kind in zip(children, node.children, strict=True)):
            raise ValueError(f"'{word}' has a child of the wrong type")
        stack.append(Tree(node, children))
    (tree,) = stack
    return tree


@dataclass(frozen=True, slots=True)
class Agent:
    name: str
    tree: Tree


@dataclass(frozen=True, slots=True)
class Play:
    """Roles by name, in order of priority, and how likely and when they are to be chosen."""

    name: str
    roles: tuple[str, ...]
    weight: float = 1.0
    condition: Tree | None = None


class Handicap(NamedTuple):
    """How much worse than the scenario's bots a squad asks to be."""

    aim: float = 0.0  # Degrees that are added to its aim noise.
    reaction: float = 0.0  # Seconds that are added to its reaction time.
    firing: float = 0.0  # The most who fire at one enemy at once. 0 leaves it to the scenario.


MOST_HANDICAP = Handicap(aim=90, reaction=60, firing=MAX_BOTS)
