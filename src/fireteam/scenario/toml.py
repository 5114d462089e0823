"""TOML as people write it, for scenarios, team files, studies and `--set`."""

import re
import tomllib
from pathlib import Path

from fireteam.core.errors import InputError
from fireteam.core.files import read_text
from fireteam.core.limits import MAX_TILES, MAX_WALLS
from fireteam.level.floorplan import check_count
from fireteam.scenario.merging import Tables, lower_keys

_MOST_VALUES = 10 * MAX_WALLS
_MOST_GRID_CHARACTERS = 2 * MAX_TILES**2  # With room for indents.

# Strings are matched only so that they are skipped.
_SWITCH = re.compile(r""""(?:\\.|[^"\\\n])*+"?|'[^'\n]*'|\b(true|false)\b""", re.IGNORECASE)


def read_toml(path: Path) -> Tables:
    text = read_text(path)
    _check_size(text, str(path))
    try:
        tables: Tables = lower_keys(_parse_toml(text), str(path))
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{path}: not valid TOML: {error}.") from None
    except RecursionError:
        raise InputError(f"{path}: its tables or lists are nested too deeply.") from None
    return tables


def _check_size(text: str, source: str) -> None:
    """TOML is slow to parse, so what is plainly past the limits is refused unread."""
    check_count(source, "values", sum(map(text.count, ",=[")), _MOST_VALUES)
    for quotes in ('"""', "'''"):
        between = text.rfind(quotes) - text.find(quotes)
        check_count(source, "characters in its grid", between, _MOST_GRID_CHARACTERS)


def parse_setting(text: str) -> tuple[str, object]:
    """Split `KEY=VALUE`. The value is read as TOML, or else taken as a word."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not key or not equals:
        raise InputError(f"--set {text}: write KEY=VALUE, as in --set sides.enemy.health=400.")
    try:
        return key, _parse_toml(f"value = {value}")["value"]
    except (ValueError, RecursionError):
        return key, value


def _parse_toml(text: str) -> Tables:
    """TOML, but with true and false in any letter case."""
    return tomllib.loads(_SWITCH.sub(lambda found: found[0].lower() if found[1] else found[0], text))
