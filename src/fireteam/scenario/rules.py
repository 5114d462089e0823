"""A scenario as kernels read it: in ticks and radians, and known to every bot."""

from enum import IntEnum
from typing import Annotated

from fireteam.bot.belief import NONE
from fireteam.bot.objective import Objective
from fireteam.core.limits import MAX_BOTS, MAX_WEAPONS
from fireteam.jit.decorators import kernel
from fireteam.jit.lanes import members
from fireteam.jit.records import Array, Record

# Goes up whenever a change makes any game end differently.
RULES_VERSION = 2

# The weapon-choice table has a row for each step of distance and a column for each step of ammunition.
DISTANCE_STEPS = 60
ROUNDS_STEPS = 50

MODES = 2

# A bot's strengths have a row for each mode of each weapon, then one for the better of the two.
BEST_MODE = MODES
STRENGTH_ROWS = MODES + 1
STRENGTH_STEPS = 12


class Scoring(IntEnum):
    """What earns a side points."""

    NONE = 0
    KILLS = 1
    HOLDING = 2  # Each tick for which it has the objective's place to itself.
    REACHING = 3  # Each tick of an unbroken stay in that place, for a side that does not defend it.


class ModeRules(Record):
    interval_ticks: float
    speed: float  # 0 for a shot that lands at once.
    damage: float
    pellets: int
    spread: float
    blast_damage: float
    blast_radius: float
    sound_range: float
    farthest: float  # Infinite for no limit, like the next.
    effective_range: float
    rounds: int
    pierces: bool


class WeaponRules(Record):
    pickup_rounds: int  # 0 for a weapon that is never found lying around.
    most_rounds: int
    respawn_ticks: int
    magazine: int
    reload_ticks: int
    fuse_ticks: int
    mode_count: int
    modes: Annotated[Array[ModeRules], MODES]


class ScoreTable(Record):
    scores: Annotated[Array[float], (DISTANCE_STEPS + 1) * (ROUNDS_STEPS + 1)]


class Strengths(Record):
    """Damage a second at each step of distance."""

    rates: Annotated[Array[float], MAX_WEAPONS * STRENGTH_ROWS * (STRENGTH_STEPS + 1)]


class Profile(Record):
    """One bot's body, senses and skill."""

    side: int
    side_start: int  # A side's bots are numbered from side_start up to, but not including, side_end.
    side_end: int
    radius: float
    speed: float
    health: float
    armour: float
    turn_cosine: float
    turn_sine: float
    aim_cosine: float
    aim_noise: float
    view_cosine: float
    view_distance: float
    hearing: float
    memory_ticks: int
    reaction_ticks: int
    persistence_ticks: int
    collects_items: bool
    knows_items: bool
    feels_hits: bool
    prefers_visible: bool
    shares: bool  # What it senses, with its side.
    sideways_pace: float  # This and the next three are shares of its speed.
    backward_pace: float
    crouched_pace: float
    slowest_pace: float  # That it can be held to while it walks.
    acceleration: float  # Infinite for no limit.
    footstep_range: float
    moving_spread: float
    suppressed_spread: float
    suppression_ticks: int
    settling_spread: float
    settling_ticks: int
    notice_ticks: float
    search_ticks: int
    most_firing: int
    recovery: float  # Health a tick.
    recovery_delay: int
    graph: int  # The level's routes for a body of its size.
    first_weapon: int
    rounds: Annotated[Array[int], MAX_WEAPONS]
    spends_rounds: Annotated[Array[int], MAX_WEAPONS]  # 0 where ammunition is unlimited.


class Rules(Record):
    bot_count: int
    side_count: int
    weapon_count: int
    scoring: int
    points_in_a_score: int
    winning_points: int
    respawn_ticks: int  # NEVER if the fallen stay down.
    random_starts: bool
    has_safe_spawns: bool
    has_strengths: bool
    has_recovery: bool
    is_encounter: bool  # Otherwise nothing of stance, gait, awareness or fairness is worked out.
    grenades: int  # The mask of the weapon that is thrown, or 0.
    objective: Objective  # As a game begins.
    armour_absorbs: float
    armour_pickup: float
    most_armour: float  # 0 in a game without armour.
    armour_respawn_ticks: int
    tick_limit: int
    think_ticks: int
    cover_exposure: float
    friendly_fire: bool
    both_fall_wins: bool
    radio_ticks: int
    radio_delay: int
    radio_loss: float
    strength_steps_per_length: float
    placed_kinds: int  # A bit for each kind of item that lies on the level.
    pack_health: float
    pack_respawn_ticks: int
    far_distance: float  # The last row of a score table.
    weapons: Annotated[Array[WeaponRules], MAX_WEAPONS]
    profiles: Annotated[Array[Profile], MAX_BOTS]
    tables: Annotated[Array[ScoreTable], MAX_WEAPONS * MODES]
    strengths: Annotated[Array[Strengths], MAX_BOTS]  # Measured only for a game whose brains need them.


@kernel
def side_mask(profile: Profile) -> int:
    """A bit for the bot, and one for each ally."""
    return (1 << profile.side_end) - (1 << profile.side_start)


@kernel
def enemy_mask(rules: Rules, profile: Profile) -> int:
    return ((1 << rules.bot_count) - 1) & ~side_mask(profile)


@kernel
def is_thrown(rules: Rules, weapon: int) -> bool:
    return (rules.grenades >> weapon) & 1 != 0


@kernel
def grenade_of(rules: Rules) -> int:
    """The weapon that is thrown, or NONE."""
    for weapon in members(rules.grenades):
        return weapon
    return NONE
