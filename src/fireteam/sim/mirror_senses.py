"""What another game says that a bot sees, into its belief. These stand in for the engine's senses."""

from fireteam.bot.belief import NONE, Body, thought_available
from fireteam.core.maths import length
from fireteam.engine.crowd import Crowd
from fireteam.engine.radio import work_radio
from fireteam.engine.senses import expected_back, let_fade, note_item, see
from fireteam.jit.decorators import entry_point, kernel
from fireteam.jit.records import Array
from fireteam.level.clearance import inside
from fireteam.level.records import Level
from fireteam.level.sight import in_sight
from fireteam.scenario.rules import Profile
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match

_PLAINLY_IN_VIEW = 0.85  # The cosine of the angle within which an item that is not seen must be gone.
_UNDERFOOT_IN_RADII = 2.0


@entry_point
def witness_bots(
    matches: Array[Match],
    stages: Array[Stage],
    me: int,
    seen: int,
    glimpses: Array[Crowd],
    weapons: Array[int],
) -> None:
    """`seen` has a bit for each bot that is in view. The last two say how each of those appears."""
    world, rules, level = matches[0].world, stages[0].rules, stages[0].level
    bot = world.bots[me]
    for other in range(rules.bot_count):
        contact = bot.belief.contacts[other]
        if other != me and (seen >> other) & 1:
            see(contact, glimpses[0], other, weapons[other], world.tick)
            contact.x, contact.y = inside(level, level.radius, contact.x, contact.y)
            bot.news.sensed_mask |= 1 << other
        elif contact.known:
            contact.in_view = False
            let_fade(contact, rules.profiles[me], rules, world.tick)


@entry_point
def witness_items(matches: Array[Match], stages: Array[Stage], me: int, seen: Array[bool]) -> None:
    """Games list the items that are seen, not the empty spots. So those are worked out from the level."""
    world, profile = matches[0].world, stages[0].rules.profiles[me]
    bot = world.bots[me]
    for index in range(world.item_count):
        memory = bot.belief.items[index]
        is_expected = thought_available(memory, world.tick)
        if (seen[index] and not is_expected) or (memory.kind == NONE and profile.knows_items):
            note_item(world, me, index, world.tick)
        elif (
            is_expected
            and not seen[index]
            and _would_see(bot.belief.body, profile, stages[0].level, memory.x, memory.y)
        ):
            note_item(world, me, index, expected_back(profile, world.tick))


@entry_point
def pass_messages(matches: Array[Match], stages: Array[Stage]) -> None:
    work_radio(matches[0].world, stages[0].rules)


@kernel
def _would_see(body: Body, profile: Profile, level: Level, x: float, y: float) -> bool:
    distance = length(x - body.x, y - body.y)
    ahead = (x - body.x) * body.facing_x + (y - body.y) * body.facing_y
    is_ahead = ahead >= max(_PLAINLY_IN_VIEW, profile.view_cosine) * distance
    return distance <= _UNDERFOOT_IN_RADII * profile.radius or (
        is_ahead and distance <= profile.view_distance and in_sight(level, body.x, body.y, x, y)
    )
