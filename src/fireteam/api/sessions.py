"""One game, set up from what a user gave."""

from fireteam.core.errors import whole_number
from fireteam.core.limits import MAX_SEED
from fireteam.match.runner import ready_stage
from fireteam.match.session import Session
from fireteam.players import SquadLike, player_of, usual
from fireteam.scenario.model import Scenario


def session_of(scenario: Scenario, squad: SquadLike, against: SquadLike | None, seed: int = 0) -> Session:
    players = player_of(squad, scenario), player_of(usual(against, scenario), scenario)
    return Session(scenario, ready_stage(scenario), *players, whole_number("seed", seed, 0, MAX_SEED))
