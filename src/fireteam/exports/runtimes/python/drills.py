"""Drills: the goals that are more than a walk, such as peeking and searching, broken down into orders."""

from __future__ import annotations

import math

from .belief import Belief
from .cover import Cover
from .point import Point
from .records import Orders

_WALKING_PACE = 0.5
_LOOK_ROUND_SECONDS = 1.25
_AT_A_STOP, _AT_A_CLUE = 2.0, 5.0  # In body radii.
_CREEPING = 0.001  # Body radii a second.


class Drills:
    """Each fills in the orders, and returns "" or a plain goal for the mind to pursue."""

    def __init__(self, me: Belief) -> None:
        self._me, self._cover = me, Cover(me)
        self._goal = self._route = ""
        self._stop = -1
        self._patch: Point | None = None
        self._arrived_at, self._followed_at = math.inf, -math.inf

    def run(self, orders: Orders) -> str:
        me, cover, intent = self._me, self._cover, orders.intent
        cover.orders, me.home_facing = orders, me.home_facing or me.facing
        if (intent.goal, intent.route) != (self._goal, self._route):
            self._goal, self._route = intent.goal, intent.route
            self._stop, self._patch, self._arrived_at = -1, None, math.inf
        match intent.goal:
            case "peek" | "suppress" | "hold":
                cover.fire_from(cover.station_of(intent), intent.goal)
            case "move_to" if intent.wishes:
                cover.take_up(cover.station_of(intent), intent.wishes)
            case "take_cover":
                cover.hide_at(cover.station_for(["covered"], 0.0, me.position, True))
            case "reload":
                orders.reload, orders.crouch = True, me.crouching
            case "patrol" | "investigate" | "search" | "play_objective":
                return str(getattr(self, f"_{intent.goal}")(orders))
            case _:
                return intent.goal
        return ""

    def _play_objective(self, orders: Orders) -> str:
        """Guard the zone or take it. With none, a defender holds its ground and anyone else hunts."""
        me, cover = self._me, self._cover
        if not me.has_zone and not me.defending:
            return "attack" if me.target and me.target.in_view else self._investigate(orders)
        if not me.defending or me.agent.rules.zone_scores:
            self._take_the_zone(orders)
        else:
            wishes = ["covered", "sees_enemy"] if me.target else ["covered"]
            cover.fire_from(
                cover.station_for(wishes, 0.0, me.zone if me.has_zone else me.home, False), "hold"
            )
        return ""

    def _take_the_zone(self, orders: Orders) -> None:
        """From a spot within it if there is one, and otherwise from its middle."""
        me, cover = self._me, self._cover
        station = cover.station_for(["covered", "in_zone"], 0.0, me.zone, False)
        if max(me.zone.distance_to(station.place), me.zone.distance_to(station.peek)) < me.zone_radius:
            cover.fire_from(station, "hold")
        elif me.position.distance_to(me.zone) > me.zone_radius / 2.0:
            orders.destination = me.zone
        else:
            cover.watch()

    def _patrol(self, orders: Orders) -> str:
        """It joins the route at the nearest stop, and walks while it is calm."""
        me = self._me
        if not (stops := me.routes.get(self._route)):
            return "explore"
        if not 0 <= self._stop < len(stops):
            self._stop = stops.index(min(stops, key=me.position.squared_to))
        stop = me.level.reachable(stops[self._stop])
        if me.is_within(_AT_A_STOP, stop):
            self._stop = (self._stop + 1) % len(stops)  # After a halt, so that turning back is no jitter.
        else:
            orders.destination = stop
        orders.pace = _WALKING_PACE if me.awareness() == "calm" else 1.0
        return ""

    def _investigate(self, orders: Orders) -> str:
        """Go to the latest clue and look round. With none left to follow, search."""
        me, clue = self._me, self._me.clue()
        if not clue or me.clue_time() <= self._followed_at:
            return self._search(orders)
        clue = me.level.reachable(clue)
        is_in_sight = me.sees(me.position, clue)
        if is_in_sight and me.is_within(_AT_A_CLUE, clue):
            self._arrived_at = min(self._arrived_at, me.time)
            if me.time - self._arrived_at >= _LOOK_ROUND_SECONDS:
                self._followed_at, self._arrived_at = me.time, math.inf
            return "scan"
        self._arrived_at = math.inf
        orders.destination, orders.look_at = clue, clue if is_in_sight else None
        orders.pace = _WALKING_PACE if me.awareness() == "suspicious" else 1.0
        return ""

    def _search(self, orders: Orders) -> str:
        """It halts before it turns back, which is often all that it takes to see the place."""
        me = self._me
        patch = self._patch = me.level.search_point(me, self._patch)
        if not patch:
            return "explore"
        if me.position.direction_to(patch).dot(me.velocity) < -me.radii(_CREEPING) and me.sees(
            me.position, patch
        ):
            orders.look_at = patch
        else:
            orders.destination = patch
        return ""
