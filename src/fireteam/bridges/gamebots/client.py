"""One bot in a GameBots game: its logic loop, between the server and its team's radio."""

import logging
import math
from contextlib import suppress
from dataclasses import dataclass

from fireteam.bot.belief import ARMOUR_PACK
from fireteam.bot.messages import Message
from fireteam.brains.influence.state import State
from fireteam.bridges.acl.messages import Agent
from fireteam.bridges.acl.ontology import Ontology
from fireteam.bridges.acl.team import TeamRadio
from fireteam.bridges.gamebots.classes import Classes
from fireteam.bridges.gamebots.handshake import Greeting
from fireteam.bridges.gamebots.level_import import Chart
from fireteam.bridges.gamebots.motor import Motor
from fireteam.bridges.gamebots.senses import Senses
from fireteam.bridges.gamebots.wire import Line, line
from fireteam.bridges.mirror import Mirror
from fireteam.bridges.roster import Roster
from fireteam.bridges.tcp import Hub, Link, ProtocolError
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import clamp
from fireteam.jit.records import as_numpy
from fireteam.match.lineups import Player
from fireteam.match.session import COMMANDS
from fireteam.scenario.model import Scenario
from fireteam.scenario.stage_building import build_stage
from fireteam.sim.state import BrainKind
from fireteam.storage.other_levels import with_level
from fireteam.teams.team import Team
from fireteam.teams.to_records import maneuver_names

_VISION_SECONDS = 5 / TICKS_PER_SECOND  # A third of the usual think, so that thinks come evenly.
_NAP_SECONDS = 0.5
_SPEED_RATIOS = (0.01, 100.0)  # The least and greatest ratio of the server's running speed to the scenario's.
_PLACES = {
    State.CONTROLLER: "the controller",
    State.MEMBER: "a member",
    State.HOLD: "holding",
    State.CALIBRATE: "calibrating",
}

_log = logging.getLogger("fireteam")


@dataclass(frozen=True)
class Enlistment:
    scenario: Scenario
    player: Player
    team: int
    bot: int
    operator: str
    seed: int


class Client:
    def __init__(self, orders: Enlistment, greeting: Greeting, radio: TeamRadio) -> None:
        self._orders, self._radio, self._bot = orders, radio, orders.bot
        scenario = orders.scenario
        classes, self._roster = Classes(scenario), Roster(scenario, orders.team)
        self._chart = chart = Chart(greeting.survey, scenario, classes)
        scenario = with_level(scenario, chart.level)
        stage, _ = build_stage(scenario)
        if greeting.seconds_left > 0:
            stage.rules.tick_limit = math.ceil(greeting.seconds_left * TICKS_PER_SECOND)
        self.mirror = Mirror(scenario, stage, orders.player, [self._bot], orders.seed, self._transmit)
        self.senses = Senses(self.mirror, self._bot, self._roster, chart, classes)
        self._motor = Motor(self.mirror, self._bot, self._roster, chart, self.senses)
        self._ontology = _ontology(orders, self._roster, chart)
        self.name, self._place = self._roster.crew[self._bot], ""
        for player in greeting.players:
            self.senses.meet(player)

    def play(self, hub: Hub, link: Link[Line]) -> None:
        """Play until the game is over. If several batches have piled up, the bot acts only on the last."""
        link.send(line("INIT", Name=self.name, Team=self._orders.team, ShouldLeadTarget=True))
        while link.is_open or link.inbox:
            hub.poll(0.0 if link.inbox else _NAP_SECONDS)
            self._listen()
            while link.inbox:
                if (message := link.inbox.popleft()).kind == "FIN":
                    return
                link.send(self._take(message))
            if self.senses.has_news:
                link.send(self._act())
        raise ProtocolError(f"the game did not finish: {link.closed_because}")

    def _take(self, message: Line) -> bytes:
        """Handle one line from the server, and return any reply. A malformed line is ignored."""
        if message.flag("ServerFull"):
            raise ProtocolError("it has no free seat on that team")
        with suppress(ProtocolError):
            if message.kind == "INITED":
                self._match_speed(message)
                return line("CONF", VisionTime=_VISION_SECONDS, SyncNavPointsOff=True)
            if message.kind in ("VMS", "VMT"):
                return self._obey(message)
            self.senses.take(message)
        return b""

    def _act(self) -> bytes:
        self.senses.has_news, commands = False, b""
        if self.mirror.world.bots[self._bot].alive:
            self.mirror.step(1)
            self._log_place()
            with suppress(ProtocolError):
                commands = self._motor.commands()
        return commands + line("PING")  # A server in lockstep waits for this PING.

    def _match_speed(self, message: Line) -> None:
        speeds = as_numpy(self.mirror.stage.rules.profiles)["speed"]
        own = speeds[self._bot] * TICKS_PER_SECOND * self._chart.scale
        speeds *= clamp(message.number("GroundSpeed", own) / own, *_SPEED_RATIOS)

    def _obey(self, chat: Line) -> bytes:
        """Obey a chat command such as `hold` or `blue_2 hold`, and return the reply.

        If an operator is named, only the operator is heeded. Otherwise anyone in the team's chat is.
        """
        text, operator = chat.text("Text"), self._orders.operator
        is_private = text.startswith("Private:")
        is_heeded = chat.text("Name") == operator if operator else chat.kind == "VMT" and not is_private
        *names, word = text.removeprefix("Private:").lower().split() or [""]
        if not is_heeded or word not in COMMANDS or names not in ([], [self.name.lower()]):
            return b""
        can_obey = self.mirror.match.minds[self._bot].seat.brain == BrainKind.INFLUENCE
        if can_obey:
            self.mirror.command(self._bot, word)
        return line(
            "MESSAGE", Id=chat.text("Id"), Text=f"{word}: {'done' if can_obey else 'my brain cannot'}"
        )

    def _transmit(self, message: Message) -> None:
        if message.receiver != self._bot:  # As a controller's news is, if reports go to it alone.
            self._radio.send(self._ontology.to_acl(message, self.senses.first_tick or 0))

    def _listen(self) -> None:
        for acl, link in self._radio.received():
            try:
                message = self._ontology.from_acl(
                    acl, self._bot, self.mirror.tick, self.senses.first_tick or 0
                )
                self.mirror.receive(self._bot, message)
            except ProtocolError as error:
                if acl.performative != "not-understood":
                    link.send(acl.reply("not-understood", Agent(self.name), str(error)).encode())

    def _log_place(self) -> None:
        place = _PLACES.get(State(self.mirror.match.minds[self._bot].influence.state), "on its own")
        if place != self._place:
            self._place = place
            _log.info("%.1f s: %s is %s.", self.mirror.tick / TICKS_PER_SECOND, self.name, place)


def _ontology(orders: Enlistment, roster: Roster, chart: Chart) -> Ontology:
    maneuvers = maneuver_names(orders.player) if isinstance(orders.player, Team) else []
    slots = [orders.scenario.kind_names.get(kind, "") for kind in range(ARMOUR_PACK + 1)]
    return Ontology(roster, list(orders.scenario.weapons), slots, chart.item_ids, maneuvers)
