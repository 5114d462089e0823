"""One of a paper's claims beside our figure, and the wording of such figures."""

from dataclasses import dataclass

from fireteam.analysis.differences import Difference
from fireteam.studies.findings import Sample

_SIGNIFICANT = 0.05
ENOUGH_RUNS = 10  # With fewer in a cell, finding no difference says little.


@dataclass(frozen=True)
class Claim:
    claim: str
    paper: str  # Its figure, or only the direction where its text gives no number.
    ours: str
    criterion: str
    holds: bool | None  # None with too few runs to say.
    calibrated: bool = False  # Whether our rules or bots were tuned with this figure in view.


def _is_significant(test: Difference) -> bool:
    """Cells that do not vary differ if their means do."""
    return test.difference != 0 if test.p is None else test.p < _SIGNIFICANT


def verdict(test: Difference, expected: int, runs: int) -> bool | None:
    """Whether a test found the `expected` sign of difference, where 0 stands for none."""
    if runs > 1 and _is_significant(test):
        return test.difference * expected > 0
    return expected == 0 if runs >= ENOUGH_RUNS else None


def rate_text(sample: Sample) -> str:
    low, high = sample.ci95
    return f"{sample.mean:.1%} ({low:.1%} to {high:.1%})"


def points_text(difference: float) -> str:
    return f"{100 * difference:+.1f} points"


def p_text(p: float | None) -> str:
    return "–" if p is None else "< 0.001" if p < 0.001 else f"{p:.3f}"  # noqa: RUF001
