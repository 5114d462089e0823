"""What one agent knows, and the few sums from which `tactics` works out every node.

Fields are in your game's units, and times in seconds. Readings come out in the simulator's lengths.
"""

from __future__ import annotations

import math
import random
from dataclasses import replace
from typing import Any

from .level import Level
from .point import Point
from .records import AN_INSTANT, UNKNOWN, Contact, Draw, Intent, Item, Post

_TINY = 1e-300
_FACING_COSINE = 0.9659258262890683  # Of 15 degrees.
_HORIZON_SECONDS = 3.0
_BEHIND_COVER = 0.25
_LOOKING_AWAY = 0.4
_TARGET_MANNERS = ("at_allies_target", "at_weakest", "at_threat", "at_nearest")  # The first counts.


class Belief:
    """`scale` is your game's units in one length of the simulator."""

    def __init__(self, agent: Any, level: Level, scale: float = 1.0, y_points_down: bool = True) -> None:
        self.scale = scale
        self.handedness = 1.0 if y_points_down else -1.0
        self.time = self.health = self.armour = self.score_lead = self.zone_radius = 0.0
        self.position = self.facing = self.velocity = self.home = self.map_center = self.zone = Point()
        self.weapon = ""
        self.rounds: dict[str, float] = {}
        self.home_facing: Point | None = None  # By default, how it first faces.
        self.bystander: Point | None = None  # Someone who stands still at its elbow.
        self.hurt_age = UNKNOWN
        self.signal_ages = {"alpha": UNKNOWN, "bravo": UNKNOWN}
        self.rally_point: Point | None = None
        self.enemies: list[Contact] = []
        self.allies: list[Contact] = []
        self.items: list[Item] = []
        self._intent = Intent()
        self.target: Contact | None = None
        self.magazine = 1.0  # The share that is left.
        self.crouching = self.reloading = self.suppressed = self.objective_held = self.objective_lost = False
        # A mind keeps these up.
        self.contact_age = self.suspicion_age = UNKNOWN
        self.contact_point = self.suspicion_point = Point()
        self.throw_in = 0.0  # Seconds until it can throw again.
        # A squad keeps these up.
        self.squad: Any = None
        self.post = Post(0.0)
        self.luck = self.allies_alive = self.allies_firing = 0.0
        self.draw: Draw = random.random
        self.play = ""
        self.become(agent, level)

    def become(self, agent: Any, level: Level) -> None:
        """Take on an agent of any squad, and keep what it knows."""
        self.agent, self.level, self.role, self.kept_until = agent, level, "", -UNKNOWN
        if self.weapon and self.weapon not in agent.rules.guns:
            self.weapon = agent.first_weapon
        self.has_zone: bool = agent.rules.has_zone
        self.defending: bool = agent.rules.defending
        self.markers = {name: self._in_game(*place) for name, place in agent.rules.markers.items()}
        self.routes = {
            name: [self._in_game(*stop) for stop in stops] for name, stops in agent.rules.routes.items()
        }

    def decide(self) -> Intent:
        self.target = self._choose_target()
        if self.squad:
            self.squad.brief(self)
        if self.time < self.kept_until - AN_INSTANT:
            intent = self._intent = replace(self._intent, signals=[], rally_point=None, is_kept=True)
        else:
            intent = self._intent = Intent()
            self.agent.roles.get(self.role, self.agent.tactics)(self)
            self.kept_until = self.time + intent.kept_for if intent.kept_for else -UNKNOWN
        if manner := next((each for each in _TARGET_MANNERS if each in intent.manners), None):
            in_view = [enemy for enemy in self.enemies if enemy.in_view]
            self.target = min(
                in_view or self.enemies, key=lambda each: self._rank(manner, each), default=None
            )
        intent.target, intent.play, intent.role = self.target, self.play, self.role
        return intent

    def _rank(self, manner: str, enemy: Contact) -> tuple[float, float]:
        """Lower is a better target. Of two that are as good, the nearer is."""
        me, there, facing = self.position, enemy.position, enemy.facing
        rank = distance = me.distance_to(there)
        if manner == "at_allies_target":
            rank = -self.squad.allies_after(self, enemy.id) if self.squad else 0.0
        elif manner == "at_weakest":
            rank = enemy.health + enemy.armour
        elif manner == "at_threat":  # One with its back turned counts as three times as far.
            rank = distance + (distance - ((me.x - there.x) * facing.x + (me.y - there.y) * facing.y))
        return rank, distance

    def _in_game(self, x: float, y: float) -> Point:
        return Point(x * self.scale, y * self.scale * self.handedness)

    def _choose_target(self) -> Contact | None:
        """The nearest enemy of the first kind there is: in view, behind no wall, sensed lately, known."""
        fresh = [enemy for enemy in self.enemies if enemy.age <= self.agent.persistence]
        visible = []
        if self.agent.targeting == "visible":
            visible = [enemy for enemy in self.enemies if enemy.in_view] or [
                enemy for enemy in fresh if self.level.line_of_sight(self.position, enemy.position)
            ]
        return self._nearest(visible or fresh or self.enemies)

    def enemy_with(self, number: int) -> Contact | None:
        return next((enemy for enemy in self.enemies if enemy.id == number), None)

    def clue_time(self) -> float:
        return self.time - min(self.contact_age, self.suspicion_age)

    def allies_goals(self) -> list[Point]:
        """Where its allies stand or are going."""
        return (
            [ally.destination for ally in self.squad.allies_of(self) if ally.destination]
            if self.squad
            else []
        )

    def radii(self, count: float) -> float:
        return float(count * self.agent.radius * self.scale)

    def is_within(self, radii: float, point: Point) -> bool:
        return self.position.distance_to(point) < self.radii(radii)

    def nearest_item(self, kinds: list[str]) -> Item | None:
        there = (item for item in self.items if item.kind in kinds and item.back_in <= 0.0)
        return min(there, key=self._walk_to, default=None)

    # Actions

    def attack(self) -> Intent:
        return self._want("attack")

    def explore(self) -> Intent:
        return self._want("explore")

    def wait(self) -> Intent:
        return self._want("wait")

    def scan(self) -> Intent:
        return self._want("scan")

    def move_to(self, point: Point | None) -> Intent:
        return self._want_at("move_to", point)

    def peek(self, point: Point | None) -> Intent:
        return self._want_at("peek", point)

    def suppress(self, point: Point | None) -> Intent:
        return self._want_at("suppress", point)

    def hold(self, point: Point | None) -> Intent:
        return self._want_at("hold", point)

    def take_cover(self) -> Intent:
        return self._want("take_cover")

    def fight(self) -> Intent:
        return self._want("fight")

    def investigate(self) -> Intent:
        return self._want("investigate")

    def search(self) -> Intent:
        return self._want("search")

    def throw(self) -> Intent:
        return self._want("throw")

    def reload(self) -> Intent:
        return self._want("reload")

    def play_objective(self) -> Intent:
        return self._want("play_objective")

    def patrol(self, route: str) -> Intent:
        self._intent.route = route
        return self._want("patrol")

    def fetch(self, kind: str) -> Intent:
        self._intent.kind = kind
        return self._want("fetch")

    def call_out(self, signal: str) -> None:
        if signal not in self._intent.signals:
            self._intent.signals.append(signal)

    def mark_rally(self, point: Point | None) -> None:
        self._intent.rally_point = point or self._intent.rally_point

    def say(self, bark: str) -> None:
        self._intent.bark = bark

    def in_manner(self, manner: str) -> None:
        self._intent.manners.append(manner)

    def keep_for(self, seconds: float) -> None:
        rate = self.agent.rules.ticks_per_second
        self._intent.kept_for = math.floor(max(seconds, 0.0) * rate + 0.5) / rate

    def spot(self, near: Point | None, wishes: list[str], wished_range: float = 0.0) -> Point | None:
        """It only notes the wishes. The spot is chosen when the goal is carried out."""
        if near:
            self._intent.wishes, self._intent.wished_range = wishes, wished_range * self.scale
        return near

    # Conditions

    def awareness(self) -> str:
        if self.enemies:
            return "fighting"
        if self.contact_age <= self.agent.searches_for:
            return "searching"
        return "suspicious" if self.suspicion_age <= self.agent.suspects_for else "calm"

    def can_hide(self, place: Point, threat: Point) -> bool:
        return self.level.shelters(place, threat) or not self.level.line_of_sight(threat, place)

    def can_throw(self) -> bool:
        if not self.target or self.grenades() <= 0 or self.throw_in > AN_INSTANT:
            return False
        rules, there = self.agent.rules, self.target.position
        is_in_range = self.agent.blast_clearance < self.length_to(there) <= rules.guns[rules.grenade].reach
        return is_in_range and self.level.line_of_sight(self.position, there)

    def enemy_known(self) -> bool:
        return self.target is not None

    def armed(self) -> bool:
        return any(self.ammo(weapon) > 0 for weapon in self.agent.rules.pickups)

    def sees(self, start: Point, end: Point) -> bool:
        return self.level.line_of_sight(start, end)

    # Positions. None is one that is unknown.

    def marker(self, name: str) -> Point | None:
        return self.markers.get(name)

    def objective(self) -> Point:
        return self.zone if self.has_zone else self.map_center

    def nearest_weapon(self) -> Point | None:
        item = self.nearest_item(self.agent.rules.weapons)
        return item.position if item else None

    def clue(self) -> Point | None:
        if self.awareness() == "calm":
            return None
        return self.suspicion_point if self.suspicion_age < self.contact_age else self.contact_point

    def threat(self) -> Point | None:
        """What to beware of: its target, or else its latest clue."""
        return self.target.position if self.target else self.clue()

    def nearest_ally(self) -> Point | None:
        ally = self._nearest(self.allies)
        return ally.position if ally else None

    def allies_center(self) -> Point | None:
        total = Point()
        for ally in self.allies:
            total = total.moved(ally.position, 1.0)
        return Point(total.x / len(self.allies), total.y / len(self.allies)) if self.allies else None

    def between(self, one: Point | None, other: Point | None) -> Point | None:
        return Point((one.x + other.x) / 2.0, (one.y + other.y) / 2.0) if one and other else None

    # Readings and arithmetic

    def ammo(self, weapon: str) -> float:
        return self.rounds.get(weapon, 0)

    def grenades(self) -> float:
        return self.ammo(self.agent.rules.grenade)

    def count(self, contacts: list[Contact]) -> float:
        return len(contacts)

    def distance(self, start: Point, end: Point) -> float:
        return start.distance_to(end)

    def signal_age(self, signal: str) -> float:
        return self.signal_ages[signal]

    def attention(self, contact: Contact, point: Point) -> float:
        """Above 0 if it faces within 15 degrees of the point."""
        start, facing = contact.position, contact.facing
        toward = (point.x - start.x) * facing.x + (point.y - start.y) * facing.y
        return toward - _FACING_COSINE * start.distance_to(point)

    def health_distance(self) -> float:
        return self._item_distance(["health"])

    def weapon_distance(self) -> float:
        return self._item_distance(self.agent.rules.weapons)

    def enemy_influence(self) -> float:
        total = 0.0
        for enemy in self.enemies:
            total += self.influence_on_me(enemy)
        return self.limit(total)

    def ally_influence(self) -> float:
        """Their fire on the enemy that bears hardest on me."""
        total = 0.0
        if rival := max(self.enemies, key=self.influence_on_me, default=None):
            for ally in self.allies:
                total += self.influence(ally, self.agent.bot, rival.position, rival.position)
        return self.limit(total)

    def limit(self, number: float) -> float:
        return min(max(number, -UNKNOWN), UNKNOWN)

    def divide(self, dividend: float, divisor: float) -> float:
        return 1.0 if abs(divisor) < _TINY else self.limit(dividend / divisor)

    def _want(self, goal: str) -> Intent:
        self._intent.goal = goal
        return self._intent

    def _want_at(self, goal: str, point: Point | None) -> Intent:
        self._intent.point, self._intent.is_near_me = point, point == self.position
        return self._want(goal if point else "explore")

    def _nearest(self, contacts: list[Contact]) -> Contact | None:
        return min(contacts, key=lambda contact: self.position.squared_to(contact.position), default=None)

    def length_to(self, point: Point | None) -> float:
        return self.limit(self.position.distance_to(point) / self.scale) if point else UNKNOWN

    def _walk_to(self, item: Item) -> float:
        return item.distance if item.distance >= 0.0 else self.position.distance_to(item.position)

    def _item_distance(self, kinds: list[str]) -> float:
        item = self.nearest_item(kinds)
        return self.limit(self._walk_to(item) / self.scale) if item else UNKNOWN

    def by_enemy(self, ahead: float, aside: float) -> Point | None:
        if not (enemy := self.target):
            return None
        # One that was only heard is taken to face me.
        facing = enemy.facing if any(enemy.facing) else enemy.position.direction_to(self.position)
        direction = Point(facing.x * ahead - facing.y * aside, facing.y * ahead + facing.x * aside)
        return enemy.position.moved(direction, self.agent.standoff * self.scale)

    def away_from(self, point: Point | None) -> Point | None:
        if not point:
            return None
        return self.position.moved(point.direction_to(self.position), self.agent.standoff * self.scale)

    def by_sight(self, in_sight: bool) -> Point | None:
        if not self.target:
            return None
        me, enemy = self.position, self.target.position
        if self.level.line_of_sight(enemy, me) == in_sight:
            return me
        failing_that = enemy if in_sight else Point(2.0 * me.x - enemy.x, 2.0 * me.y - enemy.y)
        return self.level.spot(me, enemy, in_sight) or failing_that

    def influence_on_me(self, enemy: Contact) -> float:
        return self.influence(enemy, self.agent.rules.first_enemy, self.position, self.position)

    def influence(self, source: Contact, usual_bot: int, on: Point, aim: Point) -> float:
        """The damage to expect at a place in the next few seconds. It is less unless that faces `aim`."""
        presence: float = max(1.0 - source.age / (self.agent.memory + self.agent.think_every), 0.0)
        damage = self.firepower(
            usual_bot if source.bot < 0 else source.bot, source.weapon, source.position, on
        )
        return damage * presence * (1.0 if self.attention(source, aim) >= 0.0 else _LOOKING_AWAY)

    def firepower(self, bot: int, weapon: str, start: Point, end: Point) -> float:
        rules = self.agent.rules
        rates: list[float] = rules.firepower[bot].get(weapon, rules.firepower[bot][""])
        place: float = min(start.distance_to(end) / self.scale * rules.firepower_steps, len(rates) - 1)
        step = min(int(place), len(rates) - 2)
        rate = rates[step] + (rates[step + 1] - rates[step]) * (place - step)
        return rate * _HORIZON_SECONDS * (1.0 if self.sees(start, end) else _BEHIND_COVER)
