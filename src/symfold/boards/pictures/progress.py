"""Plots of scores against time: of one store, and of several runs to be compared."""

import io
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from symfold.drawing import colours
from symfold.text.atomic import write_atomically
from symfold.text.errors import InputError
from symfold.text.escape import printable
from symfold.text.outputs import FilePath

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.typing import ColorType

MAX_SHAPES = 100
_MAX_OWN_PANELS = 3  # more shapes than this share panels
_POINTS_SHOWN = 0.02  # the share of the total that the points' panel spans below its end
_LEGEND_ROWS = 13
_LONGEST_LINEAR = 30  # seconds; a longer time gets a log scale, since gains thin out
_LINE_COLOURS = (colours.BLUE, colours.ALERT, "#009e73", "#cc79a7", "#e69f00", colours.INK)

Steps = Sequence[tuple[float, float]]  # (seconds, the value from then on), in order of time


class History(NamedTuple):
    """The best score of one shape over time."""

    title: str
    steps: Steps
    record: int | None = None


def plot_progress(histories: Sequence[History], path: FilePath) -> None:
    """Plot the scores, the records and the total of points, over one axis of time."""
    suffix = _plot_format(path)
    if not 1 <= len(histories) <= MAX_SHAPES:
        count = len(histories)
        raise InputError(f"a plot needs the boards of 1 to {MAX_SHAPES} shapes, not {count}")
    scored = [history for history in histories if history.record]
    unscored = [history for history in histories if not history.record]
    if len(histories) <= _MAX_OWN_PANELS:
        groups = [[history] for history in histories]
    else:
        groups = [group for group in (scored, unscored) if group]
    end = 1.1 * max(history.steps[-1][0] for history in histories) or 1
    figure, panels = _figure(len(groups) + bool(scored), end)
    if scored:
        _plot_points(panels.pop(0), scored, end)
    for axes, group in zip(panels, groups, strict=True):
        if len(group) == 1:
            _plot_score(axes, group[0], end)
        else:
            _plot_gaps(axes, group, end)
    _save(figure, path, suffix)


def plot_runs(
    runs: Mapping[str, Sequence[Steps]],
    measure: str,
    record: float | None,
    end: float,
    path: FilePath,
) -> None:
    """Plot each run as a line, in one colour for all the runs that share a label."""
    suffix = _plot_format(path)
    figure, (axes,) = _figure(1, end)
    for number, (label, group) in enumerate(runs.items()):
        colour = _LINE_COLOURS[number % len(_LINE_COLOURS)]
        lines = [_line(axes, steps, end, colour) for steps in group]
        lines[0].set_label(_label(label))
    finals = [steps[-1][1] for group in runs.values() for steps in group]
    top = max(*finals, record or min(finals))
    span = max(top - min(finals), abs(top) / 500) or 1
    axes.set_ylim(top - 4 * span, top + span / 4)
    if record:
        _record_line(axes, record)
    axes.set_ylabel(measure)
    axes.legend(loc="lower right", fontsize=9)
    _save(figure, path, suffix)


def _plot_points(axes: "Axes", histories: Sequence[History], end: float) -> None:
    gains: list[tuple[float, float]] = []
    for history in histories:
        points = [score / (history.record or 1) for _, score in history.steps]
        gains += zip((second for second, _ in history.steps), np.diff([0, *points]), strict=True)
    seconds, rises = zip(*sorted(gains), strict=True)
    totals = np.cumsum(rises)
    _line(axes, list(zip(seconds, totals, strict=True)), end, colours.INK)
    _record_line(axes, len(histories))
    span = max(_POINTS_SHOWN * len(histories), len(histories) - totals[-1])
    axes.set_ylim(max(totals[-1] - span, 0), max(totals[-1], len(histories)) + span / 10)
    axes.set_ylabel("total of points")
    axes.legend(loc="lower right", fontsize=9)


def _plot_score(axes: "Axes", history: History, end: float) -> None:
    from matplotlib.ticker import MaxNLocator

    _line(axes, history.steps, end, colours.BLUE)
    seconds, scores = zip(*history.steps, strict=True)
    axes.scatter(seconds, scores, color=colours.BLUE, s=9)
    axes.set_title(_label(f"{history.title[:50]}: {history.steps[-1][1]}"), fontsize=10)
    axes.set_ylabel("best score")
    axes.yaxis.set_major_locator(MaxNLocator(nbins=5, integer=True, min_n_ticks=1))
    if history.record:
        _record_line(axes, history.record)
        axes.legend(loc="lower right", fontsize=9)


def _plot_gaps(axes: "Axes", histories: Sequence[History], end: float) -> None:
    """Scores of unlike size share a panel as their distances from a goal."""
    from matplotlib import colormaps

    shades = colormaps["turbo"](np.linspace(0.05, 0.95, len(histories)))
    for history, shade in zip(histories, shades, strict=True):
        goal = history.record or history.steps[-1][1]
        gaps = [(second, goal - score) for second, score in history.steps]
        _line(axes, gaps, end, tuple(shade)).set_label(_label(history.title[:30]))
    axes.set_yscale("symlog", linthresh=2)
    axes.yaxis.set_major_formatter("{x:g}")
    axes.invert_yaxis()
    axes.axhline(0, color=colours.FAINT_INK, linestyle="--", linewidth=1)
    axes.set_ylabel("below the best known" if histories[0].record else "below the store's best")
    columns = -(-len(histories) // _LEGEND_ROWS)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), ncols=columns, fontsize=7, frameon=False)


def _line(axes: "Axes", steps: Steps, end: float, colour: "ColorType") -> "Line2D":
    seconds, values = zip(*steps, strict=True)
    return axes.step([*seconds, end], [*values, values[-1]], where="post", color=colour)[0]


def _record_line(axes: "Axes", record: float) -> None:
    label = f"best known: {record:g}"
    axes.axhline(record, color=colours.FAINT_INK, linestyle="--", linewidth=1, label=label)


def _label(text: str) -> str:
    """A user's text, with Matplotlib's marks for formulas and for hidden labels made harmless."""
    return " " + printable(text).replace("$", r"\$")


def _figure(rows: int, end: float) -> tuple["Figure", list["Axes"]]:
    """Panels one above another, over one axis of time."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 2 + 2.4 * rows), layout="constrained")
    panels = list(figure.subplots(rows, sharex=True, squeeze=False)[:, 0])
    for axes in panels:
        axes.ticklabel_format(useOffset=False, style="plain")
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color=colours.FAINT)
    bottom = panels[-1]
    if end > _LONGEST_LINEAR:
        bottom.set_xscale("symlog", linthresh=1, linscale=0.3)
        bottom.xaxis.set_major_formatter("{x:g}")
    bottom.set_xlim(0, end)
    bottom.set_xlabel("seconds of search")
    return figure, panels


def _plot_format(path: FilePath) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (".svg", ".png"):
        raise InputError("a plot's name must end in .svg or .png", os.fspath(path))
    return suffix[1:]


def _save(figure: "Figure", path: FilePath, suffix: str) -> None:
    file = io.BytesIO()
    figure.savefig(file, format=suffix, dpi=110)
    write_atomically(path, file.getvalue())
