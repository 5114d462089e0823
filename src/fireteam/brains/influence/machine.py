"""The autonomous states of the IV paper's machine (2.1): the transition, and each state's own action."""

from fireteam.brains.influence.errands import best_errand
from fireteam.brains.influence.footwork import STEP_IN_RADII, Wish
from fireteam.brains.influence.state import Picture, State, Wits
from fireteam.brains.influence.vectors import assess_others
from fireteam.core.belief import NONE, Belief, distance_to
from fireteam.core.compile import kernel, subroutine
from fireteam.core.maths import unit
from fireteam.doctrine.records import Temperament
from fireteam.level.records import Level
from fireteam.scenario.rules import Ending, Rules

PRESSING = 1.0  # An urgency that outweighs the fight.
_HYSTERESIS = 0.1  # Of full health: how far past its threshold a retreat goes on.
_IDLE_GREED = 0.2  # Of the greed that it takes to collect during a fight.
_UNORDERED = 0.5  # What remains of the worth of an item for which a member has not been sent.
_FLIGHT_IN_STEPS = 4.0


@kernel
def has_orders(wits: Wits, belief: Belief) -> bool:
    return State.CONTROLLER <= wits.state <= State.MEMBER and belief.order.maneuver != NONE


@kernel
def transition(
    state: int,
    temperament: Temperament,
    total: float,
    in_view: bool,
    known: bool,
    neediest: float,
    worth: float,
) -> int:
    """`total` is the bot's TI, `neediest` its friends' lowest, and `worth` the best item's."""
    if worth > temperament.greed * (1.0 if known else _IDLE_GREED):
        return State.COLLECT
    if known and total < temperament.retreat_below + (_HYSTERESIS if state == State.RETREAT else 0.0):
        return State.RETREAT
    if in_view:
        return State.ATTACK
    if neediest < temperament.assist_below:
        return State.ASSIST
    return State.PURSUE if known and total > temperament.pursue_above else State.PATROL


@subroutine
def follow_instinct(
    wits: Wits,
    temperament: Temperament,
    picture: Picture,
    target: int,
    belief: Belief,
    rules: Rules,
    level: Level,
) -> Wish:
    """Move to the next autonomous state, and say where that wants to go. No urgency means anywhere."""
    health = rules.profiles[belief.me].health
    item, worth, friend = NONE, 0.0, NONE
    if not (has_orders(wits, belief) and belief.order.urgency >= PRESSING):
        item, worth = best_errand(temperament.hoarding, picture, belief, rules, level)
        worth *= _UNORDERED if has_orders(wits, belief) else 1.0
    in_view = target != NONE and belief.contacts[target].in_view
    if not in_view:  # Attacking comes before assisting.
        assess_others(picture, rules, level)
        friend = _neediest(picture)
    neediest = temperament.assist_below if friend == NONE else picture.friends[friend].total / health
    state = transition(wits.instinct, temperament, wits.total, in_view, target != NONE, neediest, worth)
    wits.instinct = state
    if state == State.COLLECT:
        return Wish(belief.items[item].x, belief.items[item].y, PRESSING)
    if state == State.ASSIST:
        return Wish(picture.friends[friend].x, picture.friends[friend].y, PRESSING)
    if state == State.RETREAT:
        return _way_out(picture, belief, rules)
    if rules.ending == Ending.ZONE:
        is_inside = distance_to(belief, rules.zone_x, rules.zone_y) < rules.zone_radius / 2.0
        return Wish(rules.zone_x, rules.zone_y, temperament.closing if is_inside else PRESSING)
    if state == State.PATROL:
        return Wish(belief.body.x, belief.body.y, 0.0)
    return _way_in(temperament, picture, target, belief)


@kernel
def _neediest(picture: Picture) -> int:
    """The friend with the lowest TI among those that an enemy bears on, or NONE."""
    neediest = NONE
    for place in range(1, picture.friend_count):
        friend = picture.friends[place]
        if friend.incoming > 0.0 and (neediest == NONE or friend.total < picture.friends[neediest].total):
            neediest = place
    return neediest


@kernel
def _way_in(temperament: Temperament, picture: Picture, target: int, belief: Belief) -> Wish:
    """Toward the target, and in a fight toward the middle of its friends too."""
    contact = belief.contacts[target]
    if not contact.in_view or picture.friend_count == 1:
        return Wish(contact.x, contact.y, temperament.closing)
    x = y = 0.0
    for place in range(1, picture.friend_count):
        x += picture.friends[place].x
        y += picture.friends[place].y
    urgency = temperament.closing + temperament.cohesion
    friends = temperament.cohesion / (urgency * (picture.friend_count - 1))
    share = temperament.closing / urgency
    return Wish(contact.x * share + x * friends, contact.y * share + y * friends, urgency)


@kernel
def _way_out(picture: Picture, belief: Belief, rules: Rules) -> Wish:
    """Against the sum of the enemies' influence vectors."""
    body = belief.body
    x = y = 0.0
    for place in range(picture.enemy_count):
        enemy = picture.enemies[place]
        away_x, away_y, _ = unit(body.x - enemy.x, body.y - enemy.y)
        x += away_x * enemy.on_me
        y += away_y * enemy.on_me
    x, y, _ = unit(x, y)
    flight = _FLIGHT_IN_STEPS * STEP_IN_RADII * rules.profiles[belief.me].radius
    return Wish(body.x + x * flight, body.y + y * flight, PRESSING)
