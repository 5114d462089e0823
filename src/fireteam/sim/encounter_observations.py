"""The numbers that an encounter appends to a learner's row."""

from fireteam.bot.awareness import Awareness
from fireteam.bot.belief import Belief
from fireteam.brains.user.situation import Situation
from fireteam.core.maths import clamp
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.records import Array

_STATES = tuple(state.name.lower() for state in Awareness)
_STANCE = ("crouched", "magazine", "reloading", "suppressed", "in_cover", "enemy_in_cover", "can_throw")
_SIDE = ("allies_alive", "allies_firing", "defending", "objective_held", "objective_lost")
_PLACE = ("known", "across", "down")
# In the order in which the kernels below write them.
ENCOUNTER_FEATURES = (
    *_STATES,
    *_STANCE,
    *_SIDE,
    *(f"{place}.{feature}" for place in ("objective", "clue", "danger") for feature in _PLACE),
)
_STATE_WIDTH, _STANCE_WIDTH, _SIDE_WIDTH, _PLACE_WIDTH = map(len, (_STATES, _STANCE, _SIDE, _PLACE))


@subroutine
def show_situation(
    row: Array[float], at: int, known: Situation, belief: Belief, allies: int, scale: float
) -> None:
    """`allies` is how many it has when none has fallen."""
    row[at + known.awareness] = 1.0
    at += _STATE_WIDTH
    _show_stance(row, at, known)
    at += _STANCE_WIDTH
    _show_side(row, at, known, max(allies, 1))
    at += _SIDE_WIDTH
    if known.has_objective:
        _show_place(row, at, belief, known.objective_x, known.objective_y, scale)
    at += _PLACE_WIDTH
    if known.has_clue:
        _show_place(row, at, belief, known.clue_x, known.clue_y, scale)
    at += _PLACE_WIDTH
    if belief.tick < belief.danger.tick:
        _show_place(row, at, belief, belief.danger.x, belief.danger.y, scale)


@kernel
def _show_stance(row: Array[float], at: int, known: Situation) -> None:
    row[at] = known.crouched
    row[at + 1] = known.magazine
    row[at + 2] = known.reloading
    row[at + 3] = known.suppressed
    row[at + 4] = known.in_cover
    row[at + 5] = known.enemy_in_cover
    row[at + 6] = known.can_throw


@kernel
def _show_side(row: Array[float], at: int, known: Situation, allies: int) -> None:
    row[at] = known.allies_alive / allies
    row[at + 1] = known.allies_firing / allies
    row[at + 2] = known.defending
    row[at + 3] = known.objective_held
    row[at + 4] = known.objective_lost


@kernel
def _show_place(row: Array[float], at: int, belief: Belief, x: float, y: float, scale: float) -> None:
    row[at] = 1.0
    row[at + 1] = clamp((x - belief.body.x) * scale, -1.0, 1.0)
    row[at + 2] = clamp((y - belief.body.y) * scale, -1.0, 1.0)
