"""One step of many games for a learning side. An action is a small tree, which its bot then follows."""

from typing import Any

from fireteam.bot.belief import NEVER, NONE
from fireteam.core.random import SEED_MASK, derive
from fireteam.engine.scoring import best_rival_points
from fireteam.engine.senses import feel
from fireteam.engine.stance import take_stock
from fireteam.engine.world import World
from fireteam.jit.calls import call_at
from fireteam.jit.decorators import entry_point, kernel
from fireteam.jit.records import Array, Record
from fireteam.scenario.rules import Rules, Scoring
from fireteam.sim.observations import Menu, observe
from fireteam.sim.state import Match, Result


class Episode(Record):
    is_running: bool
    is_terminated: bool
    is_truncated: bool
    stream: int  # The root of this world's seeds.
    number: int  # Games begun.
    progress: float
    reward: float
    result: int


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
    episodes: Array[Episode],
    actions: Any,
    observations: Any,
    masks: Any,
    alive: Any,
) -> None:
    """A world whose game has ended begins the next. `engine` is the address of `play_games`."""
    menu, rules, level = menus[0], stages[0].rules, stages[0].level
    for number in range(len(episodes)):
        match, episode = matches[number], episodes[number]
        if episode.is_running:
            _give_orders(match, menu, actions[number])
        else:
            outcomes[number].seed = _begin(match, episode)
        own = slice(number, number + 1)
        call_at(
            engine,
            (matches[own], stages, code, doctrines, lineups, first_lineup, outcomes[own], no_agents, NEVER),
        )
        _settle(episode, match, menu, rules)
        for place in range(menu.bot_count):
            bot = match.world.bots[menu.first_bot + place]
            met = 0
            if bot.alive:
                feel(match.world, menu.first_bot + place)  # A game can end between looks.
                if rules.is_encounter:
                    take_stock(match.world, rules, menu.first_bot + place)
                met = observe(observations[number, place], bot.belief, menu, rules, level)
            alive[number, place] = bot.alive
            _open_actions(masks[number, place], menu, met)


@kernel
def _open_actions(mask: Array[bool], menu: Menu, met: int) -> None:
    for action in range(menu.action_count):
        mask[action] = menu.actions[action].needs & ~met == 0


@kernel
def _begin(match: Match, episode: Episode) -> int:
    """Returns the game's seed. It is odd, like all that are trained on."""
    match.is_under_way = False
    match.pauses, match.pause_tick = True, 0
    episode.number += 1
    episode.progress = 0.0
    return (derive(episode.stream, episode.number) & SEED_MASK) | 1


@kernel
def _give_orders(match: Match, menu: Menu, actions: Array[int]) -> None:
    match.pause_tick += menu.step_ticks
    for place in range(menu.bot_count):
        match.minds[menu.first_bot + place].seat.program = menu.actions[actions[place]].program


@kernel
def _settle(episode: Episode, match: Match, menu: Menu, rules: Rules) -> None:
    world = match.world
    own, rival = world.points[menu.side], best_rival_points(world, rules, menu.side)
    stands, rivals_stand = _who_stands(world, rules, menu.side)
    is_decided = not (stands and rivals_stand) or max(own, rival) >= rules.winning_points
    # With a defender, running out of time is one of the game's own endings.
    is_decided |= not match.is_under_way and rules.objective.defender != NONE
    episode.is_running = match.is_under_way and not is_decided
    episode.is_terminated = is_decided
    episode.is_truncated = not match.is_under_way and not is_decided
    episode.result = Result.DRAW if episode.is_running else match.result
    is_to_the_death = rules.scoring in (Scoring.NONE, Scoring.REACHING)
    progress = (
        _harm_done(world, rules, menu.side) if is_to_the_death else (own - rival) / rules.points_in_a_score
    )
    episode.reward = episode.result + menu.shaping * (progress - episode.progress)
    episode.progress = progress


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
