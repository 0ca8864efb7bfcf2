"""Looking into a store, and moving boards in and out of it."""

import math
import os
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from datetime import datetime
from itertools import accumulate, pairwise
from typing import Unpack

from symfold.boards.drag.ledger import read_ledger
from symfold.boards.formats import read_boards
from symfold.boards.formats.reader import Options
from symfold.boards.model.board import Board
from symfold.boards.pictures.progress import History, plot_progress
from symfold.boards.prove.search import stored_progress
from symfold.boards.reports import records
from symfold.boards.reports.scores import Fields, board_fields, summary
from symfold.boards.store import Entry, Improvement, Merged, ShapeStore, Store
from symfold.text.decode import source_name
from symfold.text.errors import InputError
from symfold.text.escape import printable
from symfold.text.outputs import FilePath, is_database, is_same_file
from symfold.text.plural import counted

_SCORES_SHOWN = 6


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
class TechniqueTally:
    """What one technique of `dobrichev` or `drag` has done on one shape.

    Attributes:
        tagged: The stored boards that have its tag.
        cycles: The cycles that it has run.
        better: The boards that it made which beat the one that they came from.
        gains: The times that it raised the best score.
        gained: By how much, in all.
    """

    tagged: int = 0
    cycles: int = 0
    better: int = 0
    gains: int = 0
    gained: int = 0

    def summary(self) -> str:
        """The counts in one line."""
        parts = []
        if self.tagged:
            parts.append(f"{self.tagged:,} tagged")
        if self.cycles:
            parts.append(f"{counted(self.cycles, 'cycle')}, {self.better:,} better")
        parts.append(f"{counted(self.gains, 'gain')} (+{self.gained})")
        return ", ".join(parts)

    def to_dict(self) -> Fields:
        """The attributes, as JSON data."""
        return asdict(self)


@dataclass(frozen=True)
class ShapeStatus:
    """What a store holds of one shape.

    Attributes:
        best: The best board.
        boards: The number of boards.
        improvements: Each score that beat all before it, with its method and time.
        scores: The number of boards at each score, from the highest.
        techniques: A tally under each tag or name of a technique.
        gains: The technique that reached each score of `improvements`, where one did.
        proof: How far a proof of the optimum is, if one is under way in cases.
    """

    best: StoredBoard
    boards: int
    improvements: tuple[Improvement, ...]
    scores: dict[int, int]
    techniques: dict[str, TechniqueTally]
    gains: dict[int, str]
    proof: str | None = None

    def summary(self, log: bool = False) -> str:
        """One line, and more on any proof or batches. With `log`, also one per improvement."""
        best = self.best
        origin = f"by {best.method} at {best.found}; boards: {self.boards}"
        lines = [f"{summary(best.board, best.bound)}; {origin}"]
        if self.proof:
            lines.append(f"  {self.proof}")
        if self.techniques:
            counts = [f"{count:,} at {score}" for score, count in self.scores.items()]
            if len(counts) > _SCORES_SHOWN and not log:
                counts[_SCORES_SHOWN:] = ["..."]
            lines.append(f"  boards: {', '.join(counts)}")
        for name, tally in self.techniques.items():
            lines.append(f"  {printable(name)}: {tally.summary()}")
        for step in self.improvements if log else ():
            technique = (
                f" ({printable(self.gains[step.score])})" if step.score in self.gains else ""
            )
            lines.append(f"  {step.found}  {step.score}  {step.method}{technique}")
        return "\n".join(lines)

    def to_dict(self, log: bool = False) -> Fields:
        """What `store status --json` prints; with `log`, what `--log` adds too."""
        fields = self.best.to_dict() | {"boards": self.boards}
        fields["scores"] = {str(score): count for score, count in self.scores.items()}
        fields["techniques"] = {name: tally.to_dict() for name, tally in self.techniques.items()}
        if self.proof:
            fields["proof"] = self.proof
        if log:
            fields["improvements"] = [
                step._asdict() | {"technique": self.gains.get(step.score)}
                for step in self.improvements
            ]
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
        """Draw the scores, the records and the total of points to `path`, a .svg or .png file.

        Its one axis of time leaves out the pauses between runs.

        Raises:
            InputError: The file cannot be written, or there are no shapes or too many.
        """
        seconds = _search_seconds(step for status in self.shapes for step in status.improvements)
        histories = []
        for status in self.shapes:
            shape = status.best.board.shape
            times = accumulate((seconds[step] for step in status.improvements), max)
            steps = list(zip(times, (step.score for step in status.improvements), strict=True))
            histories.append(History(shape.title, steps, records.best_known(shape)))
        plot_progress(histories, path)


def store_status(path: FilePath) -> StoreStatus:
    """Each shape's best board, bound and log in the store at `path`, which is only read.

    Raises:
        InputError: There is no such store, or it is damaged.
    """
    shapes = []
    with Store(path, create=False) as store:
        for shape_store in map(store.for_shape, store.shapes()):
            if best := shape_store.best():
                shapes.append(_status(shape_store, best))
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


def _status(shape_store: ShapeStore, best: Entry) -> ShapeStatus:
    scores = dict(sorted(shape_store.counts().items(), reverse=True))
    log = tuple(shape_store.improvements())
    ledger = read_ledger(shape_store)
    tags = shape_store.tag_counts()
    rises = {after.score: after.score - before.score for before, after in pairwise(log)}
    gains = {score: name for score, name in ledger.gains.items() if score in rises}
    tallies = {}
    for name in sorted({*tags, *ledger.cycles}):
        own = [rises[score] for score, finder in gains.items() if finder == name]
        counts = (tags.get(name, 0), ledger.cycles[name], ledger.better[name])
        tallies[name] = TechniqueTally(*counts, len(own), sum(own))
    stored = _stored(shape_store, best)
    proof = stored_progress(shape_store.shape, shape_store)
    return ShapeStatus(stored, sum(scores.values()), log, scores, tallies, gains, proof)


def _search_seconds(steps: Iterable[Improvement]) -> dict[Improvement, float]:
    """The time of each improvement, on a clock that runs only while a search is known to run."""
    moments = {step: datetime.fromisoformat(step.found).timestamp() for step in steps}
    seconds = {}
    clock = 0.0
    previous = -math.inf
    for step in sorted(moments, key=moments.__getitem__):
        clock += min(moments[step] - previous, step.seconds or 0)
        previous = moments[step]
        seconds[step] = clock
    return seconds


def _source(file: FilePath, target: FilePath, options: Options) -> FilePath | list[Board]:
    if is_same_file(file, target):
        raise InputError("a store cannot be imported into itself", os.fspath(file))
    if not is_database(file):
        return read_boards(file, **options)
    Store(file, create=False).close()
    return file


def _stored(shape_store: ShapeStore, entry: Entry) -> StoredBoard:
    return StoredBoard(entry.board, shape_store.bound, entry.method, entry.seconds, entry.found)
