"""One world of a batch, as a PettingZoo parallel environment."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from fireteam.core.errors import InputError, whole_number
from fireteam.envs.batched import BatchedEnv, Step

Observations = dict[str, dict[str, NDArray[Any]]]
Infos = dict[str, dict[str, int]]


class FireteamEnv(ParallelEnv):  # type: ignore[misc]
    """An agent leaves when it falls for good. One that will respawn stays, and can only wait meanwhile."""

    def __init__(self, batch: BatchedEnv) -> None:
        self.metadata = {"name": "fireteam_v0", "render_modes": [], "is_parallelizable": True}
        self.render_mode = None
        self.possible_agents = list(batch.agents)
        self.agents: list[str] = []
        self.action_names, self.observation_names = batch.action_names, batch.observation_names
        self.step_seconds = batch.step_seconds
        self.state_space = _box(batch.state().shape[1])
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in batch.agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in batch.agents}
        self._batch = batch

    def _new_observation_space(self) -> spaces.Dict:
        mask = spaces.MultiBinary(len(self.action_names))
        return spaces.Dict({"observation": _box(len(self.observation_names)), "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Dict:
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
        if not self.agents:
            return {}, {}, {}, {}, {}
        step = self._batch.step([[self._action_of(agent, actions) for agent in self.possible_agents]])
        is_out = ~step.alive[0] & (not self._batch.respawns) | step.terminated[0]
        terminated = {agent: bool(is_out[place]) for agent, place in self._places()}
        truncated = {agent: bool(step.truncated[0]) and not terminated[agent] for agent in self.agents}
        rewards = dict.fromkeys(self.agents, float(step.rewards[0]))
        observations, infos = self._observations(step), self._infos(step)
        self.agents = [agent for agent in self.agents if not (terminated[agent] or truncated[agent])]
        return observations, rewards, terminated, truncated, infos

    def state(self) -> NDArray[np.float32]:
        return np.array(self._batch.state()[0])

    def _action_of(self, agent: str, actions: Mapping[str, Any]) -> int:
        if agent not in self.agents:
            return 0
        if agent not in actions:
            raise InputError(f"There is no action for {agent}.")
        return whole_number(
            f"The action of {agent}", np.asarray(actions[agent])[()], 0, len(self.action_names) - 1
        )

    def _places(self) -> list[tuple[str, int]]:
        return [(agent, place) for place, agent in enumerate(self.possible_agents) if agent in self.agents]

    def _observations(self, step: Step) -> Observations:
        masks = step.masks[0].astype(np.int8)
        return {
            agent: {"observation": step.observations[0, place], "action_mask": masks[place]}
            for agent, place in self._places()
        }

    def _infos(self, step: Step) -> Infos:
        has_ended = step.terminated[0] or step.truncated[0]
        return {agent: {"result": int(step.results[0])} if has_ended else {} for agent in self.agents}


def _box(size: int) -> spaces.Box:
    return spaces.Box(-1.0, 1.0, (size,), np.float32)
