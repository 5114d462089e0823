"""The schema of a scenario's sides and bots."""

import reprlib
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_serializer, model_validator

from fireteam.core.limits import MAX_BOTS
from fireteam.level.readers.named_places import place_word
from fireteam.level.records import MAX_START_CHOICES
from fireteam.scenario.fields import (
    LARGEST,
    Amount,
    Angle,
    Count,
    Period,
    Rounds,
    Seconds,
    Share,
    Size,
    Switch,
    Table,
    lower,
)

# What each adds to aim_noise and to reaction_time.
SKILLS = {"novice": (9, 0.4), "average": (6, 0.3), "skilled": (4, 0.2), "expert": (2, 0.1), "perfect": (0, 0)}
Skill = Annotated[Literal["novice", "average", "skilled", "expert", "perfect"], BeforeValidator(lower)]


_FULL_TURN = 360


def _place(value: Any) -> Any:
    """A marker's name, or a point."""
    if isinstance(value, str):
        return place_word(value) or value
    is_pair = isinstance(value, list | tuple) and [type(each) in (int, float) for each in value] == [True] * 2
    if is_pair and all(0 <= each <= LARGEST for each in value):
        return tuple(value)
    raise ValueError(f"a place is a marker's name or [x, y], not {reprlib.repr(value)}")


def _starts(value: Any) -> Any:
    is_list = isinstance(value, list | tuple) and all(isinstance(each, str | list | tuple) for each in value)
    return tuple(map(_place, value if is_list else [value]))


def _facing(value: Any) -> Any:
    if type(value) not in (int, float):
        return _place(value)
    if not abs(value) <= _FULL_TURN:
        raise ValueError(f"an angle is from -{_FULL_TURN} to {_FULL_TURN} degrees")
    return value


Place = str | tuple[float, float]
Starts = Annotated[tuple[Place, ...], BeforeValidator(_starts), Field(max_length=MAX_START_CHOICES)]
Facing = Annotated[float | Place, BeforeValidator(_facing)]
# With any of these in use, a game is an encounter.
ENCOUNTER_KEYS = (
    *("sideways_speed", "backward_speed", "acceleration", "footstep_range", "moving_spread"),
    *("suppressed_spread", "settling_spread", "notice_time", "most_firing"),
)


class Bot(Table):
    """What sets one bot, numbered from 1, apart from its side. It takes any key of a side but `count`."""

    health: Size = Field(default=100, description="At the start, and the most.")
    armour: Amount = Field(default=0, description="At the start.")
    radius: Size = Field(default=8, description="Of a body. Reach, sidesteps and spacing scale with it.")
    speed: Size = Field(default=60, description="Top speed, in lengths a second. Scales with the body.")
    turn_rate: Size = Field(default=687.55, description="Degrees a second that the eyes and gun can turn.")
    field_of_view: Annotated[Size, Field(le=360)] = Field(
        default=180, description="Degrees, from edge to edge."
    )
    view_distance: Amount = Field(default=LARGEST, description="How far a bot sees.")
    hearing: Amount = Field(default=1, description="Multiplies each weapon's sound_range. 0 is deaf.")
    feels_hits: Switch = Field(default=True, description="Whether a hit tells it the shooter's direction.")
    memory: Seconds = Field(default=5, description="Seconds until a bot, or an empty spot, is forgotten.")
    targeting: Annotated[Literal["visible", "nearest"], BeforeValidator(lower)] = Field(
        default="visible", description='It prefers an enemy that is "visible", or takes the "nearest".'
    )
    reaction_time: Seconds = Field(default=0.2, description="Seconds from seeing a target to firing.")
    aim_persistence: Seconds = Field(default=1, description="Seconds the gun stays on a target out of view.")
    aim_tolerance: Annotated[Size, Field(le=180)] = Field(
        default=11.46, description="Fires when within this many degrees."
    )
    aim_noise: Annotated[Amount, Field(le=90)] = Field(
        default=0, description="Most degrees that a shot strays, either way."
    )
    skill: Skill = Field(default="perfect", description='Or worse: "expert", "skilled", "average", "novice".')
    collects_items: Switch = Field(default=True, description="Whether it notices and takes items.")
    knows_items: Switch = Field(default=False, description="Whether it knows of items without seeing them.")
    share: Switch | None = Field(default=None, description="In place of radio.share, for what it senses.")
    loadout: dict[str, Rounds] = Field(
        default={}, min_length=1, description='Weapons at the start, with rounds or "unlimited". Required.'
    )

    start: Starts = Field(default=(), description="A marker or [x, y], or a list to draw one from each game.")
    facing: Facing | None = Field(
        default=None, description="At the start: degrees clockwise from the right, or a place to face."
    )
    sideways_speed: Share = Field(default=1, description="The share of its speed, square to its facing.")
    backward_speed: Share = Field(default=1, description="The share of its speed, against its facing.")
    crouch_speed: Share = Field(default=0.5, description="The share of its speed that is left when crouched.")
    acceleration: Amount = Field(default=0, description="Most speed gained in a second. 0 for no limit.")
    footstep_range: Amount = Field(
        default=0, description="How far it is heard at top speed, unless crouched."
    )
    moving_spread: Angle = Field(default=0, description="Degrees added to aim_noise at top speed.")
    suppressed_spread: Angle = Field(default=0, description="Degrees added to aim_noise by a near miss.")
    suppression_time: Period = Field(default=1, description="Seconds for which a near miss does that.")
    settling_spread: Angle = Field(default=0, description="Degrees added to aim_noise as a target appears.")
    settling_time: Period = Field(default=1, description="Seconds in view over which those fade to nothing.")
    notice_time: Seconds = Field(default=0, description="Seconds to notice a far enemy. 0 notices at once.")
    search_time: Seconds = Field(
        default=20, description="Seconds that it stays alert once it loses an enemy."
    )
    most_firing: Count = Field(
        default=0, ge=0, le=MAX_BOTS, description="Of its side, at one enemy at once. 0 for no limit."
    )
    recovery: Amount = Field(
        default=0, description="Health that returns each second, once unhurt for a while."
    )
    recovery_delay: Seconds = Field(default=4, description="Seconds unhurt until it does.")

    @property
    def has_encounter_keys(self) -> bool:
        return any(getattr(self, key) != Bot.model_fields[key].default for key in ENCOUNTER_KEYS)

    def changes(self) -> dict[str, Any]:
        return {key: value for key, value in self if key in self.model_fields_set}


class Side(Bot):
    """A team of bots."""

    count: Count = Field(default=1, ge=1, le=MAX_BOTS, description="Bots on this side.")
    agents: dict[str, Bot] = Field(default={}, description="What sets single bots apart, by number.")

    @property
    def members(self) -> list[Bot]:
        apart = (self.agents.get(str(number)) for number in range(1, self.count + 1))
        return [self if bot is None else self.model_copy(update=bot.changes()) for bot in apart]

    @property
    def healths(self) -> list[float]:
        """The members' in any order, without making each of them."""
        apart = [bot.health for bot in self.agents.values() if "health" in bot.model_fields_set]
        return apart + [self.health] * (self.count - len(apart))

    @property
    def largest_radius(self) -> float:
        return max(bot.radius for bot in self.members)

    @field_serializer("agents")
    def _only_changes(self, agents: dict[str, Bot]) -> dict[str, Any]:
        return {number: bot.changes() for number, bot in agents.items()}

    @model_validator(mode="after")
    def _complete(self) -> Self:
        for number in self.agents.keys() - set(map(str, range(1, self.count + 1))):
            raise ValueError(f"agents.{number} is not one of its bots, which are numbered 1 to {self.count}")
        if not self.loadout:
            raise ValueError('it needs a loadout, as in loadout = { blaster = "unlimited" }')
        return self
