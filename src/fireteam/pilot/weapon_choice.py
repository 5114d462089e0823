"""Choosing the weapon and firing mode for the target."""

from fireteam.bot.belief import NONE, Belief, distance_to
from fireteam.bot.controls import Controls
from fireteam.bot.intent import Intent
from fireteam.jit.decorators import kernel
from fireteam.jit.lanes import members
from fireteam.pilot.state import Pilot
from fireteam.scenario.rules import DISTANCE_STEPS, MODES, ROUNDS_STEPS, Rules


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
    loaded &= ~rules.grenades
    if loaded == 1 << controls.weapon and rules.weapons[controls.weapon].mode_count == 1:
        return  # There is nothing to choose from.
    target = belief.contacts[belief.target]
    distance = distance_to(belief, target.x, target.y)
    row = _nearest_step(distance / rules.far_distance, DISTANCE_STEPS)
    best = 0.0
    for index in members(loaded):
        rounds = belief.body.rounds[index]
        weapon = rules.weapons[index]
        cell = row * (ROUNDS_STEPS + 1) + _nearest_step(rounds / weapon.most_rounds, ROUNDS_STEPS)
        for mode in range(weapon.mode_count):
            score = rules.tables[index * MODES + mode].scores[cell]
            if distance > weapon.modes[mode].farthest:
                score = 0.0
            if score >= best and rounds >= weapon.modes[mode].rounds:
                controls.weapon = index
                controls.mode = mode
                best = score


@kernel
def _nearest_step(share: float, steps: int) -> int:
    return int(min(share, 1.0) * steps + 0.5)
