"""A maneuver turned into orders: a place in a formation, and a target, for each member."""

import math

from fireteam.brains.command.protocol import has_called
from fireteam.brains.command.situations import middle_of_friends
from fireteam.brains.command.supplies import share_out_items
from fireteam.brains.influence.machine import PRESSING
from fireteam.brains.influence.state import Picture, Unit
from fireteam.brains.influence.vectors import cover_factor, firepower_of
from fireteam.core.belief import NONE, Belief
from fireteam.core.compile import kernel, subroutine
from fireteam.core.maths import length, rotate, unit
from fireteam.core.messages import Outbox, Performative, Topic, compose, take_order
from fireteam.doctrine.records import Anchor, Doctrine, Group, Slot
from fireteam.level.records import Level
from fireteam.level.sight import distance_to_wall
from fireteam.pilot.gunnery import is_fresh
from fireteam.scenario.rules import Rules

_OFF_THE_WALL_IN_RADII = 1.5
_ROUNDING = 1e-9


@subroutine
def give_orders(
    outbox: Outbox,
    doctrine: Doctrine,
    number: int,
    picture: Picture,
    belief: Belief,
    rules: Rules,
    level: Level,
) -> None:
    """The controller takes a place like any member. With no enemy known, the members follow it."""
    waiting, count = _members(picture, belief, rules)
    share_out_items(picture, waiting, doctrine.temperament.hoarding, belief, rules, level)
    maneuver = doctrine.maneuvers[number]
    group_number = first_of_group = 0
    for seat in range(count):
        while seat >= math.ceil(maneuver.groups[group_number].share_so_far * count - _ROUNDING):
            group_number, first_of_group = group_number + 1, seat
        group = maneuver.groups[group_number]
        x, y = _station(group, group.slots[seat - first_of_group], picture, belief, rules, level)
        place = _recruit(picture, waiting, group.takes_healthiest, x, y)
        waiting &= ~(1 << place)
        member = picture.friends[place]
        order = compose(outbox, Performative.REQUEST, Topic.ORDER, member.bot)
        order.maneuver, order.goal_x, order.goal_y, order.urgency = number, x, y, group.urgency
        is_idle = picture.enemy_count == 0
        if member.worth > (0.0 if is_idle else group.greed):
            order.goal_x, order.goal_y = belief.items[member.errand].x, belief.items[member.errand].y
            order.urgency = PRESSING
        order.subject = _mark_for(member, picture, belief, rules, level) if group.is_focused else NONE
        if place == 0:
            take_order(belief, order)
            outbox.message_count -= 1
            if is_idle and member.errand == NONE:
                belief.order.maneuver = NONE


@kernel
def _members(picture: Picture, belief: Belief, rules: Rules) -> tuple[int, int]:
    """A bit for each place in the picture that holds the controller or a member, and their number."""
    mask = count = 1
    for place in range(1, picture.friend_count):
        if has_called(belief, rules, picture.friends[place].bot, Topic.STATUS):
            mask |= 1 << place
            count += 1
    return mask, count


@kernel
def _recruit(picture: Picture, waiting: int, healthiest: bool, x: float, y: float) -> int:
    chosen, least = 0, math.inf
    for place in range(picture.friend_count):
        friend = picture.friends[place]
        cost = -friend.condition if healthiest else length(friend.x - x, friend.y - y)
        if (waiting >> place) & 1 and cost < least:
            chosen, least = place, cost
    return chosen


@kernel
def _prey(picture: Picture) -> Unit:
    """The enemy that the whole team's fire would bring down soonest."""
    prey = picture.enemies[0]
    for place in range(1, picture.enemy_count):
        enemy = picture.enemies[place]
        if enemy.exposure * enemy.presence * prey.condition > prey.exposure * prey.presence * enemy.condition:
            prey = enemy
    return prey


@kernel
def _middle_of_enemies(picture: Picture) -> tuple[float, float]:
    x = y = weight = 0.0
    for place in range(picture.enemy_count):
        enemy = picture.enemies[place]
        share = enemy.exposure * enemy.presence + _ROUNDING
        x, y, weight = x + enemy.x * share, y + enemy.y * share, weight + share
    return x / weight, y / weight


@subroutine
def _station(
    group: Group, slot: Slot, picture: Picture, belief: Belief, rules: Rules, level: Level
) -> tuple[float, float]:
    """A slot's point. A wall between it and the anchor folds the formation in, so none is cut off."""
    radius = rules.profiles[belief.me].radius
    x, y = belief.body.x, belief.body.y
    ahead_x, ahead_y = belief.body.facing_x, belief.body.facing_y
    distance = 0.0
    if picture.enemy_count > 0:
        team_x, team_y = middle_of_friends(picture)
        x, y = (
            (_prey(picture).x, _prey(picture).y)
            if group.anchor == Anchor.TARGET
            else _middle_of_enemies(picture)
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
def _mark_for(member: Unit, picture: Picture, belief: Belief, rules: Rules, level: Level) -> int:
    """The enemy that this member does best to shoot: one that it can hurt, well armed and near its end."""
    mark, best = NONE, 0.0
    for place in range(picture.enemy_count):
        enemy = picture.enemies[place]
        if is_fresh(belief.contacts[enemy.bot], rules.profiles[belief.me], belief.tick):
            rate = firepower_of(member, rules, length(enemy.x - member.x, enemy.y - member.y))
            cover = cover_factor(level, member.x, member.y, enemy.x, enemy.y)
            worth = rate * cover * firepower_of(enemy, rules, 0.0) / enemy.condition
            if worth > best:
                mark, best = enemy.bot, worth
    return mark
