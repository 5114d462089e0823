"""Where the engine lays out a belief for a user's function, and where that leaves its answer."""

import math
from typing import Annotated

from fireteam.bot.belief import NONE, Belief, distance_to, thought_available
from fireteam.brains.user.situation import Situation, describe_situation
from fireteam.core.limits import MAX_BOTS, MAX_ITEMS, MAX_MARKERS, MAX_WEAPONS, TICKS_PER_SECOND
from fireteam.jit.decorators import kernel
from fireteam.jit.records import Array, Record
from fireteam.level.records import Level
from fireteam.pilot.bearings import item_distance
from fireteam.scenario.rules import Rules
from fireteam.tactics.instructions import LARGEST

MEMORY_SLOTS = 16


class KnownBot(Record):
    """These fields are public, as are those of the next three."""

    bot: int
    x: float
    y: float
    facing_x: float
    facing_y: float
    distance: float
    health: float
    weapon: int
    age: float
    in_view: bool


class KnownItem(Record):
    kind: int
    x: float
    y: float
    distance: float


class KnownPlace(Record):
    x: float
    y: float
    distance: float


class Myself(Record):
    bot: int
    x: float
    y: float
    facing_x: float
    facing_y: float
    health: float
    armour: float
    weapon: int
    hurt_age: float
    home_x: float
    home_y: float


class Answer(Record):
    goal: int
    kind: int
    x: float
    y: float
    target: int
    weapon: int
    mode: int
    wishes: int
    distance: float
    manners: int
    seconds: float


class BrainBuffer(Record):
    me: Myself
    time: float
    score_lead: float
    weapon_count: int
    enemy_count: int
    ally_count: int
    item_count: int
    memory_start: int
    answer: Answer
    is_encounter: bool  # If not, the next two stay 0.
    situation: Situation
    marker_count: int
    rounds: Annotated[Array[int], MAX_WEAPONS]
    enemies: Annotated[Array[KnownBot], MAX_BOTS]
    allies: Annotated[Array[KnownBot], MAX_BOTS]
    known_items: Annotated[Array[KnownItem], MAX_ITEMS]
    memory: Annotated[Array[float], MAX_BOTS * MEMORY_SLOTS]
    markers: Annotated[Array[KnownPlace], MAX_MARKERS]
    kept_answers: Annotated[Array[Answer], MAX_BOTS]  # Each bot's, for as long as it keeps to one.


@kernel
def lay_out(buffer: BrainBuffer, belief: Belief, rules: Rules, level: Level) -> None:
    buffer.time, buffer.weapon_count = belief.tick / TICKS_PER_SECOND, rules.weapon_count
    buffer.score_lead = belief.objective.lead
    buffer.memory_start = belief.me * MEMORY_SLOTS
    for slot in range(MEMORY_SLOTS if belief.tick == 0 else 0):
        buffer.memory[buffer.memory_start + slot] = 0.0
    for weapon in range(rules.weapon_count):
        buffer.rounds[weapon] = belief.body.rounds[weapon]
    _describe_myself(buffer.me, belief)
    _list_bots(buffer, belief, rules)
    _list_items(buffer, belief, level)
    buffer.is_encounter = rules.is_encounter
    if rules.is_encounter:
        describe_situation(buffer.situation, belief, rules, level)
        _list_markers(buffer, belief, level)


@kernel
def _describe_myself(me: Myself, belief: Belief) -> None:
    body = belief.body
    me.bot = belief.me
    me.x, me.y, me.facing_x, me.facing_y = body.x, body.y, body.facing_x, body.facing_y
    me.health, me.armour, me.weapon = body.health, body.armour, body.weapon
    me.hurt_age = min((belief.tick - body.hurt_tick) / TICKS_PER_SECOND, LARGEST)
    me.home_x, me.home_y = belief.home_x, belief.home_y


@kernel
def _list_bots(buffer: BrainBuffer, belief: Belief, rules: Rules) -> None:
    """The target leads the enemies."""
    buffer.enemy_count = buffer.ally_count = 0
    if belief.target != NONE:
        _describe_bot(buffer.enemies[0], belief, rules, belief.target)
        buffer.enemy_count = 1
    for bot in range(rules.bot_count):
        if bot == belief.target or not belief.contacts[bot].known:
            continue
        if rules.profiles[bot].side == rules.profiles[belief.me].side:
            _describe_bot(buffer.allies[buffer.ally_count], belief, rules, bot)
            buffer.ally_count += 1
        else:
            _describe_bot(buffer.enemies[buffer.enemy_count], belief, rules, bot)
            buffer.enemy_count += 1


@kernel
def _describe_bot(known: KnownBot, belief: Belief, rules: Rules, bot: int) -> None:
    contact = belief.contacts[bot]
    known.bot, known.weapon, known.in_view = bot, contact.weapon, contact.in_view
    known.x, known.y = contact.x, contact.y
    known.facing_x, known.facing_y = contact.facing_x, contact.facing_y
    known.distance = distance_to(belief, contact.x, contact.y)
    known.health = max(rules.profiles[bot].health - contact.damage, 0.0)
    known.age = (belief.tick - contact.sensed_tick) / TICKS_PER_SECOND


@kernel
def _list_items(buffer: BrainBuffer, belief: Belief, level: Level) -> None:
    buffer.item_count = 0
    for index in range(belief.item_count):
        memory = belief.items[index]
        if thought_available(memory, belief.tick):
            known = buffer.known_items[buffer.item_count]
            known.kind, known.x, known.y = memory.kind, memory.x, memory.y
            known.distance = item_distance(belief, level, index)
            buffer.item_count += 1 if known.distance < math.inf else 0


@kernel
def _list_markers(buffer: BrainBuffer, belief: Belief, level: Level) -> None:
    buffer.marker_count = level.marker_count
    for index in range(level.marker_count):
        marker, known = level.markers[index], buffer.markers[index]
        known.x, known.y, known.distance = marker.x, marker.y, distance_to(belief, marker.x, marker.y)
