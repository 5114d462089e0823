"""Numbered things, listed by the square cells that they touch, and line segments that stop a ray."""

from __future__ import annotations

import math
from collections.abc import Iterator

from .point import Point

_MOST_CELLS_A_SIDE = 256


class Grid:
    def __init__(self, extent: Point, least_size: float) -> None:
        self.size = max(least_size, max(extent) / _MOST_CELLS_A_SIDE)
        self.columns, self.rows = int(extent.x / self.size) + 1, int(extent.y / self.size) + 1
        self.cells: list[list[int]] = [[] for _ in range(self.columns * self.rows)]

    def add(self, number: int, corner: Point, opposite: Point) -> None:
        (left, right), (top, bottom) = map(
            sorted, zip(self.cell_at(corner), self.cell_at(opposite), strict=True)
        )
        for row in range(top, bottom + 1):
            for column in range(left, right + 1):
                self.cells[row * self.columns + column].append(number)

    def cell_at(self, point: Point) -> tuple[int, int]:
        column, row = int(point.x / self.size), int(point.y / self.size)
        return min(max(column, 0), self.columns - 1), min(max(row, 0), self.rows - 1)

    def ring(self, point: Point, steps: int) -> Iterator[int]:
        """All in the cells that are so many steps from a point's own. None is nearer than one step fewer."""
        across, down = self.cell_at(point)
        for row in range(max(down - steps, 0), min(down + steps + 1, self.rows)):
            for column in range(
                across - steps, across + steps + 1, 1 if abs(row - down) == steps else 2 * steps
            ):
                if 0 <= column < self.columns:
                    yield from self.cells[row * self.columns + column]


class Barriers:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._segments: list[tuple[float, ...]] = []

    def add(self, start: Point, end: Point) -> None:
        self._grid.add(len(self._segments), start, end)
        self._segments.append((*start, *start.to(end)))

    def is_clear(self, start: Point, end: Point) -> bool:
        return self.trace(start, end) == 1.0

    def trace(self, start: Point, end: Point) -> float:
        """The share of the way that a ray gets, which is 1 if nothing stops it. It goes cell by cell."""
        grid, (across, down), share = self._grid, start.to(end), 1.0
        column, row = grid.cell_at(start)
        while 0 <= column < grid.columns and 0 <= row < grid.rows:
            for number in grid.cells[row * grid.columns + column]:
                x, y, span_x, span_y = self._segments[number]
                x, y, slant = x - start.x, y - start.y, across * span_y - down * span_x
                if slant and 0.0 <= (x * down - y * across) / slant <= 1.0:
                    reached = (x * span_y - y * span_x) / slant
                    share = reached if 0.0 <= reached < share else share
            exit_x = ((column + (across > 0.0)) * grid.size - start.x) / across if across else math.inf
            exit_y = ((row + (down > 0.0)) * grid.size - start.y) / down if down else math.inf
            if share <= min(exit_x, exit_y):
                break
            if exit_x < exit_y:
                column += 1 if across > 0.0 else -1
            else:
                row += 1 if down > 0.0 else -1
        return share
