"""What the page of live play tells, and how a game is restarted and ended there."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import fireteam
from tests.support import BLASTER, RAILGUN, squad
from tests.viewer.test_play import PATIENCE, duel

DOOMED = {"enemy__health": 1, "squad__view_distance": 1000}
ARMED = {"enemy__loadout": {"blaster": 9, "railgun": 9}, "squad__view_distance": 0, "squad__hearing": 0}


@pytest.fixture
def sit(visit):
    with ExitStack() as stack:

        def start(**changes):
            fight = stack.enter_context(fireteam.play(duel(**changes), squad("wait")))
            page = visit(fight.url)
            page.set_default_timeout(1000 * PATIENCE)
            heading(page, "Ready?")
            return page, fight

        yield start


def heading(page, text):
    page.get_by_role("heading", name=text).wait_for()


def wait_for(page, condition):
    own = "const { view } = document.querySelector('.fight').fight ?? {}, own = view?.bots.at(-1)"
    page.wait_for_function(f"() => {{ {own}; return view && {condition}; }}")


def test_it_tells_the_goal_the_standing_and_who_killed_you(sit):
    page, _ = sit(agents=2, **DOOMED)
    expect(page.locator(".aim")).to_contain_text("Kill every enemy. After 83.3 seconds, the game is a draw.")
    expect(page.locator(".scores b")).to_have_text(["2 alive", "1 alive"])
    page.keyboard.press("Space")
    heading(page, "The squad wins")
    expect(page.locator(".scores b")).to_have_text(["2 alive", "0 alive"])
    expect(page.locator("[data-part=cause]")).to_contain_text("You were killed by squad")
    expect(page.locator("[data-part=cause]")).to_contain_text("from the front.")
    page.get_by_role("link", name="See how").click()
    expect(page.locator(".death")).to_contain_text("with the blaster")


def test_a_death_is_told_while_the_game_goes_on(sit):
    page, _ = sit(game__end="time", game__respawn=60, **DOOMED)
    page.keyboard.press("Space")
    wait_for(page, "view.death")
    expect(page.get_by_role("status")).to_have_text(
        "You were killed by squad with the blaster, from the front."
    )


def test_a_draw_has_its_reason_and_a_late_shot_does_not_land_on_play_again(sit):
    page, _ = sit(game__time_limit=0.2)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.keyboard.press("Space")
    heading(page, "A draw")
    expect(page.locator("[data-part=message]")).to_have_text("Time ran out with both sides still standing.")
    box = page.locator("[data-do=again]").bounding_box()
    page.evaluate("() => { const { fight } = document.querySelector('.fight'); fight.sent = ''; }")

    def has_asked_after(milliseconds):
        page.clock.run_for(milliseconds)
        page.mouse.click(box["x"] + 9, box["y"] + 9)
        return "again" in page.locator(".fight").evaluate("({ fight }) => fight.sent")

    assert [has_asked_after(pause) for pause in (0, 600, 600, 1000)] == [False, False, False, True]
    heading(page, "Ready?")


def test_a_game_is_restarted_or_ended_from_the_page(sit):
    page, fight = sit(**ARMED)

    def play_a_little():
        page.get_by_role("button", name="Play", exact=True).click()
        wait_for(page, "view.tick > 5")
        page.get_by_role("button", name="Pause").click()
        heading(page, "Paused")

    expect(page.get_by_role("button", name="Restart")).to_be_hidden()
    play_a_little()
    page.get_by_role("button", name="Restart").press("Space")
    heading(page, "Ready?")
    play_a_little()
    page.get_by_role("button", name="End the game").click()
    heading(page, "You ended the game")
    page.get_by_role("link", name="Watch the replay").click()
    expect(page.locator(".fight-log")).to_contain_text("ended early, and has no result")
    expect(page.locator(".where")).to_contain_text("seed 0")
    assert fight.replay is None
    page.get_by_role("link", name="Back to the fight").click()
    page.get_by_role("button", name="Play again").click()
    heading(page, "Ready?")


def test_a_reload_keeps_the_weapon_in_hand(sit):
    page, _ = sit(**ARMED)
    page.keyboard.press("Space")
    for weapon in (BLASTER, RAILGUN):
        page.keyboard.press(str(weapon + 1))
        wait_for(page, f"own.weapon === {weapon}")
    page.reload()
    page.get_by_role("button", name="Play", exact=True).click()
    page.keyboard.down("w")
    wait_for(page, "own.y < 495")
    expect(page.locator(".weapons .held")).to_contain_text("railgun")


def test_a_game_is_played_by_touch_on_a_phone(sit):
    page, _ = sit(**ARMED)
    page.set_viewport_size({"width": 390, "height": 800})
    screen = page.context.new_cdp_session(page)

    def touch(kind, *points):
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    page.get_by_role("button", name="Play", exact=True).click()
    wait_for(page, "view.phase === 'playing'")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("button", name="railgun").click()
    touch("touchStart", (60, 500))
    touch("touchMove", (60, 440))
    touch("touchStart", (60, 440), (300, 200))
    wait_for(page, f"own.y < 490 && view.rounds[{RAILGUN}] < 9")
