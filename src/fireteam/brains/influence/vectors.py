"""Influence vectors (IV paper, 3): I = S x R, and TI = C - the enemies' influences + the friends'."""

from fireteam.bot.belief import NONE, Belief
from fireteam.bot.trail import Trail, note
from fireteam.brains.influence.state import Assessment, Unit
from fireteam.core.limits import MAX_BOTS
from fireteam.core.maths import cosine_and_sine, length, radians
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.records import Level
from fireteam.level.sight import in_sight
from fireteam.scenario.rules import BEST_MODE, STRENGTH_ROWS, STRENGTH_STEPS, Rules, Strengths

HORIZON_SECONDS = 3.0  # S is the damage to be expected in this time, so that it compares with health.
BEHIND_COVER = 0.25
CONDITION_LABEL, SUPPORT_LABEL = MAX_BOTS, MAX_BOTS + 1
_AIMING_COSINE, _ = cosine_and_sine(radians(15.0))
_LOOKING_AWAY = 0.4
_LEAST_CONDITION = 0.1  # Of full health. Whoever still stands has some, whatever it is thought to have taken.


@kernel
def firepower(strengths: Strengths, rules: Rules, weapon: int, mode: int, distance: float) -> float:
    """The weapon strength factor: measured damage a second, interpolated between distances."""
    place = min(distance * rules.strength_steps_per_length, STRENGTH_STEPS)
    step = min(int(place), STRENGTH_STEPS - 1)
    first = (weapon * STRENGTH_ROWS + mode) * (STRENGTH_STEPS + 1) + step
    return strengths.rates[first] + (strengths.rates[first + 1] - strengths.rates[first]) * (place - step)


@kernel
def firepower_of(unit: Unit, rules: Rules, distance: float) -> float:
    return firepower(rules.strengths[unit.bot], rules, unit.weapon, BEST_MODE, distance) * unit.presence


@kernel
def cover_factor(level: Level, x: float, y: float, to_x: float, to_y: float) -> float:
    return 1.0 if in_sight(level, x, y, to_x, to_y) else BEHIND_COVER


@subroutine
def assess(assessment: Assessment, belief: Belief, rules: Rules, level: Level) -> None:
    """Work out the thinker's own total influence. In a fight, that is often all that it needs."""
    _gather(assessment, belief, rules)
    assessment.is_whole = False
    for enemy in range(assessment.enemy_count):
        _confront(assessment, 0, enemy, rules, level)
    me = assessment.friends[0]
    on_rival = me.on_rival
    for place in range(1, assessment.friend_count if me.rival != NONE else 0):
        on_rival += _influence(assessment.friends[place], assessment.enemies[me.rival], rules, level)
    _add_up(me, on_rival)


@subroutine
def assess_others(assessment: Assessment, rules: Rules, level: Level) -> None:
    """Go on to the total influence of every other bot in memory."""
    if assessment.is_whole:
        return
    assessment.is_whole = True
    for friend in range(1, assessment.friend_count):
        for enemy in range(assessment.enemy_count):
            _confront(assessment, friend, enemy, rules, level)
    for place in range(1, assessment.friend_count):
        unit = assessment.friends[place]
        _add_up(unit, assessment.enemies[max(unit.rival, 0)].incoming)
    for place in range(assessment.enemy_count):
        unit = assessment.enemies[place]
        _add_up(unit, assessment.friends[unit.rival].incoming)


@subroutine
def note_influences(trail: Trail, assessment: Assessment) -> None:
    """Each enemy's influence on the thinker, labelled by the enemy, and then the other terms of its TI."""
    for place in range(assessment.enemy_count):
        note(trail, assessment.enemies[place].bot, assessment.enemies[place].on_me)
    note(trail, CONDITION_LABEL, assessment.friends[0].condition)
    note(trail, SUPPORT_LABEL, assessment.friends[0].support)


@kernel
def _gather(assessment: Assessment, belief: Belief, rules: Rules) -> None:
    profile, body = rules.profiles[belief.me], belief.body
    assessment.friend_count, assessment.enemy_count = 1, 0
    me = _start(assessment.friends[0], belief.me, body.x, body.y, body.facing_x, body.facing_y)
    me.weapon, me.presence, me.condition = body.weapon, 1.0, body.health + body.armour
    fading = 1.0 / (profile.memory_ticks + rules.think_ticks)
    for index in range(rules.bot_count):
        contact, other = belief.contacts[index], rules.profiles[index]
        if not contact.known:
            continue
        if other.side == profile.side:
            unit = assessment.friends[assessment.friend_count]
            assessment.friend_count += 1
        else:
            unit = assessment.enemies[assessment.enemy_count]
            assessment.enemy_count += 1
        _start(unit, index, contact.x, contact.y, contact.facing_x, contact.facing_y)
        unit.weapon = other.first_weapon if contact.weapon == NONE else contact.weapon
        unit.presence = max(1.0 - (belief.tick - contact.sensed_tick) * fading, 0.0)
        unit.condition = max(other.health + contact.armour - contact.damage, _LEAST_CONDITION * other.health)


@kernel
def _start(unit: Unit, bot: int, x: float, y: float, facing_x: float, facing_y: float) -> Unit:
    unit.bot, unit.x, unit.y, unit.facing_x, unit.facing_y = bot, x, y, facing_x, facing_y
    unit.incoming = unit.exposure = unit.from_rival = unit.on_rival = 0.0
    unit.rival, unit.marked = NONE, 0
    return unit


@kernel
def _confront(
    assessment: Assessment, friend_place: int, enemy_place: int, rules: Rules, level: Level
) -> None:
    friend, enemy = assessment.friends[friend_place], assessment.enemies[enemy_place]
    across, down = enemy.x - friend.x, enemy.y - friend.y
    distance = length(across, down)
    scale = HORIZON_SECONDS * cover_factor(level, friend.x, friend.y, enemy.x, enemy.y)
    could_deal = firepower_of(friend, rules, distance) * scale
    could_take = firepower_of(enemy, rules, distance) * scale
    dealt = could_deal * _aim_factor(friend, across, down, distance)
    attention = _aim_factor(enemy, -across, -down, distance)
    taken = could_take * attention
    _suffer(friend, enemy_place, could_take, taken, dealt)
    _suffer(enemy, friend_place, could_deal, dealt, taken)
    if friend_place == 0:
        enemy.on_me, enemy.in_my_reach, enemy.attention = taken, could_deal, attention


@kernel
def _influence(unit: Unit, on: Unit, rules: Rules, level: Level) -> float:
    across, down = on.x - unit.x, on.y - unit.y
    distance = length(across, down)
    scale = HORIZON_SECONDS * cover_factor(level, unit.x, unit.y, on.x, on.y)
    return firepower_of(unit, rules, distance) * scale * _aim_factor(unit, across, down, distance)


@kernel
def _aim_factor(unit: Unit, across: float, down: float, distance: float) -> float:
    aims = unit.facing_x * across + unit.facing_y * down >= _AIMING_COSINE * distance
    return 1.0 if aims else _LOOKING_AWAY


@kernel
def _suffer(unit: Unit, opponent: int, most: float, influence: float, answer: float) -> None:
    unit.exposure += most
    unit.incoming += influence
    # As selections, since a branch here could not be predicted.
    is_worst = (influence > unit.from_rival) | (opponent == 0)
    rival, on_rival = unit.rival, unit.on_rival
    unit.rival = opponent if is_worst else rival
    unit.on_rival = answer if is_worst else on_rival
    unit.from_rival = max(unit.from_rival, influence)


@kernel
def _add_up(unit: Unit, all_on_rival: float) -> None:
    """A friend's influence is its fire on the opponent that bears hardest on this bot."""
    unit.support = 0.0 if unit.rival == NONE else all_on_rival - unit.on_rival
    unit.total = unit.condition - unit.incoming + unit.support
