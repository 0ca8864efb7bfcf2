"""The part of a store that belongs to one shape."""

import hashlib
import json
import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import fields
from datetime import UTC, datetime
from typing import Any, NamedTuple

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import canonical
from symfold.boards.schedule.protocol import WORK_VERSION
from symfold.boards.store.database import Database
from symfold.text.errors import InputError

_PAGE = 500
_BOUND_KEY = f"bound/{WORK_VERSION}"


class Entry(NamedTuple):
    """A stored board, the method that found it, and when."""

    board: Board
    method: str
    seconds: float | None = None  # from the start of the run that found it
    found: str | None = None  # ISO 8601, UTC


class Improvement(NamedTuple):
    """A score that beat all before it."""

    score: int
    method: str
    seconds: float | None
    found: str


def define(shape: Shape) -> str:
    """The shape as JSON. Fields at their default are left out, so new fields keep old keys."""
    given = {f.name: v for f in fields(shape) if (v := getattr(shape, f.name)) != f.default}
    return json.dumps(given, default=sorted, sort_keys=True, separators=(",", ":"))


def defined(definition: str) -> Shape:
    given = {name: _frozen(value) for name, value in json.loads(definition).items()}
    given["blocked"] = frozenset(given.get("blocked", ()))
    return Shape(**given)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


class ShapeStore:
    """Keeps the `Checkpoints` protocol. A board is verified on the way in and on the way out."""

    def __init__(self, database: Database, shape: Shape) -> None:
        self.shape, self._database, self._run = shape, database, database.run
        definition = define(shape)
        digest = hashlib.sha256(definition.encode()).hexdigest()
        find = "SELECT id FROM shapes WHERE digest = ?"
        if not self._run(find, digest):
            self._run("INSERT OR IGNORE INTO shapes VALUES (NULL, ?, ?)", digest, definition)
        self._id: int = self._run(find, digest)[0][0]
        self._cell_type = "u1" if shape.top_value < 256 else "<u4"

    def add(
        self, board: Board, method: str, seconds: float | None = None, found: str | None = None
    ) -> bool:
        """Store a valid board. False if it, or an image of it, was there already."""
        if not is_valid(board):
            raise InputError(f"an invalid {board.shape.title} board cannot be stored")
        cells = self._cells(canonical(board))
        found = found or datetime.now(UTC).isoformat(timespec="milliseconds")
        with self._database.transaction():
            best = self._run("SELECT max(score) FROM boards WHERE shape = ?", self._id)[0][0]
            if self._number(cells) is not None:
                return False
            self._run(
                "INSERT INTO boards VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                *(self._id, board.score, _digest(cells), zlib.compress(cells, 1)),
                *(method, seconds and round(seconds, 3), found),
            )
            if best is None or board.score > best:
                self._run("INSERT INTO improvements VALUES (last_insert_rowid())")
        return True

    def best(self, above: float = -math.inf) -> Entry | None:
        """The first board stored at the highest score, if that is above the given one."""
        rows = self._run(
            "SELECT cells, method, seconds, found FROM boards WHERE shape = ?1 AND score > ?2 "
            "AND score = (SELECT max(score) FROM boards WHERE shape = ?1) ORDER BY id LIMIT 1",
            self._id,
            above,
        )
        return Entry(self._board(rows[0][0]), *rows[0][1:]) if rows else None

    def entries(self, best_first: bool = True) -> Iterator[Entry]:
        """Every board, by score."""
        for score in sorted(self.counts(), reverse=best_first):
            last = 0
            while rows := self._run(
                "SELECT id, cells, method, seconds, found FROM boards "
                "WHERE shape = ? AND score = ? AND id > ? ORDER BY id LIMIT ?",
                *(self._id, score, last, _PAGE),
            ):
                last = rows[-1][0]
                yield from (Entry(self._board(cells), *rest) for _, cells, *rest in rows)

    def improvements(self) -> list[Improvement]:
        rows = self._run(
            "SELECT score, method, seconds, found FROM improvements CROSS JOIN boards "
            "ON board = id WHERE shape = ? ORDER BY id",
            self._id,
        )
        return [Improvement(*row) for row in rows]

    @property
    def bound(self) -> int:
        """The least upper bound on the score that has been proved."""
        stored = self.recall(_BOUND_KEY)
        return self.shape.ceiling if stored is None else int(stored)

    def prove(self, bound: int) -> None:
        with self._database.transaction():
            self.remember(_BOUND_KEY, min(bound, self.bound))

    def recall(self, key: str) -> Any:
        rows = self._run("SELECT data FROM work WHERE shape = ? AND key = ?", self._id, key)
        return json.loads(rows[0][0]) if rows else None

    def remember(self, key: str, data: Any) -> None:
        self._run("INSERT OR REPLACE INTO work VALUES (?, ?, ?)", self._id, key, json.dumps(data))

    def counts(self) -> dict[int, int]:
        count = "SELECT score, count(*) FROM boards WHERE shape = ? GROUP BY score"
        return dict(self._run(count, self._id))

    def untagged(self, score: int, tag: str, most: int) -> list[Board]:
        rows = self._run(
            "SELECT cells FROM boards WHERE shape = ? AND score = ? AND NOT EXISTS "
            "(SELECT 1 FROM tags WHERE board = id AND tag = ?) ORDER BY id LIMIT ?",
            *(self._id, score, tag, most),
        )
        return [self._board(cells) for (cells,) in rows]

    def tag(self, boards: Sequence[Board], tag: str) -> None:
        with self._database.transaction():
            for board in boards:
                if (number := self._number(self._cells(canonical(board)))) is not None:
                    self._run("INSERT OR IGNORE INTO tags VALUES (?, ?)", number, tag)

    def _number(self, cells: bytes) -> int | None:
        find = "SELECT id FROM boards WHERE shape = ? AND digest = ?"
        rows = self._run(find, self._id, _digest(cells))
        return rows[0][0] if rows else None

    def _cells(self, board: Board) -> bytes:
        return board.values.astype(self._cell_type).tobytes()

    def _board(self, packed: bytes) -> Board:
        try:
            board = Board(self.shape, np.frombuffer(zlib.decompress(packed), self._cell_type))
            if is_valid(board):
                return board
        except (ValueError, TypeError, zlib.error):
            pass
        cause = f"the store is damaged: it holds an invalid {self.shape.title} board"
        raise InputError(cause, self._database.name)


def _digest(cells: bytes) -> bytes:
    return hashlib.blake2b(cells, digest_size=16).digest()
