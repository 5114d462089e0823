"""A whole run: search, checkpoint, and test the winner on fresh games."""

import math
import os
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from fireteam.api.playing import Evaluation, play_fresh
from fireteam.api.squads import SquadLike, name_of, player_of
from fireteam.core.errors import InputError, suggest, whole_number
from fireteam.core.limits import MAX_GAMES, MAX_GENERATIONS
from fireteam.doctrine.teams import DESIRABILITY
from fireteam.match.games import COLUMNS
from fireteam.match.runner import Runner
from fireteam.match.seeds import Seeds
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.scenario.rules import RULES_VERSION
from fireteam.search.breeding import Breeding, checked_sets
from fireteam.search.fitness import score_fitness
from fireteam.search.methods import METHODS
from fireteam.search.trials import Fitness, Trial, play_out
from fireteam.storage.checkpoint import FORMAT_VERSION, Checkpoint, Generation, Settings, squads_of, team_of
from fireteam.storage.run_folder import RunFolder, open_run_folder
from fireteam.tactics.simplifying import simplified
from fireteam.tactics.squad import Squad


@dataclass(frozen=True)
class Evolution:
    """What a run found. The three evaluations are on the same fresh games."""

    squad: Squad  # The last generation's best, simplified.
    evaluation: Evaluation
    first_generation: Evaluation  # Of generation 0's best.
    baseline: Evaluation  # Of the `desirability` squad.
    history: tuple[Generation, ...]
    cpu_seconds: float  # The search's own, like `games` and `ticks`.

    @property
    def win_rate(self) -> float:
        return self.evaluation.win_rate

    @property
    def ci95(self) -> tuple[float, float]:
        return self.evaluation.ci95

    @property
    def games(self) -> int:
        return sum(generation.games for generation in self.history)

    @property
    def ticks(self) -> int:
        return sum(generation.ticks for generation in self.history)

    def to_dict(self) -> dict[str, object]:
        return {
            "win_rate": self.win_rate,
            "ci95": self.ci95,
            "generations": len(self.history),
            "games": self.games,
            "ticks": self.ticks,
            "cpu_seconds": self.cpu_seconds,
            "evaluation": self.evaluation.to_dict(),
            "first_generation": self.first_generation.to_dict(),
            "baseline": self.baseline.to_dict(),
            "squad": str(self.squad),
            **self.evaluation.provenance(),
        }


def evolve(
    scenario: ScenarioLike,
    *,
    out: str | os.PathLike[str] | None = None,
    method: str = "race",
    population: int | None = None,
    generations: int = 100,
    games: int | None = None,
    test_games: int = 1000,
    seed: int = 0,
    against: SquadLike = DESIRABILITY,
    nodes: Iterable[str] = (),
    fitness: Fitness | None = None,
    jobs: int | None = None,
    log_games: bool = False,
    report: bool = True,
    on_generation: Callable[[Generation], None] | None = None,
) -> Evolution:
    """Evolve a squad for the first side.

    `population` and `games` default to the method's own.
    With `out`, each generation is saved in that folder and the same call resumes there. `report` adds a page.
    `fitness(squad, games)` must depend on its arguments alone. Lower is better.
    """
    rules = load_scenario(scenario)
    if method.lower() not in METHODS:
        raise InputError(f"There is no method '{method}'. {suggest(method, METHODS)}")
    if log_games and out is None:
        raise InputError("log_games needs a folder to write in. Pass out.")
    nodes = checked_sets(nodes)
    chosen = METHODS[method.lower()]
    built_in = chosen.fitness if rules.game.end == "elimination" else score_fitness
    fitness = fitness or built_in
    population = chosen.population if population is None else population
    search = chosen.search(rules, population=population, seed=seed, nodes=nodes)
    generations = whole_number("generations", generations, 1, MAX_GENERATIONS)
    test_games = whole_number("test_games", test_games, 1, MAX_GAMES)
    opponent = player_of(against, rules)
    settings = Settings(
        rules_version=RULES_VERSION,
        method=method.lower(),
        seed=int(seed),
        population=int(population),
        games=whole_number("games", chosen.games if games is None else games, 1, MAX_GAMES // population),
        nodes=nodes,
        level=rules.plan.fingerprint(),
        fitness="built in" if fitness is built_in else "custom",
        against=str(opponent),
        log_games=log_games,
        scenario=rules,
    )
    with ExitStack() as held:
        runner = held.enter_context(Runner(rules, opponent, jobs))
        folder = (
            None if out is None else held.enter_context(open_run_folder(Path(out), settings, generations))
        )
        run = _Run(search, runner, fitness, settings, folder)
        while search.generation < generations:
            generation = run.step()
            if on_generation:
                on_generation(generation)
        result = run.finish(test_games)
        if folder and report:
            from fireteam.api.reporting import evolution_report  # Matplotlib is slow to load.

            folder.save_report(evolution_report(result, runner, name_of(against), settings.method))
        return result


class _Run:
    """The loop's body. All of its state is in the checkpoint, whether or not that is saved."""

    def __init__(
        self,
        search: Breeding,
        runner: Runner,
        fitness: Fitness,
        settings: Settings,
        folder: RunFolder | None,
    ) -> None:
        self._search = search
        self._method = METHODS[settings.method]
        self._runner = runner
        self._fitness = fitness
        self._settings = settings
        self._folder = folder
        self._state = folder.checkpoint if folder else Checkpoint(settings=settings)
        if folder and self._state.history:
            self._check_fitness(folder)
            search.restore(len(self._state.history), squads_of(self._state.population, settings.scenario))
        if folder:
            folder.begin()
        self._clock = time.process_time()

    def step(self) -> Generation:
        number, squads = self._search.generation, self._search.ask()
        trial = self._method.trial(self._runner, self._fitness, squads, self._seeds(number))
        self._search.tell(trial.standing)
        state = self._state
        state.history.append(_summary(number, squads, trial))
        state.best, state.best_index = team_of(squads[trial.best]), trial.best
        state.first_best = state.first_best or state.best
        state.population = [team_of(squad) for squad in self._search.ask()]
        if self._folder and self._settings.log_games:
            rows = ((number, team, *row) for team, games in enumerate(trial.played) for row in games.rows())
            self._folder.log_games(("generation", "team", *COLUMNS), rows)
        started, self._clock = self._clock, time.process_time()
        state.cpu_seconds += self._clock - started
        if self._folder:
            self._folder.save()
        return state.history[-1]

    def finish(self, test_games: int) -> Evolution:
        state, scenario = self._state, self._settings.scenario
        best, first_best = squads_of([state.best, state.first_best], scenario)
        best = simplified(best, scenario)
        evaluation, first_generation, baseline = (
            play_fresh(self._runner, player, test_games, self._settings.seed)
            for player in (best, first_best, player_of(DESIRABILITY, scenario))
        )
        result = Evolution(
            best, evaluation, first_generation, baseline, tuple(state.history), state.cpu_seconds
        )
        if self._folder:
            self._folder.finish(str(best), {"format": FORMAT_VERSION, **result.to_dict()})
        return result

    def _seeds(self, generation: int) -> Seeds:
        settings = self._settings
        return self._method.seeds(settings.seed, generation, settings.population, settings.games)

    def _check_fitness(self, folder: RunFolder) -> None:
        """A function cannot be stored, so see that it gives the last best squad the score that it had."""
        state = self._state
        last = state.history[-1]
        seeds = self._seeds(last.generation)[state.best_index : state.best_index + 1]
        best = squads_of([state.best], self._settings.scenario)
        (score,) = play_out(self._runner, self._fitness, best, seeds).fitness
        if score != last.best_fitness:
            raise InputError(
                f"{folder.path}: it holds a run with a different fitness: its best squad scored "
                f"{last.best_fitness:g} there, and {score:g} now. Choose another folder."
            )


def _summary(number: int, squads: list[Squad], trial: Trial) -> Generation:
    played, scores, best = trial.played, trial.fitness, trial.best
    games = sum(each.games for each in played)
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
        ticks=sum(each.ticks for each in played),
    )
