"""Choosing a kernel by its number in compiled code, where a list of functions cannot be indexed."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from fireteam.jit.decorators import kernel

Argument = TypeVar("Argument")
Answer = TypeVar("Answer")


def switch(name: str, kernels: Sequence[Callable[[Argument], Answer]]) -> Callable[[int, Argument], Answer]:
    """A kernel that calls one of these. It is written out as a chain of tests, which LLVM makes a jump."""
    last = len(kernels) - 1
    tests = "".join(f"    if number == {each}: return case_{each}(argument)\n" for each in range(last))
    scope: dict[str, Any] = {f"case_{number}": each for number, each in enumerate(kernels)}
    scope["__name__"] = __name__
    exec(f"def {name}(number, argument):\n{tests}    return case_{last}(argument)", scope)
    return cast(Callable[[int, Argument], Answer], kernel(scope[name]))
