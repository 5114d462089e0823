"""Every tactics node, declared once. The parser, printer, generator and reference all read this table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum, auto

from fireteam.core.belief import ARMOUR_PACK, HEALTH_PACK, Term
from fireteam.scenario.model import Scenario
from fireteam.scenario.weapons import node_word

# Arithmetic saturates here, and the distance to something unknown reads as this.
LARGEST = 1_000_000.0


class Type(IntEnum):
    ACTION = 0
    CONDITION = 1
    POSITION = 2
    ENVIRONMENT = 3
    NUMBER = 4

    def fits(self, wanted: "Type") -> bool:
        """An environment reading is a number too."""
        return self is wanted or (self is Type.ENVIRONMENT and wanted is Type.NUMBER)


class Op(IntEnum):
    """The interpreter's instructions. It finds a group by its first and last, so add between those."""

    CONSTANT = 0
    IF = auto()
    AND = auto()
    OR = auto()
    NOT = auto()
    # Two numbers to one.
    LESS = auto()
    GREATER = auto()
    EQUAL = auto()
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    # Conditions on the belief.
    ENEMY_KNOWN = auto()
    ENEMY_IN_VIEW = auto()
    ENEMY_FACING_ME = auto()
    UNDER_FIRE = auto()
    LINE_OF_SIGHT = auto()
    IN_ZONE = auto()
    HEARD = auto()
    ARMED = auto()
    # Readings of itself.
    HEALTH = auto()
    ARMOUR = auto()
    SCORE_LEAD = auto()
    AMMO = auto()
    INFLUENCE = auto()
    RALLY_DISTANCE = auto()
    TIME = auto()
    # Readings of allies and items.
    ALLIES_KNOWN = auto()
    ALLY_DISTANCE = auto()
    HEALTH_DISTANCE = auto()
    WEAPON_DISTANCE = auto()
    # Readings of the enemy.
    ENEMY_HEALTH = auto()
    ENEMY_DISTANCE = auto()
    ENEMY_AGE = auto()
    # Positions by the enemy.
    ENEMY = auto()
    IN_FRONT_OF_ENEMY = auto()
    BEHIND_ENEMY = auto()
    LEFT_OF_ENEMY = auto()
    RIGHT_OF_ENEMY = auto()
    COVER = auto()
    FIRING_SPOT = auto()
    AWAY_FROM_ENEMY = auto()
    # Other positions.
    NEAREST_ALLY = auto()
    ALLIES_CENTER = auto()
    AWAY_FROM_ALLIES = auto()
    HOME = auto()
    MAP_CENTER = auto()
    ZONE = auto()
    RALLY_POINT = auto()
    BETWEEN = auto()
    # Call-outs, which go on to their last child.
    CALL = auto()
    MARK = auto()
    # Goals, which end the program.
    ATTACK = auto()
    EXPLORE = auto()
    WAIT = auto()
    SCAN = auto()
    GET_ITEM = auto()
    MOVE_TO = auto()


@dataclass(frozen=True, slots=True)
class Node:
    name: str
    type: Type
    op: Op
    meaning: str
    children: tuple[Type, ...] = ()
    operand: int = 0  # The weapon, item kind, signal or term of influence that it is about.


_ACTION, _CONDITION, _POSITION, _READING, _NUMBER = Type
_NUMBERS = (_NUMBER, _NUMBER)
_WEAPON = "{weapon}"  # A node with this in its name stands for one node for each weapon that has pickups.

_TABLE = (
    Node("if", _ACTION, Op.IF, "Choose between two actions.", (_CONDITION, _ACTION, _ACTION)),
    Node("attack", _ACTION, Op.ATTACK, "Circle the enemy if in view, else hunt it, else explore."),
    Node("move_to", _ACTION, Op.MOVE_TO, "Go there and stay. Explore if it is unknown.", (_POSITION,)),
    Node("explore", _ACTION, Op.EXPLORE, "Walk from one random point to the next."),
    Node("wait", _ACTION, Op.WAIT, "Stand still."),
    Node("scan", _ACTION, Op.SCAN, "Stand still and look around."),
    Node("get_health", _ACTION, Op.GET_ITEM, "Fetch a health pack, or explore for one.", (), HEALTH_PACK),
    Node(f"get_{_WEAPON}", _ACTION, Op.GET_ITEM, f"Fetch a {_WEAPON}, or explore for one."),
    Node("and", _CONDITION, Op.AND, "Both hold.", (_CONDITION, _CONDITION)),
    Node("or", _CONDITION, Op.OR, "At least one holds.", (_CONDITION, _CONDITION)),
    Node("not", _CONDITION, Op.NOT, "It does not hold.", (_CONDITION,)),
    Node("<", _CONDITION, Op.LESS, "The first is less.", _NUMBERS),
    Node(">", _CONDITION, Op.GREATER, "The first is greater.", _NUMBERS),
    Node("==", _CONDITION, Op.EQUAL, "They are equal.", _NUMBERS),
    Node("enemy_known", _CONDITION, Op.ENEMY_KNOWN, "An enemy is in memory: seen, heard or reported."),
    Node("enemy_in_view", _CONDITION, Op.ENEMY_IN_VIEW, "I see the enemy myself."),
    Node("enemy_facing_me", _CONDITION, Op.ENEMY_FACING_ME, "It was last seen facing within 15° of me."),
    Node("under_fire", _CONDITION, Op.UNDER_FIRE, "I was hurt in the last 1.5 seconds."),
    Node("armed", _CONDITION, Op.ARMED, "I have rounds for a weapon of a kind that is picked up."),
    Node("enemy", _POSITION, Op.ENEMY, "Where the enemy was last sensed."),
    Node("in_front_of_enemy", _POSITION, Op.IN_FRONT_OF_ENEMY, "One standoff ahead of the enemy."),
    Node("behind_enemy", _POSITION, Op.BEHIND_ENEMY, "One standoff behind the enemy."),
    Node("left_of_enemy", _POSITION, Op.LEFT_OF_ENEMY, "One standoff to the enemy's own left."),
    Node("right_of_enemy", _POSITION, Op.RIGHT_OF_ENEMY, "One standoff to the enemy's own right."),
    Node("away_from_enemy", _POSITION, Op.AWAY_FROM_ENEMY, "One standoff from me, away from the enemy."),
    Node("nearest_ally", _POSITION, Op.NEAREST_ALLY, "The nearest ally in memory."),
    Node("allies_center", _POSITION, Op.ALLIES_CENTER, "The mean position of the allies in memory."),
    Node("away_from_allies", _POSITION, Op.AWAY_FROM_ALLIES, "One standoff from me, away from that."),
    Node("home", _POSITION, Op.HOME, "Where I started."),
    Node("map_center", _POSITION, Op.MAP_CENTER, "The middle of the level."),
    Node("between", _POSITION, Op.BETWEEN, "Halfway between two positions.", (_POSITION, _POSITION)),
    Node("health", _READING, Op.HEALTH, "My health."),
    Node(f"{_WEAPON}_ammo", _READING, Op.AMMO, f"My rounds for the {_WEAPON}."),
    Node("time", _READING, Op.TIME, "Seconds since the game began."),
    Node("allies_known", _READING, Op.ALLIES_KNOWN, "How many allies are in memory."),
    Node("ally_distance", _READING, Op.ALLY_DISTANCE, "To the nearest ally in memory."),
    Node("health_distance", _READING, Op.HEALTH_DISTANCE, "On foot to the nearest pack thought to be there."),
    Node(
        "weapon_distance", _READING, Op.WEAPON_DISTANCE, "On foot to the nearest weapon thought to be there."
    ),
    Node("enemy_health", _READING, Op.ENEMY_HEALTH, "The enemy's full health, less the damage I know of."),
    Node("enemy_distance", _READING, Op.ENEMY_DISTANCE, "To where the enemy was last sensed."),
    Node("enemy_age", _READING, Op.ENEMY_AGE, "Seconds since the enemy was last sensed."),
    Node("constant", _NUMBER, Op.CONSTANT, "A number, such as 15 or 0.5."),
    Node("+", _NUMBER, Op.ADD, "The sum.", _NUMBERS),
    Node("-", _NUMBER, Op.SUBTRACT, "The difference.", _NUMBERS),
    Node("*", _NUMBER, Op.MULTIPLY, "The product.", _NUMBERS),
    Node("/", _NUMBER, Op.DIVIDE, "The quotient, or 1 when dividing by 0.", _NUMBERS),
)

CALL_OUTS = frozenset((Op.CALL, Op.MARK))

# Beyond the paper's 50. Any squad may use these, but a search does only when asked to.
EXTRA_SETS = {
    "cover": (
        Node("line_of_sight", _CONDITION, Op.LINE_OF_SIGHT, "No wall lies between me and the enemy."),
        Node("cover", _POSITION, Op.COVER, "The nearest spot around me that walls hide from the enemy."),
        Node("firing_spot", _POSITION, Op.FIRING_SPOT, "The nearest spot around me in sight of the enemy."),
    ),
    "callouts": (
        Node("call_alpha", _ACTION, Op.CALL, "Send the signal alpha, and go on.", (_ACTION,), 0),
        Node("call_bravo", _ACTION, Op.CALL, "Send the signal bravo, and go on.", (_ACTION,), 1),
        Node("mark_rally", _ACTION, Op.MARK, "Make it the rally point, and go on.", (_POSITION, _ACTION)),
        Node("heard_alpha", _CONDITION, Op.HEARD, "An ally's alpha arrived in the last second.", (), 0),
        Node("heard_bravo", _CONDITION, Op.HEARD, "An ally's bravo arrived in the last second.", (), 1),
        Node("rally_point", _POSITION, Op.RALLY_POINT, "The last point that I know was marked."),
        Node("rally_distance", _READING, Op.RALLY_DISTANCE, "To the rally point."),
    ),
    "influence": (
        Node("total_influence", _READING, Op.INFLUENCE, "My TI, from the next three.", (), Term.TOTAL.value),
        Node("own_condition", _READING, Op.INFLUENCE, "My health plus armour.", (), Term.CONDITION.value),
        Node(
            "enemy_influence",
            _READING,
            Op.INFLUENCE,
            "Known enemies' influence on me.",
            (),
            Term.ENEMIES.value,
        ),
        Node(
            "ally_influence",
            _READING,
            Op.INFLUENCE,
            "Known allies' on my worst threat.",
            (),
            Term.ALLIES.value,
        ),
    ),
}
# These come with the rules that they are about.
RULE_SETS = {
    "armour": (
        Node("get_armour", _ACTION, Op.GET_ITEM, "Fetch armour, or explore for some.", (), ARMOUR_PACK),
        Node("armour", _READING, Op.ARMOUR, "My armour."),
    ),
    "score": (Node("score_lead", _READING, Op.SCORE_LEAD, "My side's score less the best other side's."),),
    "zone": (
        Node("in_zone", _CONDITION, Op.IN_ZONE, "I am in the zone."),
        Node("zone", _POSITION, Op.ZONE, "The middle of the zone."),
    ),
}
_ABOUT_ALLIES = (
    *(Op.ALLIES_KNOWN, Op.ALLY_DISTANCE, Op.NEAREST_ALLY, Op.ALLIES_CENTER, Op.AWAY_FROM_ALLIES),
    *(*CALL_OUTS, Op.HEARD, Op.RALLY_POINT, Op.RALLY_DISTANCE),
)

# The nodes that are the same in every scenario.
NODES = {node.name: node for node in _TABLE if _WEAPON not in node.name}


def nodes_for(scenario: Scenario, extra_sets: Iterable[str] = tuple(EXTRA_SETS)) -> dict[str, Node]:
    """The nodes that a squad may use in a scenario, by name."""
    end = scenario.game.end
    in_play = {"armour": scenario.armour is not None, "score": end != "elimination", "zone": end == "zone"}
    sets = [
        _TABLE,
        *(EXTRA_SETS[name] for name in extra_sets),
        *(RULE_SETS[name] for name in in_play if in_play[name]),
    ]
    return {node.name: node for rows in sets for row in rows for node in _expand(row, scenario)}


def nodes_to_search(scenario: Scenario, extra_sets: Iterable[str] = ()) -> list[Node]:
    """In the GP paper's game, and with no extra sets, there are 50. A side of one has no use for allies."""
    nodes = nodes_for(scenario, extra_sets).values()
    return [node for node in nodes if scenario.first_side.count > 1 or node.op not in _ABOUT_ALLIES]


def _expand(row: Node, scenario: Scenario) -> Iterator[Node]:
    if _WEAPON not in row.name:
        yield row
        return
    for index, (name, weapon) in enumerate(scenario.weapons.items()):
        if weapon.pickup_rounds > 0:
            meaning = row.meaning.format(weapon=name.replace("_", " "))
            yield replace(row, name=row.name.format(weapon=node_word(name)), meaning=meaning, operand=index)
