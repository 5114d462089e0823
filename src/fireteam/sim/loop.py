"""One tick of a game: world, belief, intent, controls, world."""

from fireteam.bot.belief import NONE
from fireteam.brains.desirability import draw_biases, most_desirable
from fireteam.brains.influence.state import State
from fireteam.brains.interpreter import follow_tactics
from fireteam.core.random import derive, start_stream
from fireteam.engine.damage import remove_fallen
from fireteam.engine.doors import work_doors
from fireteam.engine.items import collect_items
from fireteam.engine.motion import walk
from fireteam.engine.pushing import push_apart
from fireteam.engine.radio import work_radio
from fireteam.engine.reset import reset_world
from fireteam.engine.senses import feel, sense
from fireteam.engine.shots import fly_shots
from fireteam.engine.spawning import respawn
from fireteam.jit.calls import call_at
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import WIDTH
from fireteam.jit.records import Array
from fireteam.pilot.agenda import adopt
from fireteam.pilot.bearings import take_bearings
from fireteam.pilot.steering import reset_pilot
from fireteam.pilot.targeting import choose_target
from fireteam.pilot.weapon_choice import take_up_arms
from fireteam.scenario.rules import Rules, Scoring
from fireteam.scenario.stage import Stage
from fireteam.sim.objectives import score_deaths, score_time
from fireteam.sim.referee import judge
from fireteam.sim.reflexes import brief, catch_up, disengage, form_crowd, react, steer_all, update_aims
from fireteam.sim.state import BrainKind, Lineup, Match, Result
from fireteam.tactics.instructions import Instruction
from fireteam.teams.records import Doctrine

_TOUCH_TICKS = 5  # From one test of bodies against items and each other to the next.
# Each user of chance has its own stream, so that one's draws never shift another's.
_WORLD_LABEL, _PILOT_LABEL, _BRAIN_LABEL = range(3)


@subroutine
def start_game(match: Match, stage: Stage, doctrines: Array[Doctrine], lineup: Lineup, seed: int) -> None:
    match.is_under_way, match.is_paused = True, False
    match.side, match.result = lineup.side, Result.DRAW
    match.think_tick = match.touch_tick = 0
    match.pending.cell = NONE
    reset_world(match.world, stage, derive(seed, _WORLD_LABEL))
    for index in range(stage.rules.bot_count):
        mind = match.minds[index]
        bot = match.world.bots[index]
        mind.seat = lineup.seats[index]
        feel(match.world, index)
        reset_pilot(mind.pilot, bot.belief)
        start_stream(mind.pilot.random, derive(derive(seed, _PILOT_LABEL), index))
        mind.has_spawned, mind.intent.takes_aim, mind.influence.state = True, False, State.PATROL
        brain_seed = derive(derive(seed, _BRAIN_LABEL), index)
        start_stream(mind.influence.random, brain_seed)
        if mind.seat.brain == BrainKind.DESIRABILITY:
            if mind.seat.program == NONE:
                draw_biases(mind.biases, stage.rules, brain_seed)
            else:
                mind.biases = doctrines[mind.seat.program].biases


@subroutine
def advance(
    match: Match, stage: Stage, code: Array[Instruction], doctrines: Array[Doctrine], until: int
) -> None:
    """Play up to a tick, or to a pause or the end of the game if that comes first."""
    world = match.world
    rules = stage.rules
    level = stage.level
    form_crowd(match, rules)
    while world.tick < until and match.is_under_way:
        if world.tick == match.touch_tick:
            _touch(match, stage)
        if level.door_count > 0 and not match.is_paused:
            work_doors(world, level)
        if world.tick == match.think_tick:
            if _perceive(match, stage):
                return
            match.think_tick += rules.think_ticks
            think(match, stage, code, doctrines)
            steer_all(match, stage)
        react(match, stage)
        fly_shots(world, rules, level)
        is_last = world.tick + 1 == min(match.think_tick, until, rules.tick_limit) or not match.is_under_way
        if is_last or world.anyone_fell:
            catch_up(match)
        if world.anyone_fell:
            _remove_the_fallen(match, rules)
        for first in range(0, rules.bot_count, WIDTH):
            walk(world, level, first)
        world.tick += 1
        if world.tick == rules.tick_limit:
            judge(match, rules, True)
    update_aims(match)


@subroutine
def _remove_the_fallen(match: Match, rules: Rules) -> None:
    living = match.world.crowd.living
    remove_fallen(match.world, rules)
    score_deaths(match.world, rules, living & ~match.world.crowd.living)
    disengage(match, rules)
    judge(match, rules, False)


@kernel
def _touch(match: Match, stage: Stage) -> None:
    match.touch_tick += _TOUCH_TICKS
    if stage.rules.scoring != Scoring.NONE:
        _keep_score(match, stage)
    collect_items(match.world, stage.rules, stage.level)
    push_apart(match.world, stage.rules, stage.level)


@subroutine
def _keep_score(match: Match, stage: Stage) -> None:
    """Bring back the fallen whose time has come, and give any points for time."""
    world = match.world
    for index in range(stage.rules.bot_count):
        bot = world.bots[index]
        if not bot.alive and world.tick >= bot.respawn_tick:
            respawn(world, stage.rules, stage.layout, index)
            feel(world, index)
            reset_pilot(match.minds[index].pilot, bot.belief)
            match.minds[index].has_spawned = True
            brief(match, stage.rules, index)
    score_time(world, stage.rules, _TOUCH_TICKS)
    judge(match, stage.rules, False)


@subroutine
def _perceive(match: Match, stage: Stage) -> bool:
    """Returns whether to pause here. When the game goes on, the bots have sensed already."""
    if not match.is_paused:
        update_aims(match)
        sense(match.world, stage.rules, stage.level)
        work_radio(match.world, stage.rules)
    match.is_paused = match.pauses and match.world.tick >= match.pause_tick and not match.is_paused
    return match.is_paused


@subroutine
def think(match: Match, stage: Stage, code: Array[Instruction], doctrines: Array[Doctrine]) -> None:
    world = match.world
    rules = stage.rules
    trail = world.journal.trail
    trail.note_count = 0
    for index in range(rules.bot_count):
        mind = match.minds[index]
        if not world.bots[index].alive or mind.seat.brain == BrainKind.PERSON:
            continue
        trail.bot = index
        belief = world.bots[index].belief
        take_bearings(belief, stage.level)
        if mind.seat.brain != BrainKind.INFLUENCE:  # It picks its own.
            belief.target = choose_target(belief, rules, stage.level)
        if mind.seat.brain == BrainKind.TACTICS:
            if mind.seat.plug != 0:
                call_at(mind.seat.plug, (match, stage, index))
            outbox, start = world.bots[index].outbox, mind.seat.program
            follow_tactics(mind.intent, outbox, trail, code, start, match.stack, belief, rules, stage.level)
        elif mind.seat.brain == BrainKind.DESIRABILITY:
            most_desirable(mind.intent, trail, mind.biases, belief, rules, stage.level)
        elif mind.seat.brain == BrainKind.INFLUENCE:
            call_at(mind.seat.plug, (match, stage, doctrines[mind.seat.program], index))
        else:
            call_at(mind.seat.plug, (match, stage, index))
        adopt(mind.pilot, mind.intent, rules)
        take_up_arms(mind.pilot, mind.intent, belief, rules)
        world.bots[index].vitals.weapon = belief.body.weapon = mind.pilot.controls.weapon
        mind.pilot.wake_tick = world.tick
