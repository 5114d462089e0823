"""Tuning a team's numbers against its opponents, by the cross-entropy method."""

from collections.abc import Callable, Iterator, Sequence

from fireteam.match.games import Games
from fireteam.match.lineups import Matchup
from fireteam.match.seeds import Purpose, common_seeds, seed_for
from fireteam.search.cross_entropy import CrossEntropy
from fireteam.search.fitness import team_fitness
from fireteam.search.racing import Arena
from fireteam.teams.knobs import (
    TEMPERAMENT,
    Knobs,
    maneuver_shares,
    temperament_shares,
    turned_maneuver,
    with_maneuver,
    with_temperament,
)
from fireteam.teams.team import COMMAND, Team

POPULATION = 24
_GENERATIONS = 24
TeamOf = Callable[[Sequence[float]], Team]


def fitness_of(arena: Arena, teams: Sequence[Team], games: int, seed: int, step: int) -> list[float]:
    """All play the same games."""
    seeds = common_seeds(seed, Purpose.SEARCHING, step, len(teams), games)
    return [team_fitness(Games(arena.scenario, row)) for row in arena.play(list(map(Matchup, teams)), seeds)]


def climb(
    arena: Arena, start: Sequence[float], team_of: TeamOf, budget: int, seed: int
) -> Iterator[tuple[Team, int]]:
    """After each generation, the best guess so far and the games played."""
    games = max(budget // (POPULATION * _GENERATIONS), 1)
    search = CrossEntropy(start, POPULATION, seed_for(seed, Purpose.BREEDING))
    for generation in range(budget // (POPULATION * games)):
        points = search.ask()
        search.tell(points, fitness_of(arena, list(map(team_of, points)), games, seed, generation))
        yield team_of(search.best), (generation + 1) * POPULATION * games


def tune_team(
    arena: Arena, team: Team, budget: int, seed: int, knobs: Knobs = TEMPERAMENT
) -> Iterator[tuple[Team, int]]:
    """Its temperament and target policy, and for `command` the numbers of its maneuver too."""
    name = team.common.maneuver
    phases = team.playbook.maneuvers[name] if team.common.brain == COMMAND else ()

    def team_of(point: Sequence[float]) -> Team:
        shares = iter(point)
        tempered = with_temperament(team, knobs, shares)
        return with_maneuver(tempered, name, turned_maneuver(phases, shares)) if phases else tempered

    return climb(arena, [*temperament_shares(team, knobs), *maneuver_shares(phases)], team_of, budget, seed)
