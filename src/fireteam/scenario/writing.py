"""A scenario as a TOML file with every value spelt out and explained."""

from typing import Any

import tomlkit
from tomlkit.items import Item, Table

from fireteam.scenario import fields
from fireteam.scenario.model import Scenario
from fireteam.scenario.sides import Bot

_HEADING = "A Fireteam scenario. Times are in seconds and angles in degrees."


def scenario_toml(scenario: Scenario) -> str:
    document = tomlkit.document()
    document.add(tomlkit.comment(_HEADING))
    for key, value in scenario:
        if isinstance(value, fields.Table):
            document[key] = _table(value, explain=True)
        elif isinstance(value, dict):
            named = tomlkit.table(is_super_table=True)
            for index, (name, entry) in enumerate(value.items()):
                named[name] = _table(entry, explain=index == 0)
            document[key] = named
        elif value is not None:
            document[key] = _value(value).comment(Scenario.model_fields[key].description or "")
    return tomlkit.dumps(document)


def _table(source: fields.Table, *, explain: bool) -> Table:
    """A key that is not in use is only named, in a comment."""
    table = tomlkit.table()
    if explain:
        table.add(tomlkit.comment(source.__doc__ or ""))
    for key, value in source:
        field = type(source).model_fields[key]
        if value != field.default or value not in (None, "", (), {}):
            table[key] = item = _table(value, explain=False) if key == "plan" else _value(value)
            if explain:
                item.comment(field.description or "")
        elif explain:
            table.add(tomlkit.comment(f"{key}: {field.description}"))
    return table


def _value(value: Any) -> Item:
    if isinstance(value, fields.Table | dict):
        entries = value.changes() if isinstance(value, Bot) else dict(value)
        inline = tomlkit.inline_table()
        inline.update({key: _value(entry) for key, entry in entries.items()})
        return inline
    if isinstance(value, tuple):
        array = tomlkit.array()
        array.extend(_value(entry) for entry in value)
        return array.multiline(any(isinstance(entry, fields.Table) for entry in value))
    if isinstance(value, str) and "\n" in value:
        return tomlkit.string(f"\n{value}", multiline=True)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    item: Item = tomlkit.item(value)
    return item
