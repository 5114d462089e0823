"""Drawing a squad's play, and giving out its roles.

A play is an instruction that has its weight, and where its condition and its list of roles begin.
Each of those has the list's length, the role's place among the squad's, and where its tree begins.
"""

from fireteam.bot.belief import NONE
from fireteam.bot.intent import GoalKind
from fireteam.brains.interpreter import follow_tactics
from fireteam.core.maths import count_of
from fireteam.core.random import fraction, start_stream
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import members
from fireteam.jit.records import Array
from fireteam.scenario.rules import side_mask
from fireteam.scenario.stage import Stage
from fireteam.sim.state import BrainKind, Match, Mind
from fireteam.tactics.instructions import Instruction


@subroutine
def draw_plays(mind: Mind, code: Array[Instruction], side_seed: int) -> None:
    """Order the plays at random by weight. The first that holds is then a fair draw of those that do."""
    order, count, first = mind.casting.order, mind.seat.play_count, mind.seat.first_play
    start_stream(mind.drill.random, side_seed)
    waiting = (1 << count) - 1
    for place in range(count):
        total = 0.0
        for play in members(waiting):
            total += code[first + play].value
        left = fraction(mind.drill.random) * total
        for play in members(waiting):
            order[place] = play
            left -= code[first + play].value
            if left < 0.0 or total == 0.0:
                break
        waiting &= ~(1 << order[place])
    mind.casting.play, mind.casting.role = 0, NONE


@subroutine
def cast_role(match: Match, stage: Stage, code: Array[Instruction], index: int) -> None:
    """The first of a squad who is alive calls the play for all. If none holds, the last one stands."""
    mind, profile = match.minds[index], stage.rules.profiles[index]
    living = match.world.crowd.living & side_mask(profile)
    caller = _caller(match, living, index)
    mind.casting.play = (
        _call_play(match, stage, code, index) if caller == index else match.minds[caller].casting.play
    )
    first_role = code[mind.seat.first_play + mind.casting.play].variant
    rank = rank_of(living >> profile.side_start, index - profile.side_start)
    role = code[first_role + rank % _role_count(code, first_role)]
    if role.variant != mind.casting.role:
        mind.casting.role, mind.seat.program, mind.intent.kept_ticks = role.variant, role.operand, 0


@kernel
def rank_of(living: int, place: int) -> int:
    """Which of a play's roles a bot fills. It keeps its own, unless it is last and an earlier is empty."""
    count = count_of(living)
    if place < count:
        return place
    vacant = ~living & ((1 << count) - 1)
    for _ in members((living & ((1 << place) - 1)) >> count):
        vacant &= vacant - 1
    for vacancy in members(vacant):
        return vacancy
    return place


@kernel
def _caller(match: Match, living: int, index: int) -> int:
    for ally in members(living):
        seat = match.minds[ally].seat
        if (
            seat.play_count > 0
            and seat.first_play == match.minds[index].seat.first_play
            and seat.brain != BrainKind.PERSON
        ):
            return ally
    return index


@kernel
def _role_count(code: Array[Instruction], first_role: int) -> int:
    return int(code[first_role].value)


@kernel
def _call_play(match: Match, stage: Stage, code: Array[Instruction], index: int) -> int:
    """A condition is compiled as a tree that attacks if it holds."""
    mind, bot, trail = match.minds[index], match.world.bots[index], match.world.journal.trail
    answer, noted = mind.drill.step, trail.note_count
    for place in range(mind.seat.play_count):
        play = mind.casting.order[place]
        start = code[mind.seat.first_play + play].operand
        if start == NONE:
            return play
        follow_tactics(
            answer, bot.outbox, trail, code, start, match.stack, bot.belief, stage.rules, stage.level
        )
        trail.note_count = noted
        if answer.goal == GoalKind.ATTACK:
            return play
    return mind.casting.play
