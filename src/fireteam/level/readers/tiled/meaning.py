"""Deciding what each part of a Tiled map means in a game. Nothing is guessed without saying so."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.core.errors import InputError
from fireteam.core.limits import MAX_ITEMS, MAX_SPAWNS
from fireteam.level.floorplan import Floats, FloorPlan, Marker, Obstacles, check_count
from fireteam.level.readers.options import COVER, GAP, ZONE, MapOptions
from fireteam.level.readers.tiled import names
from fireteam.level.readers.tiled.document import ID_MASK, Document, Layer, Thing, properties_of, word
from fireteam.level.readers.tiled.layer_choices import TileTest, chosen_layers, layers_called
from fireteam.level.readers.tiled.outlines import collision_shapes, thing_outlines, to_tiles
from fireteam.level.readers.tiled.places import with_tiled_places
from fireteam.level.readers.tiled.roles import MARKER, ROUTE, Roles, stated_role
from fireteam.level.readers.tiled.solids import Solids

_MOST_TILES_LISTED = 8
_MOST_DIFFERENT_TILES = 100_000  # In one layer.
_MOST_UNKNOWN_KINDS = 8
_PLAIN_TILE = Thing({}, {}, None, 0)

Marked = tuple[tuple[str, str], Floats]  # A role and a label, and the places that have them.


def floor_plan(document: Document, options: MapOptions) -> FloorPlan:
    solids = Solids(document)
    for name in (options.spawn_layer, options.item_layer):
        if name:
            layers_called(document, name)
    roles = Roles(document, options)
    if options.solid or options.floor:
        _add_named(document, solids, roles, options)
        notes: tuple[str, ...] = ()
    else:
        used = [
            layer.name
            for layer in document.layers
            if _add_by_convention(document, solids, roles, layer, options)
        ]
        if not used:
            raise InputError(_unclear(document, solids))
        notes = (f"Walls come from: {', '.join(map(repr, used))}. To choose others, pass --solid LAYER.",)
    plan = _with_markers(replace(solids.plan(), notes=notes), document, solids, options)
    plan = _with_obstacles(plan, document, roles, options)
    return with_tiled_places(plan, document, _places(document, roles, options))


def _with_obstacles(plan: FloorPlan, document: Document, roles: Roles, options: MapOptions) -> FloorPlan:
    cover, cover_layers = _obstacles(document, roles, COVER, options)
    gaps, gap_layers = _obstacles(document, roles, GAP, options)
    notes = [
        f"{what} from: {', '.join(map(repr, used))}. To choose others, set level.{key}."
        for what, key, used in (
            ("Low cover comes", "cover_layer", cover_layers),
            ("Gaps come", "gap_layer", gap_layers),
        )
        if used
    ]
    if not (cover_layers or options.cover_layer):
        notes += [
            f"The layer {layer.name!r} is not taken for low cover. If it is, call it 'low cover', "
            "or name it in level.cover_layer."
            for layer in document.layers
            if word(layer.name) == COVER
        ]
    return replace(plan, cover=cover, gaps=gaps, notes=(*plan.notes, *notes))


def _obstacles(
    document: Document, roles: Roles, role: str, options: MapOptions
) -> tuple[Obstacles, list[str]]:
    """All that is low cover, or all that is a gap, and the layers that it is in."""
    solids, used = Solids(document), []
    for layer in document.layers:
        things = [
            thing
            for thing in layer.things
            if roles.of_object(layer, thing) == role and not _marker(thing, layer, options)
        ]
        for thing in things:
            solids.add_thing(layer, thing)
        if _add_tiles(document, solids, layer, _tiles_that_are(document, roles, layer, role)) or things:
            used.append(layer.name)
    if not used:
        return Obstacles(), used
    plan = solids.plan()
    return Obstacles(plan.walls, plan.solid), used


def _tiles_that_are(document: Document, roles: Roles, layer: Layer, *wanted: str | None) -> TileTest:
    def counts(tile_id: int) -> bool:
        described = _as_thing(document, tile_id) if tile_id in document.described else None
        return roles.of_tile(layer, tile_id, described) in wanted

    return counts


def _places(document: Document, roles: Roles, options: MapOptions) -> Iterator[tuple[str, Layer, Thing]]:
    """Spawns and items often share a layer called "Markers", so they are places only by their own word."""
    for layer in document.layers:
        for thing in layer.things:
            role = roles.of_object(layer, thing)
            if role in (MARKER, ROUTE) and (
                stated_role(thing.table, thing.properties) or not _marker(thing, layer, options)
            ):
                yield role, layer, thing


def _add_named(document: Document, solids: Solids, roles: Roles, options: MapOptions) -> None:
    for layer, counts in chosen_layers(document, options.solid):
        _add_wall_tiles(document, solids, roles, layer, counts)
        for thing in layer.things:
            if not (_marker(thing, layer, options) or roles.of_object(layer, thing)):
                solids.add_thing(layer, thing)
    if options.floor:
        _add_all_but_floor(document, solids, roles, options.floor)


def _add_all_but_floor(document: Document, solids: Solids, roles: Roles, choices: tuple[str, ...]) -> None:
    chosen = [(layer, counts) for layer, counts in chosen_layers(document, choices) if layer.chunks]
    if len({layer.offset for layer, _ in chosen}) != 1:
        raise InputError(f"{document.path}: --floor needs layers of tiles, all with the same offset.")
    # Water is often painted where there is no floor, and it must not become a wall.
    chosen += [
        (layer, _tiles_that_are(document, roles, layer, COVER, GAP))
        for layer in document.layers
        if layer.chunks and layer.offset == chosen[0][0].offset
    ]
    floor = np.zeros((solids.height, solids.width), bool)
    for layer, counts in chosen:
        tiles = solids.tiles_of(layer) & ID_MASK
        floor |= np.isin(tiles, [each for each in _different(document, tiles) if counts(each)])
    solids.add_cells(chosen[0][0], ~floor)


def _different(document: Document, tiles: NDArray[np.integer[Any]]) -> list[int]:
    numbers = np.unique(tiles, return_counts=True)[
        0
    ]  # With counts it sorts, which is quicker here than hashing.
    check_count(str(document.path), "different tiles in a layer", len(numbers), _MOST_DIFFERENT_TILES)
    return [number for number in numbers.tolist() if number & ID_MASK]


def _add_by_convention(
    document: Document, solids: Solids, roles: Roles, layer: Layer, options: MapOptions
) -> bool:
    """A tile's or object's own word counts first, then its layer's, then whether it has collision shapes."""
    of_layer = names.layer_says_solid(layer)

    def is_solid(thing: Thing) -> bool:
        verdicts = (
            names.says_solid(thing.table, thing.properties),
            of_layer,
            bool(collision_shapes(thing.tile)),
        )
        return next(verdict for verdict in verdicts if verdict is not None) and not _marker(
            thing, layer, options
        )

    things = [thing for thing in layer.things if is_solid(thing) and not roles.of_object(layer, thing)]
    for thing in things:
        solids.add_thing(layer, thing)
    plain_is_solid = is_solid(_PLAIN_TILE)

    def counts(tile_id: int) -> bool:
        return is_solid(_as_thing(document, tile_id)) if tile_id in document.described else plain_is_solid

    any_tiles = _add_wall_tiles(document, solids, roles, layer, counts)
    return bool(things or any_tiles or of_layer)


def _as_thing(document: Document, tile_id: int) -> Thing:
    tile = document.tile(tile_id)
    return Thing(tile.table, properties_of(tile.table), tile, 0)


def _add_wall_tiles(document: Document, solids: Solids, roles: Roles, layer: Layer, counts: TileTest) -> bool:
    has_no_role = _tiles_that_are(document, roles, layer, None)
    return _add_tiles(document, solids, layer, lambda tile_id: counts(tile_id) and has_no_role(tile_id))


def _add_tiles(document: Document, solids: Solids, layer: Layer, counts: TileTest) -> bool:
    if not layer.chunks:
        return False
    tiles = solids.tiles_of(layer)
    numbers = [each for each in _different(document, tiles) if counts(each & ID_MASK)]
    described = (each for each in numbers if each & ID_MASK in document.described)
    shaped = {each for each in described if collision_shapes(document.tile(each & ID_MASK))}
    solids.add_cells(layer, np.isin(tiles, [each for each in numbers if each not in shaped]))
    for tile_number in sorted(shaped):
        solids.add_tile_shapes(layer, tiles == tile_number, tile_number)
    return bool(numbers)


def _marker(thing: Thing, layer: Layer, options: MapOptions) -> tuple[str, str] | None:
    """Whether it is an item, a spawn or the zone, and its label."""
    kind = names.item_kind(thing, layer, options.item_layer, options.kinds)
    if kind in options.kinds:
        return "item", kind
    if ZONE in names.labels(thing.table):
        return ZONE, ""
    among_items = kind and options.item_layer not in ("", options.spawn_layer)
    if not among_items and names.is_spawn(thing, layer, options.spawn_layer):
        return "spawn", names.side_of(thing, layer, options.sides)
    return ("item", kind) if kind else None


def _with_markers(plan: FloorPlan, document: Document, solids: Solids, options: MapOptions) -> FloorPlan:
    found: dict[str, list[Marker]] = {"item": [], "spawn": [], ZONE: []}
    unknown: dict[str, Marker] = {}  # One of each is enough for the note that they are left out.
    for layer in document.layers:
        for (role, label), places in chain(
            _marked_objects(document, solids, layer, options), _marked_tiles(document, solids, layer, options)
        ):
            if role == "item" and label not in options.kinds:
                unknown.setdefault(label, Marker(places[0, 0].item(), places[0, 1].item(), label))
                continue
            count = len(found[role]) + len(places)
            check_count(
                str(document.path), f"{role}s or more", count, MAX_ITEMS if role == "item" else MAX_SPAWNS
            )
            found[role] += [Marker(x, y, label) for x, y in places.tolist()]
    items = [*found["item"], *islice(unknown.values(), _MOST_UNKNOWN_KINDS)][:MAX_ITEMS]
    zone = next(((marker.x, marker.y) for marker in found[ZONE]), None)
    return replace(plan, spawns=tuple(found["spawn"]), items=tuple(items), zone=zone)


def _marked_objects(
    document: Document, solids: Solids, layer: Layer, options: MapOptions
) -> Iterator[Marked]:
    for thing in layer.things:
        if marker := _marker(thing, layer, options):
            points, _ = next(thing_outlines(document, thing, layer.offset, whole=True))
            yield marker, np.array([(points.min(axis=0) + points.max(axis=0)) / 2 - solids.origin])


def _marked_tiles(document: Document, solids: Solids, layer: Layer, options: MapOptions) -> Iterator[Marked]:
    if not layer.chunks:
        return
    tiles = solids.tiles_of(layer) & ID_MASK
    plain = _marker(_PLAIN_TILE, layer, options)
    alike = defaultdict(list)
    for tile_id in _different(document, tiles):
        is_plain = tile_id not in document.described
        if marker := plain if is_plain else _marker(_as_thing(document, tile_id), layer, options):
            alike[marker].append(tile_id)
    middle = to_tiles(document, np.array([layer.offset])) + 0.5
    for marker, tile_ids in alike.items():
        yield marker, np.argwhere(np.isin(tiles, tile_ids))[:, ::-1] + middle


def _unclear(document: Document, solids: Solids) -> str:
    lines = [f"{document.path}: nothing in it says which layer is solid. Its layers are:"]
    for layer in document.layers:
        if layer.chunks:
            tiles = solids.tiles_of(layer) & ID_MASK
            ids, counts = np.unique(tiles[tiles > 0], return_counts=True)
            commonest = ", ".join(map(str, ids[np.argsort(-counts, kind="stable")[:_MOST_TILES_LISTED]]))
            lines.append(
                f"    {layer.name!r}: tiles on {np.mean(tiles > 0):.0%} of the map, most often {commonest}"
            )
        else:
            lines.append(f"    {layer.name!r}: {len(layer.things)} objects")
    lines.append(
        "Pass --solid LAYER for each layer of walls, --solid LAYER:1,5-9 for some of its tiles, "
        "--floor LAYER if all else is wall, or --solid none."
    )
    return "\n".join(lines)
