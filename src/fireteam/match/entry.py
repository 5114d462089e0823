"""The one compiled call through which every game is played, whole or in steps."""

from fireteam.core.compile import entry_point
from fireteam.core.records import Array
from fireteam.doctrine.records import Doctrine
from fireteam.match.loop import advance, start_game
from fireteam.match.referee import record_outcome
from fireteam.match.state import Lineup, Match, Outcome
from fireteam.scenario.stage import Stage
from fireteam.tactics.tree import Instruction


@entry_point
def play_games(
    matches: Array[Match],
    stages: Array[Stage],
    code: Array[Instruction],
    doctrines: Array[Doctrine],
    lineups: Array[Lineup],
    lineup_of_game: Array[int],
    outcomes: Array[Outcome],
    until: int,
) -> None:
    """Play the seed in each outcome, and fill in the rest of it.

    A single game can be stopped at the tick `until`. The next call with that match then goes on with it.
    """
    match, stage = matches[0], stages[0]
    for game in range(len(outcomes)):
        if not match.is_under_way:
            start_game(match, stage, doctrines, lineups[lineup_of_game[game]], outcomes[game].seed)
        advance(match, stage, code, doctrines, until)
        if not match.is_under_way:
            record_outcome(outcomes[game], match, stage.rules)
