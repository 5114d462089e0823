"""The final test of a search's winner, on fresh games."""

import logging
import time

from fireteam.analysis.intervals import wilson
from fireteam.match.evaluation import Evaluation, play_fresh
from fireteam.match.lineups import Player
from fireteam.players import player_of
from fireteam.tactics.tree import Handicap
from fireteam.teams.team import DESIRABILITY
from fireteam.training.auditing import short_audit
from fireteam.training.evolution import Evolution, FrontSquad
from fireteam.training.search_loop import SearchLoop
from fireteam.training.tiers import NEAR_THE_TARGET
from fireteam.training.training_set import TrainingSet

_log = logging.getLogger("fireteam")


def conclude(run: SearchLoop, training_set: TrainingSet) -> Evolution:
    state, settings, start = run.state, run.state.settings, run.method.task.start
    wants_front = state.tests.front

    def tested(player: Player) -> Evaluation:
        return play_fresh(training_set.runners[0], player, state.tests.games, settings.seed)

    clock = time.process_time()
    winner = run.winner()
    cpu_seconds = state.cpu_seconds + time.process_time() - clock
    evaluation = tested(winner)
    pairings = training_set.pairings(winner, evaluation)
    if settings.target_win_rate is not None:
        trained = [each.evaluation for each in pairings if not (each.is_new_level or each.is_new_opponent)]
        is_eased = winner.handicap != (start.handicap if start else Handicap())
        _warn_of_a_miss(trained or [evaluation], settings.target_win_rate, is_eased)
        wants_front = False
    smaller = [FrontSquad(each, tested(each)) for each in run.smaller_than(winner)] if wants_front else []
    return Evolution(
        squad=winner,
        evaluation=evaluation,
        first_generation=tested(run.method.task.squads([state.first_best])[0]),
        baseline=tested(player_of(DESIRABILITY, settings.scenario)),
        start=tested(start) if start else None,
        front=_unbeaten([*smaller, FrontSquad(winner, evaluation)]) if wants_front else (),
        pairings=pairings,
        history=tuple(state.history),
        games=state.games + run.finals.games,
        ticks=sum(row.ticks for row in state.history) + run.finals.ticks,
        cpu_seconds=cpu_seconds,
        audit=short_audit(training_set.runners[0], winner, state.games, settings.seed)
        if state.tests.unseen
        else None,
        league=run.method.findings() or None,
    )


def _unbeaten(squads: list[FrontSquad]) -> tuple[FrontSquad, ...]:
    front: list[FrontSquad] = []
    for each in sorted(squads, key=lambda each: (each.squad.size, -each.evaluation.wins)):
        if not front or each.evaluation.wins > front[-1].evaluation.wins:
            front.append(each)
    return tuple(front)


def _warn_of_a_miss(trained: list[Evaluation], target: float, is_eased: bool) -> None:
    wins, games = sum(each.wins for each in trained), sum(each.games for each in trained)
    low, high = wilson(wins, games)
    if abs(wins / games - target) > NEAR_THE_TARGET and not low <= target <= high:
        advice = (
            "`tiers` can set its handicap from more games."
            if is_eased or wins / games > target
            else "Give the search more games, or more sets of nodes."
        )
        rates = f"{wins / games:.1%}", f"{target:.0%}"
        _log.warning("The squad wins %s, which misses the target of %s. %s", *rates, advice)
