"""A person against a squad, in the browser."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Self

from fireteam.api.sessions import session_of
from fireteam.core.addresses import MAX_PORT
from fireteam.core.errors import whole_number
from fireteam.core.interrupts import ctrl_c_deferred
from fireteam.core.limits import MAX_SEED
from fireteam.match.games import Games
from fireteam.match.person import Person
from fireteam.players import SquadLike, name_of
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.viewer.packing import Json
from fireteam.viewer.play_host import MOST_MESSAGE_BYTES, Host
from fireteam.viewer.replay import Replay
from fireteam.viewer.server import serving


class Fight:
    """A server on loopback, whose page at `url` has the controls. Close it, or use it in a `with`."""

    def __init__(
        self, person: Person, seed: int, title: str, port: int, on_game: Callable[[Replay], None] | None
    ) -> None:
        self.replay: Replay | None = None  # Of the last game that was played to its end.
        self._on_game = on_game
        host = Host(person, seed, title, self._end)
        self._held = ExitStack()
        self.url = self._held.enter_context(serving(host.page_at, host.talk, port, MOST_MESSAGE_BYTES))
        self._held.callback(host.stop)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Drop any game in progress. For one that has ended, `on_game` finishes first, even after Ctrl-C."""
        with ctrl_c_deferred():
            self._held.close()

    def _end(self, data: Json, outcome: Games) -> None:
        self.replay = Replay(data, outcome)
        if self._on_game:
            self._on_game(self.replay)


def play(
    scenario: ScenarioLike,
    squad: SquadLike,
    *,
    side: str | None = None,
    seed: int = 0,
    against: SquadLike | None = None,
    port: int = 0,
    on_game: Callable[[Replay], None] | None = None,
) -> Fight:
    """Let a person be the squad's first enemy. `against` plays the rest. This returns at once."""
    scenario = load_scenario(scenario, side=side)
    seed, port = whole_number("seed", seed, 0, MAX_SEED), whole_number("port", port, 0, MAX_PORT)
    session = session_of(scenario, squad, against)
    return Fight(
        Person(session, scenario.other_bots[0]), seed, f"{name_of(squad)} against you", port, on_game
    )
