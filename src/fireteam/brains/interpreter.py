"""The tactics brain: a stack machine that runs a tree's code until it comes to a goal."""

from typing import Annotated

from fireteam.bot.belief import NONE, Belief
from fireteam.bot.intent import GoalKind, Intent, SpotWish
from fireteam.bot.messages import RALLY_BIT, Outbox
from fireteam.bot.trail import Trail, note
from fireteam.brains import positions, readings, tactical_readings
from fireteam.brains.question import Question
from fireteam.core.limits import MAX_TREE_DEPTH, TICKS_PER_SECOND
from fireteam.jit.decorators import kernel
from fireteam.jit.records import Array, Record
from fireteam.jit.switch import switch
from fireteam.level.records import Level
from fireteam.scenario.rules import Rules
from fireteam.tactics.arithmetic import combine
from fireteam.tactics.instructions import Instruction, Op
from fireteam.tactics.node_table import KERNELS

_UNKNOWN = (False, 0.0, 0.0)

_READINGS = vars(readings) | vars(tactical_readings)
_read = switch("read", [_READINGS[name] for name in KERNELS[Op.READ]])
_locate = switch("locate", [getattr(positions, name) for name in KERNELS[Op.LOCATE]])


class Stack(Record):
    """Each level of a tree leaves at most one position waiting, which is two values."""

    values: Annotated[Array[float], 2 * MAX_TREE_DEPTH + 2]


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
    """Run the tree whose code begins at `start`, and set the intent to the goal that it comes to.

    For a recording, it notes each reading, condition and call-out, labelled by its instruction's place.
    """
    values = stack.values
    counter = start
    top = -1
    intent.manners = intent.wishes = intent.kept_ticks = 0
    intent.decided_tick = belief.tick
    while code[counter].op != Op.GOAL:
        instruction = code[counter]
        op = instruction.op
        label = counter - start
        counter += 1
        asked = Question(belief, rules, level, instruction.operand)
        lacks_enemy = instruction.needs_enemy != 0 and belief.target == NONE
        if op == Op.CONSTANT:
            top += 1
            values[top] = instruction.value
        elif op == Op.READ:
            top += 1
            values[top] = instruction.value if lacks_enemy else _read(instruction.variant, asked)
            note(trail, label, values[top])
        elif op in (Op.IF, Op.AND, Op.OR, Op.NOT):
            note(trail, label, values[top])
            top, skip = _branch(instruction, stack, top)
            counter += skip
        elif op == Op.LOCATE:
            top += 2
            known, values[top - 1], values[top] = (
                _UNKNOWN if lacks_enemy else _locate(instruction.variant, asked)
            )
            if not known:
                counter, top = _past_the_position(code, counter) + 1, -1
                note(trail, counter - 1 - start, 0.0)
                if code[counter - 1].op == Op.GOAL:
                    intent.goal, intent.item_kind = GoalKind.EXPLORE, NONE
                    return
        elif op == Op.BETWEEN:
            top -= 2
            values[top - 1] = (values[top - 1] + values[top + 1]) / 2.0
            values[top] = (values[top] + values[top + 2]) / 2.0
        elif op in (Op.WISH, Op.CALL, Op.MARK, Op.MANNER, Op.KEEP, Op.SAY):
            top = (
                _wish(intent, instruction, stack, top)
                if op == Op.WISH
                else _lead_on(intent, outbox, instruction, stack)
            )
            note(trail, label, 1.0)
        else:
            top -= 1
            values[top] = combine(op, values[top], values[top + 1])
    note(trail, counter - start, 1.0)
    _want(intent, code[counter], stack)


@kernel
def reading_of(instruction: Instruction, belief: Belief, rules: Rules, level: Level) -> float:
    if instruction.needs_enemy != 0 and belief.target == NONE:
        return instruction.value
    return float(_read(instruction.variant, Question(belief, rules, level, instruction.operand)))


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
    """The place of the goal or `mark_rally` that the position is for."""
    while code[counter].op not in (Op.GOAL, Op.MARK):
        counter += 1
    return counter


@kernel
def _wish(intent: Intent, instruction: Instruction, stack: Stack, top: int) -> int:
    """Returns the new top. The position stays on the stack, and a range is taken off it."""
    intent.wishes |= instruction.operand
    if instruction.operand != SpotWish.RANGE:
        return top
    intent.wished_range = stack.values[top]
    return top - 1


@kernel
def _lead_on(intent: Intent, outbox: Outbox, instruction: Instruction, stack: Stack) -> int:
    """Returns the new top, which is that of an empty stack."""
    if instruction.op == Op.MANNER:
        intent.manners |= instruction.operand
    elif instruction.op == Op.KEEP:
        intent.kept_ticks = int(max(stack.values[0], 0.0) * TICKS_PER_SECOND + 0.5)
    elif instruction.op == Op.CALL:
        outbox.calls |= 1 << instruction.operand
    elif instruction.op == Op.MARK:
        outbox.calls |= RALLY_BIT
        outbox.rally_x, outbox.rally_y = stack.values[0], stack.values[1]
    return -1


@kernel
def _want(intent: Intent, instruction: Instruction, stack: Stack) -> None:
    intent.goal = instruction.variant
    intent.item_kind = instruction.operand if intent.goal == GoalKind.GET_ITEM else NONE
    intent.route = instruction.operand
    if intent.goal in (GoalKind.MOVE_TO, GoalKind.PEEK, GoalKind.SUPPRESS, GoalKind.HOLD):
        intent.x, intent.y = stack.values[0], stack.values[1]
