"""Picking the winner after the last generation by a playoff, bringing it to a target, or cutting it down."""

from collections.abc import Collection, Sequence

from fireteam.core.random import Dice
from fireteam.match.seeds import Purpose, common_seeds, seed_for
from fireteam.scenario.model import Scenario
from fireteam.search.handicap_scale import MOST_TRIALS, HandicapScale
from fireteam.search.mutations import cuts
from fireteam.search.racing import Arena, Fitness, race, race_cost
from fireteam.tactics.simplifying import simplifier
from fireteam.tactics.squad import Squad, with_trees

# How many times as many games a finalist plays as a squad that drops out in the first round.
_SHORT_RACE, _LONG_RACE = 4, 16
_PARENTS = 4
_SHRINKING = 0.85  # Each step of pruning cuts a squad to this share of its size.
_PRUNING_FIELD, _PRUNING_STEPS = 40, 14
_WHOLE_ROLE_CHANCE = 0.5


class Finals:
    """The races after the last generation. `games` and `ticks` count what they played.

    `playoff` and `aim` stay within their `allowance` of games, but `prune` may exceed it.
    """

    def __init__(self, arena: Arena, seed: int, purpose: Purpose, also: Sequence[Scenario] = ()) -> None:
        self._simplify = simplifier(arena.scenario, also)
        self._arena, self._seed, self._purpose = arena, seed, purpose
        self._dice = Dice(seed_for(seed, purpose))
        self._races = self.games = self.ticks = 0

    def playoff(self, squads: Sequence[Squad], fitness: Fitness, allowance: int) -> Squad:
        return self._ranked(squads, fitness, allowance, _SHORT_RACE)[0]

    def aim(self, squad: Squad, target: float, allowance: int) -> Squad:
        """The squad with the handicap that brings it nearest to a target win rate."""
        if allowance < MOST_TRIALS:
            return squad
        scale = HandicapScale(self._arena, squad, self._seed, allowance // MOST_TRIALS)
        eased = scale.squad_for(target)
        self.games += sum(each.games for each in scale.played)
        self.ticks += sum(each.ticks for each in scale.played)
        return eased

    def prune(self, squad: Squad, fixed: Collection[int], fitness: Fitness, allowance: int) -> list[Squad]:
        """Ever smaller squads. Each is the best of many random cuts to the best of the step before."""
        found, parents = list[Squad](), [squad]
        while len(found) < _PRUNING_STEPS:
            most = parents[0].size * _SHRINKING
            field = [self._cut_down(self._dice.pick(parents), fixed, most) for _ in range(_PRUNING_FIELD)]
            if not (field := [each for each in field if each.size < parents[0].size]):
                break
            games = max(allowance // _PRUNING_STEPS, race_cost(len(field), _LONG_RACE))
            parents = self._ranked(field, fitness, games, _LONG_RACE)[:_PARENTS]
            found.append(parents[0])
        return found

    def _cut_down(self, squad: Squad, fixed: Collection[int], most: float) -> Squad:
        while squad.size > most:
            free = {place: agent.tree for place, agent in enumerate(squad.agents) if place not in fixed}
            if not (choices := [(place, each) for place, tree in free.items() for each in cuts(tree)]):
                break
            chosen, (path, child) = self._dice.pick(choices)
            role = [place for place, tree in free.items() if tree == free[chosen]]
            places = role if self._dice.chance(_WHOLE_ROLE_CHANCE) else [chosen]
            smaller = self._simplify(free[chosen].grafted(path, child))
            squad = with_trees(squad, dict.fromkeys(places, smaller))
        return squad

    def _ranked(self, squads: Sequence[Squad], fitness: Fitness, allowance: int, length: int) -> list[Squad]:
        """Rank squads by the longest race that the allowance pays for.

        If it pays for none, keep their order.
        """
        field = list(dict.fromkeys(squads))
        length = min(length, 2 ** max((len(field) - 1).bit_length() - 1, 0))  # Two must be left at the end.
        first = allowance // race_cost(len(field), length)
        if first == 0 or len(field) == 1:
            return field
        self._races += 1
        seeds = common_seeds(self._seed, self._purpose, self._races, len(field), first * length)
        ranking = race(self._arena, fitness, field, seeds, first)
        self.games += ranking.games
        self.ticks += ranking.ticks
        return [field[index] for index in ranking.order]
