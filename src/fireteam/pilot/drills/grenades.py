"""Throwing a grenade, and getting away from one."""

from fireteam.bot.belief import distance_to
from fireteam.bot.intent import GoalKind
from fireteam.core.maths import cosine_and_sine, radians, rotate, unit
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.sight import in_sight
from fireteam.pilot.arms import CLEAR_OF_THE_BLAST_IN_RADII, can_throw_at_target
from fireteam.pilot.drills.state import Scene
from fireteam.pilot.drills.steps import look_at, radii, reachable, stay, walk_to
from fireteam.pilot.goals import can_step_to
from fireteam.pilot.steering import at_ease
from fireteam.scenario.rules import grenade_of

_WAYS_OUT = tuple(cosine_and_sine(radians(angle)) for angle in (0, 35, -35, 70, -70, 105, -105, 140, -140))
_EDGE_IN_RADII = 4.0  # Within this of the danger, a bot waits rather than walk on.


@subroutine
def throw(scene: Scene) -> None:
    """At its target, if it can. Until then, it attacks."""
    belief, step = scene.belief, scene.drill.step
    if not can_throw_at_target(belief, scene.rules, scene.level):
        step.goal = GoalKind.ATTACK
        return
    stay(scene)
    look_at(scene, belief.contacts[belief.target].x, belief.contacts[belief.target].y)
    step.takes_aim, step.target, step.weapon, step.mode = True, belief.target, grenade_of(scene.rules), 0
    scene.pilot.holds_trigger = True


@subroutine
def avoid_danger(scene: Scene) -> None:
    """A grenade that it knows of overrules whatever else it was going to do."""
    belief, drill, danger = scene.belief, scene.drill, scene.belief.danger
    blast = scene.rules.weapons[grenade_of(scene.rules)].modes[0].blast_radius
    safe, distance = (
        blast + radii(scene, CLEAR_OF_THE_BLAST_IN_RADII),
        distance_to(belief, danger.x, danger.y),
    )
    is_fleeing = drill.refuge_tick == danger.tick
    is_exposed = in_sight(scene.level, danger.x, danger.y, belief.body.x, belief.body.y)
    if not is_fleeing and distance < blast + radii(scene, 1.0) and is_exposed:
        drill.refuge_x, drill.refuge_y = _refuge(scene, safe + radii(scene, 1.0))
        drill.refuge_tick, is_fleeing = danger.tick, True
    if is_fleeing:
        at_ease(scene.pilot)
        walk_to(scene, drill.refuge_x, drill.refuge_y)
        scene.pilot.holds_fire = distance < blast  # It turns its back, to run at full speed.
    elif distance < safe + radii(scene, _EDGE_IN_RADII) and _would_go_nearer(scene):
        stay(scene)


@kernel
def _would_go_nearer(scene: Scene) -> bool:
    step, body, danger = scene.drill.step, scene.belief.body, scene.belief.danger
    if step.goal == GoalKind.MOVE_TO:
        return (step.x - body.x) * (danger.x - body.x) + (step.y - body.y) * (danger.y - body.y) > 0.0
    return step.goal != GoalKind.SCAN


@kernel
def _refuge(scene: Scene, safe: float) -> tuple[float, float]:
    """A safe point that it can run straight to, as nearly straight away from the grenade as may be."""
    belief, body, danger = scene.belief, scene.belief.body, scene.belief.danger
    away_x, away_y, distance = unit(body.x - danger.x, body.y - danger.y)
    if distance == 0.0:
        away_x, away_y = -body.facing_x, -body.facing_y
    for cosine, sine in _WAYS_OUT:
        across, down = rotate(away_x, away_y, cosine, sine)
        x, y = danger.x + across * safe, danger.y + down * safe
        if can_step_to(belief, scene.rules.profiles[belief.me], scene.level, x, y):
            return x, y
    return reachable(scene, danger.x + away_x * safe, danger.y + away_y * safe)
