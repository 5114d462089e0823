"""The kernels of the conditions and readings in tactics/tactical_nodes.py. Each has its node's name."""

from fireteam.bot.belief import LONG_AGO, NONE, distance_to
from fireteam.brains.positions import Place, marker, objective
from fireteam.brains.question import Question
from fireteam.brains.readings import allies_known, health_distance, weapon_distance
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import count_of, length
from fireteam.jit.decorators import kernel
from fireteam.jit.lanes import members
from fireteam.level.low_cover import can_hide
from fireteam.pilot.arms import can_throw_at_target, good_range, grenades_left, is_reloading, is_suppressed
from fireteam.scenario.alertness import awareness
from fireteam.scenario.rules import enemy_mask
from fireteam.tactics.instructions import LARGEST


@kernel
def is_aware(asked: Question) -> bool:
    return awareness(asked.belief, asked.rules) == asked.operand


@kernel
def reloading(asked: Question) -> bool:
    return is_reloading(asked.belief)


@kernel
def suppressed(asked: Question) -> bool:
    return is_suppressed(asked.belief)


@kernel
def in_cover(asked: Question) -> bool:
    body, enemy = asked.belief.body, asked.belief.contacts[asked.belief.target]
    return can_hide(asked.level, body.x, body.y, enemy.x, enemy.y)


@kernel
def enemy_in_cover(asked: Question) -> bool:
    body, enemy = asked.belief.body, asked.belief.contacts[asked.belief.target]
    return can_hide(asked.level, enemy.x, enemy.y, body.x, body.y)


@kernel
def can_throw(asked: Question) -> bool:
    return can_throw_at_target(asked.belief, asked.rules, asked.level)


@kernel
def ally_known(asked: Question) -> bool:
    return allies_known(asked) > 0.0


@kernel
def health_known(asked: Question) -> bool:
    return health_distance(asked) < LARGEST


@kernel
def weapon_known(asked: Question) -> bool:
    return weapon_distance(asked) < LARGEST


@kernel
def rally_known(asked: Question) -> bool:
    return asked.belief.callouts.rally_stamp != LONG_AGO


@kernel
def defending(asked: Question) -> bool:
    return asked.belief.objective.defender == _my_side(asked)


@kernel
def objective_held(asked: Question) -> bool:
    return asked.belief.objective.holder == _my_side(asked)


@kernel
def objective_lost(asked: Question) -> bool:
    return asked.belief.objective.holder not in (NONE, _my_side(asked))


@kernel
def has_objective(asked: Question) -> bool:
    return asked.belief.objective.has_place


@kernel
def magazine(asked: Question) -> float:
    return asked.belief.stance.magazine


@kernel
def grenades(asked: Question) -> float:
    return float(grenades_left(asked.belief, asked.rules))


@kernel
def allies_alive(asked: Question) -> float:
    return float(count_of(asked.belief.team.alive))


@kernel
def allies_firing(asked: Question) -> float:
    return float(count_of(asked.belief.team.firing))


@kernel
def enemies_known(asked: Question) -> float:
    known = 0
    for enemy in members(enemy_mask(asked.rules, asked.rules.profiles[asked.belief.me])):
        known += int(asked.belief.contacts[enemy].known)
    return float(known)


@kernel
def health_share(asked: Question) -> float:
    return asked.belief.body.health / asked.rules.profiles[asked.belief.me].health


@kernel
def luck(asked: Question) -> float:
    return asked.belief.luck


@kernel
def time_left(asked: Question) -> float:
    return asked.rules.tick_limit / TICKS_PER_SECOND - asked.belief.tick / TICKS_PER_SECOND


@kernel
def weapon_range(asked: Question) -> float:
    return good_range(asked.rules, asked.belief.me)


@kernel
def home_distance(asked: Question) -> float:
    return _distance(asked, (True, asked.belief.home_x, asked.belief.home_y))


@kernel
def objective_distance(asked: Question) -> float:
    return _distance(asked, objective(asked))


@kernel
def enemy_objective_distance(asked: Question) -> float:
    enemy, (_, x, y) = asked.belief.contacts[asked.belief.target], objective(asked)
    return min(length(x - enemy.x, y - enemy.y), LARGEST)


@kernel
def marker_distance(asked: Question) -> float:
    return _distance(asked, marker(asked))


@kernel
def _my_side(asked: Question) -> int:
    return asked.rules.profiles[asked.belief.me].side


@kernel
def _distance(asked: Question, place: Place) -> float:
    is_known, x, y = place
    return min(distance_to(asked.belief, x, y), LARGEST) if is_known else LARGEST
