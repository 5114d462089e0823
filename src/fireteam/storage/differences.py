"""Saying how what is stored differs from what is asked for."""

import json
from collections.abc import Iterator
from typing import Any

_LONGEST_SHOWN = 60


def differences(key: str, stored: Any, asked: Any) -> Iterator[str]:
    """A phrase for each place, under a dotted key, at which two JSON values differ."""
    # The order of keys counts: it is the order of sides and of weapons.
    if isinstance(stored, dict) and isinstance(asked, dict) and list(stored) == list(asked):
        for name in stored:
            yield from differences(f"{key}.{name}".lstrip("."), stored[name], asked[name])
    elif json.dumps(stored) != json.dumps(asked):
        both = f"{stored}{asked}"
        is_short = not isinstance(stored, dict | list) and len(both) < _LONGEST_SHOWN and "\n" not in both
        yield (
            f"{key} is {json.dumps(stored)} there, not {json.dumps(asked)}" if is_short else f"{key} differs"
        )
