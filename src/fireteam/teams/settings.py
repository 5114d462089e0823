"""The schema of a brain's settings, and of maneuvers and formations."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from fireteam.core.limits import MAX_BOTS
from fireteam.scenario.fields import LARGEST, Amount, Count, Period, Size, Switch, Table, Word, lower
from fireteam.teams.records import MAX_GROUPS, MAX_HORIZON, MAX_PHASES

Signed = Annotated[float, Field(ge=-LARGEST, le=LARGEST, strict=True)]
Offset = tuple[Signed, Signed]
CueName = Literal["time", "in_place", "engaged", "clear", "ahead", "behind", "near", "far"]


class _Settings(Table):
    model_config = ConfigDict(validate_default=True)  # So that 4 and 4.0 are stored alike.


def _brain_name(value: Any) -> Any:
    """A file's name keeps its letter case."""
    return value if isinstance(value, str) and "." in value else lower(value)


class Thresholds(_Settings):
    """A temperament. TI is counted in shares of the bot's own full health."""

    retreat_below: Signed = Field(description="The TI under which it retreats.")
    pursue_above: Signed = Field(description="The TI over which it presses its target, in view or not.")
    assist_below: Signed = Field(description="A friend's TI under which it goes to help.")
    crowded_above: Signed = Field(description="The TI over which it moves away from friends at its elbow.")
    greed: Amount = Field(
        description="What an item must gain, for each second's walk, to be fetched in a fight."
    )
    caution: Amount = Field(description="The weight of damage taken, where damage dealt has 1.")
    closing: Size = Field(description="The pull toward the target.")
    pressing: Amount = Field(default=0, description="What is added to that while it presses.")
    cohesion: Amount = Field(description="The pull toward friends.")
    weaving: Amount = Field(description="The pull to keep dodging to the side that it has drawn.")
    alarm: Amount = Field(description="The influence of those aiming at it, from which it dodges slow shots.")
    restlessness: Amount = Field(description="Times a second that it changes that side.")
    thrift: Amount = Field(
        description="The share of its best firepower under which a weapon's rounds are saved."
    )
    hoarding: Amount = Field(
        description="The worth of a weapon that it does not need, as a share of its strength."
    )


class Brain(_Settings):
    """One agent's brain. Only `biases` counts for desirability, and nothing else for tactics."""

    brain: Annotated[str, BeforeValidator(_brain_name)] = Field(
        default="influence", description="desirability, influence, command, a stand-in, or a .squad file."
    )
    temperament: Word = Field(default="bold", description="A shipped one, or one of the file's own.")
    target: Annotated[Literal["weakest", "strongest", "threat"], BeforeValidator(lower)] = Field(
        default="weakest", description='By TI, the "weakest" or "strongest" enemy, or the greatest "threat".'
    )
    style: Annotated[Literal["mixed", "authoritarian"], BeforeValidator(lower)] = Field(
        default="mixed",
        description='Of command. In "mixed", a bot replaces a target that it cannot shoot at.',
    )
    reports: Annotated[Literal["team", "controller"], BeforeValidator(lower)] = Field(
        default="team",
        description='Who hears a report: the "team", or as in the paper the "controller" alone.',
    )
    timed: Switch = Field(
        default=True, description="Whether orders carry a time to act, so that all go together."
    )
    maneuver: Word = Field(default="focus_fire", description="What it orders as a controller.")
    span: Period = Field(default=4, description="Seconds for which a controller keeps to its choice.")
    horizon: Annotated[Count, Field(ge=1, le=MAX_HORIZON)] = Field(
        default=4, description="In learning, the spans over which a choice is scored."
    )
    biases: dict[str, Amount] = Field(
        default={},
        description="Of desirability: fixed weights for health, explore, attack and weapons. The rest are 1.",
    )


class Formation(_Settings):
    """Places around a point, as [ahead, right] in spacings."""

    slots: tuple[Offset, ...] = Field(
        min_length=1, max_length=MAX_BOTS, description="In the order of filling."
    )
    repeat: Offset = Field(default=(-1, 0), description="The shift of each further set, for a larger group.")
    growth: Amount = Field(default=0, description="How much larger each further set is than the last.")


class Group(_Settings):
    """A part of the team, and where it goes."""

    share: Size = Field(default=1, description="Its size beside the other groups, rounded up.")
    formation: Word = Field(default="line", description="A shipped one, or one of the file's own.")
    spacing: Amount = Field(default=5, description="Between slots, in body radii.")
    anchor: Annotated[Literal["target", "enemies", "team"], BeforeValidator(lower)] = Field(
        default="target",
        description='The "target", or the middle of the "enemies" or the "team".',
    )
    distance: Signed = Field(default=0, description="From the anchor toward the team's rear, in body radii.")
    bearing: Annotated[Signed, Field(ge=-180, le=180)] = Field(
        default=0, description="Degrees round the anchor, to the team's left."
    )
    urgency: Size = Field(
        default=1, description="The pull of its slots. Under 1, each bot weighs it against the fight."
    )
    nerve: Signed = Field(
        default=0, description="What is added to a member's TI before it thinks of retreat."
    )
    needs_sight: Switch = Field(default=True, description="Whether no wall may hide a slot from the anchor.")
    greed: Amount = Field(default=0.06, description="What an item must be worth for a bot to be sent for it.")
    fire: Annotated[Literal["focus", "free"], BeforeValidator(lower)] = Field(
        default="focus", description='The controller names targets ("focus"), or each picks its own ("free").'
    )
    pick: Annotated[Literal["nearest", "healthiest"], BeforeValidator(lower)] = Field(
        default="nearest", description='Who gets a slot: the "nearest" or the "healthiest" member.'
    )


class Phase(_Settings):
    """A step of a maneuver. The first is where it begins."""

    phase: Word = Field(default="go", description="Its name.")
    groups: tuple[Group, ...] = Field(min_length=1, max_length=MAX_GROUPS, description="Who goes where.")
    until: dict[Annotated[CueName, BeforeValidator(lower)], Word] = Field(
        default={}, description="For each cue, the phase that it leads to. The first that holds counts."
    )
    seconds: Period = Field(default=4, description="After which the cue `time` holds.")
    reach: Amount = Field(default=25, description="Body radii to the target, for the cues `near` and `far`.")
    edge: Annotated[Signed, Field(ge=-1, le=1)] = Field(
        default=0.2,
        description="`ahead` holds with the odds over this, and `behind` with them under minus this.",
    )


def numbers_read_by(cues: Collection[str]) -> list[str]:
    """The keys of a phase that count for these cues."""
    readers = {"seconds": {"time"}, "edge": {"ahead", "behind"}, "reach": {"near", "far"}}
    return [key for key, names in readers.items() if names & set(cues)]


def _has_phases(parts: Any) -> bool:
    return isinstance(parts, list | tuple) and any(
        isinstance(part, Phase) or (isinstance(part, dict) and part.keys() & Phase.model_fields.keys())
        for part in parts
    )


def _as_phases(parts: Any) -> Any:
    """A list of groups is short for one phase."""
    return parts if _has_phases(parts) else [{"groups": parts}]


Maneuver = Annotated[
    tuple[Phase, ...], Field(min_length=1, max_length=MAX_PHASES), BeforeValidator(_as_phases)
]


class Playbook(_Settings):
    temperaments: dict[str, Thresholds] = Field(default={})
    formations: dict[str, Formation] = Field(default={})
    maneuvers: dict[str, Maneuver] = Field(default={})
