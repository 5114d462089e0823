"""What the colours of a floor plan mean."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor
from scipy import ndimage

from fireteam.core.errors import InputError
from fireteam.core.limits import MAX_ITEMS, MAX_SPAWNS
from fireteam.level.floorplan import FloorPlan, Marker, Mask, Part, check_count
from fireteam.level.readers.meanings import (
    ELSEWHERE,
    FLOOR,
    ITEM,
    MARKER,
    NOTHING,
    ROUTE,
    SPAWN,
    WALL,
    ZONE,
    Meaning,
    parse_meaning,
)
from fireteam.level.readers.named_places import with_places
from fireteam.level.readers.options import MapOptions

Pixels = NDArray[np.uint8]  # Rows of red, green, blue and opacity.

_WHITE, _HALF = 255, 128
_FLOOR_SHARE = 0.85  # Of the paper's lightness. The grey of "unknown" in a robot's map, 205, is under it.
_PAPER_SHARE = 0.002  # The lightest tone counts as the paper if this share of the pixels are as light.
_TOLERANCE = 12  # In each of red, green and blue.
_MOST_LISTED, _MOST_STATED = 8, 32
_PIXELS_SAMPLED = 250_000


def meanings_of(pixels: Pixels, options: MapOptions, source: str) -> tuple[dict[Meaning, Mask], list[Part]]:
    """The pixels of each meaning but the floor's, and what its commonest colours became."""
    pixels = _flattened(pixels)
    lightness = np.asarray(Image.fromarray(pixels).convert("L"))
    counts = np.bincount(lightness.ravel(), minlength=_WHITE + 1)
    paper = _WHITE - int(np.argmax(np.cumsum(counts[::-1]) >= _PAPER_SHARE * lightness.size))
    threshold = max(_FLOOR_SHARE * paper, _HALF)
    masks, parts = {Meaning(WALL): lightness < threshold}, {}
    for colour in _commonest(pixels):
        is_light = Image.new("RGB", (1, 1), colour).convert("L").tobytes()[0] >= threshold
        parts[colour] = Part(colour, *((FLOOR, "it is light") if is_light else (WALL, "it is not light")))
    check_count(source, "colours in level.meaning", len(options.meaning), _MOST_STATED)
    for key, text in (each for each in options.meaning if each[0] != ELSEWHERE):
        meaning = parse_meaning(text, options, f"level.meaning.{key}")
        if key not in parts or parts[key].meaning != str(meaning):
            painted = _near(pixels, key, source)
            masks = {each: mask & ~painted for each, mask in masks.items()}
            masks[meaning] = masks.get(meaning, False) | painted
            parts[key] = Part(key, str(meaning), "level.meaning says so")
    return {key: mask for key, mask in masks.items() if key.role not in (FLOOR, NOTHING)}, list(
        parts.values()
    )


def _flattened(pixels: Pixels) -> Pixels:
    """What is clear is the paper under a drawing in ink, or the void round one whose floor is painted."""
    image, is_opaque = Image.fromarray(pixels), pixels[..., 3] >= _HALF
    if is_opaque.all():
        return np.ascontiguousarray(pixels[..., :3])
    is_light = np.asarray(image.convert("L")) >= _FLOOR_SHARE * _WHITE
    has_floor = np.count_nonzero(is_light & is_opaque) > _PAPER_SHARE * is_opaque.size
    return np.asarray(
        Image.alpha_composite(
            Image.new("RGBA", image.size, "black" if has_floor else "white"), image
        ).convert("RGB")
    )


def _commonest(pixels: Pixels) -> list[str]:
    sample = pixels.reshape(-1, 3)[:: pixels.size // 3 // _PIXELS_SAMPLED + 1].astype(int)
    codes, counts = np.unique(sample @ np.array([1 << 16, 1 << 8, 1]), return_counts=True)
    order = np.argsort(-counts, kind="stable")[:_MOST_LISTED]
    return [f"#{code:06x}" for code in codes[order].tolist()]


def _near(pixels: Pixels, key: str, source: str) -> Mask:
    if not re.fullmatch("#[0-9a-f]{6}", key):
        raise InputError(f"{source}: level.meaning: '{key}' is no colour. An image's keys are like #0000ff.")
    channels = zip(np.moveaxis(pixels, 2, 0), ImageColor.getrgb(key), strict=False)
    return np.asarray(
        np.logical_and.reduce(
            [np.abs(each.astype(np.int16) - value) <= _TOLERANCE for each, value in channels]
        )
    )


def with_painted_places(plan: FloorPlan, masks: dict[Meaning, Mask], source: str) -> FloorPlan:
    """Each patch of a colour is one place, at its middle."""
    found: dict[str, list[Marker]] = {SPAWN: [], ITEM: [], ZONE: [], MARKER: []}
    for (role, label), mask in sorted(masks.items()):
        if role == ROUTE:
            raise InputError(
                f"{source}: a colour cannot be a route. Paint markers, and list them in level.routes."
            )
        labels, count = ndimage.label(mask, np.ones((3, 3)))
        check_count(source, f"patches that are a {role}", count, MAX_SPAWNS if role == SPAWN else MAX_ITEMS)
        boxes = ndimage.find_objects(labels)
        found[role] += [Marker((x.start + x.stop) / 2, (y.start + y.stop) / 2, label) for y, x in boxes]
    zone = next(((each.x, each.y) for each in found[ZONE]), None)
    plan = replace(plan, spawns=tuple(found[SPAWN]), items=tuple(found[ITEM]), zone=zone)
    return with_places(plan, found[MARKER], [], source)
