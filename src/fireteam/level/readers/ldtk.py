"""One level of an LDtk project as a drawing. Images are never opened."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import mode

import numpy as np

from fireteam.core.errors import InputError, suggest
from fireteam.core.files import read_text
from fireteam.level.floorplan import FloorPlan, check_count, check_tiles
from fireteam.level.readers.layered import plan_of
from fireteam.level.readers.layered.drawing import (
    MOST_KINDS_OF_TILE,
    MOST_LAYERS,
    MOST_OBJECTS,
    MOST_TILES_IN_ALL,
    SQUARE,
    Drawing,
    Form,
    Layer,
    Outline,
    Piece,
    Tags,
    word,
)
from fireteam.level.readers.options import MapOptions
from fireteam.level.readers.tiled.markup import Tables, naming_faults, number, parse_tables

_MOST_LEVELS_NAMED = 20


def read_ldtk(text: str, path: Path, options: MapOptions) -> FloorPlan:
    with naming_faults(path, "LDtk file"):
        tables = parse_tables(text, str(path))
        if "defs" in tables:
            definitions, level = tables["defs"], _chosen_level(tables, path, options.ldtk_level)
        else:
            definitions, level = _definitions_for(path), tables
        drawing = _drawing(level, definitions, str(path))
    return plan_of(drawing, options)


def _read(path: Path) -> Tables:
    with naming_faults(path, "LDtk file"):
        return parse_tables(read_text(path), str(path))


def _chosen_level(project: Tables, path: Path, name: str) -> Tables:
    levels = {str(each["identifier"]): each for each in project.get("levels") or []}
    for world in project.get("worlds") or []:
        levels |= {f"{world['identifier']}/{each['identifier']}": each for each in world["levels"]}
    found = [key for key in levels if not name or word(name) in (word(key), word(key.rpartition("/")[2]))]
    if not found:
        raise InputError(f"{path}: it has no level '{name}'. {suggest(name, map(str.lower, levels))}".strip())
    if len(found) > 1:
        names = ", ".join(found[:_MOST_LEVELS_NAMED]) + " and more" * (len(found) > _MOST_LEVELS_NAMED)
        raise InputError(
            f"{path}: it has {len(found)} levels: {names}. "
            f"Choose one, as in --set level.ldtk_level={found[0]}"
        )
    level: Tables = levels[found[0]]
    if level.get("layerinstances") is None:
        return _read(path.parent / level["externalrelpath"].replace("\\", "/"))
    return level


def _definitions_for(level: Path) -> Tables:
    """LDtk puts a project's separate levels in a folder that has the project's name."""
    project = level.resolve().parent.with_name(f"{level.resolve().parent.name}.ldtk")
    return _read(project)["defs"] if project.is_file() else {}


def _drawing(level: Tables, definitions: Tables, source: str) -> Drawing:
    tables = level["layerinstances"]
    check_count(source, "layers", len(tables), MOST_LAYERS)
    check_count(
        source, "entities", sum(len(each.get("entityinstances") or []) for each in tables), MOST_OBJECTS
    )
    sizes = [
        (int(each["__cwid"]), int(each["__chei"])) for each in tables if word(each["__type"]) != "entities"
    ]
    for size in sizes:
        check_tiles(source, *size)
    check_count(
        source, "tiles in all its layers", sum(width * height for width, height in sizes), MOST_TILES_IN_ALL
    )
    # A collision grid is often finer than the art, whose tiles are of the size of a body.
    unit = mode(sorted((number(each, "__gridsize", None) for each in tables), reverse=True))
    if unit < 1:
        raise ValueError("its grid has no size")
    width, height = (number(level, key, None) / unit for key in ("pxwid", "pxhei"))
    check_tiles(source, int(width), int(height))
    return Drawing(source, [_layer(each, definitions, unit, source) for each in tables], (width, height))


def _layer(table: Tables, definitions: Tables, unit: float, source: str) -> Layer:
    layer = Layer((Tags(str(table["__identifier"])),), not table.get("visible", True))
    left, top = (number(table, f"__pxtotaloffset{axis}") / unit for axis in "xy")
    kind, shape, cell = (
        word(table["__type"]),
        (int(table["__chei"]), int(table["__cwid"])),
        number(table, "__gridsize"),
    )
    if kind == "entities":
        entities = enumerate(table["entityinstances"], start=1)
        return replace(layer, pieces=[_entity(each, place, unit, (left, top)) for place, each in entities])
    if kind.replace("_", "") == "intgrid":
        form, tags = Form.VALUE, _values(_defined(definitions, "layers", table.get("layerdefuid")))
        grid = np.array(table["intgridcsv"], np.uint32).reshape(shape)
    else:
        form, tags = Form.TILE, _tiles(_defined(definitions, "tilesets", table.get("__tilesetdefuid")))
        grid = np.zeros(shape, np.uint32)
        for tile in (*table.get("autolayertiles", []), *table.get("gridtiles", [])):
            column, row = (int(each // cell) for each in tile["px"])
            if 0 <= row < shape[0] and 0 <= column < shape[1]:
                grid[row, column] = tile["t"] + 1
    codes, counts = np.unique(grid[grid > 0], return_counts=True)
    check_count(source, "different tiles in a layer", len(codes), MOST_KINDS_OF_TILE)
    pieces = [
        Piece(tags.get(code, Tags()), form, code, number=code, count=count)
        for code, count in zip(codes.tolist(), counts.tolist(), strict=True)
    ]
    return replace(layer, pieces=pieces, grid=grid, corner=(left, top), cell=(cell / unit, cell / unit))


def _defined(definitions: Tables, what: str, uid: object) -> Tables:
    return next((each for each in definitions.get(what, []) if each["uid"] == uid), {})


def _values(layer: Tables) -> dict[int, Tags]:
    """A value's group is wider than its own name, so it comes second."""
    groups = {each["uid"]: each.get("identifier") for each in layer.get("intgridvaluesgroups", [])}
    return {
        each["value"]: Tags(
            classes=tuple(map(str, filter(None, (each.get("identifier"), groups.get(each.get("groupuid"))))))
        )
        for each in layer.get("intgridvalues", [])
    }


def _tiles(tileset: Tables) -> dict[int, Tags]:
    """By each tile's ID plus one, since 0 is an empty cell."""
    classes = defaultdict(list)
    for tag in tileset.get("enumtags", []):
        for tile in tag["tileids"]:
            classes[tile + 1].append(str(tag["enumvalueid"]))
    return {tile: Tags(classes=tuple(names)) for tile, names in classes.items()}


def _entity(table: Tables, place: int, unit: float, offset: tuple[float, float]) -> Piece:
    fields = {word(each["__identifier"]): each["__value"] for each in table.get("fieldinstances", [])}
    stated = {name: value for name, value in fields.items() if isinstance(value, str | int | float)}
    classes = tuple(map(str, (table["__identifier"], *table.get("__tags", []))))
    tags = Tags(
        str(stated.get("name", "")), classes, tuple((name, word(value)) for name, value in stated.items())
    )
    size = np.array([number(table, "width"), number(table, "height")])
    (x, y), (across, down) = ([number({key: each}, key) for each in table[key]] for key in ("px", "__pivot"))
    points = ((SQUARE - (across, down)) * size + (x, y)) / unit + offset
    return Piece(tags, Form.AREA, outline=Outline(points, True), number=place)
