"""The world to beliefs: sight, hearing and forgetting."""

from fireteam.core.belief import NEVER, NONE, Body, Contact, locate, thought_available
from fireteam.core.compile import kernel
from fireteam.engine.doors import is_exposed
from fireteam.engine.scoring import best_rival_points
from fireteam.engine.world import Bot, Noise, World
from fireteam.level.records import Level
from fireteam.scenario.rules import Ending, Profile, Rules


@kernel
def feel(bot: Bot, tick: int) -> None:
    """Bring a bot's knowledge of its own body up to date."""
    bot.belief.tick = tick
    bot.belief.body = bot.body


@kernel
def track_target(world: World, bot: Bot) -> None:
    """Between looks, follow a target that is in view."""
    belief = bot.belief
    belief.tick = world.tick
    belief.body.x = bot.body.x
    belief.body.y = bot.body.y
    _follow(belief.contacts[belief.target], world.bots[belief.target].body, world.tick)


@kernel
def sense(world: World, rules: Rules, level: Level) -> None:
    """Let every bot look and listen. Each sound is heard on one such round only."""
    for index in range(rules.bot_count):
        if world.bots[index].alive:
            feel(world.bots[index], world.tick)
            _read_scoreboard(world, rules, index)
            _sense_bots(world, rules, level, index)
            if rules.profiles[index].collects_items:
                _look_at_items(world, level, rules.profiles[index], index)
    for index in range(rules.bot_count):
        world.bots[index].noise.reach = 0.0


@kernel
def _read_scoreboard(world: World, rules: Rules, me: int) -> None:
    if rules.ending != Ending.ELIMINATION:
        side = rules.profiles[me].side
        lead = world.points[side] - best_rival_points(world, rules, side)
        world.bots[me].belief.score_lead = lead / rules.points_in_a_score


@kernel
def can_see(world: World, level: Level, body: Body, profile: Profile, x: float, y: float) -> bool:
    across = x - body.x
    down = y - body.y
    squared = across * across + down * down
    ahead = across * body.facing_x + down * body.facing_y
    # Signed squares compare the cosines without a square root.
    in_cone = ahead * abs(ahead) >= profile.view_cosine * abs(profile.view_cosine) * squared
    in_range = squared <= profile.view_distance * profile.view_distance
    return (in_cone & in_range) and is_exposed(world, level, body.x, body.y, x, y)


@kernel
def _can_hear(body: Body, profile: Profile, noise: Noise) -> bool:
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
    for index in range(rules.bot_count):
        other = world.bots[index]
        contact = bot.belief.contacts[index]
        if (
            index != me
            and other.alive
            and can_see(world, level, bot.body, profile, other.body.x, other.body.y)
        ):
            see(contact, other.body, world.tick)
            bot.news.sensed_mask |= 1 << index
            continue
        contact.in_view = False
        if index != me and _can_hear(bot.body, profile, other.noise):
            if other.noise.tick > contact.sensed_tick:
                locate(contact, other.noise.x, other.noise.y, other.noise.tick)
                bot.news.sensed_mask |= 1 << index
        else:
            let_fade(contact, profile, rules, world.tick)


@kernel
def let_fade(contact: Contact, profile: Profile, rules: Rules, tick: int) -> None:
    if tick - contact.sensed_tick > profile.memory_ticks:
        contact.known = False
        if rules.respawn_ticks != NEVER:
            contact.damage = 0.0  # It may well be in another life when it is next met.


@kernel
def see(contact: Contact, body: Body, tick: int) -> None:
    if not contact.in_view:
        contact.in_view_since = tick
    contact.known = contact.in_view = True
    contact.facing_x = body.facing_x
    contact.facing_y = body.facing_y
    contact.weapon = body.weapon
    _follow(contact, body, tick)


@kernel
def _follow(contact: Contact, body: Body, tick: int) -> None:
    contact.x = body.x
    contact.y = body.y
    contact.velocity_x = body.velocity_x
    contact.velocity_y = body.velocity_y
    contact.sensed_tick = tick


@kernel
def _look_at_items(world: World, level: Level, profile: Profile, me: int) -> None:
    bot = world.bots[me]
    for index in range(world.item_count):
        item = world.items[index]
        memory = bot.belief.items[index]
        present = world.tick >= item.back_tick
        surprising = memory.kind == NONE or thought_available(memory, world.tick) != present
        if surprising and (profile.knows_items or can_see(world, level, bot.body, profile, item.x, item.y)):
            note_item(world, me, index, world.tick if present else expected_back(profile, world.tick))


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
