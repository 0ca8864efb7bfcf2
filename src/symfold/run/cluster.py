"""Workers on a Dask cluster.

All talk with the cluster happens on the client's event loop, in its own thread. So a slow network
delays only the task whose data it carries, and never the driver.
"""

import asyncio
import contextlib
import pickle
import time
from collections.abc import Callable, Coroutine
from concurrent import futures
from typing import Any

from symfold.run.build import build_name
from symfold.run.child import pack, unpack
from symfold.run.connect import CONNECT_SECONDS, connect
from symfold.run.remote import as_pickle, run_in_child
from symfold.text.errors import InputError
from symfold.text.escape import quoted

Job = futures.Future[Any]
_COUNT_SECONDS = 1  # how often to ask the scheduler for its size
_UNSTAFFED_SECONDS = 30  # time for workers to start, or to come back


class ClusterWorkers:
    """Follows the cluster as workers come and go. The memory budget holds for each task."""

    def __init__(self, address: str, count: int | None, memory: int) -> None:
        self._client = connect(address)
        self._address = address
        self._count = count
        self._memory = memory
        self._threads = 0
        self._last_staffed = time.monotonic()
        self._busy: dict[Job, futures.Future[Any]] = {}  # each job's coroutine
        self._follower = self._start(self._follow_size())
        try:
            with contextlib.suppress(TimeoutError):  # each task checks its own worker again
                self._start(self._check_machines()).result(CONNECT_SECONDS)
        except BaseException:
            self.close()
            raise

    @property
    def idle(self) -> int:
        return max(0, (self._count or self._threads or 1) - len(self._busy))

    def submit(self, call: Callable[[], Any]) -> Job:
        self._require_scheduler()
        remote_call = as_pickle(run_in_child, pack(call), self._memory, build_name())
        job: Job = futures.Future()
        running = self._start(self._run(remote_call))
        running.add_done_callback(lambda _: _settle(job, running))
        self._busy[job] = running
        return job

    def wait(self, seconds: float) -> list[Job]:
        futures.wait(self._busy, seconds, futures.FIRST_COMPLETED)
        self._require_scheduler()
        if not self._threads and time.monotonic() > self._last_staffed + _UNSTAFFED_SECONDS:
            raise InputError(f"the scheduler {quoted(self._address)} has no workers")
        ended = [job for job in self._busy if job.done()]
        for job in ended:
            del self._busy[job]
        return ended

    def cancel(self, job: Job) -> None:
        self._busy[job].cancel()

    def close(self) -> None:
        for running in (self._follower, *self._busy.values()):
            running.cancel()
        with contextlib.suppress(OSError, TimeoutError):
            self._client.close(timeout=1)

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise ConnectionError(f"lost the scheduler {quoted(self._address)}")

    def _start(self, coroutine: Coroutine[Any, Any, Any]) -> futures.Future[Any]:
        loop: Any = self._client.loop
        return asyncio.run_coroutine_threadsafe(coroutine, loop.asyncio_loop)

    async def _run(self, remote_call: bytes) -> Any:
        remote = self._client.submit(pickle.loads, remote_call, pure=False)
        try:
            answer = await remote
        except ImportError as error:
            await self._check_machines()
            raise InputError(f"a Dask worker cannot run symfold: {error}") from error
        except Exception:  # lost with its worker
            return None
        finally:
            remote.release()  # Dask cancels a task that nobody wants
        return None if answer is None else unpack(answer)

    async def _follow_size(self) -> None:
        while True:
            with contextlib.suppress(OSError):
                await self._count_threads()
            await asyncio.sleep(_COUNT_SECONDS)

    async def _count_threads(self) -> None:
        threads = sum((await self._client.nthreads()).values())
        if threads or self._threads:
            self._last_staffed = time.monotonic()
        self._threads = threads

    async def _check_machines(self) -> None:
        """Raise an error that names a machine which lacks this very build of symfold."""
        await self._count_threads()
        question = as_pickle(build_name)
        try:
            build = await self._client.run_on_scheduler(pickle.loads, question)
        except ImportError as error:
            build = error
        _require_same_build(f"the scheduler {quoted(self._address)}", build)
        builds = await self._client.run(pickle.loads, question, on_error="return")
        for address, build in builds.items():
            _require_same_build(f"the Dask worker {address}", build)


def _require_same_build(machine: str, build: str | Exception) -> None:
    if isinstance(build, ImportError):
        found = "no symfold" if build.name == "symfold" else "another version of symfold"
    elif isinstance(build, str) and build != build_name():
        found = f"symfold {build}"
    else:  # the same, or the machine has just left
        return
    raise InputError(f"{machine} has {found}; install {build_name()} there, and restart it")


def _settle(job: Job, running: futures.Future[Any]) -> None:
    """A job that is cancelled still ends, with None."""
    if running.cancelled():
        job.set_result(None)
    elif error := running.exception():
        job.set_exception(error)
    else:
        job.set_result(running.result())
