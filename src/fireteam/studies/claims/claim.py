"""One of a paper's claims beside our figure, and the wording of such figures."""

from dataclasses import dataclass

from fireteam.studies.findings import Sample

SIGNIFICANT = 0.05


@dataclass(frozen=True)
class Claim:
    claim: str
    paper: str  # Its figure, or only the direction where its text gives no number.
    ours: str
    criterion: str
    holds: bool | None  # None with too few runs to say.
    calibrated: bool = False  # Whether our rules or bots were tuned with this figure in view.


def rate_text(sample: Sample) -> str:
    low, high = sample.ci95
    return f"{sample.mean:.1%} ({low:.1%} to {high:.1%})"


def points_text(difference: float) -> str:
    return f"{100 * difference:+.1f} points"


def p_text(p: float | None) -> str:
    return "–" if p is None else "< 0.001" if p < 0.001 else f"{p:.3f}"  # noqa: RUF001
