"""One game of our engine, hosted over GameBots. A seat that no client holds is played by its own brain."""

import logging
import math
import socket
import time
from collections.abc import Iterable

from fireteam.bridges.gamebots.catalogue import Catalogue
from fireteam.bridges.gamebots.classes import Classes
from fireteam.bridges.gamebots.connection import Connection
from fireteam.bridges.gamebots.navigation import Navigation
from fireteam.bridges.gamebots.remote_bot import RemoteBot, bot_id
from fireteam.bridges.gamebots.reports import Reporter
from fireteam.bridges.gamebots.wire import NO_TEAM, Line, LineReader, line
from fireteam.bridges.tcp import Address, Hub, Link
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.match.person import Person
from fireteam.match.recording import Recorder, Recording
from fireteam.match.session import Session
from fireteam.sim.state import BrainKind

PATIENCE_SECONDS = 5.0  # How long a server in lockstep waits for a client's PING.

_NAP_SECONDS = 0.01
_PARTING_SECONDS = 1.0
_MOST_LAG_SECONDS = 0.25  # The most lag that a game in real time catches up on.
_TICKS_BETWEEN_POLLS = 15  # In lockstep, while nobody is awaited.
_LONGEST_NAME, _LONGEST_CHAT = 64, 256

_log = logging.getLogger("fireteam")


def _listing(kind: str, lines: Iterable[bytes]) -> bytes:
    return b"".join([line(f"S{kind}"), *lines, line(f"E{kind}")])


class Server:
    def __init__(self, session: Session, password: str, is_lockstep: bool) -> None:
        self.session, self.password, self._is_lockstep = session, password, is_lockstep
        self.navigation = Navigation(session.scenario, session.stage)
        self._classes = Classes(session.scenario)
        names = [f"Fireteam {session.name_of(bot)}" for bot in range(len(session.bots))]
        self._own_names = names.copy()
        self._reporter = Reporter(session, self.navigation, self._classes, names)
        catalogue = Catalogue(session, self.navigation, self._classes)
        self._level = (
            _listing("ITC", catalogue.kinds())
            + _listing("NAV", self.navigation.lines(self._classes))
            + _listing("INV", catalogue.pickups())
        )
        self._hub = Hub()
        self._guests: list[Connection] = []
        self._ever_held: set[int] = set()
        self._spectators = 0
        Person(session, 0).hand_back()  # Compile the sight checks before any client is waiting.

    def listen(self, address: Address) -> int:
        return self._hub.listen(address, self.password, "a password", self._welcome)

    def play(self, wanted: int) -> Recording:
        """Wait for some clients to take seats, and then play to the end."""
        while len(self._seated()) < wanted:
            self._attend(_NAP_SECONDS)
        recorder, due = Recorder(self.session), time.monotonic()
        while not self.session.is_over:
            self._send_batches()
            if self._is_lockstep:
                self._await_pings()
            else:
                due = max(due + 1 / TICKS_PER_SECOND, time.monotonic() - _MOST_LAG_SECONDS)
                self._attend_until(due)
            self._step(recorder)
        self._part()
        self.session.minds["seat"]["brain"][list(self._ever_held)] = BrainKind.PERSON
        return recorder.finish()

    def close(self) -> None:
        self._hub.close()

    def shake_hands(self, guest: Connection) -> None:
        rules, scenario = self.session.stage.rules, self.session.scenario
        game = line(
            "NFO",
            Gametype="BotTeamGame",
            Level=scenario.level.title,
            WeaponStay=False,
            GamePaused=False,
            BotsPaused=False,
            GoalTeamScore=math.ceil(scenario.game.score_limit or 0),
            TimeLimit=(rules.tick_limit - self.session.tick) / TICKS_PER_SECOND,
            MaxTeams=rules.side_count,
            MaxTeamSize=max(side.count for side in scenario.sides.values()),
        )
        guest.link.is_trusted = True
        guest.link.send(line("SHS") + game)
        guest.link.send(self._level, is_shared=True)
        guest.link.send(_listing("PLR", map(self._reporter.player, range(rules.bot_count))) + line("EHS"))

    def admit(self, guest: Connection, command: Line) -> None:
        """Give a client a free seat, or let it watch and chat. Pogamut asks for any team as 255."""
        team = command.number("Team", NO_TEAM)
        guest.name = command.text("Name")[:_LONGEST_NAME] or "Connection"
        if command.flag("Spectator"):
            self._spectators += 1
            guest.id = f"Spectator{self._spectators}"
            guest.link.send(guest.configuration() + line("INITED", BotId=guest.id) + self._joinings())
        elif free := self._free_seats(team):
            # Our own clients end their names in the number of the bot that they expect to be.
            wished = (bot for bot in free if guest.name.endswith(f"_{self.session.player_of(bot)[1] + 1}"))
            self._seat(guest, next(wished, free[0]), command.flag("ShouldLeadTarget"))
        else:
            guest.dismiss(line("HELLO_BOT", ServerFull=True), "its team is full")

    def _free_seats(self, team: float) -> list[int]:
        """The free seats of a team. With none named, those of the served side, or else of any other."""
        seated, scenario = self._seated(), self.session.scenario
        if team == NO_TEAM:
            ours, theirs = (
                [bot for bot in bots if bot not in seated]
                for bots in (scenario.own_bots, scenario.other_bots)
            )
            return ours or theirs
        profiles = self.session.stage.rules.profiles
        return [bot for bot in range(len(scenario.bots)) if profiles[bot].side == team and bot not in seated]

    def _seat(self, guest: Connection, bot: int, leads: bool) -> None:
        earlier = self._joinings()
        guest.puppet = RemoteBot(self.session, bot, self.navigation, self._classes, leads)
        guest.id, self._reporter.names[bot] = bot_id(bot), guest.name
        self._ever_held.add(bot)
        profile = self.session.stage.rules.profiles[bot]
        healths = dict.fromkeys(("HealthStart", "HealthFull", "HealthMax"), math.ceil(profile.health))
        speed = profile.speed * TICKS_PER_SECOND * self.navigation.scale
        guest.link.send(guest.configuration() + line("INITED", BotId=guest.id, **healths, GroundSpeed=speed))
        guest.link.send(earlier)
        if self.session.world.bots[bot].alive:
            guest.link.send(self._reporter.arrival(bot))
        self._tell_all(self._reporter.joining(bot))
        _log.info("%r plays %s.", guest.name, self.session.name_of(bot))

    def _joinings(self) -> bytes:
        """A JOIN for each seated client, for a newcomer that was told no news since its handshake."""
        return b"".join(map(self._reporter.joining, self._seated()))

    def chat(self, guest: Connection, command: Line) -> None:
        text, to, team = (
            command.text("Text")[:_LONGEST_CHAT],
            command.text("Id"),
            command.number("TeamIndex", 0),
        )
        is_global = command.flag("Global") and not to
        said = line(
            "VMS" if is_global else "VMT", Id=guest.id, Name=guest.name, Text="Private:" * bool(to) + text
        )
        for other in self._guests:
            side = self.session.stage.rules.profiles[other.puppet.bot].side if other.puppet else NO_TEAM
            if other.id and (other.id == to if to else is_global or (side == team and other is not guest)):
                other.link.send(said)

    def _welcome(self, connection: socket.socket) -> Link[Line]:
        link = Link(connection, LineReader())
        link.send(line("HELLO_BOT"))
        self._guests.append(Connection(link, self))
        return link

    def _seated(self) -> dict[int, Connection]:
        return {guest.puppet.bot: guest for guest in self._guests if guest.puppet}

    def _tell_all(self, news: bytes) -> None:
        """Tell those who have joined. Pogamut stops at any news between its handshake and its INITED."""
        for guest in self._guests:
            if guest.id:
                guest.link.send(news)

    def _attend(self, seconds: float) -> None:
        self._hub.poll(seconds)
        for guest in self._guests:
            guest.attend()
        gone = [guest for guest in self._guests if not guest.link.is_open]
        self._guests = [guest for guest in self._guests if guest not in gone]
        for guest in gone:
            if guest.puppet and not self.session.is_over:
                bot = guest.puppet.bot
                guest.puppet.person.hand_back()
                self._tell_all(line("LEFT", Id=guest.id, Name=guest.name))
                self._reporter.names[bot] = self._own_names[bot]
                self._tell_all(self._reporter.joining(bot))
                _log.warning(
                    "%r is gone: %s. Its seat's own brain plays on.", guest.name, guest.link.closed_because
                )

    def _attend_until(self, due: float) -> None:
        self._attend(0.0)
        while (left := due - time.monotonic()) > 0:
            self._attend(left)

    def _await_pings(self) -> None:
        if self.session.tick % _TICKS_BETWEEN_POLLS == 0:
            self._attend(0.0)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while late := [guest for guest in self._guests if guest.is_awaited]:
            for guest in late if time.monotonic() > deadline else ():
                guest.link.close(f"it sent no PING within {PATIENCE_SECONDS:g} s of a batch")
            self._attend(_NAP_SECONDS)

    def _send_batches(self) -> None:
        for bot, guest in self._seated().items():
            if guest.puppet and self.session.tick >= guest.batch_tick and self.session.world.bots[bot].alive:
                guest.send_batch(self._reporter.batch(guest.puppet))

    def _step(self, recorder: Recorder) -> None:
        seated = self._seated()
        puppets = {bot: guest.puppet for bot, guest in seated.items() if guest.puppet}
        for bot, puppet in puppets.items():
            if self.session.world.bots[bot].alive:
                puppet.work_controls()
        recorder.step()
        for bot, event in self._reporter.events(puppets):
            if bot in seated:
                seated[bot].link.send(event)

    def _part(self) -> None:
        """Send the final scores, then wait briefly for clients to hang up.

        Closing at once could make a client's system drop the last lines unread.
        """
        for guest in self._guests:
            if guest.link.is_trusted:
                guest.link.send(self._reporter.scores() + line("FIN"))
        deadline = time.monotonic() + _PARTING_SECONDS
        while any(guest.link.is_trusted for guest in self._guests) and time.monotonic() < deadline:
            self._attend(_NAP_SECONDS)
