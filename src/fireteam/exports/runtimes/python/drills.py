"""Drills: the goals that are more than a walk, such as peeking and searching, broken down into orders."""

from __future__ import annotations

import math
from collections.abc import Callable

from belief import Belief
from belief_records import Intent, Orders, Point, SpotQuery, Station

_WALKING_PACE = 0.5
_LOW_MAGAZINE = 0.5
_SWEEP, _TURN = math.radians(40.0), math.radians(80.0)  # Of a glance at its post, and elsewhere.
# In seconds.
_QUERY_EVERY, _GLANCE_EVERY, _LOOK_ROUND, _BLIND_FIRE = 1.0, 2.0, 1.25, 4.0
_LEAST_OUT, _LEAST_UP, _LEAST_IN, _MOST_IN, _STUNG = 1.0, 0.5, 1.0, 2.5, 0.5
# In body radii.
_STILL_THERE, _AT_A_STOP, _LAST_STEPS, _AT_HOME, _AT_A_CLUE = 0.7, 2.0, 3.0, 4.0, 5.0
_MOVED, _PAST_THE_BLAST, _EDGE_OF_THE_BLAST = 12.0, 2.0, 4.0


class Drills:
    """A drill fills in the orders, and returns None or a plain goal for the mind to pursue."""

    def __init__(self, me: Belief, is_on_the_way: Callable[[Point], bool]) -> None:
        self._me, self._is_on_the_way = me, is_on_the_way
        self._orders = Orders(Intent(), None, None, False, "")
        self._goal = self._route = ""
        self._query: SpotQuery | None = None
        self._station: Station | None = None
        self._ground: Point | None = None
        self._first_facing: Point | None = None
        self._glance = self._danger = Point()
        self._stop, self._is_out, self._sweep = -1, True, _SWEEP * me.handedness
        self._query_at = self._phase_at = self._glance_at = self._followed_at = self._burst_at = -math.inf
        self._arrived_at = math.inf

    def notice_grenade(self, point: Point, bursts_in: float) -> None:
        self._danger, self._burst_at = point, self._me.time + bursts_in

    def run(self, orders: Orders) -> str | None:
        intent, self._orders = orders.intent, orders
        self._first_facing = self._first_facing or self._me.facing
        if (intent.goal, intent.route) != (self._goal, self._route):
            self._goal, self._route = intent.goal, intent.route
            self._stop, self._ground, self._arrived_at = -1, None, math.inf
        orders.holds_fire = "holding_fire" in intent.manners
        if self._avoids_a_grenade():
            return None
        orders.crouch, orders.unseen = "crouched" in intent.manners, "unseen" in intent.manners
        return self._pursue(intent)

    def _pursue(self, intent: Intent) -> str | None:
        goal = intent.goal
        if intent.point and goal != "move_to":
            self._fire_from(self._station_for(intent.wishes, intent.wished_range, intent.point), goal)
        elif intent.point and intent.wishes:
            self._take_up(self._station_for(intent.wishes, intent.wished_range, intent.point), intent.wishes)
        elif goal == "take_cover":
            self._hide_at(self._station_for(["covered"], 0.0, self._me.position))
        elif goal == "search":
            self._search()
        elif goal == "reload":
            self._orders.reload = True
        else:
            drills = {
                "patrol": self._patrol,
                "investigate": self._investigate,
                "throw": self._throw,
                "play_objective": self._play_objective,
            }
            return drills[goal]() if goal in drills else "attack" if goal == "fight" else goal
        return None

    # Fighting from a place

    def _station_for(self, wishes: list[str], wished_range: float, near: Point) -> Station:
        if not wishes:
            return Station(near, near)
        me, last = self._me, self._query
        is_same = last and last.wishes == wishes and last.near.distance_to(near) <= self._radii(_MOVED)
        if not is_same or me.time >= self._query_at:
            threat, allies = self._threat(), me.squad.allies_of(me) if me.squad else []
            taken = [ally.destination for ally in allies if ally.destination]
            front = self._front(threat) if threat else Point()
            self._query = SpotQuery(
                wishes, wished_range, near, me.position, threat, front, taken, self._station
            )
            self._station, self._query_at = me.level.best_spot(self._query), me.time + _QUERY_EVERY
        return self._station or Station(near, near)

    def _front(self, threat: Point) -> Point:
        """An ally comes first, since an enemy turns to face a flanker, who would be sent round and round."""
        me = self._me
        if ally := me.squad and me.squad.nearest_pinning(me, threat):
            return threat.direction_to(ally)
        return me.target.facing if me.target and any(me.target.facing) else threat.direction_to(me.position)

    def _take_up(self, station: Station, wishes: list[str]) -> None:
        if "covered" in wishes and "sees_enemy" not in wishes:
            self._hide_at(station)
        elif self._stand_on(station.peek):
            self._watch()

    def _hide_at(self, station: Station) -> None:
        """Once there, it ducks and reloads. If the place turns out to hide nothing, it fights back."""
        if not self._stand_on(station.place):
            return
        self._watch()
        me, orders, threat = self._me, self._orders, self._threat()
        if threat and me.level.shelters(me.position, threat):
            orders.crouch = orders.holds_fire = True
        orders.reload = me.magazine < _LOW_MAGAZINE and (not threat or me.can_hide(me.position, threat))

    def _fire_from(self, station: Station, goal: str) -> None:
        me, orders, threat = self._me, self._orders, self._threat()
        span = station.place.distance_to(station.peek)
        if me.position.distance_to(station.place) > span + self._radii(_LAST_STEPS):
            orders.destination, self._is_out, self._phase_at = station.place, True, me.time
            return
        has_shelter = threat and me.can_hide(station.place, threat)
        is_out = not has_shelter or self._should_be_out(goal == "peek", span > 0.0)
        if is_out != self._is_out:
            self._is_out, self._phase_at = is_out, me.time
        if not is_out:
            self._hide_at(station)
        elif self._stand_on(station.peek) and goal == "suppress" and me.target and not me.target.in_view:
            orders.fire = me.target.age <= _BLIND_FIRE and self._can_worry(me.target.position)
        self._watch()
        orders.reload |= not me.target and me.magazine < _LOW_MAGAZINE

    def _can_worry(self, there: Point) -> bool:
        """Whether shots would get to within a few steps of it."""
        me = self._me
        short = min(self._radii(_LAST_STEPS), me.position.distance_to(there))
        return me.sees(me.position, there.moved(there.direction_to(me.position), short))

    def _should_be_out(self, is_shy: bool, has_to_step: bool) -> bool:
        """All duck to reload. One who is shy also ducks when fired on, but looks up in the end."""
        me, held = self._me, self._me.time - self._phase_at
        is_pinned = is_shy and (me.suppressed or me.hurt_age < _STUNG)
        if self._is_out:
            return held < (_LEAST_OUT if has_to_step else _LEAST_UP) or not (is_pinned or me.reloading)
        return not me.reloading and held >= (_MOST_IN if is_pinned else _LEAST_IN)

    def _play_objective(self) -> str | None:
        """Guard the zone or take it. With none, a defender holds its ground and anyone else hunts."""
        me = self._me
        if not me.has_zone and not me.defending:
            return "attack" if me.target and me.target.in_view else self._investigate()
        if me.defending and not me.agent.rules.zone_scores:
            wishes = ["covered", "sees_enemy"] if me.target else ["covered"]
            self._fire_from(self._station_for(wishes, 0.0, me.zone if me.has_zone else me.home), "hold")
            return None
        station = self._station_for(["covered"], 0.0, me.zone)
        if self._station and max(map(me.zone.distance_to, station)) < me.zone_radius:
            self._fire_from(station, "hold")
        elif me.position.distance_to(me.zone) > me.zone_radius / 2.0:
            self._orders.destination = me.zone
        else:
            self._watch()
        return None

    # Looking for the enemy

    def _patrol(self) -> str | None:
        """It joins the route at the nearest stop, and walks while it is calm."""
        me = self._me
        if not (stops := me.routes.get(self._route)):
            return "explore"
        if not 0 <= self._stop < len(stops):
            self._stop = stops.index(min(stops, key=me.position.squared_to))
        stop = stops[self._stop]
        if self._is_within(_AT_A_STOP, stop) or not self._is_on_the_way(stop):
            self._stop = (self._stop + 1) % len(stops)
        else:
            self._orders.destination = stop
        self._orders.pace = _WALKING_PACE if me.awareness() == "calm" else 1.0
        return None

    def _investigate(self) -> str | None:
        """Go to the latest clue and look round. With none left to follow, search."""
        me, orders, clue = self._me, self._orders, self._me.clue()
        if not clue or me.time - min(me.contact_age, me.suspicion_age) <= self._followed_at:
            self._search()
            return None
        is_in_sight = me.sees(me.position, clue)
        if (is_in_sight and self._is_within(_AT_A_CLUE, clue)) or not self._is_on_the_way(clue):
            self._arrived_at = min(self._arrived_at, me.time)
            if me.time - self._arrived_at >= _LOOK_ROUND:
                self._followed_at, self._arrived_at = me.time, math.inf
            return "scan"
        self._arrived_at = math.inf
        orders.destination, orders.look_at = clue, clue if is_in_sight else None
        orders.pace = _WALKING_PACE if me.awareness() == "suspicious" else 1.0
        return None

    def _search(self) -> None:
        if not self._ground or not self._is_on_the_way(self._ground):
            self._ground = self._me.level.search_point(self._me.position, self._me.clue())
        self._orders.destination = self._ground

    # Grenades

    def _throw(self) -> str | None:
        me, orders = self._me, self._orders
        if not me.target or not me.can_throw():
            return "attack"
        orders.throw_at = orders.look_at = me.target.position
        orders.fire, me.throw_in = False, me.agent.rules.throw_every
        return None

    def _avoids_a_grenade(self) -> bool:
        """It runs clear of the blast, and waits there."""
        me, danger = self._me, self._danger
        if me.time >= self._burst_at or not me.sees(danger, me.position):
            return False
        distance, safe = me.position.distance_to(danger), me.agent.blast_clearance * me.scale
        if distance < safe:
            away = danger.direction_to(me.position) if distance > 0.0 else me.facing.turned(math.pi)
            self._orders.destination = danger.moved(away, safe + self._radii(_PAST_THE_BLAST))
            self._orders.holds_fire = True  # It turns its back, to run at full speed.
        return bool(distance < safe + self._radii(_EDGE_OF_THE_BLAST))

    # Small steps

    def _stand_on(self, point: Point) -> bool:
        is_there = self._is_within(_STILL_THERE, point)
        self._orders.destination = None if is_there else point
        return is_there

    def _watch(self) -> None:
        """It faces any threat. With none it glances about, and at home to each side of how it first faced."""
        me, threat = self._me, self._threat()
        if not threat and me.time >= self._glance_at:
            self._glance_at, self._sweep = me.time + _GLANCE_EVERY, -self._sweep
            if self._first_facing and self._is_within(_AT_HOME, me.home):
                self._glance = self._first_facing.turned(self._sweep)
            else:
                self._glance = me.facing.turned(_TURN * me.handedness)
        self._orders.look_at = threat or me.position.moved(self._glance, me.agent.standoff * me.scale)

    def _threat(self) -> Point | None:
        return self._me.target.position if self._me.target else self._me.clue()

    def _is_within(self, radii: float, point: Point) -> bool:
        return self._me.position.distance_to(point) < self._radii(radii)

    def _radii(self, count: float) -> float:
        return float(count * self._me.agent.radius * self._me.scale)
