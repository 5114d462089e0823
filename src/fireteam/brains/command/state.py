"""What a controller keeps from one think to the next, and its working space."""

from typing import Annotated

from fireteam.core.limits import MAX_BOTS
from fireteam.jit.records import Array, Record
from fireteam.teams.records import MAX_MANEUVERS, MAX_PHASES


class Post(Record):
    """One member of a team, and where a phase puts it."""

    place: int  # In the assessment, or among all bots for a recogniser.
    x: float
    y: float
    condition: float
    group: int
    station_x: float
    station_y: float
    way_x: float  # Its station, or a point on the way round the enemy.
    way_y: float


class Deployment(Record):
    has_enemy: bool
    target_x: float
    target_y: float
    enemies_x: float
    enemies_y: float
    middle_x: float
    middle_y: float
    ahead_x: float  # The axis from which bearings are measured.
    ahead_y: float
    count: int
    posts: Annotated[Array[Post], MAX_BOTS]


class Fix(Record):
    """Where an observer has had a bot at its last three looks."""

    is_known: bool
    looks: int  # In a row, at which it was sensed.
    first_x: float
    first_y: float
    last_x: float
    last_y: float
    x: float
    y: float


class Recognition(Record):
    maneuver_count: int  # The first of the playbook, which it tells apart.
    stubbornness: float  # The cost of a change of maneuver.
    maneuver: int  # The one that fits best, or NONE.
    ahead_x: float
    ahead_y: float
    aimless_cost: float  # Of the guess that no maneuver is being played.
    fixes: Annotated[Array[Fix], MAX_BOTS]
    costs: Annotated[Array[float], MAX_MANEUVERS * MAX_PHASES]  # How badly each phase fits what was seen.


class Plan(Record):
    """A controller's maneuver, and how far it has come."""

    situation: int
    maneuver: int
    choice_tick: int
    phase: int
    act_tick: int  # From which the phase holds. A timed order puts that a little ahead.
    is_searching: bool  # With no enemy known, a team gathers, and then follows its controller.
    prey: int  # The team's target, or NONE.
    ahead_x: float
    ahead_y: float
