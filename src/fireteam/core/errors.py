"""The one error that bad input raises, and help with wording it."""

import difflib
import math
from collections.abc import Iterable
from numbers import Integral, Real

_MOST_CHOICES_LISTED = 12


class InputError(ValueError):
    """Something the user gave is wrong. The message names the place and the fix."""


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that a word is most likely a slip for."""
    return next(iter(difflib.get_close_matches(word.lower(), list(choices), n=1)), None)


def suggest(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the choice nearest to a mistyped word, or lists them if they are few."""
    names = list(choices)
    if near := nearest(word, names):
        return f"Did you mean '{near}'?"
    if 0 < len(names) <= _MOST_CHOICES_LISTED:
        return f"Choose from: {', '.join(names)}."
    return ""


def whole_number(name: str, value: object, least: int, most: int) -> int:
    """The value as an `int`, once it is known to be a whole number in range."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InputError(f"{name} must be a whole number from {least:,} to {most:,}, not {value!r}.")
    return int(value)


def amount(name: str, value: object, most: float = math.inf) -> float:
    if (
        isinstance(value, bool)
        or not isinstance(value, Real)
        or not 0 <= float(value) <= most
        or math.isinf(value)
    ):
        wanted = "0 or more" if most == math.inf else f"from 0 to {most:g}"
        raise InputError(f"{name} must be a number {wanted}, not {value!r}.")
    return float(value)


def check_format(place: object, version: object, newest: int) -> None:
    """This comes before any other check, since a newer format may have changed the rest."""
    if isinstance(version, int) and version > newest:
        raise InputError(
            f"{place}: format {version} is newer than this Fireteam reads ({newest}). Upgrade Fireteam."
        )
