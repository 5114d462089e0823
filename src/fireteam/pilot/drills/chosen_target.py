"""The target that a manner asks for, in place of the pilot's own choice."""

import math

from fireteam.bot.belief import NONE, Contact, distance_to
from fireteam.bot.intent import Manner
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import members
from fireteam.pilot.drills.state import Scene
from fireteam.scenario.rules import enemy_mask

CHOOSES_A_TARGET = Manner.AT_NEAREST | Manner.AT_WEAKEST | Manner.AT_THREAT | Manner.AT_ALLIES_TARGET
_LOOKING_AWAY = 3.0  # An enemy with its back turned is as much of a threat as one so many times as far.


@subroutine
def chosen_target(scene: Scene, manners: int) -> int:
    """It chooses among those in view, if any is. Of two that are as good, it takes the nearer."""
    belief = scene.belief
    known = in_view = 0
    for enemy in members(enemy_mask(scene.rules, scene.rules.profiles[belief.me])):
        known |= int(belief.contacts[enemy].known) << enemy
        in_view |= int(belief.contacts[enemy].in_view) << enemy
    best, least, nearest = NONE, math.inf, math.inf
    for enemy in members(in_view if in_view != 0 else known):
        distance = distance_to(belief, belief.contacts[enemy].x, belief.contacts[enemy].y)
        rank = _rank(scene, manners, enemy, belief.contacts[enemy], distance)
        if rank < least or (rank == least and distance < nearest):
            best, least, nearest = enemy, rank, distance
    return best


@kernel
def _rank(scene: Scene, manners: int, enemy: int, contact: Contact, distance: float) -> float:
    """Lower is better. Of several manners, the first that is tested here counts."""
    if manners & Manner.AT_ALLIES_TARGET:
        allies = 0
        for ally in members(scene.belief.team.alive):
            allies += int(scene.board.posts[ally].is_posted and scene.board.posts[ally].target == enemy)
        return -float(allies)
    if manners & Manner.AT_WEAKEST:
        return scene.rules.profiles[enemy].health + contact.armour - contact.damage
    if manners & Manner.AT_THREAT:
        body = scene.belief.body
        toward_me = (body.x - contact.x) * contact.facing_x + (body.y - contact.y) * contact.facing_y
        return distance + (_LOOKING_AWAY - 1.0) * (distance - toward_me) / 2.0
    return distance
