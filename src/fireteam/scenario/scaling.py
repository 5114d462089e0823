"""Default lengths, which scale with the bodies so that a game works in any unit."""

from typing import Any, TypeVar

from fireteam.scenario.fields import LARGEST, SMALLEST, Table

SomeTable = TypeVar("SomeTable", bound=Table)

USUAL_RADIUS = 8.0  # The schema's default lengths are for a body of this radius.


def with_scaled_defaults(table: SomeTable, keys: tuple[str, ...], radius: float) -> SomeTable:
    """A copy in which those of the keys that the file leaves out suit a body of this radius.

    They still count as left out, so they follow the radius when the scenario is changed and loaded again.
    """
    fields = type(table).model_fields
    lengths = {key: fields[key].default * radius / USUAL_RADIUS for key in keys}
    unstated = lengths.keys() - table.model_fields_set
    return with_values(table, {key: min(max(lengths[key], SMALLEST), LARGEST) for key in unstated})


def with_values(table: SomeTable, values: dict[str, Any]) -> SomeTable:
    """As `model_copy(update=...)`, but without marking the keys as stated."""
    copy = table.model_copy()
    vars(copy).update(values)
    return copy
