"""The IV paper's claims (5). Its figures are lost, so each has only a direction.

Our bots were tuned to win these games, so each claim that they win is marked as calibrated.
"""

from collections.abc import Iterator
from dataclasses import replace

from fireteam.analysis.differences import Difference, welch
from fireteam.studies.claims.claim import Claim, change_text, rate_text, unless
from fireteam.studies.claims.evidence import shortfall
from fireteam.studies.claims.verdicts import Verdict, above, below, each_of, most_of
from fireteam.studies.findings import Findings, PartFindings, Sample

_WINS = "To hold, the win rate's interval must lie above 50%"
_EVEN = 0.5


def claims(findings: Findings) -> Iterator[Claim]:
    controls = findings.parts.get("control")  # The first release's study had none.
    texts = {each.cell.labels["case"]: rate_text(each) for each in controls.samples} if controls else {}

    def control(*cases: str) -> str:
        return "; ".join(f"{case}: {texts[case]}" for case in cases if case in texts)

    yield replace(
        _skills(findings.parts["skill"]),
        control=control("lone bots against themselves", "the same without TI's thresholds"),
    )
    yield replace(
        _maneuvers(findings.parts["maneuver"]),
        control=control(
            "a team against itself", "against lone bots that share", "with reports to the controller alone"
        ),
    )
    yield from _delays(findings.parts["delay"])


def _wins(sample: Sample) -> Verdict:
    return above(sample.ci95, _EVEN)


def _change_in_lead(first: Sample, second: Sample) -> Difference:
    return welch(*([run.score - run.enemy_score for run in each.results] for each in (first, second)))


def _lead_text(test: Difference) -> str:
    return change_text(test.difference, test.ci95, unit=" in the lead")


def _skills(part: PartFindings) -> Claim:
    claim = Claim(
        "Lone influence bots beat the native bots at every skill",
        "they win",
        "; ".join(f"{', '.join(each.cell.labels.values())} {rate_text(each)}" for each in part.samples),
        f"{_WINS} at each skill.",
        each_of(map(_wins, part.samples)),
        calibrated=True,
    )
    return unless(shortfall(part.samples), claim)


def _maneuvers(part: PartFindings) -> Claim:
    verdicts = [_wins(sample) for sample in part.samples]
    undecided = f"; undecided with {verdicts.count(None)}" if None in verdicts else ""
    claim = Claim(
        "A commanded team beats lone bots",
        "in most cases",
        f"with {verdicts.count(True)} of {len(verdicts)} maneuvers{undecided}",
        f"{_WINS} for most maneuvers.",
        most_of(verdicts),
        calibrated=True,
    )
    return unless(shortfall(part.samples), claim)


def _delays(part: PartFindings) -> Iterator[Claim]:
    prompt, late, obstacle = part.contrasts[0], part.contrasts[-1], shortfall(part.samples)
    test = _change_in_lead(prompt.first, late.first)
    claim = Claim(
        "Late orders cost a team under authoritarian command",
        "a worse score",
        _lead_text(test),
        "To hold, the interval of the change in its lead, from no delay to the longest, must lie below 0.",
        below(test.ci95),
        control=f"under mixed command: {_lead_text(_change_in_lead(prompt.second, late.second))}",
    )
    yield unless(obstacle, claim)
    test = _change_in_lead(late.first, late.second)
    claim = Claim(
        "Mixed command helps when orders are late",
        "it was adopted for that",
        _lead_text(test),
        "To hold, the interval of the difference in their leads, at the longest delay, must lie above 0.",
        above(test.ci95),
        control=f"with no delay: {_lead_text(_change_in_lead(prompt.first, prompt.second))}",
    )
    yield unless(obstacle, claim)
