"""Refusing, before a long search, an output file that cannot or must not be written."""

import os
from collections.abc import Iterable

from symfold.text.atomic import require_writable
from symfold.text.errors import InputError

FilePath = str | os.PathLike[str]
_SQLITE_SIGNATURE = b"SQLite format 3\0"


def require_output(path: FilePath, others: Iterable[FilePath | None] = ()) -> None:
    """Check that a result can be saved without destroying anything.

    Args:
        path: The file to be written.
        others: The other files that the work reads or writes. None stands for no file.

    Raises:
        InputError: The file cannot be written, is a store, or is one of the others.
    """
    require_writable(path)
    if is_database(path):
        cause = "this is a database, and is not overwritten; choose another file"
        raise InputError(cause, os.fspath(path))
    if any(other and is_same_file(path, other) for other in others):
        cause = "this file is named twice; each input and output needs its own"
        raise InputError(cause, os.fspath(path))


def is_same_file(first: FilePath, second: FilePath) -> bool:
    """Whether two paths lead to one ordinary file, which need not exist yet."""
    if os.path.exists(first) and os.path.exists(second):
        return os.path.isfile(first) and os.path.samefile(first, second)
    return os.path.realpath(first) == os.path.realpath(second)


def is_database(path: FilePath) -> bool:
    """Whether the file starts as an SQLite database does.

    Never call it on a store that this process has open: closing a file drops all the process's
    locks on it, and another process may then discard its latest changes.
    """
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with open(path, "rb") as file:
        return file.read(len(_SQLITE_SIGNATURE)) == _SQLITE_SIGNATURE
