"""What a bot knows in an encounter, as users' functions and learners are shown it."""

from fireteam.bot.belief import NONE, Belief
from fireteam.brains import tactical_readings as readings
from fireteam.brains.question import Question
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.records import Record
from fireteam.level.records import Level
from fireteam.scenario.alertness import awareness, latest_clue
from fireteam.scenario.rules import Rules


class Situation(Record):
    """These fields are public. One that has a node's name has that node's meaning."""

    awareness: int
    crouched: bool
    magazine: float
    reloading: bool
    suppressed: bool
    in_cover: bool
    enemy_in_cover: bool
    can_throw: bool
    grenades: int
    weapon_range: float
    has_clue: bool
    clue_x: float
    clue_y: float
    allies_alive: int
    allies_firing: int
    has_objective: bool
    objective_x: float
    objective_y: float
    objective_radius: float
    objective_held: bool
    objective_lost: bool
    defending: bool
    time_left: float
    luck: float


@subroutine
def describe_situation(known: Situation, belief: Belief, rules: Rules, level: Level) -> None:
    """The belief's stance, teammates and target must be up to date."""
    asked = Question(belief, rules, level, 0)
    _describe_stance(known, asked)
    _describe_objective(known, asked)
    known.awareness, known.luck = awareness(belief, rules), belief.luck
    known.has_clue, x, y = latest_clue(belief, rules)
    known.clue_x, known.clue_y = (x, y) if known.has_clue else (0.0, 0.0)
    known.allies_alive = int(readings.allies_alive(asked))
    known.allies_firing = int(readings.allies_firing(asked))


@kernel
def _describe_stance(known: Situation, asked: Question) -> None:
    has_target = asked.belief.target != NONE
    known.crouched, known.magazine = asked.belief.stance.is_crouched, readings.magazine(asked)
    known.reloading, known.suppressed = readings.reloading(asked), readings.suppressed(asked)
    known.in_cover = has_target and readings.in_cover(asked)
    known.enemy_in_cover = has_target and readings.enemy_in_cover(asked)
    known.can_throw, known.grenades = readings.can_throw(asked), int(readings.grenades(asked))
    known.weapon_range = readings.weapon_range(asked)


@kernel
def _describe_objective(known: Situation, asked: Question) -> None:
    zone = asked.belief.objective
    known.has_objective = zone.has_place
    known.objective_x, known.objective_y, known.objective_radius = (
        (zone.x, zone.y, zone.radius) if zone.has_place else (0.0, 0.0, 0.0)
    )
    known.objective_held = readings.objective_held(asked)
    known.objective_lost = readings.objective_lost(asked)
    known.defending, known.time_left = readings.defending(asked), readings.time_left(asked)
