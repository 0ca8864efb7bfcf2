"""`symfold store`."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import click

from symfold.boards.formats import format_boards
from symfold.boards.model.check import is_valid
from symfold.boards.reports import records
from symfold.boards.store import Entry, ShapeStore, Store, is_database
from symfold.cli.board_options import BoardOptions, board_options
from symfold.cli.board_report import board_record, save_boards, summary
from symfold.cli.options import json_option, output_file
from symfold.cli.search_options import require_output
from symfold.cli.terminal import Exit, note, say, say_json, warn
from symfold.text.decode import source_name
from symfold.text.errors import InputError
from symfold.text.escape import printable

_BOARDS_PER_COMMIT = 200  # short transactions, so that a running search is not kept waiting
store_argument = click.argument("path", metavar="STORE")


@click.group("store")
def command() -> None:
    """Look into a store, and move boards in and out of it.

    \b
    Example:
      symfold store status contest.db
    """


@command.command()
@store_argument
@click.option("--log", "with_log", is_flag=True, help="List every improvement.")
@click.option("--plot", metavar="FILE", help="Draw score against time: .svg or .png.")
@json_option
def status(path: str, with_log: bool, plot: str | None, as_json: bool) -> Exit:
    """Show each shape's best board: its scores, who found it and when.

    \b
    Example:
      symfold store status contest.db --plot progress.png
    """
    if plot:
        require_output(plot)
    with Store(path, create=False) as store:
        shape_stores = [store.for_shape(shape) for shape in store.shapes()]
        if plot:
            _plot(shape_stores, plot)
        bests = [
            (shape_store, best) for shape_store in shape_stores if (best := shape_store.best())
        ]
        for shape_store, best in bests:
            (_status_record if as_json else _status_lines)(shape_store, best, with_log)
        points = records.total_points(best.board for _, best in bests)
        total = f"shapes: {len(bests)}, points: {records.format_points(points)}"
        (note if as_json else say)(total)
    return Exit.DONE


def _status_record(shape_store: ShapeStore, best: Entry, with_log: bool) -> None:
    record = _record(shape_store, best) | {"boards": sum(shape_store.counts().values())}
    if with_log:
        record["improvements"] = [step._asdict() for step in shape_store.improvements()]
    say_json(record)


def _status_lines(shape_store: ShapeStore, best: Entry, with_log: bool) -> None:
    origin = f"by {best.method} at {best.found}; boards: {sum(shape_store.counts().values())}"
    say(printable(f"{summary(best.board, bound=shape_store.bound)}; {origin}"))
    for step in shape_store.improvements() if with_log else ():
        say(printable(f"  {step.found}  {step.score}  {step.method}"))


def _plot(shape_stores: Sequence[ShapeStore], path: str) -> None:
    from datetime import datetime

    from symfold.boards.pictures import plot_progress

    steps = [
        (shape_store.shape.title, datetime.fromisoformat(step.found).timestamp(), step.score)
        for shape_store in shape_stores
        for step in shape_store.improvements()
    ]
    first = min((moment for _, moment, _ in steps), default=0)
    plot_progress([(title, moment - first, score) for title, moment, score in steps], path)


def _record(shape_store: ShapeStore, entry: Entry) -> dict[str, object]:
    record = board_record(entry.board, bound=shape_store.bound)
    return record | {"seconds": entry.seconds, "method": entry.method, "found": entry.found}


@command.command()
@store_argument
@click.option("--all", "every", is_flag=True, help="Every board, not only each shape's best.")
@click.option("--out", metavar="FILE", help="Write here: text, .svg, .png or .html.")
@json_option
def export(path: str, every: bool, out: str | None, as_json: bool) -> Exit:
    """Print the best board of each shape, in the contest format.

    \b
    Example:
      symfold store export contest.db --out entry.txt
    """
    if out := output_file(out):
        require_output(out)
    with Store(path, create=False) as store:
        boards = []
        for shape_store in map(store.for_shape, store.shapes()):
            for entry in shape_store.entries() if every else filter(None, [shape_store.best()]):
                boards.append(entry.board)
                if as_json:
                    say_json(_record(shape_store, entry))
    if not boards:
        warn(f"{path} holds no boards")
    elif out:
        save_boards(out, boards)
    elif not as_json:
        say(format_boards(boards))
    return Exit.DONE


@command.command("import")
@store_argument
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@board_options
@json_option
def import_(path: str, files: tuple[str, ...], options: BoardOptions, as_json: bool) -> Exit:
    """Add the boards of board files or other stores. Images of stored boards are dropped.

    Invalid boards are named and left out, and the exit code is then 1. Another store's bounds are
    not taken over, since they cannot be verified.

    \b
    Example:
      symfold store import contest.db entry.txt laptop.db
    """
    sources = [(source_name(file), _read(file, path, options)) for file in files]
    tally = Counter({"added": 0, "duplicates": 0, "invalid": 0})
    with Store(path) as store:
        for name, entries in sources:
            numbered = enumerate(entries, 1)
            while chunk := list(islice(numbered, _BOARDS_PER_COMMIT)):
                shape_stores = {
                    entry.board.shape: store.for_shape(entry.board.shape) for _, entry in chunk
                }
                with store.transaction():
                    for number, entry in chunk:
                        tally[
                            _add(shape_stores[entry.board.shape], entry, f"{name}, board {number}")
                        ] += 1
    if as_json:
        say_json(tally)
    else:
        say(", ".join(f"{outcome}: {count}" for outcome, count in tally.items()))
    return Exit.NO if tally["invalid"] else Exit.DONE


def _add(shape_store: ShapeStore, entry: Entry, place: str) -> str:
    if not is_valid(entry.board):
        warn(f"{place} is invalid, and is left out")
        return "invalid"
    return "added" if shape_store.add(*entry) else "duplicates"


def _read(file: str, target: str, options: BoardOptions) -> Iterator[Entry]:
    """A file's boards. Any fault in the file shows now, before the store is touched."""
    if not is_database(file):
        return iter([Entry(board, "import") for board in options.boards(file)])
    if os.path.realpath(file) == os.path.realpath(target):
        raise InputError("a store cannot be imported into itself", file)
    Store(file, create=False).close()
    return _stored(file)


def _stored(file: str) -> Iterator[Entry]:
    with Store(file, create=False) as store:
        for shape in store.shapes():
            yield from store.for_shape(shape).entries(best_first=False)
