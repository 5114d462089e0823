"""When a game ends, and what is kept of it."""

from fireteam.core.belief import NEVER
from fireteam.core.compile import kernel, subroutine
from fireteam.engine.scoring import best_rival_points
from fireteam.match.state import Match, Outcome, Result
from fireteam.scenario.rules import Ending, Rules


@subroutine
def judge(match: Match, rules: Rules, out_of_time: bool) -> None:
    """End the game if a side has won, or the time is up."""
    own, rival = match.world.points[0], best_rival_points(match.world, rules, 0)
    if not match.is_under_way:
        return
    if rules.respawn_ticks == NEVER:
        _judge_survival(match, rules)
    if match.is_under_way and (out_of_time or max(own, rival) >= rules.winning_points):
        match.is_under_way = False
        if rules.ending != Ending.ELIMINATION and own != rival:
            match.result = Result.WIN if own > rival else Result.LOSS


@kernel
def _judge_survival(match: Match, rules: Rules) -> None:
    own_standing = enemy_standing = False
    for index in range(rules.bot_count):
        if match.world.bots[index].alive:
            own_standing |= rules.profiles[index].side == 0
            enemy_standing |= rules.profiles[index].side != 0
    match.is_under_way = own_standing and enemy_standing
    if not enemy_standing and (own_standing or rules.both_fall_wins):
        match.result = Result.WIN
    elif enemy_standing and not own_standing:
        match.result = Result.LOSS


@subroutine
def record_outcome(outcome: Outcome, match: Match, rules: Rules) -> None:
    """Fill in an outcome that holds only its seed."""
    world = match.world
    outcome.result = match.result
    outcome.ticks = world.tick
    outcome.score = world.points[0] / rules.points_in_a_score
    outcome.enemy_score = best_rival_points(world, rules, 0) / rules.points_in_a_score
    for weapon in range(rules.weapon_count):
        outcome.tallies[weapon] = world.tallies[weapon]
    for index in range(rules.bot_count):
        bot = world.bots[index]
        outcome.checksum += (bot.body.x + 2.0 * bot.body.y) * (index + 1)
        outcome.kills += bot.deaths
        if rules.profiles[index].side != 0:
            outcome.enemy_health += bot.body.health
            continue
        outcome.health += bot.body.health
        outcome.damage_dealt += bot.damage_dealt
        outcome.damage_taken += bot.damage_taken
        if bot.alive:
            outcome.survivors += 1
