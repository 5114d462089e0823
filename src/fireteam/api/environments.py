"""Environments for reinforcement learning."""

from typing import TYPE_CHECKING

from fireteam.api.squads import SquadLike, player_of
from fireteam.bridges.batched import BatchedEnv
from fireteam.core.errors import InputError, amount, suggest, whole_number
from fireteam.core.limits import MAX_WORLDS
from fireteam.doctrine.teams import DESIRABILITY
from fireteam.scenario.fields import LARGEST
from fireteam.scenario.loading import ScenarioLike, load_scenario

if TYPE_CHECKING:
    from fireteam.bridges.parallel import FireteamEnv


def batched_env(
    scenario: ScenarioLike,
    *,
    worlds: int = 64,
    side: str | None = None,
    against: SquadLike = DESIRABILITY,
    step_seconds: float = 0.5,
    shaping: float = 1.0,
) -> BatchedEnv:
    """Many games in which you act for one side, by default the first. docs/learning.md has the details."""
    rules = load_scenario(scenario)
    side = next(iter(rules.sides)) if side is None else side
    if side not in rules.sides:
        raise InputError(f"The scenario has no side '{side}'. {suggest(str(side), rules.sides)}")
    return BatchedEnv(
        rules,
        whole_number("worlds", worlds, 1, MAX_WORLDS),
        side,
        player_of(against, rules),
        amount("step_seconds", step_seconds, LARGEST),
        amount("shaping", shaping, LARGEST),
    )


def parallel_env(
    scenario: ScenarioLike,
    *,
    side: str | None = None,
    against: SquadLike = DESIRABILITY,
    step_seconds: float = 0.5,
    shaping: float = 1.0,
) -> "FireteamEnv":
    """One such game at a time, as a PettingZoo `ParallelEnv`."""
    try:
        from fireteam.bridges.parallel import FireteamEnv
    except ModuleNotFoundError as error:
        raise InputError(
            f"parallel_env needs {error.name}. In Fireteam's folder, run: pip install '.[rl]'"
        ) from None
    return FireteamEnv(
        batched_env(
            scenario, worlds=1, side=side, against=against, step_seconds=step_seconds, shaping=shaping
        )
    )
