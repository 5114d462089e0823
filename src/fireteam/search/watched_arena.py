"""An arena whose games also measure how the squad feels, so that a fitness can count it."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from fireteam.match.lineups import Matchup
from fireteam.match.seeds import Seeds
from fireteam.search.racing import Arena


class WatchedArena:
    def __init__(self, arena: Arena) -> None:
        self.scenario, self.opponents, self._arena = arena.scenario, arena.opponents, arena

    def play(self, matchups: Sequence[Matchup], seeds: Seeds) -> NDArray[Any]:
        return self._arena.play(
            [Matchup(player, against, side, True) for player, against, side, _ in matchups], seeds
        )
