import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import fireteam
from fireteam.bot.trail import FIRST_SPOT_LABEL
from fireteam.match.recording import Recorder
from tests.support import EXAMPLE, Game
from tests.viewer.encounters import FUSE_TICKS, box, tactics, yard
from tests.viewer.test_replay_page import NASTY, ask, seek, select

COVER, GAP, WALL, FLOOR = (74, 65, 40), (12, 34, 51), (50, 60, 77), (23, 29, 39)
PLAYS = """role lookout:
    say "Watching"
    scan
role sleeper:
    say "Resting"
    wait
play early, when time < 1: lookout, sleeper
play late, when time >= 1: sleeper, lookout"""
BLIND = {"squad__view_distance": 0, "squad__hearing": 0}


@pytest.fixture
def watch(visit, tmp_path):
    """A replay's page, and the same game in the engine."""

    def both(scenario, first, against="wait", seed=0):
        first, against = (each if each == "players" else tactics(each, scenario) for each in (first, against))
        fireteam.watch(scenario, first, against=against, seed=seed).save(tmp_path / "replay.html")
        engine = Game(scenario, first, fireteam.players.player_of(against, scenario), seed)
        return visit(tmp_path / "replay.html"), engine

    return both


def barks(scenario, text, against="wait"):
    return Recorder(Game(scenario, tactics(text, scenario), against)).finish().barks


def colour_at(page, x, y):
    pixel = f"replay.renderer.pen.getImageData(...replay.renderer.camera.toScreen({x}, {y}), 1, 1)"
    return tuple(ask(page, f"[...{pixel}.data]")[:3])


def picture(page):
    return ask(page, "replay.renderer.canvas.toDataURL()")


def is_drawn(page, change):
    """Whether the picture is another one after a change to its `scene`."""
    ask(page, "replay.draw()")
    before = picture(page)
    options = "{ layers: replay.layers, selected: replay.selected }"
    ask(page, f"{{ const {{ scene }} = replay; {change}; replay.renderer.draw(scene, {options}); }}")
    return picture(page) != before


def facts(page):
    names, texts = (page.locator(f".situation {tag}").all_inner_texts() for tag in ("dt", "dd"))
    return dict(zip(names, texts, strict=True))


def test_a_recorded_encounter_ends_as_the_unrecorded_one():
    plain = fireteam.evaluate("skirmish", "players", games=1)
    assert fireteam.watch("skirmish", "players", seed=plain["seed"][0]).outcome.digest == plain.digest


def test_a_game_that_is_no_encounter_records_nothing_of_one():
    recorded = Recorder(Game(fireteam.load_scenario("juggernaut"), EXAMPLE, "desirability")).finish()
    assert not {"crouching", "awareness"} & {*recorded.ticks, *recorded.thinks}


@pytest.mark.parametrize("goal", ["wait", "wait for 0.5"])
def test_a_bark_is_said_each_time_that_its_line_is_entered(goal):
    text = f'if time < 1 or time >= 2:\n    say "Here"\n    say "I am"\n    {goal}\nelse:\n    scan'
    assert barks(yard(), text) == [(1, 0, "Here I am"), (121, 0, "Here I am")]


def test_a_new_role_has_barks_of_its_own():
    expected = [(1, 0, "Watching"), (1, 1, "Resting"), (61, 0, "Resting"), (61, 1, "Watching")]
    assert barks(yard(agents=2), PLAYS) == expected


def test_a_bark_is_said_again_in_a_new_life():
    scenario = yard(game__end="time", game__respawn=1, squad__health=1, enemy__view_distance=1000, **BLIND)
    game = Game(scenario, tactics('say "Up"\nwait', scenario))
    recorded = Recorder(game).finish()
    assert len(recorded.barks) >= game.bots["deaths"][0] > 1


def test_cover_gaps_and_walls_each_have_their_own_look(watch, tmp_path):
    scenario = yard(
        level__cover=[box(210, 110, 290, 190)],
        level__gaps=[box(410, 110, 490, 190)],
        level__walls=[box(610, 110, 690, 190)],
        level__markers={"post": [300, 800]},
        level__routes={"round": [[500, 700], [700, 700], [700, 900]]},
        game__time_limit=0.5,
        **BLIND,
    )
    page, _ = watch(scenario, "wait")
    looks = {230: COVER, 430: GAP, 630: WALL, 830: FLOOR}
    assert {x: colour_at(page, x, 130) for x in looks} == looks
    assert colour_at(page, 300, 800) > (80,)
    assert max(colour_at(page, x, y) for x in range(510, 540, 2) for y in (699, 701)) > (40,)
    fireteam.watch(scenario, "desirability").save(tmp_path / "game.gif")
    with Image.open(tmp_path / "game.gif") as gif:
        for x, look in looks.items():
            assert gif.convert("RGB").getpixel((14 + x * 0.532, 14 + 130 * 0.532)) == pytest.approx(
                look, abs=12
            )


def test_the_zone_to_reach_fills_while_it_is_held(watch):
    reach = {"game__end": "reach", "game__defender": "enemy", "game__reach_time": 4, "game__zone_radius": 80}
    page, game = watch(yard(level__zone=[100, 500], **reach, **BLIND), "wait")

    def is_filled(tick):
        seek(page, game, tick)
        return [colour_at(page, x, 500) == (143, 211, 255) for x in (180, 20)]

    assert [is_filled(tick) for tick in (10, 130)] == [[False, False], [True, False]]


def test_stances_are_the_engines(watch):
    """The enemy's five rounds take 30 ticks from tick 12, when it has reacted, and a reload takes 60."""
    scenario = yard(
        enemy__view_distance=1000, squad__suppressed_spread=1, squad__suppression_time=0.2, **BLIND
    )
    page, game = watch(scenario, "if time < 2:\n    wait\nelse:\n    wait crouched")

    def stances(tick):
        seek(page, game, tick)
        own, enemy = ask(page, "replay.scene.bots")
        return own["isSuppressed"], enemy["isReloading"], own["isCrouched"]

    assert stances(5) == (False, False, False)
    assert stances(20) == (True, False, False)
    assert stances(80) == (False, True, False)
    assert stances(200) == (False, False, True)
    assert all(
        is_drawn(page, f"scene.bots[1].{name} = true")
        for name in ("isCrouched", "isReloading", "isSuppressed")
    )
    select(page, 0)
    assert (facts(page)["Stance"], page.locator(".goals li").inner_text()) == ("crouched", "wait (crouched)")


def test_a_cone_ends_just_past_the_cover_that_its_bot_ducks_behind(watch):
    page, game = watch(yard(), "if time < 1:\n    wait\nelse:\n    wait crouched")

    def reach_ahead(tick):
        seek(page, game, tick)
        _, *rays = ask(page, "replay.renderer.ground.coneOf(replay.scene.bots[0], [])")
        return min(rays, key=lambda ray: abs(ray["angle"]))["distance"]

    assert [reach_ahead(tick) for tick in (30, 90)] == pytest.approx([900, 80], abs=1)


def test_awareness_and_its_clue(watch):
    """The squad sees the enemy until that ducks, remembers it for a second, and searches for one more."""
    scenario = yard(squad__memory=1, squad__search_time=1)
    page, game = watch(scenario, "wait holding_fire", "if time < 1:\n    wait\nelse:\n    wait crouched")
    select(page, 0)
    for tick, text in (
        (30, "fighting, clue at 900, 500"),
        (150, "searching, clue at 900, 500"),
        (250, "calm"),
    ):
        seek(page, game, tick)
        assert facts(page)["Awareness"] == text
        before = picture(page)
        page.get_by_label("Awareness").click()
        assert (picture(page) == before) == (text == "calm")


@pytest.mark.parametrize("seconds", [5, 1.5])
def test_a_grenade_flies_lies_and_bursts(watch, seconds):
    """It flies for the first 48 ticks of its fuse. The shorter game ends before it bursts."""
    page, game = watch(
        yard(game__time_limit=seconds), "if time < 0.5:\n    throw\nelse:\n    wait holding_fire"
    )
    while not game.world.live_grenades:
        assert not game.run(1).is_over
    thrown = game.tick
    for later, x in ((24, 500), (60, 900)):
        seek(page, game, thrown + later)
        (grenade,) = ask(page, "replay.scene.grenades")
        assert (grenade["x"], grenade["y"]) == pytest.approx((x, 500), abs=1)
        assert is_drawn(page, "scene.grenades = []")
    if seconds == 5:
        seek(page, game, thrown + FUSE_TICKS)
        scene = ask(page, "replay.scene")
        assert (scene["grenades"], scene["beams"], scene["bursts"][0]["radius"]) == ([], [], 50)
        assert scene["bots"][1]["isHurt"]


def test_the_present_play_role_and_bark(watch):
    page, game = watch(yard(agents=2, **BLIND), PLAYS)
    select(page, 0)
    for tick, play, roles, lines in (
        (30, "early", ["lookout", "sleeper", ""], ['say "Watching"', "scan"]),
        (90, "late", ["sleeper", "lookout", ""], ['say "Resting"', "wait"]),
    ):
        seek(page, game, tick)
        assert page.locator(".scores .play").all_text_contents() == [f"play: {play}", ""]
        assert page.locator(".roster .role").all_text_contents() == roles
        assert page.locator(".listing .taken").all_inner_texts() == lines
        assert (facts(page)["Role"], facts(page)["Play"].split(",")[0]) == (roles[0], play)
    assert [bark["text"] for bark in ask(page, "replay.scene.barks")] == ["Resting", "Watching"]
    seek(page, game, 200)
    assert ask(page, "replay.scene.barks") == []
    page.keyboard.press("Escape")
    assert is_drawn(page, f"scene.barks = [{{ bot: 0, x: 100, y: 500, text: '{'long' * 50}' }}]")


def test_the_stand_in_that_was_drawn_is_named(watch):
    names = set()
    for seed in range(3):
        page, game = watch(yard(game__time_limit=0.5), "wait", "players", seed)
        name = game.players[1].agents[game.run(1).match.minds[1].casting.role].name
        assert page.locator(".scores .play").last.inner_text() == f"stand-in: {name}"
        names.add(name)
    assert len(names) > 1


def test_a_kept_goal_keeps_its_branch_lit(watch):
    text = 'if time < 0.1:\n    crouched\n    say "Down"\n    hold here for 2\nelse:\n    scan'
    page, game = watch(yard(**BLIND), text)
    select(page, 0)
    seek(page, game, 100)
    expect(page.locator(".listing .taken code")).to_have_text(
        ["if time < 0.1:", "crouched", 'say "Down"', "hold here for 2"]
    )
    expect(page.get_by_role("heading", name="kept to since 0:00.0")).to_be_visible()
    assert page.locator(".goals .taken").inner_text() == "hold › wait (crouched)"  # noqa: RUF001
    seek(page, game, 130)
    expect(page.locator(".listing .taken code")).to_have_text(["else:", "scan"])


def test_the_spots_of_the_last_query(watch):
    page, game = watch(yard(), "if time < 1:\n    take_cover holding_fire\nelse:\n    wait holding_fire")
    notes, spots = Recorder(game).finish().notes[0], game.stage.level.baked.spots
    notes = np.sort(notes[notes["label"] >= FIRST_SPOT_LABEL], order="value")
    game.start(0)
    select(page, 0)
    seek(page, game, 1)  # When the spots' notes follow the tree's.
    expect(page.locator(".listing .goal.taken")).to_have_text("take_cover holding_fire")
    seek(page, game, 40)
    query, chosen = ask(page, "replay.recording.mindAt(40, 0).query"), spots[game.match.minds[0].drill.spot]
    assert len(notes) > 0
    assert [spot["cost"] for spot in query["weighed"]] == pytest.approx(
        notes["value"].clip(max=1e6), abs=0.01
    )
    assert sorted(spot["x"] for spot in query["weighed"]) == pytest.approx(
        sorted(spots["x"][notes["label"] - FIRST_SPOT_LABEL]), abs=0.3
    )
    assert query["chosen"] == pytest.approx({"x": chosen.x, "y": chosen.y}, abs=0.3)
    before = picture(page)
    page.keyboard.press("s")
    assert picture(page) != before
    assert "no longer used" not in facts(page)["Spots"]
    seek(page, game, 200)
    assert "no longer used" in facts(page)["Spots"]


def test_a_report_prints_plays_and_their_names_stay_text(visit, tmp_path):
    scenario, name = yard(agents=2, game__time_limit=1), NASTY.replace('"', '\\"')
    text = (
        f'role "{name}":\n    say "{name}"\n    wait\nrole other:\n    scan\nplay "{name}": "{name}", other'
    )
    options = {"population": 8, "generations": 1, "games": 1, "test_games": 2}
    run = fireteam.evolve(scenario, out=tmp_path, start=tactics(text, scenario), fixed=[1], **options)
    page = visit(tmp_path / "report.html")
    plays = [line for line in str(run.squad).splitlines() if line.startswith("play ")]
    assert page.locator(".plays li").all_inner_texts() == plays != []
    expect(page.get_by_role("heading", name=f"Role {NASTY}")).to_be_visible()
    select(page, 0)
    assert (facts(page)["Role"], page.locator(".scores .play").first.inner_text()) == (
        NASTY,
        f"play: {NASTY}",
    )
    assert page.locator("b:has-text('é')").count() == 0
