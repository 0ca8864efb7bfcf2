"""Looking into a store, and moving boards in and out of it."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Unpack

from symfold.boards.formats import read_boards
from symfold.boards.formats.reader import Options
from symfold.boards.model.board import Board
from symfold.boards.pictures import plot_progress
from symfold.boards.reports import records
from symfold.boards.reports.scores import Fields, board_fields, summary
from symfold.boards.store import Entry, Improvement, Merged, ShapeStore, Store
from symfold.text.decode import source_name
from symfold.text.errors import InputError
from symfold.text.outputs import FilePath, is_database, is_same_file


@dataclass(frozen=True)
class StoredBoard:
    """A board from a store.

    Attributes:
        board: The board, verified again.
        bound: The store's proved bound on the score of its shape.
        method: What found the board.
        seconds: When, from the start of the run that found it. None for an imported board.
        found: The date and time, in ISO 8601 and UTC.
    """

    board: Board
    bound: int
    method: str
    seconds: float | None
    found: str | None

    def to_dict(self) -> Fields:
        """What `store export --json` prints."""
        origin = {"seconds": self.seconds, "method": self.method, "found": self.found}
        return board_fields(self.board, self.bound) | origin


@dataclass(frozen=True)
class ShapeStatus:
    """What a store holds of one shape.

    Attributes:
        best: The best board.
        boards: The number of boards.
        improvements: Each score that beat all before it, with its method and time.
    """

    best: StoredBoard
    boards: int
    improvements: tuple[Improvement, ...]

    def summary(self, log: bool = False) -> str:
        """One line, and with `log` another for each improvement."""
        best = self.best
        origin = f"by {best.method} at {best.found}; boards: {self.boards}"
        lines = [f"{summary(best.board, best.bound)}; {origin}"]
        if log:
            lines += (f"  {step.found}  {step.score}  {step.method}" for step in self.improvements)
        return "\n".join(lines)

    def to_dict(self, log: bool = False) -> Fields:
        """What `store status --json` prints; with `log`, what `--log` adds too."""
        fields = self.best.to_dict() | {"boards": self.boards}
        if log:
            fields["improvements"] = [step._asdict() for step in self.improvements]
        return fields


@dataclass(frozen=True)
class StoreStatus:
    """What a store holds.

    Attributes:
        shapes: Each shape that has a board, by kind and size.
    """

    shapes: tuple[ShapeStatus, ...]

    @property
    def points(self) -> float:
        """The contest points of the best boards."""
        return records.total_points(status.best.board for status in self.shapes)

    def summary(self) -> str:
        """One line: the number of shapes, and the points."""
        return f"shapes: {len(self.shapes)}, points: {records.format_points(self.points)}"

    def to_dict(self) -> Fields:
        """`shapes` holds what `store status --json` prints."""
        return {"shapes": [status.to_dict() for status in self.shapes], "points": self.points}

    def plot(self, path: FilePath) -> None:
        """Draw score against time to `path`, a .svg or .png file.

        Raises:
            InputError: The file cannot be written, or there are no shapes or too many.
        """
        steps = [
            (status.best.board.shape.title, datetime.fromisoformat(step.found), step.score)
            for status in self.shapes
            for step in status.improvements
        ]
        first = min((moment.timestamp() for _, moment, _ in steps), default=0)
        log = [(title, moment.timestamp() - first, score) for title, moment, score in steps]
        plot_progress(log, path)


def store_status(path: FilePath) -> StoreStatus:
    """Each shape's best board, bound and log in the store at `path`, which is only read.

    Raises:
        InputError: There is no such store, or it is damaged.
    """
    shapes = []
    with Store(path, create=False) as store:
        for shape_store in map(store.for_shape, store.shapes()):
            if best := shape_store.best():
                boards = sum(shape_store.counts().values())
                log = tuple(shape_store.improvements())
                shapes.append(ShapeStatus(_stored(shape_store, best), boards, log))
    return StoreStatus(tuple(shapes))


def stored_boards(path: FilePath, *, every: bool = False) -> Iterator[StoredBoard]:
    """The boards of a store, shape by shape.

    Args:
        path: The store, which is only read.
        every: Give every board, the best first, and not only the best of each shape.

    Raises:
        InputError: There is no such store, or it is damaged.
    """
    with Store(path, create=False) as store:
        for shape_store in map(store.for_shape, store.shapes()):
            entries = shape_store.entries() if every else filter(None, [shape_store.best()])
            for entry in entries:
                yield _stored(shape_store, entry)


def import_boards(path: FilePath, files: Iterable[FilePath], **options: Unpack[Options]) -> Merged:
    """Add the boards of board files and of other stores to a store, as `Store.merge` does.

    Every file is read or opened before the store is touched.

    Args:
        path: The store, which is made if it does not exist.
        files: Board files and stores. "-" is standard input.
        options: As for `read_boards`. `on_warning` is also told of each invalid board.

    Returns:
        The counts over all the files.

    Raises:
        InputError: A file cannot be read, or is the store itself.
    """
    sources = [(source_name(file), _source(file, path, options)) for file in files]
    on_warning = options.get("on_warning")
    total = Merged()
    with Store(path) as store:
        for name, source in sources:
            merged = store.merge(source)
            if on_warning:
                for number in merged.invalid:
                    on_warning(f"{name}, board {number} is invalid, and is left out")
            total += merged
    return total


def _source(file: FilePath, target: FilePath, options: Options) -> FilePath | list[Board]:
    if is_same_file(file, target):
        raise InputError("a store cannot be imported into itself", os.fspath(file))
    if not is_database(file):
        return read_boards(file, **options)
    Store(file, create=False).close()
    return file


def _stored(shape_store: ShapeStore, entry: Entry) -> StoredBoard:
    return StoredBoard(entry.board, shape_store.bound, entry.method, entry.seconds, entry.found)
