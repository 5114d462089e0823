"""What a brain of your own can ask for. All of it works in plain Python and under `numba.njit`."""

from typing import NamedTuple

from fireteam.bot.awareness import Awareness
from fireteam.bot.belief import ARMOUR_PACK, HEALTH_PACK, NONE
from fireteam.bot.intent import GoalKind, Manner, SpotWish
from fireteam.jit.decorators import users_kernel

__all__ = [
    *("ARMOUR", "HEALTH", "Intent"),
    *("attack", "explore", "fetch", "move_to", "scan", "wait", "with_target", "with_weapon"),
    *("CALM", "FIGHTING", "SEARCHING", "SUSPICIOUS"),
    *("fight", "hold", "investigate", "patrol", "peek", "play_objective", "reload", "search", "suppress"),
    *("take_cover", "throw", "kept_for", "with_manner", "with_spot"),
    *("APART", "COVERED", "CUTS_OFF", "FLANKS_ENEMY", "SEES_ENEMY"),
    *("AT_ALLIES_TARGET", "AT_NEAREST", "AT_THREAT", "AT_WEAKEST", "CROUCHED", "HOLDING_FIRE", "UNSEEN"),
]

# An item's kind is one of these, or the number of the weapon that it holds.
HEALTH = HEALTH_PACK
ARMOUR = ARMOUR_PACK

# The values of `belief.awareness`.
CALM = Awareness.CALM.value
SUSPICIOUS = Awareness.SUSPICIOUS.value
FIGHTING = Awareness.FIGHTING.value
SEARCHING = Awareness.SEARCHING.value

# Wishes for `with_spot`, to be joined by `|`.
COVERED = SpotWish.COVERED.value
SEES_ENEMY = SpotWish.SEES_ENEMY.value
FLANKS_ENEMY = SpotWish.FLANKS_ENEMY.value
CUTS_OFF = SpotWish.CUTS_OFF.value
APART = SpotWish.APART.value

# Manners for `with_manner`, likewise. They lie above the wishes' bits, so that a mix-up can be refused.
MANNER_SHIFT = len(SpotWish)
UNSEEN = Manner.UNSEEN << MANNER_SHIFT
CROUCHED = Manner.CROUCHED << MANNER_SHIFT
HOLDING_FIRE = Manner.HOLDING_FIRE << MANNER_SHIFT
AT_NEAREST = Manner.AT_NEAREST << MANNER_SHIFT
AT_WEAKEST = Manner.AT_WEAKEST << MANNER_SHIFT
AT_THREAT = Manner.AT_THREAT << MANNER_SHIFT
AT_ALLIES_TARGET = Manner.AT_ALLIES_TARGET << MANNER_SHIFT


class Intent(NamedTuple):
    """Make one with the functions of this module. Its fields are private."""

    goal: int
    kind: int  # Of item, or the number of a route.
    x: float
    y: float
    target: int
    weapon: int
    mode: int
    wishes: int
    distance: float
    manners: int
    seconds: float


@users_kernel
def _plain(goal: GoalKind, kind: int, x: float, y: float) -> Intent:
    return Intent(goal.value, kind, x, y, NONE, NONE, 0, 0, 0.0, 0, 0.0)


@users_kernel
def attack() -> Intent:
    """Circle the target if it is in view, else hunt it, else explore."""
    return _plain(GoalKind.ATTACK, NONE, 0.0, 0.0)


@users_kernel
def explore() -> Intent:
    return _plain(GoalKind.EXPLORE, NONE, 0.0, 0.0)


@users_kernel
def wait() -> Intent:
    return _plain(GoalKind.WAIT, NONE, 0.0, 0.0)


@users_kernel
def scan() -> Intent:
    """Stand still and look around."""
    return _plain(GoalKind.SCAN, NONE, 0.0, 0.0)


@users_kernel
def move_to(x: float, y: float) -> Intent:
    """Go as near as the level allows, and stay."""
    return _plain(GoalKind.MOVE_TO, NONE, float(x), float(y))


@users_kernel
def fetch(kind: int) -> Intent:
    """Get the nearest item of a kind, or explore for one."""
    return _plain(GoalKind.GET_ITEM, int(kind), 0.0, 0.0)


@users_kernel
def with_target(intent: Intent, bot: int) -> Intent:
    """The same goal, with another enemy in memory as the target."""
    goal, kind, x, y, _, weapon, mode, wishes, distance, manners, seconds = intent
    return Intent(goal, kind, x, y, int(bot), weapon, mode, wishes, distance, manners, seconds)


@users_kernel
def with_weapon(intent: Intent, weapon: int, mode: int = 0) -> Intent:
    """The same goal, with this weapon for as long as it has rounds."""
    goal, kind, x, y, target, _, _, wishes, distance, manners, seconds = intent
    return Intent(goal, kind, x, y, target, int(weapon), int(mode), wishes, distance, manners, seconds)


# All that follows needs an encounter.


@users_kernel
def take_cover() -> Intent:
    """Get out of the enemy's sight, duck, and reload."""
    return _plain(GoalKind.TAKE_COVER, NONE, 0.0, 0.0)


@users_kernel
def peek(x: float, y: float) -> Intent:
    """Fire from there, and duck when fired on."""
    return _plain(GoalKind.PEEK, NONE, float(x), float(y))


@users_kernel
def suppress(x: float, y: float) -> Intent:
    """Fire from there, at the enemy or at where it just was."""
    return _plain(GoalKind.SUPPRESS, NONE, float(x), float(y))


@users_kernel
def hold(x: float, y: float) -> Intent:
    """Stay there and watch the approach. Duck only to reload."""
    return _plain(GoalKind.HOLD, NONE, float(x), float(y))


@users_kernel
def fight() -> Intent:
    """Dodge and choose targets and weapons as the influence brain does, else attack."""
    return _plain(GoalKind.FIGHT, NONE, 0.0, 0.0)


@users_kernel
def investigate() -> Intent:
    """Go to the latest clue and look round, then search."""
    return _plain(GoalKind.INVESTIGATE, NONE, 0.0, 0.0)


@users_kernel
def search() -> Intent:
    """Look over the ground that the side has not seen lately."""
    return _plain(GoalKind.SEARCH, NONE, 0.0, 0.0)


@users_kernel
def patrol(route: int) -> Intent:
    """Walk a route, round and round. The level's routes are numbered from 0, in order of name."""
    return _plain(GoalKind.PATROL, int(route), 0.0, 0.0)


@users_kernel
def throw() -> Intent:
    """Throw a grenade at the target if `belief.can_throw`, else attack."""
    return _plain(GoalKind.THROW, NONE, 0.0, 0.0)


@users_kernel
def reload() -> Intent:
    """Stand still and fill the magazine."""
    return _plain(GoalKind.RELOAD, NONE, 0.0, 0.0)


@users_kernel
def play_objective() -> Intent:
    """Guard the zone or take it. With none, hold or hunt."""
    return _plain(GoalKind.PLAY_OBJECTIVE, NONE, 0.0, 0.0)


@users_kernel
def with_spot(intent: Intent, wishes: int, distance: float = 0.0) -> Intent:
    """The same goal, at the spot near its place that best suits some wishes.

    A `distance` above 0 is one more wish: that the spot be about so far from the enemy.
    """
    goal, kind, x, y, target, weapon, mode, _, _, manners, seconds = intent
    return Intent(goal, kind, x, y, target, weapon, mode, int(wishes), float(distance), manners, seconds)


@users_kernel
def with_manner(intent: Intent, manners: int) -> Intent:
    """The same goal, in these manners as well as any that it has."""
    goal, kind, x, y, target, weapon, mode, wishes, distance, had, seconds = intent
    return Intent(goal, kind, x, y, target, weapon, mode, wishes, distance, had | int(manners), seconds)


@users_kernel
def kept_for(intent: Intent, seconds: float) -> Intent:
    """The same goal. The bot keeps to it for so long, and its brain is not asked meanwhile."""
    goal, kind, x, y, target, weapon, mode, wishes, distance, manners, _ = intent
    return Intent(goal, kind, x, y, target, weapon, mode, wishes, distance, manners, float(seconds))
