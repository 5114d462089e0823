"""One step of many games for learning sides. An action is a small tree, which its bot then follows."""

from typing import Annotated, Any

from fireteam.bot.belief import NEVER, NONE
from fireteam.core.limits import MAX_BOTS
from fireteam.core.random import SEED_MASK, derive
from fireteam.engine.scoring import best_rival_points
from fireteam.engine.senses import feel
from fireteam.engine.stance import take_stock
from fireteam.engine.world import World
from fireteam.jit.calls import call_at
from fireteam.jit.decorators import entry_point, kernel, subroutine
from fireteam.jit.records import Array, Record
from fireteam.scenario.rules import Rules, Scoring
from fireteam.scenario.stage import Stage
from fireteam.sim.observations import Menu, is_open, observe
from fireteam.sim.referee import judge
from fireteam.sim.state import Match, Result


class Progress(Record):
    """Of one world. The arrays have an entry for each learning side."""

    is_running: bool
    is_terminated: bool
    is_truncated: bool
    stream: int  # The root of this world's seeds.
    number: int  # Games begun.
    steps: int  # Of this game.
    shaping: float
    potentials: Annotated[Array[float], MAX_BOTS]
    rewards: Annotated[Array[float], MAX_BOTS]
    results: Annotated[Array[int], MAX_BOTS]


@entry_point
def step_worlds(
    engine: int,
    matches: Any,
    stages: Any,
    code: Any,
    doctrines: Any,
    lineups: Any,
    first_lineup: Any,
    outcomes: Any,
    no_agents: Any,
    menus: Array[Menu],
    progresses: Array[Progress],
    histories: Any,
    actions: Any,
    observations: Any,
    masks: Any,
    alive: Any,
) -> None:
    """A world whose game has ended begins the next. `engine` is the address of `play_games`."""
    stage = stages[0]
    for number in range(len(progresses)):
        match, progress = matches[number], progresses[number]
        if progress.is_running:
            _give_orders(match, menus, actions[number], histories[number, progress.steps])
            progress.steps += 1
        else:
            outcomes[number].seed = _begin(match, progress, len(menus))
        own = slice(number, number + 1)
        game = (matches[own], stages, code, doctrines, lineups, first_lineup, outcomes[own], no_agents, NEVER)
        call_at(engine, game)
        while len(menus) > 2 and _goes_on_for_another_side(match, stage.rules):
            call_at(engine, game)
        _settle(progress, match, menus, stage.rules)
        _show(match, stage, menus, observations[number], masks[number], alive[number])


@kernel
def _show(match: Match, stage: Stage, menus: Array[Menu], observations: Any, masks: Any, alive: Any) -> None:
    world, rules = match.world, stage.rules
    for side in range(len(menus)):
        menu = menus[side]
        for index in range(menu.first_bot, menu.first_bot + menu.bot_count):
            bot, agent, met = world.bots[index], index - menus[0].first_bot, 0
            if bot.alive:
                feel(world, index)  # A game can end between looks.
                if rules.is_encounter:
                    take_stock(world, rules, index)
                met = observe(
                    observations[agent], bot.belief, menu, match.buffer.situation, rules, stage.level
                )
            alive[agent], mask = bot.alive, masks[agent]
            for action in range(menu.action_count):
                mask[action] = is_open(menu, action, met)


@kernel
def _begin(match: Match, progress: Progress, sides: int) -> int:
    """Returns the game's seed. It is odd, like all that are trained on."""
    match.is_under_way = False
    match.pauses, match.pause_tick = True, 0
    progress.number += 1
    progress.steps = 0
    for side in range(sides):
        progress.potentials[side] = 0.0
    return (derive(progress.stream, progress.number) & SEED_MASK) | 1


@kernel
def _give_orders(match: Match, menus: Array[Menu], actions: Array[int], history: Array[int]) -> None:
    """All sides have the same actions. One that has fallen waits, whatever it was told."""
    menu = menus[0]
    match.pause_tick += menu.step_ticks
    for agent in range(len(actions)):
        history[agent] = action = actions[agent] if match.world.bots[menu.first_bot + agent].alive else 0
        match.minds[menu.first_bot + agent].seat.program = menu.actions[action].program


@subroutine
def _goes_on_for_another_side(match: Match, rules: Rules) -> bool:
    """A game ends when the side that it is told from falls. In self-play, one that stands takes over."""
    if match.is_under_way or _who_stands(match.world, rules, match.side)[0]:
        return False
    for index in range(rules.bot_count):
        if match.world.bots[index].alive:
            match.side, match.result, match.is_under_way = rules.profiles[index].side, Result.DRAW, True
            judge(match, rules, match.world.tick >= rules.tick_limit)
            break
    return match.is_under_way


@kernel
def _settle(progress: Progress, match: Match, menus: Array[Menu], rules: Rules) -> None:
    world = match.world
    most = max(world.points[match.side], best_rival_points(world, rules, match.side))
    stands, rivals_stand = _who_stands(world, rules, match.side)
    is_decided = not (stands and rivals_stand) or most >= rules.winning_points
    # With a defender, running out of time is one of the game's own endings.
    is_decided |= not match.is_under_way and rules.objective.defender != NONE
    progress.is_running = match.is_under_way and not is_decided
    progress.is_terminated = is_decided
    progress.is_truncated = not match.is_under_way and not is_decided
    for place in range(len(menus)):
        side = menus[place].side
        result = 0 if progress.is_running else _result_for(match, rules, side)
        potential = _potential(world, rules, side)
        progress.rewards[place] = result + progress.shaping * (potential - progress.potentials[place])
        progress.results[place], progress.potentials[place] = result, potential


@subroutine
def _result_for(match: Match, rules: Rules, side: int) -> int:
    """Of a game that has ended, by judging it again as that side would."""
    told_from, told = match.side, match.result
    if side == told_from:
        return told
    match.side, match.result, match.is_under_way = side, Result.DRAW, True
    judge(match, rules, True)
    result, match.side, match.result = match.result, told_from, told
    return result


@kernel
def _potential(world: World, rules: Rules, side: int) -> float:
    if rules.scoring in (Scoring.NONE, Scoring.REACHING):
        return _harm_done(world, rules, side)
    return (world.points[side] - best_rival_points(world, rules, side)) / rules.points_in_a_score


@kernel
def _who_stands(world: World, rules: Rules, side: int) -> tuple[bool, bool]:
    """Whether the side, and any other, has a bot that is alive or will be again."""
    stands = rivals_stand = rules.respawn_ticks != NEVER
    for index in range(rules.bot_count):
        if world.bots[index].alive:
            stands |= rules.profiles[index].side == side
            rivals_stand |= rules.profiles[index].side != side
    return stands, rivals_stand


@kernel
def _harm_done(world: World, rules: Rules, side: int) -> float:
    """The share of the other sides' health that they lack now, so healing takes a reward back."""
    left = full = 0.0
    for index in range(rules.bot_count):
        if rules.profiles[index].side != side:
            left += world.bots[index].vitals.health
            full += rules.profiles[index].health
    return 1.0 - left / full
