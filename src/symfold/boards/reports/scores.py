"""A board's scores and bound, as fields of JSON and as one line of text."""

from typing import Any

from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.shape import Shape
from symfold.boards.reports import records

Fields = dict[str, Any]


def shape_fields(shape: Shape) -> Fields:
    fields: Fields = {"shape": shape.name}
    if shape.wrap:
        fields["wrap"] = True
    if shape.max_value:
        fields["max_value"] = shape.max_value
    if shape.weights:
        fields["weights"] = list(shape.weights)
    return fields


def cell_fields(board: Board) -> Fields:
    if board.shape.kind == "graph":
        return {"values": dict(zip(board.shape.nodes, board.values.tolist(), strict=True))}
    return {"rows": board.rows}


def board_fields(board: Board, bound: int | None = None) -> Fields:
    """A board with its scores. `bound` is a proved bound on `board.score`, if there is one."""
    shape = board.shape
    fields = shape_fields(shape)
    fields["valid"] = is_valid(board)
    fields["sum"] = board.sum
    fields["raw"] = board.raw
    fields["penalty"] = board.penalty
    if shape.weights:
        fields["weighted_sum"] = board.score
    if (points := records.points(board)) is not None:
        fields["points"] = points
    if bound is not None:
        fields |= bound_fields(shape, bound, shape.size, len(shape.edges))
        fields["optimal"] = fields["valid"] and board.score >= bound
    return fields | cell_fields(board)


def bound_fields(shape: Shape, bound: int, cells: int, edges: int) -> Fields:
    """A bound on the score of this many cells and edges. The field `bound` is always on raw."""
    if shape.weights:
        return {"bound": edges, "weighted_bound": bound}
    return {"bound": bound, "sum_bound": bound + cells}


def run_fields(method: str, seed: int, interrupted: bool, lost: int) -> Fields:
    """Where a searched board came from, and anything that went wrong on the way."""
    fields: Fields = {"method": method, "seed": seed}
    if interrupted:
        fields["interrupted"] = True
    if lost:
        fields["lost"] = lost
    return fields


def summary(
    board: Board, bound: int | None = None, seconds: float | None = None, among: str = ""
) -> str:
    """One line: the scores, and how they stand against the bound and the best known.

    `among` says for which boards the bound holds, if not for all.
    """
    valid = is_valid(board)
    parts = ["valid" if valid else "invalid", f"sum {board.sum}", f"raw {board.raw}"]
    if valid:
        parts.append(f"penalty {board.penalty}")
    if board.shape.weights:
        parts.append(f"weighted sum {board.score}")
    if valid and bound is not None:
        parts.append(_against_board_bound(board, bound) + among)
    if valid and (best := records.best_known(board.shape)) is not None:
        parts.append(_against_record(board.raw, best))
    if seconds is not None:
        parts.append(f"found after {seconds:.1f} s")
    return f"{board.shape.title}: {', '.join(parts)}"


def against_bound(score: int, bound: int, *, weighted: bool) -> str:
    """How a raw score or a weighted sum stands. The bound is named, so that its unit is plain."""
    if score >= bound:
        return "optimal"
    return f"proved bound: {'weighted sum' if weighted else 'raw'} at most {bound}"


def _against_board_bound(board: Board, bound: int) -> str:
    shape = board.shape
    if board.score >= bound or shape.weights:
        return against_bound(board.score, bound, weighted=bool(shape.weights))
    least_penalty = len(shape.edges) - bound
    return f"proved bound: sum at most {bound + shape.size} (penalty at least {least_penalty})"


def _against_record(raw: int, best: int) -> str:
    if raw == best:
        return "equals the best known"
    side = "below" if raw < best else "above"
    return f"{abs(best - raw)} {side} the best known ({best})"
