"""A study's page."""

from fireteam.studies.charts import cells_chart, paper_figures
from fireteam.studies.claims import Claim
from fireteam.studies.claims.claim import p_text, rate_text
from fireteam.studies.claims.shared_perception import PAPER_P, preset
from fireteam.studies.findings import Findings
from fireteam.studies.reading import read_study
from fireteam.studies.tidy import squad_file
from fireteam.viewer.pages import render

_TREE_FIGURES = {preset(90, 50): "Figure 11", preset(90, 500): "Figure 12"}


def study_report(findings: Findings, claims: list[Claim]) -> str:
    study = findings.study
    is_gp_paper = study.built_in == "shared-perception"
    sizes = study.parts[0].points[0].choices
    full = read_study(study.built_in, {}).parts[0].points[0].choices if study.built_in else sizes
    return render(
        "study.html",
        title=study.title,
        findings=findings,
        claims=claims,
        changes={key: value for key, value in sizes if value != getattr(full, key) and key != "seed"},
        figures=paper_figures(findings),
        charts={name: cells_chart(part) for name, part in findings.parts.items()},
        paper_p={preset(*sight): p for sight, p in PAPER_P.items()} if is_gp_paper else {},
        tree_figures=_TREE_FIGURES if is_gp_paper else {},
        p_text=p_text,
        rate_text=rate_text,
        squad_file=squad_file,
    )
