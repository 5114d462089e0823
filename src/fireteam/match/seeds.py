"""Game seeds. Those that a search plays are odd and those of a test even, so a test is always fresh."""

from enum import IntEnum
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from fireteam.core.random import SEED_MASK, derive

Seeds = NDArray[np.int64]


class Purpose(IntEnum):
    TESTING = 0
    SEARCHING = 1
    BREEDING = 2
    LEARNING = 3
    CHOOSING = 4
    PRUNING = 5
    JITTER = 6
    EPISODES = 7
    VECTORS = 8
    LEAGUE = 16
    AUDIT = 17
    DISCOVERY = 18
    IMITATING = 19


def fresh_seeds(seed: int, games: int) -> Seeds:
    """The games on which squads are tested. Asking for more keeps the earlier ones."""
    return _spread(derive(seed, Purpose.TESTING), games) & ~1


def search_seeds(seed: int, generation: int, squads: int, games: int) -> Seeds:
    """A row of games for each squad of a generation."""
    root = derive(derive(seed, Purpose.SEARCHING), generation)
    return _spread(root, squads * games).reshape(squads, games) | 1


def learning_seeds(seed: int, played: int, games: int) -> Seeds:
    """One row of games, for a table that has seen some already."""
    return _spread(derive(derive(seed, Purpose.LEARNING), played), games).reshape(1, games) | 1


def common_seeds(seed: int, purpose: Purpose, step: int, squads: int, games: int) -> Seeds:
    """The same row of a search's games for each squad."""
    return np.repeat(_spread(seed_for(seed, purpose, step), games).reshape(1, games) | 1, squads, axis=0)


def breeding_seed(seed: int, generation: int) -> int:
    return seed_for(seed, Purpose.BREEDING, generation)


def seed_for(seed: int, purpose: Purpose, step: int = 0) -> int:
    return derive(derive(seed, purpose), step)


def _spread(root: int, count: int) -> Seeds:
    return cast(Seeds, derive(root, cast(Any, np.arange(count, dtype=np.int64))) & SEED_MASK)
