"""Our bots in another game. A bridge tells the mirror what each senses, and carries out its controls."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from fireteam.core.belief import NONE, Body, forget, locate, thought_available
from fireteam.core.compile import warm_up
from fireteam.core.controls import Controls
from fireteam.core.messages import Message, receive
from fireteam.core.records import allocate, as_numpy, boxed, copy_of
from fireteam.doctrine.loading import built_in
from fireteam.doctrine.teams import DESIRABILITY
from fireteam.engine.radio import send_news, work_radio
from fireteam.engine.senses import feel, let_fade, note_item, see
from fireteam.engine.spawning import spawn
from fireteam.level.floorplan import Point
from fireteam.level.layout import Start
from fireteam.level.room import inside
from fireteam.match.lineups import Player
from fireteam.match.piloting import decide, set_controls
from fireteam.match.questions import is_in_sight
from fireteam.match.session import Session
from fireteam.match.state import BrainKind
from fireteam.pilot.steering import reset_pilot
from fireteam.scenario.model import Scenario
from fireteam.scenario.stage import Stage

_PLAINLY_IN_VIEW = 0.85  # The cosine of the angle within which an item that is not seen must be gone.


class Pose(NamedTuple):
    """In the mirror's lengths and ticks."""

    place: Point
    velocity: Point
    facing: Point
    weapon: int = NONE


class Mirror(Session):
    """A session that the engine does not step. Only `own` bots, all of one side, think in it.

    With `transmit`, their messages leave by that. Without, they go over the scenario's radio.
    """

    def __init__(
        self,
        scenario: Scenario,
        stage: Stage,
        player: Player,
        own: Collection[int],
        seed: int,
        transmit: Callable[[Message], None] | None = None,
    ) -> None:
        nobody = built_in(DESIRABILITY)
        is_first = stage.rules.profiles[min(own)].side == 0
        squad, against = (player, nobody) if is_first else (nobody, player)
        super().__init__(scenario, stage, squad, against, seed)
        self.own, self._transmit, self._rules = own, transmit, stage.rules
        self._both = boxed(self.match), boxed(stage)
        self._glimpse = allocate(Body)
        self.bots["alive"] = False
        self.minds["wits"]["strengths"] = as_numpy(stage.rules.strengths)[: len(self.minds)]
        self.minds["seat"]["brain"][[bot not in own for bot in range(len(self.bots))]] = BrainKind.PERSON
        # Compiled now, since the other game will not wait.
        warm_up(decide, *self._both, self.seating.code, self.seating.doctrines)
        warm_up(self.controls, min(own))
        warm_up(is_in_sight, boxed(stage), 0.0, 0.0, 0.0, 0.0)

    def skip_to(self, tick: int) -> None:
        """The bots will think once, however many thinks they miss."""
        self.world.tick = max(tick, self.tick)

    def step(self, ticks: int) -> None:
        for _ in range(0 if self.is_over else ticks):
            if self.tick >= self.match.think_tick:
                self.match.think_tick = _next_multiple(self.tick, self._rules.think_ticks)
                self._think()
            self.world.tick += 1

    def _think(self) -> None:
        world, rules = self.world, self._rules
        living = [world.bots[bot] for bot in self.own if world.bots[bot].alive]
        for bot in living:
            feel(bot, world.tick)
        is_a_round = world.tick >= world.radio.round_tick
        if is_a_round:
            world.radio.round_tick = world.tick
        if self._transmit is None:
            work_radio(world, rules)
        decide(*self._both, self.seating.code, self.seating.doctrines)
        if is_a_round:
            world.radio.round_tick = _next_multiple(world.tick, rules.radio_ticks)
        if is_a_round and self._transmit:
            # Sent at once, so that it has until the next think to cross the network.
            for bot in living:
                send_news(world.radio, rules, bot)
            for place in range(world.radio.sent):
                self._transmit(copy_of(world.radio.messages[place]))
            world.radio.sent = 0

    def controls(self, bot: int) -> Controls:
        set_controls(*self._both, bot)
        return self.match.minds[bot].pilot.controls

    def place(self, bot: int, pose: Pose) -> None:
        self._pose(self.world.bots[bot].body, pose)

    def feel(self, bot: int, pose: Pose, health: float, armour: float, rounds: Iterable[int]) -> None:
        """Its own body. One that was dead has respawned."""
        me, profile = self.world.bots[bot], self._rules.profiles[bot]
        is_new = not me.alive
        if is_new:
            start = allocate(Start)
            start.x, start.y = pose.place
            spawn(me, self._rules, profile, start)
        body = me.body
        if not is_new and health < body.health:
            body.hurt_tick = self.tick
        self._pose(body, pose)
        body.weapon = profile.first_weapon if pose.weapon == NONE else pose.weapon
        body.health, body.armour = min(max(health, 1.0), profile.health), max(armour, 0.0)
        for weapon, count in enumerate(rounds):
            body.rounds[weapon] = min(max(count, 0), self._rules.weapons[weapon].most_rounds)
        feel(me, self.tick)
        if is_new:
            reset_pilot(self.match.minds[bot].pilot, me.belief)
            self.match.minds[bot].has_spawned = True

    def die(self, bot: int) -> None:
        self.world.bots[bot].alive = False
        self.world.bots[bot].body.health = 0.0

    def look(self, bot: int, in_view: Mapping[int, Pose]) -> None:
        """Every other bot is out of its view."""
        me, rules, tick = self.world.bots[bot], self._rules, self.tick
        contacts, profile = me.belief.contacts, rules.profiles[bot]
        for other in range(rules.bot_count):
            contact = contacts[other]
            if other in in_view and other != bot:
                self._pose(self._glimpse, in_view[other])
                see(contact, self._glimpse, tick)
                me.news.sensed_mask |= 1 << other
            elif contact.known:
                contact.in_view = False
                let_fade(contact, profile, rules, tick)

    def look_at_items(self, bot: int, in_view: Collection[int]) -> None:
        """Games list the items that are seen, not the empty spots. So those are worked out from the level."""
        me, profile, tick = self.world.bots[bot], self._rules.profiles[bot], self.tick
        for index in range(self.world.item_count):
            memory = me.belief.items[index]
            is_expected = thought_available(memory, tick)
            if (index in in_view and not is_expected) or (memory.kind == NONE and profile.knows_items):
                note_item(self.world, bot, index, tick)
            elif is_expected and index not in in_view and self._would_see(bot, memory.x, memory.y):
                self.miss_item(bot, index)

    def miss_item(self, bot: int, item: int) -> None:
        note_item(self.world, bot, item, self.tick + self._rules.profiles[bot].memory_ticks + 1)

    def hear(self, bot: int, other: int, place: Point) -> None:
        me = self.world.bots[bot]
        if other != bot and not me.belief.contacts[other].in_view:
            locate(me.belief.contacts[other], *self._within(place), self.tick)
            me.news.sensed_mask |= 1 << other

    def note_hit(self, bot: int, victim: int, damage: float) -> None:
        me = self.world.bots[bot]
        me.belief.contacts[victim].damage += damage
        me.news.damage[victim] += damage
        me.news.hurt_mask |= 1 << victim

    def note_death(self, bot: int, fallen: int) -> None:
        forget(self.world.bots[bot].belief, fallen, self.tick)
        self.world.bots[bot].news.fallen_mask |= 1 << fallen

    def receive(self, bot: int, message: Message) -> None:
        if self.world.bots[bot].alive:
            receive(self.world.bots[bot].belief, message)

    def _would_see(self, bot: int, x: float, y: float) -> bool:
        body, profile = self.world.bots[bot].body, self._rules.profiles[bot]
        across, down = x - body.x, y - body.y
        distance = (across * across + down * down) ** 0.5
        ahead = across * body.facing_x + down * body.facing_y
        is_ahead = ahead >= max(_PLAINLY_IN_VIEW, profile.view_cosine) * distance
        return bool(
            distance <= 2 * profile.radius
            or (
                is_ahead
                and distance <= profile.view_distance
                and is_in_sight(boxed(self.stage), body.x, body.y, x, y)
            )
        )

    def _pose(self, body: Body, pose: Pose) -> None:
        body.x, body.y = self._within(pose.place)
        body.velocity_x, body.velocity_y = pose.velocity
        body.facing_x, body.facing_y = pose.facing
        body.weapon = pose.weapon

    def _within(self, place: Point) -> Point:
        return inside(self.stage.level, self.stage.level.radius, *place)


def _next_multiple(tick: int, period: int) -> int:
    return (tick // period + 1) * period
