"""A board search as it runs: a live table on a terminal, a line per improvement elsewhere."""

import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from symfold.boards.model.shape import Shape
from symfold.boards.reports import records
from symfold.boards.schedule.result import Progress, Result
from symfold.cli.terminal import command_seconds, is_lively, note, warn

if TYPE_CHECKING:
    from rich.console import RenderableType

_COMPILE_SECONDS = 3  # a compiled method's first task is over by then, unless it is compiling
_QUIET_SECONDS = 15  # the longest that a log goes without a sign of life
_REDRAW_SECONDS = 0.2


class LiveReport:
    """An `on_progress` callback. `results` holds the latest, timed from the command's start."""

    def __init__(self, compiled: bool = False) -> None:
        self._may_compile = compiled
        self.results: Sequence[Result] = ()
        self._lead = command_seconds()
        self._reported: dict[Shape, tuple[int, bool]] = {}
        self._last_shown = 0.0
        self._warned = False
        self._exits = ExitStack()
        self._live = None
        if is_lively(sys.stderr):
            from rich.console import Console
            from rich.live import Live

            console = Console(stderr=True)
            self._live = Live(
                console=console, auto_refresh=False, transient=True, redirect_stdout=False
            )

    def __enter__(self) -> Self:
        if self._live:
            self._exits.enter_context(self._live)
        return self

    def __exit__(self, *exception: object) -> None:
        self._exits.close()

    def hold(self, results: Sequence[Result]) -> None:
        self.results = [replace(r, seconds=r.seconds + self._lead) for r in results]

    def __call__(self, progress: Progress) -> None:
        self.hold(progress.results)
        if progress.lost and not self._warned:
            self._warned = True
            warn("a worker died or outgrew --memory; the search goes on")
        if self._may_compile and not progress.tasks and progress.seconds > _COMPILE_SECONDS:
            self._may_compile = False
            note("the method is compiled on its first use, which takes about ten seconds")
        now = progress.seconds + self._lead
        if not self._live:
            self._log(now)
        elif now > self._last_shown + _REDRAW_SECONDS:
            self._live.update(_table(self.results, now, self._live.console.height), refresh=True)
            self._last_shown = now

    def _log(self, now: float) -> None:
        for result in self.results:
            shape, news = result.board.shape, (result.board.score, result.optimal)
            if self._reported.get(shape) != news:
                self._reported[shape], self._last_shown = news, now
                note(f"{now:7.1f} s  {_standing(result)}{_total(self.results)}")
        if now > self._last_shown + _QUIET_SECONDS:
            self._last_shown = now
            state = _total(self.results) if self.results[1:] else f": {_standing(self.results[0])}"
            note(f"{now:7.1f} s  still searching{state}")


def _gap(result: Result) -> str:
    best = records.best_known(result.board.shape)
    return "" if best is None else str(best - result.board.raw)


def _standing(result: Result) -> str:
    board, gap = result.board, _gap(result)
    parts = [f"weighted sum {board.score}" if board.shape.weights else f"raw {board.raw}"]
    parts += [f"gap {gap}"] * bool(gap)
    parts.append("optimal" if result.optimal else f"bound {result.bound}")
    return f"{board.shape.title} {', '.join(parts)} ({result.method})"


def _total(results: Sequence[Result]) -> str:
    points = records.total_points(result.board for result in results) if len(results) > 1 else 0
    return f"  total {records.format_points(points)} points" if points else ""


def _table(results: Sequence[Result], now: float, height: int) -> "RenderableType":
    """Side by side in as many tables as it takes to fit the terminal's height."""
    from rich.columns import Columns
    from rich.console import Group
    from rich.table import Table
    from rich.text import Text

    clock = time.strftime("%H:%M:%S", time.gmtime(now))
    if len(results) == 1:
        return Text(f"{clock}  {_standing(results[0])}")
    tables, most_rows = [], max(height - 3, 1)
    for first in range(0, len(results), most_rows):
        table = Table(box=None)
        for heading in ("shape", "best", "gap", "points"):
            table.add_column(heading, justify="right")
        for result in results[first : first + most_rows]:
            board, gap, points = result.board, _gap(result), records.points(result.board)
            shown = "" if points is None else records.format_points(points)
            done = result.optimal or (gap and int(gap) <= 0)
            table.add_row(
                board.shape.name, str(board.score), gap, shown, style="green" if done else None
            )
        tables.append(table)
    return Group(Columns(tables), Text(f"{clock}{_total(results)}", style="bold"))
