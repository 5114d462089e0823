"""The GP paper's two fitness formulas (IV.A), and their like for games that are won on points."""

import math

from fireteam.match.games import Games, gist_of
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
    gist = gist_of(games)
    duration = gist.ticks / (gist.games * _TIME_SCALING * ticks(games.scenario.game.time_limit, least=1))
    return duration + _ENEMY_WEIGHT * (1 - gist.enemy_left) + gist.own_left


def paper_fitness(squad: Squad, games: Games) -> float:
    """The paper's standardised fitness, with its length penalty. 0 is perfect, and lower is better."""
    return _MOST_RAW_FITNESS - raw_fitness(games) + squad.size / _LENGTH_FACTOR


def winning_fitness(squad: Squad, games: Games) -> float:
    """A fitness that rewards harm to the enemy, wins, looking right and a small squad. Lower is better.

    Staying alive earns nothing, since hiding would then pay.
    """
    shortfall = _shortfall(games, _WIN_WEIGHT)
    return (
        _ENEMY_WEIGHT * gist_of(games).enemy_left
        + shortfall
        + bad_habits(games)
        + squad.size / _KEEN_LENGTH_FACTOR
    )


def score_fitness(squad: Squad, games: Games) -> float:
    """The other side's share of the points, a little for not winning, and more for drawing. Lower is better.

    The share moves even when no game is won, which gives a weak population something to climb.
    """
    own, rival = games.total("score"), games.total("enemy_score")
    rival_share = (rival + games.games) / (own + rival + games.games)  # This is 1 if nobody scores.
    shortfall = _shortfall(games, 1)
    return _ENEMY_WEIGHT * rival_share + shortfall + bad_habits(games) + squad.size / _LENGTH_FACTOR


def _shortfall(games: Games, win_weight: float) -> float:
    gist = gist_of(games)
    return win_weight * (1 - gist.wins / gist.games) + _DRAW_WEIGHT * gist.draws / gist.games


def bad_habits(games: Games) -> float:
    """What jitter, huddling and idling add to a fitness, in watched games. A little of each is free."""
    habits = zip(gist_of(games).habits, _HABITS, strict=True)
    return math.fsum([cost * (habit - free) for habit, (free, cost) in habits if habit > free])


def tactical_fitness(squad: Squad, games: Games) -> float:
    """Wins count most, then harm to the enemy, then looking right and being short. Lower is better."""
    shortfall = _shortfall(games, _KEEN_WIN_WEIGHT)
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
    gist = gist_of(games)
    spared = _progress(games) if games.scenario.objective.is_scored else gist.own_left
    shortfall = _KEEN_WIN_WEIGHT * (gist.wins / gist.games) + gist.draws / gist.games
    return shortfall + spared + counter.size / _LENGTH_FACTOR


def team_fitness(games: Games) -> float:
    """For tuning a brain. Progress has less luck in it than the result, so it counts most."""
    shortfall = (1 - games.win_rate + games.draws / games.games) / _PROGRESS_WEIGHT
    return shortfall + _PROGRESS_WEIGHT * (1 - _progress(games))


def _progress(games: Games) -> float:
    """From 0 to 1: how near a side came to winning, which moves even when the results do not."""
    own_left, enemy_left = gist_of(games).own_left, gist_of(games).enemy_left
    by_health = (2 * (1 - enemy_left) + own_left * (1 - enemy_left)) / 3  # Hiding unhurt earns nothing.
    if not games.scenario.objective.is_scored:
        return by_health
    own, rival = games.total("score"), games.total("enemy_score")
    by_score = own / (own + rival + games.games)
    return by_score if games.scenario.game.respawn is not None else (by_score + by_health) / 2
