"""A map as its editor shows it, before anything in it has a meaning."""

import re
import unicodedata
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireteam.core.limits import MAX_TILES, MAX_WALLS
from fireteam.level.floorplan import Floats, Mask, Point

MOST_LAYERS = 1_000
MOST_OBJECTS = MAX_WALLS
MOST_TILES_IN_ALL = 16 * MAX_TILES**2  # Over every layer.
MOST_KINDS_OF_TILE = 50_000  # Counted once in each layer that has them.
SQUARE = np.array([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)])


def folded(name: str) -> str:
    """The same for any letter case, and for both of the ways in which Unicode spells an accent."""
    return unicodedata.normalize("NFC", name).strip().lower()


def word(text: object) -> str:
    """'Rocket Launcher' and 'rocketLauncher' are both 'rocket_launcher'."""
    return "_".join(re.findall(r"[^\W_]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(text)))))


class Tags(NamedTuple):
    """What is written on a layer, a tile or an object."""

    name: str = ""
    classes: tuple[str, ...] = ()
    properties: tuple[tuple[str, str], ...] = ()  # Names and values, both as words.

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(filter(None, (*self.classes, self.name)))


class Form(Enum):
    TILE = auto()
    VALUE = auto()  # Of a grid that holds no art.
    PICTURE = auto()  # A tile that was placed freely.
    AREA = auto()
    LINE = auto()
    POINT = auto()
    TEXT = auto()


class Outline(NamedTuple):
    points: Floats
    closed: bool


@dataclass(frozen=True, eq=False)
class Piece:
    """One object, or all the cells of a layer that hold one tile."""

    tags: Tags
    form: Form
    tile: int = 0  # The number by which users know its tile, if it has one.
    shapes: tuple[Outline, ...] = ()  # Its tile's collision shapes. In a grid, from the cell's corner.
    outline: Outline | None = None  # An object's own.
    number: int = 0  # An object's ID, or what its cells hold.
    count: int = 1

    @property
    def middle(self) -> Floats:
        assert self.outline
        return np.asarray((self.outline.points.min(axis=0) + self.outline.points.max(axis=0)) / 2)


@dataclass(frozen=True, eq=False)
class Layer:
    trail: tuple[Tags, ...]  # Its groups, and last itself.
    is_hidden: bool = False
    pieces: list[Piece] = field(default_factory=list)
    grid: NDArray[np.uint32] | None = None
    corner: Point = (0.0, 0.0)  # Of the grid.
    cell: Point = (1.0, 1.0)

    @property
    def name(self) -> str:
        return self.trail[-1].name

    def cells_of(self, pieces: list[Piece]) -> Mask:
        assert self.grid is not None
        return np.isin(self.grid, [piece.number for piece in pieces])

    def middles_of(self, pieces: list[Piece]) -> Floats:
        if self.grid is None:
            return np.reshape([piece.middle for piece in pieces], (-1, 2))
        return (np.argwhere(self.cells_of(pieces))[:, ::-1] + 0.5) * self.cell + self.corner


@dataclass(frozen=True)
class Drawing:
    """Its unit is the side of a tile, or the shorter side of an oblong one."""

    source: str
    layers: list[Layer]
    size: Point
    is_infinite: bool = False  # Then it is as large as what is drawn on it.
    notes: tuple[str, ...] = ()
