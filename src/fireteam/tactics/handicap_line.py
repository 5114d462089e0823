"""Changing the handicap in a squad's text, while all else stays as its author wrote it."""

import re

from fireteam.tactics.printing import FORMAT_VERSION, handicap_text
from fireteam.tactics.tree import Handicap

_FLAGS = re.IGNORECASE | re.MULTILINE
_HEADER = re.compile(r"^([^\S\n]*squad[^\S\n]+)\d+(.*)$", _FLAGS)
_HANDICAP = re.compile(r"^handicap[ \t]+(?:aim|reaction|firing)[^#\n]*[^#\s]", _FLAGS)


def with_handicap(text: str, handicap: Handicap) -> str:
    """The text must be a valid squad's, and the handicap at least as heavy as its own."""
    if not any(handicap):
        return text
    text, found = _HANDICAP.subn(handicap_text(handicap), text, count=1)
    added = "" if found else f"\n\n{handicap_text(handicap)}"
    return _HEADER.sub(lambda header: f"{header[1]}{FORMAT_VERSION}{header[2]}{added}", text, count=1)
