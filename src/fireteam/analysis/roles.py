"""The GP paper's phenotypic analysis (V, and its appendix): from snapshots to records to roles."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.scenario.model import Scenario

Floats = NDArray[np.float64]

# The paper gives only C. The rest make 0.25 an even chance for each role: docs/roles.md says how.
DEATH_PENALTY = 30.0  # C.
LOGISTIC_R, LOGISTIC_S = 50.0, 16.0
# In body radii.
ENEMY_BOUNDARY, ALLY_BOUNDARY, EVADER_BOUNDARY, COHESIVE_BOUNDARY = 3.0, 30.0, 200.0, 1.5

BANDS = ("weak", "fair", "strong", "very strong")
_BAND_EDGES = (0.2, 0.4, 0.6, 0.8)
_DECOY_WEIGHT = 0.5
_TRAITS = ("health_preserver", "cohesive")  # How an agent fares, rather than what it does.


@dataclass(frozen=True)
class Records:
    """Table I, with a row for each game and a column for each agent. A mean of no snapshots is NaN."""

    damage: Floats  # And a layer for each weapon.
    average_health: Floats
    ally_distances: Floats  # And a layer for the nearest ally, the next nearest, and so on.
    enemy_distance: Floats
    enemy_target: NDArray[np.int64]
    lifetime: NDArray[np.int64]  # Snapshots, like the two beside it. They are a second apart.
    game_length: NDArray[np.int64]
    survived: NDArray[np.bool_]


def accumulate(rows: Mapping[str, NDArray[Any]], agents: int) -> dict[str, NDArray[Any]]:
    """One game's snapshots, as the fields of `Records` that come from them."""
    alive, x, y = rows["alive"], rows["x"], rows["y"]
    own = alive[:, :agents]
    distances = np.hypot(x[:, :agents, None] - x[:, None], y[:, :agents, None] - y[:, None])
    distances[~(own[:, :, None] & alive[:, None])] = np.inf
    is_hunted = (rows["target"][:, agents:, None] == np.arange(agents)) & alive[:, agents:, None]
    return {
        "average_health": _mean_of_finite(np.where(own, rows["health"][:, :agents], np.inf), axis=0),
        # The nearest of all is the agent itself.
        "ally_distances": _mean_of_finite(np.sort(distances[:, :, :agents])[:, :, 1:], axis=0),
        "enemy_distance": _mean_of_finite(distances[:, :, agents:].min(axis=2), axis=0),
        "enemy_target": (is_hunted.any(axis=1) & own).sum(axis=0),
        "lifetime": own.sum(axis=0),
        "game_length": np.full(agents, len(own)),
    }


def _mean_of_finite(values: Floats, axis: int) -> Floats:
    counts = np.isfinite(values).sum(axis)
    totals = values.sum(axis, where=np.isfinite(values))
    return np.asarray(np.where(counts > 0, totals / np.maximum(counts, 1), np.nan))


def memberships(records: Records, scenario: Scenario) -> dict[str, Floats]:
    """The appendix's degrees of membership. A distance under one radius counts as one, and none as 0."""
    members = scenario.first_side.members
    radius, health = (np.array([getattr(bot, key) for bot in members]) for key in ("radius", "health"))
    lifetime = np.maximum(records.lifetime, 1)
    enemy = np.maximum(records.enemy_distance / radius, 1.0)
    allies = _mean_of_finite(records.ally_distances, axis=2) / radius
    nearest_ally = np.maximum(_mean_of_finite(records.ally_distances[:, :, :1], axis=2) / radius, 1.0)
    penalty = np.where(records.survived, 1.0, np.exp(-DEATH_PENALTY / lifetime))
    exposure = np.nan_to_num(ENEMY_BOUNDARY / enemy * allies / ALLY_BOUNDARY)
    degrees = {"decoy": _DECOY_WEIGHT * (exposure + records.enemy_target / lifetime)}
    for index, (name, weapon) in enumerate(scenario.weapons.items()):
        most = weapon.pellets * (weapon.damage + weapon.blast_damage) * weapon.shots_per_second
        degrees[f"{name}_attacker"] = records.damage[:, :, index] / ((most or np.inf) * lifetime)
    degrees["evader"] = enemy / EVADER_BOUNDARY * penalty
    degrees["health_preserver"] = records.average_health / health * penalty
    degrees["cohesive"] = COHESIVE_BOUNDARY / nearest_ally
    return {role: np.nan_to_num(degree) for role, degree in degrees.items()}


def probability(degree: Floats) -> Floats:
    return np.asarray(1.0 / (1.0 + LOGISTIC_R * np.exp(-degree * LOGISTIC_S)))


def agent_vectors(records: Records, scenario: Scenario) -> list[dict[str, float]]:
    """For each agent, each role's mean probability over the games."""
    means = {role: probability(each).mean(axis=0) for role, each in memberships(records, scenario).items()}
    return [{role: float(means[role][agent]) for role in means} for agent in range(scenario.first_side.count)]


def team_vector(agents: list[dict[str, float]]) -> list[int]:
    """For each role in turn, the agents in each of the four bands. Under 0.2 is no membership."""
    bands = np.digitize([list(agent.values()) for agent in agents], _BAND_EDGES)
    return [int((column == band + 1).sum()) for column in bands.T for band in range(len(BANDS))]


def leading_role(agent: Mapping[str, float]) -> str | None:
    """The likeliest role, if any counts. A trait leads only where no other role is fair or better."""
    doing = max((role for role in agent if role not in _TRAITS), key=agent.__getitem__)
    role = doing if agent[doing] >= _BAND_EDGES[1] else max(agent, key=agent.__getitem__)
    return role if agent[role] >= _BAND_EDGES[0] else None
