"""A league's archives of both sides, who beats whom among them, and whom each side should meet next."""

from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict

from fireteam.search.equilibrium import dot, equilibrium, halves
from fireteam.search.stored_squads import Prefixes

MOST_ARCHIVED = 8  # Of each side's evolved squads.
_AT_RANDOM = 0.25
_LEAST_WEIGHT = 0.02  # So that an opponent who has been beaten is still met now and then.


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    round: int
    trees: Prefixes


class LeagueTable(BaseModel):
    """`rates` has a row for each of `squads`, and a column for each given opponent and then each counter."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    squads: list[Entry] = []
    counters: list[Entry] = []
    rates: list[list[float]] = []

    @property
    def given(self) -> int:
        return len(self.rates[0]) - len(self.counters)

    def equilibrium(self, rows: Sequence[int] | None = None) -> tuple[list[float], list[float]]:
        """The weights of the squads that make their worst cases best, and those of the opponents.

        The worst given opponent counts as much as the worst counter. Otherwise, where no squad beats the
        counters, luck against them would settle the mix. Some opponents are taken to be drawn at random, so
        that a point's luck against the hardest does not outweigh any lead against all the rest.
        """
        rates = self.rates if rows is None else [self.rates[at] for at in rows]
        even = halves([1.0] * len(rates[0]), self.given)
        blended = [[(1.0 - _AT_RANDOM) * rate + _AT_RANDOM * dot(row, even) for rate in row] for row in rates]
        return equilibrium(blended, self.given)

    def mix(self) -> list[float]:
        return self.equilibrium()[0]

    def rates_of(self, mix: Sequence[float]) -> list[float]:
        return [dot(column, mix) for column in zip(*self.rates, strict=True)]

    def opponents_to_meet(self) -> list[float]:
        """The harder that the mix finds an opponent, the more often it is met.

        The counters get half of the games, or a few that cannot be beaten yet would crowd out the rest.
        """
        hardness = [(1.0 - rate) * (1.0 - rate) + _LEAST_WEIGHT for rate in self.rates_of(self.mix())]
        return halves(hardness, self.given)

    def make_room(self) -> None:
        """From an archive that is full, drop the member that the equilibrium has least use for."""
        if len(self.squads) >= MOST_ARCHIVED:
            mix, theirs = self.equilibrium()
            spare = _least_needed(mix, [dot(row, theirs) for row in self.rates])
            del self.squads[spare], self.rates[spare]
        if len(self.counters) >= MOST_ARCHIVED:
            mix, theirs = self.equilibrium()
            given = self.given
            spare = _least_needed(theirs[given:], [-rate for rate in self.rates_of(mix)[given:]])
            del self.counters[spare]
            for row in self.rates:
                del row[given + spare]


def _least_needed(weights: Sequence[float], merits: Sequence[float]) -> int:
    """Of those with next to no weight, the one that does worst against the other side's mix."""
    return min(range(len(weights)), key=lambda at: (max(weights[at], _LEAST_WEIGHT), merits[at]))
