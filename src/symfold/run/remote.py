"""What runs on a Dask worker.

Dask cannot stop native code, and restarts a worker that holds the GIL for long. So each of its
threads keeps a child process, and kills that when Dask cancels the task.
"""

import pickle
import threading
from collections.abc import Callable
from concurrent import futures
from dataclasses import dataclass
from typing import Any

import distributed

from symfold.run.build import build_name
from symfold.run.child import Child
from symfold.run.machine import usable_memory
from symfold.run.memory import MemoryLimit

_POLL_SECONDS = 0.1
_per_thread = threading.local()


@dataclass(frozen=True)
class _Call:
    function: Callable[..., Any]
    arguments: tuple[Any, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, self.arguments


def as_pickle(function: Callable[..., Any], *arguments: Any) -> bytes:
    """Bytes that make the call when unpickled, so that Dask is asked only to run `pickle.loads`.

    Dask handles badly a function that it cannot import. This way, a machine that lacks symfold
    answers with a plain `ImportError`.
    """
    return pickle.dumps(_Call(function, arguments))


def run_in_child(packed_call: bytes, memory: int, build: str) -> bytes | None:
    """The child's answer, still packed, or None if it was killed."""
    if build != build_name():
        raise ImportError(f"this is symfold {build_name()}")
    if not hasattr(_per_thread, "child"):
        _per_thread.child = Child()
    child = _per_thread.child
    worker = distributed.get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    job = child.start(packed_call, read=bytes)
    limit = MemoryLimit([child], usable_memory(memory))
    while futures.wait([job], _POLL_SECONDS).not_done:
        is_cancelled = task is None or task.state == "cancelled"
        if is_cancelled or worker.status.name in ("closing", "closed"):
            child.kill()
        limit.enforce()
    answer: bytes | None = job.result()
    return answer
