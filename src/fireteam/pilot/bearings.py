"""Where a bot is on the level's graph, and how far it has to walk to items."""

import math

from fireteam.bot.belief import NONE, Belief, squared_distance_to, thought_available
from fireteam.jit.decorators import kernel
from fireteam.level.places import find_anchor, walk_to_item
from fireteam.level.records import Level


@kernel
def take_bearings(belief: Belief, level: Level) -> None:
    if level.has_walls:
        anchor = find_anchor(level, belief.graph, belief.body.x, belief.body.y)
        if anchor != NONE:
            belief.anchor = anchor


@kernel
def _squared_walk(belief: Belief, level: Level, item: int) -> float:
    if belief.anchor == NONE:
        return squared_distance_to(belief, belief.items[item].x, belief.items[item].y)
    walk = walk_to_item(level, belief.anchor, belief.body.x, belief.body.y, belief.first_item_row + item)
    return walk * walk


@kernel
def item_distance(belief: Belief, level: Level, item: int) -> float:
    return math.sqrt(_squared_walk(belief, level, item))


@kernel
def nearest_item(belief: Belief, level: Level, first_kind: int, last_kind: int) -> int:
    """The nearest item that is thought available and can be reached, among a range of kinds, or NONE."""
    nearest = NONE
    least = math.inf
    for index in range(belief.item_count):
        memory = belief.items[index]
        if first_kind <= memory.kind <= last_kind and thought_available(memory, belief.tick):
            squared = _squared_walk(belief, level, index)
            if squared < least:
                nearest = index
                least = squared
    return nearest
