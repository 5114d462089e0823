"""A search's loop. All of its state is in the checkpoint, whether or not that is saved."""

import math
import time
from pathlib import Path
from statistics import fmean

from fireteam.api.venues import Venues
from fireteam.core.errors import InputError
from fireteam.core.limits import MAX_GENERATIONS
from fireteam.match.games import COLUMNS
from fireteam.match.seeds import Purpose
from fireteam.scenario.rules import RULES_VERSION
from fireteam.search.breeding import Breeding
from fireteam.search.finals import Finals
from fireteam.search.methods import DEFAULT_GENERATIONS, PAPER, Schedule
from fireteam.search.paper import PaperSearch
from fireteam.search.race import ELITE, RaceSearch
from fireteam.search.trials import Fitness, Trial, play_out, with_records
from fireteam.storage.checkpoint import Checkpoint, Generation, Limits, Settings, Team, squads_of
from fireteam.storage.run_folder import RunFolder
from fireteam.tactics.simplifying import simplified
from fireteam.tactics.squad import Squad, prefixes_of, with_trees

_PLAYOFF_SHARE = 0.04  # Of the games that the generations played.
_CHALLENGE_SHARE = 0.2  # The same, where there is a squad to beat.
_PRUNING_SHARE = 0.1
_AIMING_ROWS = 800  # Of a finalist's games.
_MOST_AIMING_SHARE = 0.4  # Of a budget.
_PAST_THE_TARGET = 0.05  # About two standard errors of the elite's running win rate.
_SMOOTHING = 0.2  # One generation's share in that rate.
_RECENT = 8
_PATIENCE = 20  # Generations.
_LEAST_GAIN = 0.05  # In fitness, from one such span to the next.


def can_go_on(state: Checkpoint) -> bool:
    """Whether another generation is wanted, and leaves enough of the budget to choose the winner."""
    limits = state.limits
    usual = DEFAULT_GENERATIONS[state.settings.method] if limits == Limits() else MAX_GENERATIONS
    played = state.games + _schedule_of(state.settings).cost
    is_affordable = limits.budget is None or played + _allowance(state, played) <= limits.budget
    is_wanted = len(state.history) < (limits.generations or usual) and not has_passed_target(state)
    return not state.history or (is_wanted and is_affordable)


def has_passed_target(state: Checkpoint) -> bool:
    target = state.settings.target_win_rate
    return target is not None and state.elite_win_rate >= target + _PAST_THE_TARGET


def _allowance(state: Checkpoint, played: int) -> int:
    """The games for choosing the winner."""
    settings = state.settings
    if settings.target_win_rate is not None:
        return int(min(_AIMING_ROWS * settings.games, _MOST_AIMING_SHARE * (state.limits.budget or math.inf)))
    if settings.start:
        return int(played * _CHALLENGE_SHARE)
    return int(played * _PLAYOFF_SHARE) if settings.method != PAPER and settings.techniques.playoff else 0


def _schedule_of(settings: Settings) -> Schedule:
    return Schedule(settings.method, settings.population, settings.games, settings.techniques)


class Run:
    """It goes on from the folder's checkpoint, or with no folder from the one that is `asked` for."""

    def __init__(self, asked: Checkpoint, venues: Venues, fitness: Fitness, folder: RunFolder | None) -> None:
        settings = self._settings = asked.settings
        self.start = settings.start_squad
        self._arena, self._fitness, self._folder = (
            venues.arena(settings.jitter, settings.seed),
            fitness,
            folder,
        )
        self._schedule = _schedule_of(settings)
        self._search = _search_for(settings, self.start)
        self._race = self._search if isinstance(self._search, RaceSearch) else None
        self.state = folder.checkpoint if folder else asked
        self.finals = Finals(self._arena, settings.seed, Purpose.CHOOSING, settings.further_levels)
        if self.state.history:
            self._search.restore(len(self.state.history), self._squads(self.state.population))
        if folder:
            self.check_fitness(folder.path)
            folder.begin(settings, asked.limits, asked.tests)
        self._population = self._search.ask()
        self._clock = time.process_time()

    def step(self) -> Generation:
        state, number, squads = self.state, self._search.generation, self._population
        seeds = self._schedule.seeds(self._settings.seed, number)
        trial = self._schedule.trial(self._arena, self._fitness, squads, seeds)
        if self._race and self._settings.techniques.retesting:
            trial, records = with_records(trial, state.records)
            state.records = [records[index] for index in trial.order[:ELITE]]
        self._search.tell(trial.standing)
        state.history.append(_summary(number, squads, trial))
        state.games += trial.games
        state.best, state.best_index = prefixes_of(squads[trial.best]), trial.best
        state.first_best = state.first_best or state.best
        state.recent = [state.best, *(team for team in state.recent if team != state.best)][:_RECENT]
        # The elite was chosen before these games, so they do not flatter it.
        elite_rate = math.fsum(games.win_rate for games in trial.played[:ELITE]) / ELITE
        state.elite_win_rate += _SMOOTHING * (elite_rate - state.elite_win_rate)
        self._restart_if_stalled()
        self._population = self._search.ask()
        state.population = [prefixes_of(squad) for squad in self._population]
        if self._folder and self._settings.log_games:
            rows = ((number, team, *row) for team, games in enumerate(trial.played) for row in games.rows())
            self._folder.log_games(("generation", "team", *COLUMNS), rows)
        started, self._clock = self._clock, time.process_time()
        state.cpu_seconds += self._clock - started
        if self._folder:
            self._folder.save_generation()
        return state.history[-1]

    def winner(self) -> Squad:
        state, target = self.state, self._settings.target_win_rate
        allowance = _allowance(state, state.games)
        if state.limits.budget is not None:
            allowance = min(allowance, state.limits.budget - state.games)
        earlier = [*state.recent, *state.champions]
        if self._race and target is not None:
            field = self._squads([*earlier, state.first_best, *state.population])
            return self._tidied(self.finals.aim(field, self._race, target, allowance))
        field = self._squads([state.best, *state.population[:ELITE], *earlier])
        if self.start:  # It keeps its place unless the best of the rest beats it.
            allowance //= 2
            field = [self.start, self.finals.playoff(field, self._fitness, allowance)]
        return self._tidied(self.finals.playoff(field, self._fitness, allowance))

    def smaller_than(self, squad: Squad) -> list[Squad]:
        pruning = Finals(self._arena, self._settings.seed, Purpose.PRUNING, self._settings.further_levels)
        allowance = int(self.state.games * _PRUNING_SHARE)
        return list(map(self._tidied, pruning.prune(squad, self._settings.fixed, self._fitness, allowance)))

    def _restart_if_stalled(self) -> None:
        state = self.state
        scores = [row.best_fitness for row in state.history[state.restart_generation :][-2 * _PATIENCE :]]
        if not (self._race and self._settings.techniques.restarts and len(scores) == 2 * _PATIENCE):
            return
        if fmean(scores[:_PATIENCE]) - fmean(scores[_PATIENCE:]) < _LEAST_GAIN:
            state.champions.append(state.best)
            state.records, state.restart_generation = [], len(state.history)
            self._race.start_anew()

    def _squads(self, teams: list[Team]) -> list[Squad]:
        squads, start = squads_of(teams, self._settings.scenario), self.start
        if start is None:
            return squads
        return [with_trees(start, dict(enumerate(agent.tree for agent in each.agents))) for each in squads]

    def _tidied(self, squad: Squad) -> Squad:
        agents = simplified(squad, self._settings.scenario, self._settings.further_levels).agents
        return with_trees(
            squad,
            {place: agent.tree for place, agent in enumerate(agents) if place not in self._settings.fixed},
        )

    def check_fitness(self, folder: Path) -> None:
        """A function cannot be stored, so see that it gives the last best squad the score that it had."""
        state = self.state
        if not state.history or (last := state.history[-1]).rules_version != RULES_VERSION:
            return
        seeds = self._schedule.seeds(self._settings.seed, last.generation)[
            state.best_index : state.best_index + 1
        ]
        (score,) = play_out(self._arena, self._fitness, self._squads([state.best]), seeds).fitness
        if score != last.best_fitness:
            raise InputError(
                f"{folder}: it holds a run with a different fitness: its best squad scored "
                f"{last.best_fitness:g} there, and {score:g} now. Choose another folder."
            )


def _search_for(settings: Settings, start: Squad | None) -> Breeding:
    if settings.method == PAPER:
        return PaperSearch(
            settings.scenario,
            population=settings.population,
            seed=settings.seed,
            nodes=settings.nodes,
            also=settings.further_levels,
        )
    return RaceSearch(
        settings.scenario,
        population=settings.population,
        seed=settings.seed,
        nodes=settings.nodes,
        techniques=settings.techniques,
        start=start,
        fixed=settings.fixed,
        also=settings.further_levels,
    )


def _summary(number: int, squads: list[Squad], trial: Trial) -> Generation:
    played, scores, best, games = trial.played, trial.fitness, trial.best, trial.games
    return Generation(
        generation=number,
        best_fitness=scores[best],
        mean_fitness=math.fsum(score / len(scores) for score in scores),
        best_win_rate=played[best].win_rate,
        mean_win_rate=sum(each.wins for each in played) / games,
        mean_draw_rate=sum(each.draws for each in played) / games,
        best_size=squads[best].size,
        mean_size=sum(squad.size for squad in squads) / len(squads),
        games=games,
        ticks=trial.ticks,
        rules_version=RULES_VERSION,
    )
