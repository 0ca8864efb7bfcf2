"""The same calls on a Dask cluster.

Dask cannot stop native code, and restarts a worker that holds the GIL for long. So each of its
threads keeps a child process, and kills that when Dask cancels the task.
"""

import contextlib
import logging
import pickle
import threading
import time
from collections.abc import Callable
from concurrent import futures
from typing import Any

import distributed

from symfold.run.child import Child, TaskError
from symfold.text.errors import InputError
from symfold.text.escape import quoted

_CONNECT_SECONDS = 3
_COUNT_SECONDS = 2  # how often to ask the scheduler for its size
_UNSTAFFED_SECONDS = 30  # time for workers to start, or to come back
_per_thread = threading.local()


def run_in_child(pickled_call: bytes, memory: int) -> Any:
    """What a Dask worker runs."""
    if not hasattr(_per_thread, "child"):
        _per_thread.child = Child()
    child, worker = _per_thread.child, distributed.get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    job = child.start(pickled_call)
    while futures.wait([job], 0.1).not_done:
        unwanted = task is None or task.state == "cancelled" or "clos" in worker.status.name
        if unwanted or child.memory() > memory:
            child.kill()
    return job.result()


class ClusterWorkers:
    """Follows the cluster as workers come and go. The memory budget holds for each task."""

    def __init__(self, address: str, count: int | None, memory: int) -> None:
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        try:
            self._client = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, TypeError, RuntimeError, AssertionError) as error:
            cause = "no answer" if isinstance(error, OSError) else "expected tcp://HOST:PORT"
            raise InputError(f"cannot reach the scheduler {quoted(address)}: {cause}") from error
        self._address, self._count, self._memory = address, count, memory
        self._threads, self._counted = 0, -float("inf")
        self._staffed = time.monotonic()  # when the cluster last had a worker
        self._busy: dict[futures.Future[Any], distributed.Future[Any]] = {}
        self._signal = threading.Event()

    @property
    def idle(self) -> int:
        if time.monotonic() > self._counted + _COUNT_SECONDS:
            with contextlib.suppress(OSError, TimeoutError):
                self._threads = sum(self._client.nthreads(callback_timeout=1).values())
            self._counted = time.monotonic()
            if self._threads:
                self._staffed = self._counted
            elif self._counted > self._staffed + _UNSTAFFED_SECONDS:
                raise InputError(f"the scheduler {quoted(self._address)} has no workers")
        return max(0, (self._count or self._threads or 1) - len(self._busy))

    def submit(self, call: Callable[[], Any]) -> futures.Future[Any]:
        self._require_scheduler()
        job: futures.Future[Any] = futures.Future()
        remote = self._client.submit(run_in_child, pickle.dumps(call), self._memory, pure=False)
        remote.add_done_callback(lambda _: self._signal.set())
        self._busy[job] = remote
        return job

    def wait(self, seconds: float) -> list[futures.Future[Any]]:
        self._signal.wait(seconds)
        self._signal.clear()
        self._require_scheduler()
        ended = [job for job, remote in self._busy.items() if remote.done()]
        for job in ended:
            try:
                job.set_result(self._busy.pop(job).result(timeout=1))
            except TaskError as error:
                job.set_exception(error)
            except ImportError as error:
                job.set_exception(InputError(f"install symfold on every Dask worker ({error})"))
            except Exception:  # cancelled, or lost with its worker
                job.set_result(None)
        return ended

    def cancel(self, job: futures.Future[Any]) -> None:
        self._busy[job].cancel()

    def close(self) -> None:
        with contextlib.suppress(OSError, TimeoutError):
            self._client.close(timeout=1)

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise ConnectionError(f"lost the scheduler {quoted(self._address)}")
