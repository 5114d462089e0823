"""Memory and goal keeping, which leave your game to sense, move, aim and fire. A crew does those too.

Every `agent.think_every` seconds: call `pass_time`, bring the belief's own body up to date, report what the
agent senses or is told, and carry out the orders that `think` returns.
"""

from __future__ import annotations

import math
from dataclasses import replace

from .belief import Belief
from .drills import Drills
from .footwork import Footwork
from .grenades import Grenades
from .point import Point
from .records import ARRIVAL_IN_RADII, Contact, Intent, Item, Orders

_SIDESTEP_IN_RADII = 3.0
_THERE_IN_RADII = 2.0  # It moves on before it would have to halt.
_TAKEN_IN_RADII = 2.0  # A body this near a point leaves no room on it for another.
_PATIENCE = 3.0  # A way round walls may take this many times as long as the straight line.
_SPARE_SECONDS = 1.0
_SCAN_ANGLE = math.radians(80.0)


class Mind:
    """Make a new one when the agent respawns."""

    def __init__(self, belief: Belief) -> None:
        self.belief = belief
        self._waypoint: Point | None = None
        self._destination: Point | None = None
        self._deadline = 0.0
        self._hunted_until = -math.inf
        self._side = 1.0 if belief.agent.bot % 2 == 0 else -1.0
        self._seen_since: dict[int, float] = {}
        self._bark = ""
        self._fell_at: dict[int, float] = {}
        self._drills, self._grenades, self._footwork = Drills(belief), Grenades(belief), Footwork(belief)

    def pass_time(self, seconds: float) -> None:
        belief = self.belief
        belief.time += seconds
        belief.hurt_age += seconds
        belief.contact_age += seconds
        belief.suspicion_age += seconds
        belief.post.fired_age += seconds
        belief.throw_in -= seconds
        belief.signal_ages = {signal: age + seconds for signal, age in belief.signal_ages.items()}
        for item in belief.items:
            item.back_in -= seconds
        for contacts in (belief.enemies, belief.allies):
            older = (replace(each, age=each.age + seconds, in_view=False) for each in contacts)
            contacts[:] = [each for each in older if each.age <= belief.agent.memory]

    def notice_enemy(self, contact: Contact) -> bool:
        """Whether it was news."""
        is_news = self._remember(self.belief.enemies, contact)
        if is_news and contact.age <= self.belief.contact_age:
            self.belief.contact_age, self.belief.contact_point = contact.age, contact.position
        return is_news

    def suspect(self, point: Point) -> None:
        """For a noise, a glimpse or a fallen ally that does not give an enemy away."""
        self.belief.suspicion_age, self.belief.suspicion_point = 0.0, point

    def notice_grenade(self, point: Point, bursts_in: float) -> None:
        self._grenades.notice(point, bursts_in)

    def notice_ally(self, contact: Contact) -> None:
        self._remember(self.belief.allies, contact)

    def forget(self, fallen: int) -> None:
        """It may have fallen at any time before the next think, so no report from before then counts."""
        self._fell_at[fallen] = self.belief.time + self.belief.agent.think_every
        for contacts in (self.belief.enemies, self.belief.allies):
            contacts[:] = [each for each in contacts if each.id != fallen]

    def notice_item(self, item: Item, is_there: bool) -> None:
        """An empty spot is forgotten like anything else, and then the item is expected back."""
        others = [each for each in self.belief.items if each.id != item.id]
        self.belief.items = [*others, replace(item, back_in=0.0 if is_there else self.belief.agent.memory)]

    def hear(self, ally: Intent) -> None:
        """Pass each agent's intent to its allies, if they have call-outs."""
        self.belief.signal_ages |= dict.fromkeys(ally.signals, 0.0)
        self.belief.rally_point = ally.rally_point or self.belief.rally_point

    def think(self) -> Orders:
        belief = self.belief
        in_view = (enemy.id for enemy in belief.enemies if enemy.in_view)
        self._seen_since = {each: self._seen_since.get(each, belief.time) for each in in_view}
        intent = belief.decide()
        belief.rally_point = intent.rally_point or belief.rally_point
        target = intent.target
        orders = Orders(intent, weapon=self._weapon_for(target), arrival=belief.radii(ARRIVAL_IN_RADII))
        if target and target.in_view:
            orders.watched = belief.time - self._seen_since[target.id]
            orders.fire = orders.watched >= belief.agent.reaction
        self._carry_out(orders)
        orders.fire = orders.fire and self._can_fire(orders)
        orders.bark, self._bark = intent.bark if intent.bark != self._bark else "", intent.bark
        if belief.squad:
            belief.squad.report(belief, orders)
        return orders

    def _carry_out(self, orders: Orders) -> None:
        intent = orders.intent
        goal = self._grenades.throw(orders) if intent.goal == "throw" else self._drills.run(orders)
        if goal:
            orders.destination = self._pursue(goal, orders)
        orders.crouch |= "crouched" in intent.manners
        orders.holds_fire |= "holding_fire" in intent.manners
        orders.unseen_by = self.belief.threat() if "unseen" in intent.manners else None
        if not self._grenades.avoid(orders) and (goal == "fight" or "dodging" in intent.manners):
            self._footwork.run(orders)
        orders.look_at = self._look_at(goal, orders)

    def _can_fire(self, orders: Orders) -> bool:
        belief, target, gun = (
            self.belief,
            orders.intent.target,
            self.belief.agent.rules.guns.get(orders.weapon),
        )
        if not target or orders.holds_fire or orders.reload or belief.reloading:
            return False
        return not gun or belief.length_to(target.position) <= gun.reach

    def _pursue(self, goal: str, orders: Orders) -> Point | None:
        belief, intent = self.belief, orders.intent
        if goal in ("wait", "scan"):
            return None
        if goal == "move_to" and intent.point:
            point = belief.level.reachable(intent.point)
            is_taken = belief.bystander and belief.bystander.distance_to(point) < belief.radii(
                _TAKEN_IN_RADII
            )
            return None if is_taken or belief.is_within(ARRIVAL_IN_RADII, point) else point
        if goal == "fetch" and (item := belief.nearest_item([intent.kind])):
            return item.position
        if goal in ("attack", "fight") and intent.target:
            return self._circle(orders, intent.target) if intent.target.in_view else self._hunt(intent.target)
        return self._explore()

    def _explore(self) -> Point:
        if not self._waypoint or not self._is_on_the_way(self._waypoint):
            self._waypoint = self.belief.level.random_point()
        return self._waypoint

    def _hunt(self, target: Contact) -> Point:
        """Go to where it was last sensed, then explore until there is a newer lead."""
        if self.belief.time - target.age > self._hunted_until:
            if self._is_on_the_way(point := self.belief.level.reachable(target.position)):
                return point
            self._hunted_until = self.belief.time
        return self._explore()

    def _circle(self, orders: Orders, target: Contact) -> Point:
        """Keep stepping to one side, and swap sides at a wall."""
        belief = self.belief
        toward, orders.arrival = belief.position.direction_to(target.position), 0.0
        for _ in range(2):
            point = belief.position.moved(
                Point(-toward.y, toward.x), self._side * belief.radii(_SIDESTEP_IN_RADII)
            )
            if belief.level.can_walk(belief.position, point):
                return point
            self._side = -self._side
        return target.position

    def _is_on_the_way(self, point: Point) -> bool:
        """Until it is there, or has taken far too long."""
        belief = self.belief
        if point != self._destination:
            seconds = belief.position.distance_to(point) / (belief.agent.speed * belief.scale)
            self._destination, self._deadline = point, belief.time + _PATIENCE * seconds + _SPARE_SECONDS
        return not belief.is_within(_THERE_IN_RADII, point) and belief.time <= self._deadline

    def _look_at(self, goal: str, orders: Orders) -> Point | None:
        """A target in view comes before what a drill looks at, and that before a target just lost."""
        belief, target = self.belief, orders.intent.target
        is_fresh = target and target.age <= belief.agent.persistence
        if target and is_fresh and not orders.holds_fire and (target.in_view or not orders.look_at):
            return target.position
        if goal != "scan":
            return orders.look_at
        turned = belief.facing.turned(belief.handedness * _SCAN_ANGLE)
        return belief.position.moved(turned, belief.radii(1.0))

    def _weapon_for(self, target: Contact | None) -> str:
        belief = self.belief
        if not target:
            return belief.weapon
        ranked = next(
            weapons
            for up_to, weapons in belief.agent.rules.bands
            if belief.length_to(target.position) <= up_to
        )
        return next((weapon for weapon in ranked if belief.ammo(weapon) > 0), belief.weapon)

    def _remember(self, contacts: list[Contact], news: Contact) -> bool:
        """Whether it is news. The newest word counts, and its own eyes before a report of the same moment."""
        if not news.in_view and self.belief.time - news.age <= self._fell_at.get(news.id, -math.inf):
            return False
        for place, old in enumerate(contacts):
            if old.id == news.id:
                is_newer = news.age < old.age or (news.age == old.age and not old.in_view)
                contacts[place] = replace(news) if is_newer else old
                return is_newer
        contacts.append(replace(news))
        return True
