"""Output files that are either whole or untouched."""

import contextlib
import os
import stat
from pathlib import Path

from symfold.text.errors import InputError


def require_writable(path: str | os.PathLike[str]) -> None:
    """Refuse now, not after a long search, a path that cannot be written."""
    target = Path(path)
    if target.is_dir():
        raise InputError("cannot write: it is a folder", str(path))
    if not target.parent.is_dir():
        raise InputError("cannot write: its folder does not exist", str(path))
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise InputError("cannot write: permission denied", str(path))


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replace the file at `path` in one step. Text is written as UTF-8."""
    require_writable(path)
    data = content.encode() if isinstance(content, str) else content
    try:
        if Path(path).exists() and not Path(path).is_file():  # a pipe or device: never replace it
            Path(path).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror}", str(path)) from error


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".symfold-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
