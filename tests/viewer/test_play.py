import http.client
import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from socket import create_connection
from urllib.parse import urlsplit

import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import fireteam
from fireteam.match.person import Hands, Person
from fireteam.match.recording import Recorder
from fireteam.viewer.fog import Fog
from tests.support import BLASTER, FIRETEAM, RAILGUN, Game, firing_range, heed_ctrl_c, maze, squad

PATIENCE = 20

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")


def duel(**changes):
    """The person starts at (900, 500), facing an agent that stands still 800 away."""
    return firing_range(**{"enemy__view_distance": 1000, **changes})


def seated(scenario, first="wait"):
    game = Game(scenario, first)
    person = Person(game, scenario.own_side.count)
    game.start(0)
    return game, person


def hold(person, ticks, **hands):
    for _ in range(ticks):
        person.hold(Hands(**hands))
        person.session.step(1)


@pytest.fixture
def fight():
    with fireteam.play(duel(squad__health=20), squad("wait")) as started:
        yield started


def join(url, origin=None):
    address = url.removesuffix("/")
    return connect(f"{address.replace('http', 'ws')}/socket", origin=origin or address, proxy=None)


def view_where(socket, condition):
    while not condition(view := json.loads(socket.recv(PATIENCE))):
        pass
    return view


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        view_where(socket, lambda _: False)
    return closed.value.rcvd.code


def test_a_person_has_the_bots_own_speed_and_rate_of_fire():
    game, person = seated(duel())
    hold(person, 120, move=(0, -5), aim=(900, 0), fire=True, weapon=RAILGUN)
    assert game.position(1) == pytest.approx((900, 500 - 119), abs=0.1)
    assert game.world.tallies[RAILGUN].shots == 2


def test_a_person_cannot_take_up_a_weapon_that_they_lack():
    game, person = seated(duel())
    hold(person, 30, fire=True, weapon=BLASTER, mode=1)
    assert (game.body(1).weapon, game.damage_to(0)) == (RAILGUN, 10)


def test_nothing_that_the_bot_cannot_sense_is_sent():
    grid = "#########\n#1.s#...#\n#...#..2#\n#.......#\n#########"

    def views(action):
        scenario = maze(grid, enemy__view_distance=1000, level__items=[{"kind": "health", "at": [60, 36]}])
        game, person = seated(scenario, action)
        recorder, fog = Recorder(game.place(1, 156, 36, (-1, 0))), Fog(person)
        for _ in range(30):
            person.hold(Hands())
            fog.witness(recorder.step())
        return game.position(0), fog.view()

    (here, still), (there, moving) = views("wait"), views("move_to map_center")
    assert here != there
    assert still == moving
    assert ([bot["index"] for bot in still["bots"]], still["items"]) == ([1], [])


def test_a_bot_that_leaves_the_view_is_only_remembered():
    game, person = seated(duel(), "move_to map_center")
    fog = Fog(person)
    hold(person, 1)
    assert len(fog.view()["bots"]) == 2
    hold(person, 60, aim=(1000, 500))
    view = fog.view()
    assert (len(view["bots"]), view["ghosts"][0]["x"], game.body(0).x > 150) == (1, 100, True)


def test_a_beam_does_not_give_away_an_unseen_bot_that_it_hits():
    def beam_ends(agent_at):
        game, person = seated(duel(enemy__view_distance=100))
        recorder, fog = Recorder(game.place(0, agent_at, 500, (1, 0))), Fog(person)
        for _ in range(30):
            person.hold(Hands(aim=(0, 500), fire=True, weapon=RAILGUN))
            fog.witness(recorder.step())
        assert game.damage_to(0) > 0
        return [beam["toX"] for beam in fog.view()["beams"]]

    assert beam_ends(200) == beam_ends(600) == [pytest.approx(805, abs=10)]


def test_a_failing_callback_is_logged_and_the_game_still_ends(caplog):
    def fail(_):
        raise OSError("The disk is full.")

    scenario = fireteam.load_scenario("juggernaut", settings={"game.time_limit": 0.2})
    with fireteam.play(scenario, "desirability", on_game=fail) as fight, join(fight.url) as socket:
        socket.send('{"do": "resume"}')
        assert view_where(socket, lambda view: view["phase"] == "over")["result"] == "draw"
    assert "The disk is full." in caplog.text


def test_a_game_by_key_and_mouse_ends_in_its_replay(visit, fight):
    page = visit(fight.url)

    def ask(expression):
        return page.locator(".fight").evaluate(f"({{ fight }}) => {expression}")

    expect(page.get_by_role("heading", name="Ready?")).to_be_visible()
    page.keyboard.press("Space")
    page.keyboard.down("w")
    page.wait_for_function("() => document.querySelector('.fight').fight.view.bots.at(-1).y < 480")
    page.keyboard.up("w")
    page.reload()
    page.get_by_role("button", name="Play", exact=True).click()
    assert ask("fight.view.bots.at(-1).y") < 480
    across, down = ask("fight.renderer.camera.toScreen(100, 500)")
    box = page.locator(".stage canvas").bounding_box()
    page.mouse.move(box["x"] + across, box["y"] + down)
    page.mouse.down()
    expect(page.locator("[data-part=dealt]")).to_have_text("20", timeout=1000 * PATIENCE)
    expect(page.get_by_role("heading", name="You win")).to_be_visible()
    page.mouse.up()
    page.get_by_role("link", name="Watch the replay").click()
    page.locator(".roster button").first.click()
    expect(page.locator(".listing .taken")).to_have_text("wait")
    assert fight.replay.outcome.losses == 1
    page.get_by_role("link", name="Back to the fight").click()
    page.get_by_role("button", name="Play again").click()
    expect(page.get_by_role("heading", name="Ready?")).to_be_visible()


def test_the_game_waits_for_a_closed_tab_and_the_newest_tab_has_the_controls(fight):
    with join(fight.url) as first:
        first.send('{"do": "resume"}')
        view_where(first, lambda view: view["tick"] > 5)
    with join(fight.url) as second:
        waiting = view_where(second, bool)
        with join(fight.url) as third:
            assert view_where(third, bool) == waiting
            assert (waiting["phase"], waiting["tick"] > 5, close_code(second)) == ("paused", True, 4000)


@pytest.mark.parametrize(
    ("messages", "code"),
    [
        (["{"], 1008),
        ([b"\xff"], 1008),
        (['{"do": "steer", "aim": [NaN, 0]}'], 1008),
        (['{"do": "steer", "weapon": 8}'], 1008),
        (['{"do": "steer"}' + " " * 600], 1009),
        (['{"do": "pause"}'] * 400, 1008),
    ],
)
def test_a_bad_client_is_dropped_and_the_server_goes_on(fight, messages, code):
    with join(fight.url) as socket:
        try:
            for message in messages:
                socket.send(message)
        except ConnectionClosed:
            pass
        assert close_code(socket) == code
    with join(fight.url) as socket:
        assert view_where(socket, bool)["phase"] == "paused"


def test_other_origins_and_hosts_are_refused(fight):
    with pytest.raises(InvalidStatus, match="403"):
        join(fight.url, origin="http://example.invalid")
    address = urlsplit(fight.url)

    def status(path, host):
        connection = http.client.HTTPConnection(address.hostname, address.port)
        connection.request("GET", path, headers={"Host": f"{host}:{address.port}"})
        with connection.getresponse() as response:
            connection.close()
            return response.status

    assert address.hostname == "127.0.0.1"
    assert [status("/", "localhost"), status("/", "example.invalid")] == [200, 403]
    assert [status("/socket", "localhost"), status("/replay", "localhost")] == [403, 404]


def test_a_port_in_use_is_refused(fight):
    with pytest.raises(fireteam.InputError, match="Choose another"):
        fireteam.play("juggernaut", "desirability", port=urlsplit(fight.url).port)


@contextmanager
def sitting(*options, seconds=0.2, command=FIRETEAM):
    """The `play` command, in a process group of its own as in a terminal. Gives it and its address."""
    arguments = "play", "juggernaut", "desirability", "--set", f"game.time_limit={seconds}", "--json"
    with subprocess.Popen(
        [*command, *arguments, *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=heed_ctrl_c,
        start_new_session=True,
    ) as server:
        try:
            yield server, json.loads(server.stdout.readline())["url"]
        finally:
            server.kill()


def press_ctrl_c(server):
    os.killpg(server.pid, signal.SIGINT)


def assert_ends_cleanly(server):
    errors = server.communicate(timeout=PATIENCE)[1]
    assert (server.returncode, "Traceback" in errors) == (0, False), errors


@needs_signals
def test_the_command_keeps_each_game_and_those_of_earlier_sittings(tmp_path):
    for seed, games in ((10, 2), (20, 1)):
        with (
            sitting("--out", tmp_path / "game.html", "--seed", str(seed)) as (server, url),
            join(url) as socket,
        ):
            for _ in range(games):
                socket.send('{"do": "resume"}')
                assert view_where(socket, lambda view: view["phase"] == "over")["result"] == "draw"
                socket.send('{"do": "again"}')
                view_where(socket, lambda view: view["phase"] == "paused")
            press_ctrl_c(server)
            assert_ends_cleanly(server)
    seeds = {
        path.name: re.findall(r'"seed": ?"?(\d+)', path.read_text("utf-8")) for path in tmp_path.iterdir()
    }
    assert seeds == {"game.html": ["10"], "game-2.html": ["11"], "game-3.html": ["20"]}


@needs_signals
def test_ctrl_c_in_mid_game_waits_for_no_browser(tmp_path):
    """With its limit on a silent connection lifted, a server that waits for one never ends."""
    patient = (
        "from websockets.sync.server import serve; serve.__kwdefaults__['open_timeout'] = None;"
        "from fireteam.cli.app import main; main()"
    )
    options = {"seconds": 600, "command": (sys.executable, "-c", patient)}
    with (
        sitting("--out", tmp_path / "game.html", **options) as (server, url),
        create_connection(("127.0.0.1", urlsplit(url).port)),  # A browser opens spare ones like this.
        join(url) as socket,
    ):
        socket.send('{"do": "resume"}')
        view_where(socket, lambda view: view["phase"] == "playing")
        press_ctrl_c(server)
        assert_ends_cleanly(server)
    assert not list(tmp_path.iterdir())


@needs_signals
def test_a_game_that_has_ended_is_written_whole_however_often_ctrl_c_comes(tmp_path):
    """A GIF takes seconds to make, and needs a browser that Ctrl-C must not reach."""
    with sitting("--out", tmp_path / "game.gif") as (server, url), join(url) as socket:
        socket.send('{"do": "resume"}')
        next(line for line in server.stderr if line.startswith("Game 0 is a draw"))
        while server.poll() is None and not psutil.Process(server.pid).children():
            time.sleep(0.01)
        for _ in range(2):
            press_ctrl_c(server)
            time.sleep(0.1)
        assert_ends_cleanly(server)
    with Image.open(tmp_path / "game.gif") as picture:
        assert picture.n_frames > 1
