"""Boards saved as text or as a picture, without the loss of a better board."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from symfold.boards import pictures
from symfold.boards.formats import format_boards
from symfold.boards.formats.reader import read_boards_or_marks
from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.shape import Shape
from symfold.text.atomic import require_writable, write_atomically
from symfold.text.errors import InputError
from symfold.text.notices import OnWarning, warn
from symfold.text.outputs import FilePath

_ROW_OF_NUMBERS = re.compile(rb"\d[\s,\0]+\d")


def is_picture(path: FilePath) -> bool:
    """Whether `save_boards` takes `path` for a picture or a page, rather than for text."""
    return Path(path).suffix.lower() in pictures.SUFFIXES


def save_boards(
    boards: pictures.Boards, path: FilePath, *, on_warning: OnWarning | None = None
) -> None:
    """Write boards to a file, which is replaced in one step.

    If a text file holds a valid board that none of these matches or beats, it is first copied to a
    new name beside it, such as `entry.old1.txt`.

    Args:
        boards: A board or a search's result, or several of them.
        path: A picture if it ends in .svg or .png, a page if in .html, and otherwise text in the
            contest's format.
        on_warning: It is told the name of such a copy. Without it, Python's `warnings` is.

    Raises:
        InputError: The file cannot be written, or the boards are too many for one picture.
    """
    if is_picture(path):
        pictures.draw(boards, path)
    else:
        listed = pictures.listed_boards(boards)
        save_text(format_boards(listed), listed, path, on_warning)


def save_text(
    text: str, boards: Sequence[Board], path: FilePath, on_warning: OnWarning | None
) -> None:
    """As `save_boards`, for any text. `boards` are the whole boards that it holds."""
    require_writable(path)
    data = f"{text}\n".encode()
    try:
        old = Path(path).read_bytes() if os.path.isfile(path) else b""
        if old and old != data and (loss := _loss(path, old, boards)):
            warn(f"{os.fspath(path)} {loss}, so it is kept as {_keep(path, old)}", on_warning)
    except OSError as error:
        cause = f"not replaced, since no copy of it can be kept: {error.strerror}"
        raise InputError(cause, os.fspath(path)) from error
    write_atomically(path, data)


def _loss(path: FilePath, old: bytes, written: Sequence[Board]) -> str | None:
    """What replacing the file would lose, if anything."""
    try:
        held = read_boards_or_marks(os.path.abspath(path), on_warning=lambda _: None)
    except InputError:  # one typing error is enough to make a whole entry unreadable
        return "may hold boards that could not be read" if _ROW_OF_NUMBERS.search(old) else None
    best: dict[Shape, int] = {}
    for board in written:
        if _beats(board, best):
            best[board.shape] = board.score
    for whole in (each for each in held if isinstance(each, Board)):
        for board in _readings(whole, list(best)):
            if _beats(board, best):
                return f"holds a {board.shape.title} board that no new board matches"
    return None


def _beats(board: Board, best: dict[Shape, int]) -> bool:
    return (board.shape not in best or board.score > best[board.shape]) and is_valid(board)


def _readings(board: Board, shapes: Sequence[Shape]) -> Iterator[Board]:
    """Without a header, a board of kings, or one that wraps, reads as a plain one."""
    yield board
    for shape in shapes:
        if shape.size == board.shape.size and shape != board.shape:
            yield Board(shape, board.values)


def _keep(path: FilePath, old: bytes) -> Path:
    file = Path(os.path.realpath(path) if os.path.islink(path) else path)
    names = (file.with_name(f"{file.stem}.old{number}{file.suffix}") for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    write_atomically(copy, old)
    with suppress(OSError):  # not every file system keeps permissions and dates
        shutil.copystat(file, copy)
    return copy
