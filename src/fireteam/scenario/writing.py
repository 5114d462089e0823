"""A scenario as a TOML file with every value spelt out and explained."""

from typing import Any

import tomlkit
from tomlkit.items import Item, Table

from fireteam.scenario import model

_HEADING = "A Fireteam scenario. Times are in seconds and angles in degrees."


def scenario_toml(scenario: model.Scenario) -> str:
    document = tomlkit.document()
    document.add(tomlkit.comment(_HEADING))
    for key, value in scenario:
        if isinstance(value, model.Table):
            document[key] = _table(value, explain=True)
        elif isinstance(value, dict):
            named = tomlkit.table(is_super_table=True)
            for index, (name, entry) in enumerate(value.items()):
                named[name] = _table(entry, explain=index == 0)
            document[key] = named
        else:
            document[key] = _value(value).comment(model.Scenario.model_fields[key].description or "")
    return tomlkit.dumps(document)


def _table(source: model.Table, *, explain: bool) -> Table:
    table = tomlkit.table()
    if explain:
        table.add(tomlkit.comment(source.__doc__ or ""))
    for key, value in source:
        table[key] = item = _value(value)
        if explain:
            item.comment(type(source).model_fields[key].description or "")
    return table


def _value(value: Any) -> Item:
    if isinstance(value, model.Table | dict):
        inline = tomlkit.inline_table()
        inline.update({key: _value(entry) for key, entry in dict(value).items()})
        return inline
    if isinstance(value, tuple):
        array = tomlkit.array()
        array.extend(_value(entry) for entry in value)
        return array.multiline(any(isinstance(entry, model.Table) for entry in value))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    item: Item = tomlkit.item(value)
    return item
