"""The board to start from, in a file that may hold a whole entry."""

from contextlib import suppress
from typing import Unpack

from symfold.boards.formats import parse_boards
from symfold.boards.formats.reader import Options
from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.shape import Shape
from symfold.text.decode import read_text, source_name
from symfold.text.errors import InputError
from symfold.text.notices import warn
from symfold.text.outputs import FilePath, is_same_file


def read_start(path: FilePath, *, out: FilePath | None = None, **options: Unpack[Options]) -> Board:
    """The best valid board in a file, for `solve` to improve.

    Args:
        path: The file, or "-" for standard input.
        out: Where the improved board will be saved. That may be `path` if it holds one board.
        options: As for `read_boards`. If the file is an entry, `shape` chooses among its boards.

    Returns:
        The board.

    Raises:
        InputError: The file cannot be read, has no valid board, or leaves the shape in doubt; or
            saving to `out` would lose its other boards.
    """
    source = source_name(path)
    boards = _parse(read_text(path), source, options)
    if len(boards) > 1 and out and is_same_file(out, path):
        raise InputError(
            "saving would replace its several boards by one; choose another file", source
        )
    shape = options.get("shape")
    boards = [board for board in boards if board.shape == shape] or boards
    if len({board.shape for board in boards}) > 1:
        raise InputError("it holds boards of several shapes; name one as SHAPE", source)
    valid = [board for board in boards if is_valid(board)]
    if not valid:
        raise InputError("the board is invalid; `symfold board check` lists its bad cells", source)
    if len(boards) > 1:
        message = f"{source} holds {len(boards)} such boards; starting from the best valid one"
        warn(message, options.get("on_warning"))
    return max(valid, key=lambda board: board.score)


def _parse(text: str, source: str, options: Options) -> list[Board]:
    """The boards, read as the given shape if they all fit it, and else as their rows say."""
    try:
        return parse_boards(text, source=source, **options)
    except InputError:
        shape = options.get("shape")
        if isinstance(shape, Shape):
            with suppress(InputError):
                unshaped: Options = {**options, "shape": None}
                boards = parse_boards(text, source=source, **unshaped)
                if any(board.shape == shape for board in boards):
                    return boards
        raise
