"""What drills keep from one think to the next: each bot's own, and its side's board."""

from typing import Annotated, NamedTuple

from fireteam.bot.belief import Belief
from fireteam.bot.intent import Intent
from fireteam.bot.trail import Trail
from fireteam.core.limits import MAX_BOTS
from fireteam.core.random import Stream
from fireteam.jit.records import Array, Record
from fireteam.level.records import MAX_PATCHES, Level
from fireteam.level.routes import Route, Router
from fireteam.pilot.state import Pilot
from fireteam.scenario.rules import Rules


class Drill(Record):
    step: Intent  # What the pilot is asked for on this think.
    goal: int  # The brain's, or NONE at the start of a life.
    random: Stream
    is_near_me: bool  # Whether its query is for a spot near wherever it happens to be.
    spot: int  # The one that it has chosen, or NONE.
    spot_wishes: int
    near_x: float
    near_y: float
    query_tick: int  # When to look for a better one.
    is_out: bool  # Of cover, while it peeks.
    phase_tick: int  # When that last changed.
    route: int
    stop: int  # The next of a patrol, or NONE.
    patch: int  # Of ground, that a search is making for, or NONE.
    arrival_tick: int  # At a clue, or NEVER.
    followed_tick: int  # It has looked into every clue up to this tick.
    glance_x: float
    glance_y: float
    glance_tick: int  # When to look somewhere else.
    refuge_x: float
    refuge_y: float
    refuge_tick: int  # The burst of the grenade that the refuge is from.
    route_tick: int  # From which it may plan a hidden route again.


class Post(Record):
    """Where a bot is, where it is going, and whom it has its eye on."""

    is_posted: bool
    is_flanking: bool
    x: float
    y: float
    goal_x: float
    goal_y: float
    target: int


class Board(Record):
    """What a side keeps in common, as a game's squad manager would. It holds nothing about the enemy."""

    posts: Annotated[Array[Post], MAX_BOTS]
    seen_ticks: Annotated[Array[int], MAX_PATCHES]  # When a searcher last looked at each patch of ground.


class Scene(NamedTuple):
    """All that a drill works with."""

    drill: Drill
    pilot: Pilot
    board: Board
    router: Router
    trial_route: Route  # Working space.
    trail: Trail
    belief: Belief
    rules: Rules
    level: Level
