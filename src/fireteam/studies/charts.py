"""Our versions of the two papers' figures. Bars are data for `study_figure.html`, so they fit any screen."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from markupsafe import Markup
from matplotlib.ticker import MaxNLocator

from fireteam.analysis.differences import mean_interval
from fireteam.analysis.intervals import Interval
from fireteam.studies.claims.claim import rate_text
from fireteam.studies.claims.shared_perception import DISTANCES, FIELDS, preset
from fireteam.studies.findings import Findings, PartFindings, Sample
from fireteam.studies.labels import sharing_text
from fireteam.viewer.charts import COLOURS, as_svg, drawing

_BAND_OPACITY = 0.25


class Bar(NamedTuple):
    """Its lengths are shares of the whole width."""

    label: str
    length: float
    interval: Interval | None
    drawn: float
    text: str


class Group(NamedTuple):
    label: str
    bars: list[Bar]
    note: str = ""


@dataclass(frozen=True)
class Figure:
    caption: str
    note: str
    groups: list[Group] = field(default_factory=list)
    shows_wins: bool = False
    svg: Markup | None = None


def _win_bar(label: str, sample: Sample, *, best: bool = False) -> Bar:
    run = sample.best
    rate, (low, high), drawn = (
        (run.win_rate, sample.best_ci95, run.draws / run.games)
        if best
        else (sample.mean, sample.ci95, sample.draw_rate)
    )
    text = f"{rate:.1%} ({100 * low:.1f} to {100 * high:.1f}), {drawn:.0%} drawn"
    return Bar(label, rate, (low, high), drawn, text)


def _mean_with_interval(values: Sequence[float]) -> tuple[float, Interval | None]:
    return fmean(values), mean_interval(values) if len(values) > 1 else None


def _score_figure(caption: str, sides: tuple[str, str], samples: Mapping[str, Sample]) -> Figure:
    top = max(max(run.score, run.enemy_score) for each in samples.values() for run in each.results) or 1

    def bar(side: str, scores: list[float]) -> Bar:
        mean, ends = _mean_with_interval(scores)
        if ends is None:
            return Bar(side, mean / top, None, 0, f"{mean:.1f}")
        low, high = max(ends[0], 0), ends[1]
        return Bar(
            side, mean / top, (low / top, min(high / top, 1)), 0, f"{mean:.1f} ({low:.1f} to {high:.1f})"
        )

    def group(label: str, sample: Sample) -> Group:
        scores = [run.score for run in sample.results], [run.enemy_score for run in sample.results]
        note = f"{rate_text(sample)} won, {sample.draw_rate:.1%} drawn"
        return Group(label, list(map(bar, sides, scores)), note)

    note = "Each bar is a side's mean score, with its 95% interval over the runs."
    return Figure(caption, note, [group(*each) for each in samples.items()])


def _fitness_figure(caption: str, samples: Mapping[str, Sample]) -> Figure:
    with drawing() as figure:
        axes = figure.add_subplot()
        for (label, sample), colour, marker in zip(samples.items(), COLOURS, ("", "o"), strict=False):
            for kind, dashes in (("best", "-"), ("mean", ":")):
                curves = [getattr(run, f"{kind}_fitness") for run in sample.results]
                means, ends = zip(*map(_mean_with_interval, zip(*curves, strict=False)), strict=True)
                style = {"color": colour, "marker": marker, "markevery": 0.1, "markersize": 3}
                axes.plot(means, linestyle=dashes, label=f"{kind}, {label}", **style)  # type: ignore[arg-type]
                if ends[0]:
                    lows, highs = zip(*ends, strict=True)
                    axes.fill_between(range(len(means)), lows, highs, color=colour, alpha=_BAND_OPACITY, lw=0)
        axes.set(xlabel="generation", ylabel="fitness (lower is better)")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        figure.legend(loc="outside upper left", ncols=2)
        svg = as_svg(figure)
    draws = " and ".join(f"{sample.draw_rate:.1%} when {label}" for label, sample in samples.items())
    note = (
        "Each line is a generation's best or mean team, averaged over the runs, and its band is the 95% "
        f"interval. Of their fresh games, the winners drew {draws}."
    )
    return Figure(caption, note, svg=svg)


def _teams_in(findings: Findings, scenario: str) -> dict[str, Sample]:
    return {
        f"{kind}, {sharing_text(each.shares)}": each
        for kind in ("evolved", "generic")
        for each in sorted(findings.parts[kind].samples, key=lambda each: not each.shares)
        if each.cell.labels["scenario"] == scenario
    }


def shared_perception_figures(findings: Findings) -> Iterator[Figure]:
    notes = {
        "best team": "Each bar is the best of a cell's teams. It leans high, since luck helped to choose it.",
        "mean team": "Each bar is the mean over a cell's teams.",
    }
    for number, (what, note) in enumerate(notes.items(), 8):
        for letter, sight in zip("ab", FIELDS, strict=True):
            teams = {distance: _teams_in(findings, preset(sight, distance)) for distance in DISTANCES}
            groups = [
                Group(
                    f"viewing distance {distance}",
                    [_win_bar(*each, best=what == "best team") for each in samples.items()],
                )
                for distance, samples in teams.items()
            ]
            caption = f"Figure {number}{letter}: the {what}, with a field of view of {sight}°"
            yield Figure(caption, note, groups, shows_wins=True)
    farthest = findings.parts["evolved"].contrast(preset(90, 500))
    yield _fitness_figure(
        "Figure 10: the searches, at 90° and distance 500",
        {sharing_text(each.shares): each for each in (farthest.second, farthest.first)},
    )
    yield _hearing_figure(findings.parts["hearing"])


def _hearing_figure(part: PartFindings) -> Figure:
    groups = [
        Group(
            f"hearing {', '.join(part.held(contrast).values())}",
            [_win_bar(sharing_text(each.shares), each) for each in (contrast.second, contrast.first)],
        )
        for contrast in part.contrasts
    ]
    note = (
        "This figure is not in the paper. A hearing of 0 is deaf, and 1 hears each weapon at its full range."
    )
    return Figure("Hearing and sharing, at 90° and distance 50", note, groups, shows_wins=True)


def influence_vectors_figures(findings: Findings) -> Iterator[Figure]:
    def named(samples: Iterable[Sample], form: str = "{}") -> dict[str, Sample]:
        labels = ((next(iter(each.cell.labels.values()), "a learned table"), each) for each in samples)
        return {form.format(label.removeprefix("command:")): each for label, each in labels}

    parts, sides = findings.parts, ("commanded", "lone bots")
    yield _score_figure(
        "Figure 6: five against five, by the skill of both sides",
        ("influence bots", "native bots"),
        named(parts["skill"].samples),
    )
    teams = named(parts["maneuver"].samples + parts["learned"].samples)
    yield _score_figure("Figure 7: four against four, by maneuver", sides, teams)
    contrasts = parts["delay"].contrasts
    for style, samples in (
        ("mixed", [each.second for each in contrasts]),
        ("authoritarian", [each.first for each in contrasts]),
    ):
        yield _score_figure(f"Late orders, under {style} command", sides, named(samples, "radio delay {} s"))
