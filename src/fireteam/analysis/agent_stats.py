"""The GP paper's Table I: what an agent did, added up from a game's snapshots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]
Rows = Mapping[str, NDArray[Any]]  # Each array has a row for each snapshot, and a column for each bot.


@dataclass(frozen=True)
class AgentStats:
    """A row for each life of each agent, or for all its lives in a game. A mean of no snapshots is NaN."""

    game: Counts  # Games and agents are both numbered from 0.
    agent: Counts
    life: Counts  # From 1. A row of several lives has the number of the last.
    damage: Floats  # A column for each weapon.
    average_health: Floats
    ally_distances: Floats  # A column for the nearest ally, the next nearest, and so on.
    enemy_distance: Floats  # To the nearest living enemy.
    enemies_distance: Floats  # The mean over the living enemies.
    enemy_target: Counts  # Snapshots in which any enemy had it as its target.
    # Like `enemy_target`, but a snapshot counts for the share of the living enemies that targeted the agent.
    enemy_attention: Floats
    lifetime: Counts  # Snapshots, which are a second apart.
    game_length: Counts
    survived: NDArray[np.bool_]


def stats_of(rows: Rows, agents: int, game: int, seconds: int, *, each_life: bool) -> AgentStats:
    """Add up one game for its first `agents` bots.

    The rows are its start, one after each of its whole `seconds`, and its end if that came later.
    """
    alive, deaths = rows["alive"][:, :agents], rows["deaths"][:, :agents]
    lives = deaths + alive  # The number of the life under way, or of the one that has just ended.
    spans = lives if each_life else np.ones_like(lives)
    agent = np.repeat(np.arange(agents), spans[-1])
    first_record = np.cumsum(spans[-1]) - spans[-1]
    record = first_record + spans - 1  # For each snapshot and agent, the row of the result that it adds to.
    periodic = slice(1, 1 + seconds)
    life = np.arange(len(agent)) - first_record[agent] + 1 if each_life else lives[-1]
    return AgentStats(
        game=np.full(len(agent), game),
        agent=agent,
        life=life,
        damage=_damage(rows["damage"][:, :agents], alive, record, len(agent)),
        game_length=np.full(len(agent), seconds),
        survived=deaths[-1, agent] < (life if each_life else 1),
        **_added_up({name: track[periodic] for name, track in rows.items()}, record[periodic], len(agent)),
    )


def joined(games: Sequence[AgentStats]) -> AgentStats:
    names = [field.name for field in fields(AgentStats)]
    return AgentStats(**{name: np.concatenate([getattr(game, name) for game in games]) for name in names})


def mean_of_known(distances: Floats) -> Floats:
    """For each row, the mean of its finite distances, or NaN if it has none."""
    is_known = np.isfinite(distances)
    counts, totals = is_known.sum(axis=1), distances.sum(axis=1, where=is_known)
    return np.asarray(np.where(counts > 0, totals / np.maximum(counts, 1), np.nan))


def _damage(dealt: Floats, alive: NDArray[np.bool_], record: Counts, count: int) -> Floats:
    """The damage dealt in each record, from running totals.

    A shot that lands while its shooter is dead counts for the life that just ended.
    """
    owner = np.where(alive[:-1], record[:-1], record[1:])
    return _sums(np.diff(dealt, axis=0), owner, count)


def _added_up(rows: Rows, record: Counts, count: int) -> dict[str, NDArray[Any]]:
    """The fields of `AgentStats` that come from the periodic snapshots in which the agent was alive."""
    agents = record.shape[1]
    alive, x, y = rows["alive"], rows["x"], rows["y"]
    own, enemies = alive[:, :agents], alive[:, agents:]
    distances = np.hypot(x[:, :agents, None] - x[:, None], y[:, :agents, None] - y[:, None])
    distances = np.where(alive[:, None], distances, np.inf)[own]
    hunters = ((rows["target"][:, agents:, None] == np.arange(agents)) & enemies[:, :, None]).sum(axis=1)
    attention = hunters / np.maximum(enemies.sum(axis=1, keepdims=True), 1)
    owner = record[own]
    return {
        "average_health": _means(rows["health"][:, :agents][own], owner, count),
        # The nearest of all is the agent itself.
        "ally_distances": _means(np.sort(distances[:, :agents])[:, 1:], owner, count),
        "enemy_distance": _means(distances[:, agents:].min(axis=1), owner, count),
        "enemies_distance": _means(mean_of_known(distances[:, agents:]), owner, count),
        "enemy_target": np.bincount(owner[hunters[own] > 0], minlength=count),
        "enemy_attention": _sums(attention[own], owner, count),
        "lifetime": np.bincount(owner, minlength=count),
    }


def _sums(values: NDArray[Any], owner: Counts, count: int) -> Floats:
    """For each of `count` records, the sum of the values that it owns."""
    totals = np.zeros((count, *values.shape[owner.ndim :]))
    np.add.at(totals, owner, values)
    return totals


def _means(values: Floats, owner: Counts, count: int) -> Floats:
    """The mean of each record's values, without any that is not finite, such as a distance to the dead."""
    is_finite = np.isfinite(values)
    totals, counts = _sums(np.where(is_finite, values, 0.0), owner, count), _sums(is_finite, owner, count)
    return np.asarray(np.where(counts > 0, totals / np.maximum(counts, 1), np.nan))
