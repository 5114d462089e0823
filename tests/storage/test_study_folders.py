"""Study folders: they open without playing, hold their own inputs, and outlive a change of rules."""

import hashlib
import json
import shutil

import pytest

import fireteam
from docs.generate.figures import EXPERIMENTS, stored_findings
from fireteam import InputError
from fireteam.core.shipped import as_in_the_first_release
from fireteam.scenario.rules import RULES_VERSION
from fireteam.storage.format_1 import NODE_SETS
from fireteam.storage.study_folder import StudyFolder
from fireteam.studies import plan
from fireteam.studies.claims import claims_of
from fireteam.studies.findings import findings_of
from fireteam.studies.reading import read_study
from fireteam.studies.report import study_report
from fireteam.studies.study_run import finished_study
from tests.storage.files import files_in, naming, without_later_keys
from tests.studies.test_studies import FIXTURES, SMALL, cells_of, study

DIGEST = "7b5b4d91750137303448308ebc5024978e739cf54b5aaecb51d7118a8e6df4a0"


def test_a_study_of_format_1_opens_whole_and_plays_nothing(project, games_played):
    before = files_in(project)
    found = study("study.toml", "study")
    assert (found.digest, found.runs, found.played, found.rules_version) == (DIGEST, 9, 0, 1)
    assert (games_played, files_in(project)) == ([], before)


def test_its_results_alone_give_the_rest_again(tmp_path, games_played):
    shutil.copy(FIXTURES / "results-format-1.jsonl", tmp_path / "results.jsonl")
    found = study(SMALL, tmp_path)
    assert (found.digest[:8], games_played, len(list(tmp_path.glob("squads/*")))) == ("593c174a", [], 8)
    assert "under rules version 1" in found.report.read_text("utf-8")


def test_the_gp_study_of_the_first_release_is_still_whole_without_the_later_parts():
    with as_in_the_first_release():
        cells = plan.plan_study(read_study("shared-perception", {}))
        keys = sorted({run.key for cell in cells for run in cell.under(1).runs})
    assert (
        hashlib.sha256("".join(keys).encode()).hexdigest()[:12] == "bb4eed59bc27"
    )  # Of those that it stored.
    search = next(run for run in StudyFolder(EXPERIMENTS / "shared-perception").results.values() if run.roles)
    stored = dict.fromkeys(keys, search.model_copy(update={"rules_version": 1}))
    today = read_study("shared-perception", {})
    file, cells = finished_study("shared-perception", today, [], stored)
    assert [part.name for part in file.parts] == ["evolved", "generic", "hearing"]
    found = findings_of(file, cells, stored)
    report = study_report(found, claims_of(found))
    assert ("generic, sharing" in report, "generic, not sharing" in report) == (True, False)


def test_a_study_that_names_dropped_techniques_still_opens(tmp_path, games_played, caplog):
    text = 'scenario = "juggernaut-fov90-view200"\nruns = 1\nbudget = 40000\n'
    text += 'grid.change = [{ name = "a", search.retesting = false }, { name = "b", search.restarts = true }]'
    (tmp_path / "study.toml").write_text(text)
    shutil.copy(FIXTURES / "results-with-dropped-techniques.jsonl", tmp_path / "results.jsonl")
    found = study(tmp_path / "study.toml", tmp_path)
    assert (found.runs, found.played, found.rules_version, games_played) == (2, 0, 1, [])
    assert "no longer has the technique restarts" in caplog.text


def test_more_runs_are_all_played_under_todays_rules_and_the_old_report_is_kept(project, tmp_path, caplog):
    before = files_in(project / "study")
    more = study("study.toml", "study", runs=3)
    assert "cannot be mixed" in caplog.text
    assert (more.played, more.rules_version) == (15, RULES_VERSION)
    assert more.digest == study("study.toml", tmp_path / "anew", runs=3).digest
    old_lines = before.pop("results.jsonl").splitlines()[1:]
    assert files_in(project / "study/earlier/rules-1") == before
    assert (project / "study/results.jsonl").read_bytes().splitlines()[1:10] == old_lines


def test_all_nodes_are_todays_except_for_the_results_of_the_first_release(tmp_path, games_played):
    text = 'runs = 1\nbudget = 400000\nnodes = "all"\ntest_games = 5000\n'
    text += "grid.target_win_rate = [0.25, 0.5, 0.75]"
    assert cells_of(tmp_path, text)[0].runs[0].recipe.search.nodes == (*NODE_SETS, "tactical")
    shutil.copy(FIXTURES / "results-with-all-nodes.jsonl", tmp_path / "results.jsonl")
    found = study(tmp_path / "study.toml", tmp_path)
    assert (found.runs, found.played, found.rules_version, games_played) == (3, 0, 1, [])
    named = cells_of(tmp_path, text.replace('"all"', '["all", "tactical"]'))[0].under(1)
    assert named.runs[0].key not in (tmp_path / "results.jsonl").read_text("utf-8")


def test_neither_new_nodes_nor_new_keys_disown_a_study_that_has_a_manifest(tmp_path):
    file, out = tmp_path / "study.toml", tmp_path / "out"
    text = "population = 8\ngenerations = 1\ngames = 1\ntest_games = 2\nnodes = "
    file.write_text(text + json.dumps(NODE_SETS))
    first = study(file, out, runs=1)
    manifest = json.loads((out / "study.json").read_text("utf-8"))
    (name,) = manifest["scenarios"]
    assert "tactical" in manifest.pop("every_set")
    manifest["tables"]["nodes"] = "all"
    (out / "study.json").write_text(json.dumps(without_later_keys(manifest)).replace(name, "0" * len(name)))
    file.write_text(text + '"all"')
    assert [study(source, out).digest for source in (out, file)] == [first.digest] * 2
    assert (study(file, out, runs=2).played, (out / "earlier").exists()) == (1, False)


def test_the_docs_name_a_study_whose_results_are_missing(tmp_path):
    with pytest.raises(LookupError, match=r"study-format-1\.toml: .* lacks results"):
        stored_findings(SMALL, tmp_path)


def test_a_study_goes_on_from_its_folder_alone(project, tmp_path):
    file = project / "study.toml"
    file.write_text(file.read_text().replace('"depot.toml"', json.dumps(str(project / "depot.toml"))))
    whole = study(file, tmp_path / "whole", runs=2)
    study(file, tmp_path / "part", runs=1)
    assert naming(project, tmp_path / "part") == []
    for each in project.glob("*.*"):
        each.unlink()
    rest = study(tmp_path / "part", tmp_path / "part", runs=2)
    assert (rest.played, rest.digest) == (5, whole.digest)
    assert not (tmp_path / "part" / "earlier").exists()


def test_an_edited_map_is_a_new_study_beside_the_old(project):
    first = study("study.toml", "mine", runs=1)
    page = first.report.read_bytes()
    (project / "depot.toml").write_text(
        (project / "depot.toml").read_text().replace("size = 30", "size = 33")
    )
    assert study("study.toml", "mine").played == 4
    kept = project / "mine" / "earlier" / f"rules-{RULES_VERSION}"
    assert (kept / "report.html").read_bytes() == page
    assert study(kept, "mine").digest == first.digest


def test_a_winner_is_exported_by_the_rules_of_its_own_cell(project):
    rows = study("study.toml", "mine", runs=1).tables["runs"]
    for row, speed in zip(rows, (60, 90), strict=False):
        rules = fireteam.load_scenario("depot.toml", settings={"sides.squad.speed": speed})
        for out, scenario in ((f"found-{speed}", None), (f"named-{speed}", rules)):
            fireteam.export(project / "mine" / row["squad"], to="lua", out=out, scenario=scenario, vectors=5)
        assert files_in(project / f"found-{speed}") == files_in(project / f"named-{speed}")


def test_a_winner_whose_study_holds_no_rules_is_checked_but_not_exported(project):
    winner = next(project.glob("study/squads/*.squad"))
    assert fireteam.check(winner, settings={"sides.squad.count": 3})["kind"] == "squad"
    with pytest.raises(InputError, match="does not hold the rules"):
        fireteam.export(winner, to="lua", out="old")


def test_generic_teams_count_toward_the_limit_before_any_is_made(tmp_path, monkeypatch):
    (tmp_path / "study.toml").write_text(f'squad = "generic"\nruns = 1\n[grid]\nseed = {list(range(1001))}')
    monkeypatch.setattr(plan, "player_of", None)
    with pytest.raises(InputError, match="limit of 100,000 runs"):
        fireteam.check(tmp_path / "study.toml")


def test_results_of_format_1_open_though_their_map_is_read_differently_now(project, games_played, caplog):
    digest, depot = study("study.toml", "study").digest, project / "depot.tmx"
    medkit = '<objectgroup name="Loot"><object name="weaponShotgun" x="40" y="40"/></objectgroup></map>'
    depot.write_text(
        depot.read_text("utf-8").replace("</map>", medkit), "utf-8"
    )  # The release saw no item here.
    found = study("study.toml", "study")
    assert (found.digest, found.played, found.rules_version, games_played) == (digest, 0, 1, [])
    assert "They read differently now" in caplog.text
    assert fireteam.evolve(
        "depot.toml", out="unfinished-run", generations=4, test_games=5, report=False
    ).squad
    assert "It is read differently now" in caplog.text
