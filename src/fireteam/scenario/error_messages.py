"""Pydantic's findings as one sentence that names the key and the fix."""

import reprlib
from collections.abc import Sequence
from typing import Annotated, Any, get_args, get_origin

from pydantic import ValidationError

from fireteam.core.errors import suggest
from fireteam.scenario.fields import Table
from fireteam.scenario.model import Scenario

Location = Sequence[int | str]

_WORDING = {
    "model_type": "must be a table",
    "dict_type": "must be a table",
    "tuple_type": "must be a list",
    "float_type": "must be a number",
    "int_type": "must be a whole number",
    "bool_type": "must be true or false",
    "too_short": "needs at least {min_length} entries",
    "too_long": "can have at most {max_length} entries",
}


def complaint(error: ValidationError, schema: type[Table] = Scenario) -> str:
    # A misspelt key also shows up as a missing one, and the misspelling is the cause.
    finding = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
    kind, location = finding["type"], finding["loc"]
    key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")
    if kind == "extra_forbidden":
        return f"{key}: unknown key. {suggest(str(location[-1]), _keys_at(schema, location[:-1]))}".rstrip()
    if kind == "missing":
        hint = " `fireteam new juggernaut` prints a complete scenario." if schema is Scenario else ""
        return f"{key}: missing.{hint}"
    if kind == "value_error":
        sentence = f"{key}: {finding['ctx']['error']}".removeprefix(": ")
        return sentence if sentence.endswith("?") else f"{sentence}."
    if kind in _WORDING:
        wording = _WORDING[kind].format(**finding.get("ctx", {}))
    else:
        wording = finding["msg"].replace("Input should", "must")
    return f"{key}: {wording}, not {reprlib.repr(finding['input'])}."


def _keys_at(schema: type[Table], location: Location) -> list[str]:
    table: Any = schema
    for part in location:
        if get_origin(table) is Annotated:
            table = get_args(table)[0]
        if get_origin(table) is None:
            table = table.model_fields[part].annotation
        else:
            table = get_args(table)[-1 if get_origin(table) is dict else 0]
        if type(None) in get_args(table):
            table = get_args(table)[0]
    return [*table.model_fields, *(["extends"] if table is Scenario else [])]
