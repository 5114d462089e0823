"""The GP paper's two fitness formulas (IV.A)."""

import math

from fireteam.match.games import Games
from fireteam.scenario.model import ticks
from fireteam.tactics.squad import Squad

_TIME_SCALING = 4
_ENEMY_WEIGHT = 5
_LENGTH_FACTOR = 5000
_MOST_RAW_FITNESS = 1 / _TIME_SCALING + _ENEMY_WEIGHT + 1


def raw_fitness(games: Games) -> float:
    """Higher is better. As in the paper, a longer game scores more.

    Each side's health is a share of its own total. In the paper's game, both totals are TSize x MaxHealth.
    """
    own, *enemies = games.scenario.sides.values()
    duration = games.ticks / (games.games * _TIME_SCALING * ticks(games.scenario.game.time_limit, least=1))
    own_left = games.total("health") / (games.games * own.count * own.health)
    enemy_health = math.fsum(side.count * side.health for side in enemies)
    enemy_left = games.total("enemy_health") / (games.games * enemy_health)
    return duration + _ENEMY_WEIGHT * (1 - enemy_left) + own_left


def paper_fitness(squad: Squad, games: Games) -> float:
    """The paper's standardised fitness, with its length penalty. 0 is perfect, and lower is better."""
    return _MOST_RAW_FITNESS - raw_fitness(games) + squad.size / _LENGTH_FACTOR
