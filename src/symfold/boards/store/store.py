"""A store as its users see it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.shape import Shape
from symfold.boards.store.database import Database
from symfold.boards.store.shape_store import Entry, ShapeStore, defined, is_stored
from symfold.text.errors import InputError
from symfold.text.outputs import FilePath, is_same_file

_BOARDS_PER_COMMIT = 200  # short transactions, so that a running search is not kept waiting


@dataclass(frozen=True)
class Merged:
    """What became of the boards that were offered to a store.

    Attributes:
        added: The number of new boards.
        duplicates: The number that were there already, or were images of a stored board.
        invalid: The boards that broke the rule and were left out, by their place from 1.
    """

    added: int = 0
    duplicates: int = 0
    invalid: tuple[int, ...] = ()

    def __add__(self, later: "Merged") -> "Merged":
        """The outcome of offering these boards and then those."""
        offered = self.added + self.duplicates + len(self.invalid)
        invalid = (*self.invalid, *(offered + place for place in later.invalid))
        return Merged(self.added + later.added, self.duplicates + later.duplicates, invalid)

    def to_dict(self) -> dict[str, Any]:
        """The three counts, as `store import --json` prints them."""
        return {"added": self.added, "duplicates": self.duplicates, "invalid": len(self.invalid)}


class Store:
    """Boards up to symmetry, in an SQLite file. Several processes may use one store at once.

    All its methods but `for_shape`, `transaction` and `write_back` are public. A store is also a
    context manager, which closes it.

    Args:
        path: The file. With None, the store is temporary.
        create: Whether to make the file if it does not exist.

    Raises:
        InputError: The file is not a store, has a newer format, or cannot be opened. Any method
            raises it if the store is damaged or the disk is full.
    """

    def __init__(self, path: FilePath | None = None, *, create: bool = True) -> None:
        self._path = path
        self._database = Database(path, create)
        self._shape_stores: dict[Shape, ShapeStore] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the file. Everything that was added is already in it."""
        self._database.close()

    def add(self, board: Board, method: str = "import") -> bool:
        """Verify `board` and store it, noting `method` as what found it.

        Returns:
            False if the board, or an image of it, was there already.

        Raises:
            InputError: The board is invalid.
        """
        return self.for_shape(board.shape).add(board, method)

    def merge(self, source: "Store | FilePath | Iterable[Board]") -> Merged:
        """Add the valid boards of another store, or of a list.

        Another store's boards keep their method and date. Its bounds are not taken over, since
        they cannot be verified.

        Args:
            source: An open store, the path of a store, or boards.

        Returns:
            How many boards were added, were duplicates, and were invalid.

        Raises:
            InputError: The source is this store, or is not a store.
        """
        if isinstance(source, str | os.PathLike):
            with Store(source, create=False) as other:
                return self.merge(other)
        if not isinstance(source, Store):
            return self._add_all(Entry(board, "import") for board in source)
        is_same = self._path and source._path and is_same_file(self._path, source._path)
        if source is self or is_same:
            raise InputError("a store cannot be imported into itself", self._database.name)
        return self._add_all(source._entries())

    def best(self, shape: Shape) -> Board | None:
        """The first board of `shape` that was stored at its highest score, or None."""
        if not self._holds(shape):
            return None
        entry = self.for_shape(shape).best()
        return entry.board if entry else None

    def boards(self, shape: Shape) -> list[Board]:
        """Every board of `shape`, the best first."""
        if not self._holds(shape):
            return []
        return [entry.board for entry in self.for_shape(shape).entries()]

    def counts(self, shape: Shape) -> dict[int, int]:
        """The number of boards of `shape` at each score, from the highest."""
        if not self._holds(shape):
            return {}
        return dict(sorted(self.for_shape(shape).counts().items(), reverse=True))

    def untagged(self, shape: Shape, score: int, tag: str) -> list[Board]:
        """All the boards of `shape` at `score` that lack `tag`, in the order they were stored.

        A search tags a board with the name of each technique that has processed it.
        """
        if not self._holds(shape):
            return []
        return self.for_shape(shape).untagged(score, tag)

    def tag(self, boards: Board | Iterable[Board], tag: str) -> None:
        """Give `tag` to the stored `boards`, so that a technique of that name passes them over.

        Raises:
            InputError: The tag is empty, or neither a board nor an image of it is stored. No
                board is then tagged.
        """
        if not isinstance(tag, str) or not tag:
            raise InputError(f"a tag must be a text, not {tag!r}")
        listed = [boards] if isinstance(boards, Board) else list(boards)
        for board in listed:
            if not (self._holds(board.shape) and self.for_shape(board.shape).holds(board)):
                raise InputError(f"{board!r} is not stored, so it cannot be tagged")
        with self.transaction():
            for board in listed:
                self.for_shape(board.shape).tag([board], tag)

    def tags(self, board: Board) -> list[str]:
        """The tags of `board`, in alphabetical order. A board that is not stored has none."""
        if not self._holds(board.shape):
            return []
        return self.for_shape(board.shape).tags(board)

    def tag_counts(self, shape: Shape) -> dict[str, int]:
        """The number of boards of `shape` that have each tag."""
        if not self._holds(shape):
            return {}
        return self.for_shape(shape).tag_counts()

    def shapes(self) -> list[Shape]:
        """The shapes that have a board, by kind and size."""
        rows = self._database.run(
            "SELECT definition FROM shapes WHERE EXISTS "
            "(SELECT 1 FROM boards WHERE shape = shapes.id) ORDER BY id"
        )
        try:
            shapes = [defined(definition) for (definition,) in rows]
        except (ValueError, TypeError, AttributeError) as error:
            raise self._database.damaged("a shape cannot be read") from error
        if not all(map(self._holds, shapes)):
            raise self._database.damaged("a shape does not match its digest")
        return sorted(shapes, key=lambda shape: (shape.kind, shape.size))

    def for_shape(self, shape: Shape) -> ShapeStore:
        """The shape's part of the store, which is made if it is new."""
        if shape not in self._shape_stores:
            shape_store = ShapeStore(self._database, shape)
            shape_store.require_sound()
            self._shape_stores[shape] = shape_store
        return self._shape_stores[shape]

    def transaction(self) -> AbstractContextManager[None]:
        """Make several changes all or nothing. Call `for_shape` before it begins."""
        return self._database.transaction()

    def write_back(self) -> None:
        """Make the file alone hold all that is stored. A new best board needs no such call."""
        self._database.write_back()

    def _holds(self, shape: Shape) -> bool:
        """Asked before `for_shape` by the methods that only read, since that would write."""
        return shape in self._shape_stores or is_stored(self._database, shape)

    def _entries(self) -> Iterator[Entry]:
        for shape in self.shapes():
            yield from self.for_shape(shape).entries(best_first=False)

    def _add_all(self, entries: Iterable[Entry]) -> Merged:
        added = 0
        duplicates = 0
        invalid = []
        numbered = enumerate(entries, 1)
        while chunk := list(islice(numbered, _BOARDS_PER_COMMIT)):
            shape_stores = [self.for_shape(entry.board.shape) for _, entry in chunk]
            with self.transaction():
                for (number, entry), shape_store in zip(chunk, shape_stores, strict=True):
                    if not is_valid(entry.board):
                        invalid.append(number)
                    elif shape_store.add(*entry):
                        added += 1
                    else:
                        duplicates += 1
        return Merged(added, duplicates, tuple(invalid))
