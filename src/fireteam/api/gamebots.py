"""Games over GameBots: hosting one, and playing one bot in one."""

import logging
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass

from fireteam.api.sessions import session_of
from fireteam.bridges.acl.team import TeamRadio
from fireteam.bridges.gamebots.client import Client, Enlistment
from fireteam.bridges.gamebots.handshake import dial, shake_hands
from fireteam.bridges.gamebots.server import Server
from fireteam.bridges.gamebots.wire import is_sendable
from fireteam.bridges.roster import crew_names
from fireteam.bridges.tcp import Address, Hub, ProtocolError, parse_address
from fireteam.core.addresses import GAMEBOTS_PORT, LOOPBACK
from fireteam.core.errors import InputError, whole_number
from fireteam.core.limits import MAX_SEED
from fireteam.match.lineups import check_fit
from fireteam.players import SquadLike, name_of, player_of, usual
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.teams.team import DESIRABILITY
from fireteam.viewer.replay import Replay
from fireteam.viewer.replay_data import replay_data

_RADIO_PORTS_FROM = 100  # A bot's default radio port is the server's port, plus this, plus the bot's index.

_log = logging.getLogger("fireteam")


@dataclass(frozen=True)
class BotResult:
    """The scores are its team's and the best other team's, as the server last told them."""

    name: str
    score: float
    enemy_score: float
    deaths: int

    def to_dict(self) -> dict[str, object]:
        return asdict(self)


def serve(
    scenario: ScenarioLike,
    *,
    side: str | None = None,
    port: int = GAMEBOTS_PORT,
    clients: int | None = None,
    lockstep: bool = False,
    squad: SquadLike = DESIRABILITY,
    against: SquadLike | None = None,
    seed: int = 0,
    listen: str = LOOPBACK,
    password: str = "",
    on_listening: Callable[[int], None] | None = None,
) -> Replay:
    """Host one game, which begins once `clients` have joined: by default, as many as its side has bots.

    `squad` and `against` play the seats that no client holds. `on_listening` is given the port.
    """
    scenario = load_scenario(scenario, side=side)
    wanted = scenario.own_side.count if clients is None else clients
    wanted = whole_number("clients", wanted, 0, len(scenario.bots))
    _check_password(password)
    session = session_of(scenario, squad, against, seed)
    with closing(Server(session, password, lockstep)) as server:
        port = server.listen((listen, port))
        _log.info("Listening on %s:%d. The game begins when %d have joined.", listen, port, wanted)
        if on_listening:
            on_listening(port)
        recording = server.play(wanted)
    return Replay(
        replay_data(session, recording, f"GameBots against {name_of(usual(against, scenario))}"),
        session.outcome,
    )


def run_bot(
    scenario: ScenarioLike,
    squad: SquadLike,
    *,
    side: str | None = None,
    server: str | int = GAMEBOTS_PORT,
    team: int | None = None,
    number: int = 1,
    radio: Sequence[str | int] = (),
    listen: str = LOOPBACK,
    secret: str = "",
    password: str = "",
    operator: str = "",
    seed: int = 0,
) -> BotResult:
    """Play one of a squad's bots until the server's game is over. The level is the server's.

    `radio` has the address of each bot of the team, in order. This one listens on its own entry's port.
    """
    scenario = load_scenario(scenario, side=side)
    if scenario.objective.has_place:
        raise InputError("game.end: GameBots cannot tell a bot where a zone is. Choose another scenario.")
    own = list(scenario.sides).index(scenario.side_name)
    team = whole_number("team", own if team is None else team, 0, len(scenario.sides) - 1)
    crew, player = crew_names(scenario, team), player_of(squad, scenario)
    bot = min(crew) + whole_number("number", number, 1, len(crew)) - 1
    check_fit(player, scenario, list(scenario.sides)[team])
    _check_password(password)
    orders = Enlistment(scenario, player, team, bot, operator, whole_number("seed", seed, 0, MAX_SEED))
    host = parse_address(str(server))
    addresses = _radio_addresses(list(crew), radio, host)
    peers = {crew[other]: address for other, address in addresses.items() if other != bot}
    with closing(Hub()) as hub:
        team_radio = TeamRadio(hub, (listen, addresses[bot][1]), peers, secret)
        try:
            link = dial(hub, host)
            client = Client(orders, shake_hands(hub, link, password), team_radio)
            client.play(hub, link)
        except ProtocolError as error:
            raise ConnectionError(f"the server at {host[0]}:{host[1]}: {error}") from None
    return BotResult(client.name, *client.senses.scores, client.senses.deaths)


def _radio_addresses(bots: list[int], radio: Sequence[str | int], server: Address) -> dict[int, Address]:
    if not radio:
        return {bot: (LOOPBACK, server[1] + _RADIO_PORTS_FROM + bot) for bot in bots}
    if isinstance(radio, str) or len(radio) != len(bots):
        raise InputError(f"radio: give an address for each of the team's {len(bots)} bots, in order.")
    return {bot: parse_address(str(text)) for bot, text in zip(bots, radio, strict=True)}


def _check_password(password: str) -> None:
    if not is_sendable(password):
        raise InputError("password: GameBots cannot carry a brace or a control character.")
