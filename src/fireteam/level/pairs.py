"""Near pairs of points, and the regions that links join."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from fireteam.core.errors import InputError
from fireteam.level.floorplan import Floats
from fireteam.level.waypoints import lengths

Indices = NDArray[np.int64]

_GENEROUS = 1.000001


def pairs_within(first: Floats, second: Floats, reach: float, most: int) -> tuple[Indices, Indices]:
    """The numbers of each point of the first set and each of the second that lie within reach."""
    trees = KDTree(first, balanced_tree=False), KDTree(second, balanced_tree=False)
    if trees[0].count_neighbors(trees[1], reach) > most:
        raise InputError(
            "the level is too intricate: its corners are too close together. Simplify its walls."
        )
    found = trees[0].sparse_distance_matrix(trees[1], reach * _GENEROUS, output_type="ndarray")
    from_first, from_second = found["i"].astype(np.int64), found["j"].astype(np.int64)
    # SciPy only proposes. Our own arithmetic decides, so that no version of it can change a game.
    near = lengths(first[from_first] - second[from_second]) <= reach
    return from_first[near], from_second[near]


def components(count: int, ends: Indices) -> Indices:
    """For each node, the lowest number among those that it can both reach and be reached from."""
    graph = coo_array((np.ones(len(ends), bool), (ends[:, 0], ends[:, 1])), shape=(count, count))
    labels = connected_components(graph, connection="strong")[1] if count else np.zeros(0, np.int64)
    lowest: Indices = np.unique(labels, return_index=True)[1][labels]
    return lowest
