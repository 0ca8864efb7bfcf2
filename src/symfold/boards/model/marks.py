"""A partial board: what each cell may hold."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from symfold.boards.model.board import Board
from symfold.boards.model.check import violations
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError


@dataclass(frozen=True, repr=False)
class Marks:
    """The marks of a partial board, in the order of the shape's cells.

    Args:
        shape: The grid or graph.
        allowed: For each cell, the values that it may take, or None for any value.
        outside: The cells marked `*`. They may take any value, need no support, and score 0.

    Raises:
        InputError: The marks do not match the shape's cells.
    """

    shape: Shape
    allowed: tuple[frozenset[int] | None, ...]
    outside: frozenset[int] = frozenset()

    def __post_init__(self) -> None:
        size = self.shape.size
        if len(self.allowed) != size:
            raise InputError(f"{self.shape.name} takes {size} marks, not {len(self.allowed)}")
        if not all(0 <= cell < size for cell in self.outside):
            raise InputError(f"the cells of {self.shape.name} are numbered from 0 to {size - 1}")

    def __repr__(self) -> str:
        return f"<Marks {self.shape.title}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Marks, (self.shape, self.allowed, self.outside)

    @cached_property
    def choices(self) -> list[Sequence[int]]:
        """Each cell's allowed values in ascending order, less those too high for its place."""
        highest = np.minimum(self.shape.degrees + 1, self.shape.top_value).tolist()
        pairs = list(zip(self.allowed, highest, strict=True))
        distinct = {
            (allowed, top): [v for v in range(1, top + 1) if allowed is None or v in allowed]
            for allowed, top in set(pairs)
        }
        return [distinct[pair] for pair in pairs]

    @cached_property
    def table(self) -> NDArray[np.bool_]:
        """By cell and by value less 1, whether the marks allow it, whatever the cell's degree."""
        values = range(1, self.shape.top_value + 1)
        table = np.ones((self.shape.size, len(values)), dtype=bool)
        for cell, allowed in enumerate(self.allowed):
            if allowed is not None:
                table[cell] = [value in allowed for value in values]
        return table

    @property
    def digest(self) -> str:
        """A name for the marks among those of the same shape."""
        return hashlib.blake2b(self.table.tobytes(), digest_size=16).hexdigest()

    @cached_property
    def inside(self) -> Ints:
        """The cells that must keep the rule, and that score."""
        return np.delete(np.arange(self.shape.size), sorted(self.outside))

    def worth(self, value: int) -> int:
        return self.shape.weights[value - 1] if self.shape.weights else value - 1

    def score(self, board: Board) -> int:
        """`Board.score`, over the cells inside."""
        counts = np.bincount(board.values[self.inside]).tolist()
        return sum(count * self.worth(value) for value, count in enumerate(counts) if count)

    @cached_property
    def floor(self) -> int:
        """No completion scores less, so a bound below this says that there is none."""
        return len(self.inside) * min(map(self.worth, range(1, self.shape.top_value + 1)))

    @cached_property
    def ceiling(self) -> int:
        """A bound on the score that needs no search."""
        tally = Counter(tuple(self.choices[cell]) for cell in self.inside.tolist())
        most = sum(count * max(map(self.worth, cs), default=0) for cs, count in tally.items())
        return most if self.shape.weights else min(most, len(self.shape.edges))

    def admits(self, board: Board) -> bool:
        """Whether the board is a completion: it keeps the marks, and inside it keeps the rule."""
        return (
            board.shape == self.shape
            and all(v in c for v, c in zip(board.values.tolist(), self.choices, strict=True))
            and all(fault.cell in self.outside for fault in violations(board))
        )
