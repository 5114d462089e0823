"""Our bots in another game. A bridge tells the mirror what each senses, and carries out its controls."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from fireteam.bot.belief import NONE, Belief, locate
from fireteam.bot.controls import Controls
from fireteam.bot.messages import Message, receive
from fireteam.core.limits import MAX_BOTS
from fireteam.engine.crowd import Crowd
from fireteam.engine.damage import note_death, note_hit
from fireteam.engine.radio import send_news
from fireteam.engine.senses import expected_back, feel, note_item
from fireteam.engine.spawning import spawn
from fireteam.jit.calls import warm_up
from fireteam.jit.records import allocate, as_numpy, boxed, copy_of
from fireteam.level.clearance import inside
from fireteam.level.floorplan import Point
from fireteam.level.layout import Start
from fireteam.match.bodies import POSE, Columns
from fireteam.match.lineups import Player
from fireteam.match.session import Session
from fireteam.scenario.model import Scenario
from fireteam.scenario.stage import Stage
from fireteam.sim.mirror_controls import decide, set_controls
from fireteam.sim.mirror_senses import pass_messages, witness_bots, witness_items
from fireteam.sim.state import BrainKind
from fireteam.sim.thinking import clear_mind
from fireteam.teams.loading import built_in
from fireteam.teams.team import DESIRABILITY


class Pose(NamedTuple):
    """A bot's position, velocity, facing and weapon, in the scenario's lengths and ticks."""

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
        side = list(scenario.sides)[stage.rules.profiles[min(own)].side]
        super().__init__(scenario.told_from(side), stage, player, built_in(DESIRABILITY), seed)
        self.own, self._transmit, self._rules = own, transmit, stage.rules
        self._both = boxed(self.match), boxed(stage)
        glimpses = allocate(Crowd)  # How the bots in one bot's view appear to it.
        self._glimpses = boxed(glimpses)
        self._glimpsed = {name: getattr(glimpses, name) for name in POSE} | {
            "weapon": np.zeros(MAX_BOTS, np.int64)
        }
        self._most_rounds = [weapon.most_rounds for weapon in scenario.weapons.values()]
        self._level, self._items = stage.level, range(self.world.item_count)
        self.bots["alive"] = False
        self._allies_elsewhere = set(scenario.bots_of(side)).difference(own)
        self._fallen: set[int] = set()  # Those who were seen to fall, and have not been sensed since.
        self.minds["influence"]["strengths"] = as_numpy(stage.rules.strengths)[: len(self.minds)]
        self.minds["seat"]["brain"][[bot not in own for bot in range(len(self.bots))]] = BrainKind.PERSON
        # Compiled now, since the other game will not wait.
        warm_up(decide, *self._both, self.seating.code, self.seating.doctrines)
        warm_up(self.controls, min(own))
        warm_up(self.look, min(own), {})
        warm_up(self.look_at_items, min(own), ())
        if transmit is None:
            warm_up(pass_messages, *self._both)

    def skip_to(self, tick: int) -> None:
        """Move the clock forward to `tick`.

        The next step thinks only once, however many thinks were skipped.
        """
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
            feel(world, bot.belief.me)
        self._count_the_living([bot.belief for bot in living])
        is_a_round = world.tick >= world.radio.round_tick
        if is_a_round:
            world.radio.round_tick = world.tick
        if self._transmit is None:
            pass_messages(*self._both)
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

    def _count_the_living(self, beliefs: list[Belief]) -> None:
        """Keep up the side's mask, by which roles are filled and allies are counted."""
        self._fallen = {bot for bot in self._fallen if not any(each.contacts[bot].known for each in beliefs)}
        living = [int(each.me) for each in beliefs] + list(self._allies_elsewhere - self._fallen)
        self.world.crowd.living = sum(1 << bot for bot in living)

    def controls(self, bot: int) -> Controls:
        set_controls(*self._both, bot)
        controls = self.match.minds[bot].pilot.controls
        if controls.trigger:
            self.world.bots[bot].fired_tick = self.tick
        return controls

    def place(self, bot: int, pose: Pose) -> None:
        _set_pose(self.bodies, bot, pose._replace(place=self._within(pose.place)))

    def feel(self, bot: int, pose: Pose, health: float, armour: float, rounds: Sequence[int]) -> None:
        """Tell a bot the state of its own body. If the bot was dead, this respawns it."""
        me, profile = self.world.bots[bot], self._rules.profiles[bot]
        is_new = not me.alive
        if is_new:
            start = allocate(Start)
            start.x, start.y = pose.place
            spawn(self.world, self._rules, bot, start)
        body = me.vitals
        if not is_new and health < body.health:
            body.hurt_tick = self.tick
        self.place(bot, pose._replace(weapon=profile.first_weapon) if pose.weapon == NONE else pose)
        body.health, body.armour = min(max(health, 1.0), profile.health), max(armour, 0.0)
        as_numpy(body.rounds)[: len(rounds)] = np.minimum(np.maximum(rounds, 0), self._most_rounds)
        feel(self.world, bot)
        if is_new:
            clear_mind(self.match, self._rules, bot)

    def die(self, bot: int) -> None:
        self.world.bots[bot].alive = False
        self.body(bot).health = 0.0

    def look(self, bot: int, in_view: Mapping[int, Pose]) -> None:
        """Tell a bot which bots it sees. Any bot that is not in `in_view` is out of its view."""
        for other, pose in in_view.items():
            _set_pose(self._glimpsed, other, pose)
        witness_bots(
            *self._both, bot, sum(1 << other for other in in_view), self._glimpses, self._glimpsed["weapon"]
        )

    def look_at_items(self, bot: int, in_view: Collection[int]) -> None:
        witness_items(*self._both, bot, np.array([item in in_view for item in self._items], bool))

    def miss_item(self, bot: int, item: int) -> None:
        note_item(self.world, bot, item, expected_back(self._rules.profiles[bot], self.tick))

    def overlook_item(self, bot: int, item: int) -> None:
        """Forget one that is of no use to this bot, without telling its side that it has gone."""
        self.world.bots[bot].belief.items[item].kind = NONE
        self.world.bots[bot].news.items[item] = 0

    def hear(self, bot: int, other: int, place: Point) -> None:
        me = self.world.bots[bot]
        if other != bot and not me.belief.contacts[other].in_view:
            locate(me.belief.contacts[other], *self._within(place), self.tick)
            me.news.sensed_mask |= 1 << other

    def note_hit(self, bot: int, victim: int, damage: float) -> None:
        note_hit(self.world.bots[bot], victim, damage)

    def note_death(self, bot: int, fallen: int) -> None:
        note_death(self.world.bots[bot], fallen, self.tick)
        self._fallen.add(fallen)

    def receive(self, bot: int, message: Message) -> None:
        if self.world.bots[bot].alive:
            receive(self.world.bots[bot].belief, message)

    def _within(self, place: Point) -> Point:
        return inside(self._level, self._level.radius, *place)


def _set_pose(columns: Columns, bot: int, pose: Pose) -> None:
    for name, value in zip(
        (*POSE, "weapon"), (*pose.place, *pose.velocity, *pose.facing, pose.weapon), strict=True
    ):
        columns[name][bot] = value


def _next_multiple(tick: int, period: int) -> int:
    return (tick // period + 1) * period
