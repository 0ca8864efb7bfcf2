"""Holds workers to a memory budget."""

import contextlib
import math
import threading
import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import psutil

from symfold.run.child import Child
from symfold.run.machine import usable_memory
from symfold.text.errors import InputError

MIB = 1 << 20
WORKER_BYTES = 256 * MIB  # enough for a worker on any board of the contest
_INTERPRETER_BYTES = 32 * MIB  # Python with this package loaded, besides shared libraries
_LEAST_WORKER_BYTES = 64 * MIB
_MEASURE_SECONDS = 0.1
_SCAN_SECONDS = 1.0  # finding a process's children means reading the whole table of processes


class Usage(NamedTuple):
    """Resident bytes. Only Linux tells cheaply which are shared; elsewhere all count as private."""

    private: int = 0
    shared: int = 0

    @property
    def total(self) -> int:
        return self.private + self.shared


def usage_of(process: psutil.Process) -> Usage:
    try:
        sizes = process.memory_info()
    except psutil.Error:  # it has ended
        return Usage()
    shared = getattr(sizes, "shared", 0)
    return Usage(sizes.rss - shared, shared)


def together(usages: Iterable[Usage]) -> Usage:
    """Workers load the same libraries, which the system holds once."""
    private = 0
    shared = 0
    for usage in usages:
        private += usage.private
        shared = max(shared, usage.shared)
    return Usage(private, shared)


class _ProcessTree:
    """All that this process has started. The threads of a Dask worker share one recent scan."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._next_scan = 0.0
        self._by_parent: dict[int, list[psutil.Process]] = {}

    def by_parent(self) -> dict[int, list[psutil.Process]]:
        with self._lock:
            if time.monotonic() >= self._next_scan:
                self._next_scan = time.monotonic() + _SCAN_SECONDS
                self._by_parent = {}
                for process in psutil.Process().children(recursive=True):
                    with contextlib.suppress(psutil.Error):
                        self._by_parent.setdefault(process.ppid(), []).append(process)
            return self._by_parent


_PROCESS_TREE = _ProcessTree()


class MemoryLimit:
    """Kills the largest of some workers whenever together they pass the limit.

    A worker's own children count as part of it. On Windows they are the whole of it, since the
    interpreter of a virtual environment is only a launcher.
    """

    def __init__(self, children: Sequence[Child], limit: int) -> None:
        self.limit = limit
        self._children = children
        self._next_measure = 0.0

    def enforce(self, reserved: int = 0) -> None:
        """It may be called often: it measures only now and then. `reserved` bytes are taken."""
        now = time.monotonic()
        if now < self._next_measure:
            return
        self._next_measure = now + _MEASURE_SECONDS
        self._find_descendants()
        usages = {child: together(map(usage_of, child.processes())) for child in self._children}
        while usages and together(usages.values()).total + reserved > self.limit:
            largest = max(usages, key=lambda child: usages[child].private)
            largest.kill()
            del usages[largest]

    def _find_descendants(self) -> None:
        by_parent = _PROCESS_TREE.by_parent()
        for child in self._children:
            family = child.processes()[:1]
            for process in family:  # the list grows by a generation at a time
                family.extend(by_parent.get(process.pid, ()))
            child.descendants = family[1:]


def callers_memory() -> int:
    """What this process holds besides Python and this package."""
    return max(0, usage_of(psutil.Process()).private - _INTERPRETER_BYTES)


class OwnMemory:
    """The part of this process's memory that belongs to the search, and not to its caller."""

    def __init__(self) -> None:
        self._process = psutil.Process()
        self._callers = callers_memory()
        self._most: int | None = None

    def measure(self, limit: int) -> int:
        """What the process has grown by since the search began.

        Once the search is set up, more growth may be the work of the caller's other threads. So
        it counts only until it has taken half of what the workers had at first.
        """
        own = max(0, usage_of(self._process).private - self._callers)
        if self._most is None:
            self._most = own + max(0, limit - own) // 2
        return min(own, self._most)


def require_memory(budget: int, held: int, purpose: str) -> None:
    """Refuse a search that must hold so many bytes itself that no worker would fit beside it."""
    usable = usable_memory(budget)
    if held + _INTERPRETER_BYTES + _LEAST_WORKER_BYTES <= usable:
        return
    needed = math.ceil((held + _INTERPRETER_BYTES + WORKER_BYTES) / MIB)
    source = "the memory budget is" if usable == budget else "this machine or container has only"
    raise InputError(f"{purpose} needs {needed}M of memory, and {source} {usable // MIB}M")
