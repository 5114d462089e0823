"""When a game ends, and what is kept of it."""

from fireteam.bot.belief import NEVER, NONE
from fireteam.engine.scoring import best_rival_points
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.records import Array
from fireteam.scenario.rules import Rules
from fireteam.sim.feel import add_conduct
from fireteam.sim.state import AgentOutcome, Match, Outcome, Result


@subroutine
def judge(match: Match, rules: Rules, out_of_time: bool) -> None:
    """End the game if a side has won, or the time is up."""
    own, rival = match.world.points[match.side], best_rival_points(match.world, rules, match.side)
    if not match.is_under_way:
        return
    if rules.respawn_ticks == NEVER:
        _judge_survival(match, rules)
    if match.is_under_way and (out_of_time or max(own, rival) >= rules.winning_points):
        match.is_under_way = False
        if max(own, rival) < rules.winning_points and rules.objective.defender != NONE:
            match.result = Result.WIN if match.side == rules.objective.defender else Result.LOSS
        elif own != rival:
            match.result = Result.WIN if own > rival else Result.LOSS


@kernel
def _judge_survival(match: Match, rules: Rules) -> None:
    own_standing = enemy_standing = False
    for index in range(rules.bot_count):
        if match.world.bots[index].alive:
            own_standing |= rules.profiles[index].side == match.side
            enemy_standing |= rules.profiles[index].side != match.side
    match.is_under_way = own_standing and enemy_standing
    if own_standing != enemy_standing:
        match.result = Result.WIN if own_standing else Result.LOSS
    elif not own_standing and rules.both_fall_wins:  # That rule is in favour of the scenario's first side.
        match.result = Result.WIN if match.side == 0 else Result.LOSS


@subroutine
def record_outcome(outcome: Outcome, match: Match, rules: Rules) -> None:
    """Fill in an outcome that holds only its seed and its arrangement."""
    world = match.world
    outcome.result = match.result
    outcome.ticks = world.tick
    outcome.score = world.points[match.side] / rules.points_in_a_score
    outcome.enemy_score = best_rival_points(world, rules, match.side) / rules.points_in_a_score
    for weapon in range(rules.weapon_count):
        outcome.tallies[weapon] = world.tallies[weapon]
    for index in range(rules.bot_count):
        bot = world.bots[index]
        outcome.checksum += (world.crowd.x[index] + 2.0 * world.crowd.y[index]) * (index + 1)
        outcome.kills += bot.deaths
        if rules.profiles[index].side != match.side:
            outcome.enemy_health += bot.vitals.health
            continue
        if match.is_watched:
            add_conduct(outcome.conduct, match.conducts[index])
            outcome.contact_tick, outcome.most_firing = match.contact_tick, match.most_firing
        outcome.health += bot.vitals.health
        outcome.damage_dealt += bot.damage_dealt
        outcome.damage_taken += bot.damage_taken
        if bot.alive:
            outcome.survivors += 1


@subroutine
def record_agents(agents: Array[AgentOutcome], first: int, match: Match, rules: Rules) -> None:
    """Fill in one for each bot of the game's side, from the place `first` on."""
    for index in range(rules.bot_count):
        profile = rules.profiles[index]
        if profile.side == match.side:
            bot, agent = match.world.bots[index], agents[first + index - profile.side_start]
            agent.health, agent.deaths = bot.vitals.health, bot.deaths
            agent.damage_dealt, agent.damage_taken = bot.damage_dealt, bot.damage_taken
