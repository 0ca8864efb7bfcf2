"""Draws the progress of every kind of search on standard error.

A terminal gets a display that is redrawn in place. Anything else gets a line for each change.
"""

import sys
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

import symfold
from symfold import Progress, printable
from symfold.cli.terminal import command_seconds, is_lively, note, warn

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.live import Live
    from rich.table import Table

    from symfold import Result, Shape

_REDRAW_SECONDS = 0.2
_CHANGE_SECONDS = 1  # the least time between two lines on changed bounds
_QUIET_SECONDS = 15  # the longest that a log goes without a sign of life
_COMPILE_SECONDS = 3  # a compiled method's first task is over by then, unless it is compiling


class ProgressDisplay:
    """An `on_progress` callback, and a context manager that clears the display at the end.

    `latest` is the last progress, whose results can be shown if the search then fails.
    """

    def __init__(self, may_compile: bool = False) -> None:
        self.latest = Progress()
        self._may_compile = may_compile
        self._is_lively = is_lively(sys.stderr)
        self._live: Live | None = None
        self._shown_at = command_seconds()
        self._logged_boards: dict[Shape, tuple[int, bool]] = {}
        self._logged_bounds: object = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.clear()

    def clear(self) -> None:
        """Take the display off the terminal, so that a result can be printed."""
        if self._live:
            self._live.stop()
            self._live = None

    def __call__(self, progress: Progress) -> None:
        if progress.lost and not self.latest.lost:
            warn("a worker died or outgrew --memory; the search goes on")
        if self._may_compile and not progress.tasks and progress.seconds > _COMPILE_SECONDS:
            self._may_compile = False
            note("the method is compiled on its first use, which takes about ten seconds")
        self.latest = progress
        now = command_seconds()
        if not self._is_lively:
            self._log(progress, now)
        elif now > self._shown_at + _REDRAW_SECONDS:
            self._redraw(progress, now)

    def _log(self, progress: Progress, now: float) -> None:
        for result in progress.results:
            news = (result.board.score, result.optimal)
            if self._logged_boards.get(result.board.shape) != news:
                self._logged_boards[result.board.shape] = news
                self._log_line(now, _standing(result) + _total(progress.results))
        bounds = (progress.stage, progress.lower_bound, progress.upper_bound)
        has_changed = not progress.results and bounds != self._logged_bounds
        pause = _CHANGE_SECONDS if has_changed else _QUIET_SECONDS
        if now > self._shown_at + pause:
            self._logged_bounds = bounds
            self._log_line(now, _overview(progress))
            for line in progress.details:
                note(f"{'':11}{line}")

    def _log_line(self, now: float, text: str) -> None:
        self._shown_at = now
        note(f"{now:7.1f} s  {text}")

    def _redraw(self, progress: Progress, now: float) -> None:
        if self._live is None:  # made late, since loading Rich outlasts a small search
            from rich.console import Console
            from rich.live import Live

            console = Console(stderr=True)
            self._live = Live(
                console=console, auto_refresh=False, transient=True, redirect_stdout=False
            )
            self._live.start()
        self._live.update(_screen(progress, now, self._live.console.height), refresh=True)
        self._shown_at = now


def _overview(progress: Progress) -> str:
    """The whole search in one line."""
    if len(progress.results) > 1:
        return progress.stage + _total(progress.results)
    parts = [_standing(result) for result in progress.results]
    if progress.states:
        parts.append(f"{progress.states:,} states")
    if progress.lower_bound is not None:
        parts.append(f"at least {progress.lower_bound}")
    if progress.upper_bound is not None:
        parts.append(f"at most {progress.upper_bound}")
    return f"{progress.stage}: {', '.join(parts)}" if parts else progress.stage


def _below_record(result: "Result") -> int | None:
    best = symfold.best_known(result.board.shape)
    return None if best is None else best - result.board.raw


def _standing(result: "Result") -> str:
    board = result.board
    unit = "weighted sum" if board.shape.weights else "raw"
    parts = [f"{unit} {board.score}"]
    if (gap := _below_record(result)) is not None:
        parts.append(_distance(gap, "the record"))
    if result.optimal:
        parts.append("optimal")
    else:
        parts.append(_distance(result.bound - board.score, f"the bound of {result.bound}"))
    return f"{board.shape.title} {', '.join(parts)}{result.restriction.among()} ({result.method})"


def _distance(gap: int, mark: str) -> str:
    if gap == 0:
        return f"equals {mark}"
    return f"{gap} below {mark}" if gap > 0 else f"{-gap} above {mark}"


def _total(results: Sequence["Result"]) -> str:
    if len(results) < 2:
        return ""
    points = symfold.total_points(result.board for result in results)
    return f"  total {symfold.format_points(points)} points" if points else ""


def _screen(progress: Progress, now: float, height: int) -> "RenderableType":
    """Several shapes stand side by side, in as many tables as it takes to fit the height."""
    from rich.columns import Columns
    from rich.console import Group
    from rich.text import Text

    clock = time.strftime("%H:%M:%S", time.gmtime(now))
    lines = [f"{clock}  {_overview(progress)}", *progress.details[: height // 4]]
    texts = [Text(printable(line), no_wrap=True, overflow="ellipsis") for line in lines]
    results = progress.results
    if len(results) < 2:
        return Group(*texts)
    rows = max(height - len(lines) - 3, 1)
    tables = [_table(results[first : first + rows]) for first in range(0, len(results), rows)]
    return Group(Columns(tables), *texts)


def _table(results: Sequence["Result"]) -> "Table":
    from rich.table import Table

    table = Table(box=None)
    for heading in ("shape", "best", "below\nbound", "below\nrecord", "points"):
        table.add_column(heading, justify="right")
    for result in results:
        score = result.board.score
        cells = [result.board.shape.name, str(score), str(result.bound - score)]
        is_done = result.optimal
        if (gap := _below_record(result)) is not None:
            cells += [str(gap), symfold.format_points(symfold.points(result.board) or 0)]
            is_done = is_done or gap <= 0
        table.add_row(*cells, style="green" if is_done else None)
    return table
