"""How every command prints and saves a board."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from symfold.boards import pictures
from symfold.boards.formats import format_boards
from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.shape import Shape
from symfold.boards.reports import records
from symfold.cli.terminal import is_lively, say, say_json
from symfold.text.atomic import write_atomically

_COLOURS = (220, 117, 36, 175, 208, 33, 160, 141, 245)  # of 256, near those of the pictures


def score_record(board: Board) -> dict[str, object]:
    """The fields of a board's JSON that need no search."""
    shape = board.shape
    record: dict[str, object] = {"shape": shape.name}
    rules = {"wrap": shape.wrap, "max_value": shape.max_value, "weights": list(shape.weights or ())}
    record |= {name: rule for name, rule in rules.items() if rule}
    record |= {"valid": is_valid(board), "sum": board.sum, "raw": board.raw}
    record["penalty"] = board.penalty
    if shape.weights is not None:
        record["weighted_sum"] = board.score
    if (points := records.points(board)) is not None:
        record["points"] = points
    if shape.kind == "graph":
        return record | {"values": dict(zip(shape.nodes, board.values.tolist(), strict=True))}
    return record | {"rows": board.rows}


def board_record(
    board: Board, *, bound: int | None = None, seconds: float | None = None
) -> dict[str, object]:
    """A search's result as JSON. `bound` is a proved bound on `board.score`."""
    shape = board.shape
    bound = shape.ceiling if bound is None else bound
    record = score_record(board)
    cells = record.popitem()
    if shape.weights is None:
        record["bound"] = bound
    else:
        record |= {"bound": len(shape.edges), "weighted_bound": bound}
    record["optimal"] = bool(record["valid"] and board.score >= bound)
    record.update([cells])
    if seconds is not None:
        record["seconds"] = round(seconds, 3)
    return record


def summary(board: Board, *, bound: int | None = None, seconds: float | None = None) -> str:
    """One line: the scores, and how they stand against the bound and the best known."""
    valid = is_valid(board)
    parts = [f"sum {board.sum}", f"raw {board.raw}"]
    if valid:
        parts.append(f"penalty {board.penalty}")
    if board.shape.weights is not None:
        parts.append(f"weighted sum {board.score}")
    if valid and bound is not None:
        parts.append("optimal" if board.score >= bound else f"proved bound {bound}")
    if valid and (best := records.best_known(board.shape)) is not None:
        gap = best - board.raw
        side = f"{abs(gap)} {'below' if gap > 0 else 'above'}" if gap else "equals"
        parts.append(f"{side} the best known" + f" ({best})" * bool(gap))
    if seconds is not None:
        parts.append(f"found after {seconds:.1f} s")
    return f"{board.shape.title}: {'valid' if valid else 'invalid'}, {', '.join(parts)}"


def show_board(
    board: Board, *, bound: int | None = None, seconds: float | None = None, as_json: bool = False
) -> None:
    """Print a search's result. Whatever its form, `board check -` reads it back."""
    if as_json:
        say_json(board_record(board, bound=bound, seconds=seconds))
        return
    show_picture(board)
    say(summary(board, bound=bound, seconds=seconds))
    say(format_boards([board]))


def show_picture(board: Board, marked: Sequence[int] = ()) -> None:
    """Draw the board, if output goes to a terminal that is wide enough."""
    shape = board.shape
    if not sys.stdout.isatty() or shape.kind == "graph" or not _fits_terminal(shape):
        return
    styled = is_lively(sys.stdout)
    bad, cell = set(marked), 0
    rows = board.rows
    widest = max(map(len, rows))
    for row in rows:
        words = []
        for value in row:
            words.append("x" if value is None else _styled(value, cell in bad, styled))
            cell += value is not None
        say(" " * (widest - len(row)) + " ".join(words))


def save_boards(path: str, boards: Sequence[Board]) -> None:
    """Write the boards as text, or as a picture or page by the suffix. "-" prints them."""
    if path == "-":
        say(format_boards(boards))
    elif Path(path).suffix.lower() in pictures.SUFFIXES:
        pictures.draw(boards, path)
    else:
        write_atomically(path, format_boards(boards) + "\n")


def _fits_terminal(shape: Shape) -> bool:
    widest = 2 * shape.width - 1 if shape.kind == "hex" else shape.width
    return 2 * widest - 1 <= shutil.get_terminal_size().columns


def _styled(value: int, is_marked: bool, styled: bool) -> str:
    if not styled:
        return str(value)
    colour = _COLOURS[(value - 1) % len(_COLOURS)]
    return click.style(str(value), fg=colour, bold=value > 4, reverse=is_marked or None)
