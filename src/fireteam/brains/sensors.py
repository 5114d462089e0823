"""The tactics nodes that read the belief: conditions, as 1 or 0, and environment readings."""

from fireteam.core.belief import (
    HEALTH_PACK,
    LONG_AGO,
    NONE,
    Belief,
    Contact,
    distance_to,
    squared_distance_to,
    target_in_view,
)
from fireteam.core.compile import kernel
from fireteam.core.limits import MAX_WEAPONS, TICKS_PER_SECOND
from fireteam.core.maths import clamp, cosine_and_sine, radians
from fireteam.level.records import Level
from fireteam.level.sight import in_sight
from fireteam.pilot.bearings import item_distance, nearest_item
from fireteam.scenario.rules import Rules
from fireteam.tactics.nodes import LARGEST, Op

_FACING_COSINE, _ = cosine_and_sine(radians(15.0))
_UNDER_FIRE_TICKS = 90  # Longer than any stock weapon takes to reload.
_HEARD_TICKS = TICKS_PER_SECOND


@kernel
def read_sensor(op: int, operand: int, belief: Belief, rules: Rules, level: Level) -> float:
    if op <= Op.ARMED:
        return 1.0 if _holds(op, operand, belief, rules, level) else 0.0
    if op >= Op.ENEMY_HEALTH:
        return LARGEST if belief.target == NONE else _read_enemy(op, belief, rules)
    if op <= Op.TIME:
        return _read_self(op, operand, belief)
    if op == Op.ALLIES_KNOWN:
        return float(_allies_known(belief, rules))
    if op == Op.ALLY_DISTANCE:
        ally = nearest_ally(belief, rules)
        return LARGEST if ally == NONE else _contact_distance(belief, belief.contacts[ally])
    first_kind, last_kind = (HEALTH_PACK, HEALTH_PACK) if op == Op.HEALTH_DISTANCE else (0, MAX_WEAPONS - 1)
    item = nearest_item(belief, level, first_kind, last_kind)
    return LARGEST if item == NONE else min(item_distance(belief, level, item), LARGEST)


@kernel
def _read_self(op: int, operand: int, belief: Belief) -> float:
    if op == Op.HEALTH:
        return belief.body.health
    if op == Op.ARMOUR:
        return belief.body.armour
    if op == Op.SCORE_LEAD:
        return clamp(belief.score_lead, -LARGEST, LARGEST)
    if op == Op.AMMO:
        return float(belief.body.rounds[operand])
    if op == Op.INFLUENCE:
        return clamp(belief.influence[operand], -LARGEST, LARGEST)
    if op == Op.RALLY_DISTANCE:
        callouts = belief.callouts
        is_marked = callouts.rally_stamp != LONG_AGO
        return min(distance_to(belief, callouts.rally_x, callouts.rally_y), LARGEST) if is_marked else LARGEST
    return belief.tick / TICKS_PER_SECOND


@kernel
def _holds(op: int, operand: int, belief: Belief, rules: Rules, level: Level) -> bool:
    if op == Op.ENEMY_KNOWN:
        return belief.target != NONE
    if op == Op.ENEMY_IN_VIEW:
        return target_in_view(belief)
    if op == Op.ENEMY_FACING_ME:
        return belief.target != NONE and _faces_me(belief, belief.contacts[belief.target])
    if op == Op.UNDER_FIRE:
        return belief.tick - belief.body.hurt_tick <= _UNDER_FIRE_TICKS
    if op == Op.LINE_OF_SIGHT:
        return belief.target != NONE and _has_line_to(belief, level, belief.contacts[belief.target])
    if op == Op.IN_ZONE:
        return distance_to(belief, rules.zone_x, rules.zone_y) <= rules.zone_radius
    if op == Op.HEARD:
        return belief.tick - belief.callouts.heard_ticks[operand] < _HEARD_TICKS
    armed = False
    for weapon in range(rules.weapon_count):
        armed |= rules.weapons[weapon].pickup_rounds > 0 and belief.body.rounds[weapon] > 0
    return armed


@kernel
def _read_enemy(op: int, belief: Belief, rules: Rules) -> float:
    enemy = belief.contacts[belief.target]
    if op == Op.ENEMY_HEALTH:
        return max(rules.profiles[belief.target].health - enemy.damage, 0.0)
    if op == Op.ENEMY_DISTANCE:
        return _contact_distance(belief, enemy)
    return (belief.tick - enemy.sensed_tick) / TICKS_PER_SECOND


@kernel
def _contact_distance(belief: Belief, contact: Contact) -> float:
    return min(distance_to(belief, contact.x, contact.y), LARGEST)


@kernel
def _has_line_to(belief: Belief, level: Level, contact: Contact) -> bool:
    return in_sight(level, belief.body.x, belief.body.y, contact.x, contact.y)


@kernel
def _faces_me(belief: Belief, enemy: Contact) -> bool:
    toward_me = (belief.body.x - enemy.x) * enemy.facing_x + (belief.body.y - enemy.y) * enemy.facing_y
    return toward_me > _FACING_COSINE * _contact_distance(belief, enemy)


@kernel
def _allies_known(belief: Belief, rules: Rules) -> int:
    profile = rules.profiles[belief.me]
    count = 0
    for index in range(profile.side_start, profile.side_end):
        if belief.contacts[index].known:
            count += 1
    return count


@kernel
def nearest_ally(belief: Belief, rules: Rules) -> int:
    profile = rules.profiles[belief.me]
    nearest = NONE
    least = 0.0
    for index in range(profile.side_start, profile.side_end):
        contact = belief.contacts[index]
        if contact.known:
            squared = squared_distance_to(belief, contact.x, contact.y)
            if nearest == NONE or squared < least:
                nearest = index
                least = squared
    return nearest
