"""Copies a store's latest changes from SQLite's write-ahead log into the store's own file.

Copying takes several writes, and between them the file is sound only together with its log. So a
small process does it, in a session of its own: a kill of the command cannot cut it short. That
process runs this file as a script, which must therefore import only the standard library.
"""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress

_PATIENCE_SECONDS = 1.0
_END = b"end\n"


class WriteBack:
    """The handle on that process, which starts when it is first needed."""

    def __init__(self, address: str) -> None:
        self._address = f"{address}?mode=rw"
        self._process: subprocess.Popen[bytes] | None = None
        self._requests = 0

    def run(self) -> None:
        """Return once the file holds all that is committed, unless another program prevents it."""
        try:
            self._ask()
        except OSError:  # the process cannot start, or was killed
            self.close()
            with suppress(sqlite3.Error), closing(_connect(self._address)) as connection:
                _copy(connection, _PATIENCE_SECONDS)

    def close(self) -> None:
        if self._process:
            self._process.communicate(_END)  # a fork of this process may hold the pipe open
            self._process = None

    def _ask(self) -> None:
        if self._process is None:
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", __file__, self._address],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                bufsize=0,
                start_new_session=True,
            )
        assert self._process.stdin
        assert self._process.stdout
        self._requests += 1
        request = b"%d\n" % self._requests
        self._process.stdin.write(request)
        if request not in self._process.stdout:  # Ctrl-C may have left earlier echoes unread
            raise BrokenPipeError


def _connect(address: str) -> sqlite3.Connection:
    return sqlite3.connect(address, timeout=0.02, uri=True)


def _copy(connection: sqlite3.Connection, patience: float) -> bool:
    """False if a reader of an older state is still in the way, or the disk is full.

    Nothing is lost then: the changes stay in the log, for the next time.
    """
    deadline = time.monotonic() + patience
    while True:
        with suppress(sqlite3.Error):
            is_blocked, logged, copied = connection.execute(
                "PRAGMA wal_checkpoint(FULL)"
            ).fetchone()
            if not is_blocked or logged == copied >= 0:
                return True
        if time.monotonic() > deadline:
            return False
        time.sleep(0.005)


def _serve(address: str) -> None:
    """Copy at each request, and then echo it. An obstacle that lasts is waited for only once."""
    connection = _connect(address)
    was_copied = True
    with suppress(OSError):
        for request in sys.stdin.buffer:
            if request == _END:
                break
            was_copied = _copy(connection, _PATIENCE_SECONDS if was_copied else 0)
            os.write(sys.stdout.fileno(), request)
    os._exit(0)  # closing would write to the file, which its owner may be copying by now


if __name__ == "__main__":
    _serve(sys.argv[1])
