"""Which side each spawn of a map is for."""

from itertools import pairwise

from fireteam.level.readers.layered import vocabulary as words
from fireteam.level.readers.layered.conventions import Verdicts
from fireteam.level.readers.layered.drawing import Drawing, Tags, word
from fireteam.level.readers.layered.vocabulary import tokens
from fireteam.level.readers.meanings import SPAWN, Meaning

_PLAYER, _ENEMY = "player", "enemy"
_ONLY_AN_ACTOR = words.PLAYERS | words.ENEMIES | words.SPAWNS
_NOBODY = ("", "none", "any", "all", "neutral", "null")


def assign_sides(drawing: Drawing, verdicts: Verdicts, sides: tuple[str, ...]) -> None:
    teams = {
        piece: next(filter(None, (_team(tags, sides) for tags in (piece.tags, *reversed(layer.trail)))), "")
        for layer in drawing.layers
        for piece in layer.pieces
        if verdicts[piece].role == SPAWN
    }
    side_of = _sides_of(set(teams.values()), sum(piece.count for piece in teams), sides)
    for piece, team in teams.items():
        verdicts[piece] = verdicts[piece]._replace(meaning=Meaning(SPAWN, side_of.get(team, "")))


def _team(tags: Tags, sides: tuple[str, ...]) -> str:
    """A side of the scenario, or else the map's own word or number for a team."""
    stated = [value for name, value in tags.properties if name.removesuffix("_id") in words.TEAMS]
    if stated and stated[0] not in _NOBODY:
        return _named_team(stated[0], sides) or stated[0]
    # Any property may name who appears there, as in character = "Enemy" or tags = "enemyspawn".
    values = [value for _, value in tags.properties if set(tokens(value)) <= _ONLY_AN_ACTOR]
    classes = [value for name, value in tags.properties if name in ("type", "class", "kind")]
    labels = (*classes, *tags.labels, *values)
    return next(filter(None, (_named_team(label, sides) for label in labels)), "")


def _named_team(label: str, sides: tuple[str, ...]) -> str:
    said = tokens(label)
    found = (
        *(side for side in sides if f"_{word(side)}_" in f"_{word(label)}_"),
        *(after for before, after in pairwise(said) if before in words.TEAMS and len(after) == 1),
        *(each for each in said if each in words.COLOURS),
        *(_ENEMY for each in said if each in words.ENEMIES),
        *(_PLAYER for each in said if each in words.PLAYERS),
    )
    return next(iter(found), "")


def _sides_of(teams: set[str], spawns: int, sides: tuple[str, ...]) -> dict[str, str]:
    """A team that is left out is anyone's."""
    if teams == {_PLAYER} and spawns > 1 and _PLAYER not in sides:
        return {}  # In a deathmatch everyone is a player.
    player = _PLAYER if _PLAYER in sides else next(each for each in sides if each != _ENEMY)
    known = {_PLAYER: player, _ENEMY: next(each for each in sides if each != player)}
    known |= {side: side for side in sides}
    numbers = {team for team in teams if team.isdecimal() and len(team) == 1}
    known |= {team: str(int(team) + ("0" in numbers)) for team in numbers}
    strangers = sorted(teams - {*known, ""})
    free = [side for side in sides if side not in map(known.get, teams)]
    is_a_match = len(teams - {""}) > 1 and len(strangers) <= len(free) and not numbers
    return known | (dict(zip(strangers, free, strict=False)) if is_a_match else {})
