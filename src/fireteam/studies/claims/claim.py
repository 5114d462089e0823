"""One of a paper's claims beside our figure, and the wording of such figures."""

from dataclasses import dataclass, replace

from fireteam.analysis.intervals import Interval
from fireteam.studies.claims.verdicts import Verdict
from fireteam.studies.findings import Sample


@dataclass(frozen=True)
class Claim:
    claim: str
    paper: str  # Its figure, or only the direction where its text gives no number.
    ours: str
    criterion: str  # Worded as a demand, so that nobody takes it for the result.
    holds: Verdict
    calibrated: bool = False  # Whether our rules or bots were tuned with this figure in view.
    undecided_because: str = ""
    control: str = ""  # Our figure with the part switched off, or given to both sides.


def unless(obstacle: str, claim: Claim) -> Claim:
    """The claim as it is reported: undecided, with a reason, if there is an obstacle such as too few runs."""
    if obstacle or claim.holds is None:
        reason = obstacle or claim.undecided_because or "the data allow either answer"
        return replace(claim, holds=None, undecided_because=reason)
    return claim


def rate_text(sample: Sample) -> str:
    low, high = sample.ci95
    return f"{sample.mean:.1%} ({low:.1%} to {high:.1%})"


def change_text(change: float, interval: Interval | None, digits: int = 1, unit: str = "") -> str:
    ends = f" ({interval[0]:+.{digits}f} to {interval[1]:+.{digits}f})" if interval else ""
    return f"{change:+.{digits}f}{unit}{ends}"


def points_text(change: float, interval: Interval) -> str:
    return change_text(100 * change, (100 * interval[0], 100 * interval[1]), unit=" points")


def p_text(p: float | None) -> str:
    return "–" if p is None else "< 0.001" if p < 0.001 else f"{p:.3f}"  # noqa: RUF001
