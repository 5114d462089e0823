"""Replays: one game, recorded, as a page or a GIF."""

import html
import os
from pathlib import Path

import numpy as np

from fireteam.api.playing import play_fresh
from fireteam.api.squads import SquadLike, name_of, player_of
from fireteam.core.errors import InputError, suggest, whole_number
from fireteam.core.limits import MAX_GAMES, MAX_SEED, TICKS_PER_SECOND
from fireteam.core.outputs import REPLAY, check_output, save_output
from fireteam.doctrine.teams import DESIRABILITY
from fireteam.match.games import COLUMNS, Games
from fireteam.match.recording import Recorder
from fireteam.match.runner import Runner, ready_stage
from fireteam.match.session import Session
from fireteam.match.state import Result
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.viewer.packing import Json
from fireteam.viewer.pages import render
from fireteam.viewer.replay_data import replay_data

_RESULTS = {result.name.lower(): result for result in Result}
_NOTEBOOK_HEIGHT = 680


class Replay:
    """A recorded game. In a notebook it shows itself."""

    def __init__(self, data: Json, outcome: Games) -> None:
        self._data = data
        self.outcome = outcome

    @property
    def seed(self) -> int:
        return int(self.outcome["seed"][0])

    @property
    def html(self) -> str:
        """A whole page, which needs no other file and no network."""
        return render("watch.html", title=self._data["title"], data={"replay": self._data})

    def save(self, path: str | os.PathLike[str], *, start: float = 0.0) -> None:
        """Write a `.html` page, or a `.gif` that begins `start` seconds into the game."""
        if check_replay_name(path) != ".gif":
            save_output(path, REPLAY, self.html)
            return
        from fireteam.viewer.filming import film

        seconds = (self._data["world"]["x"]["shape"][0] - 1) / TICKS_PER_SECOND
        if not 0 <= start < seconds:
            raise InputError(
                f"start must be from 0 to under this replay's {seconds:.1f} seconds, not {start}."
            )
        save_output(path, REPLAY, film(self._data, int(start * TICKS_PER_SECOND)))

    def to_dict(self) -> dict[str, object]:
        (row,) = self.outcome.rows()
        return {**dict(zip(COLUMNS, row, strict=True)), "digest": self.outcome.digest}

    def _repr_html_(self) -> str:
        return (
            f'<iframe srcdoc="{html.escape(self.html)}" sandbox="allow-scripts allow-downloads" '
            f'title="Replay" style="width: 100%; height: {_NOTEBOOK_HEIGHT}px; border: 0"></iframe>'
        )


def watch(
    scenario: ScenarioLike,
    squad: SquadLike,
    *,
    seed: int = 0,
    typical: str | None = None,
    games: int = 200,
    against: SquadLike = DESIRABILITY,
    jobs: int | None = None,
) -> Replay:
    """Record the game that has this seed, as in a row of `Games`.

    With `typical` as "win", "loss" or "draw", record the one of middling length among `evaluate`'s.
    """
    rules = load_scenario(scenario)
    seed = whole_number("seed", seed, 0, MAX_SEED)
    player, opponent = player_of(squad, rules), player_of(against, rules)
    if typical is None:
        stage = ready_stage(rules)
    else:
        if (word := str(typical).lower()) not in _RESULTS:
            raise InputError(f"There is no result '{typical}'. {suggest(word, _RESULTS)}")
        with Runner(rules, opponent, jobs) as runner:
            played = play_fresh(runner, player, whole_number("games", games, 1, MAX_GAMES), seed)
        if not (played["result"] == _RESULTS[word].value).any():
            raise InputError(f"None of {games:,} games was a {word}. Ask for more games, or another result.")
        stage, seed = runner.stage, typical_seed(played, _RESULTS[word])
    session = Session(rules, stage, player, opponent, seed)
    title = f"{name_of(squad)} against {name_of(against)}"
    return Replay(replay_data(session, Recorder(session).finish(), title), session.outcome)


def typical_seed(games: Games, result: Result) -> int:
    """Of the games that ended so, the one of median length."""
    (alike,) = np.nonzero(games["result"] == result.value)
    by_length = alike[np.argsort(games["ticks"][alike], kind="stable")]
    return int(games["seed"][by_length[len(alike) // 2]])


def check_replay_name(path: str | os.PathLike[str]) -> str:
    """Its suffix, once it is known that a replay could be saved there."""
    check_output(path, REPLAY)
    return Path(path).suffix.lower()
