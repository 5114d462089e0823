"""What a replay's page tells by itself: deaths, the log, symbols and endings."""

import pytest
from playwright.sync_api import expect

import fireteam
from fireteam.match.policies import Policy
from fireteam.match.recording import Recorder
from fireteam.viewer.deaths import recorded_deaths
from fireteam.viewer.verdicts import ending_text, goal_text
from tests.support import EXAMPLE, Game, firing_range
from tests.viewer.encounters import tactics, yard
from tests.viewer.test_encounter_replays import BLIND, PLAYS, picture
from tests.viewer.test_replay_page import ask, short_match

SIGHTED = {"enemy__view_distance": 1000}


@pytest.fixture
def show(visit, tmp_path):
    def page_of(scenario, first, against="wait"):
        first, against = (
            tactics(each, scenario) if isinstance(each, str) and each.split(":")[0] != "command" else each
            for each in (first, against)
        )
        fireteam.watch(scenario, first, against=against).save(tmp_path / "replay.html")
        return visit(tmp_path / "replay.html")

    return page_of


def log_of(page):
    return page.locator(".fight-log li span").all_inner_texts()


def test_a_deaths_mark_pauses_and_the_panel_tells_who_how_and_the_last_decision(show):
    goes_on = {"game__end": "time", "game__respawn": 60, "game__time_limit": 30}
    page = show(firing_range(**goes_on, **SIGHTED, **BLIND), "if health < 25:\n    explore\nelse:\n    wait")
    page.keyboard.press("Space")
    page.locator(".mark.kill").click()
    page.locator(".roster button").first.click()
    death, (victim, killer) = ask(page, "replay.recording.data.kills[0]"), ask(page, "replay.scene.bots")
    assert ask(page, "[replay.isPlaying, replay.tick]") == [False, death["tick"]]
    reach = abs(complex(victim["x"] - killer["x"], victim["y"] - killer["y"]))
    account = page.locator(".death")
    expect(account).to_contain_text("by enemy with the railgun, from ")
    expect(account).to_contain_text(f"at a range of {reach:.0f}.")
    expect(account).to_contain_text("It did not know where enemy was.")
    expect(account).to_contain_text("Damage in this life: 50 from enemy.")
    expect(page.locator(".listing .goal.taken")).to_have_text("explore")
    with_arrow = picture(page)
    ask(page, "replay.renderer.draw(replay.scene, { layers: replay.layers, selected: 0 })")
    assert picture(page) != with_arrow


def test_a_bot_that_returns_has_each_of_its_deaths_and_each_can_be_watched(show):
    rules = {"game__end": "time", "game__respawn": 1, "game__time_limit": 8, "squad__health": 20}
    page = show(firing_range(**rules, **SIGHTED, **BLIND), "wait")
    page.locator(".roster button").first.click()
    deaths = ask(page, "replay.recording.data.kills")
    assert page.locator(".fate button").count() == len(deaths) > 1
    page.locator(".fate button").nth(1).click()
    expect(page.locator(".death")).to_contain_text("Damage in this life: 20 from enemy.")
    page.get_by_label("Speed").select_option("16")
    page.get_by_role("button", name="Watch it happen").click()
    expect(page.locator(".death")).to_be_visible()
    expect(page.locator(".replay.playing")).to_have_count(0)
    assert ask(page, "replay.tick") == deaths[1]["tick"]


@pytest.mark.parametrize(
    ("facing", "bearing"), [((1, 0), "the front"), ((0, 1), "the side"), ((-1, 0), "behind")]
)
def test_a_fatal_shot_has_its_bearing(facing, bearing):
    game = Game(firing_range(squad__health=1, **SIGHTED, **BLIND)).place(0, 100, 500, facing)
    (death,) = recorded_deaths(Recorder(game).finish())
    assert (death["shot"]["bearing"], death["shot"]["x"]) == (bearing, 900)


def test_the_log_has_plays_barks_contact_and_deaths_and_its_lines_seek(show):
    page = show(yard(agents=2, enemy__health=25), PLAYS)
    assert log_of(page)[:7] == [
        "squad runs the play early",
        "squad 1 sees enemy",
        "squad 1: “Watching”",
        "squad 2: “Resting”",
        "squad runs the play late",
        "squad 1: “Resting”",
        "squad 2: “Watching”",
    ]
    page.get_by_role("button", name="squad 2: “Watching”").click()
    assert ask(page, "[replay.tick, replay.selected]") == [61, 1]
    expect(page.locator("[aria-current]")).to_contain_text("squad 2: “Watching”")
    page.locator("[aria-current]").focus()
    for key in ("ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "Space"):
        page.keyboard.press(key)
    assert ask(page, "[replay.tick, replay.selected, replay.isPlaying]") == [1, 0, False]
    page.locator("[data-part=filter]").select_option("Plays")
    assert log_of(page) == ["squad runs the play early", "squad runs the play late"]


def test_an_orders_mark_can_be_clicked(show):
    page = show(short_match(), "command:pincer", "command:pincer")
    for lane in ("above", "below"):
        page.keyboard.press("End")
        page.locator(f".mark.order.{lane}").first.click(timeout=5000)
        expect(page.locator("[aria-current]")).to_contain_text("orders pincer")
        assert ask(page, "replay.tick") < 120


def test_a_crowded_mark_is_not_hidden_by_the_next(show):
    rules = {"game__end": "time", "game__respawn": 0.1, "game__time_limit": 120, "squad__health": 1}
    page = show(firing_range(**rules, **SIGHTED, **BLIND), "wait")
    first, second = (page.locator(".mark.kill").nth(place).bounding_box()["x"] for place in (1, 2))
    assert second - first < 10
    page.locator(".mark.kill").nth(1).click(timeout=5000)
    assert ask(page, "replay.tick") == ask(page, "replay.recording.data.kills[1].tick")


def test_the_key_draws_the_symbols_that_the_game_has(show):
    def meanings(page):
        is_drawn = "each => each.getContext('2d').getImageData(0, 0, 112, 88).data.some(Boolean)"
        assert all(page.locator(".symbols canvas").evaluate_all(f"all => all.map({is_drawn})"))
        return " ".join(page.locator(".symbols li").all_inner_texts())

    encounter, teams = meanings(show(yard(agents=2), PLAYS)), meanings(show(short_match(), "command:pincer"))
    for words in ("Low cover", "A grenade", "suppressed", "suspicious", "A bark"):
        assert (words in encounter, words in teams) == (True, False)
    for words in ("health pack", "Armour", "The controller", "team's target"):
        assert (words in encounter, words in teams) == (False, True)


def test_a_policys_panel_names_the_action_that_it_chose(show):
    names, script = ("wait", "move_to map_center", "scan"), [1, 2, 0, 1]
    answers = iter(script)
    policy = Policy((), names, 0.5, lambda *_: next(answers, 0))
    page = show(firing_range(game__time_limit=2, **BLIND), "if armed:\n    wait\nelse:\n    scan", policy)
    page.locator(".roster button").last.click()
    for step, action in enumerate(script):
        page.get_by_label("Tick", exact=True).fill(str(30 * step + 20))
        expect(page.locator(".choice")).to_have_text(f"It chose {names[action]}.")
        expect(page.locator(".roster .role").last).to_have_text(names[action])


ZONE = {"level__zone": [100, 500], "game__zone_radius": 80, **BLIND}
REACH = {"game__end": "reach", "game__reach_time": 1, **ZONE}
TOGETHER = {"squad__health": 1, "enemy__health": 1, "squad__view_distance": 1000, **SIGHTED}


@pytest.mark.parametrize(
    ("rules", "goal", "ending"),
    [
        (BLIND, "Kill every enemy. After 2 seconds, the game is a draw.", "both sides still standing"),
        ({"enemy__health": 1}, "Kill every enemy.", "Nobody is left on the side “enemy”."),
        (TOGETHER, "Kill every enemy.", "fell together, which counts as a win for the side “squad”."),
        (
            {"game__end": "time", "game__respawn": 1, **BLIND},
            "Make the most kills. After",
            "score at 0 to 0.",
        ),
        (
            {"game__end": "score", "game__score_limit": 1, "game__respawn": 1, "enemy__health": 1},
            "Be first to 1 kill.",
            "The side “squad” reached 1 kill.",
        ),
        (
            {"game__end": "zone", "game__score_limit": 1, **ZONE},
            "Hold the yellow ring",
            "held the ring for 1 second.",
        ),
        (
            {"game__defender": "enemy", **REACH},
            "which is a loss.",
            "“squad” stayed in the ring for 1 second.",
        ),
        (
            {"game__defender": "squad", **REACH},
            "Let no enemy stay",
            "ran out, which is a win for the side “squad”.",
        ),
    ],
)
def test_each_way_to_end_has_its_goal_and_its_reason(rules, goal, ending):
    game = Game(yard(game__time_limit=2, level__cover=[], **rules)).run(120)
    assert goal in goal_text(game, 0)
    assert ending in ending_text(game)


def test_the_page_says_what_was_played_for_and_why_it_ended(visit, tmp_path):
    scenario = fireteam.load_scenario("juggernaut", settings={"game.time_limit": 1})
    fireteam.watch(scenario, EXAMPLE).save(tmp_path / "replay.html")
    page = visit(tmp_path / "replay.html")
    expect(page.locator(".fight-log")).to_contain_text("Kill every enemy.")
    page.keyboard.press("End")
    expect(page.locator(".verdict")).to_have_text("A draw. Time ran out with both sides still standing.")
