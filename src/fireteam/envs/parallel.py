"""One world of a batch, as a PettingZoo parallel environment."""

from collections import deque
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from fireteam.core.errors import InputError, whole_number
from fireteam.envs.batched import BatchedEnv, Step
from fireteam.envs.episodes import Episode

if TYPE_CHECKING:
    from fireteam.viewer.replay import Replay

Observations = dict[str, Any]
Infos = dict[str, dict[str, Any]]

_EPISODES_KEPT = 100


class FireteamEnv(ParallelEnv):  # type: ignore[misc]
    """Every agent stays to the end of the game, and gets its result. One that has fallen can only wait."""

    def __init__(self, batch: BatchedEnv, flat: bool) -> None:
        self.metadata = batch.metadata | {"name": "fireteam_v1", "is_parallelizable": True}
        self.render_mode = batch.render_mode
        self.possible_agents = list(batch.agents)
        self.agents: list[str] = []
        self.action_names, self.observation_names = batch.action_names, batch.observation_names
        self.step_seconds, self.policy = batch.step_seconds, batch.policy
        self.episodes: deque[Episode] = deque(maxlen=_EPISODES_KEPT)
        self._batch, self._is_flat = batch, flat
        self.state_space = _box(batch.state().shape[1])
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in batch.agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in batch.agents}

    def _new_observation_space(self) -> Any:
        row, mask = _box(len(self.observation_names)), spaces.MultiBinary(len(self.action_names))
        return row if self._is_flat else spaces.Dict({"observation": row, "action_mask": mask})

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> tuple[Observations, Infos]:
        step = self._batch.reset(seed)
        self.agents = list(self.possible_agents)
        return self._observations(step), self._infos(step)

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if not isinstance(actions, Mapping):
            raise InputError(
                f"actions must be a dict with an action for each agent, not a {type(actions).__name__}."
            )
        if strangers := [agent for agent in actions if agent not in self.possible_agents]:
            raise InputError(
                f"There is no agent {strangers[0]!r}. They are {', '.join(self.possible_agents)}."
            )
        if not self.agents:
            if not self.episodes:
                raise InputError("Call reset before step.")
            return {}, {}, {}, {}, {}
        step = self._batch.step([[self._action_of(agent, actions) for agent in self.agents]])
        terminated, truncated = (
            dict.fromkeys(self.agents, bool(each[0])) for each in (step.terminated, step.truncated)
        )
        found = (
            self._observations(step),
            self._by_agent(step.rewards),
            terminated,
            truncated,
            self._infos(step),
        )
        if step.terminated[0] or step.truncated[0]:
            self.agents = []
            self.episodes.append(self._batch.episode(0))
        return found

    def state(self) -> NDArray[np.float32]:
        return np.array(self._batch.state()[0])

    def render(self) -> NDArray[np.uint8] | None:
        return self._batch.render() if self.render_mode else None

    def replay(self, episode: Episode | None = None) -> "Replay":
        """The replay of one of `episodes`, by default the last that ended."""
        if episode is None and not self.episodes:
            raise InputError("No episode has ended yet, so there is none to replay.")
        return self._batch.replay(self.episodes[-1] if episode is None else episode)

    def _action_of(self, agent: str, actions: Mapping[str, Any]) -> int:
        if agent not in actions:
            raise InputError(f"There is no action for {agent}.")
        action = np.asarray(actions[agent], object)[()]
        return whole_number(f"The action of {agent}", action, 0, len(self.action_names) - 1)

    def _by_agent(self, values: NDArray[Any]) -> dict[str, Any]:
        return dict(zip(self.agents, np.broadcast_to(values[0], len(self.agents)).tolist(), strict=True))

    def _observations(self, step: Step) -> Observations:
        rows = dict(zip(self.agents, step.observations[0], strict=True))
        if self._is_flat:
            return rows
        masks = self._masks(step)
        return {agent: {"observation": row, "action_mask": masks[agent]} for agent, row in rows.items()}

    def _masks(self, step: Step) -> dict[str, NDArray[np.int8]]:
        return dict(zip(self.agents, step.masks[0].astype(np.int8), strict=True))

    def _infos(self, step: Step) -> Infos:
        columns = {"alive": self._by_agent(step.alive)}
        if self._is_flat:
            columns["action_mask"] = self._masks(step)
        if step.terminated[0] or step.truncated[0]:
            columns["result"] = self._by_agent(step.results)
        return {agent: {key: column[agent] for key, column in columns.items()} for agent in self.agents}


def _box(size: int) -> spaces.Box:
    return spaces.Box(-1.0, 1.0, (size,), np.float32)
