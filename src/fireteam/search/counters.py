"""A fresh search for the squad of the other side that does best against one player."""

from typing import NamedTuple

from fireteam.match.lineups import Player
from fireteam.match.seeds import Purpose, seed_for
from fireteam.scenario.opponents import STAND_INS
from fireteam.search.breeding import LEAST_POPULATION
from fireteam.search.fitness import counter_fitness
from fireteam.search.pools import PoolArena
from fireteam.search.race_breeding import ELITE
from fireteam.search.racing import Arena
from fireteam.search.sprints import Sprint, sprint_cost
from fireteam.search.techniques import Techniques
from fireteam.search.winner_playoff import Finals
from fireteam.tactics.mixes import as_play
from fireteam.tactics.node_table import TACTICAL
from fireteam.tactics.simplifying import simplified
from fireteam.tactics.squad import Squad
from fireteam.tactics.stand_ins import stand_in

_SIZES = (60, 64)
_FEWEST_GENERATIONS, _FEWEST_GAMES = 12, 4  # With a small budget, the race shrinks to fit this many in.
_PLAYOFF_SHARE = 0.06


class Counter(NamedTuple):
    squad: Squad
    games: int  # That the search played.


def find_counter(
    arena: Arena, player: Player, budget: int, seed: int, *, from_scratch: bool
) -> Counter | None:
    """None if the budget would not pay for a generation. `from_scratch` starts from random trees alone."""
    other = arena.scenario.told_from(arena.scenario.other_sides[0])
    population, games = _sizes(budget)
    generations = int(budget * (1 - _PLAYOFF_SHARE)) // sprint_cost(population, games)
    if generations == 0:
        return None
    seed, pool = seed_for(seed, Purpose.AUDIT), PoolArena(arena, [player], [1.0], is_counter=True)
    sprint = Sprint(other, [TACTICAL], population, games, seed, Techniques(library=not from_scratch))
    heirs = [] if from_scratch else [stand_in(name, other) for name in STAND_INS]
    sprint.run(pool, counter_fitness, heirs, generations)
    finals = Finals(pool, seed, Purpose.CHOOSING)
    best = finals.playoff(sprint.children[:ELITE], counter_fitness, budget - sprint.played)
    return Counter(simplified(as_play(best), other), sprint.played + finals.games)


def _sizes(budget: int) -> tuple[int, int]:
    population, games = _SIZES
    while sprint_cost(population, games) * _FEWEST_GENERATIONS > budget and population > LEAST_POPULATION:
        population, games = max(population * 3 // 4, LEAST_POPULATION), max(games // 2, _FEWEST_GAMES)
    return population, games
