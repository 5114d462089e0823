"""CSV text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

Row = dict[str, Any]

# What a spreadsheet would run as a formula. A plain number is safe, whatever its sign.
_FORMULA = re.compile(r"(?![+-]?[0-9.]+\Z)[=+\-@\t\r]")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def rows_text(rows: Sequence[Row]) -> str:
    """For rows that all have the same keys."""
    return csv_text([rows[0], *(row.values() for row in rows)])


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
