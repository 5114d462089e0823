"""What each part of a study found, in a few sentences."""

from fireteam.studies.claims.claim import points_text, rate_text
from fireteam.studies.findings import Contrast, PartFindings, Sample
from fireteam.studies.labels import label_text, labels_text
from fireteam.viewer.report_words import listed

_DIRECTIONS = {1: "wins more", -1: "wins less", 0: "shows no clear difference"}


def answer_text(found: PartFindings) -> str:
    return " ".join(filter(None, [_comparisons(found), _extremes(found.samples)]))


def verdict_text(contrast: Contrast) -> str:
    return _DIRECTIONS[contrast.direction] if contrast.test.ci95 else "cannot be tested"


def _comparisons(found: PartFindings) -> str:
    contrasts, axis = found.contrasts, found.part.compare
    if not (contrasts and axis):
        return ""
    first = label_text(axis, contrasts[0].first.cell.labels[axis])
    later = {label_text(axis, each.second.cell.labels[axis]) for each in contrasts}
    subject = f"“{later.pop()}”" if len(later) == 1 else f"another {axis}"
    if len(contrasts) == 1:
        test = contrasts[0].test
        gain = f": {points_text(test.difference, test.ci95)}" if test.ci95 else ""
        return f"Compared with “{first}”, {subject} {verdict_text(contrasts[0])}{gain}."
    verdicts = [verdict_text(each) for each in contrasts]
    tallies = (f"{verdict} in {verdicts.count(verdict)}" for verdict in sorted(set(verdicts), key=_rank))
    return f"Compared with “{first}” in {len(contrasts)} cases, {subject} {listed(tallies)}."


def _rank(verdict: str) -> int:
    return [*_DIRECTIONS.values(), verdict].index(verdict)


def _extremes(samples: list[Sample]) -> str:
    best, worst = (pick(samples, key=lambda sample: sample.mean) for pick in (max, min))
    if best is worst:
        return f"The squad wins {rate_text(best)}{' in every cell' if len(samples) > 1 else ''}."
    return (
        f"The squad does best with “{labels_text(best.cell.labels)}”, winning {rate_text(best)}, "
        f"and worst with “{labels_text(worst.cell.labels)}”, winning {rate_text(worst)}."
    )
