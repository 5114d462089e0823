"""Where on a drawing the game is played: how far it reaches, and on which side of its outline."""

import numpy as np
import shapely

from fireteam.core.errors import InputError
from fireteam.level.floorplan import Floats, FloorPlan, check_count, check_tiles
from fireteam.level.readers.layered.conventions import Verdict, Verdicts
from fireteam.level.readers.layered.drawing import MOST_TILES_IN_ALL, Drawing, Form, Layer, Piece
from fireteam.level.readers.layered.solids import Frame
from fireteam.level.readers.meanings import (
    BARRIERS,
    ELSEWHERE,
    FLOOR,
    NOTHING,
    SPAWN,
    WALL,
    Meaning,
    option,
)
from fireteam.level.readers.shapes import outline

_SMALLEST_ARENA = 0.1  # Of the level. A smaller solid with a spawn in it is a slip of the mouse.
_HARDLY = 0.1


def frame_of(drawing: Drawing, verdicts: Verdicts) -> Frame:
    """An infinite map reaches as far as its tiles and the objects that mean something."""
    corners = (
        [each for layer in drawing.layers for each in _corners(layer, verdicts)]
        if drawing.is_infinite
        else []
    )
    if corners:
        points = np.concatenate(corners)
        first, last = np.floor(points.min(axis=0)), np.ceil(points.max(axis=0))
        (left, top), (width, height) = (first + 0.0).tolist(), (last - first).tolist()
        frame = Frame(drawing.source, (left, top), width, height)
    else:
        frame = Frame(drawing.source, (0.0, 0.0), *drawing.size)
    if corners:
        check_tiles(drawing.source, int(frame.width), int(frame.height))
    check_count(drawing.source, "square tiles' room", int(frame.width * frame.height), MOST_TILES_IN_ALL)
    return frame


def _corners(layer: Layer, verdicts: Verdicts) -> list[Floats]:
    if layer.grid is not None:
        return (
            [np.array([(0, 0), layer.grid.shape[::-1]]) * layer.cell + layer.corner] if layer.pieces else []
        )
    return [
        piece.outline.points for piece in layer.pieces if piece.outline and verdicts[piece].role != NOTHING
    ]


def find_outlines(drawing: Drawing, verdicts: Verdicts, frame: Frame) -> bool:
    """A polygon among the walls is the arena's outline if the game is inside it. Whether one is."""
    spawns = _middles(drawing, [piece for piece, verdict in verdicts.items() if verdict.role == SPAWN])
    objects = [piece for piece, verdict in verdicts.items() if piece.outline and verdict.role != NOTHING]
    areas = {
        piece: outline(piece.outline.points, closed=True)
        for piece in objects
        if piece.outline and piece.form == Form.AREA and verdicts[piece].role == WALL
    }
    large = [
        piece
        for piece, area in areas.items()
        if shapely.area(area) > _SMALLEST_ARENA * frame.width * frame.height
    ]
    if not large:
        return False
    piece = max(large, key=lambda each: shapely.area(areas[each]))
    others = spawns if len(spawns) else _middles(drawing, [each for each in objects if each is not piece])
    if not (len(others) and shapely.contains_xy(areas[piece], *others.T).all()):
        return False
    verdicts[piece] = Verdict(Meaning(FLOOR), f"all the {'spawns' if len(spawns) else 'rest'} lie inside it")
    return True


def _middles(drawing: Drawing, pieces: list[Piece]) -> Floats:
    wanted = set(pieces)
    chosen = ((layer, [piece for piece in layer.pieces if piece in wanted]) for layer in drawing.layers)
    return np.concatenate([np.zeros((0, 2)), *(layer.middles_of(own) for layer, own in chosen if own)])


def judge_margin(drawing: Drawing, verdicts: Verdicts, plan: FloorPlan, margin: shapely.Geometry) -> Verdict:
    """On a level with no spawns, whether the open ground outside its outermost walls is part of it."""
    shapely.prepare(margin)
    for form, pieces in (
        ("objects", [each for each in verdicts if each.outline and each.form != Form.TEXT]),
        ("tiles", [each for each in verdicts if not each.outline]),
    ):
        x, y = (
            _middles(drawing, [each for each in pieces if verdicts[each].role not in BARRIERS]) - plan.origin
        ).T
        outside = int(shapely.contains_xy(margin, x, y).sum())
        inside = int((~plan.is_within(plan.solid, x, y)).sum()) - outside
        if outside < _HARDLY * inside:
            return Verdict(Meaning(WALL), f"the {form} lie within the walls")
        if inside < _HARDLY * outside:
            return Verdict(Meaning(FLOOR), f"the {form} lie round the walls")
    raise InputError(
        f"{drawing.source}: it has no spawns, so the game could be inside its outermost walls or round them. "
        f"Pass {option(ELSEWHERE, WALL)} to play inside, or {option(ELSEWHERE, FLOOR)} to play outside."
    )
