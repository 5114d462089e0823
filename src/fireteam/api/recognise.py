"""Naming the maneuvers that a team plays."""

from fireteam.core.errors import whole_number
from fireteam.core.limits import MAX_GAMES, MAX_SEED
from fireteam.match.recognising import Recognised, recognise_in
from fireteam.match.runner import ready_stage
from fireteam.match.seeds import fresh_seeds
from fireteam.match.session import Session
from fireteam.players import SquadLike, player_of
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.teams.team import Team, shipped_playbook
from fireteam.training.training_set import opponents_of_a_team


def recognise(
    scenario: ScenarioLike,
    squad: SquadLike,
    *,
    side: str | None = None,
    games: int = 10,
    seed: int = 0,
    against: SquadLike | None = None,
) -> Recognised:
    """Tell from movements alone which maneuvers a side plays: of the shipped ones, and its own file's."""
    scenario = load_scenario(scenario, side=side)
    seeds = fresh_seeds(whole_number("seed", seed, 0, MAX_SEED), whole_number("games", games, 1, MAX_GAMES))
    player, (opponent,) = player_of(squad, scenario), opponents_of_a_team(against, scenario)
    session = Session(scenario, ready_stage(scenario), player, opponent.player)
    return recognise_in(
        session, player.playbook if isinstance(player, Team) else shipped_playbook(), seeds.tolist()
    )
