"""What users are told of a map's reading: questions, warnings and notes."""

from collections import Counter
from collections.abc import Iterator

from fireteam.core.errors import InputError
from fireteam.level.readers.layered import vocabulary as words
from fireteam.level.readers.layered.conventions import UNEXPLAINED, Verdict, Verdicts
from fireteam.level.readers.layered.drawing import Drawing, Form, Layer
from fireteam.level.readers.layered.listing import Row
from fireteam.level.readers.layered.rivals import GIVES_WAY
from fireteam.level.readers.layered.solids import Frame
from fireteam.level.readers.layered.vocabulary import head, mentions
from fireteam.level.readers.meanings import BARRIERS, COVER, ELSEWHERE, FLOOR, GAP, NOTHING, WALL, option

_MOST_LISTED = 8
_NO_OBSTACLES = words.SCENERY | words.GROUND | words.ITEMS
_SOURCES = {WALL: "Walls come", COVER: "Low cover comes", GAP: "Gaps come"}


def refuse_doubts(drawing: Drawing, rows: list[Row]) -> None:
    if doubts := [row for row in rows if row.verdict.doubt]:
        lines = [
            f"    '{row.key}' ({row.amount}): {row.verdict.doubt}. "
            f"Pass {option(row.key, WALL)}, or ={GAP} if shots cross it, or ={NOTHING}."
            for row in doubts
        ]
        raise InputError(
            "\n".join([f"{drawing.source}: it is not clear what is solid.", *_few(lines, "    ")])
        )


def no_walls_error(drawing: Drawing, frame: Frame, rows: list[Row]) -> InputError:
    lines = [f"    {layer.name!r}: {_contents(layer, frame)}" for layer in drawing.layers]
    key = next((row.key for row in rows if row.pieces and ":" in row.key), None)
    return InputError(
        "\n".join([f"{drawing.source}: nothing in it says which layer is solid. Its layers are:", *lines])
        + "\nPass --solid LAYER for each layer of walls, --solid LAYER:1,5-9 for some of its tiles, "
        "--floor LAYER if all else is wall, or --solid none."
        + (f" For one kind of thing, pass {option(key, WALL)} or the like." if key else "")
    )


def _contents(layer: Layer, frame: Frame) -> str:
    if layer.grid is None:
        return f"{len(layer.pieces)} object{'s' * (len(layer.pieces) != 1)}"
    counts: Counter[int] = Counter()
    for piece in layer.pieces:
        counts[piece.tile] += piece.count
    share = counts.total() * layer.cell[0] * layer.cell[1] / (frame.width * frame.height)
    commonest = ", ".join(str(tile) for tile, _ in counts.most_common(_MOST_LISTED))
    return f"tiles on {share:.0%} of the map, most often {commonest}" if counts else "no tiles"


def warnings_of(rows: list[Row]) -> list[str]:
    """For what is left out, but may well stop bodies in the game."""
    return _few([line for row in rows if row.pieces for line in _warning(row)], "")


def _warning(row: Row) -> Iterator[str]:
    if row.verdict.reason.startswith(GIVES_WAY):
        yield f"'{row.key}' is not used: {row.verdict.reason}. To use both, pass {option(row.key, WALL)}."
    elif row.verdict == UNEXPLAINED and _looks_solid(row):
        yield (
            f"'{row.key}' ({row.amount}) is not used. If it stops bodies, pass {option(row.key, WALL)}, "
            f"or ={GAP} if shots cross it, or ={COVER} if it is low. If not, pass ={NOTHING}."
        )


def _looks_solid(row: Row) -> bool:
    first = row.pieces[0]
    names = (row.layer.name, *first.tags.labels)
    if any(head(name) in _NO_OBSTACLES for name in first.tags.labels or names):
        return False
    has_a_body = any(piece.form not in (Form.POINT, Form.TEXT) for piece in row.pieces)
    is_bare = first.outline is not None and not first.tags.labels  # It was placed with care, for something.
    is_named = mentions(names, words.BULKY | words.SEEN_ACROSS | {"prop"})
    return has_a_body and (is_bare or is_named or first.form == Form.VALUE)


def on_the_margin(verdict: Verdict | None) -> list[str]:
    if verdict is None:
        return []
    where, other = ("inside", FLOOR) if verdict.role == WALL else ("outside", WALL)
    return [
        f"The game is {where} the outermost walls, since {verdict.reason}. "
        f"If not, pass {option(ELSEWHERE, other)}."
    ]


def notes_of(drawing: Drawing, verdicts: Verdicts) -> list[str]:
    roles = [(layer.name, {verdicts[piece].role for piece in layer.pieces}) for layer in drawing.layers]
    used = {role: dict.fromkeys(repr(name) for name, own in roles if role in own) for role in BARRIERS}
    return [f"{_SOURCES[role]} from: {', '.join(names)}." for role, names in used.items() if names]


def _few(lines: list[str], indent: str) -> list[str]:
    more = len(lines) - _MOST_LISTED
    return lines[:_MOST_LISTED] + [f"{indent}There are {more:,} more like these."] * (more > 0)
