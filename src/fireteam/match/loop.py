"""One tick of a game: world, belief, intent, controls, world."""

from fireteam.brains.desirability import draw_biases, most_desirable
from fireteam.brains.interpreter import follow_tactics
from fireteam.core.belief import target_in_view
from fireteam.core.compile import kernel
from fireteam.core.random import derive
from fireteam.core.records import Array
from fireteam.engine.damage import remove_fallen
from fireteam.engine.items import collect_items
from fireteam.engine.motion import push_apart, turn, walk
from fireteam.engine.radio import share_news
from fireteam.engine.reset import reset_world
from fireteam.engine.senses import feel, sense, track_target
from fireteam.engine.shots import fly_shots
from fireteam.engine.weapons import fire, is_loaded
from fireteam.match.referee import judge
from fireteam.match.state import BrainKind, Lineup, Match, Result
from fireteam.pilot.agenda import adopt
from fireteam.pilot.gunnery import aim, choose_target, choose_weapon
from fireteam.pilot.steering import reset_pilot, steer
from fireteam.scenario.stage import Stage
from fireteam.tactics.tree import Instruction

_TOUCH_TICKS = 5  # From one test of bodies against items and each other to the next.
# Each user of chance has its own stream, so that one's draws never shift another's.
_WORLD_LABEL, _PILOT_LABEL, _BRAIN_LABEL = range(3)


@kernel
def start_game(match: Match, stage: Stage, lineup: Lineup, seed: int) -> None:
    match.is_over = False
    match.result = Result.DRAW
    match.think_tick = match.touch_tick = 0
    reset_world(match.world, stage.rules, stage.layout, derive(seed, _WORLD_LABEL))
    for index in range(stage.rules.bot_count):
        mind = match.minds[index]
        bot = match.world.bots[index]
        mind.seat = lineup.seats[index]
        feel(bot, 0)
        reset_pilot(mind.pilot, bot.belief, derive(derive(seed, _PILOT_LABEL), index))
        if mind.seat.brain == BrainKind.DESIRABILITY:
            draw_biases(mind.biases, stage.rules, derive(derive(seed, _BRAIN_LABEL), index))


@kernel
def advance(match: Match, stage: Stage, code: Array[Instruction], until: int) -> None:
    """Play up to a tick, or to the end of the game if that comes first."""
    world = match.world
    rules = stage.rules
    while world.tick < until and not match.is_over:
        if world.tick == match.touch_tick:
            match.touch_tick += _TOUCH_TICKS
            collect_items(world, rules)
            push_apart(world, rules)
        if world.tick == match.think_tick:
            match.think_tick += rules.think_ticks
            _think(match, stage, code)
        _set_controls(match, stage)
        _turn_and_fire(match, stage)
        fly_shots(world, rules)
        if world.anyone_fell:
            remove_fallen(world, rules)
            judge(match, rules)
        for index in range(rules.bot_count):
            if world.bots[index].alive:
                walk(world.bots[index], rules.profiles[index], stage.level, match.minds[index].pilot.controls)
        world.tick += 1
        if world.tick == rules.tick_limit:
            match.is_over = True


@kernel
def _think(match: Match, stage: Stage, code: Array[Instruction]) -> None:
    world = match.world
    rules = stage.rules
    sense(world, rules)
    if rules.share:
        share_news(world, rules)
    for index in range(rules.bot_count):
        if not world.bots[index].alive:
            continue
        mind = match.minds[index]
        belief = world.bots[index].belief
        belief.target = choose_target(belief, rules)
        if mind.seat.brain == BrainKind.TACTICS:
            follow_tactics(mind.intent, code, mind.seat.code_start, match.stack, belief, rules, stage.level)
        else:
            most_desirable(mind.intent, mind.biases, belief, rules)
        adopt(mind.pilot, mind.intent)
        mind.pilot.controls.weapon = choose_weapon(belief, rules)
        mind.pilot.wake_tick = world.tick


@kernel
def _set_controls(match: Match, stage: Stage) -> None:
    world = match.world
    for index in range(stage.rules.bot_count):
        bot = world.bots[index]
        if not bot.alive:
            continue
        pilot = match.minds[index].pilot
        engaged = target_in_view(bot.belief)
        if engaged:
            track_target(world, bot)
        if world.tick >= pilot.wake_tick:
            feel(bot, world.tick)
            steer(pilot, bot.belief, stage.rules, stage.level)
        if engaged:
            aim(pilot.controls, bot.belief, stage.rules)
        else:
            pilot.controls.trigger = False


@kernel
def _turn_and_fire(match: Match, stage: Stage) -> None:
    world = match.world
    for index in range(stage.rules.bot_count):
        bot = world.bots[index]
        if bot.alive:
            controls = match.minds[index].pilot.controls
            aligned = turn(bot.body, stage.rules.profiles[index], controls)
            if controls.trigger and is_loaded(bot, controls.weapon, world.tick) and aligned:
                fire(world, stage.rules, stage.level, index, controls)
