"""Discovering maneuvers: a genetic search for a shape, and then tuning of its numbers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from fireteam.core.random import Dice
from fireteam.match.seeds import Purpose, seed_for
from fireteam.search.invention import Phases, in_a_cycle, random_maneuver, varied
from fireteam.search.racing import Arena
from fireteam.search.ssrl import SITUATION_NAMES
from fireteam.search.team_tuning import POPULATION, climb, fitness_of
from fireteam.teams.knobs import maneuver_shares, turned_maneuver, with_maneuver
from fireteam.teams.team import Team

FOR_ANY_ODDS = "any_odds"
# Each invention's name, and how the names of the situations that it is for begin.
NICHES = {FOR_ANY_ODDS: "", "when_behind": "behind", "when_ahead": "ahead"}
_GENERATIONS, _PARENTS = 10, 6
_SHAPING_SHARE = 0.6
LEAST_BUDGET = 2 * len(NICHES) * _GENERATIONS * POPULATION


def discover(arena: Arena, team: Team, budget: int, seed: int) -> Iterator[Team]:
    """Yields the team as each invention joins its playbook. One that it holds already is not sought again."""
    choices = [team.common.maneuver] * len(SITUATION_NAMES)
    for number, (name, niche) in enumerate(NICHES.items()):
        choices = [
            name if each.startswith(niche) else choice
            for each, choice in zip(SITUATION_NAMES, choices, strict=True)
        ]
        if name not in team.playbook.maneuvers:
            own_seed, share = seed_for(seed, Purpose.DISCOVERY, number), budget // len(NICHES)
            found = _invented(arena, replace(team, choices=tuple(choices)), name, share, own_seed)
            team = with_maneuver(team, name, found)
            yield team


def _invented(arena: Arena, team: Team, name: str, budget: int, seed: int) -> Phases:
    def team_with(phases: Phases) -> Team:
        return with_maneuver(team, name, phases)

    dice, games = Dice(seed), int(_SHAPING_SHARE * budget) // (_GENERATIONS * POPULATION)
    known = [in_a_cycle(dice, phases) for phases in team.playbook.maneuvers.values()]
    shape = _best_shape(arena, team_with, known[-POPULATION // 2 :], games, dice, seed)

    def team_of(point: Sequence[float]) -> Team:
        return team_with(turned_maneuver(shape, iter(point)))

    left = budget - games * _GENERATIONS * POPULATION
    *_, (tuned, _) = climb(arena, maneuver_shares(shape), team_of, left, seed_for(seed, Purpose.DISCOVERY))
    return tuned.playbook.maneuvers[name]


def _best_shape(
    arena: Arena, team_with: Callable[[Phases], Team], known: list[Phases], games: int, dice: Dice, seed: int
) -> Phases:
    """Parents play again in each generation, and stand by their mean, so that luck does not last."""
    field = [*known, *(random_maneuver(dice) for _ in range(POPULATION - len(known)))]
    leads: list[list[float]] = [[] for _ in field]
    for generation in range(_GENERATIONS):
        fitness = fitness_of(arena, list(map(team_with, field)), games, seed, generation)
        usual = sorted(fitness)[_PARENTS]
        for own, each in zip(leads, fitness, strict=True):
            own.append(usual - each)
        # One more in the divisor draws a short record toward the usual.
        order = sorted(range(len(field)), key=lambda at: -sum(leads[at]) / (len(leads[at]) + 1))[:_PARENTS]
        parents = [field[at] for at in order]
        children = [
            varied(dice, dice.pick(parents), dice.pick(parents)) for _ in range(POPULATION - _PARENTS)
        ]
        field, leads = [*parents, *children], [*(leads[at] for at in order), *([] for _ in children)]
    return field[0]
