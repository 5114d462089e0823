"""The kernels of the conditions and readings in tactics/node_table.py. Each has its node's name.

One whose row needs an enemy is called only when the bot has a target.
"""

from fireteam.bot.belief import HEALTH_PACK, LONG_AGO, NONE, Belief, distance_to, squared_distance_to
from fireteam.brains.question import Question
from fireteam.core.limits import MAX_WEAPONS, TICKS_PER_SECOND
from fireteam.core.maths import clamp, cosine_and_sine, radians
from fireteam.jit.decorators import kernel
from fireteam.level.records import Level
from fireteam.level.sight import in_sight
from fireteam.pilot.bearings import item_distance, nearest_item
from fireteam.scenario.rules import Rules
from fireteam.tactics.instructions import LARGEST

_FACING_COSINE, _ = cosine_and_sine(radians(15.0))
_UNDER_FIRE_TICKS = 90  # Longer than any stock weapon takes to reload.
_HEARD_TICKS = TICKS_PER_SECOND


@kernel
def enemy_known(asked: Question) -> bool:
    return asked.belief.target != NONE


@kernel
def enemy_in_view(asked: Question) -> bool:
    return asked.belief.contacts[asked.belief.target].in_view


@kernel
def enemy_facing_me(asked: Question) -> bool:
    belief = asked.belief
    enemy = belief.contacts[belief.target]
    toward_me = (belief.body.x - enemy.x) * enemy.facing_x + (belief.body.y - enemy.y) * enemy.facing_y
    return toward_me > _FACING_COSINE * _distance(belief, enemy.x, enemy.y)


@kernel
def under_fire(asked: Question) -> bool:
    return asked.belief.tick - asked.belief.body.hurt_tick <= _UNDER_FIRE_TICKS


@kernel
def armed(asked: Question) -> bool:
    has_rounds = False
    for weapon in range(asked.rules.weapon_count):
        has_rounds |= asked.rules.weapons[weapon].pickup_rounds > 0 and asked.belief.body.rounds[weapon] > 0
    return has_rounds


@kernel
def line_of_sight(asked: Question) -> bool:
    belief = asked.belief
    enemy = belief.contacts[belief.target]
    return in_sight(asked.level, belief.body.x, belief.body.y, enemy.x, enemy.y)


@kernel
def heard(asked: Question) -> bool:
    return asked.belief.tick - asked.belief.callouts.heard_ticks[asked.operand] < _HEARD_TICKS


@kernel
def in_zone(asked: Question) -> bool:
    objective = asked.belief.objective
    return distance_to(asked.belief, objective.x, objective.y) <= objective.radius


@kernel
def health(asked: Question) -> float:
    return asked.belief.body.health


@kernel
def armour(asked: Question) -> float:
    return asked.belief.body.armour


@kernel
def ammo(asked: Question) -> float:
    return float(asked.belief.body.rounds[asked.operand])


@kernel
def time(asked: Question) -> float:
    return asked.belief.tick / TICKS_PER_SECOND


@kernel
def score_lead(asked: Question) -> float:
    return clamp(asked.belief.objective.lead, -LARGEST, LARGEST)


@kernel
def influence(asked: Question) -> float:
    return clamp(asked.belief.influence[asked.operand], -LARGEST, LARGEST)


@kernel
def allies_known(asked: Question) -> float:
    profile = asked.rules.profiles[asked.belief.me]
    known = 0
    for index in range(profile.side_start, profile.side_end):
        known += int(asked.belief.contacts[index].known)
    return float(known)


@kernel
def ally_distance(asked: Question) -> float:
    belief = asked.belief
    ally = closest_ally(belief, asked.rules)
    return LARGEST if ally == NONE else _distance(belief, belief.contacts[ally].x, belief.contacts[ally].y)


@kernel
def rally_distance(asked: Question) -> float:
    callouts = asked.belief.callouts
    return (
        LARGEST
        if callouts.rally_stamp == LONG_AGO
        else _distance(asked.belief, callouts.rally_x, callouts.rally_y)
    )


@kernel
def health_distance(asked: Question) -> float:
    return _walk_to_nearest(asked.belief, asked.level, HEALTH_PACK, HEALTH_PACK)


@kernel
def weapon_distance(asked: Question) -> float:
    return _walk_to_nearest(asked.belief, asked.level, 0, MAX_WEAPONS - 1)


@kernel
def enemy_health(asked: Question) -> float:
    target = asked.belief.target
    return max(asked.rules.profiles[target].health - asked.belief.contacts[target].damage, 0.0)


@kernel
def enemy_distance(asked: Question) -> float:
    belief = asked.belief
    enemy = belief.contacts[belief.target]
    return _distance(belief, enemy.x, enemy.y)


@kernel
def enemy_age(asked: Question) -> float:
    belief = asked.belief
    return (belief.tick - belief.contacts[belief.target].sensed_tick) / TICKS_PER_SECOND


@kernel
def _distance(belief: Belief, x: float, y: float) -> float:
    return min(distance_to(belief, x, y), LARGEST)


@kernel
def _walk_to_nearest(belief: Belief, level: Level, first_kind: int, last_kind: int) -> float:
    item = nearest_item(belief, level, first_kind, last_kind)
    return LARGEST if item == NONE else min(item_distance(belief, level, item), LARGEST)


@kernel
def closest_ally(belief: Belief, rules: Rules) -> int:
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
