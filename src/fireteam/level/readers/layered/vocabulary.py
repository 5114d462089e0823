"""The words that level designers use. In a name of several, the last says what the thing is."""

import re
from functools import lru_cache

from fireteam.level.readers.layered.drawing import word

_NAMES_KEPT = 4096


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A layer with one of these names is what the game collides with, whatever the art shows.
COLLISION = _words(
    "collision collide collider collidable colliding solid blocked blocker blocking impassable unwalkable "
    "colision colisione collisione kollision coll"
)
WALLS = COLLISION | _words("wall obstacle barrier boundary mur muro pared parede")
DENIALS = _words("no non not")
LOW = _words("low half")
SEEN_ACROSS = _words("water pit hole chasm abyss lava river lake sea ocean pond window gap cliff")
# These stop bodies in most games, but are only art in some.
BULKY = _words(
    "tree rock stone boulder crate box barrel fence pillar column building house table furniture block bush "
    "hedge statue breakable destructible border bound edge cover full"
)
GROUND = _words("floor ground grass sand dirt road path carpet walkable bridge")
SCENERY = _words(
    "door gate exit entrance portal teleport teleporter warp transition trigger sensor checkpoint event "
    "button switch lever camera light lamp torch sound music sign text label note shadow decor decoration "
    "deco art particle effect ladder stair npc bullet vehicle region room screen menu waypoint "
    "background parallax"
)
OVERHEAD = _words("above overhead overlay roof ceiling canopy foreground")
SPAWNS = _words("spawn spawner spawnpoint spawning respawn start starting")
PLAYERS = _words("player hero avatar squad ally")
ENEMIES = _words(
    "enemy zombie monster mob foe guard opponent boss hostile soldier bandit grunt goblin orc skeleton slime "
    "imp demon alien"
)
TEAMS = _words("team side faction")
COLOURS = _words("red blue green yellow")
ITEMS = _words("item pickup weapon gun powerup ammo loot collectible collectable chest coin armor armour")
GOODS = _words("shotgun rifle pistol railgun launcher grenade smg sword key gold gem")
HEALTH = _words("health medkit medikit medpack firstaid heart heal healing potion")
PACKS = _words("pack kit potion")
OUT_OF_USE = _words("old backup unused deprecated copy bak")
UNSEEN = _words("invisible hidden")
# They add nothing to a name: "collision layer", "player position".
FILLERS = OUT_OF_USE | _words(
    "layer tile object entity point position pos location area shape rect rectangle polygon line map grid "
    "mask data group info new main"
)
DIRECTIONS = _words("left right top bottom north south east west up down upper lower")
_OTHERS = _words("marker route patrol zone")

_KNOWN = frozenset().union(
    *(WALLS, DENIALS, LOW, SEEN_ACROSS, BULKY, GROUND, SCENERY, SPAWNS, PLAYERS, ENEMIES, TEAMS, COLOURS),
    *(OVERHEAD, ITEMS, GOODS, HEALTH, PACKS, UNSEEN, FILLERS, _OTHERS),
)
_SINGULARS = {
    form: each for each in sorted(_KNOWN) for form in (f"{each}s", f"{each}es", f"{each[:-1]}ies")
} | {each: each for each in _KNOWN}
_LONGEST_PAIR = 2 * max(map(len, _SINGULARS))


@lru_cache(maxsize=_NAMES_KEPT)
def tokens(name: str) -> tuple[str, ...]:
    """Its words and numbers. Known words are put in the singular, and parted if two are run together."""
    return tuple(each for run in re.findall(r"[^\W\d_]+|\d+", word(name)) for each in _parted(run))


def _parted(run: str) -> tuple[str, ...]:
    if run in _SINGULARS:
        return (_SINGULARS[run],)
    pairs = ((run[:cut], run[cut:]) for cut in range(1, len(run) if len(run) <= _LONGEST_PAIR else 0))
    known = ((_SINGULARS[a], _SINGULARS[b]) for a, b in pairs if a in _SINGULARS and b in _SINGULARS)
    return next(known, (run,))


def nouns(name: str, but: frozenset[str] = frozenset()) -> list[str]:
    """Its words without numbers, single letters and fillers."""
    return [
        each
        for each in tokens(name)
        if len(each) > 1 and not each.isdecimal() and each not in FILLERS and each not in but
    ]


def head(name: str, but: frozenset[str] = DIRECTIONS) -> str:
    """What a name says that its bearer is: a "wall shadow" is a shadow, and "wall left 2" a wall."""
    return "".join(nouns(name, but)[-1:])


def mentions(names: tuple[str, ...], words: frozenset[str]) -> bool:
    return any(not words.isdisjoint(tokens(name)) for name in names)
