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
from symfold.boards.search.protocol import WORK_VERSION
from symfold.boards.store.database import Database
from symfold.boards.store.graph_classes import GraphClasses
from symfold.text.errors import InputError
from symfold.text.escape import quoted

_PAGE = 500
_TAG_PREFIX = "drag:1:"  # every tag in the file begins with this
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
    defining = (f for f in fields(shape) if f.compare)
    given = {f.name: v for f in defining if (v := getattr(shape, f.name)) != f.default}
    compact = (",", ":")
    # The check for cycles would take most of a second on a dense graph.
    return json.dumps(
        given, default=sorted, sort_keys=True, separators=compact, check_circular=False
    )


def defined(definition: str) -> Shape:
    given = {name: _frozen(value) for name, value in json.loads(definition).items()}
    given["blocked"] = frozenset(given.get("blocked", ()))
    return Shape(**given)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def is_stored(database: Database, shape: Shape) -> bool:
    return _shape_number(database, define(shape)) is not None


def _shape_number(database: Database, definition: str) -> int | None:
    rows = database.run("SELECT id FROM shapes WHERE digest = ?", _shape_digest(definition))
    return rows[0][0] if rows else None


def _shape_digest(definition: str) -> str:
    return hashlib.sha256(definition.encode()).hexdigest()


class ShapeStore:
    """Keeps the `Checkpoints` protocol. A board is verified on the way in and on the way out."""

    def __init__(self, database: Database, shape: Shape) -> None:
        self.shape = shape
        self._database = database
        self._run = database.run
        definition = define(shape)
        if _shape_number(database, definition) is None:
            insert = "INSERT OR IGNORE INTO shapes VALUES (NULL, ?, ?)"
            self._run(insert, _shape_digest(definition), definition)
        self._id = _shape_number(database, definition)
        self._cell_type = "u1" if shape.top_value < 256 else "<u4"
        self._classes = GraphClasses(self._added_since) if shape.kind == "graph" else None

    def add(
        self, board: Board, method: str, seconds: float | None = None, found: str | None = None
    ) -> bool:
        """Store a valid board. False if it, or an image of it, was there already."""
        if not is_valid(board):
            raise InputError(f"an invalid {board.shape.title} board cannot be stored")
        cells = self._cells(board)
        found = found or datetime.now(UTC).isoformat(timespec="milliseconds")
        with self._database.transaction():
            best = self._best_score()
            if self._number(board, cells) is not None:
                return False
            self._run(
                "INSERT INTO boards VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                *(self._id, board.score, _digest(cells), zlib.compress(cells, 1)),
                *(method, seconds and round(seconds, 3), found),
            )
            if best is None or board.score > best:
                self._run("INSERT INTO improvements VALUES (last_insert_rowid())")
                self._database.mark_urgent()  # it is about to be reported
        return True

    def best(self, above: float = -math.inf) -> Entry | None:
        """The first board stored at the highest score, if that is above the given one."""
        score = self._best_score()
        if score is None or score <= above:
            return None
        return self.at(score, 0)

    def at(self, score: int, place: int) -> Entry | None:
        """The board that was stored at this score after `place` others."""
        rows = self._run(
            "SELECT cells, method, seconds, found FROM boards "
            "WHERE shape = ? AND score = ? ORDER BY id LIMIT 1 OFFSET ?",
            *(self._id, score, place),
        )
        if not rows:
            return None
        cells, *origin = rows[0]
        return self._entry(cells, score, *origin)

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
                yield from (self._entry(cells, score, *rest) for _, cells, *rest in rows)

    def improvements(self) -> list[Improvement]:
        rows = self._run(
            "SELECT score, method, seconds, found FROM improvements CROSS JOIN boards "
            "ON board = id WHERE shape = ? ORDER BY id",
            self._id,
        )
        for score, *origin in rows:
            self._require_whole_number(score, "a score")
            self._require_origin(*origin)
        return [Improvement(*row) for row in rows]

    @property
    def bound(self) -> int:
        """The least upper bound on the score that has been proved."""
        stored = self.recall(_BOUND_KEY)
        if stored is None:
            return self.shape.ceiling
        bound = self._require_whole_number(stored, "a bound")
        best = self._best_score()
        if best is not None and bound < best:
            raise self.damaged("a board beats the stored bound")
        return bound

    def prove(self, bound: int) -> None:
        with self._database.transaction():
            self.remember(_BOUND_KEY, min(bound, self.bound))

    def recall(self, key: str) -> Any:
        rows = self._run("SELECT data FROM work WHERE shape = ? AND key = ?", self._id, key)
        if not rows:
            return None
        try:
            return json.loads(rows[0][0])
        except (ValueError, TypeError, RecursionError) as error:
            raise self.damaged(f"the record {quoted(key)} cannot be read") from error

    def remember(self, key: str, data: Any) -> None:
        self._run("INSERT OR REPLACE INTO work VALUES (?, ?, ?)", self._id, key, json.dumps(data))

    def counts(self) -> dict[int, int]:
        count = "SELECT score, count(*) FROM boards WHERE shape = ? GROUP BY score"
        counts = dict(self._run(count, self._id))
        for score in counts:
            self._require_whole_number(score, "a score")
        return counts

    def untagged(self, score: int, tag: str, most: int | None = None) -> list[Board]:
        rows = self._run(
            "SELECT cells FROM boards WHERE shape = ? AND score = ? AND NOT EXISTS "
            "(SELECT 1 FROM tags WHERE board = id AND tag = ?) ORDER BY id DESC LIMIT ?",
            *(self._id, score, _TAG_PREFIX + tag, -1 if most is None else most),
        )
        return [self._board(cells, score) for (cells,) in reversed(rows)]

    def tag(self, boards: Sequence[Board], tag: str) -> None:
        with self._database.transaction():
            for board in boards:
                if (number := self._number(board)) is not None:
                    self._run("INSERT OR IGNORE INTO tags VALUES (?, ?)", number, _TAG_PREFIX + tag)

    def holds(self, board: Board) -> bool:
        return self._number(board) is not None

    def tags(self, board: Board) -> list[str]:
        number = self._number(board)
        rows = self._run("SELECT tag FROM tags WHERE board = ? ORDER BY tag", number)
        return [self._tag_name(tag) for (tag,) in rows]

    def tag_counts(self) -> dict[str, int]:
        rows = self._run(
            "SELECT tag, count(*) FROM boards CROSS JOIN tags ON board = id "
            "WHERE shape = ? GROUP BY tag",
            self._id,
        )
        return {self._tag_name(tag): count for tag, count in rows}

    def damaged(self, cause: str) -> InputError:
        return self._database.damaged(f"for {self.shape.title}, {cause}")

    def require_sound(self) -> None:
        """Check the score stored with the last improvement, which is the best board.

        A lowered score would hide that board, and nothing else would ever read it.
        """
        rows = self._run(
            "SELECT cells, score FROM improvements CROSS JOIN boards ON board = id "
            "WHERE shape = ? ORDER BY id DESC LIMIT 1",
            self._id,
        )
        for cells, score in rows:
            self._board(cells, score)

    def _tag_name(self, stored: object) -> str:
        if not isinstance(stored, str):
            raise self.damaged("a tag is not a text")
        return stored.removeprefix(_TAG_PREFIX)

    def _best_score(self) -> int | None:
        score = self._run("SELECT max(score) FROM boards WHERE shape = ?", self._id)[0][0]
        return None if score is None else self._require_whole_number(score, "a score")

    def _require_whole_number(self, value: object, what: str) -> int:
        if type(value) is not int:
            raise self.damaged(f"{what} is not a whole number")
        return value

    def _require_origin(self, method: Any, seconds: Any, found: Any) -> None:
        try:
            datetime.fromisoformat(found)
            float(seconds or 0)
        except (ValueError, TypeError) as error:
            raise self.damaged("a board's time cannot be read") from error
        if not isinstance(method, str):
            raise self.damaged("a board's method cannot be read")

    def _entry(self, cells: bytes, score: int, *origin: Any) -> Entry:
        self._require_origin(*origin)
        return Entry(self._board(cells, score), *origin)

    def _number(self, board: Board, cells: bytes | None = None) -> int | None:
        """The row of the board or of an image of it. `cells` spares working them out again."""
        find = "SELECT id FROM boards WHERE shape = ? AND digest = ?"
        if rows := self._run(find, self._id, _digest(cells or self._cells(board))):
            return int(rows[0][0])
        return self._classes.number_of(board) if self._classes else None

    def _added_since(self, score: int, number: int) -> list[tuple[int, Board]]:
        rows = self._run(
            "SELECT id, cells FROM boards WHERE shape = ? AND score = ? AND id > ? ORDER BY id",
            *(self._id, score, number),
        )
        return [(row, self._board(cells, score)) for row, cells in rows]

    def _cells(self, board: Board) -> bytes:
        """A grid's board is stored as its canonical image, and a graph's as it comes."""
        stored = board if self._classes else canonical(board)
        return stored.values.astype(self._cell_type).tobytes()

    def _board(self, packed: bytes, score: int) -> Board:
        try:
            board = Board(self.shape, np.frombuffer(zlib.decompress(packed), self._cell_type))
        except (ValueError, TypeError, zlib.error) as error:
            raise self.damaged("a board cannot be read") from error
        if not is_valid(board):
            raise self.damaged("a board is invalid")
        if board.score != score:
            raise self.damaged("a board does not have the score that is stored with it")
        return board


def _digest(cells: bytes) -> bytes:
    return hashlib.blake2b(cells, digest_size=16).digest()
