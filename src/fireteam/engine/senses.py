"""The world to beliefs: sight, hearing, touch and forgetting."""

import math

from fireteam.bot.awareness import suspect
from fireteam.bot.belief import NEVER, NONE, Belief, Body, Contact, distance_to, locate, thought_available
from fireteam.core.limits import MAX_WEAPONS
from fireteam.core.maths import length, unit
from fireteam.engine.crowd import Crowd
from fireteam.engine.doors import is_exposed, is_still_hidden
from fireteam.engine.grenades import burst_tick, has_landed, landing_place
from fireteam.engine.noticing import make_footsteps, noticed, tells_who
from fireteam.engine.scoring import best_rival_points
from fireteam.engine.world import Bot, Noise, World
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import WIDTH, Number, load, members
from fireteam.level.records import Level
from fireteam.level.sight import distance_to_wall
from fireteam.scenario.rules import Profile, Rules, Scoring, side_mask

_GUESSED_RANGE = 0.5  # Of the distance at which a target counts as far.
_UNDERFOOT_IN_RADII = 3.0
_SHORT_OF_A_WALL = 0.9
_ELBOW_ROOM = 2.2  # Times the sum of two radii: half as far again as bodies push each other.


@kernel
def feel_pose(world: World, me: int) -> None:
    """Where a bot is and how it moves, which is all that its pilot needs between thoughts."""
    crowd, body = world.crowd, world.bots[me].belief.body
    world.bots[me].belief.tick = world.tick
    body.x, body.y = crowd.x[me], crowd.y[me]
    body.velocity_x, body.velocity_y = crowd.velocity_x[me], crowd.velocity_y[me]
    body.facing_x, body.facing_y = crowd.facing_x[me], crowd.facing_y[me]
    if world.is_encounter:
        body.coast_ticks = 1.0 + length(body.velocity_x, body.velocity_y) / (2.0 * crowd.acceleration[me])


@kernel
def feel(world: World, me: int) -> None:
    """Bring a bot's knowledge of its own body up to date."""
    vitals, body = world.bots[me].vitals, world.bots[me].belief.body
    feel_pose(world, me)
    body.health, body.armour, body.hurt_tick, body.weapon = (
        vitals.health,
        vitals.armour,
        vitals.hurt_tick,
        vitals.weapon,
    )
    for weapon in range(MAX_WEAPONS):
        body.rounds[weapon] = vitals.rounds[weapon]


@kernel
def track_target(world: World, me: int) -> None:
    """Between looks, follow a target that is in view."""
    belief, crowd = world.bots[me].belief, world.crowd
    target = belief.target
    contact = belief.contacts[target]
    belief.tick = contact.sensed_tick = world.tick
    belief.body.x, belief.body.y = crowd.x[me], crowd.y[me]
    contact.x, contact.y = crowd.x[target], crowd.y[target]
    contact.velocity_x, contact.velocity_y = crowd.velocity_x[target], crowd.velocity_y[target]


@kernel
def sense(world: World, rules: Rules, level: Level) -> None:
    """Let every bot look and listen. Each sound is heard on one such round only."""
    standers = _standers(world.crowd, rules.bot_count)
    if rules.is_encounter:
        make_footsteps(world, rules)
    # Apart from the rest, which branches on these masks, and would otherwise wait for each in turn.
    for index in members(world.crowd.living):
        _aim_cone(world, rules, index)
    for index in members(world.crowd.living):
        feel(world, index)
        _read_scoreboard(world, rules, index)
        _sense_bots(world, rules, level, index)
        world.bots[index].belief.has_bystander = False
        if standers & ~(1 << index):
            _sense_bystander(world.bots[index].belief, world.crowd, standers & ~(1 << index))
        if rules.profiles[index].collects_items:
            _look_at_items(world, level, rules.profiles[index], index)
    for index in members(world.noisy):
        world.bots[index].noise.reach = 0.0
    world.noisy = 0


@kernel
def _read_scoreboard(world: World, rules: Rules, me: int) -> None:
    if rules.scoring != Scoring.NONE:
        side, belief = rules.profiles[me].side, world.bots[me].belief
        belief.objective = world.objective
        belief.objective.lead = (
            world.points[side] - best_rival_points(world, rules, side)
        ) / rules.points_in_a_score


@kernel
def in_view_cone(crowd: Crowd, me: int, profile: Profile, x: Number, y: Number) -> int:
    """Whether a point would be seen if nothing were in the way. For lanes, that is a mask."""
    across = x - crowd.x[me]
    down = y - crowd.y[me]
    squared = across * across + down * down
    ahead = across * crowd.facing_x[me] + down * crowd.facing_y[me]
    # Signed squares compare the cosines without a square root.
    in_cone = ahead * abs(ahead) >= profile.view_cosine * abs(profile.view_cosine) * squared
    return in_cone & (squared <= profile.view_distance * profile.view_distance)


@kernel
def can_see(world: World, level: Level, me: int, profile: Profile, x: float, y: float) -> bool:
    crowd = world.crowd
    return in_view_cone(crowd, me, profile, x, y) != 0 and is_exposed(
        world, level, crowd.x[me], crowd.y[me], x, y
    )


@kernel
def _aim_cone(world: World, rules: Rules, me: int) -> None:
    """Note the bots and items that would be seen if nothing were in the way."""
    crowd, profile, cone = world.crowd, rules.profiles[me], world.bots[me].cone
    cone.bots = 0
    for first in range(0, rules.bot_count, WIDTH):
        cone.bots |= in_view_cone(crowd, me, profile, load(crowd.x, first), load(crowd.y, first)) << first
    for first in range(0, world.item_count, WIDTH):
        in_cone = in_view_cone(crowd, me, profile, load(world.spots.x, first), load(world.spots.y, first))
        cone.items[first // WIDTH] = -1 if profile.knows_items else in_cone


@kernel
def _bots_in_view(world: World, level: Level, me: int) -> int:
    crowd, hiders = world.crowd, world.bots[me].bot_hiders
    seen = world.bots[me].cone.bots & crowd.living & ~(1 << me)
    for index in members(seen if level.has_walls else 0):
        if is_still_hidden(world, level, hiders, index, me, crowd.x[index], crowd.y[index]):
            seen &= ~(1 << index)
    return seen


@kernel
def can_hear(body: Body, profile: Profile, noise: Noise) -> bool:
    reach = noise.reach * profile.hearing
    if reach == 0.0:
        return False
    across = noise.x - body.x
    down = noise.y - body.y
    reach += profile.radius
    return across * across + down * down < reach * reach


@kernel
def _sense_bots(world: World, rules: Rules, level: Level, me: int) -> None:
    bot = world.bots[me]
    profile = rules.profiles[me]
    seen = _bots_in_view(world, level, me)
    if rules.is_encounter:
        seen = noticed(world, rules, level, me, seen)
        _look_for_trouble(world, rules, level, me)
    bot.news.sensed_mask |= seen
    for index in members(seen):
        see(bot.belief.contacts[index], world.crowd, index, world.bots[index].vitals.weapon, world.tick)
    unsensed = ((1 << rules.bot_count) - 1) & ~seen & ~(1 << me)
    for index in members(unsensed & world.noisy):
        contact, noise = bot.belief.contacts[index], world.bots[index].noise
        if can_hear(bot.belief.body, profile, noise):
            if rules.is_encounter and not tells_who(bot.belief, rules, index, noise):
                continue
            unsensed &= ~(1 << index)
            contact.in_view = False
            if noise.tick > contact.sensed_tick:
                locate(contact, noise.x, noise.y, noise.tick)
                bot.news.sensed_mask |= 1 << index
    for index in members(unsensed & bot.felt_mask):
        _guess_shooter(bot, rules, level, index)
    bot.felt_mask = 0
    for index in members(unsensed | (1 << me)):
        contact = bot.belief.contacts[index]
        contact.in_view = False
        let_fade(contact, profile, rules, world.tick)


@subroutine
def _look_for_trouble(world: World, rules: Rules, level: Level, me: int) -> None:
    """A fallen ally makes a bot suspicious, and it learns of a grenade that lands in view or at its feet."""
    bot, profile, crowd = world.bots[me], rules.profiles[me], world.crowd
    bot.found_mask &= ~crowd.living
    for ally in members(side_mask(profile) & ~crowd.living & ~bot.found_mask):
        if can_see(world, level, me, profile, crowd.x[ally], crowd.y[ally]):
            bot.found_mask |= 1 << ally
            suspect(bot.belief, crowd.x[ally], crowd.y[ally])
    danger = bot.belief.danger
    for thrower in members(world.live_grenades):
        grenade = world.bots[thrower].grenade
        x, y = landing_place(grenade)
        distance = distance_to(bot.belief, x, y)
        if world.tick < danger.tick and distance >= distance_to(bot.belief, danger.x, danger.y):
            continue
        is_felt = distance < _UNDERFOOT_IN_RADII * profile.radius
        is_found = has_landed(grenade, rules, world.tick) and (
            is_felt or can_see(world, level, me, profile, x, y)
        )
        if is_found or rules.profiles[thrower].side == profile.side:
            danger.x, danger.y, danger.tick = x, y, burst_tick(grenade, rules)


@subroutine
def _guess_shooter(bot: Bot, rules: Rules, level: Level, shooter: int) -> None:
    """Place an enemy whose hit was felt. Its direction is known, and its distance is a guess."""
    contact, hit, body = bot.belief.contacts[shooter], bot.hits[shooter], bot.belief.body
    toward_x, toward_y, _ = unit(hit.x - body.x, hit.y - body.y)
    if hit.fired_tick <= contact.sensed_tick or (toward_x == 0.0 and toward_y == 0.0):
        return
    guess = (
        distance_to(bot.belief, contact.x, contact.y)
        if contact.known
        else _GUESSED_RANGE * rules.far_distance
    )
    guess = min(guess, _SHORT_OF_A_WALL * distance_to_wall(level, body.x, body.y, toward_x, toward_y))
    locate(contact, body.x + toward_x * guess, body.y + toward_y * guess, body.hurt_tick)
    bot.news.sensed_mask |= 1 << shooter


@kernel
def _standers(crowd: Crowd, bot_count: int) -> int:
    """The mask of the living who are not trying to move."""
    still = 0
    for first in range(0, bot_count, WIDTH):
        still |= (abs(load(crowd.move_x, first)) + abs(load(crowd.move_y, first)) <= 0.0) << first
    return still & crowd.living


@subroutine
def _sense_bystander(belief: Belief, crowd: Crowd, standers: int) -> None:
    """Feel for the nearest body that is standing still close by, on any side and in any direction."""
    me, least = belief.me, math.inf
    for other in members(standers):
        across, down = crowd.x[other] - crowd.x[me], crowd.y[other] - crowd.y[me]
        squared, reach = across * across + down * down, _ELBOW_ROOM * (crowd.radius[other] + crowd.radius[me])
        if squared < min(reach * reach, least):
            least = squared
            belief.has_bystander = True
            belief.bystander_x, belief.bystander_y = crowd.x[other], crowd.y[other]


@kernel
def let_fade(contact: Contact, profile: Profile, rules: Rules, tick: int) -> None:
    is_remembered = tick - contact.sensed_tick <= profile.memory_ticks
    contact.known &= is_remembered  # A branch here is too often guessed wrong.
    if rules.respawn_ticks != NEVER and not is_remembered:
        contact.damage = 0.0  # It may well be in another life when it is next met.


@kernel
def see(contact: Contact, crowd: Crowd, index: int, weapon: int, tick: int) -> None:
    since = contact.in_view_since
    contact.in_view_since = since if contact.in_view else tick
    contact.known = contact.in_view = True
    contact.x, contact.y, contact.weapon = crowd.x[index], crowd.y[index], weapon
    contact.velocity_x, contact.velocity_y = crowd.velocity_x[index], crowd.velocity_y[index]
    contact.facing_x, contact.facing_y = crowd.facing_x[index], crowd.facing_y[index]
    contact.sensed_tick = tick


@kernel
def _look_at_items(world: World, level: Level, profile: Profile, me: int) -> None:
    bot, can_hide = world.bots[me], level.has_walls and not profile.knows_items
    for first in range(0, world.item_count, WIDTH):
        in_sight = bot.cone.items[first // WIDTH] & ((1 << min(world.item_count - first, WIDTH)) - 1)
        for lane in members(in_sight):
            item, memory = world.items[first + lane], bot.belief.items[first + lane]
            present = world.tick >= item.back_tick
            surprising = (memory.kind == NONE) | (thought_available(memory, world.tick) != present)
            if surprising and not (
                can_hide and is_still_hidden(world, level, bot.item_hiders, first + lane, me, item.x, item.y)
            ):
                note_item(
                    world, me, first + lane, world.tick if present else expected_back(profile, world.tick)
                )


@kernel
def expected_back(profile: Profile, tick: int) -> int:
    """An empty spot is a fact that fades, like any other that can change."""
    return tick + profile.memory_ticks + 1


@kernel
def note_item(world: World, me: int, index: int, back_tick: int) -> None:
    """Learn first-hand where an item belongs, and that it is there now or expected on a later tick."""
    bot = world.bots[me]
    item = world.items[index]
    memory = bot.belief.items[index]
    memory.x = item.x
    memory.y = item.y
    memory.kind = item.kind
    if back_tick > world.tick:
        memory.missed_tick = world.tick
        memory.back_tick = max(memory.back_tick, back_tick)
    else:
        memory.found_tick = world.tick
    bot.news.items[index] = 1
    bot.news.any_item = True
