"""Advice for a line that the grammar refuses, from what its author seems to have been writing."""

import re

from fireteam.core.errors import nearest

_LOOKED_AT = 120  # Characters of a line.
_AT_THE_MARGIN = ("squad", "agent", "role", "play", "handicap")
_INDENTED = ("if", "elif", "else")
_TAKE_A_VALUE = ("range", "near")
_FORMS = {
    "play": "A play is one line, as in 'play rush, weight 2, when calm: anchor, flanker'.",
    "handicap": "A handicap is written as in 'handicap aim 3, reaction 0.2, firing 2'.",
    "say": """A bark is written in plain double quotes, as in: say "Going round!".""",
    "spot": "A query is written as in 'spot(covered, range 10, near home)'.",
}
_OPERATORS = {"=": "Compare with '=='.", "&": "Write 'and'.", "|": "Write 'or'.", "!": "Write 'not'."}
_OTHER_MARKS = {"%": "A share is from 0 to 1.", "[": "For a point, name a marker in level.markers."}
_OPEN_QUERY = re.compile(r"\bspot\s*\((?:[^()]|\([^()]*\))*$")


def character_hint(line: str, column: int) -> str:
    """For a character that is no part of the language."""
    character, form = line[column - 1], _form(line, column)
    is_a_setting = character == "=" and form and " when " not in line[:column].lower()
    return form if is_a_setting else (_OPERATORS | _OTHER_MARKS).get(character, form)


def word_hint(line: str, column: int) -> str:
    """For a word or a mark in the wrong place. A misspelt keyword may trip the parser only later on."""
    first, before = _first_word(line), _before(line, column)
    if first in _AT_THE_MARGIN and line[:1].isspace():
        return f"'{first}' starts at the left margin."
    if _OPEN_QUERY.search(before):
        keyword = _meant(_first_word(re.split(r"[(,]", before)[-1]), _TAKE_A_VALUE)
    elif first == "play" and before.rstrip().endswith(",") and ":" not in before:
        keyword = _meant(_first_word(line[column - 1 :]), ("weight", "when"))
    else:
        keyword = _meant(first, _INDENTED if line[:1].isspace() else _AT_THE_MARGIN + _INDENTED)
    return f"Did you mean '{keyword}'?" if keyword else _form(line, column)


def _form(line: str, column: int) -> str:
    return _FORMS.get("spot" if _OPEN_QUERY.search(_before(line, column)) else _first_word(line), "")


def _before(line: str, column: int) -> str:
    return line[: column - 1][-_LOOKED_AT:].lower()


def _first_word(line: str) -> str:
    return re.split(r"\W", line.lstrip()[:_LOOKED_AT].lower())[0]


def _meant(word: str, keywords: tuple[str, ...]) -> str | None:
    return None if word in keywords else nearest(word, keywords)
