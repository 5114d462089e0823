"""The scenario file's schema. Its descriptions are the comments that `fireteam new` prints."""

import math
from functools import partial
from statistics import median_low
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from fireteam.bot.belief import ARMOUR_PACK, HEALTH_PACK
from fireteam.core.errors import suggest
from fireteam.core.limits import MAX_WEAPONS
from fireteam.level.floorplan import FloorPlan
from fireteam.scenario.fields import (
    ARMOUR_KIND,
    HEALTH_KIND,
    Amount,
    Count,
    Period,
    Seconds,
    Share,
    Size,
    Switch,
    Table,
    Word,
    lower,
    ticks,
)
from fireteam.scenario.levels import LevelTable, load_plan, with_map_inside
from fireteam.scenario.objectives import OBJECTIVES, ObjectiveKind, endings
from fireteam.scenario.opponents import FORMAT_1_OPPONENT, OPPONENTS, PLAYERS
from fireteam.scenario.rules import Scoring
from fireteam.scenario.scaling import with_scaled_defaults, with_values
from fireteam.scenario.sides import Bot, Side
from fireteam.scenario.weapons import ChoiceDistances, Weapon, node_word

FORMAT_VERSION = 2


def migrated(tables: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had one opponent for every scenario. Only that format could leave out its number."""
    if type(version := tables.get("format", 1)) is int and version == 1:
        return {"opponent": FORMAT_1_OPPONENT} | tables | {"format": FORMAT_VERSION}
    return tables


class GameTable(Table):
    """How a game is played and won."""

    end: Word = Field(default="elimination", description=f"What decides it: {endings()}.")
    side: Word = Field(default="", description="The side that a SQUAD plays, if not the first.")
    defender: Word = Field(default="", description="The side that wins when time runs out, if one does.")
    time_limit: Period = Field(description="Seconds. The engine counts 60 ticks to each.")
    score_limit: Size | None = Field(default=None, description="Kills, or seconds in the zone, that win.")
    reach_time: Seconds = Field(default=0, description='With end = "reach": seconds to stay there unbroken.')
    respawn: Seconds | None = Field(default=None, description="Seconds until the fallen return, if they do.")
    random_starts: Switch = Field(default=False, description="Whether each bot starts at a random spawn.")
    safe_spawns: Switch = Field(
        default=False, description="Whether the fallen return near allies and far from enemies."
    )
    zone_radius: Size = Field(default=60, description="In a game that has a zone. Scales with the body.")
    think_interval: Annotated[Period, Field(le=1)] = Field(
        default=0.25, description="Seconds from one decision to the next."
    )
    cover_exposure: Share = Field(
        default=0.5, description="The share of its width that a bot shows when it stands behind low cover."
    )
    friendly_fire: Switch = Field(default=False, description="Whether shots harm allies, or pass through.")
    both_fall: Annotated[Literal["win", "draw"], BeforeValidator(lower)] = Field(
        default="draw", description='For the first side, if all its enemies fall with it: "win" or "draw".'
    )

    @field_validator("end")
    @classmethod
    def _is_an_objective(cls, end: str) -> str:
        if end not in OBJECTIVES:
            raise ValueError(f"there is no '{end}'. {suggest(end, OBJECTIVES)}".rstrip("."))
        return end

    @model_validator(mode="after")
    def _can_end(self) -> Self:
        objective = OBJECTIVES[self.end]
        if not objective.is_scored and self.respawn is not None:
            scored = endings(lambda kind: kind.is_scored)
            raise ValueError(f"nobody is eliminated if the fallen respawn. Set end = {scored}")
        if objective.scoring is Scoring.REACHING and not self.defender:
            raise ValueError(
                f'end = "{self.end}" needs a defender: the side that keeps the others from the zone'
            )
        if objective.has_limit != (self.score_limit is not None):
            limited = endings(lambda kind: kind.has_limit)
            raise ValueError(f"score_limit is needed with end = {limited}, and only then")
        return self


class Radio(Table):
    """What teammates tell each other."""

    share: Switch = Field(
        default=False, description="Whether what one senses of enemies and items reaches all."
    )
    cycle: Seconds = Field(
        default=0, description="Seconds between rounds of sending. The least is think_interval."
    )
    delay: Seconds = Field(default=0, description="Seconds that a message is in the air.")
    loss: Annotated[Amount, Field(le=1)] = Field(
        default=0, description="The share of messages that are lost. 1 is no radio."
    )


class HealthPack(Table):
    """What an item of the kind "health" does."""

    health: Amount = Field(default=50, description="Health restored, up to the bot's own most.")
    respawn: Period = Field(default=10, description="Seconds until it is back.")


class Armour(Table):
    """Armour, and the items of the kind "armour". Without this table, a game has neither."""

    absorbs: Annotated[Amount, Field(le=1)] = Field(
        default=0.5, description="The share of damage that it takes, while it lasts."
    )
    pickup: Amount = Field(default=50, description="In one item.")
    most: Size = Field(default=100, description="That a bot can wear.")
    respawn: Period = Field(default=20, description="Seconds until its item is back.")


class Scenario(Table):
    """A game's validated rules. Get one from `load_scenario`."""

    format: Count = Field(default=FORMAT_VERSION, ge=1, description="The version of this file format.")
    opponent: Word = Field(default=PLAYERS, description="Who plays the other sides, unless --against says.")
    game: GameTable
    radio: Radio = Field(default_factory=Radio)
    level: LevelTable
    health_pack: HealthPack = Field(default_factory=HealthPack)
    armour: Armour | None = None
    sides: dict[str, Side] = Field(min_length=2)
    weapon_choice: ChoiceDistances = Field(default_factory=ChoiceDistances)
    weapons: dict[str, Weapon] = Field(min_length=1, max_length=MAX_WEAPONS)

    @model_validator(mode="before")
    @classmethod
    def _migrate(cls, tables: Any) -> Any:
        return migrated(tables) if isinstance(tables, dict) else tables

    @field_validator("opponent")
    @classmethod
    def _is_built_in(cls, name: str) -> str:
        if name not in OPPONENTS:
            raise ValueError(f"there is no built-in '{name}'. {suggest(name, OPPONENTS)}".rstrip("."))
        return name

    @field_validator("weapons")
    @classmethod
    def _usable_names(cls, weapons: dict[str, Weapon]) -> dict[str, Weapon]:
        taken = {HEALTH_KIND: HEALTH_KIND, ARMOUR_KIND: ARMOUR_KIND}
        for name in weapons:
            word = node_word(name)
            if not word or not name.isprintable() or name != name.strip():
                raise ValueError(
                    f"{name!r} needs a letter or a digit, and no control character or outer space"
                )
            if word in taken:
                raise ValueError(
                    f"'{name}' would share the tactics node get_{word} with '{taken[word]}'. Rename it"
                )
            taken[word] = name
        return weapons

    @model_validator(mode="after")
    def _scale_defaults(self) -> Self:
        scaled = partial(with_scaled_defaults, radius=self.usual_radius)

        def audible(weapon: Weapon) -> Weapon:
            second = weapon.second and scaled(weapon.second, ("sound_range",))
            return with_values(scaled(weapon, ("sound_range",)), {"second": second})

        vars(self).update(
            game=scaled(self.game, ("zone_radius",)),
            sides={name: scaled(side, ("speed",)) for name, side in self.sides.items()},
            weapon_choice=scaled(self.weapon_choice, ("close", "medium", "far")),
            weapons={name: audible(weapon) for name, weapon in self.weapons.items()},
        )
        return self

    @model_validator(mode="after")
    def _has_its_side(self) -> Self:
        for name in (self.side_name, self.game.defender or self.side_name):
            if name not in self.sides:
                raise ValueError(f"there is no side '{name}'. {suggest(name, self.sides)}".rstrip("."))
        vars(self).update(game=self.told_from(self.side_name).game)
        return self

    def told_from(self, side: str) -> Self:
        """The same games, with another side as its own. The first side is always written as no side."""
        game = self.game.model_copy(update={"side": "" if side == next(iter(self.sides)) else side})
        return self.model_copy(update={"game": game})

    @property
    def objective(self) -> ObjectiveKind:
        return OBJECTIVES[self.game.end]

    @property
    def side_name(self) -> str:
        """Of its own side: the one that a squad plays, and from which results are told."""
        return self.game.side or next(iter(self.sides))

    @property
    def own_side(self) -> Side:
        return self.sides[self.side_name]

    @property
    def other_sides(self) -> list[str]:
        return [name for name in self.sides if name != self.side_name]

    @property
    def own_bots(self) -> range:
        return self.bots_of(self.side_name)

    @property
    def other_bots(self) -> list[int]:
        return [bot for side in self.other_sides for bot in self.bots_of(side)]

    def bots_of(self, side: str) -> range:
        """Their numbers. Bots are numbered from 0, side by side."""
        counts = [each.count for each in self.sides.values()]
        first = sum(counts[: list(self.sides).index(side)])
        return range(first, first + self.sides[side].count)

    @property
    def bots(self) -> list[Bot]:
        return [bot for side in self.sides.values() for bot in side.members]

    @property
    def full_health(self) -> tuple[float, float]:
        """Of its own side, and of all the others."""
        others = (health for name in self.other_sides for health in self.sides[name].healths)
        return math.fsum(self.own_side.healths), math.fsum(others)

    @property
    def grenade(self) -> str | None:
        """The name of the weapon that is thrown."""
        return next((name for name, weapon in self.weapons.items() if weapon.fuse), None)

    @property
    def has_low_cover(self) -> bool:
        return len(self.plan.cover.segments) > 0

    @property
    def is_encounter(self) -> bool:
        """Whether it uses any rule of docs/encounters.md that the engine has to attend to on each tick."""
        has_keys = any(bot.has_encounter_keys for bot in self.bots)
        return bool(has_keys or self.has_low_cover or self.grenade or self.game.defender)

    @property
    def radio_ticks(self) -> int:
        """The radio's cycle, as a whole number of thinks."""
        think = ticks(self.game.think_interval, least=1)
        return think * math.ceil(ticks(self.radio.cycle, least=1) / think)

    @property
    def largest_radius(self) -> float:
        return max(bot.radius for bot in self.bots)

    @property
    def usual_radius(self) -> float:
        """The median, so that one giant among the bots does not set the game's scale."""
        return median_low(bot.radius for bot in self.bots)

    @property
    def item_kinds(self) -> tuple[str, ...]:
        weapons = (name for name, weapon in self.weapons.items() if weapon.pickup_rounds > 0)
        return (HEALTH_KIND, *([ARMOUR_KIND] if self.armour else []), *weapons)

    @property
    def makes_up_items(self) -> bool:
        """Whether the level is given some of every kind, for want of any that the scenario knows.

        An encounter with no weapons to find needs none, and its bots must not learn to count on health packs.
        """
        if self.level.items is not None or any(item.label in self.item_kinds for item in self.plan.items):
            return False
        return not self.is_encounter or any(kind in self.weapons for kind in self.item_kinds)

    @property
    def placed_kinds(self) -> frozenset[str]:
        """The kinds of item that lie on the level."""
        kinds = frozenset(self.item_kinds)
        return kinds if self.makes_up_items else kinds.intersection(item.label for item in self.plan.items)

    @property
    def kind_names(self) -> dict[int, str]:
        """By the engine's number for each kind of item."""
        return dict(enumerate(self.weapons)) | {HEALTH_PACK: HEALTH_KIND, ARMOUR_PACK: ARMOUR_KIND}

    @property
    def plan(self) -> FloorPlan:
        return load_plan(self.level, self.largest_radius, self.item_kinds, tuple(self.sides))

    def self_contained(self) -> Self:
        """A copy that plays the same games and needs no map file."""
        level = with_map_inside(self.level, self.largest_radius, self.item_kinds, tuple(self.sides))
        return self.model_copy(update={"level": level})
