"""Many games for reinforcement learning, stepped together in one compiled call."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fireteam.bot.belief import NEVER
from fireteam.core.errors import InputError, whole_number
from fireteam.core.limits import MAX_SEED, TICKS_PER_SECOND
from fireteam.envs.spaces import choices_in, item_kinds, observation_names
from fireteam.jit.calls import address_of, warm_up
from fireteam.jit.records import allocate, as_numpy, boxed, dtype_of, reserve
from fireteam.match.allocation import size_pools
from fireteam.match.bodies import body_columns
from fireteam.match.copying import SharedStage, pack_match, unpack_match
from fireteam.match.lineups import Player, seat_learners
from fireteam.match.outcomes import blank_agents
from fireteam.match.preparing import prepare
from fireteam.match.runner import ready_stage
from fireteam.match.seeds import Purpose, seed_for
from fireteam.scenario.model import Scenario
from fireteam.sim.episodes import Episode, step_worlds
from fireteam.sim.observations import LEAD_SCALE, Menu
from fireteam.sim.play_games import play_games
from fireteam.sim.state import Match, Outcome


class Step(NamedTuple):
    """Each array has a row for each world. The first three have one for each agent within that."""

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    alive: NDArray[np.bool_]
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    results: NDArray[np.int64]


class BatchedEnv:
    """A world whose game has ended spends its next step on starting another, and ignores its actions."""

    def __init__(
        self, scenario: Scenario, worlds: int, side: str, against: Player, step_seconds: float, shaping: float
    ) -> None:
        self._set_up(
            SharedStage(scenario, ready_stage(scenario)), worlds, side, against, step_seconds, shaping
        )

    def __getstate__(self) -> dict[str, Any]:
        """What `deepcopy` and `pickle` keep: how it was made, and how far each world has got."""
        return {
            "made_from": self._made_from,
            "matches": [pack_match(match) for match in self._matches],
            "outcomes": self._outcomes.tobytes(),
            "episodes": self._episodes.tobytes(),
            "is_seeded": self._is_seeded,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._set_up(*state["made_from"])
        for packed, match in zip(state["matches"], self._matches, strict=True):
            unpack_match(packed, match, self._seating)
        self._outcomes[:] = np.frombuffer(state["outcomes"], self._outcomes.dtype)
        self._episodes[:] = np.frombuffer(state["episodes"], self._episodes.dtype)
        self._is_seeded = state["is_seeded"]

    def _set_up(
        self,
        shared: SharedStage,
        worlds: int,
        side: str,
        against: Player,
        step_seconds: float,
        shaping: float,
    ) -> None:
        # This also keeps alive a user's brain, which the engine calls by its address.
        self._made_from = shared, worlds, side, against, step_seconds, shaping
        scenario = self.scenario = shared.scenario
        self.worlds, self._stage = worlds, shared.stage
        rules, choices = self._stage.rules, choices_in(scenario, side)
        self.agents = tuple(f"{side}_{number + 1}" for number in range(scenario.sides[side].count))
        self.action_names = tuple(each.name for each in choices)
        self.observation_names = observation_names(scenario, side)
        seating, programs = seat_learners(scenario, side, against, [each.tree for each in choices])
        self._seating = seating
        prepare(self._stage, scenario, seating)
        actions = [(program, each.needs) for program, each in zip(programs, choices, strict=True)]
        menu = self._menu = _menu(scenario, side, actions)
        menu.step_ticks = (
            max(round(step_seconds * TICKS_PER_SECOND / rules.think_ticks), 1) * rules.think_ticks
        )
        menu.shaping = shaping
        self.step_seconds = int(menu.step_ticks) / TICKS_PER_SECOND
        self.respawns = bool(rules.respawn_ticks != NEVER)
        self._matches = reserve(Match, worlds)
        size_pools(self._matches, scenario, self._stage)
        self._outcomes, self._episodes = (np.zeros(worlds, dtype_of(record)) for record in (Outcome, Episode))
        records = np.zeros(1, np.int64), self._outcomes, blank_agents(scenario, 0)
        games = (self._matches, boxed(self._stage), *seating, *records)
        self._arguments = (address_of(play_games, *games, NEVER), *games, boxed(menu), self._episodes)
        self._ends = [self._episodes[name] for name in ("reward", "is_terminated", "is_truncated", "result")]
        self._is_seeded = False

    def reset(self, seed: int | None = None) -> Step:
        """Start a game in every world. With no seed, they go on from the last one, or from 0."""
        if seed is not None or not self._is_seeded:
            root = whole_number("seed", 0 if seed is None else seed, 0, MAX_SEED)
            self._episodes["stream"] = [
                seed_for(root, Purpose.EPISODES, world) for world in range(self.worlds)
            ]
            self._episodes["number"] = 0
            self._is_seeded = True
        self._episodes["is_running"] = False
        return warm_up(self._step, np.zeros((self.worlds, len(self.agents)), np.int64))

    def step(self, actions: ArrayLike) -> Step:
        """`actions` has the number of an action for each world and agent."""
        given, shape = np.asarray(actions), (self.worlds, len(self.agents))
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
        return Step(observations, masks, alive, *map(np.ndarray.copy, self._ends))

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
        rules, level, world = self._stage.rules, self._stage.level, self._matches["world"]
        bots = world["bots"][:, : rules.bot_count]
        body, full = (
            body_columns(world, rules.bot_count),
            as_numpy(rules.profiles)["health"][: rules.bot_count],
        )
        weapons = as_numpy(rules.weapons)[: rules.weapon_count]
        of_bots = np.dstack(
            [
                bots["alive"],
                *(body["x"] / level.width, body["y"] / level.height, body["facing_x"], body["facing_y"]),
                *(body["health"] / full, body["armour"] / full),
                body["rounds"][..., : len(weapons)] / weapons["most_rounds"],
            ]
        )
        tick = world["tick"][:, None]
        scores = world["points"][:, : rules.side_count] / rules.points_in_a_score
        parts: list[Any] = [
            (of_bots * bots["alive"][..., None]).reshape(self.worlds, -1),
            tick >= world["items"]["back_tick"][:, : self._stage.layout.item_count],
            scores / (abs(scores) + LEAD_SCALE),
            tick / rules.tick_limit,
        ]
        if rules.is_encounter:
            parts.append(
                (world["crowd"]["crouching"][:, None] >> np.arange(rules.bot_count) & 1) * bots["alive"]
            )
        return np.hstack(parts).clip(-1.0, 1.0).astype(np.float32)


def _menu(scenario: Scenario, side: str, actions: list[tuple[int, int]]) -> Menu:
    menu, kinds = allocate(Menu), list(item_kinds(scenario).values())
    counts = [each.count for each in scenario.sides.values()]
    menu.side = list(scenario.sides).index(side)
    menu.first_bot, menu.bot_count = sum(counts[: menu.side]), counts[menu.side]
    menu.kind_count, menu.action_count = len(kinds), len(actions)
    as_numpy(menu.kinds)[: len(kinds)] = kinds
    as_numpy(menu.actions)[: len(actions)] = actions
    return menu
