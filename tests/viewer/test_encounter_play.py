import pytest
from playwright.sync_api import expect

import fireteam
from fireteam.match.person import Hands
from fireteam.match.recording import Recorder
from fireteam.viewer.fog import Fog
from tests.viewer.encounters import FUSE_TICKS, GRENADE, GUN, box, tactics, yard
from tests.viewer.test_play import PATIENCE, hold, seated

SIGHTED = {"enemy__view_distance": 1000}
QUIET = "wait holding_fire"


class Sitting:
    """The person is at (900, 500), and faces the squad's one bot."""

    def __init__(self, text=QUIET, **changes):
        scenario = yard(**SIGHTED | changes)
        self.game, self.person = seated(scenario, tactics(text, scenario))
        self.recorder, self.fog = Recorder(self.game), Fog(self.person)

    def view_after(self, ticks, **hands):
        for _ in range(ticks):
            self.person.hold(Hands(**hands))
            self.fog.witness(self.recorder.step())
        return self.fog.view()


def seen(view):
    return [bot["index"] for bot in view["bots"]]


def test_an_enemy_who_ducks_is_seen_only_from_a_flank_or_from_close_by():
    sitting = Sitting("wait crouched, holding_fire")
    assert seen(sitting.view_after(1)) == [1]
    for x, y, facing in ((100, 900, (0, -1)), (170, 500, (-1, 0))):
        sitting.game.place(1, x, y, facing)
        view = sitting.view_after(1)
        assert (seen(view), view["bots"][0]["isCrouched"]) == ([0, 1], True)


def test_a_person_who_ducks_neither_sees_over_cover_nor_is_seen():
    sitting = Sitting()
    for crouch in (False, True, False):
        view = sitting.view_after(30, crouch=crouch)
        assert (0 in seen(view), sitting.game.contact(0, 1).in_view) == (not crouch, not crouch)
        assert view["bots"][-1]["isCrouched"] == crouch


def test_a_beam_does_not_give_away_one_who_ducks():
    """It has its side to the person, and fires along its cover at a third bot."""

    def beams(goal):
        sitting = Sitting(goal, enemies=2, squad__field_of_view=90)
        sitting.game.place(0, 100, 500, (0, 1)).place(1, 900, 500, (-1, 0)).place(2, 100, 900)
        view = sitting.view_after(30)
        assert sitting.game.damage_to(2) > 0
        return [beam for beam in view["beams"] if beam["shooter"] == 0]

    assert (bool(beams("wait")), beams("wait crouched")) == (True, [])


def test_a_reload_fills_the_magazine_and_takes_its_time():
    """Two shots make the gun next ready on tick 12, and the reload takes 60 more."""
    sitting = Sitting()
    assert sitting.view_after(7, fire=True)["magazines"][GUN] == {"left": 3, "reloadTicks": 0}
    view = sitting.view_after(1, reload=True)
    assert (view["magazines"][GUN], view["bots"][-1]["isReloading"]) == ({"left": 5, "reloadTicks": 64}, True)
    assert sitting.view_after(64, fire=True)["rounds"][GUN] == 10
    assert sitting.view_after(1, fire=True)["rounds"][GUN] == 9


def test_a_throw_turns_to_the_pointer_and_goes_back_to_the_gun():
    sitting = Sitting()
    view = sitting.view_after(70, aim=(900, 200), throw=True)
    (grenade,) = view["grenades"]
    assert (grenade["x"], grenade["y"]) == pytest.approx((900, 200))
    assert (view["rounds"][GRENADE], view["rounds"][GUN], view["bots"][-1]["weapon"]) == (1, 12, GUN)
    view = sitting.view_after(FUSE_TICKS - 60, aim=(900, 200))
    assert (view["grenades"], view["beams"], [burst["radius"] for burst in view["bursts"]]) == ([], [], [50])


def test_a_throw_with_no_aim_is_not_dropped_underfoot():
    assert Sitting().view_after(60, throw=True)["grenades"][0]["x"] < 10


def test_an_empty_gun_does_not_give_way_to_a_grenade():
    game, person = seated(yard(enemy__loadout={"gun": 1, "grenade": 2}))
    hold(person, 60, fire=True)
    assert (game.body(1).rounds[GUN], game.body(1).rounds[GRENADE]) == (0, 2)


@pytest.mark.parametrize(("x", "is_shown"), [(900, True), (800, False)])
def test_a_grenade_out_of_view_is_sent_only_if_it_is_near(x, is_shown):
    """It lands where the person stood, who has stepped aside and looks away. The blast reaches 58."""
    sitting = Sitting(f"if time < 0.5:\n    throw\nelse:\n    {QUIET}", enemy__field_of_view=60)
    sitting.view_after(30)
    sitting.game.place(1, x, 550, (0, 1))
    assert bool(sitting.view_after(40)["grenades"]) == is_shown
    assert bool(sitting.view_after(FUSE_TICKS)["bursts"]) == is_shown


@pytest.mark.parametrize(
    ("x", "facing", "hearing", "is_heard"),
    [(900, -1, 0, True), (900, 1, 1, False), (330, 1, 1, True), (350, 1, 1, False), (330, 1, 0, False)],
)
def test_a_bark_is_sent_once_if_it_is_in_view_or_within_earshot(x, facing, hearing, is_heard):
    sitting = Sitting(f'say "Hello"\n{QUIET}', enemy__hearing=hearing)
    sitting.game.place(1, x, 500, (facing, 0))
    assert sitting.view_after(40)["barks"] == [{"bot": 0, "text": "Hello", "x": 100, "y": 500}] * is_heard
    assert sitting.view_after(40)["barks"] == []


def test_the_keys_crouch_reload_and_throw(visit):
    cover = [box(865, 470, 885, 530)]
    scenario = yard(
        game__time_limit=600,
        level__cover=cover,
        weapons__gun__reload_time=600,
        weapons__gun__shots_per_second=0.1,
        **SIGHTED,
    )
    with fireteam.play(scenario, tactics(QUIET, scenario)) as fight:
        page = visit(fight.url)
        page.set_default_timeout(1000 * PATIENCE)

        def wait_for(condition):
            page.wait_for_function(
                f"() => (({{ view }}) => {condition})(document.querySelector('.fight').fight)"
            )

        gun, grenades = (page.locator(".weapons b").nth(weapon) for weapon in (GUN, GRENADE))
        expect(page.locator(".for-keys dt")).to_contain_text(["C", "R", "G"])
        page.keyboard.press("Space")
        expect(gun).to_have_text("5 / 7")
        page.keyboard.press("c")
        wait_for("view.bots.length === 1")
        page.reload()
        page.get_by_role("button", name="Play", exact=True).click()
        wait_for("view?.phase === 'playing'")
        across, down = page.locator(".fight").evaluate(
            "({ fight }) => fight.renderer.camera.toScreen(900, 300)"
        )
        stage = page.locator(".stage canvas").bounding_box()
        page.mouse.move(stage["x"] + across, stage["y"] + down)
        page.mouse.down()
        wait_for(f"view.rounds[{GUN}] < 12")
        page.mouse.up()
        expect(page.locator(".stance")).to_have_text("Crouched")
        page.keyboard.press("g")
        wait_for(f"view.rounds[{GRENADE}] === 1 && view.bots.at(-1).weapon === {GUN}")
        expect(grenades).to_have_text("1")
        expect(gun).to_have_text("4 / 7")
        page.keyboard.press("r")
        expect(gun).to_contain_text("reloading")
        page.keyboard.press("c")
        wait_for("!view.bots.at(-1).isCrouched")
