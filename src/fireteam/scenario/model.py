"""The scenario file's schema. Its descriptions are the comments that `fireteam new` prints."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from fireteam.core.limits import MAX_BOTS, MAX_ITEMS, MAX_WEAPONS, TICKS_PER_SECOND
from fireteam.scenario.fuzzy import STOCKS, parse_rule

FORMAT_VERSION = 1
UNLIMITED = "unlimited"
HEALTH_KIND = "health"

_SMALLEST = 0.001
_LARGEST = 100_000
_LONGEST_SECONDS = 3600
_MOST_ROUNDS = 10_000
_MOST_PELLETS = 64


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _rounds(value: Any) -> Any:
    if _lower(value) == UNLIMITED or (type(value) is int and 0 < value <= _MOST_ROUNDS):
        return _lower(value)
    raise ValueError(f"must be a number of rounds from 1 to {_MOST_ROUNDS:,} or '{UNLIMITED}', not {value!r}")


def _band(value: Any) -> Any:
    if isinstance(value, str):
        cells = [(value, None)]
    elif isinstance(value, list | tuple) and [type(cell) for cell in value] == [str] * len(STOCKS):
        cells = list(zip(value, STOCKS, strict=True))  # type: ignore[arg-type]
    else:
        raise ValueError("must be one rule, or a list of three: for low, okay and loads of ammunition")
    for text, stock in cells:
        if parse_rule(text).stock not in (None, stock):
            raise ValueError(f"'{text}' is in the wrong place: a list's order is low, okay, loads")
    return _lower(value) if isinstance(value, str) else tuple(map(_lower, value))


Size = Annotated[float, Field(ge=_SMALLEST, le=_LARGEST, strict=True)]
Amount = Annotated[float, Field(ge=0, le=_LARGEST, strict=True)]
Seconds = Annotated[float, Field(ge=0, le=_LONGEST_SECONDS, strict=True)]
Period = Annotated[float, Field(gt=0, le=_LONGEST_SECONDS, strict=True)]
Count = Annotated[int, Field(strict=True)]
Switch = Annotated[bool, Field(strict=True)]
Point = tuple[Amount, Amount]
Word = Annotated[str, BeforeValidator(_lower)]
Rounds = Annotated[int | Literal["unlimited"], BeforeValidator(_rounds)]
Band = Annotated[str | tuple[str, str, str], BeforeValidator(_band)]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


class Game(Table):
    """The first side wins by being the last one standing. Running out of time is a draw."""

    time_limit: Period = Field(description="Seconds. The engine counts 60 ticks to each.")
    think_interval: Period = Field(
        default=0.25, le=1, description="Seconds from one look and decision to the next."
    )
    friendly_fire: Switch = Field(
        default=False, description="Whether shots harm allies, or pass through them."
    )
    both_fall: Annotated[Literal["win", "draw"], BeforeValidator(_lower)] = Field(
        default="draw", description='For the first side, if all its enemies fall with it: "win" or "draw".'
    )


class Radio(Table):
    """What teammates tell each other."""

    share: Switch = Field(
        default=False, description="Whether what one senses of enemies and items reaches all."
    )


class Item(Table):
    kind: Word = Field(description='"health", or the name of a weapon.')
    at: Point = Field(description="[x, y].")


class Arena(Table):
    """A four-walled arena. x runs right and y down, from the top left corner."""

    width: Size = Field(description="In your own unit of length, like every distance here.")
    height: Size = Field(description="From the top wall to the bottom one.")
    starts: tuple[Point, ...] = Field(description="One [x, y] for each side, in order.")
    items: tuple[Item, ...] = Field(
        default=(), max_length=MAX_ITEMS, description='Each has a kind ("health", or a weapon) and a place.'
    )


class HealthPack(Table):
    """What an item of the kind "health" does."""

    health: Amount = Field(default=50, description="Health restored, up to the bot's own most.")
    respawn: Period = Field(default=10, description="Seconds until it is back.")


class Side(Table):
    """A team of like bots."""

    count: Count = Field(ge=1, le=MAX_BOTS, description="Bots on this side.")
    health: Size = Field(default=100, description="Each bot's health at the start, and its most.")
    radius: Size = Field(default=8, description="Of a body. Reach, sidesteps and spacing scale with it.")
    speed: Size = Field(default=60, description="Top speed, in lengths a second.")
    turn_rate: Size = Field(default=687.55, description="Degrees a second that the eyes and gun can turn.")
    field_of_view: Size = Field(default=180, le=360, description="Degrees, from edge to edge.")
    view_distance: Amount = Field(default=_LARGEST, description="How far a bot sees.")
    hearing: Amount = Field(default=1, description="Multiplies each weapon's sound_range. 0 is deaf.")
    memory: Seconds = Field(
        default=5, description="Seconds until an unsensed bot, or an empty spot, is forgotten."
    )
    reaction_time: Seconds = Field(
        default=0.2, description="Seconds that a target is in view before it is shot at."
    )
    aim_persistence: Seconds = Field(
        default=1, description="Seconds that the gun stays on a target out of view."
    )
    aim_tolerance: Size = Field(
        default=11.46, le=180, description="Fires when facing within this many degrees."
    )
    aim_noise: Amount = Field(default=0, le=90, description="Most degrees that a shot strays, either way.")
    collects_items: Switch = Field(default=True, description="Whether it notices and takes items.")
    loadout: dict[str, Rounds] = Field(
        min_length=1, description='Weapons at the start, with rounds or "unlimited".'
    )


class ChoiceDistances(Table):
    """The distances at which a target is fully close, medium and far, for choosing a weapon."""

    close: Amount = Field(default=25, description="Anything nearer is close too.")
    medium: Size = Field(default=150, description="Fades out toward close and far.")
    far: Size = Field(default=300, description="Anything farther is far too.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.close < self.medium < self.far:
            raise ValueError("close must be less than medium, and medium less than far")
        return self


class Weapon(Table):
    """A weapon. When two suit a target equally well, the later one is chosen."""

    shots_per_second: Size = Field(le=TICKS_PER_SECOND, description="Rounded to whole ticks between shots.")
    speed: Amount = Field(default=0, description="Of a shot, in lengths a second. 0 lands at once.")
    damage: Amount = Field(description="Of each pellet that hits.")
    pellets: Count = Field(default=1, ge=1, le=_MOST_PELLETS, description="In one round.")
    spread: Amount = Field(default=0, le=90, description="Most degrees that a pellet strays, either way.")
    pierces: Switch = Field(
        default=False, description="Whether it harms every bot on its line. Needs speed = 0."
    )
    blast_damage: Amount = Field(default=0, description="Dealt where it lands, to the shooter too.")
    blast_radius: Amount = Field(default=0, description="A blast harms every body that it touches.")
    sound_range: Amount = Field(default=0, description="How far a shot is heard.")
    pickup_rounds: Count = Field(
        default=0, ge=0, le=_MOST_ROUNDS, description="In one item. 0 if there are none."
    )
    most_rounds: Count = Field(default=50, ge=1, le=_MOST_ROUNDS, description="That a bot can carry.")
    respawn: Period = Field(default=15, description="Seconds until its item is back.")
    okay_rounds: Size = Field(default=15, description="Ammunition is low at 0 and okay at this many rounds.")
    loads_rounds: Size = Field(default=30, description="From this many rounds on, there is loads.")
    close: Band = Field(
        default="good", description="How it suits a close target: one rule, or [low, okay, loads]."
    )
    medium: Band = Field(default="good", description='A rule is "poor", "good" or "best".')
    far: Band = Field(default="good", description='"very" makes a rule fade sooner, and "fairly" later.')

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.pierces and (self.speed > 0 or self.blast_damage > 0):
            raise ValueError("a weapon that pierces must have speed = 0 and blast_damage = 0")
        if 0 < self.speed < _SMALLEST:
            raise ValueError(f"speed must be 0, or at least {_SMALLEST}")
        if self.okay_rounds >= self.loads_rounds:
            raise ValueError("okay_rounds must be less than loads_rounds")
        return self


class Scenario(Table):
    """A game's validated rules. Get one from `load_scenario`."""

    format: Count = Field(default=FORMAT_VERSION, ge=1, description="The version of this file format.")
    game: Game
    radio: Radio = Field(default_factory=Radio)
    level: Arena
    health_pack: HealthPack = Field(default_factory=HealthPack)
    sides: dict[str, Side] = Field(min_length=2)
    weapon_choice: ChoiceDistances = Field(default_factory=ChoiceDistances)
    weapons: dict[str, Weapon] = Field(min_length=1, max_length=MAX_WEAPONS)

    @field_validator("weapons")
    @classmethod
    def _usable_names(cls, weapons: dict[str, Weapon]) -> dict[str, Weapon]:
        for name in weapons:
            if not re.fullmatch(r"(?!\d)\w+", name) or name == HEALTH_KIND:
                raise ValueError(
                    f"'{name}' cannot be part of a tactics node's name. "
                    f"Use letters, digits and underscores, and not '{HEALTH_KIND}'"
                )
        return weapons

    @property
    def first_side(self) -> Side:
        """The side that a squad plays, and whose wins are counted."""
        return next(iter(self.sides.values()))


def ticks(seconds: float, least: int = 0) -> int:
    return max(round(seconds * TICKS_PER_SECOND), least)
