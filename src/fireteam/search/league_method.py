"""The league: both sides evolve against an archive of the other, and the winner is a mix of squads."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from fireteam.match.games import Games
from fireteam.match.lineups import Matchup, Player
from fireteam.match.seeds import Purpose, common_seeds, seed_for
from fireteam.scenario.model import Scenario
from fireteam.search.breeding import LEAST_POPULATION, MOST_POPULATION
from fireteam.search.fitness import counter_fitness, tactical_fitness
from fireteam.search.league_table import MOST_ARCHIVED, Entry, LeagueTable
from fireteam.search.method import MethodState, SearchMethod, Task
from fireteam.search.pools import PoolArena
from fireteam.search.race_breeding import ELITE
from fireteam.search.racing import Arena, Fitness, Ranking
from fireteam.search.sprints import Sprint, sprint_cost
from fireteam.search.stored_squads import Prefixes, squads_of
from fireteam.search.techniques import Techniques
from fireteam.search.winner_playoff import Finals
from fireteam.tactics.mixes import as_play, line_count, mix_of, styles_of
from fireteam.tactics.naming import with_telling_names
from fireteam.tactics.simplifying import simplified
from fireteam.tactics.squad import Squad, prefixes_of
from fireteam.tactics.stand_ins import is_stand_in

_SIZES = (48, 64)
_FEWEST_ROUNDS, _FEWEST_GAMES = 8, 4  # A league with a small budget shrinks to fit this many in.
_OWN_GENERATIONS, _COUNTER_GENERATIONS = 5, 5  # In a round.
# A hole in a squad is mostly found by trying many simple trees, so counters are more, and each plays less.
_COUNTER_BREADTH = 2
_HEIRS_SHARE = 0.7  # Of a population. The rest are new in each round.
_MOST_GIVEN = 8  # Opponents that a round's cost allows for. With more, each cell gets fewer games.
_LEAST_SHARE = 0.08  # Of the mix, for a squad to be a play.
_MOST_LINES = 80
_WEIGHTS_IN_ALL = 10
# With fewer games for each squad than this, the table is mostly luck, so a playoff checks its answer.
_ENOUGH_GAMES = 16
_PLAYOFF_SHARE = 0.25


class LeagueState(MethodState):
    rounds: int = 0
    first: list[Prefixes] = Field(default=[])  # The first round's best, which the archive may have dropped.
    table: LeagueTable = Field(default_factory=LeagueTable)
    given: list[str] = Field(default=[])  # The names of the table's first columns.
    counter_win_rates: list[float] = Field(
        default=[]
    )  # The mix's, against the counter that each round found.
    # Whom the last round's squads met, and how often.
    met: list[Prefixes] = Field(default=[])
    met_weights: list[float] = Field(default=[])


class LeagueMethod(SearchMethod[LeagueState]):
    """A generation is a round: a sprint for each side, and then the new row and column of the table."""

    state_type = LeagueState
    default_generations = 24
    usual_jitter_in_radii = 4.0

    def __init__(self, task: Task, state: LeagueState, generation: int) -> None:
        super().__init__(task, state, generation)
        self._other = task.scenario.told_from(task.scenario.other_sides[0])
        table = state.table
        task.squads([*state.population, *state.first, *(entry.trees for entry in table.squads)])
        self._counters([*state.met, *(entry.trees for entry in table.counters)])
        widths = {len(row) for row in table.rates} - {len(state.given) + len(table.counters)}
        if len(table.rates) != len(table.squads) or widths:
            raise ValueError("the table is not the archives'")
        self._games = self._ticks = 0

    @staticmethod
    def default_sizes(budget: int | None, starts_strong: bool) -> tuple[int, int]:
        squads, games = _SIZES
        while budget and LeagueMethod.cost(squads, games, Techniques()) * _FEWEST_ROUNDS > budget:
            if (squads, games) == (LEAST_POPULATION, _FEWEST_GAMES):
                break
            squads, games = max(squads * 3 // 4, LEAST_POPULATION), max(games // 2, _FEWEST_GAMES)
        return squads, games

    @staticmethod
    def cost(population: int, games: int, techniques: Techniques) -> int:
        """At most. Early rounds have fewer cells of the table to fill."""
        cells = 2 * MOST_ARCHIVED + _MOST_GIVEN
        own, counter = sprint_cost(population, games), sprint_cost(*_counter_sizes(population, games))
        return _OWN_GENERATIONS * own + _COUNTER_GENERATIONS * counter + cells * 2 * games

    @staticmethod
    def default_fitness(scenario: Scenario) -> Fitness:
        return tactical_fitness

    def play_generation(self, arena: Arena, fitness: Fitness) -> tuple[list[Squad], Ranking]:
        state, table, given = self.state, self.state.table, _given(arena)
        self._games = self._ticks = 0
        state.given = [each.source for each in given]
        state.met = [entry.trees for entry in table.counters]
        state.met_weights = table.opponents_to_meet() if table.squads else [1.0] * len(given)
        own = self._sprint(self.task.scenario, 0)
        archive = [*self._borrowed(table.counters), *self._squads()] or self._stand_ins(given)
        heirs = self._heirs(self.task.squads(state.population), archive)
        ranking = own.run(self.scoring_arena(arena), fitness, heirs, _OWN_GENERATIONS)
        state.population, state.best = (
            list(map(prefixes_of, own.children)),
            prefixes_of(own.squads[ranking.best]),
        )
        state.first = state.first or [state.best]
        table.make_room()
        self._add_squad(arena, given)
        self._add_counter(arena, given)
        state.rounds += 1
        games, ticks = self._games + own.played - ranking.games, self._ticks + own.ticks - ranking.ticks
        return own.squads, replace(ranking, other_games=games, other_ticks=ticks)

    def scoring_arena(self, arena: Arena) -> Arena:
        pool = [*_given(arena), *map(as_play, self._counters(self.state.met))]
        return PoolArena(arena, pool, self.state.met_weights, is_counter=False)

    def winner(self, finals: Finals, fitness: Fitness, allowance: int) -> Squad:
        alone = map(as_play, [*self.task.squads(self.state.first), *self._squads()])
        return with_telling_names(finals.playoff([self._mix(), *alone], fitness, allowance))

    def allowance(self, played: int, budget: int | None) -> int:
        return int(played * _PLAYOFF_SHARE) if self.task.games < _ENOUGH_GAMES else 0

    def _mix(self) -> Squad:
        """The equilibrium mix, less its lightest squads until it is short enough to read."""
        table, task = self.state.table, self.task
        if not table.squads:
            return as_play(task.squads([self.state.best])[0])
        squads, kept = self._squads(), list(range(len(table.squads)))
        while True:
            weights = dict(zip(kept, table.equilibrium(kept)[0], strict=True))
            kept.sort(key=weights.__getitem__, reverse=True)
            rounded = [float(max(round(_WEIGHTS_IN_ALL * weights[at]), 1)) for at in kept]
            mix = mix_of([squads[at] for at in kept], rounded if len(kept) > 1 else [1.0])
            mix = simplified(mix, task.scenario, task.further_levels)
            if len(kept) == 1 or (weights[kept[-1]] >= _LEAST_SHARE and line_count(mix) <= _MOST_LINES):
                return mix
            kept.pop()

    def forget_scores(self) -> None:
        self.state.table, self.state.counter_win_rates = LeagueTable(), []

    def findings(self) -> dict[str, object]:
        table = self.state.table
        return {
            "squads": [f"round {entry.round + 1}" for entry in table.squads],
            "opponents": [*self.state.given, *(f"counter {entry.round + 1}" for entry in table.counters)],
            "win_rates": table.rates,
            "mix": table.mix() if table.squads else [],
            "counter_win_rates": self.state.counter_win_rates,
        }

    def _add_squad(self, arena: Arena, given: list[Player]) -> None:
        table, squad = self.state.table, as_play(self.task.squads([self.state.best])[0])
        opponents = [*given, *map(as_play, self._counters([entry.trees for entry in table.counters]))]
        table.rates.append(self._win_rates(arena, [Matchup(squad, each) for each in opponents], 0))
        table.squads.append(Entry(round=self.state.rounds, trees=self.state.best))

    def _add_counter(self, arena: Arena, given: list[Player]) -> None:
        state, table = self.state, self.state.table
        squads, mix, sprint = list(map(as_play, self._squads())), table.mix(), self._sprint(self._other, 1)
        # Every other counter starts afresh, or all would be of one family and find the same hole.
        archive = self._counters([entry.trees for entry in table.counters]) if state.rounds % 2 else []
        heirs = self._heirs([], [*self._borrowed(table.squads), *reversed(archive), *self._stand_ins(given)])
        pool = PoolArena(arena, squads, mix, is_counter=True)
        ranking = sprint.run(pool, counter_fitness, heirs, _COUNTER_GENERATIONS)
        counter = sprint.squads[ranking.best]
        self._games, self._ticks = self._games + sprint.played, self._ticks + sprint.ticks
        rates = self._win_rates(arena, [Matchup(squad, as_play(counter)) for squad in squads], 1)
        for row, rate in zip(table.rates, rates, strict=True):
            row.append(rate)
        table.counters.append(Entry(round=state.rounds, trees=prefixes_of(counter)))
        state.counter_win_rates.append(table.rates_of(mix)[-1])

    def _win_rates(self, arena: Arena, matchups: list[Matchup], part: int) -> list[float]:
        games = 2 * self.task.games * min(len(matchups), MOST_ARCHIVED + _MOST_GIVEN) // len(matchups)
        seeds = common_seeds(
            self.task.seed, Purpose.LEAGUE, 2 * self.state.rounds + part, len(matchups), max(games, 1)
        )
        played = [Games(arena.scenario, row) for row in arena.play(matchups, seeds)]
        self._games, self._ticks = self._games + seeds.size, self._ticks + sum(each.ticks for each in played)
        return [each.win_rate for each in played]

    def _sprint(self, scenario: Scenario, part: int) -> Sprint:
        task, seed = self.task, seed_for(self.task.seed, Purpose.BREEDING, 2 * self.state.rounds + part)
        levels = [each.told_from(scenario.side_name) for each in task.further_levels]
        sizes = _counter_sizes(task.population, task.games) if part else (task.population, task.games)
        return Sprint(scenario, task.nodes, *sizes, seed, task.techniques, levels)

    def _heirs(self, children: list[Squad], archive: list[Squad]) -> list[Squad]:
        """The children all come from a few parents, so the archive brings back styles that they have left."""
        return [*children[:ELITE], *archive, *children[ELITE:]][: int(_HEIRS_SHARE * self.task.population)]

    def _borrowed(self, archive: list[Entry]) -> list[Squad]:
        """The other side's newest squad. Between sides of one size, what works for one may work for both."""
        is_even = self._other.own_side.count == self.task.scenario.own_side.count
        return self.task.squads([entry.trees for entry in archive[-1:]]) if is_even else []

    def _stand_ins(self, given: list[Player]) -> list[Squad]:
        """Those of the given opponents that can be bred from."""
        return [each for each in given if isinstance(each, Squad) and is_stand_in(each.source)]

    def _squads(self) -> list[Squad]:
        return self.task.squads([entry.trees for entry in self.state.table.squads])

    def _counters(self, teams: Sequence[Prefixes]) -> list[Squad]:
        return squads_of(teams, self._other, self._other.own_side.count)


def _counter_sizes(population: int, games: int) -> tuple[int, int]:
    return min(population * _COUNTER_BREADTH, MOST_POPULATION), max(games // _COUNTER_BREADTH, 1)


def _given(arena: Arena) -> list[Player]:
    return [
        style
        for each in arena.opponents
        for style in (styles_of(each) if isinstance(each, Squad) else [each])
    ]
