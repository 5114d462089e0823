"""Playing whole generations for a user's own search loop."""

from collections.abc import Iterable
from typing import Self

from fireteam.core.errors import whole_number
from fireteam.core.limits import MAX_GAMES, MAX_GENERATIONS, MAX_SEED
from fireteam.match import seeds
from fireteam.match.games import Games
from fireteam.match.lineups import Matchup
from fireteam.match.runner import Runner
from fireteam.players import SquadLike, player_of, usual
from fireteam.scenario.loading import ScenarioLike, load_scenario


class Simulator:
    """Plays whole generations for a search loop of your own. Close it, or use it in a `with`."""

    def __init__(
        self,
        scenario: ScenarioLike,
        *,
        side: str | None = None,
        against: SquadLike | None = None,
        jobs: int | None = None,
    ) -> None:
        scenario = load_scenario(scenario, side=side)
        self._runner = Runner(scenario, player_of(usual(against, scenario), scenario), jobs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._runner.close()

    def play(
        self,
        squads: Iterable[SquadLike],
        *,
        games: int = 20,
        seed: int = 0,
        generation: int = 0,
        common_seeds: bool = False,
    ) -> list[Games]:
        """Play each squad on games of its own, drawn from the seed and the generation.

        With `common_seeds`, all play the same games, so that luck does less to tell them apart.
        """
        scenario = self._runner.scenario
        players = [Matchup(player_of(squad, scenario)) for squad in squads]
        seed = whole_number("seed", seed, 0, MAX_SEED)
        generation = whole_number("generation", generation, 0, MAX_GENERATIONS)
        shape = len(players), whole_number("games", games, 1, MAX_GAMES // max(len(players), 1))
        rows = (
            seeds.common_seeds(seed, seeds.Purpose.SEARCHING, generation, *shape)
            if common_seeds
            else seeds.search_seeds(seed, generation, *shape)
        )
        return [Games(scenario, row) for row in self._runner.play(players, rows)]
