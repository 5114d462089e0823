"""The kinds of value that a scenario's keys take."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from fireteam.core.limits import TICKS_PER_SECOND

UNLIMITED = "unlimited"
HEALTH_KIND = "health"
ARMOUR_KIND = "armour"

SMALLEST = 0.001
LARGEST = 100_000
MOST_ROUNDS = 10_000
_LONGEST_SECONDS = 3600


def lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _rounds(value: Any) -> Any:
    if lower(value) == UNLIMITED or (type(value) is int and 0 < value <= MOST_ROUNDS):
        return lower(value)
    raise ValueError(f"must be a number of rounds from 1 to {MOST_ROUNDS:,} or '{UNLIMITED}', not {value!r}")


# To narrow one of these, annotate it again. A bound in a field's own `Field` would lose to the alias's.
Size = Annotated[float, Field(ge=SMALLEST, le=LARGEST, strict=True)]
Amount = Annotated[float, Field(ge=0, le=LARGEST, strict=True)]
Seconds = Annotated[float, Field(ge=0, le=_LONGEST_SECONDS, strict=True)]
Period = Annotated[float, Field(gt=0, le=_LONGEST_SECONDS, strict=True)]
Count = Annotated[int, Field(strict=True)]
Share = Annotated[float, Field(ge=0.05, le=1, strict=True)]
Angle = Annotated[float, Field(ge=0, le=90, strict=True)]
Switch = Annotated[bool, Field(strict=True)]
Point = tuple[Amount, Amount]
Word = Annotated[str, BeforeValidator(lower)]
Names = Annotated[
    tuple[str, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]
Rounds = Annotated[int | Literal["unlimited"], BeforeValidator(_rounds)]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


def ticks(seconds: float, least: int = 0) -> int:
    return max(round(seconds * TICKS_PER_SECOND), least)
