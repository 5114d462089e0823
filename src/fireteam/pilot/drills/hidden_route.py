"""Routes that keep out of a threat's sight, and away from it, where that is not too long a way round."""

from fireteam.bot.belief import LONG_AGO, NONE, distance_to
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import length
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.astar import begin_search, offer, take_best
from fireteam.level.places import find_anchor
from fireteam.level.routes import MOST_WAYPOINTS
from fireteam.level.sight import in_sight, is_clear
from fireteam.pilot.drills.state import Scene
from fireteam.pilot.drills.steps import radii, reachable, threat_of
from fireteam.pilot.routing import TOLERATED_DRIFT

_REPLAN_TICKS = TICKS_PER_SECOND // 2
_MOST_SETTLED = MOST_WAYPOINTS  # So that the route is sure to fit. Past this, it takes the shortest way.
# What a length of ground costs on top of itself.
_IN_SIGHT = 4.0
_AT_ITS_FEET, _NEAR_IN_RADII = 8.0, 16.0


@subroutine
def keep_out_of_sight(scene: Scene) -> None:
    """Give the pilot a route to the step's point, unless it has one that still serves."""
    drill, pilot, belief, route = scene.drill, scene.pilot, scene.belief, scene.pilot.route
    has_threat, threat_x, threat_y = threat_of(scene)
    if not has_threat or belief.anchor == NONE or belief.tick < max(drill.route_tick, pilot.door_deadline):
        return
    x, y = reachable(scene, drill.step.x, drill.step.y)
    has_drifted = length(route.x - x, route.y - y) > TOLERATED_DRIFT * distance_to(belief, x, y)
    if pilot.has_route and route.is_strict and not has_drifted:
        return
    drill.route_tick = belief.tick + _REPLAN_TICKS
    last = find_anchor(scene.level, belief.graph, x, y)
    if last != NONE and _search(scene, last, threat_x, threat_y):
        _hand_over(scene, last, x, y)


@kernel
def _search(scene: Scene, last: int, threat_x: float, threat_y: float) -> bool:
    search, level = scene.router.search, scene.level
    begin_search(search, True, level.nodes[last].x, level.nodes[last].y)
    offer(search, level, scene.belief.anchor, 0.0, NONE)
    for _ in range(_MOST_SETTLED):
        node = take_best(search) if search.heap_count > 0 else NONE
        if node in (NONE, last):
            return node == last
        cost, toll = search.visits[node].cost, _toll(scene, node, threat_x, threat_y)
        for index in range(level.nodes[node].first_link, level.nodes[node + 1].first_link):
            link, visit = level.links[index], search.visits[level.links[index].node]
            if visit.search != search.number or cost + link.cost < visit.cost:
                dearness = 1.0 + (toll + _toll(scene, link.node, threat_x, threat_y)) / 2.0
                offer(search, level, link.node, cost + link.cost * dearness, node)
    return False


@kernel
def _toll(scene: Scene, node: int, threat_x: float, threat_y: float) -> float:
    search, place = scene.router.search, scene.level.nodes[node]
    visit = search.visits[node]
    if visit.tolled_search != search.number:
        nearness = 1.0 - length(place.x - threat_x, place.y - threat_y) / radii(scene, _NEAR_IN_RADII)
        is_seen = in_sight(scene.level, threat_x, threat_y, place.x, place.y)
        visit.toll = _IN_SIGHT + _AT_ITS_FEET * max(nearness, 0.0) if is_seen else 0.0
        visit.tolled_search = search.number
    return visit.toll


@kernel
def _hand_over(scene: Scene, last: int, x: float, y: float) -> None:
    route, visits, body = scene.pilot.route, scene.router.search.visits, scene.belief.body
    route.graph, route.x, route.y, route.cost = scene.belief.graph, x, y, visits[last].cost
    route.is_whole = route.is_strict = scene.pilot.has_route = True
    scene.pilot.door_deadline = LONG_AGO
    count, node = 0, last
    while node != NONE:
        count, node = count + 1, visits[node].previous
    for place in range(count - 1, -1, -1):
        route.waypoints[place], last = last, visits[last].previous
    # The anchors at both ends may lie off the way, and visiting them would look like a stumble.
    route.next_waypoint = int(count > 1 and _joins(scene, route.waypoints[1], body.x, body.y))
    route.waypoint_count = count - int(count > 1 and _joins(scene, route.waypoints[count - 2], x, y))
    if count == 1:
        route.is_strict = False


@kernel
def _joins(scene: Scene, node: int, x: float, y: float) -> bool:
    place, radius = scene.level.nodes[node], scene.level.graphs[scene.belief.graph].radius
    return not place.is_gate and is_clear(scene.level, radius, x, y, place.x, place.y)
