"""What part each agent of a squad plays."""

from fireteam.api.sessions import session_of
from fireteam.core.errors import whole_number
from fireteam.core.limits import MAX_SEED
from fireteam.match.evaluation import OnGames
from fireteam.match.roles import MOST_WATCHED_GAMES, Roles, observe
from fireteam.match.seeds import fresh_seeds
from fireteam.players import SquadLike
from fireteam.scenario.loading import ScenarioLike, load_scenario


def roles(
    scenario: ScenarioLike,
    squad: SquadLike,
    *,
    side: str | None = None,
    games: int = 1000,
    seed: int = 0,
    against: SquadLike | None = None,
    on_games: OnGames | None = None,
) -> Roles:
    """Watch the squad in `evaluate`'s games, and classify its agents as the GP paper does."""
    scenario = load_scenario(scenario, side=side)
    seeds = fresh_seeds(
        whole_number("seed", seed, 0, MAX_SEED), whole_number("games", games, 1, MOST_WATCHED_GAMES)
    )
    return observe(session_of(scenario, squad, against), seeds.tolist(), on_games)
