"""The inside of a worker process: answer pickled calls until the parent goes away."""

import ctypes
import io
import os
import pickle
import signal
import subprocess
import sys
import time
import traceback
from typing import Any

import cloudpickle

from symfold.text.errors import InputError

_PR_SET_PDEATHSIG = 1


def die_with(parent: int) -> None:
    """Arrange to be killed with the parent. No thread can do it, since solvers hold the GIL."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
        if os.getppid() != parent:
            sys.exit()
    else:
        command = [sys.executable, "-P", "-m", __spec__.name, str(parent), str(os.getpid())]
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)


def guard(parent: int, worker: int) -> None:
    """From a process of its own, kill the worker once the parent is gone."""
    import psutil

    try:
        target = psutil.Process(worker)
        try:
            watched = psutil.Process(parent)
            while all(p.is_running() and p.status() != "zombie" for p in (watched, target)):
                time.sleep(0.2)
        finally:
            target.kill()
    except psutil.NoSuchProcess:
        pass


class _ForgivingFile(io.FileIO):
    """Drops what it cannot write, so that a closed terminal or pipe costs no task."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


def _guard_standard_error() -> None:
    # If it is closed, fill its number before the pipe for the answers can take it.
    number = os.open(os.devnull, os.O_WRONLY) if sys.stderr is None else sys.stderr.fileno()
    file = _ForgivingFile(number, "w", closefd=False)
    sys.stderr = io.TextIOWrapper(file, "utf-8", "backslashreplace", line_buffering=True)


def serve(parent: int) -> None:
    _guard_standard_error()
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # solvers may chatter
    die_with(parent)
    while True:
        try:
            call = pickle.load(sys.stdin.buffer)
        except (EOFError, pickle.UnpicklingError):
            return
        try:
            answer = cloudpickle.dumps((pickle.loads(call)(), None))
        except MemoryError:
            return
        except InputError as error:
            answer = pickle.dumps((None, error))
        except Exception:
            answer = pickle.dumps((None, traceback.format_exc()))
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    processes = [int(argument) for argument in sys.argv[1:]]
    if len(processes) == 1:
        serve(*processes)
    else:
        guard(*processes)
