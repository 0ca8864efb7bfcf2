"""A sign of life during work that has no progress to show, and one time limit over its stages."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from symfold.boards.questions.solve import with_default_time
from symfold.cli.search_options import SearchOptions
from symfold.cli.terminal import command_seconds, note
from symfold.run.budget import Budget, Clock

_QUIET_SECONDS = 30


@contextmanager
def heartbeat(doing: str) -> Iterator[None]:
    done = threading.Event()
    lead, clock = command_seconds(), Clock(Budget())

    def beat() -> None:
        while not done.wait(_QUIET_SECONDS):
            note(f"{lead + clock.elapsed:7.1f} s  still {doing}")

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        done.set()


class Stages:
    """Hands each stage of a command what is left of its --time."""

    def __init__(self, search: SearchOptions, default_seconds: float) -> None:
        self.search = search
        self._budget = with_default_time(search.arguments["budget"], default_seconds)
        self.clock = Clock(self._budget)

    def budget(self, share: float = 1.0) -> Budget:
        left = self._budget.seconds and max(share * self.clock.remaining, 1e-3)
        return replace(self._budget, seconds=left)

    def arguments(self, share: float = 1.0) -> dict[str, Any]:
        return self.search.arguments | {"budget": self.budget(share)}
