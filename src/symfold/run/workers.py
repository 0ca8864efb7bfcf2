"""Killable workers that run picklable calls, on this machine or on a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager
from typing import Any, Protocol

from symfold.run.budget import Budget
from symfold.run.child import Child, pack
from symfold.run.machine import usable_cores, usable_memory
from symfold.run.memory import WORKER_BYTES, MemoryLimit, OwnMemory
from symfold.text.errors import InputError

Job = futures.Future[Any]  # its result is None if it was cancelled or its process died


class Workers(Protocol):
    @property
    def idle(self) -> int:
        """How many more calls may be submitted now."""

    def submit(self, call: Callable[[], Any]) -> Job: ...

    def wait(self, seconds: float) -> list[Job]:
        """The jobs that have ended, each once, waiting at most this long for the first."""

    def cancel(self, job: Job) -> None:
        """Kill a job. It still comes out of `wait`."""

    def close(self) -> None: ...


class LocalWorkers:
    """Processes that together with the search in this one keep to a memory budget."""

    def __init__(self, count: int, memory: int) -> None:
        self._children = [Child() for _ in range(count)]
        self._idle = self._children[::-1]  # a stack, so a process starts only if it is needed
        self._busy: dict[Job, Child] = {}
        self._memory = MemoryLimit(self._children, memory)
        self._own_memory = OwnMemory()

    @property
    def idle(self) -> int:
        return len(self._idle)

    def submit(self, call: Callable[[], Any]) -> Job:
        packed = pack(call)
        child = self._idle.pop()
        job = child.start(packed)
        self._busy[job] = child
        return job

    def wait(self, seconds: float) -> list[Job]:
        futures.wait(self._busy, seconds, futures.FIRST_COMPLETED)
        self._memory.enforce(reserved=self._own_memory.measure(self._memory.limit))
        ended = [job for job in self._busy if job.done()]
        for job in ended:
            self._idle.append(self._busy.pop(job))
        return ended

    def cancel(self, job: Job) -> None:
        if not job.done():
            self._busy[job].kill()

    def close(self) -> None:
        for child in self._children:
            child.kill()
        for child in self._children:
            child.close()


def affordable_workers(memory: int, each: int = WORKER_BYTES) -> int:
    """One for each usable core, or as many as the memory can feed, but at least one."""
    return min(usable_cores(), max(1, memory // each))


@contextmanager
def open_workers(
    count: int | None = None, scheduler: str | None = None, memory: int = Budget.memory
) -> Iterator[Workers]:
    """`count` workers: by default the cluster's threads, or the cores that the memory can feed."""
    if count is not None and count < 1:
        raise InputError(f"the number of workers must be 1 or more, not {count}")
    workers: Workers
    if scheduler is None:
        memory = usable_memory(memory)
        workers = LocalWorkers(count or affordable_workers(memory), memory)
    else:
        try:
            from symfold.run.cluster import ClusterWorkers
        except ModuleNotFoundError as error:
            raise InputError('a scheduler needs Dask: pip install ".[cluster]"') from error
        workers = ClusterWorkers(scheduler, count, memory)
    try:
        yield workers
    finally:
        workers.close()
