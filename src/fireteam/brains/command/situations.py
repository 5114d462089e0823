"""A controller's picture reduced to a symbol, and its choice of maneuver (IV paper, equation 2)."""

from fireteam.brains.influence.state import Picture, Wits
from fireteam.core.belief import Belief
from fireteam.core.compile import kernel
from fireteam.core.maths import length
from fireteam.core.random import fraction
from fireteam.doctrine.records import Doctrine
from fireteam.scenario.rules import Rules

_EDGE = 0.35  # Of full health: a difference in mean TI that counts as being ahead or behind.
_SCATTERED_IN_RADII = 16.0  # The team's mean distance from its middle.
_SUPPORTED = 0.25  # Of full health: its friends' influence, for the weakest enemy to count as supported.


@kernel
def middle_of_friends(picture: Picture) -> tuple[float, float]:
    x = y = 0.0
    for place in range(picture.friend_count):
        x += picture.friends[place].x
        y += picture.friends[place].y
    return x / picture.friend_count, y / picture.friend_count


@kernel
def situation_of(picture: Picture, belief: Belief, rules: Rules) -> int:
    if picture.enemy_count == 0:
        return 0
    profile = rules.profiles[belief.me]
    x, y = middle_of_friends(picture)
    edge = spread = 0.0
    for place in range(picture.friend_count):
        friend = picture.friends[place]
        edge += friend.total / picture.friend_count
        spread += length(friend.x - x, friend.y - y) / picture.friend_count
    weakest = picture.enemies[0]
    for place in range(picture.enemy_count):
        enemy = picture.enemies[place]
        edge -= enemy.total / picture.enemy_count
        if enemy.total < weakest.total:
            weakest = enemy
    balance = 0 if edge < -_EDGE * profile.health else 2 if edge > _EDGE * profile.health else 1
    scattered = 1 if spread > _SCATTERED_IN_RADII * profile.radius else 0
    supported = 1 if weakest.support > _SUPPORTED * profile.health else 0
    return 1 + 4 * balance + 2 * scattered + supported


@kernel
def choose_maneuver(wits: Wits, doctrine: Doctrine, picture: Picture, belief: Belief, rules: Rules) -> None:
    """A choice holds for a span, so that the score over that span can be put down to it."""
    if belief.tick - wits.choice_tick < doctrine.span_ticks:
        return
    wits.choice_tick = belief.tick
    wits.situation = situation_of(picture, belief, rules)
    wits.maneuver = doctrine.choices[wits.situation]
    if doctrine.exploring > 0.0 and fraction(wits.random) < doctrine.exploring:
        wits.maneuver = int(fraction(wits.random) * doctrine.maneuver_count)
