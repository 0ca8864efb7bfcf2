"""A partial board: what each cell may hold."""

from __future__ import annotations

from dataclasses import dataclass

from symfold.boards.shape import Shape


@dataclass(frozen=True)
class Marks:
    """The marks of a partial board, in the order of the shape's cells.

    `allowed[cell]` holds the values that the cell may take, or None for any value.
    `outside` holds the cells marked `*`: they may take any value, and need no support.
    """

    shape: Shape
    allowed: tuple[frozenset[int] | None, ...]
    outside: frozenset[int]
