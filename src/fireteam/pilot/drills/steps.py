"""The small things that every drill asks of the pilot."""

from fireteam.bot.belief import NONE, distance_to
from fireteam.bot.intent import GoalKind
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.places import nearest_reachable
from fireteam.pilot.drills.state import Scene
from fireteam.scenario.alertness import latest_clue

WALKING_PACE = 0.5
# A spot by a corner hides only one who stands on it. The second is looser, so that a nudge moves nobody.
_PRECISELY_IN_RADII, _STILL_THERE_IN_RADII = 0.3, 0.7
_CROWDED_IN_RADII = 2.5


@kernel
def radii(scene: Scene, count: float) -> float:
    return count * scene.rules.profiles[scene.belief.me].radius


@kernel
def stay(scene: Scene) -> None:
    scene.drill.step.goal = GoalKind.WAIT


@kernel
def walk_to(scene: Scene, x: float, y: float) -> None:
    step = scene.drill.step
    step.goal, step.x, step.y = GoalKind.MOVE_TO, x, y


@subroutine
def stand_on(scene: Scene, x: float, y: float) -> bool:
    """Go to the very point, which must be reachable. Returns whether it is as near as it will get."""
    belief = scene.belief
    distance = distance_to(belief, x, y)
    is_blocked = belief.has_bystander and distance < radii(scene, _CROWDED_IN_RADII)
    if distance < radii(scene, _STILL_THERE_IN_RADII) or is_blocked:
        stay(scene)
        return True
    walk_to(scene, x, y)
    scene.pilot.arrival_in_radii = _PRECISELY_IN_RADII
    return False


@subroutine
def reachable(scene: Scene, x: float, y: float) -> tuple[float, float]:
    return nearest_reachable(scene.level, radii(scene, 1.0), scene.belief.anchor, x, y)


@kernel
def look_at(scene: Scene, x: float, y: float) -> None:
    scene.pilot.has_look, scene.pilot.look_x, scene.pilot.look_y = True, x, y


@subroutine
def threat_of(scene: Scene) -> tuple[bool, float, float]:
    """Whether there is anything to beware of, and where: its target, or else its latest clue."""
    belief = scene.belief
    if belief.target == NONE:
        return latest_clue(belief, scene.rules)
    return True, belief.contacts[belief.target].x, belief.contacts[belief.target].y
