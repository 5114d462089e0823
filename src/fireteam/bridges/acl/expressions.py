"""Reading and writing the tokens and nested lists of FIPA's string encoding (SC00070)."""

import re
from collections.abc import Iterator

from fireteam.bridges.tcp import ProtocolError

MOST_BYTES = 2**14  # In one outermost list.
MOST_DEPTH = 16


class Bare(str):
    """A word, number or date: written without quotes."""

    __slots__ = ()


Expression = str | list["Expression"]

_SPACE = re.compile(rb"[ \t\r\n]*+")
_TOKEN = re.compile(
    rb"""(?P<mark>[()])
    | "(?P<quoted>(?:\\"|[^"])*+)"
    | \#(?P<count>[0-9]{1,9})"
    | (?P<bare>[^\x00-\x20()"\#][^\x00-\x20()]*+)(?=[\x00-\x20()])""",
    re.VERBOSE,
)
_UNFINISHED = re.compile(rb'".*|\#[0-9]{0,9}|[^\x00-\x20()#][^\x00-\x20()]*|', re.DOTALL)
_WORD = re.compile(r'[^\x00-\x20()"#0-9@-][^\x00-\x20()]*')
_PLAIN = re.compile(r"[!-~]+")  # FIPA allows any letter in a word, but JADE only these.


class ListReader:
    """Gives each outermost list once its last byte has come, however the bytes were split."""

    def __init__(self) -> None:
        self._unread = b""
        self._open: list[list[Expression]] = []
        self._size = 0

    def feed(self, data: bytes) -> Iterator[list[Expression]]:
        text, at = self._unread + data, 0
        while True:
            start = _SPACE.match(text, at).end()  # type: ignore[union-attr]
            token, end = _token_at(text, start)
            self._size += end - (at if self._open else start)
            if self._size + (len(text) - end if token is None else 0) > MOST_BYTES:
                raise ProtocolError(f"a message is longer than {MOST_BYTES:,} bytes")
            at = end
            if token is None:
                break
            if (whole := self._take(token)) is not None:
                self._size = 0
                yield whole
        self._unread = text[at:]

    def _take(self, token: str | bytes) -> list[Expression] | None:
        if isinstance(token, bytes) and token == b"(":
            if len(self._open) == MOST_DEPTH:
                raise ProtocolError(f"lists are nested more than {MOST_DEPTH} deep")
            self._open.append([])
            return None
        if not self._open:
            raise ProtocolError("a message must begin with a parenthesis")
        part = token if isinstance(token, str) else self._open.pop()
        if isinstance(part, list) and not self._open:
            return part
        self._open[-1].append(part)
        return None


def _token_at(text: bytes, start: int) -> tuple[str | bytes | None, int]:
    """The token at `start`, and where it ends.

    A parenthesis is given as bytes, any other token as text, and an incomplete one as None.
    """
    found = _TOKEN.match(text, start)
    if found is None:
        if not _UNFINISHED.fullmatch(text, start):
            raise ProtocolError(f"{text[start : start + 12]!r} begins no token")
        return None, start
    if found["mark"]:
        return found["mark"], found.end()
    if found["bare"]:
        return Bare(_decoded(found["bare"])), found.end()
    if found["count"]:
        end = found.end() + int(found["count"])
        return (_decoded(text[found.end() : end]), end) if end <= len(text) else (None, start)
    return _decoded(found["quoted"].replace(b'\\"', b'"')), found.end()


def _decoded(raw: bytes) -> str:
    return raw.decode(errors="replace")


def is_word(text: str) -> bool:
    return _WORD.fullmatch(text) is not None


def word_or_string(text: str) -> str:
    return Bare(text) if is_word(text) and not text.startswith(":") else str(text)


def written(expression: Expression) -> str:
    if isinstance(expression, list):
        return f"({' '.join(map(written, expression))})"
    if isinstance(expression, Bare) and _PLAIN.fullmatch(expression):
        return expression
    if expression.endswith("\\"):  # A final backslash would escape the closing quote.
        return f'#{len(expression.encode())}"{expression}'
    return '"' + expression.replace('"', '\\"') + '"'


def pairs_of(parts: list[Expression]) -> dict[str, Expression]:
    """`:key value` pairs, by the key in lower case. Of a key that repeats, the last counts."""
    keys = parts[::2]
    if len(parts) % 2 or not all(isinstance(key, Bare) and key.startswith(":") for key in keys):
        raise ProtocolError("parameters must be pairs of a :name and a value")
    return {str(key)[1:].lower(): value for key, value in zip(keys, parts[1::2], strict=True)}


def tail_of(expression: Expression, head: str) -> list[Expression]:
    """What follows the keyword that a list must begin with."""
    if not isinstance(expression, list) or head_of(expression) != head:
        raise ProtocolError(f"({head} ...) was expected")
    return expression[1:]


def head_of(parts: list[Expression]) -> str:
    return parts[0].lower() if parts and isinstance(parts[0], Bare) else ""
