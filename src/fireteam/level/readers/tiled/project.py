"""Classes and properties, with the defaults and the enums that are in a Tiled project's file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fireteam.core.files import read_text
from fireteam.level.readers.layered.drawing import Tags, word
from fireteam.level.readers.tiled.markup import Tables, naming_faults, parse_tables

_DEEPEST_CLASS = 4


class Project:
    def __init__(self, map_path: Path) -> None:
        self.path, self._types = _nearest_project(map_path.resolve())

    def tags_of(self, *tables: Tables) -> Tags:
        """Each table counts before those ahead of it: a tile, a template, and then the object."""
        name = next((str(table["name"]) for table in reversed(tables) if table.get("name")), "")
        classes = [
            str(table[key]) for table in reversed(tables) for key in ("class", "type") if table.get(key)
        ]
        properties = self._defaults(classes[0], 0) if classes else {}
        for table in tables:
            properties |= self._flat(table.get("properties") or [], 0)
        return Tags(name, tuple(dict.fromkeys(classes)), tuple(properties.items()))

    def _defaults(self, class_name: str, depth: int) -> dict[str, str]:
        return self._flat(self._types.get(word(class_name), {}).get("members", []), depth)

    def _flat(self, entries: list[Tables] | Tables, depth: int) -> dict[str, str]:
        """The members of a property that is of a class count too, under the properties of the same name."""
        members: dict[str, str] = {}
        own = {}
        for name, value, kind in _entries(entries):
            if not isinstance(value, dict | list):
                own[word(name)] = word(self._enum_name(value, kind))
            elif depth < _DEEPEST_CLASS:
                members |= self._defaults(kind, depth + 1) | self._flat(value, depth + 1)
        return members | own

    def _enum_name(self, value: Any, kind: str) -> Any:
        enum = self._types.get(word(kind), {})
        names = enum.get("values", [])
        if not (names and word(enum.get("storagetype")) == "int" and str(value).isdecimal()):
            return value
        if enum.get("valuesasflags"):
            return " ".join(name for place, name in enumerate(names) if int(value) >> place & 1)
        return names[int(value)] if int(value) < len(names) else value


def _entries(entries: list[Tables] | Tables) -> Iterator[tuple[str, Any, str]]:
    """JSON has a plain table for the members of a class, and had one for all properties before Tiled 1.2."""
    if isinstance(entries, dict):
        return ((name, value, "") for name, value in entries.items())
    named = (
        each for each in entries if isinstance(each, dict) and "name" in each
    )  # A list's items have none.
    return ((each["name"], each.get("value", ""), each.get("propertytype", "")) for each in named)


def _nearest_project(map_path: Path) -> tuple[Path | None, dict[str, Tables]]:
    for path in (each for folder in map_path.parents for each in sorted(folder.glob("*.tiled-project"))):
        with naming_faults(path, "Tiled project"):
            tables = parse_tables(read_text(path), str(path))
            folders = [(path.parent / each).resolve() for each in tables.get("folders") or ["."]]
            if any(map(map_path.is_relative_to, folders)):
                return path, {word(each["name"]): each for each in tables.get("propertytypes", [])}
    return None, {}
