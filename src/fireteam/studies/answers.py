"""What each part of a study found, in a few sentences."""

from fireteam.studies.claims.claim import points_text, rate_text
from fireteam.studies.findings import Contrast, PartFindings, Sample
from fireteam.studies.labels import label_text, labels_text
from fireteam.viewer.report_words import listed

_DIRECTIONS = {1: "wins more", -1: "wins less", 0: "shows no clear change"}
_UNTESTED = "cannot be compared"


def answer_text(found: PartFindings) -> str:
    return " ".join(filter(None, [_comparisons(found), _extremes(found.samples)]))


def headline_text(found: PartFindings) -> str:
    """The more telling half of the answer: the comparison, if it is of one value with one other."""
    return _comparisons(found) if len(_later_values(found)) == 1 else _extremes(found.samples)


def verdict_text(contrast: Contrast) -> str:
    """What the squad does in the second cell, beside the first."""
    return _DIRECTIONS[contrast.direction] if contrast.test.ci95 else _UNTESTED


def _later_values(found: PartFindings) -> set[str]:
    axis = str(found.part.compare)
    return {label_text(axis, each.second.cell.labels[axis]) for each in found.contrasts}


def _comparisons(found: PartFindings) -> str:
    contrasts, axis, later = found.contrasts, found.part.compare, _later_values(found)
    if not (contrasts and axis):
        return ""
    first = label_text(axis, contrasts[0].first.cell.labels[axis])
    change = f"“{later.pop()}”" if len(later) == 1 else "another value"
    return f"With {change} rather than “{first}”, the squad {_tally(contrasts)}."


def _tally(contrasts: list[Contrast]) -> str:
    verdicts, test = [verdict_text(each) for each in contrasts], contrasts[0].test
    if len(verdicts) == 1:
        return verdicts[0] + (f": {points_text(test.difference, test.ci95)}" if test.ci95 else "")
    if len(set(verdicts)) == 1:
        return f"{verdicts[0]} in each of the {len(verdicts)} cases"
    first, *rest = (
        f"{each} in {verdicts.count(each)}" for each in (*_DIRECTIONS.values(), _UNTESTED) if each in verdicts
    )
    return listed([f"{first} of the {len(verdicts)} cases", *rest])


def _extremes(samples: list[Sample]) -> str:
    best, worst = (pick(samples, key=lambda sample: sample.mean) for pick in (max, min))
    if best is worst:
        return f"The squad wins {rate_text(best)}{' in every cell' if len(samples) > 1 else ''}."
    return (
        f"The squad does best with “{labels_text(best.cell.labels)}”, winning {rate_text(best)}, "
        f"and worst with “{labels_text(worst.cell.labels)}”, winning {rate_text(worst)}."
    )
