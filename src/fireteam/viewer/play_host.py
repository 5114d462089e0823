"""The game behind `play`. It runs only while a page is connected, and the newest page has the controls."""

import json
import logging
import threading
import time
from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.sync.server import ServerConnection

from fireteam.bot.belief import NONE
from fireteam.core.limits import MAX_SEED, MAX_WEAPONS, TICKS_PER_SECOND
from fireteam.match.games import Games
from fireteam.match.person import Hands, Person
from fireteam.match.recording import Recorder, Recording
from fireteam.scenario.rules import MODES
from fireteam.viewer.fog import Fog
from fireteam.viewer.level_data import setting_of
from fireteam.viewer.packing import Json
from fireteam.viewer.pages import render
from fireteam.viewer.replay_data import replay_data
from fireteam.viewer.verdicts import goal_text

MOST_MESSAGE_BYTES = 512
MOST_MESSAGES_A_SECOND = 120  # The page sends 50 at most. Up to two seconds' worth may come at once.
_BURST_SECONDS = 2.0
_TICK_SECONDS = 1 / TICKS_PER_SECOND
_MOST_TICKS_TO_CATCH_UP = 6  # A machine that falls further behind plays slower instead.
_TICKS_IN_A_CLICK = 6  # So that the shortest click still fires.
_FARTHEST = 1e9
_REPLACED = 4000  # A close code of our own.

_log = logging.getLogger("fireteam")

_Coordinate = Annotated[float, Field(ge=-_FARTHEST, le=_FARTHEST)]


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid")

    do: Literal["steer", "resume", "pause", "again", "restart", "end"]
    move: tuple[_Coordinate, _Coordinate] = (0.0, 0.0)
    aim: tuple[_Coordinate, _Coordinate] | None = None
    fire: bool = False
    weapon: int = Field(default=NONE, ge=0, lt=MAX_WEAPONS)
    mode: int = Field(default=0, ge=0, lt=MODES)
    crouch: bool = False
    reload: bool = False  # This and the next are presses, which count once.
    throw: bool = False


class _Allowance:
    """A token bucket."""

    def __init__(self) -> None:
        self._most = self._left = _BURST_SECONDS * MOST_MESSAGES_A_SECOND
        self._clock = time.monotonic()

    def spend(self) -> bool:
        before, self._clock = self._clock, time.monotonic()
        self._left = min(self._left + (self._clock - before) * MOST_MESSAGES_A_SECOND, self._most) - 1
        return self._left >= 0


class Host:
    """`on_end` is given each finished game's replay data and outcome."""

    def __init__(self, person: Person, seed: int, title: str, on_end: Callable[[Json, Games], None]) -> None:
        self._person, self._title, self._on_end = person, title, on_end
        self._lock = threading.Lock()
        self._advancing = threading.RLock()  # Held from a tick until any game that it ended is handed over.
        self._driver: ServerConnection | None = None
        self._replay_page: str | None = None
        self._reloads = self._throws = False  # Presses that have yet to take effect.
        self._begin(seed)
        setting = setting_of(person.session)
        kinds = sorted({item["kind"] for item in setting["items"]})
        setting["items"] = []  # They have yet to be found.
        data = {"setting": setting, "me": person.bot, "itemKinds": kinds}
        goal = goal_text(person.session, setting["bots"][person.bot]["side"])
        self._page = render("play.html", title=title, goal=goal, data=data)

    def page_at(self, path: str) -> str | None:
        return {"/": self._page, "/replay": self._replay_page}.get(path)

    def talk(self, connection: ServerConnection) -> None:
        with self._lock:
            self._driver = connection
            self._pause()
        try:
            connection.close(*self._drive(connection))
        except ConnectionClosed:
            pass
        except Exception:
            _log.exception("The game stopped.")  # The socket library's own log is muted.
            raise

    def stop(self) -> None:
        """Play no further, and wait until a game that has ended has been handed over."""
        with self._advancing:
            self._driver = None

    def _drive(self, connection: ServerConnection) -> tuple[int, str]:
        """Returns why it ended, as a close code and a reason."""
        allowance, shown, due = _Allowance(), None, time.monotonic()
        while self._driver is connection:
            try:
                text = connection.recv(max(due - time.monotonic(), 0.0))
                if not allowance.spend():
                    return CloseCode.POLICY_VIOLATION, "Too many messages."
                self._obey(connection, _Message.model_validate_json(text))
            except ValidationError:
                return CloseCode.POLICY_VIOLATION, "Not a message of this game."
            except TimeoutError:
                pass
            late = int((time.monotonic() - due) // _TICK_SECONDS) + 1
            if late > 0:
                due += late * _TICK_SECONDS
                with self._advancing:
                    view = self._advance(connection, min(late, _MOST_TICKS_TO_CATCH_UP))
                if view != shown:
                    connection.send(shown := view)
        return _REPLACED, "Another tab has the controls, or the server was stopped."

    def _obey(self, connection: ServerConnection, message: _Message) -> None:
        with self._lock:
            if self._driver is not connection:
                return
            if message.do == "steer":
                self._steering = message
                self._reloads |= message.reload
                self._throws |= message.throw
                if message.fire:
                    self._firing_until = self._person.session.tick + _TICKS_IN_A_CLICK
            elif message.do == "pause":
                self._pause()
            elif message.do == "resume":
                self._is_paused = False
            elif message.do == "restart":
                self._begin(self._seed)
            elif message.do == "end":
                self._abandon()
            elif self._is_over:
                self._begin((self._seed + 1) % (MAX_SEED + 1))

    def _abandon(self) -> None:
        """What was played has a replay, but no result, so it is not handed over."""
        if not self._is_over and self._person.session.tick > 0:
            self._show_replay(self._recorder.so_far())

    def _pause(self) -> None:
        """Let go of everything, but stay down, so that a pause never lifts anyone out of cover."""
        still = _Message(do="steer", crouch=self._steering.crouch)
        self._is_paused, self._steering, self._firing_until = True, still, 0
        self._reloads = self._throws = False

    def _begin(self, seed: int) -> None:
        self._seed = seed
        self._person.session.start(seed)
        self._recorder, self._fog = Recorder(self._person.session), Fog(self._person)
        self._is_over, self._verdict = False, dict[str, str | None](result=None, ending="")
        self._steering = _Message(do="steer")
        self._pause()

    def _advance(self, connection: ServerConnection, ticks: int) -> str:
        session, ending = self._person.session, None
        with self._lock:
            for _ in range(ticks):
                if self._driver is connection and not (self._is_paused or self._is_over):
                    self._play_a_tick()
                    ending = self._wrap_up() if session.is_over else None
            phase = "over" if self._is_over else "paused" if self._is_paused else "playing"
            view = json.dumps({"phase": phase, **self._verdict, **self._fog.view()})
        if ending:  # Outside the lock, since this is the caller's code.
            try:
                self._on_end(*ending)
            except Exception:
                _log.exception("The finished game could not be handed over. The page still has its replay.")
        return view

    def _play_a_tick(self) -> None:
        held = self._steering
        fire = held.fire or self._person.session.tick < self._firing_until
        self._throws &= self._person.can_throw  # So it lasts until the grenade is out.
        self._person.hold(
            Hands(held.move, held.aim, fire, held.weapon, held.mode, held.crouch, self._reloads, self._throws)
        )
        self._reloads = False
        self._fog.witness(self._recorder.step())

    def _wrap_up(self) -> tuple[Json, Games]:
        return self._show_replay(self._recorder.finish()), self._person.session.outcome

    def _show_replay(self, recording: Recording) -> Json:
        replay = replay_data(self._person.session, recording, self._title)
        self._is_over, self._verdict = True, {key: replay[key] for key in self._verdict}
        self._replay_page = render("watch.html", title=self._title, data={"replay": replay, "again": "/"})
        return replay
