"""Playing either side's squads against a pool of the other's. Games are told from the own side."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.match.lineups import Matchup, Player
from fireteam.match.seeds import Seeds
from fireteam.search.racing import Arena
from fireteam.tactics.mixes import as_play
from fireteam.tactics.squad import Squad

# These bits of a seed pick the opponent. The low ones pick the level and the arrangement.
_FIRST_BIT, _DRAWS = 20, 2**16


class PoolArena:
    """A game's seed picks one of the pool, by weight. With `is_counter`, the pool is the own side."""

    def __init__(
        self, arena: Arena, pool: Sequence[Player], weights: Sequence[float], *, is_counter: bool
    ) -> None:
        self.scenario, self.opponents = arena.scenario, pool
        self._arena, self._is_counter = arena, is_counter
        self._edges = np.array(list(accumulate(weights)))

    def play(self, matchups: Sequence[Matchup], seeds: Seeds) -> NDArray[Any]:
        draws = (seeds >> _FIRST_BIT) % _DRAWS / _DRAWS * self._edges[-1]
        picks = np.searchsorted(self._edges, draws, side="right").tolist()
        games = []
        for (player, *_), row in zip(matchups, picks, strict=True):
            squad = as_play(player) if isinstance(player, Squad) else player
            games += [self._matchup(squad, self.opponents[pick]) for pick in row]
        return self._arena.play(games, seeds.reshape(-1, 1)).reshape(seeds.shape)

    def _matchup(self, squad: Player, other: Player) -> Matchup:
        return Matchup(other, squad) if self._is_counter else Matchup(squad, other)
