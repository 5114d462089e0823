"""What a pilot keeps between ticks."""

from enum import IntEnum
from typing import Annotated

from fireteam.bot.controls import Controls
from fireteam.bot.intent import GoalKind
from fireteam.core.limits import MAX_WEAPONS
from fireteam.core.random import Stream
from fireteam.jit.records import Array, Record
from fireteam.level.places import Destination
from fireteam.level.routes import Route

_DEEPEST_PLAN = 4  # Attack, hunt, explore, travel.
# No goal is on the agenda twice, but each item kind is its own. Drills never get there.
_MOST_PLANS = GoalKind.TRAVEL + 1 + MAX_WEAPONS


class Status(IntEnum):
    ACTIVE = 0
    COMPLETED = 1
    FAILED = 2


class Goal(Record):
    kind: int
    x: float
    y: float
    deadline: int  # Travel gives up after this tick.
    is_routed: bool  # Whether the deadline allows for a way round walls.
    has_arrived: bool  # A move has got as near as it will to this point:
    arrival_x: float
    arrival_y: float
    spent_tick: int  # A hunt has followed every lead up to this tick to its end.
    handedness: float  # A dodge goes right (1) or left (-1).


class Plan(Record):
    """A goal that the brain asked for, then its running subgoal, then that one's, and so on."""

    depth: int
    item_kind: int
    fetching: int  # An item, or NONE.
    goals: Annotated[Array[Goal], _DEEPEST_PLAN]


class Pilot(Record):
    controls: Controls
    holds_trigger: (
        bool  # Set by a person at the controls, or by a drill, either of which may fire at nothing.
    )
    holds_fire: bool
    has_look: bool  # Whether it faces this point whenever it is not aiming at a target in view:
    look_x: float
    look_y: float
    pace: float  # The share of its speed at which it travels.
    arrival_in_radii: float
    wake_tick: int  # The goals need no attention before this tick, unless the brain speaks.
    lead: float  # Ticks to aim ahead of the target, for each length of distance to it.
    random: Stream
    has_route: bool
    door_deadline: int  # Until this tick it keeps to its route, having pressed a switch.
    plan_count: int
    plans: Annotated[Array[Plan], _MOST_PLANS]  # The last is in front. The others wait to resume.
    destination: Destination
    route: Route
