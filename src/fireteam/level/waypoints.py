"""Where waypoints go: off each jutting corner, along each wall, and on a lattice in the open."""

import numpy as np

from fireteam.level.floorplan import Floats

_SQUARE = 1e-9  # A corner this near to a right angle counts as one.


def corner_points(walls: Floats, margin: float) -> Floats:
    """Points a margin off both walls at every corner that a route might bend round."""
    if not len(walls):
        return np.zeros((0, 2))
    tips = np.concatenate([walls[:, :2], walls[:, 2:]])
    arms = _units(np.concatenate([walls[:, 2:], walls[:, :2]]) - tips)
    # Grows with the angle, like atan2, but is exact.
    slope = arms[:, 0] / np.abs(arms).sum(axis=1)
    order = np.lexsort((np.where(arms[:, 1] >= 0, 1 - slope, 3 + slope), tips[:, 1], tips[:, 0]))
    tips, arms = tips[order], arms[order]
    is_first = np.append(True, (tips[1:] != tips[:-1]).any(axis=1))
    following = np.arange(1, len(tips) + 1)
    following[np.append(is_first[1:], True)] = np.flatnonzero(is_first)
    others = arms[following]
    turn = arms[:, 0] * others[:, 1] - arms[:, 1] * others[:, 0]
    juts = (turn < -_SQUARE) | (following == np.arange(len(tips)))
    blunt = juts & (arms[:, 0] * others[:, 0] + arms[:, 1] * others[:, 1] <= _SQUARE)
    sharp = juts & ~blunt
    # One point off a sharp corner would be far out, so it gets two.
    return np.concatenate(
        [
            tips[blunt] + (arms[blunt] + others[blunt]) * (margin / turn[blunt, np.newaxis]),
            tips[sharp] + (_right_of(arms[sharp]) - arms[sharp]) * margin,
            tips[sharp] - (_right_of(others[sharp]) + others[sharp]) * margin,
        ]
    )


def lining_counts(walls: Floats, spacing: float) -> Floats:
    """How many points each wall needs on each side. A short one is served by its corners."""
    return np.floor(lengths(walls[:, 2:] - walls[:, :2]) / spacing + 0.5)


def lining_points(walls: Floats, margin: float, spacing: float) -> Floats:
    """Points along both sides of long walls, so that a corridor too narrow for the lattice has some."""
    counts = lining_counts(walls, spacing).astype(np.int64)
    wall = np.repeat(np.arange(len(walls)), counts)
    place = np.arange(len(wall)) - np.repeat(np.cumsum(counts) - counts, counts)
    spans = walls[wall, 2:] - walls[wall, :2]
    along = walls[wall, :2] + spans * ((place + 0.5) / counts[wall])[:, np.newaxis]
    aside = _right_of(_units(spans)) * margin
    return np.concatenate([along + aside, along - aside])


def lattice_points(width: float, height: float, spacing: float) -> Floats:
    columns, rows = int(width / spacing) + 1, int(height / spacing) + 1
    x, y = np.meshgrid(
        (np.arange(columns) + 0.5) * (width / columns), (np.arange(rows) + 0.5) * (height / rows)
    )
    return np.column_stack([x.ravel(), y.ravel()])


def lengths(vectors: Floats) -> Floats:
    return np.sqrt(vectors[:, 0] * vectors[:, 0] + vectors[:, 1] * vectors[:, 1])


def _units(vectors: Floats) -> Floats:
    return vectors / lengths(vectors)[:, np.newaxis]


def _right_of(vectors: Floats) -> Floats:
    return np.column_stack([-vectors[:, 1], vectors[:, 0]])
