"""Looking for the enemy: on patrol, at a clue, and over the ground that the side has not seen lately."""

import math

from fireteam.bot.awareness import Awareness, last_contact
from fireteam.bot.belief import NEVER, NONE, distance_to
from fireteam.bot.intent import GoalKind
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import length, unit
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import members
from fireteam.level.low_cover import CLOSE_BY
from fireteam.level.records import Spot
from fireteam.level.sight import in_sight
from fireteam.level.spots import either_ray, sector_of, sight_in, walk_to_spot
from fireteam.pilot.drills.spot_choice import anchor_for_spots
from fireteam.pilot.drills.state import Scene
from fireteam.pilot.drills.steps import WALKING_PACE, look_at, radii, reachable, stay, walk_to
from fireteam.scenario.alertness import awareness, latest_clue
from fireteam.scenario.rules import enemy_mask

_LOOK_ROUND_TICKS = 5 * TICKS_PER_SECOND // 4
_STALE_TICKS = 60 * TICKS_PER_SECOND  # Ground that was seen this long ago is as good as unseen.
_FRESH_TICKS = 2 * TICKS_PER_SECOND  # Ground that was seen since need not be looked at again.
# In body radii.
_AT_A_STOP, _AT_A_CLUE, _UNDERFOOT = 2.0, 5.0, 3.0
_JUST_SEEN = 400.0  # This and the next two are the walks that a searcher would go to avoid each.
_ABOUT_TURN = 20.0
_AN_ALLY_GOES_THERE, _ALLY_WITHIN = 80.0, 30.0
_FROM_THE_CLUE = 0.7  # For each length.


@subroutine
def patrol(scene: Scene, number: int) -> None:
    """It joins the route at the nearest stop, and walks while it is calm."""
    if number == NONE:
        scene.drill.step.goal = GoalKind.EXPLORE
        return
    drill, belief, route = scene.drill, scene.belief, scene.level.patrols[number]
    if not 0 <= drill.stop < route.stop_count:
        least = math.inf
        for stop in range(route.stop_count):
            distance = distance_to(belief, route.stops[stop].x, route.stops[stop].y)
            if distance < least:
                drill.stop, least = stop, distance
    x, y = reachable(scene, route.stops[drill.stop].x, route.stops[drill.stop].y)
    if distance_to(belief, x, y) < radii(scene, _AT_A_STOP):
        drill.stop = (drill.stop + 1) % route.stop_count
        stay(scene)  # A halt, so that turning back is no jitter.
    else:
        walk_to(scene, x, y)
    scene.pilot.pace = WALKING_PACE if awareness(belief, scene.rules) == Awareness.CALM else 1.0


@kernel
def _clue_tick(scene: Scene) -> int:
    belief, rules = scene.belief, scene.rules
    return max(last_contact(belief, enemy_mask(rules, rules.profiles[belief.me]))[0], belief.suspicion.tick)


@subroutine
def investigate(scene: Scene) -> None:
    """Go to the latest clue and look round. With none left to follow, search."""
    drill, belief, body = scene.drill, scene.belief, scene.belief.body
    has_clue, x, y = latest_clue(belief, scene.rules)
    if not has_clue or _clue_tick(scene) <= drill.followed_tick:
        search(scene)
        return
    x, y = reachable(scene, x, y)
    is_in_sight = in_sight(scene.level, body.x, body.y, x, y)
    if is_in_sight and distance_to(belief, x, y) < radii(scene, _AT_A_CLUE):
        drill.step.goal, drill.arrival_tick = GoalKind.SCAN, min(drill.arrival_tick, belief.tick)
        if belief.tick - drill.arrival_tick >= _LOOK_ROUND_TICKS:
            drill.followed_tick, drill.arrival_tick = _clue_tick(scene), NEVER
        return
    drill.arrival_tick = NEVER
    walk_to(scene, x, y)
    if is_in_sight:
        look_at(scene, x, y)
    if awareness(belief, scene.rules) == Awareness.SUSPICIOUS:
        scene.pilot.pace = WALKING_PACE


@subroutine
def search(scene: Scene) -> None:
    drill, belief, body, baked = scene.drill, scene.belief, scene.belief.body, scene.level.baked
    for patch in range(baked.patch_count):
        is_due = belief.tick - scene.board.seen_ticks[patch] > _FRESH_TICKS
        if is_due and _sees(scene, baked.spots[baked.patches[patch]]):
            scene.board.seen_ticks[patch] = belief.tick
    if drill.patch == NONE or belief.tick - scene.board.seen_ticks[drill.patch] <= _FRESH_TICKS:
        drill.patch = _next_patch(scene)
    if drill.patch == NONE:
        drill.step.goal = GoalKind.EXPLORE
        return
    spot = baked.spots[baked.patches[drill.patch]]
    # It halts before it turns back, which is often all that it takes to see the place.
    if (spot.x - body.x) * body.velocity_x + (spot.y - body.y) * body.velocity_y < 0.0 and in_sight(
        scene.level, body.x, body.y, spot.x, spot.y
    ):
        stay(scene)
        look_at(scene, spot.x, spot.y)
    else:
        walk_to(scene, spot.x, spot.y)


@kernel
def _sees(scene: Scene, spot: Spot) -> bool:
    """Whether it would see someone who crouched there."""
    body, profile = scene.belief.body, scene.rules.profiles[scene.belief.me]
    across, down = body.x - spot.x, body.y - spot.y
    distance = length(across, down)
    if distance < radii(scene, _UNDERFOOT):
        return True
    is_ahead = -(across * body.facing_x + down * body.facing_y) >= profile.view_cosine * distance
    if not is_ahead or distance > profile.view_distance:
        return False
    sector = sector_of(across, down)
    if distance >= CLOSE_BY * scene.level.radius and either_ray(spot.low_cover, sector):
        return False
    return distance < sight_in(spot, sector)[1] and in_sight(scene.level, body.x, body.y, spot.x, spot.y)


@subroutine
def _next_patch(scene: Scene) -> int:
    """Near, long unseen, ahead, toward any clue, and not where an ally is going. Or NONE."""
    belief, body, baked = scene.belief, scene.belief.body, scene.level.baked
    has_clue, clue_x, clue_y = latest_clue(belief, scene.rules)
    anchor, clue_tick = anchor_for_spots(scene), _clue_tick(scene)
    best, least = NONE, math.inf
    for patch in range(baked.patch_count):
        spot, seen_tick = baked.spots[baked.patches[patch]], scene.board.seen_ticks[patch]
        is_stale = has_clue and seen_tick < clue_tick  # The enemy may have gone there since.
        freshness = 0.0 if is_stale else max(1.0 - (belief.tick - seen_tick) / _STALE_TICKS, 0.0)
        cost = radii(scene, _JUST_SEEN) * freshness
        if cost < least:
            cost += walk_to_spot(scene.level, anchor, body.x, body.y, spot)
            cost += _FROM_THE_CLUE * length(spot.x - clue_x, spot.y - clue_y) if has_clue else 0.0
        if cost < least:
            cost += _cost_of_turning_or_meeting(scene, spot)
        if cost < least:
            best, least = patch, cost
    return best


@kernel
def _cost_of_turning_or_meeting(scene: Scene, spot: Spot) -> float:
    body = scene.belief.body
    across, down, _ = unit(spot.x - body.x, spot.y - body.y)
    cost = _ABOUT_TURN * (1.0 - across * body.facing_x - down * body.facing_y) / 2.0
    for ally in members(scene.belief.team.alive):
        post = scene.board.posts[ally]
        gap = length(post.goal_x - spot.x, post.goal_y - spot.y) / radii(scene, _ALLY_WITHIN)
        cost += _AN_ALLY_GOES_THERE * max(1.0 - gap, 0.0) if post.is_posted else 0.0
    return radii(scene, cost)
