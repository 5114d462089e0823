"""Changing one of a designer's numbers to another that is short and round."""

from bisect import bisect_left, bisect_right

from fireteam.core.random import Dice
from fireteam.tactics.instructions import LARGEST
from fireteam.tactics.written_numbers import WrittenNumber

_DIGITS = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
_ROUND = (0.0, *(float(f"{digits}e{power}") for power in range(-4, 5) for digits in _DIGITS))
_STEPS = (1, 1, 2, 2, 3, 5, 8)  # Along the round numbers. Ten steps make a factor of ten.
_REACH = 100  # A number stays within this factor of the designer's, or of its reading's scale.
_FINEST = 0.1  # The least fraction, unless the designer wrote a smaller one.
# A threshold far outside its reading's usual values changes no game, so small steps would not mend it.
_LEAP_CHANCE = 0.35


def choices_for(number: WrittenNumber) -> list[float]:
    """What it may become, in rising order. One that was written with digits alone stays whole."""
    own, reading = number.value, number.reading
    most = min(_REACH * max(own, reading.scale if reading else 1), reading.most if reading else LARGEST)
    least = min(own / _REACH, _FINEST) if 0 < own <= _FINEST else _FINEST
    values = {each for each in _ROUND if least <= each <= max(most, own)}
    if number.spelling.isdigit():
        values = {each for each in values if each.is_integer()}
    return sorted(values | {own} | (set() if number.is_weight else {0.0}))


def changed(dice: Dice, number: WrittenNumber, choices: list[float], value: float) -> float:
    """A few steps up or down the choices, or a leap to anywhere on the scale of its reading."""
    if number.reading and dice.chance(_LEAP_CHANCE):
        aim = dice.fraction() * number.reading.scale
        return min(choices, key=lambda each: abs(each - aim))
    steps = dice.pick(_STEPS)
    if dice.below(2):
        return choices[min(bisect_right(choices, value) + steps, len(choices)) - 1]
    return choices[max(bisect_left(choices, value) - steps, 0)]
