"""A user's function, plain or compiled, made into something that the engine can call with a buffer."""

import hashlib
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.extending import is_jitted
from numpy.typing import NDArray

from fireteam.brains.user.buffer import MEMORY_SLOTS, Answer, BrainBuffer, KnownPlace
from fireteam.brains.user.situation import Situation
from fireteam.core.errors import InputError
from fireteam.intents import Intent
from fireteam.jit.calls import PythonPlug, address_of
from fireteam.jit.decorators import users_kernel
from fireteam.jit.records import allocate, dtype_of

_HASH_LENGTH = 12


class Belief(NamedTuple):
    """All that one bot knows. docs/brains.md explains the fields, and those of the arrays' rows."""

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
    time: float
    score_lead: float
    rounds: NDArray[np.int64]
    enemies: NDArray[Any]
    allies: NDArray[Any]
    items: NDArray[Any]
    memory: NDArray[np.float64]
    # Only an encounter fills in the rest.
    is_encounter: bool = False
    markers: NDArray[Any] = np.zeros(0, dtype_of(KnownPlace))
    awareness: int = 0
    crouched: bool = False
    magazine: float = 0.0
    reloading: bool = False
    suppressed: bool = False
    in_cover: bool = False
    enemy_in_cover: bool = False
    can_throw: bool = False
    grenades: int = 0
    weapon_range: float = 0.0
    has_clue: bool = False
    clue_x: float = 0.0
    clue_y: float = 0.0
    allies_alive: int = 0
    allies_firing: int = 0
    has_objective: bool = False
    objective_x: float = 0.0
    objective_y: float = 0.0
    objective_radius: float = 0.0
    objective_held: bool = False
    objective_lost: bool = False
    defending: bool = False
    time_left: float = 0.0
    luck: float = 0.0


BrainFunction = Callable[[Belief], Intent]


@dataclass(frozen=True)
class OwnBrain:
    """It must outlive the games that it is seated in."""

    function: BrainFunction

    @property
    def source(self) -> str:
        return str(getattr(self.function, "__name__", type(self.function).__name__))

    @property
    def is_compiled(self) -> bool:
        return bool(is_jitted(self.function))

    @property
    def address(self) -> int:
        return _compiled_address(self.function) if self.is_compiled else self._plug.address

    @cached_property
    def _plug(self) -> PythonPlug[BrainBuffer]:
        return PythonPlug(self._ask, BrainBuffer)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy needs a plug of its own, since a plug is known by its address."""
        return OwnBrain, (self.function,)

    def _ask(self, buffer: BrainBuffer) -> None:
        belief = _copied_belief(buffer)
        intent = self.function(belief)
        _memory_in(buffer)[:] = belief.memory
        if not isinstance(intent, Intent):
            raise _not_an_intent(self.source, repr(intent))
        _write(buffer.answer, intent)

    def __str__(self) -> str:
        """What a run's folder knows it by."""
        try:
            text = inspect.getsource(getattr(self.function, "py_func", self.function))
        except (OSError, TypeError):
            text = ""
        return f"function {self.source} {hashlib.sha256(text.encode()).hexdigest()[:_HASH_LENGTH]}"


def _copied_belief(buffer: Any) -> Belief:
    """Its arrays are copies, since a plain function may keep them after the buffer is reused or freed."""
    *scalars, rounds, enemies, allies, items, memory = _usual_fields(buffer)
    fields = [*scalars, rounds.copy(), enemies.copy(), allies.copy(), items.copy(), memory.copy()]
    if buffer.is_encounter:
        fields += [True, buffer.markers[: buffer.marker_count].copy(), *_fields_of(buffer.situation)]
    return Belief(*fields)


@users_kernel
def _belief_on(buffer: Any) -> Belief:
    markers = buffer.markers[: buffer.marker_count]
    fields: Any = _usual_fields(buffer) + (buffer.is_encounter, markers)  # noqa: RUF005
    return Belief(*(fields + _fields_of(buffer.situation)))


@users_kernel
def _fields_of(known: Situation) -> tuple[Any, ...]:
    return (
        known.awareness,
        known.crouched,
        known.magazine,
        known.reloading,
        known.suppressed,
        known.in_cover,
        known.enemy_in_cover,
        known.can_throw,
        known.grenades,
        known.weapon_range,
        known.has_clue,
        known.clue_x,
        known.clue_y,
        known.allies_alive,
        known.allies_firing,
        known.has_objective,
        known.objective_x,
        known.objective_y,
        known.objective_radius,
        known.objective_held,
        known.objective_lost,
        known.defending,
        known.time_left,
        known.luck,
    )


@users_kernel
def _usual_fields(buffer: Any) -> tuple[Any, ...]:
    me = buffer.me
    return (
        me.bot,
        me.x,
        me.y,
        me.facing_x,
        me.facing_y,
        me.health,
        me.armour,
        me.weapon,
        me.hurt_age,
        me.home_x,
        me.home_y,
        buffer.time,
        buffer.score_lead,
        buffer.rounds[: buffer.weapon_count],
        buffer.enemies[: buffer.enemy_count],
        buffer.allies[: buffer.ally_count],
        buffer.known_items[: buffer.item_count],
        _memory_in(buffer),
    )


@users_kernel
def _memory_in(buffer: Any) -> Any:
    return buffer.memory[buffer.memory_start : buffer.memory_start + MEMORY_SLOTS]


@users_kernel
def _write(answer: Answer, intent: Intent) -> None:
    answer.goal, answer.kind, answer.x, answer.y, answer.target, answer.weapon, answer.mode = intent[:7]
    answer.wishes, answer.distance, answer.manners, answer.seconds = intent[7:]


@cache
def _compiled_address(function: Any) -> int:
    buffer = allocate(BrainBuffer)
    # First by itself, so that Numba reports a mistake in it as usual.
    belief_type = numba.types.NamedTuple(tuple(map(numba.typeof, _belief_on(buffer))), Belief)
    function.compile((belief_type,))
    returned = function.overloads[(belief_type,)].signature.return_type
    if getattr(returned, "instance_class", None) is not Intent:
        raise _not_an_intent(function.__name__, str(returned))
    return address_of(numba.njit(lambda buffer: _write(buffer.answer, function(_belief_on(buffer)))), buffer)


def _not_an_intent(name: str, returned: str) -> InputError:
    return InputError(f"{name} must always return an intent, such as intents.attack(), not {returned}.")
