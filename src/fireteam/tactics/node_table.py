"""Every node of the tactics language, declared once.

The parser, printer, simplifier, search, exports and reference page all read these rows. A condition or a
reading also has a kernel of its name in brains/readings.py, and a position has one in brains/positions.py.
A search picks nodes by their place in a set, so a new row in an old set changes what a seed breeds.
"""

from fireteam.bot.belief import ARMOUR_PACK, HEALTH_PACK, Term
from fireteam.bot.intent import GoalKind
from fireteam.tactics import ranges
from fireteam.tactics.instructions import Op
from fireteam.tactics.node import Need, Node, Type
from fireteam.tactics.rows import KERNELS as _KERNELS
from fireteam.tactics.rows import condition, goal, position, reading
from fireteam.tactics.tactical_nodes import TACTICAL_NODES

WEAPON = "{weapon}"  # A row with this in its name stands for one node for each weapon that has pickups.
KERNELS = _KERNELS  # Whole once this module has run, so it is imported from here.
TACTICAL = "tactical"
SIGNAL_NAMES = ("alpha", "bravo")

_ACTION, _CONDITION, _POSITION, _READING, _NUMBER, _PLACE = Type
_NUMBERS = (_NUMBER, _NUMBER)
_ENEMY, _ALLIES = (Need.ENEMY,), (Need.ALLIES,)


def _influence(name: str, meaning: str, export: str, term: Term) -> Node:
    return reading(
        name,
        meaning,
        export,
        ranges.influence,
        kernel="influence",
        operand=term.value,
        needs=(Need.INFLUENCE,),
    )


PAPER_NODES = (
    Node("if", _ACTION, Op.IF, "Choose between two actions.", (_CONDITION, _ACTION, _ACTION)),
    goal("attack", "Circle the enemy if in view, else hunt it, else explore.", GoalKind.ATTACK),
    goal("move_to", "Go there and stay. Explore if it is unknown.", GoalKind.MOVE_TO, children=(_PLACE,)),
    goal("explore", "Walk from one random point to the next.", GoalKind.EXPLORE),
    goal("wait", "Stand still.", GoalKind.WAIT),
    goal("scan", "Stand still and look around.", GoalKind.SCAN),
    goal(
        "get_health",
        "Fetch a health pack, or explore for one.",
        GoalKind.GET_ITEM,
        operand=HEALTH_PACK,
        subject="health",
        export="fetch(subject)",
    ),
    goal(
        f"get_{WEAPON}", f"Fetch a {WEAPON}, or explore for one.", GoalKind.GET_ITEM, export="fetch(subject)"
    ),
    Node("and", _CONDITION, Op.AND, "Both hold.", (_CONDITION, _CONDITION)),
    Node("or", _CONDITION, Op.OR, "At least one holds.", (_CONDITION, _CONDITION)),
    Node("not", _CONDITION, Op.NOT, "It does not hold.", (_CONDITION,)),
    Node("<", _CONDITION, Op.LESS, "The first is less.", _NUMBERS),
    Node(">", _CONDITION, Op.GREATER, "The first is greater.", _NUMBERS),
    Node("==", _CONDITION, Op.EQUAL, "They are equal.", _NUMBERS),
    condition("enemy_known", "An enemy is in memory: seen, heard or reported.", ""),
    condition("enemy_in_view", "I see the enemy myself.", "target.in_view", needs=_ENEMY),
    condition(
        "enemy_facing_me",
        "It was last seen facing within 15° of me.",
        "attention(target, position) > 0",
        needs=_ENEMY,
    ),
    condition("under_fire", "I was hurt in the last 1.5 seconds.", "hurt_age <= 1.5"),
    condition("armed", "I have rounds for a weapon of a kind that is picked up.", ""),
    position("enemy", "Where the enemy was last sensed.", "target.position", needs=_ENEMY),
    position("in_front_of_enemy", "One standoff ahead of the enemy.", "by_enemy(1, 0)", needs=_ENEMY),
    position("behind_enemy", "One standoff behind the enemy.", "by_enemy(-1, 0)", needs=_ENEMY),
    position(
        "left_of_enemy", "One standoff to the enemy's own left.", "by_enemy(0, -handedness)", needs=_ENEMY
    ),
    position(
        "right_of_enemy", "One standoff to the enemy's own right.", "by_enemy(0, handedness)", needs=_ENEMY
    ),
    position(
        "away_from_enemy",
        "One standoff from me, away from the enemy.",
        "away_from(target.position)",
        needs=_ENEMY,
    ),
    position("nearest_ally", "The nearest ally in memory.", "", needs=_ALLIES),
    position("allies_center", "The mean position of the allies in memory.", "", needs=_ALLIES),
    position(
        "away_from_allies",
        "One standoff from me, away from that.",
        "away_from(allies_center())",
        needs=_ALLIES,
    ),
    position("home", "Where I started.", "home"),
    position("map_center", "The middle of the level.", "map_center"),
    Node("between", _POSITION, Op.BETWEEN, "Halfway between two positions.", (_POSITION, _POSITION)),
    reading("health", "My health.", "health", ranges.health),
    reading(f"{WEAPON}_ammo", f"My rounds for the {WEAPON}.", "ammo(subject)", ranges.ammo, kernel="ammo"),
    reading("time", "Seconds since the game began.", "time", ranges.time),
    reading("allies_known", "How many allies are in memory.", "count(allies)", ranges.allies, needs=_ALLIES),
    reading(
        "ally_distance",
        "To the nearest ally in memory.",
        "length_to(nearest_ally())",
        ranges.distance,
        needs=_ALLIES,
    ),
    reading("health_distance", "On foot to the nearest pack thought to be there.", "", ranges.distance),
    reading("weapon_distance", "On foot to the nearest weapon thought to be there.", "", ranges.distance),
    reading(
        "enemy_health",
        "The enemy's full health, less the damage I know of.",
        "target.health",
        ranges.enemy_health,
        needs=_ENEMY,
    ),
    reading(
        "enemy_distance",
        "To where the enemy was last sensed.",
        "length_to(target.position)",
        ranges.distance,
        needs=_ENEMY,
    ),
    reading(
        "enemy_age", "Seconds since the enemy was last sensed.", "target.age", ranges.memory, needs=_ENEMY
    ),
    Node("constant", _NUMBER, Op.CONSTANT, "A number, such as 15 or 0.5."),
    Node("+", _NUMBER, Op.ADD, "The sum.", _NUMBERS),
    Node("-", _NUMBER, Op.SUBTRACT, "The difference.", _NUMBERS),
    Node("*", _NUMBER, Op.MULTIPLY, "The product.", _NUMBERS),
    Node("/", _NUMBER, Op.DIVIDE, "The quotient, or 1 when dividing by 0.", _NUMBERS),
)

# Beyond the paper's 50. Any squad may use these, but a search does only when asked to.
EXTRA_SETS = {
    "cover": (
        condition(
            "line_of_sight",
            "No wall lies between me and the enemy.",
            "sees(position, target.position)",
            needs=_ENEMY,
        ),
        position(
            "cover",
            "The nearest spot around me that walls hide from the enemy.",
            "by_sight(False)",
            needs=_ENEMY,
        ),
        position(
            "firing_spot", "The nearest spot around me in sight of the enemy.", "by_sight(True)", needs=_ENEMY
        ),
    ),
    "callouts": (
        *(
            Node(
                f"call_{name}",
                _ACTION,
                Op.CALL,
                f"Send the signal {name}, and go on.",
                (_ACTION,),
                number,
                _ALLIES,
                export="call_out(subject)",
                subject=name,
            )
            for number, name in enumerate(SIGNAL_NAMES)
        ),
        Node(
            "mark_rally",
            _ACTION,
            Op.MARK,
            "Make it the rally point, and go on.",
            (_POSITION, _ACTION),
            needs=_ALLIES,
        ),
        *(
            condition(
                f"heard_{name}",
                f"An ally's {name} arrived in the last second.",
                "signal_age(subject) < 1",
                kernel="heard",
                operand=number,
                subject=name,
                needs=_ALLIES,
            )
            for number, name in enumerate(SIGNAL_NAMES)
        ),
        position("rally_point", "The last point that I know was marked.", "rally_point", needs=_ALLIES),
        reading(
            "rally_distance", "To the rally point.", "length_to(rally_point)", ranges.distance, needs=_ALLIES
        ),
    ),
    "influence": (
        _influence(
            "total_influence",
            "My TI, from the next three.",
            "limit(own_condition() - enemy_influence() + ally_influence())",
            Term.TOTAL,
        ),
        _influence("own_condition", "My health plus armour.", "limit(health + armour)", Term.CONDITION),
        _influence("enemy_influence", "Known enemies' influence on me.", "", Term.ENEMIES),
        _influence("ally_influence", "Known allies' on my worst threat.", "", Term.ALLIES),
    ),
    TACTICAL: TACTICAL_NODES,
}

# These come with the rules that they are about.
RULE_SETS = {
    "armour": (
        goal(
            "get_armour",
            "Fetch armour, or explore for some.",
            GoalKind.GET_ITEM,
            operand=ARMOUR_PACK,
            subject="armour",
            export="fetch(subject)",
        ),
        reading("armour", "My armour.", "armour", ranges.armour),
    ),
    "score": (
        reading("score_lead", "My side's score less the best other side's.", "score_lead", ranges.score),
    ),
    "zone": (
        condition("in_zone", "I am in the zone.", "distance(position, zone) <= zone_radius"),
        position("zone", "The middle of the zone.", "zone"),
    ),
}
