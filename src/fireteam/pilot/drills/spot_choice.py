"""Position queries: the spot that best suits some wishes, kept until another is clearly better."""

import math

from fireteam.bot.belief import NONE, distance_to, target_in_view
from fireteam.bot.intent import SpotWish
from fireteam.bot.trail import FIRST_SPOT_LABEL, MOST_SPOTS_NOTED, is_kept, note
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import length, unit
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import members
from fireteam.level.places import find_anchor
from fireteam.level.spots import spot_cell
from fireteam.pilot.drills.spot_costs import (
    Query,
    baked_cost_of_sight,
    cost_of_company,
    cost_of_place,
    cost_of_sight,
    least_cost_at,
)
from fireteam.pilot.drills.state import Scene
from fireteam.pilot.drills.steps import radii, reachable, threat_of

_QUERY_TICKS = TICKS_PER_SECOND
# Another spot must cost less than this share of the present one's cost, by a margin in body radii.
_CLEARLY_BETTER, _MARGIN = 0.8, 8.0
_MOVED_IN_RADII = 12.0  # A named place that has moved this far makes it a new query.
_MOST_RINGS = 7
_GOES_ROUND = SpotWish.FLANKS_ENEMY | SpotWish.CUTS_OFF
_TOIL_IN_A_FIREFIGHT = 6.0  # One who could shoot from here does better to than to run far for cover.
_USEFUL_SHARE = 0.85  # Of a weapon's limit.
_MOVING = 0.25  # Of top speed.


@subroutine
def choose_spot(scene: Scene, wishes: int, wished_range: float, near_x: float, near_y: float) -> int:
    """NONE if no spot can be reached."""
    drill, tick = scene.drill, scene.belief.tick
    has_moved = length(near_x - drill.near_x, near_y - drill.near_y) > radii(scene, _MOVED_IN_RADII)
    if tick < drill.query_tick and wishes == drill.spot_wishes and (drill.is_near_me or not has_moved):
        return drill.spot
    drill.query_tick, drill.spot_wishes, drill.near_x, drill.near_y = (
        tick + _QUERY_TICKS,
        wishes,
        near_x,
        near_y,
    )
    query, bound = _query(scene, wishes, wished_range, near_x, near_y), math.inf
    if drill.spot != NONE:
        bound = _CLEARLY_BETTER * _cost(scene, query, drill.spot) - radii(scene, _MARGIN)
    better = _best_spot(scene, query, bound)
    if better != NONE or bound == math.inf:
        drill.spot = better
    if is_kept(scene.trail) and drill.spot != NONE:
        note(scene.trail, FIRST_SPOT_LABEL + drill.spot, _cost(scene, query, drill.spot))
    return drill.spot


@subroutine
def _cost(scene: Scene, query: Query, index: int) -> float:
    spot = scene.level.baked.spots[index]
    return (
        cost_of_place(scene, query, spot)
        + cost_of_company(scene, query, spot)
        + cost_of_sight(scene, query, spot)
    )


@subroutine
def _best_spot(scene: Scene, query: Query, bound: float) -> int:
    """The cheapest spot that costs less than a bound, or NONE. It looks in ever wider rings of cells."""
    baked, best, noted = scene.level.baked, NONE, 0
    column, row = spot_cell(baked, query.near_x, query.near_y)
    for ring in range(_MOST_RINGS):
        if least_cost_at(scene, query, max(ring - 1, 0) * baked.cell_size) >= bound:
            break
        for down in range(max(row - ring, 0), min(row + ring + 1, baked.rows)):
            for across in range(column - ring, column + ring + 1, 1 if abs(down - row) == ring else 2 * ring):
                if 0 <= across < baked.columns:
                    best, bound, noted = _best_in(
                        scene, query, down * baked.columns + across, best, bound, noted
                    )
    return best


@kernel
def _best_in(
    scene: Scene, query: Query, cell: int, best: int, bound: float, noted: int
) -> tuple[int, float, int]:
    """The cheap parts of a cost come first, and rays are traced only for a spot that could still win."""
    baked = scene.level.baked
    for index in range(baked.first_spots[cell], baked.first_spots[cell + 1]):
        spot = baked.spots[index]
        cost = cost_of_place(scene, query, spot)
        if cost >= bound:
            continue
        likely = cost + baked_cost_of_sight(scene, query, spot)
        if likely < bound:
            likely = cost + cost_of_company(scene, query, spot) + cost_of_sight(scene, query, spot)
        if noted < MOST_SPOTS_NOTED - 1:  # One more is kept for the choice.
            note(scene.trail, FIRST_SPOT_LABEL + index, likely)
            noted += 1
        if likely < bound:
            best, bound = index, likely
    return best, bound, noted


@subroutine
def _query(scene: Scene, wishes: int, wished_range: float, near_x: float, near_y: float) -> Query:
    belief, profile = scene.belief, scene.rules.profiles[scene.belief.me]
    anchor = near_anchor = anchor_for_spots(scene)
    if scene.drill.is_near_me:
        near_x, near_y = belief.body.x, belief.body.y
    elif anchor != NONE:
        near_x, near_y = reachable(scene, near_x, near_y)
        near_anchor = find_anchor(scene.level, 0, near_x, near_y)
    has_threat, x, y = threat_of(scene)
    front_x, front_y = _front(scene, x, y) if wishes & _GOES_ROUND else (0.0, 0.0)
    exit_x, exit_y = _way_out(scene, x, y, -front_x, -front_y)
    farthest = scene.rules.weapons[profile.first_weapon].modes[0].farthest
    reach, distance = min(_USEFUL_SHARE * farthest, profile.view_distance), distance_to(belief, x, y)
    is_in_a_firefight = target_in_view(belief) and wishes & SpotWish.SEES_ENEMY and not wishes & _GOES_ROUND
    toil = _TOIL_IN_A_FIREFIGHT if is_in_a_firefight else 1.0
    return Query(
        wishes, wished_range, toil, reach, anchor, near_anchor, near_x, near_y,
        has_threat, x, y, distance, front_x, front_y, exit_x, exit_y,
    )  # fmt: skip


@kernel
def anchor_for_spots(scene: Scene) -> int:
    belief = scene.belief
    if belief.graph == 0 or belief.anchor == NONE:
        return belief.anchor
    return find_anchor(scene.level, 0, belief.body.x, belief.body.y)


@kernel
def _front(scene: Scene, x: float, y: float) -> tuple[float, float]:
    """From the threat toward the nearest ally who is not flanking it, or else the way it was last facing.

    An ally comes first because an enemy turns to face a flanker, who would then be sent round and round.
    """
    belief = scene.belief
    front_x, front_y, _ = unit(belief.body.x - x, belief.body.y - y)
    if belief.target != NONE:
        target = belief.contacts[belief.target]
        if target.facing_x != 0.0 or target.facing_y != 0.0:
            front_x, front_y = target.facing_x, target.facing_y
    least = math.inf
    for ally in members(belief.team.alive):
        post = scene.board.posts[ally]
        toward_x, toward_y, distance = unit(post.x - x, post.y - y)
        if post.is_posted and not post.is_flanking and distance < least:
            front_x, front_y, least = toward_x, toward_y, distance
    return front_x, front_y


@kernel
def _way_out(scene: Scene, x: float, y: float, back_x: float, back_y: float) -> tuple[float, float]:
    """Where the threat is likely to go: to the place that this side defends, the way it moves, or back."""
    belief, goal = scene.belief, scene.belief.objective
    if goal.has_place and goal.defender == scene.rules.profiles[belief.me].side:
        toward_x, toward_y, _ = unit(goal.x - x, goal.y - y)
        return toward_x, toward_y
    if belief.target != NONE:
        target = belief.contacts[belief.target]
        heading_x, heading_y, speed = unit(target.velocity_x, target.velocity_y)
        if speed > _MOVING * scene.rules.profiles[belief.target].speed:
            return heading_x, heading_y
    return back_x, back_y
