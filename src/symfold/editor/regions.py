"""The marks that let the solver change some cells of a board and no others."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks
from symfold.boards.model.shape import Shape


@dataclass(frozen=True)
class Freedom:
    """What the solver may change, besides the cells that are open already."""

    cells: frozenset[int]
    locked_layers: frozenset[int]  # no freed cell may take these values

    def applied_to(self, board: Board | Marks) -> Marks:
        shape = board.shape
        marks = as_marks(board)
        values = frozenset(range(1, shape.top_value + 1)) - self.locked_layers
        allowed = list(marks.allowed)
        for cell in self.cells:
            if is_fixed(marks, cell):
                allowed[cell] = values if self.locked_layers else None
        return Marks(shape, tuple(allowed), marks.outside)


def as_marks(board: Board | Marks) -> Marks:
    if isinstance(board, Marks):
        return board
    values = board.values.tolist()
    fixed = {value: frozenset([value]) for value in set(values)}
    return Marks(board.shape, tuple(fixed[value] for value in values))


def is_fixed(marks: Marks, cell: int) -> bool:
    return len(marks.allowed[cell] or ()) == 1


def growing_regions(shape: Shape, cells: Iterable[int]) -> Iterator[frozenset[int]]:
    """The cells within 1, 2, 4, ... steps of the given ones, while that adds any."""
    region = set(cells)
    front = set(region)
    steps = 0
    while front:
        for _ in range(max(1, steps)):
            front = {other for cell in front for other in shape.neighbours[cell]} - region
            region |= front
            steps += 1
        yield frozenset(region)
