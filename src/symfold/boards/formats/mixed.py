"""A text whose boards may be whole or partial, as the page saves them."""

import os
import re
from contextlib import suppress
from typing import Unpack

from symfold.boards.formats.reader import Options, parse_boards, parse_marks
from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks
from symfold.text.decode import read_text, source_name
from symfold.text.errors import InputError

_OPEN_CELL = re.compile(r"(?<![^\s,;(\[{])(?:[?*]|[0-9]+\+[0-9+]+)(?![^\s,;)\]}])")
_END_OF_BOARD = re.compile(r"(?<=\));")
_MAX_BOARDS = 2_000  # if some are partial
_LARGEST_SLIP = 99  # a larger number than this, and than any value, is a choice such as 567


def read_boards_or_marks(
    path: str | os.PathLike[str], **options: Unpack[Options]
) -> list[Board | Marks]:
    """The boards in a file, each a `Board` if it is whole and `Marks` if it is partial.

    Args:
        path: The file, or "-" for standard input.
        options: As for `read_boards`.

    Returns:
        At least one board. If several are partial, they must be in the contest's format.

    Raises:
        InputError: The file cannot be read, or has no board.
    """
    return parse_boards_or_marks(read_text(path), source_name(path), options)


def parse_boards_or_marks(text: str, source: str | None, options: Options) -> list[Board | Marks]:
    try:
        return _whole_boards(text, source, options)
    except InputError:
        if not _OPEN_CELL.search(text):
            raise
    pieces = [piece for piece in _END_OF_BOARD.split(text) if piece.strip()]
    if sum("(" in piece for piece in pieces) < 2:
        return [parse_marks(text, source=source, **options)]
    if len(pieces) > _MAX_BOARDS:
        raise InputError(f"the limit is {_MAX_BOARDS:,} boards if some are partial", source)
    boards: list[Board | Marks] = []
    lines_above = 0
    for piece in pieces:
        boards += parse_boards_or_marks("\n" * lines_above + piece, source, options)
        lines_above += piece.count("\n")
    return boards


def _whole_boards(text: str, source: str | None, options: Options) -> list[Board | Marks]:
    boards = parse_boards(text, source=source, **options)
    if len(boards) == 1 and _seems_to_have_choices(boards[0]):
        with suppress(InputError):
            return [parse_marks(text, source=source, **options)]
    return list(boards)


def _seems_to_have_choices(board: Board) -> bool:
    return bool(board.values.max() > max(_LARGEST_SLIP, board.shape.top_value))
