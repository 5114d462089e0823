"""What a run of `evolve` found."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fireteam.match.evaluation import Evaluation, provenance
from fireteam.storage.checkpoint import Generation
from fireteam.tactics.printing import action_lines
from fireteam.tactics.squad import Squad
from fireteam.training.audit_result import Audit


def _rates(games: Evaluation) -> dict[str, object]:
    low, high = games.ci95
    interval = {"win_rate_low": low, "win_rate_high": high}
    return {"win_rate": games.win_rate, **interval, "draws": games.draws, "games": games.games}


@dataclass(frozen=True)
class FrontSquad:
    """A squad that won more fresh games than any smaller one that the run found."""

    squad: Squad
    evaluation: Evaluation

    @property
    def lines(self) -> int:
        """Of its trees, and one for each play."""
        return sum(1 for agent in self.squad.agents for _ in action_lines(agent.tree)) + len(self.squad.plays)

    def to_dict(self) -> dict[str, object]:
        return {
            "nodes": self.squad.size,
            "lines": self.lines,
            **_rates(self.evaluation),
            "squad": str(self.squad),
        }


@dataclass(frozen=True)
class Pairing:
    """The winner's fresh games on one level against one opponent."""

    level: str
    opponent: str
    is_new_level: bool  # Whether the search never met it.
    is_new_opponent: bool
    evaluation: Evaluation

    @property
    def label(self) -> str:
        opponent, level = ("unseen " * is_new for is_new in (self.is_new_opponent, self.is_new_level))
        return f"against {opponent}{self.opponent} on {level}{self.level}"

    def to_dict(self) -> dict[str, object]:
        return {key: value for key, value in vars(self).items() if key != "evaluation"} | _rates(
            self.evaluation
        )


@dataclass(frozen=True)
class Evolution:
    """What `evolve` found. All its evaluations are on the same fresh seeds, and with no jitter."""

    squad: Squad  # The winner, simplified.
    evaluation: Evaluation  # The winner's, on the scenario's own level and against the first opponent.
    first_generation: Evaluation  # The same for generation 0's best.
    baseline: Evaluation  # The same for the `desirability` squad.
    start: Evaluation | None  # The same for the squad that the search began from, if any.
    front: tuple[FrontSquad, ...]  # Each `FrontSquad`, smallest first.
    pairings: tuple[Pairing, ...]  # Each `Pairing`, or none if there is only the one.
    history: tuple[Generation, ...]  # Each `Generation`.
    games: int  # Like `ticks` and `cpu_seconds`, the search's own, with all that went into choosing a winner.
    ticks: int
    cpu_seconds: float
    audit: Audit | None = (
        None  # A short `Audit` of the winner, with `unseen`, if the search was large enough.
    )
    league: Mapping[str, Any] | None = None  # A league's table of who beats whom, and its counters' progress.

    @property
    def win_rate(self) -> float:
        return self.evaluation.win_rate

    @property
    def ci95(self) -> tuple[float, float]:
        return self.evaluation.ci95

    @property
    def rules_version(self) -> int:
        """Under which the winner was chosen and tested."""
        return self.evaluation.rules_version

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
            "start": self.start and self.start.to_dict(),
            "squad": str(self.squad),
            "front": [each.to_dict() for each in self.front],
            "pairings": [each.to_dict() for each in self.pairings],
            "audit": self.audit and self.audit.to_dict(),
            "league": self.league,
            **provenance(self.evaluation),
        }
