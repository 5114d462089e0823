"""The GP paper's two fitness formulas (IV.A), and their like for games that are won on points."""

import math

from fireteam.match.games import Games, habits_in
from fireteam.scenario.fields import ticks
from fireteam.tactics.squad import Squad

_TIME_SCALING = 4
_ENEMY_WEIGHT = 5
_LENGTH_FACTOR = 5000
_KEEN_LENGTH_FACTOR = 2000
_WIN_WEIGHT = 2
_DRAW_WEIGHT = 2  # On top of not winning: a draw is worse than a loss, since it is so easy to come by.
_KEEN_WIN_WEIGHT, _PROGRESS_WEIGHT = 4, 3
_ROLE_LENGTH_FACTOR = 600  # Nodes count once for each distinct tree, so that sharing a role is cheap.
# For reversals a minute, huddling and idling: how much is free, and the cost of each unit more.
_HABITS = ((14.0, 0.2), (0.15, 4.0), (0.25, 2.0))
_MOST_RAW_FITNESS = 1 / _TIME_SCALING + _ENEMY_WEIGHT + 1


def raw_fitness(games: Games) -> float:
    """The paper's raw fitness, where higher is better. As in the paper, a longer game scores more.

    Each side's health is a share of its own total. In the paper's game, both totals are TSize x MaxHealth.
    """
    duration = games.ticks / (games.games * _TIME_SCALING * ticks(games.scenario.game.time_limit, least=1))
    own_left, enemy_left = _health_left(games)
    return duration + _ENEMY_WEIGHT * (1 - enemy_left) + own_left


def _health_left(games: Games) -> tuple[float, float]:
    own, enemy = games.scenario.full_health
    return games.total("health") / (games.games * own), games.total("enemy_health") / (games.games * enemy)


def paper_fitness(squad: Squad, games: Games) -> float:
    """The paper's standardised fitness, with its length penalty. 0 is perfect, and lower is better."""
    return _MOST_RAW_FITNESS - raw_fitness(games) + squad.size / _LENGTH_FACTOR


def winning_fitness(squad: Squad, games: Games) -> float:
    """A fitness that rewards harm to the enemy, wins, looking right and a small squad. Lower is better.

    Staying alive earns nothing, since hiding would then pay.
    """
    _, enemy_left = _health_left(games)
    shortfall = _WIN_WEIGHT * (1 - games.win_rate) + _DRAW_WEIGHT * games.draws / games.games
    return _ENEMY_WEIGHT * enemy_left + shortfall + bad_habits(games) + squad.size / _KEEN_LENGTH_FACTOR


def score_fitness(squad: Squad, games: Games) -> float:
    """The other side's share of the points, a little for not winning, and more for drawing. Lower is better.

    The share moves even when no game is won, which gives a weak population something to climb.
    """
    own, rival = games.total("score"), games.total("enemy_score")
    rival_share = (rival + games.games) / (own + rival + games.games)  # This is 1 if nobody scores.
    shortfall = (1 - games.win_rate) + _DRAW_WEIGHT * games.draws / games.games
    return _ENEMY_WEIGHT * rival_share + shortfall + bad_habits(games) + squad.size / _LENGTH_FACTOR


def bad_habits(games: Games) -> float:
    """What jitter, huddling and idling add to a fitness, in watched games. A little of each is free."""
    return math.fsum(
        cost * max(habit - free, 0.0) for habit, (free, cost) in zip(habits_in(games), _HABITS, strict=True)
    )


def tactical_fitness(squad: Squad, games: Games) -> float:
    """Wins count most, then harm to the enemy, then looking right and being short. Lower is better."""
    shortfall = _KEEN_WIN_WEIGHT * (1 - games.win_rate) + _DRAW_WEIGHT * games.draws / games.games
    roles = sum(tree.size for tree in set(squad.trees))
    return (
        shortfall
        + _PROGRESS_WEIGHT * (1 - _progress(games))
        + bad_habits(games)
        + roles / _ROLE_LENGTH_FACTOR
    )


def counter_fitness(counter: Squad, games: Games) -> float:
    """For a squad of the other side, from games that are told from the side that it is trying to stop.

    Harm to that side only gives it something to climb. Staying unhurt earns nothing, or it would hide.
    """
    own_left, _ = _health_left(games)
    spared = _progress(games) if games.scenario.objective.is_scored else own_left
    shortfall = _KEEN_WIN_WEIGHT * games.win_rate + games.draws / games.games
    return shortfall + spared + counter.size / _LENGTH_FACTOR


def team_fitness(games: Games) -> float:
    """For tuning a brain. Progress has less luck in it than the result, so it counts most."""
    shortfall = (1 - games.win_rate + games.draws / games.games) / _PROGRESS_WEIGHT
    return shortfall + _PROGRESS_WEIGHT * (1 - _progress(games))


def _progress(games: Games) -> float:
    """From 0 to 1: how near a side came to winning, which moves even when the results do not."""
    own_left, enemy_left = _health_left(games)
    by_health = (2 * (1 - enemy_left) + own_left * (1 - enemy_left)) / 3  # Hiding unhurt earns nothing.
    if not games.scenario.objective.is_scored:
        return by_health
    own, rival = games.total("score"), games.total("enemy_score")
    by_score = own / (own + rival + games.games)
    return by_score if games.scenario.game.respawn is not None else (by_score + by_health) / 2
