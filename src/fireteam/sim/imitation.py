"""What the tactics language would read and do in a bot's place, for learning to imitate it."""

from fireteam.bot.intent import Intent
from fireteam.brains.interpreter import follow_tactics, reading_of
from fireteam.engine.stance import take_stock
from fireteam.jit.decorators import entry_point
from fireteam.jit.records import Array
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match
from fireteam.tactics.instructions import Instruction


@entry_point
def read_and_try(
    matches: Array[Match],
    stages: Array[Stage],
    index: int,
    code: Array[Instruction],
    starts: Array[int],
    readings: Array[float],
    intents: Array[Intent],
) -> None:
    """The code has an instruction for each reading, and then the trees that begin at `starts`."""
    match, rules, level = matches[0], stages[0].rules, stages[0].level
    bot, trail = match.world.bots[index], match.world.journal.trail
    take_stock(match.world, rules, index)
    for place in range(len(readings)):
        readings[place] = reading_of(code[place], bot.belief, rules, level)
    for place in range(len(intents)):
        follow_tactics(
            intents[place], bot.outbox, trail, code, starts[place], match.stack, bot.belief, rules, level
        )
