"""Environments for reinforcement learning."""

from typing import TYPE_CHECKING

from fireteam.core.errors import InputError, amount, whole_number
from fireteam.core.limits import MAX_WORLDS
from fireteam.envs.batched import BatchedEnv
from fireteam.players import SquadLike, player_of, usual
from fireteam.scenario.fields import LARGEST
from fireteam.scenario.loading import ScenarioLike, load_scenario

if TYPE_CHECKING:
    from fireteam.envs.parallel import FireteamEnv


def batched_env(
    scenario: ScenarioLike,
    *,
    worlds: int = 64,
    side: str | None = None,
    against: SquadLike | None = None,
    step_seconds: float = 0.5,
    shaping: float = 1.0,
) -> BatchedEnv:
    """Many games in which you act for one side, by default the first. docs/learning.md has the details."""
    scenario = load_scenario(scenario, side=side)
    return BatchedEnv(
        scenario,
        whole_number("worlds", worlds, 1, MAX_WORLDS),
        scenario.side_name,
        player_of(usual(against, scenario), scenario),
        amount("step_seconds", step_seconds, LARGEST),
        amount("shaping", shaping, LARGEST),
    )


def parallel_env(
    scenario: ScenarioLike,
    *,
    side: str | None = None,
    against: SquadLike | None = None,
    step_seconds: float = 0.5,
    shaping: float = 1.0,
) -> "FireteamEnv":
    """One such game at a time, as a PettingZoo `ParallelEnv`."""
    try:
        from fireteam.envs.parallel import FireteamEnv
    except ModuleNotFoundError as error:
        raise InputError(
            f"parallel_env needs {error.name}. In Fireteam's folder, run: pip install '.[rl]'"
        ) from None
    return FireteamEnv(
        batched_env(
            scenario, worlds=1, side=side, against=against, step_seconds=step_seconds, shaping=shaping
        )
    )
