"""The default search's breeding, for a user's own loop."""

from collections.abc import Iterable, Mapping

from fireteam.players import SquadLike
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.search.method_table import starts_strong
from fireteam.search.race_breeding import RaceBreeding
from fireteam.search.race_method import RaceMethod
from fireteam.search.techniques import checked_techniques
from fireteam.training.node_sets import named_sets, usual_sets
from fireteam.training.start_squad import starting_point


class RaceSearch(RaceBreeding):
    """The race's breeding. The caller owns the loop: `ask` for squads, `tell` their fitness.

    Only the order of the fitness values counts. After a `tell`, the best three come first in `ask`.
    A choice left as None is `evolve`'s default for the race.
    """

    def __init__(
        self,
        scenario: ScenarioLike,
        *,
        population: int | None = None,
        seed: int = 0,
        nodes: Iterable[str] | None = None,
        also: Iterable[ScenarioLike] = (),
        start: SquadLike | None = None,
        fixed: Iterable[str | int] = (),
        techniques: Mapping[str, bool] | None = None,
    ) -> None:
        scenario = load_scenario(scenario)
        sets = usual_sets([scenario.opponent]) if nodes is None else named_sets(nodes)
        squad, places = starting_point(start, fixed, scenario)
        usual_population, _ = RaceMethod.default_sizes(None, starts_strong(squad, sets))
        super().__init__(
            scenario,
            population=usual_population if population is None else population,
            seed=seed,
            nodes=sets,
            techniques=checked_techniques(techniques or {}),
            start=squad,
            fixed=places,
            also=[load_scenario(each) for each in also],
        )
