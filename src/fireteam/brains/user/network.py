"""A small neural network, worked out with the same bits on every machine."""

from enum import IntEnum
from typing import Annotated

from fireteam.core.maths import decay
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.records import Array, Pool, Record

MAX_LAYERS = 8
MAX_WIDTH = 1024


class Activation(IntEnum):
    TANH = 0
    RELU = 1


class Network(Record):
    activation: int  # After every layer but the last.
    layer_count: int
    widths: Annotated[Array[int], MAX_LAYERS + 1]
    weights: Pool[float]  # For each layer, its biases and then a row for each of its inputs.


class Scratch(Record):
    """A policy's working space, and what a Python function is asked and answers."""

    bot: int
    tick: int
    met: int  # The bits of the needs that are met.
    action: int
    values: Annotated[Array[float], MAX_WIDTH]
    sums: Annotated[Array[float], MAX_WIDTH]


@subroutine
def run_network(network: Network, scratch: Scratch) -> None:
    """From inputs in `values` to outputs in `sums`."""
    start = 0
    for layer in range(network.layer_count):
        inputs, outputs = network.widths[layer], network.widths[layer + 1]
        if layer > 0:
            _activate(scratch, inputs, network.activation)
        _sum_up(scratch, network.weights, start, inputs, outputs)
        start += (inputs + 1) * outputs


@kernel
def _activate(scratch: Scratch, units: int, activation: int) -> None:
    if activation == Activation.TANH:
        for unit in range(units):
            scratch.values[unit] = _tanh(scratch.sums[unit])
    else:
        for unit in range(units):
            scratch.values[unit] = max(scratch.sums[unit], 0.0)


@kernel
def _sum_up(scratch: Scratch, weights: Array[float], start: int, inputs: int, outputs: int) -> None:
    """An input at a time, so that the outputs can be worked on side by side with no change to any sum."""
    for unit in range(outputs):
        scratch.sums[unit] = weights[start + unit]
    for source in range(inputs):
        value, row = scratch.values[source], start + (source + 1) * outputs
        if value != 0.0:
            for unit in range(outputs):
                scratch.sums[unit] += value * weights[row + unit]


@kernel
def _tanh(value: float) -> float:
    small = decay(2.0 * abs(value))
    size = (1.0 - small) / (1.0 + small)
    return size if value >= 0.0 else -size
