"""Fighting from a place: taking cover, peeking, suppressing and holding."""

from typing import NamedTuple

from fireteam.bot.belief import NONE, distance_to, target_in_view
from fireteam.bot.intent import GoalKind, SpotWish
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import length, unit
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.low_cover import can_hide, is_sheltered
from fireteam.level.sight import distance_to_wall
from fireteam.pilot.arms import is_reloading, is_suppressed
from fireteam.pilot.drills.spot_choice import choose_spot
from fireteam.pilot.drills.state import Scene
from fireteam.pilot.drills.steps import look_at, radii, reachable, stand_on, threat_of
from fireteam.pilot.drills.watching import watch

# Each is long enough for a step round a corner and a halt, so that peeking is no jitter.
_LEAST_OUT_TICKS, _LEAST_IN_TICKS = TICKS_PER_SECOND, TICKS_PER_SECOND
_LEAST_UP_TICKS = TICKS_PER_SECOND // 2  # Behind low cover, where there is no step to take.
_MOST_IN_TICKS = 5 * TICKS_PER_SECOND // 2  # Even one who is pinned down looks up in the end.
_STUNG_TICKS = TICKS_PER_SECOND // 2
_LOW_MAGAZINE = 0.5
_BLIND_FIRE_TICKS = 4 * TICKS_PER_SECOND  # After the target was last sensed.
_NEAR_ENOUGH_IN_RADII = 4.0  # To the target, for a shot that strikes a wall to be worth firing.
_LAST_STEPS_IN_RADII = 3.0


class Station(NamedTuple):
    """Where to hide, and where to fire from."""

    x: float
    y: float
    peek_x: float
    peek_y: float


@subroutine
def station_for(scene: Scene, wishes: int, wished_range: float, x: float, y: float) -> Station:
    """The best spot near a place. With no wishes, or no spot, it is the place itself."""
    index = choose_spot(scene, wishes, wished_range, x, y) if wishes != 0 else NONE
    if index == NONE:
        x, y = reachable(scene, x, y)
        return Station(x, y, x, y)
    spot = scene.level.baked.spots[index]
    return Station(spot.x, spot.y, spot.peek_x, spot.peek_y)


@subroutine
def take_up(scene: Scene, station: Station, wishes: int) -> None:
    """Go to a spot and stay, in sight of the enemy if that was wished, and otherwise out of it."""
    if wishes & SpotWish.COVERED and not wishes & SpotWish.SEES_ENEMY:
        hide_at(scene, station)
    elif stand_on(scene, station.peek_x, station.peek_y):
        watch(scene)


@subroutine
def hide_at(scene: Scene, station: Station) -> None:
    """Once there, it ducks and reloads. If the place turns out to hide nothing, it fights back."""
    if not stand_on(scene, station.x, station.y):
        return
    watch(scene)
    pilot, body = scene.pilot, scene.belief.body
    has_threat, x, y = threat_of(scene)
    if not has_threat or can_hide(scene.level, body.x, body.y, x, y):
        pilot.controls.crouches = pilot.holds_fire = has_threat and is_sheltered(
            scene.level, body.x, body.y, x, y
        )
        pilot.controls.reloads = scene.belief.stance.magazine < _LOW_MAGAZINE


@subroutine
def fire_from(scene: Scene, station: Station, goal: int) -> None:
    """All three ways of doing so duck to reload. One who peeks also ducks when fired on."""
    belief, drill = scene.belief, scene.drill
    span = length(station.peek_x - station.x, station.peek_y - station.y)
    if distance_to(belief, station.x, station.y) > span + radii(scene, _LAST_STEPS_IN_RADII):
        stand_on(scene, station.x, station.y)
        drill.is_out, drill.phase_tick = True, belief.tick
        return
    has_threat, x, y = threat_of(scene)
    has_shelter = has_threat and can_hide(scene.level, station.x, station.y, x, y)
    is_out = not has_shelter or _should_be_out(scene, goal == GoalKind.PEEK, span > 0.0)
    if is_out != drill.is_out:
        drill.is_out, drill.phase_tick = is_out, belief.tick
    if not is_out:
        hide_at(scene, station)
    elif stand_on(scene, station.peek_x, station.peek_y) and goal == GoalKind.SUPPRESS:
        _fire_blind(scene)
    if not scene.pilot.has_look:
        watch(scene)
    scene.pilot.controls.reloads |= belief.target == NONE and belief.stance.magazine < _LOW_MAGAZINE


@kernel
def _should_be_out(scene: Scene, is_shy: bool, has_to_step: bool) -> bool:
    belief, drill = scene.belief, scene.drill
    held = belief.tick - drill.phase_tick
    is_pinned = is_shy and (is_suppressed(belief) or belief.tick - belief.body.hurt_tick < _STUNG_TICKS)
    if drill.is_out:
        return held < (_LEAST_OUT_TICKS if has_to_step else _LEAST_UP_TICKS) or not (
            is_pinned or is_reloading(belief)
        )
    return not is_reloading(belief) and held >= (_MOST_IN_TICKS if is_pinned else _LEAST_IN_TICKS)


@kernel
def _fire_blind(scene: Scene) -> None:
    """At where a target that is out of view was last sensed, if shots would land near enough to worry it."""
    belief, body = scene.belief, scene.belief.body
    if belief.target == NONE or target_in_view(belief):
        return
    target = belief.contacts[belief.target]
    across, down, distance = unit(target.x - body.x, target.y - body.y)
    if distance == 0.0 or belief.tick - target.sensed_tick > _BLIND_FIRE_TICKS:
        return
    farthest = scene.rules.weapons[body.weapon].modes[0].farthest
    flight = min(distance_to_wall(scene.level, body.x, body.y, across, down), farthest)
    if flight > distance - radii(scene, _NEAR_ENOUGH_IN_RADII):
        look_at(scene, target.x, target.y)
        scene.pilot.holds_trigger = True
