"""The tactics nodes that name a position. Each gives (known, x, y)."""

from fireteam.brains.sensors import nearest_ally
from fireteam.core.belief import LONG_AGO, NONE, Belief
from fireteam.core.compile import kernel
from fireteam.core.maths import unit
from fireteam.level.places import center, nearest_by_sight
from fireteam.level.records import Level
from fireteam.level.sight import in_sight
from fireteam.scenario.rules import Profile, Rules
from fireteam.tactics.nodes import Op

Place = tuple[bool, float, float]

_STANDOFF_IN_RADII = 12.5
_STANDOFF_IN_VIEWS = 0.7  # A flanker has to see the enemy to shoot it.


@kernel
def find_place(op: int, belief: Belief, rules: Rules, level: Level) -> Place:
    profile = rules.profiles[belief.me]
    if op <= Op.AWAY_FROM_ENEMY:
        if belief.target == NONE:
            return False, 0.0, 0.0
        if Op.COVER <= op <= Op.FIRING_SPOT:
            return _by_sight(belief, level, op == Op.FIRING_SPOT)
        return _by_enemy(op, belief, profile)
    if op == Op.ZONE:
        return True, rules.zone_x, rules.zone_y
    if op == Op.RALLY_POINT:
        return belief.callouts.rally_stamp != LONG_AGO, belief.callouts.rally_x, belief.callouts.rally_y
    if op == Op.HOME:
        return True, belief.home_x, belief.home_y
    if op == Op.MAP_CENTER:
        x, y = center(level)
        return True, x, y
    if op == Op.NEAREST_ALLY:
        ally = nearest_ally(belief, rules)
        return (False, 0.0, 0.0) if ally == NONE else (True, belief.contacts[ally].x, belief.contacts[ally].y)
    known, x, y = _allies_center(belief, profile)
    if known and op == Op.AWAY_FROM_ALLIES:
        return _away_from(belief, profile, x, y)
    return known, x, y


@kernel
def standoff(profile: Profile) -> float:
    return min(_STANDOFF_IN_RADII * profile.radius, _STANDOFF_IN_VIEWS * profile.view_distance)


@kernel
def _by_enemy(op: int, belief: Belief, profile: Profile) -> Place:
    enemy = belief.contacts[belief.target]
    if op == Op.ENEMY:
        return True, enemy.x, enemy.y
    if op == Op.AWAY_FROM_ENEMY:
        return _away_from(belief, profile, enemy.x, enemy.y)
    facing_x, facing_y = enemy.facing_x, enemy.facing_y
    if facing_x == 0.0 and facing_y == 0.0:
        # It was only heard, so assume the worst: that it faces me.
        facing_x, facing_y, _ = unit(belief.body.x - enemy.x, belief.body.y - enemy.y)
    ahead_x = facing_x * standoff(profile)
    ahead_y = facing_y * standoff(profile)
    if op == Op.IN_FRONT_OF_ENEMY:
        return True, enemy.x + ahead_x, enemy.y + ahead_y
    if op == Op.BEHIND_ENEMY:
        return True, enemy.x - ahead_x, enemy.y - ahead_y
    if op == Op.LEFT_OF_ENEMY:
        return True, enemy.x + ahead_y, enemy.y - ahead_x
    return True, enemy.x - ahead_y, enemy.y + ahead_x


@kernel
def _by_sight(belief: Belief, level: Level, seen: bool) -> Place:
    """Where I am, if that will do. With no such spot nearby, away from the enemy or toward it."""
    enemy = belief.contacts[belief.target]
    x, y = belief.body.x, belief.body.y
    if in_sight(level, enemy.x, enemy.y, x, y) == seen:
        return True, x, y
    node = (
        NONE
        if belief.anchor == NONE
        else nearest_by_sight(level, belief.anchor, x, y, enemy.x, enemy.y, seen)
    )
    if node != NONE:
        return True, level.nodes[node].x, level.nodes[node].y
    return (True, enemy.x, enemy.y) if seen else (True, 2.0 * x - enemy.x, 2.0 * y - enemy.y)


@kernel
def _away_from(belief: Belief, profile: Profile, x: float, y: float) -> Place:
    away_x, away_y, _ = unit(belief.body.x - x, belief.body.y - y)
    return True, belief.body.x + away_x * standoff(profile), belief.body.y + away_y * standoff(profile)


@kernel
def _allies_center(belief: Belief, profile: Profile) -> Place:
    count = 0
    total_x = total_y = 0.0
    for index in range(profile.side_start, profile.side_end):
        contact = belief.contacts[index]
        if contact.known:
            count += 1
            total_x += contact.x
            total_y += contact.y
    return count > 0, total_x / max(count, 1), total_y / max(count, 1)
