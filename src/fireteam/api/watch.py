"""Replays: one game, recorded, as a page or a GIF."""

from fireteam.core.errors import InputError, suggest, whole_number
from fireteam.core.limits import MAX_GAMES, MAX_SEED
from fireteam.match.evaluation import play_fresh
from fireteam.match.games import typical_seed
from fireteam.match.recording import Recorder
from fireteam.match.runner import Runner, ready_stage
from fireteam.match.session import Session
from fireteam.players import SquadLike, name_of, player_of, usual
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.sim.state import Result
from fireteam.viewer.replay import Replay
from fireteam.viewer.replay_data import replay_data

_RESULTS = {result.name.lower(): result for result in Result}


def watch(
    scenario: ScenarioLike,
    squad: SquadLike,
    *,
    side: str | None = None,
    seed: int = 0,
    typical: str | None = None,
    games: int = 200,
    against: SquadLike | None = None,
    jobs: int | None = None,
) -> Replay:
    """Record the game that has this seed, as in a row of `Games`.

    With `typical` as "win", "loss" or "draw", record the one of middling length among `evaluate`'s.
    """
    scenario = load_scenario(scenario, side=side)
    seed = whole_number("seed", seed, 0, MAX_SEED)
    against = usual(against, scenario)
    player, opponent = player_of(squad, scenario), player_of(against, scenario)
    if typical is None:
        stage = ready_stage(scenario)
    else:
        if (word := str(typical).lower()) not in _RESULTS:
            raise InputError(f"There is no result '{typical}'. {suggest(word, _RESULTS)}")
        with Runner(scenario, opponent, jobs) as runner:
            played = play_fresh(runner, player, whole_number("games", games, 1, MAX_GAMES), seed)
        if not (played["result"] == _RESULTS[word].value).any():
            raise InputError(f"None of {games:,} games was a {word}. Ask for more games, or another result.")
        stage, seed = runner.stage, typical_seed(played, _RESULTS[word])
    session = Session(scenario, stage, player, opponent, seed)
    title = f"{name_of(squad)} against {name_of(against)}"
    return Replay(replay_data(session, Recorder(session).finish(), title), session.outcome)
