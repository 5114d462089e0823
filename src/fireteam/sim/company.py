"""A company: games of one seed that are played as one, for as long as their tactics decide alike.

A search plays many near relatives on the same seeds. Their games are the same until a changed branch is first
taken, and often to the end.
"""

from fireteam.bot.belief import Belief
from fireteam.brains.interpreter import follow_tactics
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.records import Array
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Company, Decision, Match, Member
from fireteam.tactics.instructions import Instruction


@kernel
def member_at(company: Company, place: int) -> Member:
    return company.members[company.ranks[place]]


@kernel
def drop(company: Company, place: int) -> None:
    """Move a member to just past the company's end."""
    company.end -= 1
    company.ranks[place], company.ranks[company.end] = company.ranks[company.end], company.ranks[place]


@subroutine
def parts_ways(match: Match, stage: Stage, code: Array[Instruction], index: int) -> bool:
    """Whether any member's tactics disagree with the leader's about this bot. Those are dropped."""
    company, belief = match.company, match.world.bots[index].belief
    led, end, is_asked = member_at(company, company.first).programs[index], company.end, False
    for place in range(end - 1, company.first, -1):
        program = member_at(company, place).programs[index]
        if program == led:
            continue
        if not is_asked:
            _rehearse(match.led, match, stage, code, led, belief)
            is_asked = True
        _rehearse(match.rival, match, stage, code, program, belief)
        if not _are_alike(match.led, match.rival):
            drop(company, place)
    company.dissenters = end - company.end
    return company.dissenters > 0


@subroutine
def _rehearse(
    decision: Decision, match: Match, stage: Stage, code: Array[Instruction], program: int, belief: Belief
) -> None:
    """Run a tree with no effect on the game."""
    intent, outbox, trail = decision.intent, decision.outbox, match.world.journal.trail
    intent.x = intent.y = intent.wished_range = outbox.rally_x = outbox.rally_y = 0.0
    intent.route = outbox.calls = 0
    follow_tactics(intent, outbox, trail, code, program, match.stack, belief, stage.rules, stage.level)


@kernel
def _are_alike(first: Decision, second: Decision) -> bool:
    """In all that a tree can set."""
    one, other = first.intent, second.intent
    goal = (one.goal == other.goal) & (one.item_kind == other.item_kind) & (one.route == other.route)
    place = (one.x == other.x) & (one.y == other.y)
    wishes = (one.wishes == other.wishes) & (one.wished_range == other.wished_range)
    manner = (one.manners == other.manners) & (one.kept_ticks == other.kept_ticks)
    said, heard = first.outbox, second.outbox
    calls = (said.calls == heard.calls) & (said.rally_x == heard.rally_x) & (said.rally_y == heard.rally_y)
    return goal & place & wishes & manner & calls
