"""The command as a real process, and a look at its workers."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil


def hear_signals():
    """A shell's background jobs ignore Ctrl-C, and `nohup` makes them ignore SIGHUP."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def running(*arguments, module="symfold", **options):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    setting = {"start_new_session": True, "preexec_fn": hear_signals}
    with subprocess.Popen(command, **setting | pipes | options) as process:
        try:
            yield process
        finally:
            process.kill()


def eventually(condition):
    """The condition's first true value. The patience only keeps a failure from hanging."""
    deadline = time.monotonic() + 90
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def busy_workers(pid):
    """The children that are past starting up, and so are inside a task."""
    return [child for child in psutil.Process(pid).children() if cpu_seconds(child) > 0.6]


def cpu_seconds(process):
    try:
        return process.cpu_times().user
    except psutil.NoSuchProcess:
        return 0


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
