"""`symfold board complete`."""

import time
from pathlib import Path

import click
import numpy as np

from symfold.boards.formats.header import format_header
from symfold.boards.formats.positions import cell_name, position
from symfold.boards.formats.writer import needs_header
from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks
from symfold.boards.pictures import SUFFIXES
from symfold.boards.questions.complete import SOLVERS, Completion, complete
from symfold.cli.board_options import BoardOptions, board_options
from symfold.cli.board_report import save_boards, show_board
from symfold.cli.search_options import SearchOptions, search_options
from symfold.cli.terminal import Exit, command_seconds, note, say, say_json, warn
from symfold.text.atomic import write_atomically
from symfold.text.errors import InputError

_FIRST_SIGN_SECONDS, _QUIET_SECONDS = 1, 30


@click.command("complete")
@click.argument("file", metavar="FILE")
@click.option(
    "--solver",
    type=click.Choice(SOLVERS),
    default="sat",
    show_default=True,
    help="sat takes any shape; tuples and pencilmarks take hexagons.",
)
@board_options
@search_options
def command(file: str, solver: str, options: BoardOptions, search: SearchOptions) -> Exit:
    """Fill the open cells of a partial board for the best score, in 60 s unless --time is given.

    In FILE, `?` is any value and `567` is one of those. A cell marked `*` is outside the area of
    interest: it may support its neighbours, but needs no support and does not score.
    If the marks have no completion, the exit code is 1.

    \b
    Example:
      symfold board complete examples/partial-hex4.txt --solver pencilmarks
    """
    marks = options.marks(file)
    if marks.outside and Path(search.out or "").suffix.lower() in SUFFIXES:
        raise InputError("a board with `*` cells can be saved only as text", search.out)
    if marks.outside and search.store:
        warn("a board with `*` cells is not a whole board, so it is not stored")
    log = _Log(solver)
    try:
        result = log.latest = complete(marks, solver=solver, on_progress=log, **search.arguments)
    finally:  # if the store or the cluster fails, what was found is shown even so
        if log.latest and log.latest.board:
            _show(log.latest, log.latest.board, log.lead, search)
    if result.board is None:
        _show_no_board(result, search.as_json)
    if result.interrupted:
        return Exit.INTERRUPTED
    if result.board is None:
        return Exit.NO if result.impossible else Exit.LIMIT
    return Exit.DONE


class _Log:
    """A line for each change, and a sign of life, once a search has lasted a moment."""

    def __init__(self, solver: str) -> None:
        self.latest: Completion | None = None
        self.lead = command_seconds()
        self._solver, self._start = solver, time.monotonic()
        self._shown, self._shown_at = "", 0.0

    def __call__(self, result: Completion) -> None:
        if result.lost and not (self.latest and self.latest.lost):
            warn("a worker died or outgrew --memory")
        self.latest, now = result, time.monotonic() - self._start
        held = "no completion yet" if result.score is None else f"score {result.score}"
        line = f"{held}, bound {result.bound}"
        pause = _QUIET_SECONDS if line == self._shown else _FIRST_SIGN_SECONDS
        if now > self._shown_at + pause and not (result.optimal or result.impossible):
            slow_start = not self._shown and self._solver != "sat"
            hint = " (a solver's first run compiles it, which takes seconds)" * slow_start
            note(f"{now + self.lead:7.1f} s  {line}{hint}")
            self._shown, self._shown_at = line, now


def _show(result: Completion, board: Board, lead: float, search: SearchOptions) -> None:
    marks, seconds, out = result.marks, result.seconds + lead, search.out
    if not marks.outside:
        if out:
            save_boards(out, [board])
        show_board(board, bound=result.bound, seconds=seconds, as_json=search.as_json)
        if not search.as_json and any(allowed is not None for allowed in marks.allowed):
            note(f"{'optimal' if result.optimal else 'the bound holds'} given the marks")
        return
    record, text = _area_record(result, board, seconds), _area_text(marks, board)
    if out:
        write_atomically(out, text + "\n")
    if search.as_json:
        say_json(record)
    else:
        scores = [name for name in ("sum", "raw", "weighted_sum") if name in record]
        parts = [f"{name.replace('_', ' ')} {record[name]}" for name in scores]
        parts.append("optimal" if result.optimal else f"proved bound {result.bound}")
        say(f"# {marks.shape.title}, {len(marks.inside)} cells inside: {', '.join(parts)}\n{text}")


def _area_record(result: Completion, board: Board, seconds: float) -> dict[str, object]:
    """The fields of a board, for the cells inside, and the `*` cells' values that they rely on."""
    marks, shape, values = result.marks, board.shape, board.values.tolist()
    is_inside = np.isin(shape.edges, marks.inside)
    edge_count = int(is_inside.any(axis=1).sum())
    total = int(board.values[marks.inside].sum())
    raw = total - len(marks.inside)
    record: dict[str, object] = {"shape": shape.name, "valid": True, "sum": total, "raw": raw}
    record |= {"penalty": edge_count - raw, "bound": result.bound, "optimal": result.optimal}
    if shape.weights:
        record |= {"bound": edge_count, "weighted_sum": result.score}
        record["weighted_bound"] = result.bound
    rows = _area_rows(marks, board, blocked=None, outside=None)
    if shape.kind == "graph":
        record["values"] = dict(zip(shape.nodes, rows[0], strict=True))
    else:
        record["rows"] = rows
    record["outside"] = [
        position(shape, cell) | {"value": values[cell]}
        for cell in sorted(marks.outside)
        if any(c not in marks.outside and values[c] > values[cell] for c in shape.neighbours[cell])
    ]
    return record | {"seconds": round(seconds, 3)}


def _area_text(marks: Marks, board: Board) -> str:
    """The contest's format with the `*` cells still marked, so that it reads back as marks."""
    rows = _area_rows(marks, board, blocked="x", outside="*")
    header = f"{format_header(board.shape)}\n" * needs_header(board.shape)
    return header + ", ".join(f"({','.join(map(str, row))})" for row in rows)


def _area_rows(marks: Marks, board: Board, blocked: object, outside: object) -> list[list[object]]:
    values = board.values.tolist()
    cells = (outside if cell in marks.outside else value for cell, value in enumerate(values))
    rows = [values] if board.shape.kind == "graph" else board.rows
    return [[blocked if value is None else next(cells) for value in row] for row in rows]


def _show_no_board(result: Completion, as_json: bool) -> None:
    shape, fault = result.marks.shape, result.contradiction
    if as_json:
        record: dict[str, object] = {"shape": shape.name, "valid": False, "optimal": False}
        if result.impossible:
            where = fault and position(shape, fault.cell) | {"reason": fault.reason}
            record |= {"status": "unsolvable", "contradiction": where}
        else:
            bound_name = "weighted_bound" if shape.weights else "bound"
            record |= {"status": "limit", bound_name: result.bound}
        say_json(record)
    elif fault:
        say(f"{shape.title}: no completion; {cell_name(shape, fault.cell)}: {fault.reason}")
    elif result.impossible:
        say(f"{shape.title}: no completion; the marks contradict each other, at no single cell")
    else:
        say(f"{shape.title}: stopped before a completion was found; none can beat {result.bound}")
