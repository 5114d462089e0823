"""The IV paper's claims (5). Its figures are lost, so each has only a direction.

Our bots were tuned to win these games, so the claims that they do count as calibrated.
"""

from collections.abc import Iterator

from fireteam.studies.claims.claim import Claim, points_text, rate_text
from fireteam.studies.findings import Findings, Sample

_WINS = "The win rate's interval is above 50%."
_EVEN = 0.5


def _wins(sample: Sample) -> bool:
    return sample.ci95[0] > _EVEN


def _text(sample: Sample) -> str:
    return "{:.1f} to {:.1f} points; wins ".format(*sample.scores) + rate_text(sample)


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
    yield Claim(
        "So does one that SSRL has taught", "among those cases", _text(learned), _WINS, _wins(learned), True
    )
    contrasts = findings.parts["delay"].contrasts
    prompt, late = contrasts[0], contrasts[-1]
    for style, before, after in (
        ("authoritarian", prompt.first, late.first),
        ("mixed", prompt.second, late.second),
    ):
        yield Claim(
            f"Late orders cost a team under {style} command",
            "a worse score",
            f"{rate_text(before)} with no delay, {rate_text(after)} with the longest",
            "The second interval is wholly below the first.",
            after.ci95[1] < before.ci95[0],
        )
    yield Claim(
        "Mixed command does better than authoritarian when orders are late",
        "better",
        ", ".join(points_text(each.test.difference) for each in contrasts[1:]),
        "At each delay, its interval is wholly above.",
        all(each.second.ci95[0] > each.first.ci95[1] for each in contrasts[1:]),
    )
