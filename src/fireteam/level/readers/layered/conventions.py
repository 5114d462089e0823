"""What each piece of a layer means: by its own word, then its layer's, and then its collision shapes."""

from collections import Counter
from typing import NamedTuple

from fireteam.level.readers.layered import vocabulary as words
from fireteam.level.readers.layered.drawing import Drawing, Form, Layer, Piece, Tags
from fireteam.level.readers.layered.evidence import (
    NAME,
    PROPERTY,
    Clue,
    clues,
    denies,
    is_see_through,
    says_solid,
)
from fireteam.level.readers.layered.vocabulary import head, mentions, nouns
from fireteam.level.readers.meanings import (
    BARRIERS,
    COVER,
    FLOOR,
    GAP,
    ITEM,
    MARKER,
    NOTHING,
    ROUTE,
    SPAWN,
    WALL,
    Meaning,
)
from fireteam.level.readers.options import MapOptions


class Verdict(NamedTuple):
    meaning: Meaning
    reason: str
    doubt: str = ""  # Why the opposite is as likely.

    @property
    def role(self) -> str:
        return self.meaning.role


Verdicts = dict[Piece, Verdict]

UNEXPLAINED = Verdict(Meaning(NOTHING), "nothing says what it is")
BY_LAYER_NAME = "its layer's name"
_BY_LAYER_PROPERTY = "its layer's property"
_ANY_ITEM, _ANY_SPAWN = Meaning(ITEM), Meaning(SPAWN)


def fitted(verdict: Verdict, piece: Piece) -> Verdict:
    """The verdict, unless a piece of this form cannot be that."""
    if verdict.role in (*BARRIERS, FLOOR):
        fits = piece.form not in (Form.POINT, Form.TEXT)
    elif verdict.role == ROUTE:
        fits = piece.form in (Form.LINE, Form.AREA)
    else:
        fits = piece.form not in (Form.LINE, Form.TEXT) or verdict.role == NOTHING
    return (
        verdict if fits else Verdict(Meaning(NOTHING), f"{piece.form.name.lower()}s are no {verdict.role}s")
    )


def by_convention(drawing: Drawing, options: MapOptions) -> Verdicts:
    tiles = (piece for layer in drawing.layers for piece in layer.pieces if piece.form == Form.TILE)
    flags_its_tiles = any(piece.shapes or says_solid(piece.tags) for piece in tiles)
    layers = (_of_pieces(layer, options, flags_its_tiles) for layer in drawing.layers)
    return {piece: verdict for each in layers for piece, verdict in each.items()}


def _of_pieces(layer: Layer, options: MapOptions, flags_its_tiles: bool) -> Verdicts:
    of_layer = layer_verdict(layer, options)
    own = {piece: _own(piece, of_layer, options) for piece in layer.pieces}
    sorts_its_walls = (
        of_layer is not None and of_layer.role == WALL and _sorts_its_walls(own, of_layer, flags_its_tiles)
    )
    verdicts = {}
    for piece, verdict in own.items():
        found = verdict or _inherited(piece, of_layer, sorts_its_walls) or _by_shape(piece)
        verdicts[piece] = fitted(_refined(found, piece, of_layer, options), piece)
    return verdicts


def layer_verdict(layer: Layer, options: MapOptions) -> Verdict | None:
    """The word of the layer, or else of the nearest group that has one."""
    for tags in reversed(layer.trail):
        if found := [
            clue for clue in clues(tags, options, of_layer=True) if not denies(tags, clue.meaning.role)
        ]:
            return Verdict(found[0].meaning, f"its layer's {found[0].source}")
        if says_solid(tags) is False:
            return Verdict(Meaning(NOTHING), _BY_LAYER_PROPERTY)
        if mentions((tags.name,), words.OVERHEAD):
            return Verdict(Meaning(NOTHING), "its layer is overhead")
        if head(tags.name) in words.SCENERY:
            return None
    return None


def _own(piece: Piece, of_layer: Verdict | None, options: MapOptions) -> Verdict | None:
    def counts(clue: Clue) -> bool:
        if denies(piece.tags, clue.meaning.role):
            return False
        # The name of a marker or a route is its own, even if it is "gap" or "north wall".
        if of_layer and clue.source == NAME and of_layer.role in (MARKER, ROUTE):
            return of_layer.role == MARKER and clue.meaning.role not in BARRIERS and clue.meaning != _ANY_ITEM
        # A tile is marked solid for wherever it may be used, and its layer says how high, if at all.
        overrules = (COVER, GAP, NOTHING, ITEM, SPAWN) if piece.tile else (COVER, GAP)
        is_its_flag = clue.source == PROPERTY and clue.meaning.role in (WALL, GAP) and says_solid(piece.tags)
        return not (is_its_flag and of_layer and of_layer.role in overrules)

    clue = next(filter(counts, clues(piece.tags, options)), None)
    return Verdict(clue.meaning, f"its {clue.source}") if clue else None


def _sorts_its_walls(own: dict[Piece, Verdict | None], of_layer: Verdict, flags_its_tiles: bool) -> bool:
    """Whether a layer of walls holds other things too, and marks which are its walls."""
    if any(piece.form == Form.TILE for piece in own):
        return of_layer.reason == _BY_LAYER_PROPERTY and flags_its_tiles
    bodies = {piece: each for piece, each in own.items() if piece.form in (Form.VALUE, Form.AREA, Form.LINE)}
    forms = Counter(piece.form for piece in bodies if not piece.tags.labels)
    if forms[Form.VALUE]:
        return len(bodies) > 1
    return not forms and any(bodies.values())


def _inherited(piece: Piece, of_layer: Verdict | None, sorts_its_walls: bool) -> Verdict | None:
    if of_layer is None:
        is_ground = piece.form == Form.VALUE and any(head(each) in words.GROUND for each in piece.tags.labels)
        return Verdict(Meaning(FLOOR), "its name") if is_ground else None
    if denies(piece.tags, of_layer.role):
        return Verdict(Meaning(NOTHING), "its property")
    if of_layer.role == WALL:
        return _among_walls(piece, of_layer, sorts_its_walls)
    if of_layer.role == SPAWN and any(
        head(each, words.SPAWNS) in words.SCENERY for each in piece.tags.labels
    ):
        return Verdict(Meaning(NOTHING), "its name")
    return None if piece.shapes and of_layer.role in (MARKER, ROUTE) else of_layer


def _among_walls(piece: Piece, of_layer: Verdict, sorts_its_walls: bool) -> Verdict | None:
    labels = piece.tags.labels
    heads = {head(label) for label in labels}
    if heads & (words.SEEN_ACROSS | words.LOW):
        return Verdict(Meaning(GAP), "its name, in a layer of walls")
    if heads & (words.SCENERY | words.GROUND):
        return Verdict(Meaning(NOTHING), "its name, though it is in a layer of walls")
    if not sorts_its_walls or heads & words.BULKY or mentions(labels, words.WALLS):
        return of_layer
    if piece.form == Form.TILE:
        return (
            _by_shape(piece) if piece.shapes else Verdict(Meaning(NOTHING), "its layer flags its solid tiles")
        )
    return of_layer._replace(doubt="it is in a layer of walls, which holds more than one kind of thing")


def _by_shape(piece: Piece) -> Verdict:
    if says_solid(piece.tags) is False:
        return Verdict(Meaning(NOTHING), "its property")
    if not piece.shapes:
        return UNEXPLAINED
    is_gap = any(head(label) in words.SEEN_ACROSS for label in piece.tags.labels)
    return Verdict(Meaning(GAP if is_gap else WALL), "its collision shapes")


def _refined(verdict: Verdict, piece: Piece, of_layer: Verdict | None, options: MapOptions) -> Verdict:
    """Weaker evidence may still say which item it is, or that a spawner is an item's."""
    tags = piece.tags
    if verdict.role == WALL and is_see_through(tags):
        return Verdict(Meaning(GAP), "its property")
    is_anyones = verdict.meaning == _ANY_SPAWN and not mentions(tags.labels, words.PLAYERS | words.ENEMIES)
    if not (is_anyones or verdict.meaning == _ANY_ITEM):
        return verdict
    said = [Verdict(clue.meaning, f"its {clue.source}") for clue in clues(tags, options)]
    items = [each for each in (*said, of_layer) if each and each.role == ITEM]
    if known := [each for each in items if each.meaning.label]:
        return known[0]
    return unknown_item(tags, items[0].reason) if items else verdict


def unknown_item(tags: Tags, reason: str) -> Verdict:
    """An item of a kind that the scenario lacks. It keeps a name, so that users are told what is left out."""
    stated = [value for name, value in tags.properties if name in ("type", "kind", "item", "weapon")]
    names = [*stated, tags.name, *tags.classes]
    kinds = ("_".join(nouns(name, words.SPAWNS)) for name in names)
    if kind := next(filter(None, kinds), ""):
        return Verdict(Meaning(ITEM, kind), reason)
    return Verdict(Meaning(NOTHING), "nothing says which item it is")
