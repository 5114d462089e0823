"""A study's page."""

from fireteam.studies.answers import answer_text, headline_text, verdict_text
from fireteam.studies.claims import Claim
from fireteam.studies.claims.claim import p_text, rate_text
from fireteam.studies.findings import Findings, PartFindings
from fireteam.studies.labels import label_text, labels_text
from fireteam.studies.papers import PAPERS
from fireteam.studies.reading import StudyFile, read_study
from fireteam.studies.setup_words import Fact, common_facts, part_facts, played_text, shortcomings, size_text
from fireteam.studies.tidy import squad_file
from fireteam.studies.tree_words import roles_asked, tree_steps
from fireteam.viewer.pages import render
from fireteam.viewer.report_words import role_meaning


def study_report(findings: Findings, claims: list[Claim]) -> str:
    study, common = findings.study, common_facts(findings)
    paper = PAPERS[study.built_in] if study.built_in else None
    return render(
        "study.html",
        title=study.title,
        findings=findings,
        paper=paper,
        claims=claims,
        figures=list(paper.figures(findings)) if paper else [],
        played=played_text(findings),
        size=size_text(findings),
        shortcomings=list(shortcomings(findings)),
        changes=_changed_sizes(study),
        common=common,
        parts=[_part(found, common) for found in findings.parts.values()],
        label_text=label_text,
        labels_text=labels_text,
        p_text=p_text,
        rate_text=rate_text,
        squad_file=squad_file,
        tree_steps=tree_steps,
        verdict_text=verdict_text,
    )


def _changed_sizes(study: StudyFile) -> dict[str, object]:
    """How a built-in study differs from its own file."""
    sizes = study.parts[0].points[0].choices
    full = read_study(study.built_in, {}).parts[0].points[0].choices if study.built_in else sizes
    return {key: value for key, value in sizes if value != getattr(full, key) and key != "seed"}


def _part(found: PartFindings, common: list[Fact]) -> dict[str, object]:
    roles = sorted({role for contrast in found.contrasts for role in roles_asked(contrast)})
    return {
        "name": found.part.name,
        "found": found,
        "facts": part_facts(found, common),
        "answer": answer_text(found),
        "headline": headline_text(found),
        "roles": {role: role_meaning(role) for role in roles},
    }
