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
from fireteam.scenario.jitter import Arrangement, jittered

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
        self._originals = [Arrangement(runner.stage) for runner in runners]
        dice = Dice(seed_for(seed, Purpose.JITTER))
        self._arrangements = [
            [
                *(
                    jittered(runner.stage, runner.scenario, runner.placing, jitter, dice)
                    for _ in range(_ARRANGEMENTS if jitter else 0)
                ),
                original,
            ]
            for runner, original in zip(runners, self._originals, strict=True)
        ]

    def play(self, matchups: Sequence[Matchup], seeds: Seeds) -> NDArray[Any]:
        """Play each matchup on its own row of seeds. One that names no opponent meets each of the arena's."""
        shape = len(self._runners), len(self.opponents), self._shares
        draws = (seeds >> 1) % np.prod(shape)  # The lowest bit tells a search's games from a test's.
        # All the unmoved shares become one, so that their games are played together.
        training_set = draws - np.maximum(draws % self._shares - _ARRANGEMENTS, 0)
        outcomes = blank_outcomes(self.scenario, seeds.shape)
        seatings = {}
        for venue in np.unique(training_set):
            level, opponent, arrangement = map(int, np.unravel_index(venue, shape))
            runner, (rows, columns) = self._runners[level], np.nonzero(training_set == venue)
            if (level, opponent) not in seatings:
                usual = self.opponents[opponent]
                seatings[level, opponent] = runner.seat(
                    [each._replace(against=each.against or usual) for each in matchups]
                )
            self._arrangements[level][arrangement].restore()
            try:
                lineups = np.ascontiguousarray(rows, np.int64)
                outcomes[rows, columns] = runner.play_seated(
                    seatings[level, opponent], lineups, seeds[rows, columns]
                )
            finally:
                self._originals[level].restore()
        return outcomes
