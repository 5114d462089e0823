"""How badly a spot suits a position query. A cost is the length that a bot would walk to avoid it."""

from typing import NamedTuple

from fireteam.bot.belief import NONE
from fireteam.bot.intent import SpotWish
from fireteam.core.maths import length, unit
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import members
from fireteam.level.low_cover import can_hide, has_low_cover
from fireteam.level.records import Spot
from fireteam.level.sight import in_sight
from fireteam.level.spots import either_ray, is_corner, sector_of, sight_in, walk_to_spot
from fireteam.pilot.drills.state import Scene
from fireteam.pilot.drills.steps import radii
from fireteam.pilot.targeting import is_fresh
from fireteam.scenario.rules import enemy_mask

# In body radii.
_UNMET = 120.0  # For cover, sight or the zone, which a spot either has or lacks.
_SEEN_BY_ANOTHER = 20.0
_STEPPING_OUT = 15.0  # From a corner, which shows the whole body where low cover would show a part.
_NO_COVER_AT_HAND = 15.0  # While there is no threat to take cover from.
_WRONG_SIDE = 110.0  # For a spot dead ahead when a flank is wanted, or opposite the way out.
_TAKEN_WITHIN, _TAKEN = 5.0, 150.0
_APART_WITHIN, _TOGETHER = 24.0, 60.0
# For each length.
_FROM_THE_PLACE, _TO_A_NAMED_PLACE = 2.0, 0.25
_OFF_RANGE = 2.0
_TOWARD_THE_THREAT = 0.6
_FLANK_COSINE = -0.2  # Anything from a little behind square on is a whole flank.
_WELL_INSIDE = 0.85  # Of the zone's radius.
_SETS_ITS_OWN_DISTANCE = SpotWish.RANGE | SpotWish.FLANKS_ENEMY | SpotWish.CUTS_OFF


class Query(NamedTuple):
    wishes: int
    wished_range: float
    toil: float  # The cost of each length that the bot walks.
    reach: float  # Beyond which seeing the enemy is of no use.
    anchor: int  # The bot's own, in the first graph, like the next.
    near_anchor: int
    near_x: float
    near_y: float
    has_threat: bool
    threat_x: float
    threat_y: float
    threat_distance: float
    front_x: float  # Unit vectors from the threat: toward what it is busy with, and along its way out.
    front_y: float
    exit_x: float
    exit_y: float


@kernel
def wants(query: Query, wish: SpotWish) -> bool:
    return query.wishes & wish.value != 0


@kernel
def least_cost_at(scene: Scene, query: Query, distance: float) -> float:
    """Of any spot so far from the place that the query is near."""
    return distance * (query.toil if scene.drill.is_near_me else _FROM_THE_PLACE)


@kernel
def cost_of_place(scene: Scene, query: Query, spot: Spot) -> float:
    """What follows from where it is, which is quick to work out."""
    body, level = scene.belief.body, scene.level
    cost = query.toil * walk_to_spot(level, query.anchor, body.x, body.y, spot)
    if not scene.drill.is_near_me:
        from_place = walk_to_spot(level, query.near_anchor, query.near_x, query.near_y, spot)
        cost = _TO_A_NAMED_PLACE * cost + _FROM_THE_PLACE * from_place
    zone = scene.belief.objective
    if (
        wants(query, SpotWish.IN_ZONE)
        and length(spot.x - zone.x, spot.y - zone.y) > _WELL_INSIDE * zone.radius
    ):
        cost += radii(scene, 2.0 * _UNMET)
    return cost + _cost_of_bearing(scene, query, spot) if query.has_threat else cost


@kernel
def _cost_of_bearing(scene: Scene, query: Query, spot: Spot) -> float:
    out_x, out_y, distance = unit(spot.peek_x - query.threat_x, spot.peek_y - query.threat_y)
    cost = 0.0
    if wants(query, SpotWish.RANGE):
        cost += _OFF_RANGE * abs(distance - query.wished_range)
    if wants(query, SpotWish.FLANKS_ENEMY):
        cosine = out_x * query.front_x + out_y * query.front_y
        cost += radii(scene, _WRONG_SIDE) * max(cosine - _FLANK_COSINE, 0.0)
    if wants(query, SpotWish.CUTS_OFF):
        cost += radii(scene, _WRONG_SIDE) * (1.0 - out_x * query.exit_x - out_y * query.exit_y) / 2.0
    if scene.drill.is_near_me and query.wishes & _SETS_ITS_OWN_DISTANCE == 0:
        cost += _TOWARD_THE_THREAT * max(query.threat_distance - distance, 0.0)
    return cost


@kernel
def baked_cost_of_sight(scene: Scene, query: Query, spot: Spot) -> float:
    """What `cost_of_sight` is likely to come to, from the baked rays alone."""
    if not query.has_threat:
        return 0.0
    across, down = query.threat_x - spot.peek_x, query.threat_y - spot.peek_y
    sector, distance = sector_of(across, down), length(across, down)
    least, most = sight_in(spot, sector)
    may_hide = either_ray(spot.low_cover | spot.near_walls, sector) or (
        distance > least and not is_corner(spot)
    )
    unmet = int(wants(query, SpotWish.COVERED) and not may_hide)
    unmet += int(wants(query, SpotWish.SEES_ENEMY) and distance > min(most, query.reach))
    return radii(scene, _UNMET) * unmet


@subroutine
def cost_of_sight(scene: Scene, query: Query, spot: Spot) -> float:
    level, x, y = scene.level, query.threat_x, query.threat_y
    if not query.has_threat:
        return (
            radii(scene, _NO_COVER_AT_HAND) if wants(query, SpotWish.COVERED) and spot.low_cover == 0 else 0.0
        )
    cost = 0.0
    if wants(query, SpotWish.COVERED):
        cost += _SEEN_BY_ANOTHER * _others_who_see(scene, spot)
        cost += 0.0 if can_hide(level, spot.x, spot.y, x, y) else _UNMET
    if wants(query, SpotWish.SEES_ENEMY):
        is_in_reach = length(x - spot.peek_x, y - spot.peek_y) <= query.reach
        if wants(query, SpotWish.COVERED) and is_corner(spot) and has_low_cover(level):
            cost += _STEPPING_OUT
        cost += 0.0 if is_in_reach and in_sight(level, spot.peek_x, spot.peek_y, x, y) else _UNMET
    return radii(scene, cost)


@kernel
def _others_who_see(scene: Scene, spot: Spot) -> int:
    belief, profile = scene.belief, scene.rules.profiles[scene.belief.me]
    count = 0
    for enemy in members(enemy_mask(scene.rules, profile) if belief.target != NONE else 0):
        contact = belief.contacts[enemy]
        if enemy != belief.target and contact.known and is_fresh(contact, profile, belief.tick):
            count += int(not can_hide(scene.level, spot.x, spot.y, contact.x, contact.y))
    return count


@kernel
def cost_of_company(scene: Scene, query: Query, spot: Spot) -> float:
    """A spot on or beside one that an ally has claimed is taken."""
    cost = 0.0
    for ally in members(scene.belief.team.alive):
        post = scene.board.posts[ally]
        if post.is_posted:
            gap = length(post.goal_x - spot.x, post.goal_y - spot.y)
            gap = min(gap, length(post.goal_x - spot.peek_x, post.goal_y - spot.peek_y)) / radii(scene, 1.0)
            cost += _TAKEN if gap < _TAKEN_WITHIN else 0.0
            cost += _TOGETHER * max(1.0 - gap / _APART_WITHIN, 0.0) if wants(query, SpotWish.APART) else 0.0
    return radii(scene, cost)
