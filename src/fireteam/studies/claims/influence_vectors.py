"""The IV paper's claims (5). Its figures are lost, so each has only a direction.

Our bots were tuned to win these games, so the claims that they do count as calibrated.
"""

from collections.abc import Iterator

from fireteam.analysis.differences import Difference, welch
from fireteam.studies.claims.claim import Claim, p_text, rate_text, verdict
from fireteam.studies.findings import Findings, Sample

_WINS = "The win rate's interval is above 50%."
_EVEN = 0.5
_IMPLIED = "implied, but not measured"


def _wins(sample: Sample) -> bool:
    return sample.ci95[0] > _EVEN


def _text(sample: Sample) -> str:
    return "{:.1f} to {:.1f} points; wins ".format(*sample.scores) + rate_text(sample)


def _change_in_lead(first: Sample, second: Sample) -> Difference:
    return welch(*([run.score - run.enemy_score for run in each.results] for each in (first, second)))


def _lead_text(test: Difference) -> str:
    return f"{test.difference:+.1f} in the lead, p {p_text(test.p)}"


def claims(findings: Findings) -> Iterator[Claim]:
    for sample in findings.parts["skill"].samples:
        (skill,) = sample.cell.labels.values()
        claim = f"Lone influence bots beat the native bots at skill '{skill}'"
        yield Claim(claim, "they win", _text(sample), _WINS, _wins(sample), calibrated=True)
    fixed, (learned,) = findings.parts["maneuver"].samples, findings.parts["learned"].samples
    winners = sum(map(_wins, fixed))
    ours = f"with {winners} of {len(fixed)} maneuvers"
    yield Claim(
        "A commanded team beats lone bots",
        "in most cases",
        ours,
        f"For most: {_WINS.lower()}",
        2 * winners > len(fixed),
        True,
    )
    yield Claim("So does one that SSRL has taught", _IMPLIED, _text(learned), _WINS, _wins(learned), True)
    contrasts = findings.parts["delay"].contrasts
    prompt, late = contrasts[0], contrasts[-1]
    for style, before, after in (
        ("authoritarian", prompt.first, late.first),
        ("mixed", prompt.second, late.second),
    ):
        test = _change_in_lead(before, after)
        yield Claim(
            f"Late orders cost a team under {style} command",
            "a worse score" if style == "authoritarian" else _IMPLIED,
            _lead_text(test),
            "Its lead in points is smaller with the longest delay than with none, with p under 0.05.",
            verdict(test, -1, len(before.results)),
        )
    test = _change_in_lead(late.first, late.second)
    yield Claim(
        "Mixed command does better than authoritarian when orders are late",
        _IMPLIED,
        _lead_text(test),
        "With the longest delay, its lead in points is greater, with p under 0.05.",
        verdict(test, 1, len(late.first.results)),
    )
