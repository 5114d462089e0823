"""A trained policy as a player: a Python function, or the layers of a network that the engine runs itself."""

import hashlib
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import Field

from fireteam.brains.user.functions import OwnBrain
from fireteam.brains.user.network import MAX_LAYERS, MAX_WIDTH, Activation, Scratch
from fireteam.core.errors import InputError, whole_number
from fireteam.core.outputs import POLICY, save_output
from fireteam.jit.calls import PythonPlug, address_of_record
from fireteam.jit.records import allocate, as_numpy, resize
from fireteam.match.spaces import Choice, choices_in, fill_menu, observation_names
from fireteam.scenario.fields import Period, Table
from fireteam.scenario.model import Scenario
from fireteam.sim.observations import MAX_ACTIONS, Requirement
from fireteam.sim.plugs.policy_brain import Chooser
from fireteam.sim.surroundings import SURROUNDING_FEATURES
from fireteam.tactics.tree import Tree

FORMAT_VERSION = 1
_LARGEST_WEIGHT = 1e6  # So that no sum overflows.
_HASH_LENGTH = 12

Layer = tuple[NDArray[np.float64], NDArray[np.float64]]  # A row of weights for each output, and the biases.
PolicyFunction = Callable[[NDArray[np.float32], NDArray[np.bool_], int], object]


class PolicyFile(Table):
    kind: Literal["fireteam policy"]
    format: int
    step_seconds: Period
    activation: Literal["tanh", "relu"]
    greedy: bool
    masked: bool
    observations: tuple[str, ...] = Field(max_length=MAX_WIDTH)
    actions: tuple[str, ...] = Field(max_length=MAX_ACTIONS)
    layers: tuple[tuple[list[list[float]], list[float]], ...] = Field(max_length=MAX_LAYERS)


class Fitted(NamedTuple):
    """A policy on one side of a scenario. It must outlive the games that it is seated in."""

    trees: list[Tree]  # Of its actions.
    chooser: Chooser
    plug: PythonPlug[Scratch] | None

    @property
    def addresses(self) -> dict[str, int]:
        return {"chooser": address_of_record(self.chooser), "asker": self.plug.address if self.plug else 0}


@dataclass(frozen=True, eq=False)
class Policy:
    """Plays wherever a squad does. Get one from an environment's `policy`, or from `load_policy`."""

    observation_names: tuple[str, ...]
    action_names: tuple[str, ...]
    step_seconds: float
    function: PolicyFunction | None = None
    layers: tuple[Layer, ...] = ()
    activation: str = "tanh"
    greedy: bool = False
    masked: bool = True
    source: str = "policy"
    _fitted: dict[bytes, Fitted] = field(default_factory=dict, init=False, repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a network as a `.policy` file, which every command takes as a SQUAD."""
        if self.function:
            raise InputError("A function cannot be saved. Make the policy from its network's layers.")
        save_output(path, POLICY, self._text())

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is fitted anew, since what was fitted is known by its address."""
        return type(self), tuple(getattr(self, each.name) for each in fields(self) if each.init)

    def __str__(self) -> str:
        """What a run's folder knows it by."""
        text = str(OwnBrain(self.function)) if self.function else self._text()  # type: ignore[arg-type]
        return f"policy {hashlib.sha256(text.encode()).hexdigest()[:_HASH_LENGTH]}"

    def _text(self) -> str:
        names = {"observations": self.observation_names, "actions": self.action_names}
        how = {key: getattr(self, key) for key in ("step_seconds", "activation", "greedy", "masked")}
        layers = [[part.tolist() for part in layer] for layer in self.layers]
        tables = {"kind": "fireteam policy", "format": FORMAT_VERSION, **how, **names, "layers": layers}
        return PolicyFile.model_validate(tables).model_dump_json() + "\n"

    def _fit(self, scenario: Scenario, side: str) -> Fitted:
        """Observations and actions are matched by name, so it can play on another level."""
        offered = choices_in(scenario, is_alone=False)
        offered = offered if self.masked else [each._replace(needs=0) for each in offered]
        by_name, closed = (
            {each.name: each for each in offered},
            offered[0]._replace(needs=1 << Requirement.NEVER),
        )
        choices = [by_name.get(name, closed) for name in self.action_names]
        chooser, inputs = allocate(Chooser), self._inputs(scenario, side)
        starts = np.cumsum([0, *(each.tree.size for each in choices)]).tolist()
        fill_menu(chooser.menu, scenario, side, choices, starts[:-1], self.step_seconds)
        key = np.asarray(chooser.menu).tobytes() + inputs.tobytes()
        if key not in self._fitted:
            ask = partial(self._ask, inputs, choices, scenario.bots_of(side).start)
            self._fill_network(chooser, inputs)
            self._fitted[key] = Fitted([], chooser, PythonPlug(ask, Scratch) if self.function else None)
        return self._fitted[key]._replace(trees=[each.tree for each in choices])

    def _inputs(self, scenario: Scenario, side: str) -> NDArray[np.intp]:
        """Where each of its observations is in the scenario's row, or -1 for walls on a level with none."""
        places = {name: place for place, name in enumerate(observation_names(scenario, side))}
        if lacking := [
            each for each in self.observation_names if each not in (*places, *SURROUNDING_FEATURES)
        ]:
            raise InputError(
                f"{self.source}: it observes '{lacking[0]}', which the side '{side}' does not have. "
                "Play it on the side, and with the rules, that it was trained for."
            )
        return np.array([places.get(name, -1) for name in self.observation_names], np.intp)

    def _fill_network(self, chooser: Chooser, inputs: NDArray[np.intp]) -> None:
        if not self.layers:
            return
        (weights, biases), *rest = self.layers
        first = np.zeros((len(biases), chooser.menu.feature_count))
        first[:, inputs[inputs >= 0]] = weights[:, inputs >= 0]
        layers, network = [(first, biases), *rest], chooser.network
        numbers = np.concatenate([part for rows, biases in layers for part in (biases, rows.T.ravel())])
        resize(network, "weights", len(numbers))[:] = numbers
        as_numpy(network.widths)[: len(layers) + 1] = [first.shape[1], *(len(each) for _, each in layers)]
        network.layer_count, network.activation = len(layers), Activation[self.activation.upper()]
        chooser.is_greedy = self.greedy

    def _ask(
        self, inputs: NDArray[np.intp], choices: Sequence[Choice], first_bot: int, scratch: Scratch
    ) -> None:
        assert self.function
        observation = (as_numpy(scratch.values)[inputs] * (inputs >= 0)).astype(np.float32)
        mask = np.array([each.needs for each in choices]) & ~scratch.met == 0
        answer = np.asarray(self.function(observation, mask, int(scratch.bot) - first_bot), object)[()]
        scratch.action = whole_number(f"The action of {self.source}", answer, 0, len(choices) - 1)


def fitted(policy: Policy, scenario: Scenario, side: str) -> Fitted:
    return policy._fit(scenario, side)


def checked_layers(
    layers: Iterable[tuple[ArrayLike, ArrayLike]], inputs: int, outputs: int
) -> tuple[Layer, ...]:
    try:
        arrays = tuple((np.array(weights, float), np.array(biases, float)) for weights, biases in layers)
    except (TypeError, ValueError, RuntimeError):
        raise InputError(
            "A policy is a function, or a list of layers, each a pair of weights and biases."
        ) from None
    widths = [inputs, *(biases.size for _, biases in arrays[:-1]), outputs]
    if not 0 < len(arrays) <= MAX_LAYERS or max(widths) > MAX_WIDTH:
        raise InputError(f"A policy has from 1 to {MAX_LAYERS} layers, of at most {MAX_WIDTH:,} units each.")
    for number, (weights, biases) in enumerate(arrays, start=1):
        wanted = (widths[number], widths[number - 1]), (widths[number],)
        if (weights.shape, biases.shape) != wanted:
            raise InputError(
                f"Layer {number} needs weights of the shape {wanted[0]} and biases of {wanted[1]}, "
                f"not {weights.shape} and {biases.shape}."
            )
        if not (np.abs(np.append(weights, biases)) <= _LARGEST_WEIGHT).all():
            raise InputError(
                f"Layer {number} has a weight that is not a number, or is over {_LARGEST_WEIGHT:,.0f}."
            )
    return arrays
