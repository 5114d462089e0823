"""One tick of a game: world, belief, intent, controls, world."""

from fireteam.bot.belief import LONG_AGO, NONE
from fireteam.brains.desirability import draw_biases
from fireteam.brains.influence.state import State
from fireteam.core.random import derive, fraction, start_stream
from fireteam.engine.damage import remove_fallen
from fireteam.engine.doors import work_doors
from fireteam.engine.fairness import recover
from fireteam.engine.grenades import burn_fuses
from fireteam.engine.items import collect_items
from fireteam.engine.motion import walk
from fireteam.engine.pushing import push_apart
from fireteam.engine.radio import work_radio
from fireteam.engine.reset import reset_world
from fireteam.engine.senses import sense
from fireteam.engine.shots import fly_shots
from fireteam.engine.spawning import respawn
from fireteam.engine.steadiness import suppress
from fireteam.engine.world import World
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import WIDTH
from fireteam.jit.records import Array
from fireteam.level.records import Level
from fireteam.scenario.rules import Rules, Scoring
from fireteam.scenario.stage import Stage
from fireteam.sim.casting import draw_plays
from fireteam.sim.feel import SAMPLE_TICKS, start_watching, watch_conduct
from fireteam.sim.objectives import score_deaths, score_time
from fireteam.sim.referee import judge
from fireteam.sim.reflexes import brief, catch_up, disengage, form_crowd, react, steer_all, update_aims
from fireteam.sim.state import BrainKind, Lineup, Match, Result
from fireteam.sim.thinking import clear_mind, think
from fireteam.tactics.instructions import Instruction
from fireteam.teams.records import Doctrine

_TOUCH_TICKS = 5  # From one test of bodies against items and each other to the next.
# Each user of chance has its own stream, so that one's draws never shift another's.
_WORLD_LABEL, _PILOT_LABEL, _BRAIN_LABEL, _DRILL_LABEL, _PLAY_LABEL = range(5)


@subroutine
def start_game(
    match: Match,
    stage: Stage,
    code: Array[Instruction],
    doctrines: Array[Doctrine],
    lineup: Lineup,
    seed: int,
    arrangement: int,
) -> None:
    match.is_under_way, match.is_paused = True, False
    match.side, match.result = lineup.side, Result.DRAW
    match.think_tick = match.touch_tick = match.thinker = 0
    match.pending.made = match.pending.scored = 0
    match.is_watched = lineup.is_watched
    if match.is_watched:
        start_watching(match, stage.rules)
    reset_world(match.world, stage, derive(seed, _WORLD_LABEL), arrangement)
    for index in range(stage.rules.bot_count):
        mind = match.minds[index]
        mind.seat = lineup.seats[index]
        clear_mind(match, stage.rules, index)
        if mind.seat.drills != 0:
            _start_drills(match, stage, code, index, seed)
        start_stream(mind.pilot.random, derive(derive(seed, _PILOT_LABEL), index))
        mind.intent.takes_aim, mind.influence.state = False, State.PATROL
        brain_seed = derive(derive(seed, _BRAIN_LABEL), index)
        start_stream(mind.influence.random, brain_seed)
        if mind.seat.brain == BrainKind.DESIRABILITY:
            if mind.seat.program == NONE:
                draw_biases(mind.biases, stage.rules, brain_seed)
            else:
                mind.biases = doctrines[mind.seat.program].biases


@subroutine
def _start_drills(match: Match, stage: Stage, code: Array[Instruction], index: int, seed: int) -> None:
    mind, side = match.minds[index], stage.rules.profiles[index].side
    draw_plays(mind, code, derive(derive(seed, _PLAY_LABEL), side))
    start_stream(mind.drill.random, derive(derive(seed, _DRILL_LABEL), index))
    match.world.bots[index].belief.luck = fraction(mind.drill.random)
    for patch in range(stage.level.baked.patch_count):
        match.boards[side].seen_ticks[patch] = LONG_AGO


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
            _take_thought(match, stage, code, doctrines)
            if match.is_paused:
                return
        react(match, stage)
        _land_shots(world, rules, level)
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


@kernel
def _land_shots(world: World, rules: Rules, level: Level) -> None:
    fly_shots(world, rules, level)
    if world.live_grenades | world.near_misses:
        burn_fuses(world, rules, level)
        suppress(world, rules)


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
    if match.is_watched and match.world.tick % SAMPLE_TICKS == 0:
        watch_conduct(match, stage)
    if stage.rules.has_recovery:
        recover(match.world, stage.rules, _TOUCH_TICKS)
    collect_items(match.world, stage.rules, stage.level)
    push_apart(match.world, stage.rules, stage.level)


@subroutine
def _keep_score(match: Match, stage: Stage) -> None:
    """Bring back the fallen whose time has come, and give any points for time."""
    world = match.world
    for index in range(stage.rules.bot_count):
        bot = world.bots[index]
        if not bot.alive and world.tick >= bot.respawn_tick:
            layout = stage.moved[world.arrangement - 1] if world.arrangement else stage.layout
            respawn(world, stage.rules, layout, index)
            clear_mind(match, stage.rules, index)
            brief(match, stage.rules, index)
    score_time(world, stage.rules, _TOUCH_TICKS)
    judge(match, stage.rules, False)


@kernel
def _take_thought(match: Match, stage: Stage, code: Array[Instruction], doctrines: Array[Doctrine]) -> None:
    """Sense, decide and steer. The match may pause before a decision."""
    _perceive(match, stage)
    if not match.is_paused:
        think(match, stage, code, doctrines)
    if not match.is_paused:
        match.think_tick += stage.rules.think_ticks
        steer_all(match, stage)


@subroutine
def _perceive(match: Match, stage: Stage) -> None:
    """When a paused game goes on, the bots have sensed already."""
    if not match.is_paused:
        update_aims(match)
        sense(match.world, stage.rules, stage.level)
        work_radio(match.world, stage.rules)
    match.is_paused = match.pauses and match.world.tick >= match.pause_tick and not match.is_paused
