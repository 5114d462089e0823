"""A place or a direction on the ground."""

from __future__ import annotations

import math
from typing import NamedTuple


class Point(NamedTuple):
    x: float = 0.0
    y: float = 0.0

    def to(self, other: Point) -> Point:
        return Point(other.x - self.x, other.y - self.y)

    def dot(self, other: Point) -> float:
        return self.x * other.x + self.y * other.y

    def cross(self, other: Point) -> float:
        return self.x * other.y - self.y * other.x

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def scaled(self, factor: float) -> Point:
        return Point(self.x * factor, self.y * factor)

    def unit(self) -> Point:
        length = self.length()
        return self.scaled(1.0 / length if length > 0.0 else 0.0)

    def limited(self, most: float) -> Point:
        return self if self.length() <= most else self.unit().scaled(most)

    def squared_to(self, other: Point) -> float:
        return (other.x - self.x) * (other.x - self.x) + (other.y - self.y) * (other.y - self.y)

    def distance_to(self, other: Point) -> float:
        return math.sqrt(self.squared_to(other))

    def direction_to(self, other: Point) -> Point:
        return self.to(other).unit()

    def moved(self, direction: Point, distance: float) -> Point:
        return Point(self.x + direction.x * distance, self.y + direction.y * distance)

    def toward(self, other: Point, most: float) -> Point:
        return self.moved(self.to(other).limited(most), 1.0)

    def turned(self, angle: float) -> Point:
        cosine, sine = math.cos(angle), math.sin(angle)
        return Point(self.x * cosine - self.y * sine, self.x * sine + self.y * cosine)


ZERO = Point()
