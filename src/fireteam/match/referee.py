"""When a game ends, and what is kept of it."""

from fireteam.core.compile import kernel
from fireteam.match.state import Match, Outcome, Result
from fireteam.scenario.rules import Rules


@kernel
def judge(match: Match, rules: Rules) -> None:
    """End the game if the first side, or all of its enemies, have fallen."""
    own_standing = enemy_standing = False
    for index in range(rules.bot_count):
        if match.world.bots[index].alive:
            own_standing |= rules.profiles[index].side == 0
            enemy_standing |= rules.profiles[index].side != 0
    match.is_over = not (own_standing and enemy_standing)
    if not enemy_standing and (own_standing or rules.both_fall_wins):
        match.result = Result.WIN
    elif enemy_standing and not own_standing:
        match.result = Result.LOSS


@kernel
def record_outcome(outcome: Outcome, match: Match, rules: Rules) -> None:
    """Fill in an outcome that holds only its seed."""
    outcome.result = match.result
    outcome.ticks = match.world.tick
    for index in range(rules.bot_count):
        bot = match.world.bots[index]
        outcome.checksum += (bot.body.x + 2.0 * bot.body.y) * (index + 1)
        if not bot.alive:
            outcome.kills += 1
        if rules.profiles[index].side != 0:
            outcome.enemy_health += bot.body.health
            continue
        outcome.health += bot.body.health
        outcome.damage_dealt += bot.damage_dealt
        outcome.damage_taken += bot.damage_taken
        if bot.alive:
            outcome.survivors += 1
