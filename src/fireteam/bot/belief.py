"""A belief: all that one bot knows. Brains and the pilot read this and never the world."""

from enum import IntEnum
from typing import Annotated

from fireteam.bot.objective import Objective
from fireteam.core.limits import MAX_BOTS, MAX_ITEMS, MAX_WEAPONS
from fireteam.core.maths import length
from fireteam.jit.decorators import kernel
from fireteam.jit.records import Array, Record

NONE = -1  # No bot, item or weapon.
LONG_AGO = -(2**40)  # The tick of something that never happened.
NEVER = 2**40  # The tick of something that is not going to.
# An item's kind is one of these, or the index of the weapon that it holds.
HEALTH_PACK = MAX_WEAPONS
ARMOUR_PACK = MAX_WEAPONS + 1
SIGNALS = 2  # That a call-out can carry.


class Term(IntEnum):
    """Total influence and its parts."""

    TOTAL = 0
    CONDITION = 1
    ENEMIES = 2
    ALLIES = 3


class Body(Record):
    """What a bot last felt of its own body."""

    x: float
    y: float
    velocity_x: float
    velocity_y: float
    coast_ticks: float  # If it let go now, it would come to rest this many times its velocity ahead.
    facing_x: float
    facing_y: float
    health: float
    armour: float
    hurt_tick: int
    weapon: int  # In its hands.
    rounds: Annotated[Array[int], MAX_WEAPONS]


class Stance(Record):
    """More of what it feels, which is kept up only for brains that read it."""

    is_crouched: bool
    magazine: float  # The share that is left.
    reloaded_tick: int  # It is reloading until this tick.
    suppressed_until: int
    throw_tick: int  # From which it can throw again.


class Teammates(Record):
    """What a side knows of itself without the radio, as a game's squad manager would. These are masks."""

    alive: int
    firing: int


class Clue(Record):
    x: float
    y: float
    tick: int


class Contact(Record):
    """What is remembered of another bot, ally or enemy. Position and age mean nothing unless `known`."""

    x: float
    y: float
    velocity_x: float
    velocity_y: float
    facing_x: float  # (0, 0) when it was only heard.
    facing_y: float
    sensed_tick: int
    in_view_since: int
    fell_tick: int
    weapon: int  # NONE until it has been seen.
    call: int  # The topic of an ally's last word about the team.
    call_tick: int
    damage: float  # Known to have been dealt to it, which is all there is to judge its health by.
    armour: float  # What it started with, or last reported.
    noticing: float  # Grows while an enemy is in sight but not yet noticed, which it is at 1.
    known: bool
    in_view: bool


class ItemMemory(Record):
    """What is remembered of an item. Each tick only grows, so reports merge the same in any order."""

    x: float
    y: float
    kind: int  # NONE until it is first perceived.
    found_tick: int  # When it was last learned to be there.
    missed_tick: int  # When it was last learned to be gone.
    back_tick: int  # When it is expected back.


class Order(Record):
    """The last word from a controller. Only `heard_tick` counts if `maneuver` is NONE."""

    heard_tick: int
    maneuver: int
    choice_tick: int  # When that was chosen.
    phase: int
    act_tick: int  # When that begins.
    group: int  # NONE if the bot is sent for an item.
    target: int  # NONE leaves it to the bot.
    backup: int  # For when it cannot shoot at the target.
    x: float
    y: float
    urgency: float
    nerve: float  # Added to its TI.


class Callouts(Record):
    heard_ticks: Annotated[Array[int], SIGNALS]  # When each signal last arrived.
    rally_stamp: int  # Grows with each mark that is sent. LONG_AGO until one is known.
    rally_x: float
    rally_y: float


class Belief(Record):
    me: int
    tick: int
    target: int  # The contact that has the bot's attention, or NONE. The pilot chooses it.
    graph: int  # The level's waypoints for a body of its size.
    anchor: int  # A waypoint that it can walk straight to, or NONE. The pilot finds it.
    objective: Objective
    body: Body
    has_bystander: bool  # Whether someone is standing still at its elbow. If so, the nearest is at:
    bystander_x: float
    bystander_y: float
    home_x: float
    home_y: float
    first_item_row: int  # Of the walks to this game's items, in the level's table.
    item_count: int  # Slots in use, perceived or not.
    contacts: Annotated[Array[Contact], MAX_BOTS]
    items: Annotated[Array[ItemMemory], MAX_ITEMS]
    callouts: Callouts
    stance: Stance
    team: Teammates
    luck: float  # From 0 to 1, drawn once for a game.
    home_facing_x: float
    home_facing_y: float
    suspicion: Clue  # The last noise, glimpse or fallen ally that it could not account for.
    danger: Clue  # A grenade that it has seen, and the tick on which that bursts.
    influence: Annotated[Array[float], len(Term)]  # Worked out only for tactics that read it.
    order: Order
    next_order: Order  # One that waits for its time, which is otherwise NEVER.


@kernel
def distance_to(belief: Belief, x: float, y: float) -> float:
    return length(x - belief.body.x, y - belief.body.y)


@kernel
def squared_distance_to(belief: Belief, x: float, y: float) -> float:
    across = x - belief.body.x
    down = y - belief.body.y
    return across * across + down * down


@kernel
def target_in_view(belief: Belief) -> bool:
    return belief.target != NONE and belief.contacts[belief.target].in_view


@kernel
def thought_available(memory: ItemMemory, tick: int) -> bool:
    return (memory.kind != NONE) & ((memory.found_tick > memory.missed_tick) | (tick >= memory.back_tick))


@kernel
def locate(contact: Contact, x: float, y: float, tick: int) -> None:
    """Place a bot that is out of view. Which way it moves and faces is not known."""
    contact.known = True
    contact.x = x
    contact.y = y
    contact.velocity_x = contact.velocity_y = 0.0
    contact.facing_x = contact.facing_y = 0.0
    contact.sensed_tick = tick


@kernel
def forget(belief: Belief, fallen: int, tick: int) -> None:
    contact = belief.contacts[fallen]
    contact.known = contact.in_view = False
    contact.damage = 0.0
    contact.fell_tick = contact.sensed_tick = tick  # An older report must not bring it back.
    if belief.target == fallen:
        belief.target = NONE
