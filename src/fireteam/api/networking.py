"""Games over GameBots: hosting one, and playing one bot in one."""

import logging
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass

from fireteam.api.sessions import session_of
from fireteam.api.squads import SquadLike, name_of, player_of
from fireteam.api.watching import Replay
from fireteam.bridges.acl.team import TeamRadio
from fireteam.bridges.gamebots.client import Client, Enlistment
from fireteam.bridges.gamebots.handshake import dial, shake_hands
from fireteam.bridges.gamebots.server import Server
from fireteam.bridges.gamebots.wire import is_sendable
from fireteam.bridges.links import Address, Hub, ProtocolError, parse_address
from fireteam.bridges.roster import crew_names
from fireteam.core.addresses import GAMEBOTS_PORT, LOOPBACK
from fireteam.core.errors import InputError, whole_number
from fireteam.core.limits import MAX_SEED
from fireteam.doctrine.teams import DESIRABILITY
from fireteam.match.lineups import check_fit
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.viewer.replay_data import replay_data

_RADIO_PORTS_FROM = 100  # Above the server's port, and then one for each bot of the scenario.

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
    port: int = GAMEBOTS_PORT,
    clients: int | None = None,
    lockstep: bool = False,
    squad: SquadLike = DESIRABILITY,
    against: SquadLike = DESIRABILITY,
    seed: int = 0,
    listen: str = LOOPBACK,
    password: str = "",
    on_listening: Callable[[int], None] | None = None,
) -> Replay:
    """Host one game, which begins once `clients` have joined: by default, as many as the first side has bots.

    `squad` and `against` play the seats that no client holds. `on_listening` is given the port.
    """
    rules = load_scenario(scenario)
    wanted = rules.first_side.count if clients is None else clients
    wanted = whole_number("clients", wanted, 0, len(rules.bots))
    _check_password(password)
    session = session_of(rules, squad, against, seed)
    with closing(Server(session, password, lockstep)) as server:
        port = server.listen((listen, port))
        _log.info("Listening on %s:%d. The game begins when %d have joined.", listen, port, wanted)
        if on_listening:
            on_listening(port)
        recording = server.play(wanted)
    return Replay(replay_data(session, recording, f"GameBots against {name_of(against)}"), session.outcome)


def run_bot(
    scenario: ScenarioLike,
    squad: SquadLike,
    *,
    server: str | int = GAMEBOTS_PORT,
    team: int = 0,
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
    rules = load_scenario(scenario)
    if rules.game.end == "zone":
        raise InputError("game.end: GameBots cannot tell a bot where a zone is. Choose another scenario.")
    team = whole_number("team", team, 0, len(rules.sides) - 1)
    crew, player = crew_names(rules, team), player_of(squad, rules)
    bot = min(crew) + whole_number("number", number, 1, len(crew)) - 1
    check_fit(player, rules, list(rules.sides)[team])
    _check_password(password)
    orders = Enlistment(rules, player, team, bot, operator, whole_number("seed", seed, 0, MAX_SEED))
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
