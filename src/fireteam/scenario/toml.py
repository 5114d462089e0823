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
_MOST_KEY_PARTS = 32  # A key takes `tomllib` time and memory by the square of its parts.
_MOST_PARTS_IN_ALL = 100_000  # Each makes a table.
_QUOTED_CHARACTERS = 40

_BASIC, _LITERAL = r'"(?:[^"\\\n]++|\\.)*+"?', r"'[^'\n]*+'?"
_PART = re.compile(rf"[\w-]++|{_BASIC}|{_LITERAL}")
# A number has two parts at most, so three are a key. The rest is matched only so that it is skipped.
_DOTTED_KEY = re.compile(
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    rf"|(?<![\w-])(?P<key>(?:{_PART.pattern})(?:[ \t]*+\.[ \t]*+(?:{_PART.pattern})){{2,{_MOST_KEY_PARTS}}})"
    rf"|{_BASIC}|{_LITERAL}|#.*"
)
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
    _check_keys(text, source)


def _check_keys(text: str, source: str) -> None:
    parts_in_all = 0
    for found in _DOTTED_KEY.finditer(text):
        if key := found["key"]:
            parts = len(_PART.findall(key))
            _check_parts(key, parts, source)
            parts_in_all += parts
            check_count(source, "parts in its dotted keys", parts_in_all, _MOST_PARTS_IN_ALL)


def _check_parts(key: str, parts: int, source: str) -> None:
    if parts > _MOST_KEY_PARTS:
        raise InputError(
            f"{source}: the key {key[:_QUOTED_CHARACTERS]}... is too long. "
            f"A key has at most {_MOST_KEY_PARTS} dotted parts."
        )


def parse_setting(text: str) -> tuple[str, object]:
    """Split `KEY=VALUE`. The value is read as TOML, or else taken as a word."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not key or not equals:
        raise InputError(f"--set {text}: write KEY=VALUE, as in --set sides.enemy.health=400.")
    _check_parts(key, key.count(".") + 1, "--set")
    _check_size(value, "--set")
    try:
        return key, _parse_toml(f"value = {value}")["value"]
    except (ValueError, RecursionError):
        return key, value


def _parse_toml(text: str) -> Tables:
    """TOML, but with true and false in any letter case."""
    return tomllib.loads(_SWITCH.sub(lambda found: found[0].lower() if found[1] else found[0], text))
