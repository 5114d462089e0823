"""Games spread over several levels, opponents and arrangements. A game's seed alone says which it gets."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.core.random import Dice
from fireteam.match.lineups import Matchup, Player
from fireteam.match.outcomes import blank_outcomes
from fireteam.match.runner import Runner
from fireteam.match.seeds import Purpose, Seeds, seed_for
from fireteam.scenario.jitter import add_jittered

_ARRANGEMENTS = 24  # Of each level. One takes a search of the level for each item, so they are made once.
_UNMOVED_IN_TRAINING = 12  # Shares beside those 24, so a third of the games are on the level as it is.


class MixedArena:
    """There is a runner for each level. Their scenarios differ in nothing else."""

    def __init__(
        self,
        runners: Sequence[Runner],
        opponents: Sequence[Player],
        jitter: float,
        seed: int,
        *,
        is_for_training: bool = False,
    ) -> None:
        self._shares = _ARRANGEMENTS + is_for_training * _UNMOVED_IN_TRAINING if jitter else 1
        self.scenario = runners[0].scenario
        self._runners, self.opponents = runners, opponents
        dice, moved = Dice(seed_for(seed, Purpose.JITTER)), _ARRANGEMENTS if jitter else 0
        # For each level, the arrangement of each share.
        self._arrangements = np.zeros((len(runners), self._shares), np.int64)
        for row, runner in zip(self._arrangements, runners, strict=True):
            if moved:
                row[:moved] = add_jittered(runner.stage, runner.scenario, runner.placing, jitter, dice, moved)

    def play(self, matchups: Sequence[Matchup], seeds: Seeds) -> NDArray[Any]:
        """Play each matchup on its own row of seeds. One that names no opponent meets each of the arena's."""
        # The lowest bit tells a search's games from a test's.
        venues, shares = np.divmod(
            (seeds >> 1) % (len(self._runners) * len(self.opponents) * self._shares), self._shares
        )
        levels, opponents = np.divmod(venues, len(self.opponents))
        outcomes = blank_outcomes(self.scenario, seeds.shape)
        for level in np.unique(levels).tolist():
            runner, here = self._runners[level], np.nonzero(levels == level)
            pairs, lineups = np.unique(here[0] * len(self.opponents) + opponents[here], return_inverse=True)
            seating = runner.seat([self._met(matchups, pair) for pair in pairs.tolist()])
            arrangements = self._arrangements[level, shares[here]]
            outcomes[here] = runner.play_seated(
                seating, lineups.astype(np.int64), seeds[here], None, arrangements
            )
        return outcomes

    def _met(self, matchups: Sequence[Matchup], pair: int) -> Matchup:
        row, opponent = divmod(pair, len(self.opponents))
        matchup = matchups[row]
        return matchup if matchup.against else matchup._replace(against=self.opponents[opponent])
