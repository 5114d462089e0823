"""One game, set up from what a user gave."""

from fireteam.api.squads import SquadLike, player_of
from fireteam.core.errors import whole_number
from fireteam.core.limits import MAX_SEED
from fireteam.match.runner import ready_stage
from fireteam.match.session import Session
from fireteam.scenario.model import Scenario


def session_of(rules: Scenario, squad: SquadLike, against: SquadLike, seed: int = 0) -> Session:
    players = player_of(squad, rules), player_of(against, rules)
    return Session(rules, ready_stage(rules), *players, whole_number("seed", seed, 0, MAX_SEED))
