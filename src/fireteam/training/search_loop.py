"""The generations of a search, and the choice of its winner. All of its state is in the checkpoint."""

import math
import time
from pathlib import Path
from typing import Any

import numpy as np

from fireteam.core.collector import collection_deferred
from fireteam.core.errors import InputError
from fireteam.core.limits import MAX_GENERATIONS
from fireteam.match.games import COLUMNS, gist_of
from fireteam.match.seeds import Purpose
from fireteam.scenario.rules import RULES_VERSION
from fireteam.search.method import SearchMethod
from fireteam.search.method_table import METHODS
from fireteam.search.racing import Fitness, Ranking, play_out
from fireteam.search.watched_arena import WatchedArena
from fireteam.search.winner_playoff import Finals
from fireteam.storage.checkpoint import Checkpoint, Generation, Limits
from fireteam.storage.run_folder import RunFolder
from fireteam.tactics.simplifying import simplified
from fireteam.tactics.squad import Squad, with_trees
from fireteam.training.training_set import TrainingSet

_PRUNING_SHARE = 0.1  # The games for pruning, as a share of those that the generations played.


def can_go_on(state: Checkpoint, method: SearchMethod[Any]) -> bool:
    """Whether another generation is wanted, and leaves enough of the budget to choose the winner."""
    limits, settings = state.limits, state.settings
    usual = method.default_generations if limits == Limits() else MAX_GENERATIONS
    played = state.games + method.cost(settings.population, settings.games, settings.techniques)
    is_affordable = limits.budget is None or played + method.allowance(played, limits.budget) <= limits.budget
    is_wanted = len(state.history) < (limits.generations or usual)
    return not state.history or (is_wanted and is_affordable)


class SearchLoop:
    """Plays a search's generations, starting from the folder's checkpoint, or from `asked` with no folder."""

    def __init__(
        self, asked: Checkpoint, training_set: TrainingSet, fitness: Fitness, folder: RunFolder | None
    ) -> None:
        settings = self._settings = asked.settings
        arena = training_set.arena(settings.jitter, settings.seed)
        self._arena = WatchedArena(arena) if METHODS[settings.method].measures_feel else arena
        self._fitness, self._folder = fitness, folder
        self.state = folder.checkpoint if folder else asked
        self.method = self.state.model_copy(update={"settings": settings}).method()
        self.finals = self._finals(Purpose.CHOOSING)
        if folder:
            self.check_fitness(folder.path)
            if self.state.settings.rules_version != RULES_VERSION:
                self.method.forget_scores()
            self.state.search = self.method.state.model_dump()
            folder.begin(settings, asked.limits, asked.tests)
        self._clock = time.process_time()

    def step(self) -> Generation:
        state, number = self.state, len(self.state.history)
        with collection_deferred():
            squads, ranking = self.method.play_generation(self._arena, self._fitness)
        state.history.append(_summary(number, squads, ranking))
        state.games += ranking.games
        state.first_best = state.first_best or self.method.task.stored(squads[ranking.best])
        if self._folder and self._settings.log_games:
            rows = ((number, team, *row) for team, games in enumerate(ranking.played) for row in games.rows())
            self._folder.log_games(("generation", "team", *COLUMNS), rows)
        started, self._clock = self._clock, time.process_time()
        state.cpu_seconds += self._clock - started
        if self._folder:
            state.best_seeds = ranking.played[ranking.best]["seed"].tolist()
            state.search = self.method.state.model_dump()
            self._folder.save_generation()
        return state.history[-1]

    def winner(self) -> Squad:
        played, budget = self.state.games, self.state.limits.budget
        allowance = self.method.allowance(played, budget)
        if budget is not None:
            allowance = min(allowance, budget - played)
        winner = self.method.winner(self.finals, self._fitness, allowance)
        return winner if self.method.keeps_text else self._simplified(winner)

    def smaller_than(self, squad: Squad) -> list[Squad]:
        allowance = int(self.state.games * _PRUNING_SHARE)
        smaller = self._finals(Purpose.PRUNING).prune(squad, self._settings.fixed, self._fitness, allowance)
        return list(map(self._simplified, smaller))

    def check_fitness(self, folder: Path) -> None:
        """Refuse to resume with a different fitness function.

        A function cannot be stored, so the last best squad is scored again and must get its stored score.
        """
        state = self.state
        if not state.history or (last := state.history[-1]).rules_version != RULES_VERSION:
            return
        best, seeds = (
            self.method.task.squads([self.method.state.best]),
            np.array([state.best_seeds], np.int64),
        )
        (score,) = play_out(self.method.scoring_arena(self._arena), self._fitness, best, seeds).fitness
        if score != last.best_fitness:
            raise InputError(
                f"{folder}: it holds a run with a different fitness: its best squad scored "
                f"{last.best_fitness:g} there, and {score:g} now. Choose another folder."
            )

    def _finals(self, purpose: Purpose) -> Finals:
        return Finals(self._arena, self._settings.seed, purpose, self._settings.further_levels)

    def _simplified(self, squad: Squad) -> Squad:
        """The squad with every agent simplified, except those that are fixed."""
        settings = self._settings
        agents = simplified(squad, settings.scenario, settings.further_levels).agents
        return with_trees(
            squad, {place: agent.tree for place, agent in enumerate(agents) if place not in settings.fixed}
        )


def _summary(number: int, squads: list[Squad], ranking: Ranking) -> Generation:
    played, scores, best = list(map(gist_of, ranking.played)), ranking.fitness, ranking.best
    games = sum(each.games for each in played)
    return Generation(
        generation=number,
        best_fitness=scores[best],
        mean_fitness=math.fsum(score / len(scores) for score in scores),
        best_win_rate=played[best].wins / played[best].games,
        mean_win_rate=sum(each.wins for each in played) / games,
        mean_draw_rate=sum(each.draws for each in played) / games,
        best_size=squads[best].size,
        mean_size=sum(squad.size for squad in squads) / len(squads),
        games=ranking.games,
        ticks=ranking.ticks,
        rules_version=RULES_VERSION,
    )
