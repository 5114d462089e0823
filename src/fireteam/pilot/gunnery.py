"""Whom to shoot, with what, and where to point it. This goes on whatever the goal is."""

import math

from fireteam.core.belief import NONE, Belief, Contact, distance_to, squared_distance_to
from fireteam.core.compile import kernel, subroutine
from fireteam.core.controls import Controls
from fireteam.core.intent import Intent
from fireteam.core.lanes import Lanes, Number, members, where
from fireteam.core.maths import length, unit
from fireteam.level.records import Level
from fireteam.level.sight import in_sight
from fireteam.pilot.state import Pilot
from fireteam.scenario.rules import DISTANCE_STEPS, MODES, ROUNDS_STEPS, Profile, Rules, enemy_mask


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


@kernel
def take_up_arms(pilot: Pilot, intent: Intent, belief: Belief, rules: Rules) -> None:
    """Take the weapon for the target, and work out how far to lead that if shots take time."""
    controls = pilot.controls
    if intent.takes_aim:
        belief.target, controls.weapon, controls.mode = intent.target, intent.weapon, intent.mode
    else:
        controls.weapon, controls.mode = rules.profiles[belief.me].first_weapon, 0
        if belief.target != NONE:
            _choose_weapon(controls, belief, rules)
    if belief.target != NONE:
        shot_speed = rules.weapons[controls.weapon].modes[controls.mode].speed
        pilot.lead = 1.0 / (shot_speed + rules.profiles[belief.target].speed) if shot_speed > 0.0 else 0.0


@kernel
def _choose_weapon(controls: Controls, belief: Belief, rules: Rules) -> None:
    """The loaded weapon and mode with the best fuzzy score at the target's range. The later wins a tie."""
    loaded = 0
    for index in range(rules.weapon_count):
        loaded |= int(belief.body.rounds[index] != 0) << index
    if loaded == 1 << controls.weapon and rules.weapons[controls.weapon].mode_count == 1:
        return  # There is nothing to choose from.
    target = belief.contacts[belief.target]
    row = _nearest_step(distance_to(belief, target.x, target.y) / rules.far_distance, DISTANCE_STEPS)
    best = 0.0
    for index in members(loaded):
        rounds = belief.body.rounds[index]
        weapon = rules.weapons[index]
        cell = row * (ROUNDS_STEPS + 1) + _nearest_step(rounds / weapon.most_rounds, ROUNDS_STEPS)
        for mode in range(weapon.mode_count):
            score = rules.tables[index * MODES + mode].scores[cell]
            if score >= best and rounds >= weapon.modes[mode].rounds:
                controls.weapon = index
                controls.mode = mode
                best = score


@kernel
def _nearest_step(share: float, steps: int) -> int:
    return int(min(share, 1.0) * steps + 0.5)


@kernel
def aim(pilot: Pilot, belief: Belief, target: Contact, profile: Profile) -> None:
    """Point at the target, with any lead, and fire once it has been in view for a reaction's time."""
    controls = pilot.controls
    across = target.x - belief.body.x
    down = target.y - belief.body.y
    if pilot.lead > 0.0 and target.in_view:
        across, down = lead_target(across, down, target.velocity_x, target.velocity_y, pilot.lead)
    aim_x, aim_y, controls.aim_distance = unit(across, down)
    if controls.aim_distance > 0.0:
        controls.aim_x = aim_x
        controls.aim_y = aim_y
    controls.trigger = target.in_view & (belief.tick >= trigger_tick(target, profile))


@kernel
def aim_lanes(
    across: Lanes, down: Lanes, velocity_x: Lanes, velocity_y: Lanes, lead: Lanes
) -> tuple[Lanes, Lanes, Lanes]:
    """The same for eight pilots whose targets are in view: the direction and distance of each aim point."""
    if lead > 0.0:
        across, down = lead_target(across, down, velocity_x, velocity_y, lead)
    distance = length(across, down)
    scale = 1.0 / where(distance > 0.0, distance, 1.0)
    return across * scale, down * scale, distance


@kernel
def lead_target(
    across: Number, down: Number, velocity_x: Number, velocity_y: Number, lead: Number
) -> tuple[Number, Number]:
    ticks = length(across, down) * lead
    return across + velocity_x * ticks, down + velocity_y * ticks


@kernel
def trigger_tick(target: Contact, profile: Profile) -> int:
    return target.in_view_since + profile.reaction_ticks + 1


@kernel
def has_clear_shot(controls: Controls, belief: Belief, level: Level) -> bool:
    """Whether no wall hides the aim point. It is asked only when a shot is due."""
    x, y = belief.body.x, belief.body.y
    reach = controls.aim_distance
    return in_sight(level, x, y, x + controls.aim_x * reach, y + controls.aim_y * reach)
