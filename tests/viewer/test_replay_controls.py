"""Working a replay by its address, keys, wheel and touch, by itself and in a report."""

import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import fireteam
from tests.support import EXAMPLE
from tests.viewer.test_replay_page import ask

PHONE = {"width": 390, "height": 800}
BLUE = (143, 211, 255)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("pages")
    fireteam.evolve("juggernaut", out=out, population=8, generations=1, games=1, test_games=2)
    fireteam.watch("juggernaut", EXAMPLE).save(out / "replay.html")
    fireteam.watch("guards", EXAMPLE.with_name("guards.squad")).save(out / "guards.html")
    return out


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def camera(page):
    return ask(page, "['x', 'y', 'zoom'].map((name) => replay.renderer.camera[name])")


@pytest.mark.parametrize("name", ["replay.html", "report.html"])
def test_a_reload_returns_to_the_moment_and_the_bot(visit, folder, name):
    page = visit(folder / name)
    assert "#" not in page.url
    page.get_by_label("Tick", exact=True).fill("101")
    page.locator(".roster button").nth(2).click()
    expect(page).to_have_url(re.compile(r"#t=1\.68&bot=3$"))
    page.emulate_media(reduced_motion="no-preference")
    page.reload()
    page.locator("body[data-ready]").wait_for()
    assert ask(page, "[replay.tick, replay.selected, replay.isPlaying]") == [101, 2, False]
    expect(page.locator(".view")).to_be_in_viewport()


def test_an_address_that_is_edited_is_followed_as_far_as_it_makes_sense(visit, folder):
    page = visit(folder / "replay.html")
    last = ask(page, "replay.recording.lastTick")
    for fragment, tick, bot in (
        ("t=2&bot=6", 120, 5),
        ("t=1e9&bot=7", last, None),
        ("t=soon&bot=1.5", 0, None),
    ):
        page.evaluate("fragment => { location.hash = fragment; }", fragment)
        expect(page.locator("[data-part=tick]")).to_have_text(f"tick {tick}")
        assert ask(page, "replay.selected") == bot


def test_a_page_begins_at_its_start(visit, tmp_path):
    replay = fireteam.watch("juggernaut", EXAMPLE)
    replay.save(tmp_path / "late.html", start=2.5)
    assert ask(visit(tmp_path / "late.html"), "replay.tick") == 150
    with pytest.raises(fireteam.InputError, match="start must be from 0"):
        replay.save(tmp_path / "late.html", start=999)


@pytest.mark.parametrize("name", ["replay.html", "guards.html", "report.html"])
def test_the_player_fits_a_phone(visit, folder, name):
    page = visit(folder / name)
    page.set_viewport_size(PHONE)
    page.get_by_label("Tick", exact=True).fill("60")
    frame = page.locator(".replay").bounding_box()
    assert frame["x"] + frame["width"] <= PHONE["width"]
    for part in page.locator(".time, [data-part=gif], .tools label, .side, .panel-tabs button").all():
        box = part.bounding_box()
        assert frame["x"] <= box["x"] <= box["x"] + box["width"] <= frame["x"] + frame["width"]
        assert box["y"] + box["height"] <= frame["y"] + frame["height"]
    assert page.locator(".time").evaluate("time => time.scrollWidth <= time.clientWidth")
    for bot in page.locator(".roster button").all():
        role, health, label = (bot.locator(part).bounding_box() for part in (".role", ".health", ".name"))
        assert role["x"] + role["width"] <= health["x"]
        assert label["y"] + label["height"] <= role["y"] + 1
    page.get_by_role("button", name="Log", exact=True).click()
    expect(page.locator(".fight-log")).to_be_visible()


def test_space_works_a_focused_control_but_plays_after_a_click(visit, folder):
    page = visit(folder / "replay.html")
    page.get_by_label("Radio").focus()
    press(page, "Space")
    page.get_by_label("Zoom in").focus()
    press(page, "Space")
    assert ask(page, "[replay.layers.has('radio'), replay.renderer.camera.zoom, replay.isPlaying]") == [
        True,
        1.5,
        False,
    ]
    page.get_by_label("Zoom in").click()
    press(page, "Space")
    assert ask(page, "[replay.renderer.camera.zoom, replay.isPlaying]") == [2.25, True]


def test_keys_pan(visit, folder):
    page = visit(folder / "guards.html")
    press(page, "+ + +")
    (x, y, _), layers = camera(page), ask(page, "[...replay.layers]")
    press(page, "Shift+A Shift+S")
    assert np.sign(np.subtract(camera(page)[:2], [x, y])).tolist() == [-1, 1]
    press(page, "Shift+D Shift+W")
    assert (camera(page)[:2], ask(page, "[...replay.layers]")) == (pytest.approx([x, y]), layers)


def test_in_a_report_the_wheel_scrolls_and_the_focus_shows(visit, folder):
    page = visit(folder / "report.html")
    player = page.locator(".replay")
    expect(player).to_have_css("outline-style", "none")
    page.locator(".view canvas").click()
    expect(player).to_have_css("outline-style", "solid")
    page.keyboard.down("Control")
    page.mouse.wheel(0, -200)
    page.keyboard.up("Control")
    expect(page.locator(".zoomed")).to_have_count(1)
    zoom, top = camera(page)[2], page.evaluate("scrollY")
    page.mouse.wheel(0, -200)
    page.wait_for_function("top => scrollY < top", arg=top)
    assert camera(page)[2] == zoom


def test_two_fingers_zoom(visit, folder):
    page = visit(folder / "replay.html")
    screen = page.context.new_cdp_session(page)
    for kind, gap in (("touchStart", 40), ("touchMove", 80), ("touchMove", 120)):
        points = [{"x": 600 + way * gap, "y": 300} for way in (-1, 1)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert camera(page)[2] == pytest.approx(3)


@pytest.mark.parametrize("name", ["replay.html", "report.html"])
def test_the_keys_work_after_a_gif(visit, folder, name):
    page = visit(folder / name)
    page.locator("[data-part=gif]").focus()
    press(page, "End ArrowLeft")
    with page.expect_download():
        press(page, "Enter")
    page.evaluate("async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame); }")
    expect(page.locator("[data-part=gif]")).to_be_focused()
    press(page, "Home .")
    assert ask(page, "replay.tick") == 1


def test_a_gif_is_zoomed_and_follows_as_the_page_does(visit, tmp_path):
    scenario = fireteam.load_scenario("juggernaut", settings={"game.time_limit": 4})
    fireteam.watch(scenario, EXAMPLE).save(tmp_path / "replay.html", start=3)
    page = visit(tmp_path / "replay.html")
    press(page, "] + + + + +")
    with page.expect_download() as download:
        page.get_by_role("button", name="GIF").click()
    with Image.open(download.value.path()) as gif:
        for frame in (0, gif.n_frames - 1):
            gif.seek(frame)
            # Only a body that is large, and in the middle, reaches this far from its number.
            beside_the_middle = gif.width // 2 - 18, (gif.height - 30) // 2
            assert gif.convert("RGB").getpixel(beside_the_middle) == pytest.approx(BLUE, abs=20)
