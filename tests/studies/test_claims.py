"""The built-in studies' verdicts and pages, on results that are made to order."""

from functools import cache

import pytest

from fireteam.api.planning import plan_study
from fireteam.storage.study_folder import RunResult
from fireteam.studies.claims import claims_of
from fireteam.studies.findings import findings_of
from fireteam.studies.reading import read_study
from fireteam.viewer.study_report import study_report

RUNS = 10
# As the GP paper tells it, without and with sharing.
THE_PAPERS = {
    90: {50: (0.01, 0.119), 200: (0.2, 0.4), 350: (0.5, 0.51), 500: (0.67, 0.67)},
    180: {50: (0.002, 0.025), 200: (0.2, 0.21), 350: (0.4, 0.405), 500: (0.7, 0.7)},
}


@cache
def planned(name, runs):
    file = read_study(name, {"runs": runs})
    return file, plan_study(file)


def findings(name, result_of, runs=RUNS):
    file, cells = planned(name, runs)
    results = {}
    for cell in cells:
        for run in cell.runs:
            rate, more = result_of(cell, run.recipe.scenario)
            wins = round(10_000 * rate * (1 + 0.03 * (run.number - (runs - 1) / 2)))
            figures = {
                "games": 10_000,
                "wins": wins,
                "losses": 10_000 - wins,
                "draws": 0,
                "score": wins / 100,
                "enemy_score": 50,
            }
            results[run.key] = RunResult(key=run.key, seed=0, digest="", cpu_seconds=1, **figures, **more)
    return findings_of(file, cells, results)


def as_in_the_gp_paper(cell, scenario):
    side, shares = scenario.first_side, scenario.radio.share
    if cell.part == "generic":
        return 1 / side.field_of_view, {}
    rushes = shares and side.view_distance <= 200
    roles = {role: [0.1 if rushes else 0.7] * 5 for role in ("decoy", "evader", "health_preserver")}
    roles["blaster_attacker"] = [0.7 if rushes else 0.1] * 5
    more = {"roles": roles, "best_fitness": [5, 2], "mean_fitness": [6, 4]}
    return THE_PAPERS[side.field_of_view][side.view_distance][shares], more


def against_the_gp_paper(cell, scenario):
    side, shares = scenario.first_side, scenario.radio.share
    if cell.part == "generic":
        return side.field_of_view / 200, {}
    is_paper_significant = side.view_distance == 50 or (side.view_distance, side.field_of_view) == (200, 90)
    differs = shares and side.view_distance > 200
    roles = {
        role: [0.7 if differs else 0.1] * 5
        for role in ("decoy", "evader", "health_preserver", "blaster_attacker")
    }
    rate = 0.4 - 0.15 * (shares and not is_paper_significant)
    return rate, {"roles": roles, "best_fitness": [2, 5], "mean_fitness": [6, 4]}


def as_in_the_iv_paper(cell, scenario):
    return 0.8 - scenario.radio.delay / 10 - 0.3 * (cell.labels.get("team.style") == "authoritarian"), {}


@pytest.mark.parametrize(
    ("name", "result_of", "holds"),
    [
        ("shared-perception", as_in_the_gp_paper, True),
        ("shared-perception", against_the_gp_paper, False),
        ("influence-vectors", as_in_the_iv_paper, True),
        ("influence-vectors", lambda cell, scenario: (0.5, {}), False),
    ],
)
def test_every_verdict_follows_the_data(name, result_of, holds):
    claims = claims_of(findings(name, result_of))
    assert len(claims) > 8
    assert [claim for claim in claims if claim.holds is not holds] == []


def test_few_runs_can_show_a_difference_but_not_the_lack_of_one():
    claims = claims_of(findings("shared-perception", as_in_the_gp_paper, runs=3))
    for words, holds in (
        ("helps significantly", True),
        ("no significant", None),
        ("which teams share", None),
    ):
        assert {claim.holds for claim in claims if words in claim.claim} == {holds}


@pytest.mark.parametrize(
    ("name", "result_of", "captions"),
    [
        ("shared-perception", as_in_the_gp_paper, "8a 8b 9a 9b 10 11 12"),
        ("influence-vectors", as_in_the_iv_paper, "6 7"),
    ],
)
def test_the_page_has_the_papers_figures(visit, tmp_path, name, result_of, captions):
    found = findings(name, result_of, RUNS + 1)
    claims = claims_of(found)
    (tmp_path / "report.html").write_text(study_report(found, claims), encoding="utf-8")
    page = visit(tmp_path / "report.html", ready="main")
    headings = page.locator("figcaption, h3").all_inner_texts()
    assert [each.split()[1].strip(":") for each in headings if each.startswith("Figure")] == captions.split()
    assert page.locator(".claims .holds").count() == len(claims)
    assert page.locator(".claims .tag").count() == sum(claim.calibrated for claim in claims) > 0
    assert f"runs = {RUNS + 1}" in page.locator(".notice").inner_text()
