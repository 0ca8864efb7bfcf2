"""Boards saved as text or as a picture."""

from pathlib import Path

from symfold.boards import pictures
from symfold.boards.formats import format_boards
from symfold.text.atomic import write_atomically
from symfold.text.outputs import FilePath


def is_picture(path: FilePath) -> bool:
    """Whether `save_boards` takes `path` for a picture or a page, rather than for text."""
    return Path(path).suffix.lower() in pictures.SUFFIXES


def save_boards(boards: pictures.Boards, path: FilePath) -> None:
    """Write boards to a file, which is replaced in one step.

    Args:
        boards: A board or a search's result, or several of them.
        path: A picture if it ends in .svg or .png, a page if in .html, and otherwise text in the
            contest's format.

    Raises:
        InputError: The file cannot be written, or the boards are too many for one picture.
    """
    if is_picture(path):
        pictures.draw(boards, path)
    else:
        write_atomically(path, format_boards(pictures.listed_boards(boards)) + "\n")
