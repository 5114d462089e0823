"""A Tiled map's layers as a drawing, with its groups flattened."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from fireteam.level.floorplan import Point, check_count, check_tiles
from fireteam.level.readers.layered.drawing import (
    MOST_KINDS_OF_TILE,
    MOST_LAYERS,
    MOST_OBJECTS,
    MOST_TILES_IN_ALL,
    Drawing,
    Form,
    Layer,
    Piece,
    word,
)
from fireteam.level.readers.tiled.document import ID_MASK, Document, Tile, is_on, merged
from fireteam.level.readers.tiled.markup import Tables, number
from fireteam.level.readers.tiled.outlines import object_outlines, tile_outlines, to_units
from fireteam.level.readers.tiled.tiles import decode_tiles

Tiles = NDArray[np.uint32]


def drawing_of(document: Document) -> Drawing:
    source, lineages = str(document.path), list(_flattened(document.tables, ()))
    _check_sizes(document, [lineage[-1] for lineage in lineages])
    layers, cells, kinds = [], 0, 0
    for lineage in lineages:
        layers.append(layer := _layer(document, lineage, MOST_KINDS_OF_TILE - kinds))
        if layer.grid is not None:
            cells, kinds = cells + layer.grid.size, kinds + len(layer.pieces)
            check_count(source, "tiles in all its layers", cells, MOST_TILES_IN_ALL)
    (columns, rows), (width, height), project = document.size, document.cell, document.project.path
    notes = (
        *[f"Its tiles are {width:g} x {height:g}, so lengths are in their shorter side."] * (width != height),
        *([f"Classes and enums come from {project.name}."] if project else []),
    )
    return Drawing(source, layers, (columns * width, rows * height), document.infinite, notes)


def _flattened(parent: Tables, groups: tuple[Tables, ...]) -> Iterator[tuple[Tables, ...]]:
    for table in parent.get("layers", []):
        if word(table["type"]) == "group":
            yield from _flattened(table, (*groups, table))
        else:
            yield (*groups, table)


def _chunks(document: Document, layer: Tables) -> list[Tables]:
    if word(layer["type"]) != "tilelayer":
        return []
    return layer.get("chunks", []) if document.infinite else [layer]


def _check_sizes(document: Document, layers: list[Tables]) -> None:
    """From what the layers declare, before any of them is unpacked."""
    source = str(document.path)
    check_count(source, "layers", len(layers), MOST_LAYERS)
    check_count(source, "objects", sum(len(layer.get("objects", [])) for layer in layers), MOST_OBJECTS)
    sizes = [
        (int(each["width"]), int(each["height"])) for layer in layers for each in _chunks(document, layer)
    ]
    for size in sizes:
        check_tiles(source, *size)
    check_count(source, "tiles in all its layers", sum(map(math.prod, sizes)), MOST_TILES_IN_ALL)


def _layer(document: Document, lineage: tuple[Tables, ...], most_kinds: int) -> Layer:
    trail = tuple(document.project.tags_of(table | {"type": ""}) for table in lineage)  # It is no class here.
    layer = Layer(trail, not all(is_on(table.get("visible", True)) for table in lineage))
    table = lineage[-1]
    x, y = (sum(number(each, key) for each in lineage) for key in ("offsetx", "offsety"))
    if word(table["type"]) != "tilelayer":
        objects = table.get("objects", [])
        numbers = [int(number(each, "id")) for each in objects]
        numbers = numbers if len({0, *numbers}) > len(numbers) else list(range(1, len(objects) + 1))
        pieces = [_object(document, *each, (x, y)) for each in zip(objects, numbers, strict=True)]
        return replace(layer, pieces=pieces)
    first, grid = _grid(document, table)
    codes, counts = np.unique(grid[grid & ID_MASK > 0], return_counts=True)
    check_count(str(document.path), "different tiles or more", len(codes), most_kinds)
    pieces = [_tile(document, *each) for each in zip(codes.tolist(), counts.tolist(), strict=True)]
    left, top = (to_units(document, np.array([(x, y)]))[0] + np.multiply(first, document.cell)).tolist()
    return replace(layer, pieces=pieces, grid=grid, corner=(left, top), cell=document.cell)


def _grid(document: Document, table: Tables) -> tuple[Point, Tiles]:
    """Its first column and row, and its tiles. An infinite layer is as large as what is drawn on it."""
    coding = word(table.get("encoding", "")), word(table.get("compression", ""))
    chunks = [
        (chunk, decode_tiles(chunk["data"], *coding, int(chunk["width"]), int(chunk["height"])))
        for chunk in _chunks(document, table)
    ]
    if not document.infinite:
        return (0, 0), chunks[0][1][: document.size[1], : document.size[0]]
    if not any(tiles.any() for _, tiles in chunks):
        return (0, 0), np.zeros((0, 0), np.uint32)
    places = np.concatenate(
        [np.argwhere(tiles) + np.array([number(each, key) for key in "yx"], int) for each, tiles in chunks]
    )
    first = places.min(axis=0)
    height, width = (places.max(axis=0) - first + 1).tolist()
    check_tiles(str(document.path), width, height)
    grid = np.zeros((height, width), np.uint32)
    grid[tuple((places - first).T)] = np.concatenate([tiles[tiles > 0] for _, tiles in chunks])
    return (first[1], first[0]), grid


def _tile(document: Document, code: int, count: int) -> Piece:
    tile = document.tile(code & ID_MASK)
    shapes = tile_outlines(document, tile, code & ~ID_MASK)
    return Piece(document.project.tags_of(tile.table), Form.TILE, code & ID_MASK, shapes, None, code, count)


def _object(document: Document, own: Tables, own_id: int, offset: Point) -> Piece:
    tile, inherited = document.sources_of(own)
    table, tags = merged(inherited, own), document.project.tags_of(tile.table if tile else {}, inherited, own)
    outline, *shapes = object_outlines(document, table, tile, offset)
    return Piece(tags, _form(table, tile), int(own.get("gid", 0)) & ID_MASK, tuple(shapes), outline, own_id)


def _form(table: Tables, tile: Tile | None) -> Form:
    if tile:
        return Form.PICTURE
    marked = {"text": Form.TEXT, "point": Form.POINT, "polyline": Form.LINE, "polygon": Form.AREA}
    has_size = number(table, "width") or number(table, "height")
    return next(
        (form for key, form in marked.items() if table.get(key)), Form.AREA if has_size else Form.POINT
    )
