import math
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import fireteam
from fireteam.bot.intent import GoalKind
from fireteam.brains.command.obedience import Lapse
from fireteam.brains.influence.state import State
from fireteam.level.sight import distance_to_wall
from tests.support import DOORS, EXAMPLE, Game, firing_range, random_squad, squad

NASTY = '</script><b>é"'
GOALS = {"attack": "ATTACK", "explore": "EXPLORE", "wait": "WAIT", "scan": "SCAN", "move_to": "MOVE_TO"}


@pytest.fixture
def watch(visit, tmp_path):
    """A replay's page, and the same game in the engine."""

    def both(scenario, first, against="desirability"):
        scenario = fireteam.load_scenario(scenario)
        fireteam.watch(scenario, first, against=against).save(tmp_path / "replay.html")
        return visit(tmp_path / "replay.html"), Game(scenario, first, against)

    return both


def ask(page, expression):
    return page.locator(".replay").evaluate(f"({{ replay }}) => {expression}")


def seek(page, game, tick):
    page.get_by_label("Tick", exact=True).fill(str(tick))
    game.run(tick - game.tick)


def select(page, bot):
    if ask(page, "replay.selected") != bot:
        page.locator(".roster button").nth(bot).click()


def short_match(**options):
    return fireteam.load_scenario("deathmatch-4v4", settings={"game.score_limit": 10}, **options)


def test_seeking_shows_the_engines_bots_and_items(watch):
    page, game = watch(short_match(map="rooms"), "desirability")
    for tick in (0, 1, 777, 1500, ask(page, "replay.recording.lastTick")):
        seek(page, game, tick)
        scene, bodies = ask(page, "replay.scene"), game.bodies
        for name, error in (("x", 2**-11), ("y", 2**-11), ("health", 0), ("armour", 0), ("weapon", 0)):
            assert [bot[name] for bot in scene["bots"]] == pytest.approx(bodies[name], abs=error, rel=0)
        assert np.cos([bot["facing"] for bot in scene["bots"]]) == pytest.approx(bodies["facing_x"], abs=1e-3)
        shown = list(map(float, page.locator(".roster .health").all_inner_texts()))
        assert shown == pytest.approx(bodies["health"].tolist(), abs=0.06)
        items = game.world.items[: game.world.item_count]
        assert [item["present"] for item in scene["items"]] == [tick >= item.back_tick for item in items]
    assert game.is_over
    assert page.locator(".scores b").all_inner_texts() == list(map(str, game.world.points[:2]))
    assert page.locator(".mark.kill").count() == game.outcome["kills"]


def test_a_bot_is_drawn_where_it_is_and_a_click_there_selects_it(watch):
    page, game = watch("juggernaut", EXAMPLE)
    seek(page, game, 400)
    across, down = ask(page, "replay.renderer.camera.toScreen({}, {})".format(*game.position(3)))
    assert ask(page, f"[...replay.renderer.pen.getImageData({across - 5}, {down}, 1, 1).data]")[2] > 200
    page.locator(".view canvas").click(position={"x": across, "y": down})
    expect(page.locator(".details h2 .name")).to_have_text("rocketeer")


@pytest.mark.parametrize("seed", [None, 1, 2])
def test_the_lit_branch_is_the_one_that_the_engine_took(watch, seed):
    page, game = watch("juggernaut", EXAMPLE if seed is None else random_squad(seed))
    kinds = [*game.scenario.weapons, *[""] * 4, "health"]
    met = set()
    for tick in range(1, min(ask(page, "replay.recording.lastTick"), 1200), 195):
        seek(page, game, tick)
        for bot in np.flatnonzero(game.bots["alive"][:5]).tolist():
            ask(page, f"replay.select({bot})")
            (lit,) = page.locator(".listing .goal.taken").all_text_contents()
            intent, word = game.intent(bot), "explore" if "so it explores" in lit else lit.split()[0]
            assert intent.goal == GoalKind[GOALS.get(word, "GET_ITEM")]
            assert intent.goal != GoalKind.GET_ITEM or word == f"get_{kinds[intent.item_kind]}"
            met.add(word)
    assert len(met) > 2


def test_the_tests_on_the_way_show_their_values(watch):
    tactics = "if health < 20:\n    wait\nelif enemy_known or time > 1:\n    scan\nelse:\n    wait"
    page, game = watch(firing_range(game__time_limit=3), squad(tactics))
    select(page, 0)

    def shown():
        lines = page.locator(".listing li").evaluate_all(
            "lines => lines.map(line => line.classList[1] ?? '')"
        )
        return lines, page.locator(".reading").all_inner_texts()

    seek(page, game, 61)
    assert shown() == (
        ["failed", "", "failed", "", "taken", "taken"],
        ["health = 50", "enemy_known: no", "time = 1"],
    )
    seek(page, game, 76)
    assert shown() == (
        ["failed", "", "taken", "taken", "", ""],
        ["health = 50", "enemy_known: no", "time = 1.25"],
    )


def test_desirability_shows_its_scores_and_its_goal_stack(watch):
    page, game = watch("juggernaut", EXAMPLE)
    game.run(1)
    while game.intent(5).goal != GoalKind.ATTACK:
        assert not game.run(15).is_over
    seek(page, game, game.tick)
    select(page, 5)
    scores = dict(row.split("\t\n\t") for row in page.locator(".bars tr").all_inner_texts())
    assert float(scores["explore"]) == pytest.approx(0.05 * game.match.minds[5].biases.explore, abs=1e-3)
    expect(page.locator(".bars .taken td").first).to_have_text("attack")
    plans = page.locator(".goals li").all_inner_texts()
    assert (len(plans), plans[0].split()[0]) == (game.pilot(5).plan_count, "attack")


def test_a_belief_is_shown_beside_the_truth(watch):
    page, game = watch("juggernaut", EXAMPLE)
    seek(page, game, 601)
    select(page, 2)
    for contact in ask(page, "replay.recording.mindAt(601, 2).contacts"):
        own = game.contact(2, contact["index"])
        assert (contact["known"], contact["inView"]) == (own.known, own.in_view)
        assert not own.known or (contact["x"], contact["y"]) == pytest.approx((own.x, own.y), abs=0.3)
    _, believed, true = page.locator(".beliefs tr").nth(1).locator("td").all_inner_texts()
    assert float(believed.split()[0]) == 250 - game.contact(2, 5).damage
    assert float(true.split(",")[0]) == game.body(5).health


def test_a_member_shows_its_state_order_and_total_influence(watch):
    page, game = watch(short_match(), "command:pincer", "influence")
    seek(page, game, 301)
    select(page, 1)
    influence, order = game.match.minds[1].influence, game.belief(1).order
    state, maneuver, ordered, *_ = page.locator("[data-part=inspector] dd").all_inner_texts()
    assert (influence.state, state.split(",")[0]) == (State.MEMBER, "member")
    assert maneuver == f"pincer: {('form up', 'close')[order.phase]}"
    assert list(map(float, re.findall(r"[\d.]+", ordered)[:2])) == pytest.approx([order.x, order.y], abs=1)
    *terms, total = map(float, page.locator(".bars td:last-child").all_inner_texts())
    assert len(terms) > 2
    assert (total, sum(terms)) == pytest.approx([300 * influence.total] * 2, abs=0.3)
    assert "orders pincer" in page.locator(".mark.order").first.get_attribute("title")
    pictures = set()
    for key in "vpri":
        pictures.add(ask(page, "replay.renderer.canvas.toDataURL()"))
        page.keyboard.press(key)
    assert len(pictures | {ask(page, "replay.renderer.canvas.toDataURL()")}) == 5


def test_a_replay_says_who_leads_and_why_a_bot_has_left_its_order(watch, tmp_path):
    (tmp_path / "team.toml").write_text(
        'brain = "command"\nmaneuver = "pincer"\nagents.2.temperament = "timid"\n'
        "temperaments.timid = { retreat_below = 50, greed = 9 }"
    )
    page, game = watch(short_match(), tmp_path / "team.toml", "influence")
    seek(page, game, 121)
    while game.match.minds[1].influence.lapse != Lapse.RETREATING:
        seek(page, game, int(game.tick) + 15)
    select(page, 1)
    assert ask(page, "replay.scene.roles")[0].startswith("controller")
    assert "pincer" in page.locator(".scores .play").first.inner_text()
    assert "to retreat" in page.locator("[data-part=inspector]").inner_text()


def test_cones_end_where_the_engines_walls_are(watch):
    page, game = watch(short_match(map="rooms"), "desirability")
    seek(page, game, 900)
    for bot in range(8):
        outline = ask(page, f"replay.renderer.ground.coneOf(replay.scene.bots[{bot}], [])")
        rays = [(math.cos(hit["angle"]), math.sin(hit["angle"]), hit["distance"]) for hit in outline[1:]]
        errors = [
            abs(distance_to_wall(game.stage.level, *game.position(bot), x, y) - far) for x, y, far in rays
        ]
        assert np.quantile(errors, 0.95) < 0.1  # A ray that grazes a corner may go either way.


def test_doors_move_as_in_the_engine(watch):
    page, game = watch(
        fireteam.load_scenario("raven", map=DOORS, settings={"game.time_limit": 20}), "desirability"
    )
    while not 0.2 < game.world.doors[0].shut < 0.8:
        assert not game.run(1).is_over
    seek(page, game, game.tick)
    assert ask(page, "replay.scene.doors") == pytest.approx([game.world.doors[0].shut], abs=1e-3)


def test_the_keyboard_works_the_player(watch):
    page, _ = watch("juggernaut", EXAMPLE)
    first_kill = ask(page, "replay.recording.data.kills[0].tick")
    for keys, state, value in [
        (". . . ,", "tick", 2),
        ("ArrowRight ArrowRight ArrowLeft", "tick", 62),
        ("Shift+ArrowRight", "tick", first_kill),
        ("ArrowUp ArrowUp ArrowDown", "parts.speed.value", "2"),
        ("+ + -", "renderer.camera.zoom", 1.5),
        ("0", "renderer.camera.zoom", 1),
        ("] ] ] [", "selected", 1),
        ("Escape", "selected", None),
        ("Home", "tick", 0),
    ]:
        for key in keys.split():
            page.keyboard.press(key)
        assert ask(page, f"replay.{state}") == value
    page.keyboard.press("Space")
    expect(page.locator("[data-part=tick]")).not_to_have_text("tick 0")
    page.keyboard.press("End")
    expect(page.locator(".verdict")).to_be_visible()
    assert not ask(page, "replay.isPlaying")


def test_sides_differ_without_colour(watch):
    page, _ = watch("raven", "desirability")
    outlines = "badges => badges.map(badge => badge.firstChild.getAttribute('points'))"
    assert len(set(page.locator(".scores .badge").evaluate_all(outlines))) == 6


def test_names_stay_text(visit, tmp_path):
    weapon = {"shots_per_second": 1, "damage": 5, "pickup_rounds": 5}
    settings = {
        "level.name": NASTY,
        "level.items": [{"kind": NASTY, "at": [425, 700]}],
        f"weapons.{NASTY}": weapon,
    }
    scenario = fireteam.load_scenario("juggernaut", settings=settings)
    named = fireteam.parse_squad('squad 1\nagent "</script><b>é\\"": get_script_b_é', scenario)
    fireteam.watch(scenario, named).save(tmp_path / "replay.html")
    fireteam.evolve(scenario, out=tmp_path, population=8, generations=1, games=1, test_games=2)
    for name in ("report.html", "replay.html"):
        page = visit(tmp_path / name)
        assert page.locator(".where").inner_text().startswith(f"{NASTY} ·")
        assert page.locator("[data-part=legend] dd").last.inner_text() == NASTY
        assert page.locator("b:has-text('é')").count() == 0
    select(page, 0)
    assert page.locator(".details h2 .name").inner_text() == NASTY
    assert page.locator(".goals li").inner_text().startswith(f"get {NASTY}")


def test_it_shows_in_a_notebooks_frame(visit, tmp_path):
    cell = fireteam.watch("juggernaut", EXAMPLE)._repr_html_()
    (tmp_path / "notebook.html").write_text(f'<meta charset="utf-8">{cell}', encoding="utf-8")
    expect(
        visit(tmp_path / "notebook.html", "iframe").frame_locator("iframe").locator(".roster button")
    ).to_have_count(6)


def test_a_gif_shows_the_game(watch, tmp_path):
    scenario = fireteam.load_scenario("juggernaut", settings={"game.time_limit": 3})
    page, game = watch(scenario, EXAMPLE)
    with page.expect_download() as download:
        page.get_by_role("button", name="GIF").click()
    fireteam.watch(scenario, EXAMPLE).save(tmp_path / "game.gif", start=1)
    across, down = (14 + value * 532 / 850 for value in game.run(180).position(5))
    for path, frames in ((download.value.path(), 31), (tmp_path / "game.gif", 21)):
        with Image.open(path) as gif:
            assert gif.n_frames == frames
            before = gif.convert("RGB").getpixel((across - 4, down))
            gif.seek(frames - 1)
            red, _, blue = gif.convert("RGB").getpixel((across - 4, down))
            assert red > 100 > max(before)
            assert blue < 60


def test_without_a_browser_a_gif_is_refused_with_the_way_out(monkeypatch, tmp_path):
    monkeypatch.setenv("FIRETEAM_BROWSER", str(tmp_path / "missing"))
    with pytest.raises(fireteam.InputError, match="press its GIF button"):
        fireteam.watch("juggernaut", EXAMPLE).save(tmp_path / "game.gif")


def test_call_outs_show_on_the_level_and_in_the_tactics(watch):
    scenario = firing_range(agents=2, game__time_limit=2)
    caller = (
        "mark_rally enemy\nmark_rally map_center\nif armed:\n call_alpha\n wait\nelse:\n call_bravo\n scan"
    )
    page, game = watch(scenario, squad(caller, "move_to rally_point"))
    seek(page, game, 20)
    select(page, 0)
    assert ask(page, "replay.scene.calls") == [{"bot": 0, "text": "bravo, rally!"}]
    assert ask(page, "replay.scene.rallies") == [{"bot": bot, "x": 500, "y": 500} for bot in (0, 1)]
    expect(page.locator(".listing .taken")).to_have_text(
        ["mark_rally map_center", "else:", "call_bravo", "scan"]
    )
