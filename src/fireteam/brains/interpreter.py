"""The tactics brain: a stack machine that runs a tree's code until it comes to a goal."""

from typing import Annotated

from fireteam.brains.places import find_place
from fireteam.brains.sensors import read_sensor
from fireteam.core.belief import NONE, Belief
from fireteam.core.compile import kernel
from fireteam.core.intent import GoalKind, Intent
from fireteam.core.limits import MAX_TREE_DEPTH
from fireteam.core.messages import RALLY_BIT, Outbox
from fireteam.core.records import Array, Record
from fireteam.core.trail import Trail, note
from fireteam.level.records import Level
from fireteam.scenario.rules import Rules
from fireteam.tactics.arithmetic import combine
from fireteam.tactics.nodes import Op
from fireteam.tactics.tree import Instruction


class Stack(Record):
    """Each level of a tree leaves at most one position waiting, which is two values."""

    values: Annotated[Array[float], 2 * MAX_TREE_DEPTH]


@kernel
def follow_tactics(
    intent: Intent,
    outbox: Outbox,
    trail: Trail,
    code: Array[Instruction],
    start: int,
    stack: Stack,
    belief: Belief,
    rules: Rules,
    level: Level,
) -> None:
    """Its notes are labelled by instruction: each reading, condition and call-out, and where it ends."""
    values = stack.values
    counter = start
    top = -1
    while code[counter].op < Op.ATTACK:
        instruction = code[counter]
        op = instruction.op
        label = counter - start
        counter += 1
        if op == Op.CONSTANT:
            top += 1
            values[top] = instruction.value
        elif op <= Op.NOT:
            note(trail, label, values[top])
            top, skip = _branch(instruction, stack, top)
            counter += skip
        elif op <= Op.DIVIDE:
            top -= 1
            values[top] = combine(op, values[top], values[top + 1])
        elif op <= Op.ENEMY_AGE:
            top += 1
            values[top] = read_sensor(op, instruction.operand, belief, rules, level)
            note(trail, label, values[top])
        elif op == Op.BETWEEN:
            top -= 2
            values[top - 1] = (values[top - 1] + values[top + 1]) / 2.0
            values[top] = (values[top] + values[top + 2]) / 2.0
        elif op >= Op.CALL:
            _call_out(outbox, instruction, stack)
            note(trail, label, 1.0)
            top = -1
        else:
            top += 2
            known, values[top - 1], values[top] = find_place(op, belief, rules, level)
            if not known:
                counter, top = _past_the_position(code, counter) + 1, -1
                note(trail, counter - 1 - start, 0.0)
                if code[counter - 1].op == Op.MOVE_TO:
                    intent.goal, intent.item_kind = GoalKind.EXPLORE, NONE
                    return
    note(trail, counter - start, 1.0)
    _want(intent, code[counter], stack)


@kernel
def _branch(instruction: Instruction, stack: Stack, top: int) -> tuple[int, int]:
    """Act on the condition on top of the stack. Returns the new top, and the instructions to skip."""
    holds = stack.values[top] != 0.0
    if instruction.op == Op.IF:
        return top - 1, 0 if holds else instruction.operand
    if instruction.op == Op.NOT:
        stack.values[top] = 0.0 if holds else 1.0
        return top, 0
    settled = holds == (instruction.op == Op.OR)
    return (top, instruction.operand) if settled else (top - 1, 0)


@kernel
def _past_the_position(code: Array[Instruction], counter: int) -> int:
    """The `move_to` or `mark_rally` that it is for."""
    while code[counter].op <= Op.BETWEEN:
        counter += 1
    return counter


@kernel
def _call_out(outbox: Outbox, instruction: Instruction, stack: Stack) -> None:
    if instruction.op == Op.CALL:
        outbox.calls |= 1 << instruction.operand
    else:
        outbox.calls |= RALLY_BIT
        outbox.rally_x, outbox.rally_y = stack.values[0], stack.values[1]


@kernel
def _want(intent: Intent, instruction: Instruction, stack: Stack) -> None:
    intent.item_kind = NONE
    if instruction.op == Op.ATTACK:
        intent.goal = GoalKind.ATTACK
    elif instruction.op == Op.EXPLORE:
        intent.goal = GoalKind.EXPLORE
    elif instruction.op == Op.WAIT:
        intent.goal = GoalKind.WAIT
    elif instruction.op == Op.SCAN:
        intent.goal = GoalKind.SCAN
    elif instruction.op == Op.GET_ITEM:
        intent.goal = GoalKind.GET_ITEM
        intent.item_kind = instruction.operand
    else:
        intent.goal = GoalKind.MOVE_TO
        intent.x = stack.values[0]
        intent.y = stack.values[1]
