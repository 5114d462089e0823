"""The schema of a scenario's weapons."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.scenario.fields import (
    MOST_ROUNDS,
    SMALLEST,
    Amount,
    Count,
    Period,
    Seconds,
    Size,
    Switch,
    Table,
    lower,
)
from fireteam.scenario.fuzzy import STOCKS, parse_rule

_MOST_PELLETS = 64


def node_word(name: str) -> str:
    """A weapon's name as tactics nodes have it: "big gun" is fetched by `get_big_gun`."""
    word = "_".join(re.findall(r"\w+", name))
    return f"_{word}" if word[:1].isdigit() else word


def _band(value: Any) -> Any:
    cells: list[tuple[str, str | None]]
    if isinstance(value, str):
        cells = [(value, None)]
    elif isinstance(value, list | tuple) and [type(cell) for cell in value] == [str] * len(STOCKS):
        cells = list(zip(value, STOCKS, strict=True))
    else:
        raise ValueError("must be one rule, or a list of three: for low, okay and loads of ammunition")
    for text, stock in cells:
        if parse_rule(text).stock not in (None, stock):
            raise ValueError(f"'{text}' is in the wrong place: a list's order is low, okay, loads")
    return lower(value) if isinstance(value, str) else tuple(map(lower, value))


Band = Annotated[str | tuple[str, str, str], BeforeValidator(_band)]


class ChoiceDistances(Table):
    """The distances at which a target is fully close, medium and far, for choosing a weapon."""

    close: Amount = Field(
        default=25, description="Anything nearer is close too. All three scale with the body."
    )
    medium: Size = Field(default=150, description="Fades out toward close and far.")
    far: Size = Field(default=300, description="Anything farther is far too.")


class Mode(Table):
    """A second way of firing, which draws on the same ammunition."""

    shots_per_second: Annotated[Size, Field(le=TICKS_PER_SECOND)] = Field(
        description="For as long as it keeps firing."
    )
    speed: Amount = Field(default=0, description="Of a shot, in lengths a second. 0 lands at once.")
    damage: Amount = Field(description="Of each pellet that hits.")
    pellets: Count = Field(default=1, ge=1, le=_MOST_PELLETS, description="In one shot.")
    spread: Annotated[Amount, Field(le=90)] = Field(
        default=0, description="Most degrees that a pellet strays, either way."
    )
    pierces: Switch = Field(default=False, description="Harms every bot on its line. Needs speed = 0.")
    blast_damage: Amount = Field(default=0, description="Dealt where it lands, to the shooter too.")
    blast_radius: Amount = Field(default=0, description="A blast harms every body that it touches.")
    sound_range: Amount = Field(default=400, description="How far a shot is heard. Scales with the body.")
    range: Amount = Field(default=0, description="The farthest that a shot goes. 0 for no limit.")
    effective_range: Amount = Field(default=0, description="From here, damage falls to nothing at `range`.")
    rounds_per_shot: Count = Field(default=1, ge=1, le=MOST_ROUNDS, description="Used by one shot.")
    close: Band = Field(default="good", description="For a close target: a rule, or [low, okay, loads].")
    medium: Band = Field(default="good", description='A rule is "poor", "good" or "best".')
    far: Band = Field(default="good", description='"very" makes a rule fade sooner, and "fairly" later.')

    @model_validator(mode="after")
    def _can_fly(self) -> Self:
        if self.pierces and (self.speed > 0 or self.blast_damage > 0):
            raise ValueError("a weapon that pierces must have speed = 0 and blast_damage = 0")
        if self.effective_range and self.effective_range >= self.range:
            raise ValueError("effective_range must be less than range")
        if 0 < self.speed < SMALLEST:
            raise ValueError(f"speed must be 0, or at least {SMALLEST}")
        return self


class Weapon(Mode):
    """A weapon. When two suit a target equally well, the later one is chosen."""

    pickup_rounds: Count = Field(default=0, ge=0, le=MOST_ROUNDS, description="In an item. 0 for no items.")
    most_rounds: Count = Field(default=50, ge=1, le=MOST_ROUNDS, description="That a bot can carry.")
    respawn: Period = Field(default=15, description="Seconds until its item is back.")
    magazine: Count = Field(
        default=0, ge=0, le=MOST_ROUNDS, description="Rounds between reloads. 0 for none."
    )
    reload_time: Seconds = Field(default=0, description="Seconds more to wait once a magazine is empty.")
    fuse: Seconds = Field(default=0, description="Makes it a grenade, which bursts after so many seconds.")
    okay_rounds: Size = Field(default=15, description="Ammunition is low at 0 and okay at this many rounds.")
    loads_rounds: Size = Field(default=30, description="From this many rounds on, there is loads.")
    second: Mode | None = Field(default=None, description="A second firing mode.")

    @property
    def modes(self) -> tuple[Mode, ...]:
        return (self,) if self.second is None else (self, self.second)

    @model_validator(mode="after")
    def _can_be_thrown(self) -> Self:
        if self.fuse and not (self.blast_damage and self.blast_radius and self.range):
            raise ValueError("a grenade needs a blast_damage, a blast_radius and a range")
        if self.fuse and (self.second or self.damage or self.speed or self.pellets > 1):
            raise ValueError(
                "a grenade harms by its blast alone: set damage = 0, and no speed, pellets or second"
            )
        if self.fuse and self.rounds_per_shot > 1:
            raise ValueError("a grenade is thrown one at a time: leave out rounds_per_shot")
        return self

    @model_validator(mode="after")
    def _rounds_add_up(self) -> Self:
        if self.okay_rounds >= self.loads_rounds:
            raise ValueError("okay_rounds must be less than loads_rounds")
        if max(mode.rounds_per_shot for mode in self.modes) > min(
            self.magazine or MOST_ROUNDS, self.most_rounds
        ):
            raise ValueError("rounds_per_shot must fit in the magazine, and in most_rounds")
        return self
