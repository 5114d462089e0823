"""Layers of walls that give way to others: old ones, and art."""

import numpy as np
import shapely

from fireteam.level.readers.layered import vocabulary as words
from fireteam.level.readers.layered.conventions import BY_LAYER_NAME, Verdict, Verdicts
from fireteam.level.readers.layered.drawing import Drawing, Form, Layer, Piece
from fireteam.level.readers.layered.solids import shapes_of
from fireteam.level.readers.layered.vocabulary import head, mentions
from fireteam.level.readers.meanings import BARRIERS, NOTHING, WALL, Meaning

GIVES_WAY = "it gives way to"
_MOSTLY, _HARDLY = 0.5, 0.1
_CELLS_SAMPLED = 2_000


def settle_rivals(drawing: Drawing, verdicts: Verdicts) -> None:
    def walls_in(layer: Layer) -> list[Piece]:
        return [piece for piece in layer.pieces if verdicts[piece].role in BARRIERS]

    def give_way(pieces: list[Piece], reason: str) -> None:
        verdicts.update(dict.fromkeys(pieces, Verdict(Meaning(NOTHING), f"{GIVES_WAY} {reason}")))

    walled = sorted(filter(walls_in, drawing.layers), key=lambda layer: layer.name)
    shown = [layer for layer in walled if not layer.is_hidden]
    for layer in walled:
        if newer := next((each for each in shown if _replaces(each, layer)), None):
            give_way(walls_in(layer), f"{newer.name!r}, which is not hidden")

    rivals = {layer: pieces for layer in walled if (pieces := walls_in(layer)) and _is_for_collision(layer)}
    shapes = [each for layer, pieces in rivals.items() for each in shapes_of(layer, pieces, drawing.source)]
    tree, names = shapely.STRtree(shapes), ", ".join(dict.fromkeys(repr(layer.name) for layer in rivals))
    is_named = any(mentions((layer.name,), words.COLLISION) for layer in rivals)
    for layer in (each for each in walled if rivals and each not in rivals):
        art = [piece for piece in walls_in(layer) if _is_art(piece, verdicts[piece])]
        share = _share_touched(layer, art, tree) if art else 0.0
        if share >= _MOSTLY or (is_named and head(layer.name) == WALL):
            give_way(art, f"{names}, which the game collides with")
        elif share > _HARDLY and _share_on(layer, art, shapes) > _MOSTLY:
            doubt = f"it may be only art, since {names} covers {share:.0%} of it"
            verdicts.update({piece: verdicts[piece]._replace(doubt=doubt) for piece in art})


def _replaces(shown: Layer, hidden: Layer) -> bool:
    """Designers also hide a collision layer that is in use, to see the art under it."""
    names = tuple(tags.name for tags in hidden.trail)
    if not hidden.is_hidden or mentions(names, words.UNSEEN):
        return False
    is_alike = head(shown.name) == head(hidden.name) and (shown.grid is None) == (hidden.grid is None)
    return is_alike or mentions(names, words.OUT_OF_USE)


def _is_for_collision(layer: Layer) -> bool:
    """By its name, or since it holds shapes or values, which no player sees."""
    has_no_art = any(piece.form in (Form.VALUE, Form.AREA, Form.LINE) for piece in layer.pieces)
    return has_no_art or mentions(tuple(tags.name for tags in layer.trail), words.COLLISION)


def _is_art(piece: Piece, verdict: Verdict) -> bool:
    return piece.form == Form.TILE and verdict.reason == BY_LAYER_NAME and not piece.shapes


def _share_touched(layer: Layer, art: list[Piece], tree: shapely.STRtree) -> float:
    middles = layer.middles_of(art)
    middles = middles[:: len(middles) // _CELLS_SAMPLED + 1]
    half = np.divide(layer.cell, 2)
    cells = shapely.box(*(middles - half).T, *(middles + half).T)
    return len(np.unique(tree.query(cells, "intersects")[0])) / len(middles)


def _share_on(layer: Layer, art: list[Piece], shapes: list[shapely.Geometry]) -> float:
    """Of the shapes, those whose middles lie on the art. Crates that stand beside its walls do not."""
    cells = layer.cells_of(art)
    middles = shapely.get_coordinates(shapely.point_on_surface(np.array(shapes, object)))
    columns, rows = np.floor((middles - layer.corner) / layer.cell).astype(int).T
    is_within = (rows >= 0) & (rows < cells.shape[0]) & (columns >= 0) & (columns < cells.shape[1])
    return int(cells[rows[is_within], columns[is_within]].sum()) / len(shapes)
