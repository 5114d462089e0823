"""The objective: what a game is played for, and how it stands. Every bot is told this."""

from fireteam.jit.records import Record


class Objective(Record):
    has_place: bool  # Whether a bot should go to the circle below when it has nothing better to do.
    x: float
    y: float
    radius: float
    holder: int  # The side that has the place to itself, or NONE.
    defender: int  # The side that wins when time runs out, or NONE.
    lead: float  # In a belief: its side's score, less the best other side's.
