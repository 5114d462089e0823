"""A slow, obvious reading of each node's stated meaning, to hold the interpreter to."""

import math
import operator

from fireteam.bot.belief import HEALTH_PACK, NONE
from fireteam.bot.intent import GoalKind

UNKNOWN = 1_000_000
PICKUPS = {"shotgun": 1, "rocket_launcher": 2, "railgun": 3}


class UnknownPlaceError(Exception):
    pass


class View:
    """A belief of one of juggernaut's agents. Points are complex numbers, so times 1j turns right."""

    def __init__(self, belief, scenario):
        self.belief, self.scenario = belief, scenario
        self.me = complex(belief.body.x, belief.body.y)
        self.target = None if belief.target == NONE else belief.contacts[belief.target]
        self.allies = [complex(ally.x, ally.y) for ally in belief.contacts[:5] if ally.known]
        self.standoff = min(100, 0.7 * scenario.own_side.view_distance)

    def enemy(self):
        if self.target is None:
            raise UnknownPlaceError
        return complex(self.target.x, self.target.y)

    def around_enemy(self, turn):
        enemy = self.enemy()
        facing = complex(self.target.facing_x, self.target.facing_y) or direction(self.me - enemy)
        return enemy + facing * turn * self.standoff

    def away_from(self, point):
        return self.me + direction(self.me - point) * self.standoff

    def known_allies(self):
        if not self.allies:
            raise UnknownPlaceError
        return self.allies

    def allies_center(self):
        return sum(self.known_allies()) / len(self.allies)

    def distance(self, points):
        return min((abs(point - self.me) for point in points), default=UNKNOWN)

    def items(self, kinds):
        return [
            complex(item.x, item.y)
            for item in self.belief.items[: self.belief.item_count]
            if item.kind in kinds
            and (item.found_tick > item.missed_tick or self.belief.tick >= item.back_tick)
        ]

    def is_faced(self):
        if self.target is None:
            return False
        facing = complex(self.target.facing_x, self.target.facing_y)
        return (direction(self.me - self.enemy()) * facing.conjugate()).real > math.cos(math.radians(15))

    def of_enemy(self, read):
        return UNKNOWN if self.target is None else read(self.target)


def direction(vector):
    return vector / abs(vector) if vector else 0j


def saturating(function):
    return lambda _, left, right: max(-UNKNOWN, min(UNKNOWN, function(left, right)))


def goal(kind, item_kind=NONE):
    return lambda _: (kind, item_kind, None)


MEANINGS = {
    "attack": goal(GoalKind.ATTACK),
    "explore": goal(GoalKind.EXPLORE),
    "wait": goal(GoalKind.WAIT),
    "scan": goal(GoalKind.SCAN),
    "get_health": goal(GoalKind.GET_ITEM, HEALTH_PACK),
    **{f"get_{name}": goal(GoalKind.GET_ITEM, slot) for name, slot in PICKUPS.items()},
    "move_to": lambda _, point: (GoalKind.MOVE_TO, NONE, point),
    "and": lambda _, left, right: left and right,
    "or": lambda _, left, right: left or right,
    "not": lambda _, inner: not inner,
    "<": lambda _, left, right: left < right,
    ">": lambda _, left, right: left > right,
    "==": lambda _, left, right: left == right,
    "enemy_known": lambda view: view.target is not None,
    "enemy_in_view": lambda view: view.target is not None and view.target.in_view,
    "enemy_facing_me": View.is_faced,
    "under_fire": lambda view: (view.belief.tick - view.belief.body.hurt_tick) / 60 <= 1.5,
    "armed": lambda view: any(view.belief.body.rounds[slot] for slot in PICKUPS.values()),
    "enemy": View.enemy,
    "in_front_of_enemy": lambda view: view.around_enemy(1),
    "behind_enemy": lambda view: view.around_enemy(-1),
    "left_of_enemy": lambda view: view.around_enemy(-1j),
    "right_of_enemy": lambda view: view.around_enemy(1j),
    "away_from_enemy": lambda view: view.away_from(view.enemy()),
    "nearest_ally": lambda view: min(view.known_allies(), key=lambda ally: abs(ally - view.me)),
    "allies_center": View.allies_center,
    "away_from_allies": lambda view: view.away_from(view.allies_center()),
    "home": lambda view: complex(view.belief.home_x, view.belief.home_y),
    "map_center": lambda view: complex(view.scenario.level.width, view.scenario.level.height) / 2,
    "between": lambda _, first, second: (first + second) / 2,
    "health": lambda view: view.belief.body.health,
    **{
        f"{name}_ammo": lambda view, slot=slot: view.belief.body.rounds[slot]
        for name, slot in PICKUPS.items()
    },
    "time": lambda view: view.belief.tick / 60,
    "allies_known": lambda view: len(view.allies),
    "ally_distance": lambda view: view.distance(view.allies),
    "health_distance": lambda view: view.distance(view.items([HEALTH_PACK])),
    "weapon_distance": lambda view: view.distance(view.items(PICKUPS.values())),
    "enemy_health": lambda view: view.of_enemy(lambda enemy: max(250 - enemy.damage, 0)),
    "enemy_distance": lambda view: view.of_enemy(lambda _: view.distance([view.enemy()])),
    "enemy_age": lambda view: view.of_enemy(lambda enemy: (view.belief.tick - enemy.sensed_tick) / 60),
    "+": saturating(operator.add),
    "-": saturating(operator.sub),
    "*": saturating(operator.mul),
    "/": saturating(lambda left, right: left / right if right else 1),
}


def value_of(tree, view):
    if tree.node.name == "constant":
        return tree.value
    if tree.node.name == "if":
        condition, then, otherwise = tree.children
        return value_of(then if value_of(condition, view) else otherwise, view)
    return MEANINGS[tree.node.name](view, *(value_of(child, view) for child in tree.children))


def intent_of(tree, view):
    try:
        return value_of(tree, view)
    except UnknownPlaceError:
        return GoalKind.EXPLORE, NONE, None
