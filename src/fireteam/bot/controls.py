"""Controls: what the pilot asks of the engine. They hold, like a joystick, until they are changed."""

from fireteam.jit.records import Record


class Controls(Record):
    move_x: float  # As a share of top speed.
    move_y: float
    aim_x: float  # A unit vector.
    aim_y: float
    aim_distance: float  # Where a shot with a blast should burst.
    weapon: int
    mode: int
    trigger: bool
    crouches: bool
    reloads: bool  # The engine clears this once it has begun.
