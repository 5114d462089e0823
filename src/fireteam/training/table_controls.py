"""What a learned table is measured against: the same team choosing by chance, and never choosing at all."""

import math
from dataclasses import replace

from fireteam.core.random import Dice
from fireteam.match.games import Games
from fireteam.match.lineups import Matchup
from fireteam.match.seeds import Purpose, fresh_seeds, seed_for
from fireteam.search.racing import Arena
from fireteam.search.ssrl import SITUATION_NAMES
from fireteam.search.team_tuning import fitness_of
from fireteam.teams.team import Team
from fireteam.training.training_set import TrainingSet

RANDOM_TABLES = "random tables"
_MOST_TABLES = 100
_TRIAL_SHARE = 0.25  # Of the test's games, for each maneuver in the choice of the best.


def controls_of(team: Team, training: TrainingSet, games: int, seed: int) -> dict[str, Games]:
    """On the table's own fresh games. The best fixed maneuver is chosen on others."""
    arena, dice = training.arena(0, seed), Dice(seed_for(seed, Purpose.CHOOSING))
    count = next(each for each in range(min(games, _MOST_TABLES), 0, -1) if games % each == 0)
    tables = [tuple(dice.pick(team.repertoire) for _ in SITUATION_NAMES) for _ in range(count)]
    by_chance = arena.play(
        [Matchup(replace(team, choices=each)) for each in tables], fresh_seeds(seed, games).reshape(count, -1)
    )
    best = best_fixed(team, arena, math.ceil(_TRIAL_SHARE * games), seed)
    return {
        f"best fixed maneuver: {best}": training.tested(replace(team, choices=(best,)), games, seed),
        RANDOM_TABLES: Games(arena.scenario, by_chance.ravel()),
    }


def best_fixed(team: Team, arena: Arena, games: int, seed: int) -> str:
    """The maneuver that does best when it is ordered all game long."""
    fitness = fitness_of(arena, [replace(team, choices=(name,)) for name in team.repertoire], games, seed, 0)
    return team.repertoire[fitness.index(min(fitness))]
