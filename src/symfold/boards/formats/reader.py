"""The one reader of boards and of partial boards: it gives rows their shape and their values."""

import os
import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import TypedDict, TypeVar, Unpack

from symfold.boards.formats.doubts import refuse_unread_rules
from symfold.boards.formats.drafts import Drafter
from symfold.boards.formats.outline import fit
from symfold.boards.formats.rows import BLOCKED, PADDING, Cells, Row
from symfold.boards.formats.shape_files import ShapeFormat
from symfold.boards.formats.spec import parse_shape
from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks
from symfold.boards.model.shape import MAX_CELLS_READ, Shape
from symfold.text.decode import MAX_BYTES, read_text, source_name, tidy
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices, OnWarning

Result = TypeVar("Result")


class Options(TypedDict, total=False):
    """How to read. Each rule that is given overrides the same rule in the text's header."""

    shape: Shape | str | None  # by default, the header's, or else the one that the rows make
    format: ShapeFormat | None  # of a file given as the shape
    header: bool | None  # whether the first line of that file holds column names
    on_read: Callable[[str], object] | None  # told what that file was read as
    wrap: bool
    max_value: int | None
    weights: Sequence[int] | None
    zero_based: bool  # the text's values start at 0
    on_warning: OnWarning | None  # told of numbers in the text that are no cells


def read_boards(path: str | os.PathLike[str], **options: Unpack[Options]) -> list[Board]:
    """Read the boards in a file.

    Args:
        path: The file, or "-" for standard input. With a graph as `shape`, it may be a solution
            from PACE, which becomes a board with 1 in the dominating set and 2 outside it.
        options: As for `parse_boards`.

    Returns:
        At least one board, valid or not.

    Raises:
        InputError: The file cannot be read, or as for `parse_boards`.
    """
    return parse_boards(read_text(path), source=source_name(path), **options)


def parse_boards(
    text: str, *, source: str | None = None, **options: Unpack[Options]
) -> list[Board]:
    """Read the boards in a text.

    Args:
        text: Boards in the contest's format, as lists, with a row per line, or as JSON.
        source: What messages call the text.
        options: `shape`, if the text's header or rows should not decide it; the rules `wrap`,
            `max_value` and `weights`, each of which overrides the header's; `zero_based`, if the
            values start at 0; and `on_warning`, which is told of numbers that are no cells.
            Without it, warnings go to Python's `warnings`. If `shape` names a file, `format`,
            `header` and `on_read` are as for `parse_shape`.

    Returns:
        At least one board, valid or not.

    Raises:
        InputError: The text holds no board, is damaged or ambiguous, or is past a limit.
    """
    return _parse(text, source, options, _board, marks=False)


def read_marks(path: str | os.PathLike[str], **options: Unpack[Options]) -> Marks:
    """Read the partial board in a file.

    Args:
        path, options: As for `read_boards`.

    Returns:
        What each cell may hold.

    Raises:
        InputError: The file cannot be read, or as for `parse_marks`.
    """
    return parse_marks(read_text(path), source=source_name(path), **options)


def parse_marks(text: str, *, source: str | None = None, **options: Unpack[Options]) -> Marks:
    """Read the partial board in a text.

    Args:
        text: A board in which `?` is any value, `567` one of those, and `*` a cell outside the
            area of interest.
        source, options: As for `parse_boards`.

    Returns:
        What each cell may hold.

    Raises:
        InputError: The text holds several boards, or as for `parse_boards`.
    """
    found = _parse(text, source, options, _marks, marks=True)
    if len(found) > 1:
        raise InputError(f"expected one partial board, but found {len(found)}", source)
    return found[0]


def read_all_marks(path: str | os.PathLike[str], **options: Unpack[Options]) -> list[Marks]:
    """Read every board in a file as a partial board.

    Args:
        path, options: As for `read_boards`.

    Returns:
        At least one partial board. A whole board is one in which each cell has a single value.

    Raises:
        InputError: As for `read_boards`.
    """
    return _parse(read_text(path), source_name(path), options, _marks, marks=True)


def read_boards_or_marks(
    path: str | os.PathLike[str], **options: Unpack[Options]
) -> list[Board | Marks]:
    """Read a file whose boards may be whole or partial, as the page saves them.

    Args:
        path, options: As for `read_boards`.

    Returns:
        At least one board: a `Board` if it is whole, and `Marks` if it is partial.

    Raises:
        InputError: As for `read_boards`.
    """
    return parse_boards_or_marks(read_text(path), source_name(path), options)


def parse_boards_or_marks(text: str, source: str | None, options: Options) -> list[Board | Marks]:
    has_open_cell = re.search(r"(?<!\w)\?|[0-9*][ \t,;]+\*(?![*0-9])|\*[,)]", text)
    return _parse(text, source, options, _board_or_marks, marks=has_open_cell is not None)


def shape_named(spec: str | os.PathLike[str], options: Options) -> Shape:
    """`parse_shape`, with those of the options that concern it."""
    return parse_shape(
        spec,
        format=options.get("format"),
        header=options.get("header"),
        on_warning=options.get("on_warning"),
        on_read=options.get("on_read"),
    )


def _parse(
    text: str,
    source: str | None,
    options: Options,
    build: Callable[[list[Row], Shape, int], Result],
    marks: bool,
) -> list[Result]:
    for unknown in options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {unknown!r}")
    if len(text) > MAX_BYTES:
        raise InputError(f"larger than the limit of {MAX_BYTES >> 20} MiB", source)
    given = options.get("shape")
    if isinstance(given, str):
        given = shape_named(given, options)
    zero_based = options.get("zero_based", False)
    notices = Notices()
    line = None
    shapes: dict[Shape, Shape] = {}  # with the options' rules; its boards share its tables
    results = []
    text = tidy(text)
    try:
        for draft in Drafter(given, zero_based, marks, notices).drafts(text, source or ""):
            line = draft.rows[0].line
            shape = fit(draft, given)
            if shape not in shapes:
                shapes[shape] = shape.with_rules(
                    wrap=options.get("wrap", False),
                    max_value=options.get("max_value"),
                    weights=options.get("weights"),
                )
            results.append(build(draft.rows, shapes[shape], int(zero_based)))
            if zero_based and not marks and not any("0" in row.cells for row in draft.rows):
                raise InputError("the board has no 0, so its values cannot be --zero-based")
        if given is None and all(shape.kind != "graph" for shape in shapes):
            refuse_unread_rules(
                text, shapes.values(), "give the shape with --shape, and any rule's option"
            )
    except InputError as error:
        raise InputError(error.cause, source, error.line or line) from None
    notices.deliver(source, options.get("on_warning"))
    return results


def _board(rows: list[Row], shape: Shape, shift: int) -> Board:
    return Board(shape, _converted(rows, lambda cells: _values(cells, shift)))


def _marks(rows: list[Row], shape: Shape, shift: int) -> Marks:
    choices = cache(lambda cell: _choices(cell, shape, shift))
    allowed = _converted(rows, lambda cells: [choices(cell) for cell in _open(cells)])
    outside = [cell == "*" for row in rows for cell in _open(row.cells)]
    return Marks(shape, tuple(allowed), frozenset(i for i, out in enumerate(outside) if out))


def _board_or_marks(rows: list[Row], shape: Shape, shift: int) -> Board | Marks:
    """Two digits may be a slip, but three that can be no value are a choice such as 567."""
    for cell in {cell for row in rows for cell in row.cells}:
        is_choice = re.fullmatch(r"[1-9]{3,9}", cell) and int(cell) > shape.top_value
        if is_choice or re.search(r"[?*]|[0-9]\+", cell):
            return _marks(rows, shape, shift)
    return _board(rows, shape, shift)


def _converted(rows: list[Row], convert: Callable[[Cells], Sequence[Result]]) -> list[Result]:
    """What each open cell means."""
    results: list[Result] = []
    for number, row in enumerate(rows, 1):
        try:
            results += convert(row.cells)
        except InputError as error:
            raise InputError(f"row {number} {error.cause}", line=row.line) from None
    return results


def _open(cells: Cells) -> list[str]:
    return [cell for cell in cells if cell not in (BLOCKED, PADDING)]


@lru_cache(maxsize=4096)  # many small boards have few different rows
def _values(cells: Cells, shift: int) -> tuple[int, ...]:
    return tuple(_value(cell, shift) for cell in _open(cells))


@lru_cache(maxsize=1024)
def _value(cell: str, shift: int) -> int:
    if cell in ("?", "*"):
        raise InputError(f"has the open cell {quoted(cell)}; `board complete` fills partial boards")
    if not re.fullmatch(r"\+?[0-9]+", cell):
        raise InputError(f"has {quoted(cell)} where a whole number of {1 - shift} or more belongs")
    if len(cell) > 9 or int(cell) + shift > MAX_CELLS_READ:
        raise InputError(f"has {quoted(cell)}, past the limit of {MAX_CELLS_READ:,} for a value")
    if int(cell) + shift == 0:
        raise InputError("has a 0: the values seem to start at 0; --zero-based reads them so")
    return int(cell) + shift


def _choices(cell: str, shape: Shape, shift: int) -> frozenset[int] | None:
    """Where values reach 10, `12` is twelve. `1+2` is a choice on every shape."""
    if cell in ("?", "*"):
        return None
    if not re.fullmatch(r"[0-9]+(?:\+[0-9]+)*", cell):
        raise InputError(f"has {quoted(cell)} where a value, a choice such as 567, ? or * belongs")
    is_number = len(cell) < 7 and cell.isdigit() and 9 < int(cell) <= shape.top_value - shift
    words = cell.split("+") if "+" in cell or is_number else set(cell)
    return frozenset(_value(word, shift) for word in words)
