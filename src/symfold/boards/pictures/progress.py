"""The plot of score against time."""

import io
import math
import os
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from symfold.drawing import colours
from symfold.text.atomic import write_atomically
from symfold.text.errors import InputError
from symfold.text.escape import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_SHAPES = 100


def plot_progress(log: Iterable[tuple[str, float, int]], path: str | os.PathLike[str]) -> None:
    """Plot (shape title, seconds, score) to a .svg or .png file, one panel for each shape."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".svg", ".png"):
        raise InputError("a plot's name must end in .svg or .png", os.fspath(path))
    series = defaultdict(list)
    for title, seconds, score in log:
        series[title].append((seconds, score))
    if not 1 <= len(series) <= MAX_SHAPES:
        raise InputError(f"a plot needs the boards of 1 to {MAX_SHAPES} shapes, not {len(series)}")

    from matplotlib.figure import Figure

    across = math.ceil(math.sqrt(len(series)))
    down = math.ceil(len(series) / across)
    figure = Figure(figsize=(3 + 3 * across, 1.8 + 2.1 * down), layout="constrained")
    for number, (title, points) in enumerate(series.items(), 1):
        _plot(figure.add_subplot(down, across, number), title, sorted(points))
    figure.supxlabel("seconds")
    figure.supylabel("best score")
    file = io.BytesIO()
    figure.savefig(file, format=suffix[1:], dpi=110)
    write_atomically(path, file.getvalue())


def _plot(axes: "Axes", title: str, points: list[tuple[float, int]]) -> None:
    from matplotlib.ticker import MaxNLocator

    seconds = [second for second, _ in points]
    best = list(accumulate((score for _, score in points), max))
    axes.step(seconds, best, where="post", color=colours.BLUE, marker="o", markersize=3)
    axes.set_title(f"{printable(title)[:50]}: {best[-1]}", fontsize=10, parse_math=False)
    axes.set_xlim(0, 1.05 * seconds[-1] or 1)
    if best[0] == best[-1]:
        axes.set_ylim(best[0] - 1, best[0] + 1)
    axes.yaxis.set_major_locator(MaxNLocator(nbins=5, integer=True))
    axes.ticklabel_format(useOffset=False, style="plain")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color=colours.FAINT)
