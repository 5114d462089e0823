"""One round of thinking: each bot's brain, then any drill, and then its pilot's agenda and weapon."""

from fireteam.bot.belief import LONG_AGO, NONE
from fireteam.bot.intent import GoalKind, Manner
from fireteam.brains.desirability import most_desirable
from fireteam.brains.interpreter import follow_tactics
from fireteam.engine.senses import feel
from fireteam.engine.stance import take_stance, take_stock
from fireteam.jit.calls import call_at
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.records import Array
from fireteam.pilot.agenda import adopt
from fireteam.pilot.bearings import take_bearings
from fireteam.pilot.steering import reset_pilot
from fireteam.pilot.targeting import choose_target
from fireteam.pilot.weapon_choice import take_up_arms
from fireteam.scenario.rules import Rules
from fireteam.scenario.stage import Stage
from fireteam.sim.casting import cast_role
from fireteam.sim.company import parts_ways
from fireteam.sim.state import BrainKind, Match
from fireteam.tactics.instructions import Instruction
from fireteam.teams.records import Doctrine


@kernel
def clear_mind(match: Match, rules: Rules, index: int) -> None:
    """For a bot that has just spawned."""
    mind, drill = match.minds[index], match.minds[index].drill
    feel(match.world, index)
    reset_pilot(mind.pilot, match.world.bots[index].belief)
    mind.has_spawned = True
    mind.intent.kept_ticks = mind.intent.manners = mind.intent.wishes = 0
    if mind.seat.drills != 0:
        drill.goal = drill.spot = NONE
        drill.query_tick = drill.phase_tick = drill.followed_tick = LONG_AGO
        drill.glance_tick = drill.refuge_tick = drill.route_tick = LONG_AGO
        drill.is_out = True
    match.boards[rules.profiles[index].side].posts[index].is_posted = False


@subroutine
def think(match: Match, stage: Stage, code: Array[Instruction], doctrines: Array[Doctrine]) -> None:
    """It pauses the match at a bot on which the company disagrees, and goes on from there."""
    world, rules, first = match.world, stage.rules, match.thinker
    world.journal.trail.note_count = match.thinker = 0
    for index in range(first, rules.bot_count):
        mind = match.minds[index]
        if not world.bots[index].alive or mind.seat.brain == BrainKind.PERSON:
            continue
        world.journal.trail.bot = index
        belief = world.bots[index].belief
        take_bearings(belief, stage.level)
        if mind.seat.drills != 0:
            take_stock(world, rules, index)
        _decide(match, stage, code, doctrines, index)
        if match.is_paused:
            match.thinker = index
            return
        step = mind.intent
        if mind.seat.drills != 0:
            _drill(match, stage, doctrines, index)
            step = mind.drill.step
        adopt(mind.pilot, step, rules)
        take_up_arms(mind.pilot, step, belief, rules)
        world.bots[index].vitals.weapon = belief.body.weapon = mind.pilot.controls.weapon
        if mind.seat.drills != 0:
            take_stance(world, rules, index, mind.pilot.controls)
        mind.pilot.wake_tick = world.tick


@kernel
def _decide(
    match: Match, stage: Stage, code: Array[Instruction], doctrines: Array[Doctrine], index: int
) -> None:
    mind, bot, trail = match.minds[index], match.world.bots[index], match.world.journal.trail
    belief, intent, rules = bot.belief, mind.intent, stage.rules
    if mind.seat.brain != BrainKind.INFLUENCE:  # It picks its own.
        belief.target = choose_target(belief, rules, stage.level)
    if mind.seat.brain == BrainKind.TACTICS:
        if mind.seat.plug != 0:
            call_at(mind.seat.plug, (match, stage, index))
        if mind.seat.play_count > 0:
            cast_role(match, stage, code, index)
        if intent.kept_ticks == 0 or belief.tick >= intent.decided_tick + intent.kept_ticks:
            if match.company.end > match.company.first + 1 and parts_ways(match, stage, code, index):
                match.is_paused = True
                return
            follow_tactics(
                intent, bot.outbox, trail, code, mind.seat.program, match.stack, belief, rules, stage.level
            )
    elif mind.seat.brain == BrainKind.DESIRABILITY:
        most_desirable(intent, trail, mind.biases, belief, rules, stage.level)
    elif mind.seat.brain == BrainKind.INFLUENCE:
        call_at(mind.seat.plug, (match, stage, doctrines[mind.seat.program], index))
    else:
        call_at(mind.seat.plug, (match, stage, index))


@subroutine
def _drill(match: Match, stage: Stage, doctrines: Array[Doctrine], index: int) -> None:
    mind = match.minds[index]
    call_at(mind.seat.drills, (match, stage, index))
    if mind.drill.step.goal == GoalKind.FIGHT or mind.intent.manners & Manner.DODGING:
        call_at(mind.seat.footwork, (match, stage, doctrines[mind.seat.footwork_doctrine], index))
