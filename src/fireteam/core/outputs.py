"""Files that a user names for a result. One may replace an earlier result of its kind, and nothing else."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from fireteam.core.errors import InputError
from fireteam.core.files import is_an_input, write_atomically

_BYTES_LOOKED_AT = 2**16  # Reaches past a page's styles to its body.


class FileKind(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    opening: bytes  # A pattern that the start of such a file matches.
    needs_suffix: bool = True

    def opens(self, data: bytes) -> bool:
        return re.match(self.opening, data, re.DOTALL | re.IGNORECASE) is not None


_PAGE = rb"<!DOCTYPE html>.*Fireteam</title>.*?<body>\s*+"
SQUAD = FileKind("a squad", (".squad",), rb"(\xef\xbb\xbf)?(\s|#[^\n]*+)*+squad[ \t]+\d", needs_suffix=False)
TABLE = FileKind(
    "a learned table", (".json",), rb'\s*{\s*"kind": "fireteam maneuver table"', needs_suffix=False
)
POLICY = FileKind("a policy", (".policy",), rb'\s*{\s*"kind":\s*"fireteam policy"')
CSV = FileKind("a CSV file", (".csv",), rb"seed,result,|game,agent,", needs_suffix=False)
REPLAY = FileKind("a replay", (".html", ".htm", ".gif"), _PAGE + rb"(?!<main>)|GIF8")
REPORT = FileKind("a report", (".html",), _PAGE + rb"<main>")
AUDIT = FileKind("an audit's figures", (".json",), rb'\s*{\s*"worst_win_rate"')
TEAM = FileKind("a tuned team", (".toml",), rb"# Fireteam tuned this team")
PICTURE = FileKind("a level's picture", (".png",), rb"\x89PNG.{,100}Matplotlib")
# These share a suffix with one of the above.
_OTHER_KINDS = (
    FileKind("an image that Fireteam did not draw", (), rb"\x89PNG"),
    FileKind("a part of a run or a study", (), rb'(generation|nodes|part|claim),|{\s*"(format|kind)"'),
    FileKind(
        "a TOML file that tune did not write",
        (),
        rb"(\xef\xbb\xbf)?(\s|#[^\n]*+)*+(\[+[\w.-]+\]|[\w.-]+[ \t]*=)",
    ),
    FileKind("a Tiled map", (), rb'\s*{.*"tilewidth"'),
)
_KINDS = (SQUAD, TABLE, POLICY, CSV, REPLAY, REPORT, AUDIT, TEAM, PICTURE, *_OTHER_KINDS)


def check_output(path: str | os.PathLike[str], kind: FileKind, *, is_carried_on: bool = False) -> None:
    """Refuse a name that cannot or may not be written. Call it before the work that would fill the file.

    A file that `is_carried_on`, as a table is by more training, is both read and written.
    """
    file = Path(path)
    has_suffix = file.suffix.lower() in kind.suffixes
    if (kind.needs_suffix and not has_suffix) or file.is_dir() or not file.parent.is_dir():
        name = f"a name that ends in {' or '.join(kind.suffixes)}," if kind.needs_suffix else "a file's name"
        raise InputError(f"{path}: {kind.name} needs {name} in a folder that exists.")
    if not file.is_file() or file.stat().st_size == 0:
        return
    with file.open("rb") as existing:
        data = existing.read(_BYTES_LOOKED_AT)
    found = next((each for each in _KINDS if each.opens(data)), kind if has_suffix else None)
    if found is None or found.name != kind.name:
        what = found.name if found else "a file of another kind"
        raise InputError(f"{path}: it is {what}, and {kind.name} would replace it. Choose another name.")
    if is_an_input(file) and not is_carried_on:
        raise InputError(f"{path}: this command reads it, and would replace it. Choose another name.")


def save_output(path: str | os.PathLike[str], kind: FileKind, content: str | bytes) -> None:
    check_output(path, kind)
    write_atomically(Path(path), content)
