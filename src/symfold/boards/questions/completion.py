"""What is known of a partial board, and how it is printed and saved."""

from dataclasses import dataclass, field

import numpy as np

from symfold.boards.formats import format_boards
from symfold.boards.formats.header import format_header
from symfold.boards.formats.positions import cell_name, position
from symfold.boards.formats.writer import needs_header
from symfold.boards.model.board import Board
from symfold.boards.model.contradiction import Contradiction
from symfold.boards.model.marks import Marks
from symfold.boards.model.restriction import Restriction, Symmetric
from symfold.boards.reports.saving import is_picture, save_boards, save_text
from symfold.boards.reports.scores import (
    Fields,
    against_bound,
    board_fields,
    bound_fields,
    run_fields,
    summary,
)
from symfold.run.progress import Progress
from symfold.text.errors import InputError
from symfold.text.notices import OnWarning
from symfold.text.outputs import FilePath


@dataclass(frozen=True)
class Completion:
    """What is known of a partial board. Scores and bounds count the cells not marked `*`.

    Attributes:
        marks: The partial board.
        bound: No completion of the marks scores more.
        board: The best completion. It is None if there is none or if a limit came first;
            `impossible` tells which. Cells marked `*` hold the values that the others rely on,
            and may themselves break the rule.
        contradiction: A cell that shows the marks to be impossible, if one does.
        seconds, interrupted, lost, method, seed: As in `Result`.
        symmetric: The symmetry that the completions were to have, if any.
        progress: While the search runs, its `Progress`.
    """

    marks: Marks
    bound: int
    board: Board | None = None
    seconds: float = 0.0
    contradiction: Contradiction | None = None
    interrupted: bool = False
    lost: int = 0
    method: str = "complete/sat"
    seed: int = 0
    progress: Progress = field(default=Progress(), compare=False, repr=False)
    symmetric: Symmetric | None = None

    @property
    def score(self) -> int | None:
        """The score of the best completion, if there is one."""
        return None if self.board is None else self.marks.score(self.board)

    @property
    def optimal(self) -> bool:
        """Whether no completion of the marks is better."""
        return self.score == self.bound

    @property
    def impossible(self) -> bool:
        """Whether the marks are proved to have no completion."""
        return self.bound < self.marks.floor

    def summary(self) -> str:
        """One line: the scores and the bound, or why there is no completion."""
        shape = self.marks.shape
        if self.board is None:
            return f"{shape.title}: {self._why_no_board()}"
        if not self.marks.outside:
            return summary(self.board, self.bound, self.seconds)
        fields = self._area_fields(self.board)
        names = [name for name in ("sum", "raw", "weighted_sum") if name in fields]
        parts = [f"{name.replace('_', ' ')} {fields[name]}" for name in names]
        parts.append(
            against_bound(self.marks.score(self.board), self.bound, weighted=bool(shape.weights))
        )
        return f"# {shape.title}, {len(self.marks.inside)} cells inside: {', '.join(parts)}"

    def text(self) -> str:
        """The completion in the contest's format, with any `*` cells still marked.

        Raises:
            InputError: There is no completion.
        """
        board = self._require_board()
        if not self.marks.outside:
            return format_boards([board])
        rows = self._area_rows(board, blocked="x", outside="*")
        text = ", ".join(f"({','.join(map(str, row))})" for row in rows)
        return f"{format_header(board.shape)}\n{text}" if needs_header(board.shape) else text

    def save(self, path: FilePath, *, on_warning: OnWarning | None = None) -> None:
        """Write the completion to `path`, as `save_boards` does.

        Raises:
            InputError: There is no completion, the file cannot be written, or it is a picture
                and the marks have `*` cells.
        """
        if not self.marks.outside:
            save_boards(self._require_board(), path, on_warning=on_warning)
        elif is_picture(path):
            raise InputError("a board with `*` cells can be saved only as text", str(path))
        else:
            save_text(self.text(), [], path, on_warning)

    def to_dict(self) -> Fields:
        """What `board complete --json` prints."""
        origin = run_fields(self.method, self.seed, self.interrupted, self.lost)
        if self.board is None:
            return self._no_board_fields() | origin
        if self.marks.outside:
            fields = self._area_fields(self.board)
        else:
            fields = board_fields(self.board, self.bound)
        return fields | {"seconds": round(self.seconds, 3)} | origin

    def _require_board(self) -> Board:
        if self.board is None:
            raise InputError(self.summary())
        return self.board

    def _why_no_board(self) -> str:
        if fault := self.contradiction:
            return f"no completion; {cell_name(self.marks.shape, fault.cell)}: {fault.reason}"
        if self.impossible and self.symmetric:
            return f"no completion{Restriction(symmetric=self.symmetric).among()}"
        if self.impossible:
            return "no completion; the marks contradict each other, at no single cell"
        return f"stopped before a completion was found; none can beat {self.bound}"

    def _no_board_fields(self) -> Fields:
        shape = self.marks.shape
        fields: Fields = {"shape": shape.name, "valid": False, "optimal": False}
        if self.symmetric:
            fields |= Restriction(self.marks, self.symmetric).to_dict()
        if not self.impossible:
            bound_name = "weighted_bound" if shape.weights else "bound"
            return fields | {"status": "limit", bound_name: self.bound}
        fields |= {"status": "unsolvable", "contradiction": None}
        if fault := self.contradiction:
            fields["contradiction"] = position(shape, fault.cell) | {"reason": fault.reason}
        return fields

    def _area_fields(self, board: Board) -> Fields:
        """The fields of a board for the cells inside, and the `*` cells that they rely on."""
        shape = board.shape
        inside = self.marks.inside
        edges = int(np.isin(shape.edges, inside).any(axis=1).sum())
        total = int(board.values[inside].sum())
        raw = total - len(inside)
        fields: Fields = {"shape": shape.name, "valid": True, "sum": total, "raw": raw}
        fields["penalty"] = edges - raw
        if shape.weights:
            fields["weighted_sum"] = self.score
        fields |= bound_fields(shape, self.bound, len(inside), edges)
        fields["optimal"] = self.optimal
        rows = self._area_rows(board, blocked=None, outside=None)
        if shape.kind == "graph":
            fields["values"] = dict(zip(shape.nodes, rows[0], strict=True))
        else:
            fields["rows"] = rows
        fields["outside"] = [
            position(shape, cell) | {"value": int(board.values[cell])}
            for cell in sorted(self.marks.outside)
            if self._is_relied_on(board, cell)
        ]
        return fields

    def _is_relied_on(self, board: Board, cell: int) -> bool:
        inside = set(board.shape.neighbours[cell]) - self.marks.outside
        return any(board.values[other] > board.values[cell] for other in inside)

    def _area_rows(self, board: Board, blocked: object, outside: object) -> list[list[object]]:
        """The rows, with the given stand-ins for blocked cells and for cells marked `*`."""
        shown: list[object] = board.values.tolist()
        for cell in self.marks.outside:
            shown[cell] = outside
        if board.shape.kind == "graph":
            return [shown]
        cells = iter(shown)
        return [[blocked if value is None else next(cells) for value in row] for row in board.rows]
