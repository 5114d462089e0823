"""The built-in studies' verdicts and pages, on results that are made to order."""

from dataclasses import replace
from functools import cache

import pytest

from docs.generate import claims as published
from fireteam.analysis.intervals import wilson
from fireteam.storage.study_folder import RunResult
from fireteam.studies.claims import claims_of
from fireteam.studies.findings import findings_of
from fireteam.studies.plan import plan_study
from fireteam.studies.reading import read_study
from fireteam.studies.report import study_report
from fireteam.studies.study_run import finished_study

GP, IV = "shared-perception", "influence-vectors"
RUNS = 20
# As the GP paper tells it, without and with sharing.
THE_PAPERS = {
    90: {50: (0.01, 0.119), 200: (0.2, 0.4), 350: (0.5, 0.53), 500: (0.67, 0.67)},
    180: {50: (0.002, 0.025), 200: (0.2, 0.23), 350: (0.4, 0.43), 500: (0.7, 0.7)},
}


@cache
def planned(name, **sizes):
    file = read_study(name, sizes)
    return file, plan_study(file)


def findings(name, result_of, runs=RUNS, fresh_games=10_000, spread=0.02, **sizes):
    """The runs of a cell lie evenly within `spread` of its figures, in proportion."""
    file, cells = planned(name, runs=runs, **sizes)
    results = {}
    for cell in cells:
        for run in cell.runs:
            rate, more = result_of(cell, run.recipe.scenario)
            luck = 1 + spread * (2 * run.number / (runs - 1) - 1) if runs > 1 else 1
            wins = round(fresh_games * rate * luck)
            figures = {
                "games": fresh_games,
                "wins": wins,
                "losses": fresh_games - wins,
                "draws": 0,
                "score": 100 * rate * luck,
                "enemy_score": 50,
                "roles": {role: [luck * each for each in row] for role, row in more.pop("roles", {}).items()},
            }
            results[run.key] = RunResult(key=run.key, seed=0, digest="", cpu_seconds=1, **figures, **more)
    return findings_of(file, cells, results)


def verdicts(found, words=""):
    return {claim.holds for claim in claims_of(found) if words in claim.claim}


def as_in_the_gp_paper(cell, scenario):
    side, shares = scenario.own_side, scenario.radio.share
    if cell.part == "generic":
        return 1 / side.field_of_view, {}
    rushes = shares and side.view_distance <= 200
    roles = {role: [0.1 if rushes else 0.7] * 5 for role in ("decoy", "evader", "health_preserver")}
    roles["blaster_attacker"] = [0.7 if rushes else 0.1] * 5
    more = {"roles": roles, "best_fitness": [5, 2], "mean_fitness": [6, 4]}
    return THE_PAPERS[side.field_of_view][side.view_distance][shares], more


def against_the_gp_paper(cell, scenario):
    side, shares = scenario.own_side, scenario.radio.share
    if cell.part == "generic":
        return side.field_of_view / 200, {}
    differs = shares and side.view_distance > 200
    roles = {role: [0.72 if shares else 0.7] * 5 for role in ("decoy", "evader", "health_preserver")}
    roles |= {"blaster_attacker": [0.7 if shares else 0.72] * 5, "cohesive": [0.7 if differs else 0.1] * 5}
    rate = 0.52 - side.view_distance / 5000 - shares * (0.3 - side.view_distance / 2500)
    return rate, {"roles": roles, "best_fitness": [2, 5], "mean_fitness": [6, 4]}


def as_in_the_iv_paper(cell, scenario):
    return 0.8 - scenario.radio.delay / 10 - 0.3 * (cell.labels.get("team.style") == "authoritarian"), {}


def against_the_iv_paper(cell, scenario):
    return 0.2 + scenario.radio.delay / 10 + 0.05 * (cell.labels.get("team.style") == "authoritarian"), {}


@pytest.mark.parametrize(
    ("name", "result_of", "holds"),
    [
        (GP, as_in_the_gp_paper, True),
        (GP, against_the_gp_paper, False),
        (IV, as_in_the_iv_paper, True),
        (IV, against_the_iv_paper, False),
        (IV, lambda cell, scenario: (0.5, {}), None),
    ],
)
def test_every_verdict_follows_the_data(name, result_of, holds):
    claims = claims_of(findings(name, result_of))
    assert len(claims) >= 4
    assert [claim for claim in claims if claim.holds is not holds] == []


@pytest.mark.parametrize(("runs", "fresh_games"), [(1, 2), (2, 1000), (10, 2)])
def test_too_few_runs_or_games_decide_nothing(runs, fresh_games):
    claims = claims_of(findings(IV, lambda cell, scenario: (1, {}), runs, fresh_games, spread=0))
    assert {claim.holds for claim in claims} == {None}
    assert all(claim.undecided_because.startswith("it needs") for claim in claims)


def test_a_noisy_lack_of_difference_is_not_equivalence():
    found = findings(GP, as_in_the_gp_paper, spread=0.4)
    for words in (
        "no significant effect at FOV 90, distance 500",
        "almost even",
        "rate at FOV 90, distance 500",
    ):
        assert verdicts(found, words) == {None}


def test_a_significant_difference_within_the_margin_is_no_effect():
    found = findings(GP, as_in_the_gp_paper)
    assert found.parts["evolved"].contrast("juggernaut-fov180-view200").test.p < 0.001
    assert verdicts(found, "no significant effect at FOV 180, distance 200") == {True}


def test_few_runs_can_show_a_gain_but_say_nothing_of_trees_or_best_teams():
    found = findings(GP, as_in_the_gp_paper, runs=3)
    assert verdicts(found, "helps significantly") == {True}
    found = findings(GP, against_the_gp_paper, runs=RUNS - 1)
    assert verdicts(found, "which teams share") == verdicts(found, "the best") == {None}


def test_a_gain_of_a_few_games_is_no_gain_however_steady():
    def one_win_more(cell, scenario):
        return 0.01 * scenario.radio.share, as_in_the_gp_paper(cell, scenario)[1]

    found = findings(GP, one_win_more, runs=3, fresh_games=100)
    for words in (
        "helps significantly",
        "raises the mean",
        "see farther",
        "relative gain",
        "Generic teams do",
    ):
        assert verdicts(found, words) == {None}


def test_runs_that_agree_by_chance_do_not_narrow_a_gain():
    def alike(cell, scenario):
        return 0.5, as_in_the_gp_paper(cell, scenario)[1]

    assert verdicts(findings(GP, alike, runs=3, fresh_games=100), "no significant effect") == {None}


def test_winning_nothing_does_not_match_a_small_win_rate():
    found = findings(GP, lambda cell, scenario: (0, as_in_the_gp_paper(cell, scenario)[1]), runs=3)
    assert verdicts(found, "mean win rate at FOV") == {False}


def test_a_tree_that_errs_on_two_teams_in_40_may_be_under_90_percent():
    found = findings(GP, as_in_the_gp_paper)
    contrasts = found.parts["evolved"].contrasts
    tree = replace(contrasts[0].tree, accuracy=38 / 40, ci95=wilson(38, 40))
    contrasts[:] = [replace(each, tree=tree) for each in contrasts]
    assert verdicts(found, "which teams share") == {None}


@pytest.mark.parametrize("sizes", [{"generations": 5}, {"population": 20}, {"games": 4}, {"budget": 4000}])
def test_a_smaller_search_is_not_the_papers_experiment(sizes):
    claims = claims_of(findings(GP, as_in_the_gp_paper, runs=3, **sizes))
    decided = [claim.claim for claim in claims if claim.holds is not None]
    assert decided == ["Generic teams do better at FOV 90 than at 180"]


def test_the_papers_sizes_may_be_spelled_out():
    sizes = {"generations": 100, "population": 100, "games": 20, "budget": 200_000}
    assert verdicts(findings(GP, as_in_the_gp_paper, runs=3, **sizes), "helps significantly") == {True}


@pytest.mark.parametrize("name", [GP, IV])
def test_the_first_runs_of_a_published_study_never_contradict_the_whole(name):
    whole = published.findings(name)
    final = {claim.claim: claim.holds for claim in claims_of(whole)}
    for runs in (1, 2, 3, 5, 10):
        file, cells = planned(name, runs=runs)
        early = claims_of(findings_of(*finished_study(name, file, cells, whole.results), whole.results))
        assert [each for each in early if {each.holds, final[each.claim]} == {True, False}] == []


def test_the_page_says_why_a_claim_is_undecided():
    found = findings(IV, as_in_the_iv_paper, runs=2)
    assert study_report(found, claims_of(found)).count("undecided: it needs 3 runs in each cell") == 4


@pytest.mark.parametrize(
    ("name", "result_of", "captions"),
    [
        (GP, as_in_the_gp_paper, "8a 8b 9a 9b 10 11 12"),
        (IV, as_in_the_iv_paper, "6 7"),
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
