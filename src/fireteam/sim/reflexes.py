"""What pilots do between thoughts: steer when woken, aim at a target in view, and fire when it is due."""

from fireteam.bot.belief import NEVER, target_in_view
from fireteam.core.limits import MAX_BOTS
from fireteam.engine.crowd import gather, take_controls, take_profile, update_aim, with_bit
from fireteam.engine.fairness import has_a_turn
from fireteam.engine.motion import turn
from fireteam.engine.senses import feel_pose, track_target
from fireteam.engine.stance import take_stance
from fireteam.engine.weapons import fire, is_loaded
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import WIDTH, load, members, store, where
from fireteam.pilot.aiming import aim_lanes, has_clear_shot, trigger_tick
from fireteam.pilot.steering import steer
from fireteam.scenario.rules import Rules
from fireteam.scenario.stage import Stage
from fireteam.sim.state import BrainKind, Match


@subroutine
def form_crowd(match: Match, rules: Rules) -> None:
    """Take in the pilots' controls, which Python may have changed since play stopped."""
    if match.is_paused:  # A pause is in the middle of a tick, where nothing but the seats may be changed.
        return
    world = match.world
    world.crowd.living = match.reflexes.engaged = 0
    for index in range(rules.bot_count):
        take_profile(world.crowd, index, rules.profiles[index], world.bots[index].alive)
        if match.minds[index].seat.brain == BrainKind.PERSON:
            take_stance(world, rules, index, match.minds[index].pilot.controls)
        brief(match, rules, index)


@kernel
def update_aims(match: Match) -> None:
    """Tell each pilot where its reflexes have aimed meanwhile."""
    for index in members(match.world.crowd.living):
        update_aim(match.minds[index].pilot.controls, match.world.crowd, index)


@kernel
def brief(match: Match, rules: Rules, index: int) -> None:
    """Take a pilot's controls, and its word on whom to aim at and when it next has anything to do."""
    bot, pilot, reflexes = match.world.bots[index], match.minds[index].pilot, match.reflexes
    belief = bot.belief
    take_controls(match.world.crowd, index, pilot.controls)
    is_engaged = target_in_view(belief) and not pilot.holds_fire
    reflexes.engaged = with_bit(reflexes.engaged, index, is_engaged)
    reflexes.wake_tick[index] = pilot.wake_tick
    pulls_from = 0 if pilot.holds_trigger else NEVER
    if is_engaged:
        reflexes.target[index], reflexes.lead[index] = belief.target, pilot.lead
        pulls_from = trigger_tick(belief.contacts[belief.target], rules.profiles[index])
        pulls_from += match.minds[index].seat.added_reaction
    reflexes.trigger_tick[index] = pulls_from
    reflexes.fire_tick[index] = max(float(pulls_from), bot.ready_ticks[pilot.controls.weapon])


@kernel
def disengage(match: Match, rules: Rules) -> None:
    """After a death, those who have lost their target keep their last aim."""
    for index in members(match.reflexes.engaged & match.world.crowd.living):
        update_aim(match.minds[index].pilot.controls, match.world.crowd, index)
        brief(match, rules, index)


@kernel
def steer_all(match: Match, stage: Stage) -> None:
    """Act on what the brains have just decided."""
    for index in members(match.world.crowd.living):
        _steer(match, stage, index)


@kernel
def _steer(match: Match, stage: Stage, index: int) -> None:
    pilot = match.minds[index].pilot
    if match.world.tick >= pilot.wake_tick:
        steer(pilot, match.router, match.world.bots[index].belief, stage.rules, stage.level)
    brief(match, stage.rules, index)


@kernel
def react(match: Match, stage: Stage) -> None:
    """Nobody moves or falls meanwhile, so the order of bots does not matter."""
    world, reflexes = match.world, match.reflexes
    for first in range(0, stage.rules.bot_count, WIDTH):
        living = world.crowd.living >> first
        for lane in members((load(reflexes.wake_tick, first) <= world.tick) & living):
            _wake(match, stage, first + lane)
        _aim(match, stage.rules, first)
        is_ready = (load(reflexes.fire_tick, first) <= world.tick) & living
        is_aligned = turn(world.crowd, first)
        if is_ready:
            for lane in members(is_ready & is_aligned):
                _fire(match, stage, first + lane)


@subroutine
def _wake(match: Match, stage: Stage, index: int) -> None:
    update_aim(match.minds[index].pilot.controls, match.world.crowd, index)
    _track(match, index)
    feel_pose(match.world, index)
    _steer(match, stage, index)


@kernel
def _aim(match: Match, rules: Rules, first: int) -> None:
    """A target in view is tracked on every tick, so where it is believed to be is where it is."""
    crowd, reflexes = match.world.crowd, match.reflexes
    engaged = (reflexes.engaged & crowd.living) >> first
    if engaged == 0:
        return
    targets = load(reflexes.target, first)
    aim_x, aim_y, distance = aim_lanes(
        gather(crowd.x, targets, rules.bot_count) - load(crowd.x, first),
        gather(crowd.y, targets, rules.bot_count) - load(crowd.y, first),
        gather(crowd.velocity_x, targets, rules.bot_count),
        gather(crowd.velocity_y, targets, rules.bot_count),
        where(engaged, load(reflexes.lead, first), 0.0),
    )
    has_direction = engaged & (distance > 0.0)
    store(crowd.aim_x, first, where(has_direction, aim_x, load(crowd.aim_x, first)))
    store(crowd.aim_y, first, where(has_direction, aim_y, load(crowd.aim_y, first)))
    store(crowd.aim_distance, first, where(engaged, distance, load(crowd.aim_distance, first)))


@subroutine
def _fire(match: Match, stage: Stage, index: int) -> None:
    world, pilot = match.world, match.minds[index].pilot
    bot, controls, seat, rules = world.bots[index], pilot.controls, match.minds[index].seat, stage.rules
    update_aim(controls, world.crowd, index)
    _track(match, index)
    if not is_loaded(bot, rules, controls):
        return
    most_firing = min(rules.profiles[index].most_firing, seat.most_firing or MAX_BOTS)
    if most_firing < MAX_BOTS and not has_a_turn(world, rules, index, most_firing):
        return
    is_in_range = controls.aim_distance <= rules.weapons[controls.weapon].modes[controls.mode].farthest
    if pilot.holds_trigger or (is_in_range and has_clear_shot(controls, bot.belief, stage.level)):
        fire(world, rules, stage.level, index, controls, seat.added_noise)
        match.reflexes.fire_tick[index] = bot.ready_ticks[controls.weapon]


@kernel
def _track(match: Match, index: int) -> None:
    if (match.reflexes.engaged >> index) & 1:
        track_target(match.world, index)


@kernel
def catch_up(match: Match) -> None:
    """Write down what was tracked on this tick. Only one whose beliefs are going to be read needs it."""
    for index in members(match.world.crowd.living):
        _track(match, index)
        match.minds[index].pilot.controls.trigger = match.world.tick >= match.reflexes.trigger_tick[index]
