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
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import psutil


class TaskError(RuntimeError):
    """A task raised an exception: a fault in the program, not in its input."""


class Child:
    """After a kill or a crash, the next call gets a fresh process."""

    def __init__(self) -> None:
        # Linux kills the process when the thread that started it ends, so one thread does it all.
        self._thread = ThreadPoolExecutor(1, initializer=_block_interrupts)
        self._process: subprocess.Popen[bytes] | None = None
        self._abandoned = False

    def start(self, pickled_call: bytes) -> Future[Any]:
        """The call's future result, which is None if the process dies first."""
        self._abandoned = False
        return self._thread.submit(self._run, pickled_call)

    def kill(self) -> None:
        self._abandoned = True
        if process := self._process:
            process.kill()

    def close(self) -> None:
        self.kill()
        self._thread.submit(self._bury)
        self._thread.shutdown()

    def memory(self) -> int:
        """Resident bytes."""
        process = self._process
        with contextlib.suppress(psutil.Error):
            return psutil.Process(process.pid).memory_info().rss if process else 0
        return 0

    def _run(self, pickled_call: bytes) -> Any:
        if self._process is None or self._process.poll() is not None:
            self._bury()
            self._process = _spawn()
        calls, answers = self._process.stdin, self._process.stdout
        assert calls
        assert answers
        if self._abandoned:  # killed while it was starting
            return None
        try:
            pickle.dump(pickled_call, calls)
            calls.flush()
            result, failure = pickle.load(answers)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._bury()
            return None
        if failure:
            raise TaskError(failure)
        return result

    def _bury(self) -> None:
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(OSError), process:
                process.kill()


def _block_interrupts() -> None:
    """Children inherit the mask. Ignoring Ctrl-C is not enough: PySAT sets its own handler."""
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _spawn() -> "subprocess.Popen[bytes]":
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        "OPENBLAS_NUM_THREADS": "1",
    }
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "symfold.run.serve", str(os.getpid())],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
