"""Choosing which enemy to shoot at."""

import math

from fireteam.bot.belief import NONE, Belief, Contact, squared_distance_to
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import members
from fireteam.level.records import Level
from fireteam.level.sight import in_sight
from fireteam.scenario.rules import Profile, Rules, enemy_mask


@kernel
def is_fresh(contact: Contact, profile: Profile, tick: int) -> bool:
    """Whether a contact is recent enough to keep a gun pointed at."""
    return tick - contact.sensed_tick <= profile.persistence_ticks


@kernel
def choose_target(belief: Belief, rules: Rules, level: Level) -> int:
    """The nearest enemy in memory. Fresh contacts come first, or a ghost could hide a real attacker.

    A bot that prefers what is visible puts those in view first, and then those that no wall hides.
    """
    profile = rules.profiles[belief.me]
    known = fresh = in_view = 0
    for index in members(enemy_mask(rules, profile)):
        contact = belief.contacts[index]
        known |= int(contact.known) << index
        fresh |= int(contact.known & is_fresh(contact, profile, belief.tick)) << index
        in_view |= int(contact.in_view) << index
    best = fresh if fresh != 0 else known
    if profile.prefers_visible and in_view != 0:
        best = in_view
    elif profile.prefers_visible and level.has_walls and fresh & (fresh - 1) != 0:  # Two or more.
        best = _unhidden(belief, level, fresh)
    return _nearest(belief, best)


@subroutine
def _unhidden(belief: Belief, level: Level, contacts: int) -> int:
    """The mask of those of the contacts that no wall hides, or of all if every one is hidden."""
    exposed = 0
    for index in members(contacts):
        contact = belief.contacts[index]
        exposed |= int(in_sight(level, belief.body.x, belief.body.y, contact.x, contact.y)) << index
    return exposed if exposed != 0 else contacts


@kernel
def _nearest(belief: Belief, contacts: int) -> int:
    nearest, least = NONE, math.inf
    for index in members(contacts):
        squared = squared_distance_to(belief, belief.contacts[index].x, belief.contacts[index].y)
        if squared < least:
            nearest, least = index, squared
    return nearest
