"""The compiled call through which batches of games are played."""

from fireteam.core.compile import entry_point
from fireteam.core.records import Array
from fireteam.match.loop import advance, start_game
from fireteam.match.referee import record_outcome
from fireteam.match.state import Lineup, Match, Outcome
from fireteam.scenario.stage import Stage
from fireteam.tactics.tree import Instruction


@entry_point
def play_games(
    match: Match,
    stage: Stage,
    code: Array[Instruction],
    lineups: Array[Lineup],
    lineup_of_game: Array[int],
    outcomes: Array[Outcome],
) -> None:
    """Play the seed in each outcome, and fill in the rest of it."""
    for game in range(len(outcomes)):
        start_game(match, stage, lineups[lineup_of_game[game]], outcomes[game].seed)
        advance(match, stage, code, stage.rules.tick_limit)
        record_outcome(outcomes[game], match, stage.rules)
