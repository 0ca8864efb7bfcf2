"""What a reader has to say about a file that it can still read."""

from collections.abc import Callable

from symfold.text.errors import InputError

OnWarning = Callable[[str], object]
MAX_SHOWN = 8


class Notices:
    """Holds warnings until the file is read, so that a refused file gets one message only."""

    def __init__(self) -> None:
        self.held: list[tuple[int, str]] = []
        self.count = 0

    def add(self, cause: str, line: int = 0) -> None:
        self.count += 1
        if len(self.held) < MAX_SHOWN:
            self.held.append((line, cause))

    def deliver(self, source: str | None, on_warning: OnWarning | None) -> None:
        if on_warning is None:
            return
        for line, cause in sorted(self.held):
            on_warning(str(InputError(cause, source, line)))
        if self.count > MAX_SHOWN:
            on_warning(str(InputError(f"{self.count - MAX_SHOWN:,} more warnings", source)))
