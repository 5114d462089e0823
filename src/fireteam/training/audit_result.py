"""What an audit found. It is plain figures, so that a run's folder can hold it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from fireteam.analysis.intervals import wilson
from fireteam.match.feel import Feel
from fireteam.match.games import Games

COUNTER, OTHER_STARTS = "the best counter found", "players, from other starts"


@dataclass(frozen=True)
class Record:
    """The audited squad's fresh games against one opponent."""

    wins: int
    losses: int
    draws: int

    @classmethod
    def of(cls, games: Games) -> Self:
        return cls(games.wins, games.losses, games.draws)

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def ci95(self) -> tuple[float, float]:
        return wilson(self.wins, self.games)


@dataclass(frozen=True)
class Audit:
    """How a squad holds up. Every win rate is the audited squad's, on fresh games."""

    records: dict[
        str, Record
    ]  # Wins, losses and draws against each opponent and the counter, the worst first.
    counter: str | None  # The text of the best counter found, or None if the budget allowed no search.
    worst_seed: int  # Of a typical game that it did not win, against the worst opponent.
    feel: Feel  # Reversals a minute, huddling, idling and pace, against the stand-in players.
    warnings: tuple[str, ...]
    games: int  # All that the audit played.

    @property
    def opponents(self) -> dict[str, float]:
        """The win rate against each but the counter."""
        return {name: record.win_rate for name, record in self.records.items() if name != COUNTER}

    @property
    def worst_opponent(self) -> str:
        return next(iter(self.records))

    @property
    def worst_win_rate(self) -> float:
        """The lowest of all, the counter's too."""
        return self.records[self.worst_opponent].win_rate

    @property
    def counter_win_rate(self) -> float | None:
        return self.records[COUNTER].win_rate if self.counter else None

    def to_dict(self) -> dict[str, object]:
        figures = ("worst_win_rate", "worst_opponent", "opponents", "counter", "counter_win_rate")
        records = {name: asdict(each) | {"ci95": each.ci95} for name, each in self.records.items()}
        rest = {"feel": self.feel.to_dict(), "warnings": list(self.warnings), "records": records}
        return (
            {key: getattr(self, key) for key in figures}
            | rest
            | {"worst_seed": self.worst_seed, "games": self.games}
        )


def stored_audit(stored: Mapping[str, Any]) -> Audit:
    records = {
        name: Record(each["wins"], each["losses"], each["draws"]) for name, each in stored["records"].items()
    }
    feel, warnings = Feel(**stored["feel"]), tuple(stored["warnings"])
    return Audit(records, stored["counter"], stored["worst_seed"], feel, warnings, stored["games"])
