"""The one compiled call through which every game is played, whole or in steps."""

from fireteam.jit.decorators import entry_point
from fireteam.jit.records import Array
from fireteam.scenario.stage import Stage
from fireteam.sim.loop import advance, start_game
from fireteam.sim.referee import record_agents, record_outcome
from fireteam.sim.state import AgentOutcome, Lineup, Match, Outcome
from fireteam.tactics.instructions import Instruction
from fireteam.teams.records import Doctrine


@entry_point
def play_games(
    matches: Array[Match],
    stages: Array[Stage],
    code: Array[Instruction],
    doctrines: Array[Doctrine],
    lineups: Array[Lineup],
    lineup_of_game: Array[int],
    outcomes: Array[Outcome],
    agents: Array[AgentOutcome],
    until: int,
) -> None:
    """Play the seed and the arrangement in each outcome, and fill in the rest of it.

    `agents` is empty, or has an equal share for each game, which must hold the largest side.
    A single game can be stopped at the tick `until`. The next call with that match then goes on with it.
    """
    match, stage = matches[0], stages[0]
    for game in range(len(outcomes)):
        if not match.is_under_way:
            lineup, asked = lineups[lineup_of_game[game]], outcomes[game]
            start_game(match, stage, code, doctrines, lineup, asked.seed, asked.arrangement)
        advance(match, stage, code, doctrines, until)
        if not match.is_under_way:
            record_outcome(outcomes[game], match, stage.rules)
            if len(agents) > 0:
                record_agents(agents, game * (len(agents) // len(outcomes)), match, stage.rules)
