"""The autonomous states of the IV paper's machine (2.1): the transition, and each state's own action."""

from fireteam.bot.belief import NONE, Belief, distance_to
from fireteam.brains.influence.errands import best_errand
from fireteam.brains.influence.footwork import PRESSING, STEP_IN_RADII, Wish
from fireteam.brains.influence.state import Assessment, InfluenceState, State
from fireteam.brains.influence.vectors import assess_others
from fireteam.core.maths import length, unit
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.records import Level
from fireteam.level.room_to_move import roomiest_way
from fireteam.scenario.rules import Rules
from fireteam.teams.records import Temperament

_HYSTERESIS = 0.1  # Of full health: how far past its threshold a retreat goes on.
IDLE_GREED = 0.2  # Of the greed that it takes to collect during a fight.
_UNORDERED = 0.5  # What remains of the worth of an item for which a member has not been sent.
_FLIGHT_IN_STEPS = 4.0
_RALLYING = 0.6  # The pull of friends on a retreat, where the enemies' push is 1.
_FAINTEST = 1e-6  # So that a bot backs away from enemies who are out of range too.
_PINNED = 0.25  # Of full health: the enemies' influence under which it is free to assist.
_POINT_BLANK_IN_RADII = 8.0


@kernel
def has_orders(influence: InfluenceState, belief: Belief) -> bool:
    return State.CONTROLLER <= influence.state <= State.MEMBER and belief.order.maneuver != NONE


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
    """`total` is the bot's TI, `neediest` the lowest friend's, and `worth` the best item's."""
    if worth > temperament.greed * (1.0 if known else IDLE_GREED):
        return State.COLLECT
    if known and total < temperament.retreat_below + (_HYSTERESIS if state == State.RETREAT else 0.0):
        return State.RETREAT
    if neediest < min(temperament.assist_below, total):
        return State.ASSIST
    if known and total > temperament.pursue_above - (_HYSTERESIS if state == State.PURSUE else 0.0):
        return State.PURSUE
    return State.ATTACK if in_view else State.PATROL


@subroutine
def follow_instinct(
    influence: InfluenceState,
    temperament: Temperament,
    assessment: Assessment,
    target: int,
    belief: Belief,
    rules: Rules,
    level: Level,
) -> Wish:
    """Move to the next autonomous state, and say where that wants to go. No urgency means anywhere."""
    health = rules.profiles[belief.me].health
    item, worth, friend = NONE, 0.0, NONE
    if not (has_orders(influence, belief) and belief.order.group == NONE):
        item, worth = best_errand(temperament.hoarding, assessment, belief, rules, level)
        worth *= _UNORDERED if has_orders(influence, belief) else 1.0
    in_view = target != NONE and belief.contacts[target].in_view
    if assessment.friends[0].incoming < _PINNED * health and not has_orders(influence, belief):
        assess_others(assessment, rules, level)
        friend = _neediest(assessment, rules.profiles[belief.me].radius)
    neediest = temperament.assist_below if friend == NONE else assessment.friends[friend].total / health
    total = influence.total + (belief.order.nerve if has_orders(influence, belief) else 0.0)
    state = transition(influence.instinct, temperament, total, in_view, target != NONE, neediest, worth)
    influence.instinct = state
    if state == State.COLLECT:
        return Wish(belief.items[item].x, belief.items[item].y, PRESSING, 0.0)
    if state == State.ASSIST:
        return Wish(assessment.friends[friend].x, assessment.friends[friend].y, PRESSING, 0.0)
    if state == State.RETREAT:
        return _way_out(assessment, belief, rules, level)
    if belief.objective.has_place:
        is_inside = (
            distance_to(belief, belief.objective.x, belief.objective.y) < belief.objective.radius / 2.0
        )
        return Wish(
            belief.objective.x, belief.objective.y, temperament.closing if is_inside else PRESSING, 0.0
        )
    if state == State.PATROL:
        return Wish(belief.body.x, belief.body.y, 0.0, 0.0)
    contact = belief.contacts[target]
    is_far = (
        distance_to(belief, contact.x, contact.y) > _POINT_BLANK_IN_RADII * rules.profiles[belief.me].radius
    )
    if state == State.PURSUE and is_far and temperament.pressing > 0.0:
        return Wish(contact.x, contact.y, temperament.closing + temperament.pressing, 0.0)
    return way_in(temperament, assessment, target, belief)


@kernel
def _neediest(assessment: Assessment, radius: float) -> int:
    """The friend with the lowest TI among those that an enemy bears on and that it is not beside, or NONE."""
    neediest, me = NONE, assessment.friends[0]
    for place in range(1, assessment.friend_count):
        friend = assessment.friends[place]
        is_apart = length(friend.x - me.x, friend.y - me.y) > _POINT_BLANK_IN_RADII * radius
        is_needier = neediest == NONE or friend.total < assessment.friends[neediest].total
        if friend.incoming > 0.0 and is_apart and is_needier:
            neediest = place
    return neediest


@kernel
def way_in(temperament: Temperament, assessment: Assessment, target: int, belief: Belief) -> Wish:
    """Toward the target, and in a fight toward the middle of its friends too."""
    contact = belief.contacts[target]
    if not contact.in_view or assessment.friend_count == 1:
        return Wish(contact.x, contact.y, temperament.closing, 0.0)
    x = y = 0.0
    for place in range(1, assessment.friend_count):
        x += assessment.friends[place].x
        y += assessment.friends[place].y
    urgency = temperament.closing + temperament.cohesion
    friends = temperament.cohesion / (urgency * (assessment.friend_count - 1))
    share = temperament.closing / urgency
    return Wish(contact.x * share + x * friends, contact.y * share + y * friends, urgency, 0.0)


@kernel
def _way_out(assessment: Assessment, belief: Belief, rules: Rules, level: Level) -> Wish:
    """Against the sum of the enemies' influence vectors, and bent toward its friends."""
    body, radius = belief.body, rules.profiles[belief.me].radius
    x = y = friends_x = friends_y = 0.0
    for place in range(assessment.enemy_count):
        enemy = assessment.enemies[place]
        away_x, away_y, _ = unit(body.x - enemy.x, body.y - enemy.y)
        x += away_x * (enemy.on_me + _FAINTEST)
        y += away_y * (enemy.on_me + _FAINTEST)
    for place in range(1, assessment.friend_count):
        friends_x += assessment.friends[place].x - body.x
        friends_y += assessment.friends[place].y - body.y
    x, y, _ = unit(x, y)
    friends_x, friends_y, _ = unit(friends_x, friends_y)
    x, y, _ = unit(x + friends_x * _RALLYING, y + friends_y * _RALLYING)
    flight = _FLIGHT_IN_STEPS * STEP_IN_RADII * radius
    x, y = roomiest_way(level, radius, body.x, body.y, x * flight, y * flight, True)
    return Wish(x, y, PRESSING, 0.0)
