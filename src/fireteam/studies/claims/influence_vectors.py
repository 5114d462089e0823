"""The IV paper's claims (5). Its figures are lost, so each has only a direction.

Our bots were tuned to win these games, so each claim that they win is marked as calibrated.
"""

from collections.abc import Iterator

from fireteam.analysis.differences import Difference, welch
from fireteam.studies.claims.claim import Claim, change_text, rate_text, unless
from fireteam.studies.claims.evidence import shortfall
from fireteam.studies.claims.verdicts import Verdict, above, below, most_of
from fireteam.studies.findings import Findings, PartFindings, Sample

_WINS = "The win rate's interval is above 50%."
_EVEN = 0.5
_IMPLIED = "implied, but not measured"
_TEACHING_GAMES = 2000  # As in the study's file. A table that saw fewer says little about SSRL.


def claims(findings: Findings) -> Iterator[Claim]:
    yield from _skills(findings.parts["skill"])
    yield _maneuvers(findings.parts["maneuver"])
    yield _learning(findings.parts["learned"])
    yield from _delays(findings.parts["delay"])


def _wins(sample: Sample) -> Verdict:
    return above(sample.ci95, _EVEN)


def _text(sample: Sample) -> str:
    return "{:.1f} to {:.1f} points; wins ".format(*sample.scores) + rate_text(sample)


def _change_in_lead(first: Sample, second: Sample) -> Difference:
    return welch(*([run.score - run.enemy_score for run in each.results] for each in (first, second)))


def _lead_text(test: Difference) -> str:
    return change_text(test.difference, test.ci95, unit=" in the lead")


def _skills(part: PartFindings) -> Iterator[Claim]:
    for sample in part.samples:
        (skill,) = sample.cell.labels.values()
        text = f"Lone influence bots beat the native bots at skill '{skill}'"
        claim = Claim(text, "they win", _text(sample), _WINS, _wins(sample), calibrated=True)
        yield unless(shortfall([sample]), claim)


def _maneuvers(part: PartFindings) -> Claim:
    verdicts = [_wins(sample) for sample in part.samples]
    undecided = f"; undecided with {verdicts.count(None)}" if None in verdicts else ""
    claim = Claim(
        "A commanded team beats lone bots",
        "in most cases",
        f"with {verdicts.count(True)} of {len(verdicts)} maneuvers{undecided}",
        f"For most: {_WINS.lower()}",
        most_of(verdicts),
        calibrated=True,
    )
    return unless(shortfall(part.samples), claim)


def _learning(part: PartFindings) -> Claim:
    (sample,), (point,) = part.samples, part.part.points
    text = "So does one that SSRL has taught"
    claim = Claim(text, _IMPLIED, _text(sample), _WINS, _wins(sample), calibrated=True)
    if (point.choices.games or _TEACHING_GAMES) < _TEACHING_GAMES:
        return unless(f"it needs tables that learned from {_TEACHING_GAMES:,} games", claim)
    return unless(shortfall([sample]), claim)


def _delays(part: PartFindings) -> Iterator[Claim]:
    prompt, late, obstacle = part.contrasts[0], part.contrasts[-1], shortfall(part.samples)
    for style, before, after in (
        ("authoritarian", prompt.first, late.first),
        ("mixed", prompt.second, late.second),
    ):
        test = _change_in_lead(before, after)
        claim = Claim(
            f"Late orders cost a team under {style} command",
            "a worse score" if style == "authoritarian" else _IMPLIED,
            _lead_text(test),
            "From no delay to the longest, the interval of the change in its lead in points is below 0.",
            below(test.ci95),
        )
        yield unless(obstacle, claim)
    test = _change_in_lead(late.first, late.second)
    claim = Claim(
        "Mixed command does better than authoritarian when orders are late",
        _IMPLIED,
        _lead_text(test),
        "With the longest delay, the interval of the difference in their leads in points is above 0.",
        above(test.ci95),
    )
    yield unless(obstacle, claim)
