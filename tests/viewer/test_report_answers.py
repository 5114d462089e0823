"""A squad's report, read by someone who has no docs."""

import math

import pytest

import fireteam
from fireteam.scenario.opponents import OPPONENTS
from fireteam.search.method_table import METHODS
from fireteam.training.audit_result import Audit, Record
from fireteam.training.report_opening import weakness_text
from fireteam.viewer import report_words
from fireteam.viewer.heat import scale_marks
from tests.support import EXAMPLE, ROOT
from tests.viewer.layout import assert_readable, terms

# The mean place of the pixels that have a side's own colour, as shares of the picture.
MIDDLE_OF = """(canvas, colour) => {
    const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const found = [];
    for (let at = 0; at < width * height; at++) {
        if (colour.every((value, channel) => data[4 * at + channel] === value)) found.push(at);
    }
    const mean = (of) => found.reduce((sum, at) => sum + of(at), 0) / found.length;
    return [mean((at) => at % width) / width, mean((at) => Math.floor(at / width)) / height];
}"""
FIRST_SIDE, SECOND_SIDE = [0x8F, 0xD3, 0xFF], [0x7A, 0x2E, 0x05]


@pytest.fixture(scope="module")
def race(tmp_path_factory):
    folder = tmp_path_factory.mktemp("race")
    run = fireteam.evolve("juggernaut", out=folder, population=20, generations=3, games=4, test_games=40)
    return run, folder / "report.html"


def test_it_opens_with_what_was_played_and_the_answer(visit, race):
    run, path = race
    page, games = visit(path), run.evaluation
    played, answer, weakness = terms(page, ".opening").values()
    assert "“squad” (5 bots) against “enemy” (1 bot) on the level “arena”" in played
    assert "hand-coded bots that" in played
    assert answer.startswith(f"It wins {games.win_rate:.1%} of 40 games")
    assert f"loses {games.losses} and draws {games.draws}" in answer
    assert "had no audit" in weakness
    assert "“race”, which breeds squads" in page.locator(".method").inner_text()
    assert page.locator(".roles .subject").count() == page.locator(".roles .subject small").count() == 8


def test_a_bot_has_one_name_everywhere(visit, race):
    page = visit(race[1])
    names = [f"squad {number}" for number in range(1, 6)]
    for place in (".trees h3", ".roles"):
        assert page.locator(f"{place} [data-report-bot] > span").all_inner_texts() == names
        assert page.locator(f"{place} .badge").all_text_contents() == list("12345")
    assert all(name in page.locator(".roster").inner_text() for name in names)


def test_heat_maps_have_a_scale_and_the_starts(visit, race):
    page = visit(race[1])
    for name in ("visits", "deaths"):
        marks = [float(each) for each in page.locator(f"[data-scale={name}] span").all_inner_texts()]
        assert marks == sorted(set(marks)) != [0]
        canvas = page.locator(f"[data-heat={name}]")
        # The sides start at (425, 800) and (425, 50) of 850 by 850.
        assert canvas.evaluate(MIDDLE_OF, FIRST_SIDE) == pytest.approx([0.5, 0.92], abs=0.04)
        assert canvas.evaluate(MIDDLE_OF, SECOND_SIDE) == pytest.approx([0.5, 0.08], abs=0.04)
    assert "“enemy” starts in" in page.locator(".heat-key").inner_text()


def test_a_scales_marks_by_hand():
    # 120 quarter seconds are 30 s. One second is 4 of them, and ten are 40.
    places = [math.log(5) / math.log(121), math.log(41) / math.log(121), 1]
    assert list(zip(*scale_marks(120, 0.25), strict=True)) == [pytest.approx(places), (1, 10, 30)]
    assert [value for _, value in scale_marks(11, 1)] == [1, 11]  # 10 would print over 11.
    assert scale_marks(0, 1) == [(1, 1)]


def test_a_races_report_is_small_and_fits_any_screen(visit, race):
    assert race[1].stat().st_size < 500_000
    assert_readable(visit(race[1]))


def test_a_leagues_report_says_what_beats_it(visit, tmp_path):
    run = fireteam.evolve("guards", out=tmp_path, budget=4000, test_games=10, unseen=True)
    page = visit(tmp_path / "report.html")
    assert f"does worst against “{run.audit.worst_opponent}”, " in terms(page, ".opening")["What beats it"]
    assert page.locator(".opponents .subject small").count() == len(run.audit.records)
    assert page.locator(".league tr").count() == 1 + len(run.league["squads"])
    assert_readable(page)


def test_an_audits_page_shows_draws_in_its_bars(visit, tmp_path):
    scenario = fireteam.load_scenario("juggernaut", settings={"game.time_limit": 20})
    audit = fireteam.audit(scenario, EXAMPLE, budget=0, games=10, out=tmp_path)
    page = visit(tmp_path / "audit.html")
    shares = page.locator(".outcome .drawn").evaluate_all(
        "bars => bars.map(bar => bar.offsetWidth / bar.parentElement.offsetWidth)"
    )
    assert shares == pytest.approx([each.draws / 10 for each in audit.records.values()], abs=0.01)
    assert any(shares)
    assert str(ROOT) not in page.content()
    assert_readable(page)


@pytest.mark.parametrize(
    ("tallies", "words"),
    [
        ([(6, 4, 0), (9, 1, 0)], "in 0 games beats it, but a longer audit may. It does worst"),
        ([(1, 9, 0), (4, 5, 1), (5, 5, 0)], "draws 0. It also loses more than it wins against “1”."),
        ([(0, 0, 10), (1, 9, 0)], "draws 10. It loses more than it wins against “1”."),
        ([(1, 9, 0)] * 5, "against 4 others."),
    ],
)
def test_what_beats_a_squad(tallies, words):
    records = {str(number): Record(*each) for number, each in enumerate(tallies)}
    assert words in weakness_text(Audit(records, None, 0, None, (), 0))


@pytest.mark.parametrize(
    ("preset", "words"),
    [
        ("juggernaut", "The last side standing wins. After 83.3 seconds, the game is drawn."),
        (
            "guards",
            "for 4 seconds. A side also wins by being the last one standing. "
            "After 90 seconds, “guards” wins.",
        ),
        ("deathmatch-4v4", "100 kills wins, and the fallen return. After 900 seconds, the higher score"),
        ("skirmish", "seconds alone in the zone wins."),
    ],
)
def test_each_goal_in_words(preset, words):
    assert words in report_words.goal_text(fireteam.load_scenario(preset))


def test_every_built_in_player_and_method_is_explained():
    assert all(map(report_words.player_meaning, [*OPPONENTS, "command:flank", "generic:attack/health"]))
    assert report_words.METHODS.keys() == METHODS.keys()
