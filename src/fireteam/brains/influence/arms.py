"""Target assignment and weapon selection (IV paper, 2.1)."""

from fireteam.brains.influence.state import Picture, Wits
from fireteam.brains.influence.vectors import firepower
from fireteam.core.belief import NONE, Belief, distance_to
from fireteam.core.compile import kernel, subroutine
from fireteam.core.intent import Intent
from fireteam.doctrine.records import Policy
from fireteam.pilot.gunnery import is_fresh
from fireteam.scenario.rules import Rules

_EXPECTED_RANGE = 0.5  # Of `far`: what a bot with no target arms for.
_CLEAR_OF_THE_BLAST = 2.0  # Body radii.


@kernel
def pick_target(picture: Picture, policy: int, belief: Belief, rules: Rules) -> int:
    """The policy's choice among the enemies in view, or else those just sensed, or else any. Or NONE."""
    target = NONE
    best = (0, 0.0)
    for place in range(picture.enemy_count):
        enemy = picture.enemies[place]
        contact = belief.contacts[enemy.bot]
        rank = 2 if contact.in_view else 1 if is_fresh(contact, rules.profiles[belief.me], belief.tick) else 0
        merit = (
            enemy.on_me
            if policy == Policy.THREAT
            else -enemy.total
            if policy == Policy.WEAKEST
            else enemy.total
        )
        if target == NONE or rank > best[0] or (rank == best[0] and merit > best[1]):
            target, best = enemy.bot, (rank, merit)
    return target


@subroutine
def pick_weapon(intent: Intent, wits: Wits, belief: Belief, rules: Rules) -> float:
    """The loaded weapon and mode that is strongest at the target's range. Returns its firepower."""
    profile = rules.profiles[belief.me]
    distance = _EXPECTED_RANGE * rules.far_distance
    if intent.target != NONE:
        distance = distance_to(belief, belief.contacts[intent.target].x, belief.contacts[intent.target].y)
    intent.weapon, intent.mode = profile.first_weapon, 0
    best = -1.0
    for weapon in range(rules.weapon_count):
        for number in range(rules.weapons[weapon].mode_count):
            mode = rules.weapons[weapon].modes[number]
            if belief.body.rounds[weapon] < mode.rounds:
                continue
            is_safe = (
                mode.blast_damage == 0.0
                or distance > mode.blast_radius + _CLEAR_OF_THE_BLAST * profile.radius
            )
            rate = firepower(wits.strengths, rules, weapon, number, distance) if is_safe else 0.0
            if rate > best:
                intent.weapon, intent.mode, best = weapon, number, rate
    return max(best, 0.0)
