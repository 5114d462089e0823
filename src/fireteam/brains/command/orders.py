"""A maneuver turned into orders: a place in a formation, and a target, for each member."""

import math

from fireteam.bot.belief import NONE, Belief
from fireteam.bot.messages import Outbox, Performative, Topic, compose, take_order
from fireteam.brains.command.protocol import has_called
from fireteam.brains.command.situations import middle_of_friends
from fireteam.brains.command.supplies import share_out_items
from fireteam.brains.influence.machine import PRESSING
from fireteam.brains.influence.state import Assessment, Unit
from fireteam.brains.influence.vectors import cover_factor, firepower_of
from fireteam.core.maths import length, rotate, unit
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.records import Level
from fireteam.level.sight import distance_to_wall
from fireteam.pilot.targeting import is_fresh
from fireteam.scenario.rules import Rules
from fireteam.teams.records import Anchor, Doctrine, Group, Slot

_OFF_THE_WALL_IN_RADII = 1.5
_ROUNDING = 1e-9


@subroutine
def give_orders(
    outbox: Outbox,
    doctrine: Doctrine,
    number: int,
    assessment: Assessment,
    belief: Belief,
    rules: Rules,
    level: Level,
) -> None:
    """The controller takes a place like any member. With no enemy known, the members follow it."""
    waiting, count = _members(assessment, belief, rules)
    share_out_items(assessment, waiting, doctrine.temperament.hoarding, belief, rules, level)
    maneuver = doctrine.maneuvers[number]
    group_number = first_of_group = 0
    for seat in range(count):
        while seat >= math.ceil(maneuver.groups[group_number].share_so_far * count - _ROUNDING):
            group_number, first_of_group = group_number + 1, seat
        group = maneuver.groups[group_number]
        x, y = _station(group, group.slots[seat - first_of_group], assessment, belief, rules, level)
        place = _recruit(assessment, waiting, group.takes_healthiest, x, y)
        waiting &= ~(1 << place)
        member = assessment.friends[place]
        order = compose(outbox, Performative.REQUEST, Topic.ORDER, member.bot)
        order.maneuver, order.goal_x, order.goal_y, order.urgency = number, x, y, group.urgency
        is_idle = assessment.enemy_count == 0
        if member.worth > (0.0 if is_idle else group.greed):
            order.goal_x, order.goal_y = belief.items[member.errand].x, belief.items[member.errand].y
            order.urgency = PRESSING
        order.subject = _mark_for(member, assessment, belief, rules, level) if group.is_focused else NONE
        if place == 0:
            take_order(belief, order)
            outbox.message_count -= 1
            if is_idle and member.errand == NONE:
                belief.order.maneuver = NONE


@kernel
def _members(assessment: Assessment, belief: Belief, rules: Rules) -> tuple[int, int]:
    """A bit for each place in the assessment that holds the controller or a member, and their number."""
    mask = count = 1
    for place in range(1, assessment.friend_count):
        if has_called(belief, rules, assessment.friends[place].bot, Topic.STATUS):
            mask |= 1 << place
            count += 1
    return mask, count


@kernel
def _recruit(assessment: Assessment, waiting: int, healthiest: bool, x: float, y: float) -> int:
    chosen, least = 0, math.inf
    for place in range(assessment.friend_count):
        friend = assessment.friends[place]
        cost = -friend.condition if healthiest else length(friend.x - x, friend.y - y)
        if (waiting >> place) & 1 and cost < least:
            chosen, least = place, cost
    return chosen


@kernel
def _prey(assessment: Assessment) -> Unit:
    """The enemy that the whole team's fire would bring down soonest."""
    prey = assessment.enemies[0]
    for place in range(1, assessment.enemy_count):
        enemy = assessment.enemies[place]
        if enemy.exposure * enemy.presence * prey.condition > prey.exposure * prey.presence * enemy.condition:
            prey = enemy
    return prey


@kernel
def _middle_of_enemies(assessment: Assessment) -> tuple[float, float]:
    x = y = weight = 0.0
    for place in range(assessment.enemy_count):
        enemy = assessment.enemies[place]
        share = enemy.exposure * enemy.presence + _ROUNDING
        x, y, weight = x + enemy.x * share, y + enemy.y * share, weight + share
    return x / weight, y / weight


@subroutine
def _station(
    group: Group, slot: Slot, assessment: Assessment, belief: Belief, rules: Rules, level: Level
) -> tuple[float, float]:
    """A slot's point. A wall between it and the anchor folds the formation in, so none is cut off."""
    radius = rules.profiles[belief.me].radius
    x, y = belief.body.x, belief.body.y
    ahead_x, ahead_y = belief.body.facing_x, belief.body.facing_y
    distance = 0.0
    if assessment.enemy_count > 0:
        team_x, team_y = middle_of_friends(assessment)
        x, y = (
            (_prey(assessment).x, _prey(assessment).y)
            if group.anchor == Anchor.TARGET
            else _middle_of_enemies(assessment)
        )
        ahead_x, ahead_y, _ = unit(x - team_x, y - team_y)
        ahead_x, ahead_y = rotate(ahead_x, ahead_y, group.cosine, group.sine)
        distance = group.distance
        if group.anchor == Anchor.TEAM:
            x, y = team_x, team_y
    across, down = rotate(slot.ahead - distance, slot.right, ahead_x, ahead_y)
    out_x, out_y, reach = unit(across * radius, down * radius)
    if reach > 0.0:
        room = distance_to_wall(level, x, y, out_x, out_y) - _OFF_THE_WALL_IN_RADII * radius
        reach = max(min(reach, room), 0.0)
    return x + out_x * reach, y + out_y * reach


@kernel
def _mark_for(member: Unit, assessment: Assessment, belief: Belief, rules: Rules, level: Level) -> int:
    """The enemy that this member does best to shoot: one that it can hurt, well armed and near its end."""
    mark, best = NONE, 0.0
    for place in range(assessment.enemy_count):
        enemy = assessment.enemies[place]
        if is_fresh(belief.contacts[enemy.bot], rules.profiles[belief.me], belief.tick):
            rate = firepower_of(member, rules, length(enemy.x - member.x, enemy.y - member.y))
            cover = cover_factor(level, member.x, member.y, enemy.x, enemy.y)
            worth = rate * cover * firepower_of(enemy, rules, 0.0) / enemy.condition
            if worth > best:
                mark, best = enemy.bot, worth
    return mark
