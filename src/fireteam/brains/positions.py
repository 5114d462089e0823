"""The kernels of the positions in tactics/node_table.py. Each has its node's name.

One whose row needs an enemy is called only when the bot has a target.
"""

from fireteam.bot.belief import LONG_AGO, NONE, Belief
from fireteam.brains.question import Question
from fireteam.brains.readings import closest_ally
from fireteam.core.limits import MAX_WEAPONS
from fireteam.core.maths import rotate, unit
from fireteam.jit.decorators import kernel
from fireteam.level.places import center, nearest_by_sight
from fireteam.level.records import Level
from fireteam.level.sight import in_sight
from fireteam.pilot.bearings import nearest_item
from fireteam.scenario.alertness import latest_clue
from fireteam.scenario.rules import Profile

Place = tuple[bool, float, float]  # Whether it is known, and if so its x and y.

_STANDOFF_IN_RADII = 12.5
_STANDOFF_IN_VIEWS = 0.7  # A flanker has to see the enemy to shoot it.


@kernel
def enemy(asked: Question) -> Place:
    target = asked.belief.contacts[asked.belief.target]
    return True, target.x, target.y


@kernel
def in_front_of_enemy(asked: Question) -> Place:
    return _by_enemy(asked, 1.0, 0.0)


@kernel
def behind_enemy(asked: Question) -> Place:
    return _by_enemy(asked, -1.0, 0.0)


@kernel
def left_of_enemy(asked: Question) -> Place:
    return _by_enemy(asked, 0.0, -1.0)


@kernel
def right_of_enemy(asked: Question) -> Place:
    return _by_enemy(asked, 0.0, 1.0)


@kernel
def away_from_enemy(asked: Question) -> Place:
    target = asked.belief.contacts[asked.belief.target]
    return _away_from(asked, target.x, target.y)


@kernel
def cover(asked: Question) -> Place:
    return _by_sight(asked.belief, asked.level, False)


@kernel
def firing_spot(asked: Question) -> Place:
    return _by_sight(asked.belief, asked.level, True)


@kernel
def nearest_ally(asked: Question) -> Place:
    ally, contacts = closest_ally(asked.belief, asked.rules), asked.belief.contacts
    return (False, 0.0, 0.0) if ally == NONE else (True, contacts[ally].x, contacts[ally].y)


@kernel
def allies_center(asked: Question) -> Place:
    profile = asked.rules.profiles[asked.belief.me]
    known = 0
    total_x = total_y = 0.0
    for index in range(profile.side_start, profile.side_end):
        contact = asked.belief.contacts[index]
        if contact.known:
            known += 1
            total_x += contact.x
            total_y += contact.y
    return known > 0, total_x / max(known, 1), total_y / max(known, 1)


@kernel
def away_from_allies(asked: Question) -> Place:
    known, x, y = allies_center(asked)
    return _away_from(asked, x, y) if known else (False, 0.0, 0.0)


@kernel
def home(asked: Question) -> Place:
    return True, asked.belief.home_x, asked.belief.home_y


@kernel
def map_center(asked: Question) -> Place:
    x, y = center(asked.level)
    return True, x, y


@kernel
def zone(asked: Question) -> Place:
    return True, asked.belief.objective.x, asked.belief.objective.y


@kernel
def rally_point(asked: Question) -> Place:
    callouts = asked.belief.callouts
    return callouts.rally_stamp != LONG_AGO, callouts.rally_x, callouts.rally_y


@kernel
def here(asked: Question) -> Place:
    return True, asked.belief.body.x, asked.belief.body.y


@kernel
def objective(asked: Question) -> Place:
    return zone(asked) if asked.belief.objective.has_place else map_center(asked)


@kernel
def clue(asked: Question) -> Place:
    return latest_clue(asked.belief, asked.rules)


@kernel
def nearest_weapon(asked: Question) -> Place:
    item, items = nearest_item(asked.belief, asked.level, 0, MAX_WEAPONS - 1), asked.belief.items
    return (False, 0.0, 0.0) if item == NONE else (True, items[item].x, items[item].y)


@kernel
def marker(asked: Question) -> Place:
    place = asked.level.markers[max(asked.operand, 0)]
    return asked.operand != NONE, place.x, place.y


@kernel
def standoff(profile: Profile) -> float:
    """How far from a bot the positions beside it lie."""
    return min(_STANDOFF_IN_RADII * profile.radius, _STANDOFF_IN_VIEWS * profile.view_distance)


@kernel
def _by_enemy(asked: Question, ahead: float, right: float) -> Place:
    """So many standoffs from the enemy, along its facing and to its own right."""
    belief, distance = asked.belief, standoff(asked.rules.profiles[asked.belief.me])
    target = belief.contacts[belief.target]
    facing_x, facing_y = target.facing_x, target.facing_y
    if facing_x == 0.0 and facing_y == 0.0:
        # It was only heard, so assume the worst: that it faces me.
        facing_x, facing_y, _ = unit(belief.body.x - target.x, belief.body.y - target.y)
    across, down = rotate(facing_x, facing_y, ahead, right)
    return True, target.x + across * distance, target.y + down * distance


@kernel
def _by_sight(belief: Belief, level: Level, seen: bool) -> Place:
    """Where I am, if that will do. With no such spot nearby, away from the enemy or toward it."""
    target = belief.contacts[belief.target]
    x, y = belief.body.x, belief.body.y
    if in_sight(level, target.x, target.y, x, y) == seen:
        return True, x, y
    node = (
        NONE
        if belief.anchor == NONE
        else nearest_by_sight(level, belief.anchor, x, y, target.x, target.y, seen)
    )
    if node != NONE:
        return True, level.nodes[node].x, level.nodes[node].y
    return (True, target.x, target.y) if seen else (True, 2.0 * x - target.x, 2.0 * y - target.y)


@kernel
def _away_from(asked: Question, x: float, y: float) -> Place:
    body, distance = asked.belief.body, standoff(asked.rules.profiles[asked.belief.me])
    away_x, away_y, _ = unit(body.x - x, body.y - y)
    return True, body.x + away_x * distance, body.y + away_y * distance
