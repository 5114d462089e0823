"""Matplotlib figures as SVG, in the pages' colours. Series differ in line or marker as well as in colour."""

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
from cycler import cycler
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

COLOURS = ("#7cc8ff", "#f0803c", "#3fc79a", "#f0e442", "#cc79a7", "#c9d2de")
_DASHES = ("-", "--", ":", "-.", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 2)))
_TEXT, _FAINT, _GRID = "#dbe2ec", "#8f9bad", "#2a3342"
_STYLE: dict[Any, Any] = {
    "axes.edgecolor": _GRID,
    "axes.facecolor": "none",
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.labelcolor": _FAINT,
    "axes.prop_cycle": cycler(color=COLOURS) + cycler(linestyle=_DASHES),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 11,
    "figure.facecolor": "none",
    "font.size": 10,
    "grid.color": _GRID,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "fireteam",  # Or each file's ids would be random.
    "text.color": _TEXT,
    "text.parse_math": False,  # A user's name may have dollar signs.
    "xtick.color": _FAINT,
    "ytick.color": _FAINT,
}
SMALL = (4.6, 3.0)


@contextmanager
def drawing(size: tuple[float, float] = SMALL) -> Iterator[Figure]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The browser sets the text.
        yield Figure(figsize=size, layout="constrained")


def as_svg(figure: Figure) -> Markup:
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    svg = text.getvalue()
    return Markup(svg[svg.index("<svg") :])


def in_percent(axes: Axes) -> None:
    axes.yaxis.set_major_formatter(PercentFormatter(1.0, decimals=0))
    axes.set_ylim(0, 1.02)


def curves(
    series: Mapping[str, Sequence[float]], across: str, *, percent: bool = False, first: int = 0
) -> Markup:
    with drawing() as figure:
        axes = figure.add_subplot()
        for label, values in series.items():
            axes.plot(
                range(first, first + len(values)), values, label=label, marker="o" if len(values) == 1 else ""
            )
        axes.set_xlabel(across)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        if percent:
            in_percent(axes)
        figure.legend(loc="outside upper left", ncols=3)
        return as_svg(figure)
