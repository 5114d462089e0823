"""Results as they were stored, which open without a game being played."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import Any

from numpy.typing import NDArray

from fireteam.core.errors import InputError
from fireteam.match.evaluation import Evaluation
from fireteam.scenario.model import Scenario
from fireteam.scenario.rules import RULES_VERSION
from fireteam.storage.checkpoint import Checkpoint
from fireteam.storage.run_results import StoredResult
from fireteam.tactics.squad import Squad
from fireteam.training.audit_result import stored_audit
from fireteam.training.evolution import Evolution, FrontSquad, Pairing


def _stored(name: str) -> Any:
    """A property that reads the stored figure, and only if there is none goes back to the games."""

    def read(self: "StoredEvaluation") -> Any:
        return self._figures[name] if name in self._figures else getattr(self._played, name)

    return property(read)


class StoredEvaluation(Evaluation):
    """Totals are stored, but not single games. Those are played again if anyone asks for them."""

    _figures: Mapping[str, Any]
    _replay: Callable[[], Evaluation]

    def __init__(
        self,
        figures: Mapping[str, Any],
        scenario: Scenario,
        seed: int,
        rules_version: int,
        replay: Callable[[], Evaluation],
    ) -> None:
        wins = round(figures["win_rate"] * figures["games"])
        figures = {"wins": wins, "losses": figures["games"] - wins - figures["draws"], **figures}
        vars(self).update(scenario=scenario, seed=seed, rules_version=rules_version)
        vars(self).update(cpu_seconds=figures.get("cpu_seconds", 0.0), _figures=figures, _replay=replay)

    games, wins, losses, draws = map(_stored, ("games", "wins", "losses", "draws"))
    ticks, kills, weapons, digest = map(_stored, ("ticks", "kills", "weapons", "digest"))

    @cached_property
    def _played(self) -> Evaluation:
        if self.rules_version != RULES_VERSION:
            raise InputError(
                f"These games were played under rules version {self.rules_version}, and only their totals "
                "were stored. `evaluate` plays the squad under today's rules."
            )
        return self._replay()

    @property
    def _outcomes(self) -> NDArray[Any]:
        return self._played._outcomes


def stored_evolution(result: StoredResult, state: Checkpoint, replay: Callable[[], Evolution]) -> Evolution:
    """Rebuild an `Evolution` from its stored result.

    `replay` chooses and tests the winner again. It is called only for figures that were not stored.
    """
    scenario, again = state.settings.scenario, cache(replay)

    def squad(text: str) -> Squad:
        return state.settings.squad_from(text, "squad")

    def games(figures: Mapping[str, Any], name: str, index: int | None = None) -> Evaluation:
        def played() -> Evaluation:
            found = getattr(again(), name)
            evaluation: Evaluation = found if index is None else found[index].evaluation
            return evaluation

        return StoredEvaluation(figures, scenario, result["seed"], result["rules_version"], played)

    return Evolution(
        squad=squad(result["squad"]),
        **{name: games(result[name], name) for name in ("evaluation", "first_generation", "baseline")},
        start=result["start"] and games(result["start"], "start"),
        front=tuple(
            FrontSquad(squad(each["squad"]), games(each, "front", index))
            for index, each in enumerate(result["front"])
        ),
        pairings=tuple(
            Pairing(
                each["level"],
                each["opponent"],
                each["is_new_level"],
                each["is_new_opponent"],
                games(each, "pairings", index),
            )
            for index, each in enumerate(result["pairings"])
        ),
        history=tuple(state.history),
        games=result["games"],
        ticks=result["ticks"],
        cpu_seconds=result["cpu_seconds"],
        audit=stored_audit(result["audit"]) if result.get("audit") else None,
        league=result.get("league"),
    )
