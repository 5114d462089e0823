"""A study's figures: one for any grid, and our versions of the two papers'."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from fireteam.studies.claims.shared_perception import APART, DISTANCES, FIELDS, SHARING, preset
from fireteam.studies.findings import Findings, PartFindings, Sample
from fireteam.viewer.charts import COLOURS, as_svg, drawing, in_percent

Figure = tuple[str, Markup]  # With its caption.

_WIDE = (6.6, 3.2)
_ROW_INCHES = 0.27
_MOST_ROWS = 120
_GROUP_WIDTH = 0.8
_HATCHES = ("", "///", "...")
_INK = "#0b0e13"


def cells_chart(part: PartFindings) -> Markup | None:
    """Each run as a stroke, and each cell's mean with its interval."""
    samples = part.samples
    if not 1 < len(samples) <= _MOST_ROWS:
        return None
    with drawing((11.0, 0.7 + _ROW_INCHES * len(samples))) as figure:
        axes = figure.add_subplot()
        for row, sample in enumerate(samples):
            axes.plot(
                sample.rates, [row] * len(sample.rates), "|", color=COLOURS[1], markersize=9, clip_on=False
            )
            axes.plot(sample.ci95, [row, row], "-", color=COLOURS[0], linewidth=2)
            axes.plot(sample.mean, row, "o", color=COLOURS[0], clip_on=False)
        names = [", ".join(_named(*each) for each in sample.cell.labels.items()) for sample in samples]
        axes.set_yticks(range(len(samples)), names)
        axes.set(xlim=(0, 1), ylim=(len(samples) - 0.5, -0.5), xlabel="win rate")
        axes.xaxis.set_major_formatter(PercentFormatter(1.0, decimals=0))
        return as_svg(figure)


def _named(axis: str, label: str) -> str:
    is_a_name = label[:1].isalpha() and label not in ("true", "false")
    return label if is_a_name else f"{axis.rpartition('.')[2]} {label}"


def _bars(axes: Axes, groups: Sequence[object], series: Mapping[str, Sequence[float]]) -> list[np.ndarray]:
    """Draw grouped bars, and return the x positions of each series' bars."""
    width = _GROUP_WIDTH / len(series)
    places = [
        np.arange(len(groups)) + (number - (len(series) - 1) / 2) * width for number in range(len(series))
    ]
    for (label, values), at, colour, hatch in zip(series.items(), places, COLOURS, _HATCHES, strict=False):
        axes.bar(at, values, width, label=label, color=colour, hatch=hatch, edgecolor=_INK, linewidth=0.5)
    axes.set_xticks(range(len(groups)), [str(group) for group in groups])
    axes.grid(axis="x", visible=False)
    axes.figure.legend(loc="outside upper left", ncols=len(series))
    return places


def _win_bars(
    groups: Sequence[object], series: Mapping[str, list[Sample]], across: str, *, best: bool = False
) -> Markup:
    with drawing(_WIDE) as figure:
        axes = figure.add_subplot()
        rates = {
            label: [each.best.win_rate if best else each.mean for each in row]
            for label, row in series.items()
        }
        for places, row in zip(_bars(axes, groups, rates), series.values(), strict=True):
            ends = (each.best_ci95 if best else each.ci95 for each in row)
            axes.vlines(places, *zip(*ends, strict=True), color=COLOURS[-1], linewidth=1)
        in_percent(axes)
        axes.set(xlabel=across, ylabel="fresh games won")
        return as_svg(figure)


def _score_bars(
    groups: Sequence[object], names: tuple[str, str], samples: list[Sample], across: str
) -> Markup:
    with drawing(_WIDE) as figure:
        axes = figure.add_subplot()
        _bars(
            axes, groups, {name: [each.scores[side] for each in samples] for side, name in enumerate(names)}
        )
        for bars in axes.containers:
            axes.bar_label(bars, fmt="{:.0f}", fontsize=8)  # type: ignore[arg-type]
        axes.set(xlabel=across, ylabel="mean score")
        axes.margins(y=0.1)
        axes.tick_params(axis="x", labelsize=8)
        return as_svg(figure)


def _fitness(evolved: PartFindings, name: str) -> Markup:
    with drawing(_WIDE) as figure:
        axes = figure.add_subplot()
        for share, label, colour in ((SHARING, "sharing", COLOURS[0]), (APART, "not sharing", COLOURS[1])):
            run = evolved.sample(name, share).results[0]
            marks = {
                "marker": "" if share == SHARING else "o",
                "markevery": 0.1,
                "markersize": 4,
                "color": colour,
            }
            axes.plot(run.best_fitness, linestyle="-", label=f"best, {label}", **marks)  # type: ignore[arg-type]
            axes.plot(run.mean_fitness, linestyle=":", label=f"mean, {label}", **marks)  # type: ignore[arg-type]
        axes.set(xlabel="generation", ylabel="fitness (lower is better)")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        figure.legend(loc="outside upper left", ncols=4, fontsize=8)
        return as_svg(figure)


def _shared_perception(findings: Findings) -> Iterator[Figure]:
    evolved, generic, hearing = (findings.parts[name] for name in ("evolved", "generic", "hearing"))
    for number, what in ((8, "the best team, with its 95% interval"), (9, "the mean, with its 95% interval")):
        for letter, field in zip("ab", FIELDS, strict=True):
            names = [preset(field, distance) for distance in DISTANCES]
            series = {
                "sharing": [evolved.sample(name, SHARING) for name in names],
                "not sharing": [evolved.sample(name, APART) for name in names],
                "generic": [generic.sample(name) for name in names],
            }
            chart = _win_bars(DISTANCES, series, "viewing distance", best=number == 8)
            yield f"Figure {number}{letter}: {what}, at FOV {field}", chart
    yield (
        "Figure 10: the first run of each kind, at FOV 90 and distance 500",
        _fitness(evolved, preset(90, 500)),
    )
    series = {
        "sharing": [each.second for each in hearing.contrasts],
        "not sharing": [each.first for each in hearing.contrasts],
    }
    ranges = [label for each in hearing.contrasts for label in hearing.held(each).values()]
    yield (
        "Hearing and sharing, at FOV 90 and distance 50",
        _win_bars(ranges, series, "hearing, as a share of Raven's"),
    )


def _influence_vectors(findings: Findings) -> Iterator[Figure]:
    def labels(samples: list[Sample]) -> list[str]:
        return [next(iter(each.cell.labels.values()), "learned").removeprefix("command:") for each in samples]

    skills, teams = (
        findings.parts["skill"].samples,
        findings.parts["maneuver"].samples + findings.parts["learned"].samples,
    )
    yield (
        "Figure 6: 5v5, by skill",
        _score_bars(labels(skills), ("influence", "desirability"), skills, "skill of both sides"),
    )
    yield (
        "Figure 7: 4v4, by maneuver",
        _score_bars(labels(teams), ("command", "influence"), teams, "maneuver"),
    )
    contrasts = findings.parts["delay"].contrasts
    for style, samples in (
        ("mixed", [each.second for each in contrasts]),
        ("authoritarian", [each.first for each in contrasts]),
    ):
        chart = _score_bars(labels(samples), ("command", "influence"), samples, "radio delay, seconds")
        yield f"Late orders, under {style} command", chart


def paper_figures(findings: Findings) -> list[Figure]:
    drawers = {"shared-perception": _shared_perception, "influence-vectors": _influence_vectors}
    return list(drawers[findings.study.built_in](findings)) if findings.study.built_in else []
