"""The usual names, classes and properties by which a Tiled map says what is what."""

import re
from itertools import chain

from fireteam.level.readers.tiled.document import Layer, Thing, folded, properties_of, word
from fireteam.level.readers.tiled.markup import Tables

_WALLS = re.compile(
    r"(^|_)(wall|collision|collider|obstacle|solid|blocked|blocker|blocking)s?(_?layer)?_?\d*$"
)
_DENIAL = re.compile(r"(^|_)(no|non|not)_")
_SPAWNS = re.compile(r"(^|_)(spawn|spawner|spawnpoint|start|playerstart)s?(_|\d|$)")
_ITEMS = re.compile(r"(^|_)(item|pickup|weapon|powerup)s?(_|\d|$)")
_SUPPLIES = re.compile(r"(^|_)(ammo|armou?r|health)(_|\d|$)")
_SOLID_PROPERTIES = ("solid", "collides", "collide", "collidable", "collision", "wall", "blocked", "blocking")
_ENDINGS = re.compile(r"(_?(spawn|pickup))?(_?\d{1,9})?$")
YES, NO = ("true", "1", "yes"), ("false", "0", "no")
_ITEM_PROPERTIES = ("kind", "item", "weapon")
_SIDE_PROPERTIES = ("side", "team")
_OTHER_NAMES = {
    "armor": "armour",
    "health_pack": "health",
    "medkit": "health",
    "rocket": "rocket_launcher",
    "rocketlauncher": "rocket_launcher",
}


def labels(table: Tables) -> list[str]:
    return [word(table[key]) for key in ("class", "type", "name") if table.get(key)]


def says_solid(table: Tables, properties: dict[str, str]) -> bool | None:
    """What a layer, tile or object says of itself, or None if it says nothing."""
    for name in _SOLID_PROPERTIES:
        if properties.get(name) in (*YES, *NO):
            return properties[name] in YES
    return True if any(map(is_a_wall_name, labels(table))) else None


def is_a_wall_name(label: str) -> bool:
    return bool(_WALLS.search(label) and not _DENIAL.search(label))


def layer_says_solid(layer: Layer) -> bool | None:
    verdicts = (says_solid(table, properties_of(table)) for table in reversed(layer.lineage))
    return next((verdict for verdict in verdicts if verdict is not None), None)


def is_called(layer: Layer, name: str) -> bool:
    """By its own name, or a group's."""
    return any(folded(str(table.get("name", ""))) == folded(name) for table in layer.lineage)


def is_spawn(thing: Thing, layer: Layer, chosen_layer: str) -> bool:
    if chosen_layer:
        return is_called(layer, chosen_layer)
    found = [label for table in (thing.table, *layer.lineage) for label in labels(table)]
    # A "weapon spawn" is where an item appears.
    return any(
        _SPAWNS.search(label) and not (_ITEMS.search(label) or _SUPPLIES.search(label)) for label in found
    )


def side_of(thing: Thing, layer: Layer, sides: tuple[str, ...]) -> str:
    """A side from a property, or named in the object's or its layer's name. Empty if it is for anyone."""
    for name in _SIDE_PROPERTIES:
        if name in thing.properties:
            stated = thing.properties[name]
            return next((side for side in sides if word(side) == stated), stated)
    found = [f"_{label}_" for table in (thing.table, layer.lineage[-1]) for label in labels(table)]
    return next((side for label in found for side in sides if f"_{word(side)}_" in label), "")


def item_kind(thing: Thing, layer: Layer, chosen_layer: str, kinds: tuple[str, ...]) -> str | None:
    """One of the kinds, or whatever an object calls itself in a layer of items, or None."""
    if chosen_layer and not is_called(layer, chosen_layer):
        return None
    stated = [thing.properties[name] for name in _ITEM_PROPERTIES if name in thing.properties]
    whole = [*stated, *labels(thing.table)]
    names = [_ENDINGS.sub("", name) for name in whole]
    # A whole name comes first, since a weapon's own may end in a number.
    for name in (*chain.from_iterable(zip(whole, names, strict=True)), word(layer.name)):
        for kind in kinds:
            if word(kind) in (name, _OTHER_NAMES.get(name)):
                return kind
    among_items = chosen_layer or any(
        _ITEMS.search(label) for table in layer.lineage for label in labels(table)
    )
    return next(filter(None, names), "unnamed") if among_items else None
