"""A store as its users see it."""

import os
from contextlib import AbstractContextManager
from typing import Self

from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.store.database import Database
from symfold.boards.store.shape_store import ShapeStore, defined
from symfold.text.errors import InputError


class Store:
    """Boards up to symmetry, in the file at `path`; with no path, in a temporary file.

    Several processes may use one store at once. Public: `add`, `best`, `boards`, `shapes`, `close`.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None, *, create: bool = True) -> None:
        self._database = Database(path, create)
        self._shape_stores: dict[Shape, ShapeStore] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def add(self, board: Board, method: str = "import") -> bool:
        """Verify and store a board. False if it, or an image of it, was there already."""
        return self.for_shape(board.shape).add(board, method)

    def best(self, shape: Shape) -> Board | None:
        entry = self.for_shape(shape).best()
        return entry.board if entry else None

    def boards(self, shape: Shape) -> list[Board]:
        """Every board of the shape, the best first."""
        return [entry.board for entry in self.for_shape(shape).entries()]

    def shapes(self) -> list[Shape]:
        """The shapes that have a board, by kind and size."""
        rows = self._database.run(
            "SELECT definition FROM shapes WHERE EXISTS "
            "(SELECT 1 FROM boards WHERE shape = shapes.id) ORDER BY id"
        )
        try:
            shapes = [defined(definition) for (definition,) in rows]
        except (ValueError, TypeError, AttributeError) as error:
            cause = "the store is damaged: a shape cannot be read"
            raise InputError(cause, self._database.name) from error
        return sorted(shapes, key=lambda shape: (shape.kind, shape.size))

    def for_shape(self, shape: Shape) -> ShapeStore:
        if shape not in self._shape_stores:
            self._shape_stores[shape] = ShapeStore(self._database, shape)
        return self._shape_stores[shape]

    def transaction(self) -> AbstractContextManager[None]:
        """Make several changes all or nothing. Fetch their shape_stores before it begins."""
        return self._database.transaction()
