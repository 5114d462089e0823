"""The default search's breeding: small steps from the winners of tournaments."""

from bisect import bisect
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, lru_cache

from fireteam.core.random import Dice
from fireteam.scenario.model import Scenario
from fireteam.search.breeding import Breeding, checked_sets
from fireteam.search.mutations import Edit, cut, guard, link, refine, retouch, sprout
from fireteam.search.operators import Chromosome, regrow
from fireteam.search.paper_breeding import Roulette
from fireteam.search.stock_roles import stock_roles
from fireteam.search.techniques import Techniques
from fireteam.tactics.node_table import TACTICAL
from fireteam.tactics.simplifying import simplifier
from fireteam.tactics.squad import Squad, numbered_squad, with_trees
from fireteam.tactics.tree import Tree

ELITE = 3
_TOURNAMENT_SIZE = 30
_FIRST_ROLES = (1, 1, 2, 2, 3)
_STOCK_CHANCE = 0.5
_CROSSOVER_CHANCE = 0.4
_COPY_CHANCE = 0.3
_LINK_CHANCE = 0.08
_WHOLE_ROLE_CHANCE = 0.5
_ANOTHER_CHANGE_CHANCE = 0.35
_TRIES_FOR_A_NOVELTY = 10
_TREES_REMEMBERED = 4096


class RaceBreeding(Breeding):
    """Breeding for the race, whose tournaments use only the order of the fitness values.

    A chromosome holds only the agents that are not `fixed`.
    """

    def __init__(
        self,
        scenario: Scenario,
        *,
        population: int,
        seed: int,
        nodes: Iterable[str],
        techniques: Techniques,
        start: Squad | None = None,
        fixed: Collection[int] = (),
        also: Sequence[Scenario] = (),
    ) -> None:
        self._techniques, self._start = techniques, start
        trees = len(start.agents) if start else scenario.own_side.count
        self._free = [place for place in range(trees) if place not in fixed]
        self._simplify = lru_cache(_TREES_REMEMBERED)(simplifier(scenario, also))
        self._edits: list[Edit] = [regrow]
        self._edits += [guard, guard, guard, guard, retouch, retouch, cut] if techniques.small_steps else []
        nodes = checked_sets(nodes)
        self._edits += [refine, refine] if TACTICAL in nodes else []
        # With the tactical nodes it showed no gain.
        self._copies_roles = techniques.role_copying and TACTICAL not in nodes
        self._stock = (
            stock_roles(scenario, self._simplify) if TACTICAL in nodes and techniques.library else []
        )
        super().__init__(scenario, population=population, seed=seed, nodes=nodes, also=also)

    def _founders(self, dice: Dice, count: int) -> list[Chromosome]:
        if self._start is None:
            plain = dict.fromkeys((role,) * len(self._free) for role in self._stock)
            return self._filled(list(plain)[: count // 2], iter(lambda: self._newcomer(dice), None), count)
        start = self._chromosome(self._start)
        return self._filled([start], self._children(dice, lambda: start), count)

    def _newcomer(self, dice: Dice) -> Chromosome:
        def tree() -> Tree:
            if self._stock and dice.chance(_STOCK_CHANCE):
                return dice.pick(self._stock)
            return sprout(dice, self._grower) if self._techniques.small_steps else self._grower.agent(dice)

        if not self._copies_roles:
            return tuple(tree() for _ in self._free)
        roles = [tree() for _ in range(dice.pick(_FIRST_ROLES))]
        return tuple(dice.pick(roles) for _ in self._free)

    def _bred(self, dice: Dice, fitness: Sequence[float]) -> list[Chromosome]:
        elite = [self._teams[at] for at in sorted(range(len(fitness)), key=fitness.__getitem__)[:ELITE]]
        pick = self._selection(fitness)
        return self._filled(elite, self._children(dice, lambda: self._teams[pick(dice)]), len(fitness))

    def _selection(self, fitness: Sequence[float]) -> Callable[[Dice], int]:
        if not self._techniques.tournaments:
            return Roulette(fitness).spin
        order = sorted(range(len(fitness)), key=fitness.__getitem__)
        edges = _tournament_edges(len(order))
        return lambda dice: order[bisect(edges, dice.fraction())]

    def _filled(self, first: list[Chromosome], more: Iterator[Chromosome], count: int) -> list[Chromosome]:
        teams, seen = list(first), set(first)
        while len(teams) < count:
            teams.append(self._novelty(more, seen) if self._techniques.no_clones else next(more))
            seen.add(teams[-1])
        return teams

    def _novelty(self, more: Iterator[Chromosome], seen: set[Chromosome]) -> Chromosome:
        for _ in range(_TRIES_FOR_A_NOVELTY):
            if (team := tuple(map(self._simplify, next(more)))) not in seen:
                break
        return team

    def _children(self, dice: Dice, parent: Callable[[], Chromosome]) -> Iterator[Chromosome]:
        while True:
            child = self._changed(dice, parent(), parent)
            while dice.chance(_ANOTHER_CHANGE_CHANCE):
                child = self._changed(dice, child, parent)
            yield child

    def _changed(self, dice: Dice, team: Chromosome, mate: Callable[[], Chromosome]) -> Chromosome:
        if dice.chance(_CROSSOVER_CHANCE):
            return tuple(dice.pick(pair) for pair in zip(team, mate(), strict=True))
        place = dice.below(len(team))
        if self._copies_roles and dice.chance(_COPY_CHANCE):
            return _with(team, place, dice.pick(dice.pick((team, mate()))))
        if self._grower.call_outs and dice.chance(_LINK_CHANCE):
            other = dice.below(len(team))
            caller, listener = link(dice, team[place], team[other], self._grower)
            return self._recast(dice, self._recast(dice, team, other, listener), place, caller)
        return self._recast(dice, team, place, dice.pick(self._edits)(dice, team[place], self._grower))

    def _recast(self, dice: Dice, team: Chromosome, place: int, tree: Tree) -> Chromosome:
        """Give a tree to one agent or, by chance, to every agent that shares its current tree.

        A change to several agents has a larger effect, so fewer games are needed to detect it.
        """
        if self._copies_roles and dice.chance(_WHOLE_ROLE_CHANCE):
            return tuple(tree if each == team[place] else each for each in team)
        return _with(team, place, tree)

    def _squad(self, team: Chromosome) -> Squad:
        if self._start is None:
            return numbered_squad(team)
        return with_trees(self._start, dict(zip(self._free, team, strict=True)))

    def _chromosome(self, squad: Squad) -> Chromosome:
        return tuple(squad.agents[place].tree for place in self._free)


@cache
def _tournament_edges(teams: int) -> list[float]:
    """The chance that a tournament's winner is among the best 1, 2, 3... teams, so that one draw settles it.

    Whole-number powers give the same bits on every machine.
    """
    return [1 - worse**_TOURNAMENT_SIZE / teams**_TOURNAMENT_SIZE for worse in reversed(range(teams))]


def _with(team: Chromosome, place: int, tree: Tree) -> Chromosome:
    return (*team[:place], tree, *team[place + 1 :])
