"""Our server, held to what Pogamut's lexer, handshake and modules expect."""

import pytest

import fireteam
from fireteam.bridges.gamebots.classes import Classes
from fireteam.bridges.gamebots.wire import LineReader
from fireteam.core.limits import MAX_WEAPONS
from tests.bridges import pogamut
from tests.bridges.peers import PATIENCE, Peer, hosted, of
from tests.bridges.test_gamebots_server import duel, play_on
from tests.support import squad


class Transcript(LineReader):
    def __init__(self):
        super().__init__()
        self.data = b""

    def feed(self, data):
        self.data += data
        return super().feed(data)


@pytest.fixture(scope="module")
def game():
    """The lines and the text that a client got in a game with every message, and fractions where they fit."""
    scenario, players = duel(
        20,
        agents=2,
        level__walls=[[[120, 300], [121.7, 471.3]]],
        level__items=[{"kind": "railgun", "at": [150, 500]}, {"kind": "health", "at": [700, 700]}],
        squad__health=70.5,
        enemy__health=25,
        enemies=3,
        enemy__view_distance=700,
        game__end="time",
        game__respawn=1,
    )
    port, served = hosted(
        scenario, clients=1, password="pw", **players | {"against": squad("attack", scenario=scenario)}
    )
    transcript = Transcript()
    with Peer(port, transcript) as client, Peer(port) as mate:
        client.say("READY", "PASSWORD {Password pw}", "INIT {Name Zoë}")
        said = client.until("END")
        mate.say("READY", "PASSWORD {Password pw}", "INIT", "MESSAGE {Text hi}", "QUIT")
        said += client.until("LEFT")
        railgun = of("INV", said)[0].text("Location")
        client.say(
            "TRACE {Id a} {To 450,900,0}", "FTRACE {Id b} {To 1,2,3}", "GETPATH {Id c} {Location 9,9,0}"
        )
        client.say("MESSAGE {Text gg} {Global true}", f"MOVE {{FirstLocation {railgun}}}", "PING")
        said += play_on(client, 5)
        client.say("CHANGEWEAPON {Id best}", "SHOOT {Target Bot2}", "PING")
        said += play_on(client)
    served.result(PATIENCE)
    return said, transcript.data.decode().removesuffix("\r\n").split("\r\n")


def test_its_lexer_takes_every_message_that_is_sent(game):
    _, lines = game
    assert {line.split()[0] for line in lines} == pogamut.MESSAGES.keys()
    assert {fault for line in lines for fault in pogamut.faults_in(line)} == set()


def test_the_handshake_lists_each_pickup_with_its_point_and_its_kind(game):
    said, _ = game
    kinds = [each.kind for each in said]
    listed = said[kinds.index("SINV") + 1 : kinds.index("EINV")]
    spots = [each for each in of("NAV", said) if each.flag("InvSpot")]
    assert kinds.index("EINV") < kinds.index("EHS")
    assert len(listed) == 2
    assert [(each.text("Id"), each.text("NavPointId")) for each in listed] == [
        (each.text("Item"), each.text("Id")) for each in spots
    ]
    assert {each.text("Type") for each in listed} <= {each.text("PickupType") for each in of("ITC", said)}


def test_an_edge_leads_to_every_point(game):
    said, _ = game
    assert {each.text("Id") for each in of("INGP", said)} == {each.text("Id") for each in of("NAV", said)}


def test_its_weapons_are_weapons_with_rounds_to_pogamut(game):
    said, _ = game
    weapons = [each for each in of("ITC", said) if each.text("ItemCategory") == "Weapon"]
    assert {
        (each.text("PickupType"), each.text("PriAmmoType")) for each in weapons
    } <= pogamut.WEAPONS.items()
    assert all(each.number("PriMaxAmount") > 0 for each in weapons)
    spawn = [each.kind for each in said].index("SPW")
    given, stock = said[spawn + 1 : spawn + 3]
    assert (stock.kind, stock.text("Id"), stock.number("PrimaryAmmo") > 0) == ("WUP", given.text("Id"), True)
    assert given.text("Id").endswith(".AssaultRifle")


def test_no_two_things_share_an_id(game):
    said, _ = game
    kinds = ("NAV", "INV", "PLR", "SLF", "CONFCH", "TES", "PRJ")
    things = {(each.text("Id"), each.kind) for each in said if each.kind in kinds}
    assert len(things) == len(dict(things))


def test_nothing_comes_between_the_handshake_and_inited_and_then_no_arrival_is_missed():
    scenario, players = duel(1, agents=2)
    port, served = hosted(scenario, **players)
    with Peer(port) as slow, Peer(port) as quick:
        slow.say("READY")
        slow.until("EHS")
        quick.join("{Name quick}")
        slow.say("CONF {Name slow}", "INIT")  # Pogamut sends its name first, and expects no answer.
        said = slow.until("SPW")
        assert [each.kind for each in said] == ["CONFCH", "INITED", "JOIN", "SPW"]
        assert said[2].values == {"id": "Bot0", "name": "quick"}
    served.result(PATIENCE)


@pytest.mark.parametrize(("side", "seats"), [("squad", ["Bot0", "Bot1"]), ("enemy", ["Bot1", "Bot0"])])
@pytest.mark.parametrize("team", ["", "{Team 255}"])
def test_with_no_team_a_client_gets_any_free_seat_and_the_served_sides_first(side, seats, team):
    port, served = hosted(duel(1)[0], side=side, clients=2, against="desirability")
    with Peer(port) as first, Peer(port) as second:
        assert [each.join(team)[-1].text("BotId") for each in (first, second)] == seats
    served.result(PATIENCE)


def classes_with(*names):
    settings = {f"weapons.{name}": {"shots_per_second": 1, "damage": 1} for name in names}
    scenario = fireteam.load_scenario("deathmatch-4v4", settings=settings)
    return Classes(scenario), list(scenario.weapons)


@pytest.mark.parametrize(
    ("extra", "unreal", "ours"),
    [
        ((), "XWeapons.SniperRifle", "railgun"),
        ((), "UTClassic.ClassicSniperRifle", "railgun"),
        ((), "UTClassic.ClassicFlakCannonPickup", "shotgun"),
        (("sniper_rifle",), "XWeapons.SniperRiflePickup", "railgun"),
        (("sniper_rifle",), "UTClassic.ClassicSniperRiflePickup", "sniper_rifle"),
        (("sniper_rifle", "lightning_gun"), "XWeapons.SniperRifle", "lightning_gun"),
        (("pea_shooter",), "MyMod.PeaShooter", "pea_shooter"),
    ],
)
def test_unreals_classes_are_the_weapons_that_players_know(extra, unreal, ours):
    classes, names = classes_with(*extra)
    assert classes.weapon_of(unreal) == names.index(ours)


def test_as_many_weapons_as_a_scenario_holds_are_told_apart():
    classes, names = classes_with("a", "b", "c", "flak_cannon")
    pickups = [classes.pickup_class(weapon) for weapon in range(MAX_WEAPONS)]
    assert set(pickups) <= pogamut.WEAPONS.keys()
    assert [classes.weapon_of(each) for each in pickups] == list(range(len(names)))


def test_the_lightning_gun_serves_for_a_sniper_rifle_too():
    scenario = fireteam.load_scenario("guards")
    assert Classes(scenario).weapon_of("XWeapons.SniperRifle") == list(scenario.weapons).index("marksman")
