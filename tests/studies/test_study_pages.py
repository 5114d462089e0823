"""A study's report, read by someone who has no docs."""

import re
from functools import cache

import pytest

from docs.generate import claims as published
from fireteam.analysis.differences import Branch, Classification
from fireteam.storage.study_folder import RunResult
from fireteam.studies.claims import claims_of
from fireteam.studies.findings import Contrast, findings_of
from fireteam.studies.plan import plan_study
from fireteam.studies.reading import read_study
from fireteam.studies.report import study_report
from fireteam.studies.tidy import tables_of
from fireteam.studies.tree_words import Step, tree_steps
from tests.viewer.layout import assert_readable, terms

GP, IV = "shared-perception", "influence-vectors"
SMALL = """title = "<b>Mine</b>"
generations = 2
population = 10
games = 2
runs = 2
test_games = 10
[grid]
share = [false, true]
"""


@cache
def published_report(name):
    found = published.findings(name)
    return study_report(found, claims_of(found))


@pytest.fixture
def show(visit, tmp_path):
    def page_of(html):
        (tmp_path / "report.html").write_text(html, encoding="utf-8")
        return visit(tmp_path / "report.html", ready="main")

    return page_of


def made_up(tmp_path, text, wins_of, search_games=40):
    (tmp_path / "study.toml").write_text(text)
    file = read_study(tmp_path / "study.toml", {})
    cells, results = plan_study(file), {}
    for cell in cells:
        for run in cell.runs:
            wins, games = wins_of(cell.labels, run.number), run.recipe.test_games
            tallies = {"games": games, "wins": wins, "losses": games - wins, "draws": 0}
            rest = {"seed": 0, "score": 0, "enemy_score": 0, "digest": "", "cpu_seconds": 1}
            roles = {"decoy": [0.7 if cell.labels.get("share") == "true" else 0.1] * 5}
            results[run.key] = RunResult(
                key=run.key, search_games=search_games, roles=roles, **tallies, **rest
            )
    return findings_of(file, cells, results)


def noisy(labels, number):
    return {"false": (1, 7), "true": (2, 9)}[labels["share"]][number]


@pytest.mark.parametrize(("name", "authors"), [(GP, "Doherty and O'Riordan"), (IV, "Gołuński and Wąsiewicz")])
def test_a_papers_report_names_it_and_no_rule_reads_as_a_result(show, name, authors):
    page = show(published_report(name))
    assert authors in terms(page, ".opening")["The paper"]
    rules = page.locator(".criterion").all_inner_texts()
    assert len(rules) >= 4
    assert all(re.fullmatch(r"To hold, .* must .*\.", rule) for rule in rules)
    for figure in page.locator("figure").all():
        assert "95% interval" in figure.inner_text()
        assert re.search(r"% drawn|drew \d", figure.inner_text())
        assert figure.locator(".outcome i").count() == figure.locator(".outcome").count()
    assert len(published_report(name).encode()) < 300_000
    assert_readable(page)


def test_the_gp_report_says_which_teams_share_and_gives_its_trees_a_key(show):
    page = show(published_report(GP))
    bars = page.locator(".figure-row > span").all_inner_texts()[:4]
    assert bars == ["evolved, sharing", "evolved, not sharing", "generic, sharing", "generic, not sharing"]
    assert "They are not evolved, and they share what they sense" in page.locator("main").inner_text()
    key = page.locator(".tree-key dt").all_inner_texts()
    asked = re.findall(
        r"(?:weak|fair|strong) ([a-z ]+?)(?: bot)?s?(?: →|\n)", page.locator(".tree").first.inner_text()
    )
    assert asked
    assert {*asked, "weak, fair, strong, very strong"} <= set(key)


def test_a_tree_in_words(tmp_path):
    (contrast,) = made_up(tmp_path, SMALL, noisy).parts[""].contrasts
    tree = Classification(Branch((4, 4), 2, 1, (Branch((3, 1)), Branch((1, 3)))), 2, 1, (0, 1))
    assert tree_steps(Contrast(contrast.first, contrast.second, contrast.test, None, tree), "share") == [
        Step("at most 1 strong decoy", [], "not sharing", 3, 4),
        Step("2 or more strong decoys", [], "sharing", 3, 4),
    ]


def test_a_small_study_says_what_was_run_and_how_small_it_was(show, tmp_path):
    page = show(study_report(made_up(tmp_path, SMALL, noisy), []))
    assert page.locator("h1").inner_text() == "<b>Mine</b>"
    opening, setup = terms(page, ".opening"), terms(page, ".setup")
    assert "2 runs in each. Every run was tested on 10 fresh games" in opening["How large it was"]
    assert "shows no clear change" in opening["The answer"]
    assert setup["Training"] == "10 squads at 2 games each, for 2 generations"
    assert "“race”, which breeds" in setup["Squad"]
    assert "hand-coded bots" in setup["Opponent"]
    notice = page.locator(".notice").inner_text()
    assert all(words in notice for words in ("only 2 runs", "only 20 fresh games", "only 40 games"))
    assert_readable(page)


def test_a_difference_of_win_rates_stays_within_what_is_possible(show, tmp_path):
    found = made_up(tmp_path, SMALL, noisy)  # Welch's own interval is about -190 to +220.
    assert show(study_report(found, [])).locator(".difference").inner_text() == "+15.0 (-100.0 to +100.0)"
    (row,) = tables_of(found, [])["tests"]
    assert (row["difference_low"], row["difference_high"]) == (-1, 1)


def test_a_new_grid_explains_itself(show, tmp_path):
    text = """runs = 5
    squad = "desirability"
    [grid]
    size = [{ name = "usual" }, { name = "large", level.width = 1000 }, { name = "indoors", map = "rooms" }]
    share = [false, true]
    """

    def wins(labels, number):
        return (
            500
            + number
            + (labels["share"] == "true") * {"usual": 200, "large": -200, "indoors": 3}[labels["size"]]
        )

    page = show(study_report(made_up(tmp_path, text, wins, search_games=0), []))
    # Three more games in 1,000 pass the t-test here, but are within the luck of the games.
    assert terms(page, ".opening")["The answer"].startswith(
        "With “sharing” rather than “not sharing”, the squad wins more in 1 of the 3 cases, wins less in 1 "
        "and shows no clear change in 1. The squad does best with “usual, sharing”, winning 70.2%"
    )
    setup = terms(page, ".setup")
    assert "“arena” (1,000 by 850)" in setup["Level"]
    assert setup["size"].splitlines() == [
        "usual: no change",
        "large: level.width = 1000",
        "indoors: map = rooms",
    ]
    assert page.locator(".notice").count() == 0
