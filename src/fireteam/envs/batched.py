"""Many games for reinforcement learning, stepped together in one compiled call."""

import secrets
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fireteam.bot.belief import NEVER
from fireteam.core.errors import InputError, suggest, whole_number
from fireteam.core.limits import MAX_SEED, TICKS_PER_SECOND
from fireteam.envs.episodes import Episode, replay_of
from fireteam.envs.truth import state_of
from fireteam.jit.calls import address_of, warm_up
from fireteam.jit.records import boxed, dtype_of, reserve
from fireteam.match.allocation import size_pools
from fireteam.match.copying import SharedStage, pack_match, unpack_match
from fireteam.match.lineups import Player, seat_learners
from fireteam.match.outcomes import blank_agents
from fireteam.match.policies import Policy, PolicyFunction, checked_layers
from fireteam.match.preparing import prepare
from fireteam.match.seeds import Purpose, seed_for
from fireteam.match.spaces import choices_in, fill_menu, observation_names
from fireteam.players import name_of
from fireteam.sim.episodes import Progress, step_worlds
from fireteam.sim.observations import Menu
from fireteam.sim.play_games import play_games
from fireteam.sim.state import Match, Outcome

if TYPE_CHECKING:
    from fireteam.envs.drawing import Painter
    from fireteam.viewer.replay import Replay

RENDER_MODES = ("rgb_array",)
_ACTIVATIONS = ("tanh", "relu")


class Terms(NamedTuple):
    """How an environment was asked for."""

    worlds: int
    sides: tuple[str, ...]  # Those that learn: one, or all.
    against: Player
    step_seconds: float
    shaping: float
    render_mode: str | None


class Step(NamedTuple):
    """Each array has a row for each world. The first three have one for each agent within that.

    In self-play, so do `rewards` and `results`.
    """

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    alive: NDArray[np.bool_]
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    results: NDArray[np.int64]


class BatchedEnv:
    """A world whose game has ended spends its next step on starting another, and ignores its actions."""

    def __init__(self, shared: SharedStage, terms: Terms) -> None:
        # The terms also keep alive a user's brain, which the engine calls by its address.
        self._shared, self._terms, self._stage = shared, terms, shared.stage
        scenario, sides = shared.scenario, terms.sides
        self.scenario, self.worlds, self.render_mode = scenario, terms.worlds, terms.render_mode
        counts = [scenario.sides[side].count for side in sides]
        self.agents = tuple(
            f"{side}_{at + 1}" for side, count in zip(sides, counts, strict=True) for at in range(count)
        )
        choices = choices_in(scenario, is_alone=max(counts) == 1)
        self.action_names = tuple(each.name for each in choices)
        self.observation_names = observation_names(scenario, sides[0])
        self._seating, programs = seat_learners(
            scenario, sides, terms.against, [each.tree for each in choices]
        )
        prepare(self._stage, scenario, self._seating)
        menus = np.zeros(len(sides), dtype_of(Menu))
        for menu, side in zip(menus, sides, strict=True):
            fill_menu(menu, scenario, side, choices, programs, terms.step_seconds)
        self._step_ticks = int(menus[0].step_ticks)
        self.step_seconds = self._step_ticks / TICKS_PER_SECOND
        self.metadata: dict[str, Any] = {
            "render_modes": list(RENDER_MODES),
            "render_fps": 1 / self.step_seconds,
        }
        self._side_of_agent = np.repeat(np.arange(len(sides)), counts) if len(sides) > 1 else 0
        self._make_worlds(menus)
        self._is_seeded = False

    def _make_worlds(self, menus: NDArray[Any]) -> None:
        self._matches = reserve(Match, self.worlds)
        size_pools(self._matches, self.scenario, self._stage)
        self._outcomes, self._progress = (
            np.zeros(self.worlds, dtype_of(each)) for each in (Outcome, Progress)
        )
        self._progress["shaping"] = self._terms.shaping
        most_steps = int(self._stage.rules.tick_limit) // self._step_ticks + 1
        self._histories = np.zeros((self.worlds, most_steps, len(self.agents)), np.uint8)
        records = np.zeros(1, np.int64), self._outcomes, blank_agents(self.scenario, 0)
        games = (self._matches, boxed(self._stage), *self._seating, *records)
        self._arguments = (
            address_of(play_games, *games, NEVER),
            *games,
            menus,
            self._progress,
            self._histories,
        )
        self._ends = [
            self._progress[name] for name in ("rewards", "is_terminated", "is_truncated", "results")
        ]

    def __reduce__(self) -> tuple[Any, ...]:
        """What `deepcopy` and `pickle` keep: how it was made, and how far each world has got."""
        state = {
            "matches": [pack_match(match) for match in self._matches],
            "outcomes": self._outcomes.tobytes(),
            "progress": self._progress.tobytes(),
            "histories": self._histories[:, : self._progress["steps"].max()].copy(),
            "is_seeded": self._is_seeded,
        }
        return BatchedEnv, (self._shared, self._terms), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        for packed, match in zip(state["matches"], self._matches, strict=True):
            unpack_match(packed, match, self._seating)
        self._outcomes[:] = np.frombuffer(state["outcomes"], self._outcomes.dtype)
        self._progress[:] = np.frombuffer(state["progress"], self._progress.dtype)
        self._histories[:, : state["histories"].shape[1]] = state["histories"]
        self._is_seeded = state["is_seeded"]

    def reset(self, seed: int | None = None) -> Step:
        """Start a game in every world. With no seed, they go on from the last, or from a chance one."""
        if seed is not None or not self._is_seeded:
            root = secrets.randbelow(MAX_SEED) if seed is None else whole_number("seed", seed, 0, MAX_SEED)
            self._progress["stream"] = [seed_for(root, Purpose.EPISODES, each) for each in range(self.worlds)]
            self._progress["number"] = 0
            self._is_seeded = True
        self._progress["is_running"] = False
        return warm_up(self._step, np.zeros((self.worlds, len(self.agents)), np.int64))

    def step(self, actions: ArrayLike) -> Step:
        """`actions` has the number of an action for each world and agent."""
        shape = self.worlds, len(self.agents)
        try:
            given = np.asarray(actions)
        except ValueError:
            raise InputError(
                f"actions must be in the shape {shape}, but their rows differ in length."
            ) from None
        if not self._is_seeded:
            raise InputError("Call reset before step.")
        if given.shape != shape or given.dtype.kind not in "iu":
            raise InputError(
                f"actions must be whole numbers in the shape {shape}, not {given.dtype} in {given.shape}."
            )
        numbers = np.array(given, np.int64, order="C")
        if numbers.view(np.uint64).max() >= len(self.action_names):  # Unsigned, a negative is huge.
            raise InputError(f"Each action must be from 0 to {len(self.action_names) - 1}.")
        return self._step(numbers)

    def _step(self, actions: NDArray[np.int64]) -> Step:
        observations = np.zeros((*actions.shape, len(self.observation_names)), np.float32)
        masks, alive = np.empty((*actions.shape, len(self.action_names)), bool), np.empty(actions.shape, bool)
        step_worlds(*self._arguments, actions, observations, masks, alive)
        rewards, terminated, truncated, results = self._ends
        ends = rewards[:, self._side_of_agent], terminated, truncated, results[:, self._side_of_agent]
        return Step(observations, masks, alive, *map(np.ndarray.copy, ends))

    @property
    def game_seeds(self) -> NDArray[np.int64]:
        """Of each world's game, as `Game` and `watch` take it."""
        return np.array(self._outcomes["seed"])

    @property
    def ticks(self) -> NDArray[np.int64]:
        """How far each world's game has got."""
        return np.array(self._matches["world"]["tick"])

    def state(self) -> NDArray[np.float32]:
        """The truth of each world, from -1 to 1, for a critic."""
        return state_of(self._matches["world"], self._stage)

    def render(self, world: int = 0) -> NDArray[np.uint8]:
        """One world from above, as rows of red, green and blue."""
        return self._painter.picture(self._matches[self._world(world)].world)

    def episode(self, world: int = 0) -> Episode:
        """The game that the last step ended in a world. Keep it, to `replay` it at any time."""
        progress, match = self._progress[self._world(world)], self._matches[world]
        if not (progress.is_terminated or progress.is_truncated):
            raise InputError(f"The last step ended no game in world {world}, so it has no episode yet.")
        actions = self._histories[world, : progress.steps].copy()
        return Episode(int(self._outcomes[world].seed), actions, list(self.scenario.sides)[match.side])

    def replay(self, episode: Episode) -> "Replay":
        """An episode of this environment, or of a copy of it, as `watch` would record it."""
        if not isinstance(episode, Episode) or episode.actions.shape[1] != len(self.agents):
            raise InputError("replay takes an episode of this environment, as `episode` gives it.")
        against = self._terms.against if len(self._terms.sides) == 1 else None
        return replay_of(episode, self._shared, self.action_names, self._step_ticks, against)

    def policy(
        self,
        choose: PolicyFunction | Iterable[tuple[ArrayLike, ArrayLike]],
        *,
        side: str | None = None,
        activation: str = "tanh",
        greedy: bool = False,
        masked: bool = True,
    ) -> Policy:
        """What was trained here, as a player. It is for `side`, by default the first that learns.

        `choose` is a function `(observation, mask, agent) -> action`, or each layer's `(weights, biases)`.
        """
        side, activation = str(side or self._terms.sides[0]).lower(), str(activation).lower()
        for what, given, known in (
            ("learning side", side, self._terms.sides),
            ("activation", activation, _ACTIVATIONS),
        ):
            if given not in known:
                raise InputError(f"There is no {what} '{given}'. {suggest(given, known)}")
        names = observation_names(self.scenario, side), self.action_names
        if callable(choose):
            return Policy(*names, self.step_seconds, choose, source=name_of(choose))  # type: ignore[arg-type]
        layers = checked_layers(choose, *map(len, names))
        return Policy(*names, self.step_seconds, None, layers, activation, bool(greedy), bool(masked))

    @cached_property
    def _painter(self) -> "Painter":
        from fireteam.envs.drawing import Painter

        return Painter(self.scenario, self._stage)

    def _world(self, number: int) -> int:
        if not self._is_seeded:
            raise InputError("Call reset first.")
        return whole_number("world", number, 0, self.worlds - 1)
