import logging
import socket
from contextlib import ExitStack, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fireteam
from fireteam.bridges import tcp
from fireteam.bridges.gamebots import server
from fireteam.bridges.gamebots.wire import MOST_LINE_BYTES, LineReader, line
from tests.bridges.peers import PATIENCE, Peer, hosted, in_pieces, of
from tests.support import firing_range, squad

SCALE = 25 / 8
names = st.text("ABCxyz", min_size=1, max_size=6)
values = st.text(st.characters(codec="utf-8", min_codepoint=32, exclude_characters="{}"), max_size=12)


@given(
    st.lists(st.tuples(names, st.dictionaries(names.map(str.lower), values, max_size=3))),
    st.lists(st.integers(1, 30), min_size=1),
)
def test_lines_come_back_however_they_are_split(sent, sizes):
    found = in_pieces(LineReader(), b"".join(line(kind, **attributes) for kind, attributes in sent), sizes)
    assert [(each.kind, each.values) for each in found] == [(kind.upper(), each) for kind, each in sent]


@given(st.tuples(*[st.floats(-1e6, 1e6)] * 3))
def test_vectors_come_back_to_a_thousandth(vector):
    (found,) = LineReader().feed(line("MOVE", FirstLocation=vector))
    assert found.vector("firstlocation") == pytest.approx(vector, abs=0.00051)
    assert " " not in found.text("FirstLocation")


def test_text_cannot_add_attributes_or_lines():
    assert line("MESSAGE", Text="a} {Global True}\r\nQUIT") == b"MESSAGE {Text a   Global True   QUIT}\r\n"


def duel(seconds=10, **changes):
    """The client is at (100, 500) and faces a dummy at (300, 500)."""
    changes = {"level__starts": [[100, 500], [300, 500]], "game__time_limit": seconds, **changes}
    return firing_range(**changes), {"against": squad("wait"), "squad": squad("wait")}


def play_on(client, batches=10**6):
    """Answer batches. Returns all that was said meanwhile."""
    said = []
    while batches and (message := client.next()) and message.kind != "FIN":
        said.append(message)
        if message.kind == "END" and (batches := batches - 1):
            client.say("PING")
    return said


def test_a_client_walks_picks_up_a_weapon_and_kills():
    items = [{"kind": "railgun", "at": [150, 500]}]
    scenario, players = duel(level__items=items, enemy__health=25)
    port, game = hosted(scenario, **players)
    with Peer(port) as client:
        greeting = client.join("{Name Ann Lee}")
        (spot,) = [each for each in of("NAV", greeting) if each.flag("InvSpot")]
        assert spot.vector("Location") == (150 * SCALE, 500 * SCALE, 0)
        assert greeting[-1].number("GroundSpeed") == 60 * SCALE
        client.say(f"move {{firstlocation {spot.text('Location')}}}")
        walk = play_on(client, 8)
        assert of("SLF", walk)[-1].vector("Location") == pytest.approx(spot.vector("Location"), abs=2 * SCALE)
        assert [each.number("Amount") for each in of("IPK", walk)] == [15]
        (enemy,) = {each.text("Id") for each in of("PLR", walk)}
        assert "Health" not in of("PLR", walk)[0]
        client.say(
            f"CHANGEWEAPON {{Id {of('AIN', walk)[-1].text('Id')}}}", f"SHOOT {{Target {enemy}}}", "PING"
        )
        fight = play_on(client)
    assert [each.number("Damage") for each in of("HIT", fight)] == [10, 10, 10]
    assert [each.text("Id") for each in of("KIL", fight)] == [enemy]
    assert game.result(PATIENCE).outcome.wins == 1


def test_it_sees_only_what_it_faces_and_is_told_when_it_is_shot_from_behind():
    scenario, players = duel(enemy__view_distance=700, squad__health=25)
    port, game = hosted(scenario, **players | {"against": squad("scan")})
    with Peer(port) as client:
        client.join()
        assert of("PLR", play_on(client, 1))
        client.say("TURNTO {Rotation 0,32768,0}", "PING")
        rest = play_on(client)
    assert of("SLF", rest)[-1].vector("Rotation") == (0, 32768, 0)
    assert not of("PLR", rest)
    assert ["Instigator" in each for each in of("DAM", rest)] == [False] * 3
    assert {(each.text("Rotation"), each.number("Distance")) for each in of("HRN", rest)} == {("0,0,0", 625)}
    assert of("DIE", rest)[0].text("Killer") == "Bot1"
    assert game.result(PATIENCE).outcome.losses == 1


def test_a_bolt_is_reported_where_the_engine_has_it():
    scenario, players = duel(1, enemy__health=100)
    port, game = hosted(scenario, **players)
    with Peer(port) as client:
        client.join()
        (enemy,) = of("PLR", play_on(client, 1))
        client.say(f"SHOOT {{Target {enemy.text('Id')}}}", "PING")
        said = play_on(client)
    game.result(PATIENCE)
    first = next(at for at, each in enumerate(said) if each.kind == "PRJ")
    bolt, tick = said[first], round(60 * of("BEG", said[:first])[-1].number("Time"))
    # It moves 5 a tick, from the tick after it was fired. A batch at a tick comes before that is played.
    flown = 5 * (tick - 1 - int(bolt.text("Id").split("_")[1]))
    assert bolt.vector("Location")[0] - bolt.vector("Origin")[0] == pytest.approx(flown * SCALE, abs=0.1)


def test_traces_and_paths_know_the_walls():
    scenario, players = duel(1, level__walls=[[[200, 300], [200, 700]]])
    port, game = hosted(scenario, **players)
    behind = f"{300 * SCALE},{500 * SCALE},0"
    with Peer(port) as client:
        client.join()
        client.say(
            f"TRACE {{Id a}} {{To {behind}}}",
            "FTRACE {Id b} {To 0,0,0}",
            f"GETPATH {{Id c}} {{Location {behind}}}",
        )
        said = client.until("EPTH")
    assert of("TRC", said)[0].vector("HitLocation") == (200 * SCALE, 500 * SCALE, 0)
    assert not of("FTR", said)[0].flag("Result")
    assert max(abs(each.vector("Location")[1] / SCALE - 500) for each in of("IPTH", said)) > 200
    game.result(PATIENCE)


def test_chat_reaches_whom_it_is_for_and_a_full_team_is_refused():
    scenario, players = duel(1)
    port, game = hosted(scenario, clients=2, **players)
    with Peer(port) as blue, Peer(port) as watcher, Peer(port) as late:
        blue.join("{Team 0}")
        late.say("READY", "INIT {Team 0}")
        assert late.until("EHS")
        assert late.next().flag("ServerFull")
        watcher.join("{Name Op} {Spectator True}")
        watcher.say("MESSAGE {Text a} {TeamIndex 1}", "MESSAGE {Text b}", "MESSAGE {Text c} {Id Bot0}")
        watcher.say("MESSAGE {Text d} {Global true}")
        heard = [(each.kind, each.text("Text")) for each in blue.until("VMS") if "Text" in each]
        assert heard == [("VMT", "b"), ("VMT", "Private:c"), ("VMS", "d")]
        with Peer(port) as red:
            red.join("{Team 1}")
    game.result(PATIENCE)


def test_garbage_floods_and_stalls_harm_only_their_senders(monkeypatch, caplog):
    monkeypatch.setattr(server, "PATIENCE_SECONDS", 2.0)
    scenario, players = duel(5, agents=3)
    port, game = hosted(scenario, **players)
    with ExitStack() as stack, caplog.at_level(logging.WARNING):
        good, stalled, babbler = (stack.enter_context(Peer(port)) for _ in range(3))
        good.join("{Name good}")
        stalled.join("{Name stalled}")
        babbler.say("READY")
        babbler.until("EHS")
        browser = stack.enter_context(Peer(port))
        browser.say("POST / HTTP/1.1", "READY", "INIT")
        assert {getattr(browser.next(), "kind", None), browser.next()} <= {"HELLO_BOT", None}
        crowd = [stack.enter_context(Peer(port)) for _ in range(tcp.MOST_LINKS)]
        assert [getattr(crowd[0].next(), "kind", None), crowd[0].next()][-1] is None
        babbler.say(
            "INIT {Name babbler}",
            "MOVE {FirstLocation nan,1e999}",
            "SHOOT {Location 1}",
            "DODGE",
            "\x00{{",
            "PING",
        )
        babbler.until("PONG")
        with suppress(ConnectionError):
            babbler.say("A" * (MOST_LINE_BYTES + 1))
        assert len(of("END", play_on(good))) == 20
    assert game.result(PATIENCE).outcome["ticks"][0] == 300
    gone = {record.args[0]: record.args[1] for record in caplog.records if "is gone" in record.msg}
    assert gone.keys() == {"stalled", "babbler"}
    assert ("no PING" in gone["stalled"], "longer than" in gone["babbler"]) == (True, True)


def test_a_link_that_is_not_read_is_dropped_before_it_fills_memory():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        link = tcp.Link(ours, LineReader())
        link.send(bytes(2 * tcp.MOST_UNSENT_BYTES), is_shared=True)
        link.send(bytes(tcp.MOST_UNSENT_BYTES))
        link.flush()
        assert link.is_open
        link.send(b".")
        assert "does not read" in link.closed_because


def test_in_real_time_it_waits_for_nobody_and_a_password_guards_it():
    scenario, players = duel(0.5)
    port, game = hosted(scenario, lockstep=False, password="open sesame", **players)
    with Peer(port) as wrong, Peer(port) as client:
        wrong.say("READY", "PASSWORD {Password open}", "INIT")
        assert [each.kind for each in iter(wrong.next, None)][-1] == "PASSWDWRONG"
        client.say("READY", "PASSWORD {Password open sesame}", "INIT")
        assert [each.number("Time") for each in of("END", client.until("FIN"))] == [0, 0.25]
    assert game.result(PATIENCE).outcome.draws == 1


def test_another_address_is_refused_without_a_secret(monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("it listened"))
    with pytest.raises(fireteam.InputError, match="needs a password"):
        fireteam.serve("juggernaut", port=0, listen="0.0.0.0")
    with pytest.raises(fireteam.InputError, match="needs a secret"):
        fireteam.run_bot("juggernaut", "influence", listen="0.0.0.0")


def test_with_no_client_it_plays_the_engines_own_game():
    served = fireteam.serve("juggernaut", port=0, clients=0, lockstep=True, seed=4)
    assert served.outcome.digest == fireteam.watch("juggernaut", "desirability", seed=4).outcome.digest
