import re

import pytest

import fireteam
from docs.generate import refreshed
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def samples(language):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [pytest.param(code, id=page.name) for page in PAGES for code in pattern.findall(text_of(page))]


def test_generated_tables_are_current():
    assert [page.name for page in PAGES if refreshed(text_of(page)) != text_of(page)] == [], "Run: make docs"


@pytest.mark.parametrize("code", samples("python"))
def test_python_samples_run(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names = {}
    exec(code, names)
    assert any(type(value).__module__.startswith("fireteam.") for value in names.values())


@pytest.mark.parametrize("code", samples("squad"))
def test_squad_samples_parse(code):
    assert fireteam.parse_squad(code).size > 0


@pytest.mark.parametrize("name", fireteam.__all__)
def test_each_public_name_says_what_it_is_for(name):
    text = getattr(fireteam, name).__doc__
    assert text
    assert not text.startswith(f"{name}(")  # What a dataclass gives itself.


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("code", samples("toml"))
def test_scenario_samples_play_and_survive_being_printed(code, tmp_path):
    (tmp_path / "sample.toml").write_text(code, encoding="utf-8")
    (tmp_path / "printed.toml").write_text(fireteam.new(tmp_path / "sample.toml"), encoding="utf-8")
    sample, printed = (
        fireteam.evaluate(tmp_path / name, "desirability", games=2)
        for name in ("sample.toml", "printed.toml")
    )
    assert (sample.scenario, sample.digest) == (printed.scenario, printed.digest)


@pytest.mark.parametrize("code", samples("toml team"))
def test_team_samples_play(code, tmp_path):
    (tmp_path / "team.toml").write_text(code, encoding="utf-8")
    assert fireteam.evaluate("deathmatch-4v4", tmp_path / "team.toml", games=1).kills > 0


@pytest.mark.parametrize("code", samples("toml study"))
def test_study_samples_are_valid(code, tmp_path):
    (tmp_path / "study.toml").write_text(code, encoding="utf-8")
    assert fireteam.check(tmp_path / "study.toml")["runs"] > 1
