"""The rows of the set `tactical`: drills, position queries, manners, and what a bot in an encounter knows."""

from collections.abc import Callable
from dataclasses import replace
from urllib.parse import quote

from fireteam.bot.awareness import Awareness
from fireteam.bot.intent import GoalKind, Manner, SpotWish
from fireteam.scenario.model import Scenario
from fireteam.scenario.rules import Scoring
from fireteam.tactics import ranges
from fireteam.tactics.instructions import Op
from fireteam.tactics.node import Need, Node, Type
from fireteam.tactics.rows import condition, goal, position, reading

MARKER, ROUTE = "{marker}", "{route}"  # A row with one of these in its name stands for a node for each.
_PLACE, _ENEMY, _ALLIES, _LANDMARKS = (Type.PLACE,), (Need.ENEMY,), (Need.ALLIES,), (Need.LANDMARKS,)
Applies = Callable[[Scenario], bool]


def _has_magazines(scenario: Scenario) -> bool:
    return any(weapon.magazine for weapon in scenario.weapons.values())


def _has_grenades(scenario: Scenario) -> bool:
    return scenario.grenade is not None


def _has_walls(scenario: Scenario) -> bool:
    return scenario.plan.has_walls


def _has_low_cover(scenario: Scenario) -> bool:
    return scenario.has_low_cover


def _has_suppression(scenario: Scenario) -> bool:
    return any(bot.suppressed_spread for bot in scenario.bots)


def _has_noticing(scenario: Scenario) -> bool:
    return any(bot.notice_time for bot in scenario.own_side.members)


def _has_a_place(scenario: Scenario) -> bool:
    return scenario.objective.has_place


def _can_hold_a_place(scenario: Scenario) -> bool:
    is_keeper = (
        scenario.objective.scoring is Scoring.REACHING and scenario.game.defender == scenario.side_name
    )
    return _has_a_place(scenario) and not is_keeper


def _has_several_enemies(scenario: Scenario) -> bool:
    return len(scenario.other_bots) > 1


def _has_weapon_items(scenario: Scenario) -> bool:
    return not scenario.placed_kinds.isdisjoint(scenario.weapons)


def _never(_: Scenario) -> bool:
    return False


def _wish(wish: SpotWish, meaning: str, applies: Applies | None = None, *more: Type) -> Node:
    return Node(
        wish.name.lower(), Type.PLACE, Op.WISH, meaning, (*_PLACE, *more), wish.value, applies=applies
    )


def _manner(manner: Manner, meaning: str, applies: Applies | None = None) -> Node:
    return Node(
        manner.name.lower(), Type.ACTION, Op.MANNER, meaning, (Type.ACTION,), manner.value, applies=applies
    )


def _awareness(state: Awareness, meaning: str, applies: Applies | None = None) -> Node:
    name = state.name.lower()
    return condition(
        name,
        meaning,
        "awareness() == subject",
        kernel="is_aware",
        operand=state.value,
        subject=name,
        applies=applies,
    )


_GOALS = (
    goal(
        "take_cover",
        "Get out of the enemy's sight, duck, and reload.",
        GoalKind.TAKE_COVER,
        applies=_has_walls,
    ),
    goal(
        "peek", "Fire from there, and duck when fired on.", GoalKind.PEEK, children=_PLACE, applies=_has_walls
    ),
    goal(
        "suppress",
        "Fire from there, at the enemy or at where it just was.",
        GoalKind.SUPPRESS,
        children=_PLACE,
        applies=_has_suppression,
    ),
    goal("hold", "Stay there and watch the approach. Duck only to reload.", GoalKind.HOLD, children=_PLACE),
    goal(
        "fight",
        "Dodge and choose weapons as the influence brain does, but doubling back less. Else attack.",
        GoalKind.FIGHT,
        needs=(Need.FOOTWORK,),
    ),
    goal("investigate", "Go to the latest clue and look round, then search.", GoalKind.INVESTIGATE),
    goal("search", "Look over the ground that my side has not seen lately.", GoalKind.SEARCH),
    goal(
        f"patrol:{ROUTE}",
        f"Walk the route {ROUTE}, round and round.",
        GoalKind.PATROL,
        export="patrol(subject)",
        needs=_LANDMARKS,
    ),
    goal(
        "throw", "Throw a grenade at the enemy if I can, else attack.", GoalKind.THROW, applies=_has_grenades
    ),
    goal("reload", "Stand still and fill my magazine.", GoalKind.RELOAD, applies=_has_magazines),
    goal("play_objective", "Guard the zone or take it. With none, hold or hunt.", GoalKind.PLAY_OBJECTIVE),
)
_WISHES = (
    _wish(SpotWish.COVERED, "A wall or low cover hides it from the enemy.", _has_walls),
    _wish(SpotWish.SEES_ENEMY, "The enemy can be shot from it, by standing up or by a step.", _has_walls),
    _wish(SpotWish.RANGE, "It is about so far from the enemy.", None, Type.NUMBER),
    _wish(SpotWish.FLANKS_ENEMY, "It is beside or behind the enemy, as seen from my allies."),
    _wish(SpotWish.CUTS_OFF, "It lies on the way that the enemy is likely to go."),
    _wish(SpotWish.APART, "It is well away from where my allies are going."),
)
_MANNERS = (
    _manner(Manner.UNSEEN, "Go by a route that the enemy cannot see.", _has_walls),
    _manner(Manner.CROUCHED, "Stay low: slow, silent and hard to notice.", _has_low_cover),
    _manner(Manner.HOLDING_FIRE, "Do not shoot, and face the way I go."),
    replace(
        _manner(Manner.DODGING, "With an enemy in view, weave on the way as `fight` does."),
        needs=(Need.FOOTWORK,),
    ),
    _manner(Manner.AT_NEAREST, "Shoot at the nearest enemy.", _has_several_enemies),
    _manner(Manner.AT_WEAKEST, "Shoot at the one with the least health.", _has_several_enemies),
    _manner(
        Manner.AT_THREAT, "Shoot at the one that is nearest and most nearly facing me.", _has_several_enemies
    ),
    _manner(Manner.AT_ALLIES_TARGET, "Shoot at the one that most allies are after.", _has_several_enemies),
    Node("for", Type.ACTION, Op.KEEP, "Keep to the goal for so many seconds.", (Type.NUMBER, Type.ACTION)),
)
_CONDITIONS = (
    _awareness(Awareness.CALM, "I have no reason to think that an enemy is about."),
    _awareness(Awareness.SUSPICIOUS, "I heard or glimpsed something, or saw a fallen ally.", _has_noticing),
    _awareness(Awareness.FIGHTING, "An enemy is in memory, as with `enemy_known`.", _never),
    _awareness(Awareness.SEARCHING, "I have lost track of the enemy, but not long ago."),
    condition("reloading", "I am changing my magazine.", "reloading", applies=_has_magazines),
    condition("suppressed", "A near miss is spoiling my aim.", "suppressed", applies=_has_suppression),
    condition(
        "in_cover",
        "A wall hides me from the enemy, or low cover would if I ducked.",
        "can_hide(position, target.position)",
        needs=_ENEMY,
        applies=_has_walls,
    ),
    condition(
        "enemy_in_cover",
        "The same, of the enemy from me.",
        "can_hide(target.position, position)",
        needs=_ENEMY,
        applies=_has_walls,
    ),
    condition(
        "can_throw",
        "A grenade is ready, and could reach the enemy safely.",
        "",
        needs=_ENEMY,
        applies=_has_grenades,
    ),
    condition("ally_known", "An ally is in memory.", "count(allies) > 0", needs=_ALLIES),
    condition("health_known", "I know of a health pack that is there.", "health_distance() < 1000000"),
    condition("weapon_known", "I know of a weapon that is there.", "weapon_distance() < 1000000"),
    condition("rally_known", "I know of a rally point.", "rally_distance() < 1000000", applies=_never),
    condition("defending", "My side wins when time runs out.", "defending", applies=_never),
    condition(
        "objective_held",
        "My side has the zone to itself. In a race to reach it, defenders do not count.",
        "objective_held",
        applies=_can_hold_a_place,
    ),
    condition("objective_lost", "The same, of another side.", "objective_lost", applies=_has_a_place),
    condition("has_objective", "This game has a zone.", "has_zone", applies=_never),
)
_POSITIONS = (
    position("here", "Where I am.", "position"),
    position("objective", "The middle of the zone, or else of the level.", "", applies=_has_a_place),
    position("clue", "Unless I am calm: where I last sensed or suspected an enemy.", ""),
    position(
        "nearest_weapon", "The nearest weapon that is thought to be there.", "", applies=_has_weapon_items
    ),
    position(MARKER, f"The marker {MARKER}.", "marker(subject)", kernel="marker", needs=_LANDMARKS),
)
_READINGS = (
    reading(
        "magazine", "The share of my magazine that is left.", "magazine", ranges.share, applies=_has_magazines
    ),
    reading("grenades", "How many I have.", "", ranges.grenades, applies=_has_grenades),
    reading("allies_alive", "On my side, not counting me.", "allies_alive", ranges.allies, needs=_ALLIES),
    reading(
        "allies_firing", "Those who fired in the last second.", "allies_firing", ranges.allies, needs=_ALLIES
    ),
    reading(
        "enemies_known",
        "How many are in memory.",
        "count(enemies)",
        ranges.enemies,
        applies=_has_several_enemies,
    ),
    reading("health_share", "My health, from 0 to 1.", "health / agent.full_health", ranges.share),
    reading("luck", "From 0 to 1, drawn for me once in a game.", "luck", ranges.share),
    reading("time_left", "Seconds until the time limit.", "agent.time_limit - time", ranges.time_left),
    reading(
        "weapon_range",
        "The distance that suits my first weapon.",
        "agent.weapon_range",
        ranges.distance,
        applies=_never,
    ),
    reading("home_distance", "To where I started.", "length_to(home)", ranges.distance),
    reading(
        "objective_distance",
        "To the objective.",
        "length_to(objective())",
        ranges.distance,
        applies=_has_a_place,
    ),
    reading(
        "enemy_objective_distance",
        "From the enemy to the objective.",
        "limit(distance(target.position, objective()) / scale)",
        ranges.distance,
        needs=_ENEMY,
        applies=_has_a_place,
    ),
    reading(
        f"{MARKER}_distance",
        f"To the marker {MARKER}.",
        "length_to(marker(subject))",
        ranges.distance,
        kernel="marker_distance",
        needs=_LANDMARKS,
        applies=_never,
    ),
)
_SAY = Node(
    "say",
    Type.ACTION,
    Op.SAY,
    "Bark a line, which changes no game, and go on.",
    (Type.ACTION,),
    export="say(subject)",
)
TACTICAL_NODES = (
    *(
        replace(row, needs=(*row.needs, Need.DRILLS))
        for row in (*_GOALS, *_WISHES, *_MANNERS, *_CONDITIONS, *_POSITIONS, *_READINGS)
    ),
    replace(_SAY, applies=_never),
)


def bark(text: str) -> Node:
    """The node that says a line. Its name has no spaces, so that it is one word of a tree's prefix text."""
    return replace(_SAY, name=f"say:{quote(text, safe='')}", subject=text)
