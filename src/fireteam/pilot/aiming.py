"""Pointing the weapon at the target and pulling the trigger. This goes on whatever the goal is."""

from fireteam.bot.belief import Belief, Contact
from fireteam.bot.controls import Controls
from fireteam.core.maths import length, unit
from fireteam.jit.decorators import kernel
from fireteam.jit.lanes import Lanes, Number, where
from fireteam.level.records import Level
from fireteam.level.sight import in_sight
from fireteam.pilot.state import Pilot
from fireteam.scenario.rules import Profile


@kernel
def aim(pilot: Pilot, belief: Belief, target: Contact, profile: Profile) -> None:
    """Point at the target, with any lead, and fire once it has been in view for a reaction's time."""
    controls = pilot.controls
    across = target.x - belief.body.x
    down = target.y - belief.body.y
    if pilot.lead > 0.0 and target.in_view:
        across, down = lead_target(across, down, target.velocity_x, target.velocity_y, pilot.lead)
    point_at(controls, across, down)
    controls.trigger = target.in_view & (belief.tick >= trigger_tick(target, profile))


@kernel
def point_at(controls: Controls, across: float, down: float) -> None:
    aim_x, aim_y, controls.aim_distance = unit(across, down)
    if controls.aim_distance > 0.0:
        controls.aim_x = aim_x
        controls.aim_y = aim_y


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
