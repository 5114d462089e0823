"""The world: everything that is true of a game in progress."""

from typing import Annotated

from fireteam.bot.belief import Belief
from fireteam.bot.messages import Message, Outbox
from fireteam.bot.objective import Objective
from fireteam.bot.trail import Trail
from fireteam.core.limits import MAX_BOTS, MAX_DOORS, MAX_ITEMS, MAX_WEAPONS
from fireteam.core.random import Stream
from fireteam.engine.crowd import Crowd
from fireteam.jit.lanes import WIDTH
from fireteam.jit.records import Aligned, Array, Pool, Record
from fireteam.level.records import Wall

WHEEL_SLOTS = 64  # A power of two. A shot sleeps for fewer ticks than this.


class Noise(Record):
    """A bot's loudest shot or step since everyone last listened."""

    is_shot: bool
    x: float
    y: float
    reach: float
    tick: int


class Hit(Record):
    """Where and when a shot that struck a bot was fired."""

    x: float
    y: float
    fired_tick: int


class News(Record):
    """What a bot has learned first-hand and not yet told its side. The masks have one bit for each bot."""

    sensed_mask: int
    hurt_mask: int
    fallen_mask: int
    any_item: bool
    damage: Annotated[Array[float], MAX_BOTS]
    items: Annotated[Array[int], MAX_ITEMS]  # 1 or 0. Numba has no nested arrays of bool.


class Vitals(Record):
    """What a bot has left, and what it holds. Where it is, and how it moves and faces, is in the `Crowd`."""

    health: float
    armour: float
    hurt_tick: int
    weapon: int  # In its hands.
    rounds: Annotated[Array[int], MAX_WEAPONS]


class Shot(Record):
    """A projectile. Its position follows from its age, so nothing has to move it."""

    x: float  # Where it was fired from.
    y: float
    direction_x: float
    direction_y: float
    reach: float  # How far it flies if it meets nobody.
    fired_tick: int
    shooter: int
    weapon: int
    mode: int
    next_shot: int  # In its wheel slot, or in the free list.


class Cone(Record):
    """Masks of what lies in a bot's field of view on this think."""

    bots: int
    items: Annotated[Array[int], MAX_ITEMS // WIDTH]


class Bot(Record):
    alive: bool
    vitals: Vitals
    ready_ticks: Annotated[Array[float], MAX_WEAPONS]  # With a fraction, so that any rate of fire holds.
    spent_rounds: Annotated[Array[int], MAX_WEAPONS]  # Of the magazine.
    reloaded_ticks: Annotated[Array[int], MAX_WEAPONS]  # Each is being reloaded until this tick.
    suppressed_until: int
    fired_tick: int
    fired_at: int  # The target of its last shot, or NONE.
    found_mask: int  # The fallen allies that it has seen.
    grenade: Shot  # The last that it threw. Its reach is where it lands.
    respawn_tick: int
    deaths: int
    hit_by_mask: int  # Who hit it on its `hurt_tick`.
    damage_dealt: float  # To other sides.
    damage_taken: float
    dealt_by_weapon: Annotated[Array[float], MAX_WEAPONS]
    felt_mask: int  # The enemies who have hit it since it last looked, if it feels where hits come from.
    hits: Annotated[Array[Hit], MAX_BOTS]  # The last by each of those.
    bot_hiders: Annotated[Array[int], MAX_BOTS]  # The wall that last hid each bot or item from it, or NONE.
    item_hiders: Annotated[Array[int], MAX_ITEMS]
    noise: Noise
    cone: Cone
    random: Stream
    belief: Belief
    news: News
    outbox: Outbox


class Item(Record):
    x: float
    y: float
    kind: int
    back_tick: int  # It is there from this tick on.


class ItemLanes(Aligned):
    """The items' places again, as lanes."""

    x: Annotated[Array[float], MAX_ITEMS]
    y: Annotated[Array[float], MAX_ITEMS]
    wake_tick: Annotated[Array[float], MAX_ITEMS]  # Nobody can take it before this tick.


class ShotPool(Record):
    """Shots in flight, filed under the next tick on which each could hit something."""

    used: int
    first_free: int
    wheel: Annotated[Array[int], WHEEL_SLOTS]
    shots: Pool[Shot]


class Radio(Record):
    """A ring of the messages in the air. All take equally long, so they arrive in the order sent."""

    round_tick: int
    sent: int
    delivered: int
    random: Stream
    messages: Pool[Message]  # As many as a power of two.


class Door(Record):
    leaf: Wall  # The part of it that is in the way.
    shut: float  # The leaf's share of the doorway.
    closing_tick: int
    is_opening: bool


class Tally(Record):
    """One weapon's use by all bots. Each pellet is a shot, and a hit is one that struck a bot directly."""

    shots: int
    hits: int
    damage: float


class Journal(Record):
    """Written only while the trail is kept. Whoever reads it empties it after each tick."""

    trail: Trail
    landing_count: int
    landings: Pool[Shot]  # Each one's reach is how far it really flew.
    topics: Annotated[Array[int], MAX_BOTS * MAX_BOTS]  # For each sender and receiver, a bit for each heard.


class World(Aligned):
    tick: int
    crowd_wake_tick: int  # No two bodies can be close enough to push before this tick.
    anyone_fell: bool
    is_encounter: bool
    near_misses: int  # The mask of those whom a shot has just passed.
    live_grenades: int  # The mask of those whose grenade has yet to burst.
    noisy: int  # The mask of those who have made a noise since everyone last listened.
    arrangement: int  # Of the stage.
    item_count: int
    crowd: Crowd
    spots: ItemLanes
    objective: Objective
    points: Annotated[Array[int], MAX_BOTS]  # For each side.
    tallies: Annotated[Array[Tally], MAX_WEAPONS]
    doors: Annotated[Array[Door], MAX_DOORS]
    bots: Annotated[Array[Bot], MAX_BOTS]
    items: Annotated[Array[Item], MAX_ITEMS]
    radio: Radio
    pool: ShotPool
    journal: Journal
