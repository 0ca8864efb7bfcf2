"""The command as a process: its signals, and standard streams that may fail."""

import contextlib
import io
import os
import signal
import sys
import time
from types import FrameType
from typing import Any, TextIO

_ECHO_SECONDS = 2  # `timeout`, and a terminal that closes, send one signal twice


class Signals:
    """Makes SIGTERM and SIGHUP end a search as Ctrl-C does. `number` is the last one heeded."""

    def __init__(self) -> None:
        self.number = int(signal.SIGINT)
        self._deaf_until = 0.0
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:  # as under `nohup`
                signal.signal(number, self._interrupt)

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        if time.monotonic() < self._deaf_until:
            return
        self._deaf_until = time.monotonic() + _ECHO_SECONDS
        self.number = number
        raise KeyboardInterrupt


class ForgivingStream:
    """A standard stream that, once it fails, keeps the error and discards what it is given.

    So a closed pipe or a full device never keeps a command from writing its files.
    """

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.error: OSError | None = None
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
        except OSError as error:
            self._give_up(error)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self.error = self.error or error
        with contextlib.suppress(OSError), open(os.devnull, "wb") as null:
            os.dup2(null.fileno(), self._stream.fileno())


def guard_streams() -> ForgivingStream:
    """Replace standard output and standard error by forgiving streams, and return the first."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed: a store or a worker's pipe would get its number
            null = open(os.devnull, mode, encoding="utf-8")  # noqa: SIM115
            os.set_inheritable(null.fileno(), True)
            setattr(sys, name, null)
    output = ForgivingStream(sys.stdout)
    sys.stdout = output
    sys.stderr = ForgivingStream(sys.stderr)
    return output


def output_has_failed() -> bool:
    return isinstance(sys.stdout, ForgivingStream) and sys.stdout.error is not None
