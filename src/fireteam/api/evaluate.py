"""Testing one squad on fresh games, or two on the same ones."""

from fireteam.core.errors import whole_number
from fireteam.core.limits import MAX_GAMES, MAX_SEED
from fireteam.match.evaluation import Comparison, Evaluation, OnGames, play_fresh
from fireteam.match.lineups import check_fit
from fireteam.match.runner import Runner
from fireteam.players import SquadLike, player_of, usual
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.scenario.model import Scenario


def evaluate(
    scenario: ScenarioLike,
    squad: SquadLike,
    *,
    side: str | None = None,
    games: int = 1000,
    seed: int = 0,
    against: SquadLike | None = None,
    jobs: int | None = None,
    on_games: OnGames | None = None,
) -> Evaluation:
    """Play a squad on fresh games. `on_games` is told how many games are done so far."""
    (evaluation,) = _evaluate_all(
        load_scenario(scenario, side=side), [squad], games, seed, against, jobs, on_games
    )
    return evaluation


def compare(
    scenario: ScenarioLike,
    first: SquadLike,
    second: SquadLike,
    *,
    side: str | None = None,
    games: int = 1000,
    seed: int = 0,
    against: SquadLike | None = None,
    jobs: int | None = None,
    on_games: OnGames | None = None,
) -> Comparison:
    """Play two squads on the same seeds. `on_games` counts the games of both."""
    return Comparison(
        *_evaluate_all(
            load_scenario(scenario, side=side), [first, second], games, seed, against, jobs, on_games
        )
    )


def _evaluate_all(
    scenario: Scenario,
    squads: list[SquadLike],
    games: int,
    seed: int,
    against: SquadLike | None,
    jobs: int | None,
    on_games: OnGames | None,
) -> list[Evaluation]:
    games = whole_number("games", games, 1, MAX_GAMES)
    seed = whole_number("seed", seed, 0, MAX_SEED)
    players = [player_of(squad, scenario) for squad in squads]
    for player in players:
        check_fit(player, scenario, scenario.side_name)
    evaluations: list[Evaluation] = []

    def count(played: int) -> None:
        if on_games:
            on_games(len(evaluations) * games + played)

    with Runner(scenario, player_of(usual(against, scenario), scenario), jobs) as runner:
        for player in players:
            evaluations.append(play_fresh(runner, player, games, seed, count))  # noqa: PERF401
    return evaluations
