"""What a brain of your own can ask for. All of it works in plain Python and under `numba.njit`."""

from typing import NamedTuple

from fireteam.bot.belief import ARMOUR_PACK, HEALTH_PACK, NONE
from fireteam.bot.intent import GoalKind
from fireteam.jit.decorators import users_kernel

__all__ = [
    *("ARMOUR", "HEALTH", "Intent"),
    *("attack", "explore", "fetch", "move_to", "scan", "wait", "with_target", "with_weapon"),
]

# An item's kind is one of these, or the number of the weapon that it holds.
HEALTH = HEALTH_PACK
ARMOUR = ARMOUR_PACK


class Intent(NamedTuple):
    """Make one with the functions of this module. Its fields are private."""

    goal: int
    kind: int
    x: float
    y: float
    target: int
    weapon: int
    mode: int


@users_kernel
def _plain(goal: GoalKind, kind: int, x: float, y: float) -> Intent:
    return Intent(goal.value, kind, x, y, NONE, NONE, 0)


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
    return Intent(intent.goal, intent.kind, intent.x, intent.y, int(bot), intent.weapon, intent.mode)


@users_kernel
def with_weapon(intent: Intent, weapon: int, mode: int = 0) -> Intent:
    """The same goal, with this weapon for as long as it has rounds."""
    return Intent(intent.goal, intent.kind, intent.x, intent.y, intent.target, int(weapon), int(mode))
