"""A worker process seen from outside: it runs one call at a time and can be killed in any.

It is a plain subprocess, not a pool's: `multiprocessing` fails inside a Dask worker, and would
make every script that calls the library guard its main module.
"""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import cloudpickle
import psutil

from symfold.text.errors import InputError


class TaskError(RuntimeError):
    """A task raised an exception: a fault in the program, not in its input."""


def pack(call: Callable[[], Any]) -> bytes:
    """The call as bytes. Code from the user's own script or notebook travels with it."""
    try:
        packed: bytes = cloudpickle.dumps(call)
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(f"a task cannot be sent to a worker process: {error}") from error
    return packed


def unpack(answer: bytes) -> Any:
    """The value of a call, from its worker's answer."""
    value, failure = pickle.loads(answer)
    if isinstance(failure, InputError):
        raise failure
    if failure:
        raise TaskError(failure)
    return value


class Child:
    """After a kill or a crash, the next call gets a fresh process."""

    def __init__(self) -> None:
        self.descendants: list[psutil.Process] = []  # kept up to date by `MemoryLimit`
        # Linux kills the process when the thread that started it ends, so one thread does it all.
        self._thread = ThreadPoolExecutor(1, initializer=_block_signals)
        self._process: psutil.Popen | None = None
        self._abandoned = False
        self._killed: psutil.Popen | None = None  # it may seem alive for a moment longer

    def start(self, packed_call: bytes, read: Callable[[bytes], Any] = unpack) -> Future[Any]:
        """What `read` makes of the call's answer, or None if the process dies first."""
        self._abandoned = False
        return self._thread.submit(self._run, packed_call, read)

    def kill(self) -> None:
        self._abandoned = True
        if process := self._process:
            self._killed = process
            _kill_all([process, *self.descendants])

    def close(self) -> None:
        self.kill()
        self._thread.submit(self._bury)
        self._thread.shutdown()

    def processes(self) -> list[psutil.Process]:
        """The worker, and then the processes that it is known to have started."""
        process = self._process
        if process is None or process is self._killed:
            return []
        return [process, *self.descendants]

    def _run(self, packed_call: bytes, read: Callable[[bytes], Any]) -> Any:
        process = self._process
        if process is None or process is self._killed or process.poll() is not None:
            self._bury()
            process = self._process = _spawn()
        if self._abandoned:  # killed while it was starting
            return None
        try:
            pickle.dump(packed_call, process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._bury()
            return None
        return read(answer)

    def _bury(self) -> None:
        process = self._process
        if process is None:
            return
        self._process = None
        with contextlib.suppress(OSError), process:
            _kill_all([process, *self.descendants])
        self.descendants = []


def _kill_all(processes: list[psutil.Process]) -> None:
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()


def _block_signals() -> None:
    """Leave it to the parent to end its workers, which inherit this mask.

    Ctrl-C, `timeout` and a closing terminal all signal a whole process group. Ignoring a signal
    is not enough, since PySAT sets a handler of its own.
    """
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})


def _spawn() -> psutil.Popen:
    # Imports pass over an entry of `sys.path` that is not a string.
    folders = [entry or os.curdir for entry in sys.path if isinstance(entry, str)]
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(folders),
        "OPENBLAS_NUM_THREADS": "1",
    }
    return psutil.Popen(
        [sys.executable, "-P", "-m", "symfold.run.serve", str(os.getpid())],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
