"""A finished episode, and its replay, which is made by playing its actions again."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.match.copying import SharedStage
from fireteam.match.lineups import Player
from fireteam.match.policies import Policy
from fireteam.match.recording import Recorder
from fireteam.match.session import Session
from fireteam.players import name_of

if TYPE_CHECKING:
    from fireteam.viewer.replay import Replay


@dataclass(frozen=True, eq=False)
class Episode:
    """All that it takes to play a game again."""

    seed: int
    actions: NDArray[np.uint8]  # By step and agent.
    side: str  # From which its end was judged.


def replay_of(
    episode: Episode,
    shared: SharedStage,
    action_names: tuple[str, ...],
    step_ticks: int,
    against: Player | None,
) -> "Replay":
    """With no opponent, it is of self-play."""
    from fireteam.viewer.replay import Replay  # The pages are slow to load.
    from fireteam.viewer.replay_data import replay_data

    scenario = shared.scenario.told_from(episode.side)
    first_bot = scenario.own_bots.start if against else 0

    def take_again(*_: object) -> int:
        asked = session.match.scratch
        return int(episode.actions[asked.tick // step_ticks, asked.bot - first_bot])

    learners = Policy((), action_names, step_ticks / TICKS_PER_SECOND, take_again, source="the learners")
    session = Session(scenario, shared.stage, learners, against or learners, episode.seed)
    title = f"The learners against {name_of(against) if against else 'themselves'}"
    return Replay(replay_data(session, Recorder(session).finish(), title), session.outcome)
