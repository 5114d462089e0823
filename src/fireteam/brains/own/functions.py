"""A user's function, plain or compiled, made into something that the engine can call with a desk."""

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

from fireteam.brains.own.desk import MEMORY_SLOTS, Answer, Desk
from fireteam.core.compile import users_kernel
from fireteam.core.errors import InputError
from fireteam.core.plugs import PythonPlug, address_of
from fireteam.core.records import allocate
from fireteam.intents import Intent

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
    def _plug(self) -> PythonPlug[Desk]:
        return PythonPlug(self._ask, Desk)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy needs a plug of its own, since a plug is known by its address."""
        return OwnBrain, (self.function,)

    def _ask(self, desk: Desk) -> None:
        belief = _belief_on(desk)
        # Copies, since the function may keep them and the desk is used again.
        copies = {name: getattr(belief, name).copy() for name in ("rounds", "enemies", "allies", "items")}
        intent = self.function(belief._replace(**copies))
        if not isinstance(intent, Intent):
            raise _not_an_intent(self.source, repr(intent))
        _write(desk.answer, intent)

    def __str__(self) -> str:
        """What a run's folder knows it by."""
        try:
            text = inspect.getsource(getattr(self.function, "py_func", self.function))
        except (OSError, TypeError):
            text = ""
        return f"function {self.source} {hashlib.sha256(text.encode()).hexdigest()[:_HASH_LENGTH]}"


@users_kernel
def _belief_on(desk: Any) -> Belief:
    me = desk.me
    return Belief(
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
        desk.time,
        desk.score_lead,
        desk.rounds[: desk.weapon_count],
        desk.enemies[: desk.enemy_count],
        desk.allies[: desk.ally_count],
        desk.known_items[: desk.item_count],
        desk.memory[desk.memory_start : desk.memory_start + MEMORY_SLOTS],
    )


@users_kernel
def _write(answer: Answer, intent: Intent) -> None:
    answer.goal, answer.kind, answer.x, answer.y, answer.target, answer.weapon, answer.mode = intent


@cache
def _compiled_address(function: Any) -> int:
    desk = allocate(Desk)
    # First by itself, so that Numba reports a mistake in it as usual.
    belief_type = numba.types.NamedTuple(tuple(map(numba.typeof, _belief_on(desk))), Belief)
    function.compile((belief_type,))
    returned = function.overloads[(belief_type,)].signature.return_type
    if getattr(returned, "instance_class", None) is not Intent:
        raise _not_an_intent(function.__name__, str(returned))
    return address_of(numba.njit(lambda desk: _write(desk.answer, function(_belief_on(desk)))), desk)


def _not_an_intent(name: str, returned: str) -> InputError:
    return InputError(f"{name} must always return an intent, such as intents.attack(), not {returned}.")
