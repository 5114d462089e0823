"""The main way through each page, in Firefox."""

import os
import shutil

import pytest
from PIL import Image

import fireteam
from tests.support import EXAMPLE, Game, squad
from tests.viewer.firefox import running, until
from tests.viewer.test_play import duel


@pytest.fixture(scope="module")
def browser_of_the_module(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        assert not os.environ.get("FIRETEAM_SKIP_NOTHING"), "Firefox is not installed."
        pytest.skip("needs Firefox")
    with running(program, tmp_path_factory.mktemp("firefox")) as started:
        yield started


@pytest.fixture
def firefox(browser_of_the_module):
    browser_of_the_module.faults.clear()
    yield browser_of_the_module
    assert browser_of_the_module.faults == []


def test_a_replay_shows_the_game_explains_a_death_and_saves_a_gif(firefox, tmp_path):
    scenario = fireteam.load_scenario("juggernaut")
    fireteam.watch(scenario, EXAMPLE).save(tmp_path / "replay.html")
    firefox.open((tmp_path / "replay.html").as_uri())
    firefox.click(".mark.kill")
    tick, victim = firefox.ask("[replay.tick, replay.selected]")
    game = Game(scenario, EXAMPLE, "desirability").run(tick)
    assert firefox.ask("replay.scene.bots.map((bot) => bot.x)") == pytest.approx(game.bodies["x"], abs=1e-3)
    assert not game.bots["alive"][victim]
    where = "replay.renderer.camera.toScreen({}, {})".format(*game.position(3))
    assert firefox.ask(f"replay.renderer.pen.getImageData({where}[0] - 5, {where}[1], 1, 1).data[2]") > 200
    firefox.wait_for(f"location.hash.endsWith('bot={victim + 1}')")
    firefox.reload()
    assert firefox.ask("[replay.tick, replay.selected]") == [tick, victim]
    assert "by enemy with the railgun" in firefox.text(".death")
    firefox.press("End", ",", ",", "=")
    firefox.click("[data-part=gif]")
    saved = firefox.downloads / "replay.gif"
    until(lambda: saved.exists() and saved.read_bytes().endswith(b";"), "the GIF")
    with Image.open(saved) as gif:
        assert gif.n_frames == 2
    firefox.press("Space")
    firefox.wait_for("replay.tick === replay.recording.lastTick")


def test_an_encounters_replay_fits_a_phone(firefox, tmp_path):
    fireteam.watch("guards", EXAMPLE.with_name("guards.squad")).save(tmp_path / "replay.html")
    firefox.open((tmp_path / "replay.html").as_uri(), 390, 800)
    assert firefox.ask("document.documentElement.scrollWidth") <= 390
    assert all(firefox.box(f"[data-part={part}]")["right"] <= 390 for part in ("clock", "gif"))
    firefox.click(".of-kill button")
    assert firefox.text(".death").startswith("Killed at")


def test_a_game_is_played_to_its_replay(firefox):
    with fireteam.play(duel(squad__health=20), squad("wait")) as fight:
        firefox.open(fight.url)
        firefox.wait_for("fight.view")
        firefox.press("Space")
        firefox.wait_for("fight.view.phase === 'playing'")
        (across, down), box = (
            firefox.ask("fight.renderer.camera.toScreen(100, 500)"),
            firefox.box(".stage canvas"),
        )
        firefox.mouse(box["x"] + across, box["y"] + down, "Down")
        firefox.wait_for("fight.view.phase === 'over'")
        firefox.mouse(box["x"] + across, box["y"] + down, "Up")
        assert firefox.text(".card h2") == "You win"
        firefox.wait_for("!$('[inert]')")
        firefox.click(".choices a")
        firefox.wait_for("Boolean(replay)")
        assert "squad is killed by enemy" in firefox.text(".fight-log")


def test_a_report_draws_its_maps_and_plays_its_replay(firefox, tmp_path):
    fireteam.evolve("juggernaut", out=tmp_path, population=8, generations=1, games=1, test_games=4)
    firefox.open((tmp_path / "report.html").as_uri())
    colours = "new Set($('[data-heat]').getContext('2d').getImageData(0, 0, 300, 300).data).size"
    firefox.wait_for(f"{colours} > 20")
    firefox.click(".roster button")
    firefox.press("ArrowRight")
    assert firefox.ask("[replay.tick, replay.selected]") == [60, 0]
    assert firefox.text(".replay .goal.taken")
