"""A game in progress, who plays it, and how it ended."""

from enum import IntEnum
from typing import Annotated

from fireteam.bot.intent import Intent
from fireteam.bot.messages import Outbox
from fireteam.brains.influence.state import Assessment, InfluenceState
from fireteam.brains.interpreter import Stack
from fireteam.brains.user.buffer import BrainBuffer
from fireteam.brains.user.network import Scratch
from fireteam.core.limits import MAX_BOTS, MAX_WEAPONS
from fireteam.engine.crowd import Column
from fireteam.engine.world import Tally, World
from fireteam.jit.records import Aligned, Array, Pool, Record
from fireteam.level.routes import Route, Router
from fireteam.pilot.drills.state import Board, Drill
from fireteam.pilot.state import Pilot
from fireteam.tactics.instructions import MAX_PLAYS
from fireteam.teams.records import MAX_HORIZON, MAX_MANEUVERS, SITUATIONS, Biases


class BrainKind(IntEnum):
    DESIRABILITY = 0
    TACTICS = 1
    INFLUENCE = 2  # With or without a team.
    PERSON = 3  # The controls are set from outside, between ticks.
    OWN_PYTHON = 4
    OWN_COMPILED = 5


class Result(IntEnum):
    """For the side from which a game is told."""

    LOSS = -1
    DRAW = 0
    WIN = 1


class Seat(Record):
    brain: int
    # Where its tree begins in the code, its doctrine's number or NONE, or its function's address.
    program: int
    plug: int  # The address of a brain, or of work for tactics, that is compiled apart from the engine.
    drills: int  # The addresses of two more plugs, or 0.
    footwork: int
    footwork_doctrine: int
    first_play: int  # Where its squad's plays begin in the code.
    play_count: int
    added_noise: float  # Its squad's handicap.
    added_reaction: int
    most_firing: int  # 0 leaves it to the rules.
    first_action: int  # For a policy: where its actions begin in the code, and the addresses of two records.
    chooser: int
    asker: int  # 0 unless it is a Python function.


class Casting(Record):
    """A squad's plays in the order that was drawn for this game, and this bot's part in the present one."""

    play: int
    role: int  # Its place among the squad's roles.
    order: Annotated[Array[int], MAX_PLAYS]


class Lineup(Record):
    is_watched: bool  # Whether to count that side's conduct, which takes a little time.
    side: int  # From which the game is told.
    seats: Annotated[Array[Seat], MAX_BOTS]


class Mind(Record):
    has_spawned: bool  # Since a plugged brain last thought.
    chosen_tick: int  # When its policy last chose an action.
    seat: Seat
    intent: Intent
    biases: Biases
    pilot: Pilot
    drill: Drill
    casting: Casting
    influence: InfluenceState


class Choice(Record):
    """A learning controller's choice, until it is scored."""

    cell: int  # Of the experience.
    tick: int
    lead: int


class PendingChoices(Record):
    """A queue, in a ring."""

    made: int
    scored: int
    choices: Annotated[Array[Choice], MAX_HORIZON]


class Ratios(Record):
    """The score ratios that one maneuver has had in one situation, in points over its horizon."""

    trials: int
    total: int
    least: int
    most: int


class Reflexes(Aligned):
    """What the pilots last said, as lanes."""

    wake_tick: Column
    trigger_tick: Column  # From which it pulls the trigger.
    fire_tick: Column  # From which its weapon is ready too.
    target: Column
    lead: Column
    engaged: int  # The mask of those whose target is in view. The two above mean nothing for others.


class Conduct(Record):
    """Counts of samples, which are a quarter of a second apart."""

    samples: int
    reversals: int
    settled: int  # After the first seconds of a life. The next is a share of these.
    huddled: int
    fighting: int  # From its side's first contact on. The next is a share of these.
    idle: int


class Gait(Record):
    """A bot at the last sample."""

    deaths: int
    born_tick: int
    x: float
    y: float
    heading_x: float  # (0, 0) if it had hardly moved.
    heading_y: float


class Member(Record):
    game: int  # Its place in the batch.
    programs: Annotated[Array[int], MAX_BOTS]


class Company(Record):
    """The games that a match stands for so far. The first leads, and its tactics are seated."""

    first: int  # These two are places in `ranks`.
    end: int
    dissenters: int  # How many have just been dropped, and stand from `end` on.
    ranks: Pool[int]  # Places in `members`.
    members: Pool[Member]


class Decision(Record):
    """All that a tree can set."""

    intent: Intent
    outbox: Outbox


class Match(Aligned):
    """All that changes during a game. Each thread has its own."""

    is_under_way: bool
    pauses: bool  # Whether it stops once the bots have sensed and before they decide, from `pause_tick` on.
    is_paused: bool
    is_watched: bool
    pause_tick: int
    side: int  # From which the game is told.
    result: int
    think_tick: int
    touch_tick: int
    thinker: int  # The bot that a think goes on from, if the company has parted in the middle of one.
    company: Company
    contact_tick: int  # These four are kept only while it is watched.
    most_firing: int
    conducts: Annotated[Array[Conduct], MAX_BOTS]
    gaits: Annotated[Array[Gait], MAX_BOTS]
    reflexes: Reflexes
    stack: Stack
    minds: Annotated[Array[Mind], MAX_BOTS]
    world: World
    router: Router
    trial_route: Route
    boards: Annotated[Array[Board], MAX_BOTS]  # For each side.
    assessment: Assessment
    led: Decision  # Working space, like the next, for comparing a company's tactics.
    rival: Decision
    buffer: BrainBuffer
    scratch: Scratch
    pending: PendingChoices
    experience: Annotated[Array[Ratios], SITUATIONS * MAX_MANEUVERS]  # Adds up over games, until it is taken.


class Outcome(Record):
    """One game, from its lineup's side. Healths and damages are sums over bots."""

    seed: int
    arrangement: int  # Of the stage.
    result: int
    ticks: int
    kills: int
    survivors: int
    health: float
    enemy_health: float
    damage_dealt: float
    damage_taken: float
    score: float
    enemy_score: float  # Of the best other side.
    tallies: Annotated[Array[Tally], MAX_WEAPONS]
    conduct: Conduct  # These three are zero unless the game was watched.
    contact_tick: int  # NONE if the sides never met.
    most_firing: int
    checksum: float  # Of where everyone ended up, so that a digest notices the smallest drift.


class AgentOutcome(Record):
    """One bot of the side from which a game is told. It is kept apart, so that a small side costs little."""

    health: float
    damage_dealt: float
    damage_taken: float
    deaths: int
