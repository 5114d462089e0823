"""Environments for reinforcement learning."""

from typing import TYPE_CHECKING

from fireteam.core.errors import InputError, amount, whole_number
from fireteam.core.limits import MAX_WORLDS
from fireteam.envs.batched import RENDER_MODES, BatchedEnv, Terms
from fireteam.match.copying import SharedStage
from fireteam.match.runner import ready_stage
from fireteam.players import SquadLike, player_of, usual
from fireteam.scenario.fields import LARGEST
from fireteam.scenario.loading import ScenarioLike, load_scenario

if TYPE_CHECKING:
    from fireteam.envs.parallel import FireteamEnv

_ALL = "all"
_LONGEST_STEP = 3600


def batched_env(
    scenario: ScenarioLike,
    *,
    worlds: int = 64,
    side: str | None = None,
    against: SquadLike | None = None,
    step_seconds: float = 0.5,
    shaping: float = 1.0,
    render_mode: str | None = None,
) -> BatchedEnv:
    """Many games in which you act for one side, by default the first, or for "all". See docs/learning.md."""
    if render_mode not in (None, *RENDER_MODES):
        raise InputError(f"render_mode must be None or 'rgb_array', not {render_mode!r}.")
    scenario = load_scenario(scenario)
    is_self_play = isinstance(side, str) and side.lower() == _ALL and _ALL not in scenario.sides
    if is_self_play and against is not None:
        raise InputError('With side="all" you act for every side, so leave `against` out.')
    scenario = load_scenario(scenario, side=None if is_self_play else side)
    terms = Terms(
        whole_number("worlds", worlds, 1, MAX_WORLDS),
        tuple(scenario.sides) if is_self_play else (scenario.side_name,),
        player_of(usual(against, scenario), scenario),
        amount("step_seconds", step_seconds, _LONGEST_STEP),
        amount("shaping", shaping, LARGEST),
        render_mode,
    )
    return BatchedEnv(SharedStage(scenario, ready_stage(scenario)), terms)


def parallel_env(
    scenario: ScenarioLike,
    *,
    side: str | None = None,
    against: SquadLike | None = None,
    step_seconds: float = 0.5,
    shaping: float = 1.0,
    render_mode: str | None = None,
    flat: bool = False,
) -> "FireteamEnv":
    """One such game at a time, as a PettingZoo `ParallelEnv`. With `flat`, the masks are in the infos."""
    if not isinstance(flat, bool):
        raise InputError(f"flat must be True or False, not {flat!r}.")
    try:
        from fireteam.envs.parallel import FireteamEnv
    except ModuleNotFoundError as error:
        raise InputError(
            f"parallel_env needs {error.name}. In Fireteam's folder, run: pip install '.[rl]'"
        ) from None
    return FireteamEnv(
        batched_env(
            scenario,
            worlds=1,
            side=side,
            against=against,
            step_seconds=step_seconds,
            shaping=shaping,
            render_mode=render_mode,
        ),
        flat,
    )
