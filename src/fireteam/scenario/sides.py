"""The schema of a scenario's sides and bots."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_serializer, model_validator

from fireteam.core.limits import MAX_BOTS
from fireteam.scenario.fields import LARGEST, Amount, Count, Rounds, Seconds, Size, Switch, Table, lower

# What each adds to aim_noise and to reaction_time.
SKILLS = {"novice": (9, 0.4), "average": (6, 0.3), "skilled": (4, 0.2), "expert": (2, 0.1), "perfect": (0, 0)}
Skill = Annotated[Literal["novice", "average", "skilled", "expert", "perfect"], BeforeValidator(lower)]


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
    loadout: dict[str, Rounds] = Field(
        default={}, min_length=1, description='Weapons at the start, with rounds or "unlimited". Required.'
    )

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
