"""What a reader has to say about a file that it can still read."""

import sys
import warnings
from collections.abc import Callable
from types import FrameType

from symfold.text.errors import InputError

OnWarning = Callable[[str], object]
MAX_SHOWN = 8


def warn(message: str, on_warning: OnWarning | None) -> None:
    """Give the message to the handler, or to Python's `warnings` if there is none."""
    if on_warning is None:
        warnings.warn(message, stacklevel=_depth_in_library())
    else:
        on_warning(message)


class Notices:
    """Holds warnings until the file is read, so that a refused file gets one message only."""

    def __init__(self) -> None:
        self.held: list[tuple[int, str]] = []
        self.count = 0

    def add(self, cause: str, line: int = 0) -> None:
        """Note something about a line, or about the whole file if `line` is 0."""
        if (line, cause) in self.held:
            return
        self.count += 1
        if len(self.held) < MAX_SHOWN:
            self.held.append((line, cause))

    def deliver(self, source: str | None, on_warning: OnWarning | None) -> None:
        """Give out the warnings in the order of their lines, each with its place."""
        for line, cause in sorted(self.held):
            warn(str(InputError(cause, source, line)), on_warning)
        if self.count > MAX_SHOWN:
            warn(str(InputError(f"{self.count - MAX_SHOWN:,} more warnings", source)), on_warning)


def _depth_in_library() -> int:
    """The stack level at which a warning points at the line that called symfold."""
    level = 1
    frame: FrameType | None = sys._getframe(1)
    while frame and frame.f_globals.get("__name__", "").startswith("symfold."):
        frame = frame.f_back
        level += 1
    return level
