"""What the properties, the classes and the name of one layer, tile or object say that it is."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from fireteam.level.readers.layered import vocabulary as words
from fireteam.level.readers.layered.drawing import Tags, word
from fireteam.level.readers.layered.vocabulary import head, nouns, tokens
from fireteam.level.readers.meanings import (
    COVER,
    GAP,
    ITEM,
    MARKER,
    NOTHING,
    ROUTE,
    SPAWN,
    WALL,
    ZONE,
    Meaning,
)
from fireteam.level.readers.options import MapOptions

PROPERTY, CLASS, NAME = "property", "class", "name"
_YES, _NO = ("true", "1", "yes"), ("false", "0", "no")
_OPEN_FLAGS = ("walkable", "passable", "sensor", "trigger")
_SEE_THROUGH_FLAGS = {
    **dict.fromkeys(("transparent", "seethrough", "shootthrough"), True),
    **dict.fromkeys(("opaque", "blockssight", "blocksvision", "blocksshots", "blocksbullets"), False),
}
_ROLE_FLAGS = {"cover": COVER, "lowcover": COVER, "gap": GAP, "marker": MARKER, "route": ROUTE}
_CLASS_PROPERTIES = ("type", "class", "kind")
_CONTENT_PROPERTIES = ("item", "weapon")
_PLACE_NAMES = {("marker",): MARKER, ("route",): ROUTE, ("patrol",): ROUTE, ("patrol", "route"): ROUTE}
_AROUND_AN_ITEM = words.ITEMS - {"ammo", "armor", "armour"} | words.SPAWNS | words.PACKS | {"point"}
_OTHER_NAMES = {"armour": ["armor"], "rocketlauncher": ["rocket"], "health": sorted(words.HEALTH)}
_TAGS_KEPT = 4096


class Clue(NamedTuple):
    meaning: Meaning
    source: str  # PROPERTY, CLASS or NAME.


@lru_cache(maxsize=_TAGS_KEPT)
def clues(tags: Tags, options: MapOptions, *, of_layer: bool = False) -> tuple[Clue, ...]:
    """The strongest comes first. A spawn has no side yet, and an item no kind unless the scenario has it."""
    stated = dict(tags.properties)
    labels = [
        *((stated[name], PROPERTY) for name in _CLASS_PROPERTIES if name in stated),
        *((label, CLASS) for label in tags.classes),
        (tags.name, NAME),
    ]
    found = [(meaning, PROPERTY) for meaning in _flagged(tags)]
    found += [
        (meaning, source) for text, source in labels if (meaning := _sense(text, source, of_layer, options))
    ]
    # These come last, since an enemy's weapon is not a pickup.
    kinds = (item_kind(stated[name], options.kinds) for name in _CONTENT_PROPERTIES if name in stated)
    found += [(Meaning(ITEM, kind), PROPERTY) for kind in kinds if kind]
    return tuple(Clue(*each) for each in found)


def _flags(tags: Tags) -> dict[str, bool]:
    return {
        name.removeprefix("is_").removeprefix("has_"): value in _YES
        for name, value in tags.properties
        if value in _YES or value in _NO
    }


def _flagged(tags: Tags) -> Iterator[Meaning]:
    flags = {name.replace("_", ""): is_on for name, is_on in _flags(tags).items()}
    yield from (Meaning(role) for name, role in _ROLE_FLAGS.items() if flags.get(name))
    if says_solid(tags):
        yield Meaning(GAP if is_see_through(tags) else WALL)


def says_solid(tags: Tags) -> bool | None:
    """What its properties say, or None if they say nothing."""
    flags = _flags(tags)
    for name, is_on in flags.items():
        said = nouns(name, words.DENIALS)
        if len(said) == 1 and said[0] in words.WALLS:
            return is_on == words.DENIALS.isdisjoint(tokens(name))
    if any(map(flags.get, _OPEN_FLAGS)):
        return False
    return True if False in (flags.get("walkable"), flags.get("passable")) else None


def is_see_through(tags: Tags) -> bool:
    return any(_SEE_THROUGH_FLAGS.get(name.replace("_", "")) is is_on for name, is_on in _flags(tags).items())


def denies(tags: Tags, role: str) -> bool:
    """Whether a property that is false says that it has not this role."""
    if role in (WALL, COVER, GAP) and says_solid(tags) is False:
        return True
    return any(_ROLE_FLAGS.get(name.replace("_", "")) == role and not on for name, on in _flags(tags).items())


def is_passable(tags: Tags) -> bool:
    """Whether one of a tile's collision shapes is there for some other purpose."""
    if (is_solid := says_solid(tags)) is not None:
        return not is_solid
    return any(head(label) in words.SCENERY for label in tags.labels)


def item_kind(name: str, kinds: tuple[str, ...]) -> str:
    """The one that it names, as "weaponShotgun" and "shotgun_spawn_2" both name the shotgun."""
    whole = "".join(tokens(name))
    if exact := [kind for kind in kinds if "".join(tokens(kind)) == whole]:  # A kind may end in a number.
        return exact[0]
    return next((kind for kind in kinds if _item_pattern(kind).fullmatch(whole)), "")


@cache
def _item_pattern(kind: str) -> re.Pattern[str]:
    around, own = "|".join(sorted(_AROUND_AN_ITEM)), "".join(tokens(kind))
    names = "|".join([re.escape(own), *_OTHER_NAMES.get(own, ())])
    return re.compile(rf"({around}){{0,2}}({names})({around}){{0,3}}\d*")


def _sense(name: str, source: str, of_layer: bool, options: MapOptions) -> Meaning | None:
    if not name:
        return None
    if kind := item_kind(name, options.kinds):
        return Meaning(ITEM, kind)
    role = (
        _barrier(name, source, of_layer)
        or _place(name, source, of_layer)
        or (ITEM if _is_an_item(name) else "")
        or (SPAWN if _is_a_spawn(name, of_layer, options.sides) else "")
    )
    return Meaning(role) if role else None


def _barrier(name: str, source: str, of_layer: bool) -> str:
    # An object called "wall top" is the wall at the top, but such a layer holds the art of walls' tops.
    said = nouns(name, frozenset() if of_layer else words.DIRECTIONS)
    last = "".join(said[-1:])
    is_wall = last in words.WALLS or (not words.COLLISION.isdisjoint(said) and last not in words.SCENERY)
    is_low = not words.LOW.isdisjoint(said[-2:])
    if not words.DENIALS.isdisjoint(said):
        return NOTHING if is_wall else ""
    if (last == COVER and (is_low or source != NAME)) or (is_wall and is_low):
        return COVER  # A layer that is only called "Cover" is often a roof.
    if said == [GAP] or (is_wall and not words.SEEN_ACROSS.isdisjoint(said)):
        return GAP
    return WALL if is_wall else ""


def _place(name: str, source: str, of_layer: bool) -> str:
    if word(name) == ZONE and not of_layer:
        return ZONE
    said = tuple(each for each in tokens(name) if each != "layer")  # "Route 1" is a road.
    return _PLACE_NAMES.get(said, "") if of_layer or source != NAME else ""


def _is_an_item(name: str) -> bool:
    said = nouns(name, words.DIRECTIONS | words.SPAWNS)
    return not (words.ITEMS | words.GOODS | words.HEALTH).isdisjoint(said) and said[-1] not in (
        words.PLAYERS | words.ENEMIES | words.SCENERY
    )


def _is_a_spawn(name: str, of_layer: bool, sides: tuple[str, ...]) -> bool:
    actors = words.PLAYERS | words.ENEMIES | {head(side) for side in sides} - words.COLOURS
    said = nouns(name, words.DIRECTIONS | words.COLOURS | words.TEAMS)
    if not said or not words.SCENERY.isdisjoint(said[-2:]):
        return False
    if of_layer:  # "Above player" is art, and so is "Start island".
        return said[-1] in words.SPAWNS or all(each in actors | words.SPAWNS for each in said)
    return said[-1] in actors or not words.SPAWNS.isdisjoint(said)
