"""Making the rows of the node table."""

from collections.abc import Callable
from typing import Any

from fireteam.bot.intent import GoalKind
from fireteam.scenario.model import Scenario
from fireteam.tactics.instructions import Op
from fireteam.tactics.node import Node, Range, Type

# The kernels that the rows name, in the order of their numbers.
KERNELS: dict[Op, list[str]] = {Op.READ: [], Op.LOCATE: []}


def goal(name: str, meaning: str, kind: GoalKind, **more: Any) -> Node:
    return Node(name, Type.ACTION, Op.GOAL, meaning, variant=kind.value, **more)


def _with_kernel(name: str, kind: Type, op: Op, meaning: str, kernel: str = "", **more: Any) -> Node:
    kernel, kernels = kernel or name, KERNELS[op]
    if kernel not in kernels:
        kernels.append(kernel)
    return Node(name, kind, op, meaning, kernel=kernel, variant=kernels.index(kernel), **more)


def condition(name: str, meaning: str, export: str, **more: Any) -> Node:
    return _with_kernel(name, Type.CONDITION, Op.READ, meaning, export=export, **more)


def position(name: str, meaning: str, export: str, **more: Any) -> Node:
    return _with_kernel(name, Type.POSITION, Op.LOCATE, meaning, export=export, **more)


def reading(
    name: str, meaning: str, export: str, bounds: Callable[[Scenario, int], Range], **more: Any
) -> Node:
    return _with_kernel(name, Type.ENVIRONMENT, Op.READ, meaning, export=export, range=bounds, **more)
