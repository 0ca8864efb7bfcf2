"""Opening a store's file safely: its format version, its locks, and what can go wrong with it."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from symfold.boards.store.write_back import WriteBack
from symfold.text.atomic import require_writable
from symfold.text.errors import InputError

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"SYMF")
_SMALLEST_PAGE = 512
_LOCK_SECONDS = 60
_WRITE_BACK_SECONDS = 1.0
_SCHEMA = """
CREATE TABLE shapes (
    id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, definition TEXT NOT NULL);
CREATE TABLE boards (
    id INTEGER PRIMARY KEY, shape INTEGER NOT NULL REFERENCES shapes, score INTEGER NOT NULL,
    digest BLOB NOT NULL, cells BLOB NOT NULL, method TEXT NOT NULL, seconds REAL,
    found TEXT NOT NULL, UNIQUE (shape, digest));
CREATE INDEX boards_by_score ON boards (shape, score);
CREATE TABLE tags (
    board INTEGER NOT NULL REFERENCES boards, tag TEXT NOT NULL,
    PRIMARY KEY (board, tag)) WITHOUT ROWID;
CREATE TABLE work (
    shape INTEGER NOT NULL REFERENCES shapes, key TEXT NOT NULL, data TEXT NOT NULL,
    PRIMARY KEY (shape, key));
CREATE TABLE improvements (board INTEGER PRIMARY KEY REFERENCES boards)
"""
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full; all that was stored before is kept",
    sqlite3.SQLITE_IOERR: "the disk is full or failing; all that was stored before is kept",
    sqlite3.SQLITE_NOTADB: "not a symfold store",
    sqlite3.SQLITE_CORRUPT: "the store is damaged",
    sqlite3.SQLITE_READONLY: "the store or its folder cannot be written",
    sqlite3.SQLITE_CANTOPEN: "the store cannot be opened; check its permissions and its folder's",
    sqlite3.SQLITE_BUSY: f"another program kept the store locked for {_LOCK_SECONDS} s",
}


class Database:
    """A connection to a store of this format version. With no path it is temporary.

    A commit goes to SQLite's log beside the file, which is quick and survives a kill. It is written
    back to the file itself at once if it is urgent, and else with a commit about a second later.
    """

    def __init__(self, path: str | os.PathLike[str] | None, create: bool) -> None:
        self.name = "the temporary store" if path is None else os.fspath(path)
        address = "" if path is None else _address(Path(path), create)
        self._write_back = WriteBack(address) if address else None
        self._changes_written_back = 0
        self._write_back_due = 0.0
        with self._explained():
            self._connection = sqlite3.connect(address, timeout=0.1, isolation_level=None, uri=True)
        try:
            self._prepare(create)
        except BaseException:
            self.close()
            raise

    def run(self, statement: str, *parameters: Any) -> Sequence[Any]:
        """Run one statement and return its rows."""
        rows = self._execute(statement, parameters)
        if time.monotonic() >= self._write_back_due:
            self.write_back()
        return rows

    def mark_urgent(self) -> None:
        """Have the open transaction written back as soon as it is committed."""
        self._write_back_due = 0.0

    def write_back(self) -> None:
        """Make the file alone hold all that is committed. Within a transaction it does nothing."""
        changes = self._connection.total_changes
        if self._connection.in_transaction or changes == self._changes_written_back:
            return
        if self._write_back:
            self._write_back.run()
        self._changes_written_back = changes
        self._write_back_due = time.monotonic() + _WRITE_BACK_SECONDS

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. An inner transaction is part of the outer one."""
        if self._connection.in_transaction:
            yield
            return
        try:
            self.run("BEGIN IMMEDIATE")
            yield
            self.run("COMMIT")
        finally:
            self._connection.rollback()

    def damaged(self, cause: str) -> InputError:
        return InputError(f"the store is damaged: {cause}", self.name)

    def close(self) -> None:
        try:
            with suppress(sqlite3.ProgrammingError):  # it is closed already
                self.write_back()
        finally:
            if self._write_back:
                self._write_back.close()
            self._connection.close()

    def _execute(self, statement: str, parameters: Sequence[Any]) -> Sequence[Any]:
        """Locks are awaited here, where Ctrl-C is heard."""
        deadline = time.monotonic() + _LOCK_SECONDS
        with self._explained():
            while True:
                try:
                    return self._connection.execute(statement, parameters).fetchall()
                except sqlite3.OperationalError as error:
                    if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                    time.sleep(0.01)

    def _prepare(self, create: bool) -> None:
        if create and self._is_blank():
            self.run("PRAGMA journal_mode = WAL")
            with self.transaction():
                if self._is_blank():  # another command may have been quicker
                    for statement in _SCHEMA.split(";"):
                        self.run(statement)
                    self.run(f"PRAGMA application_id = {_APPLICATION_ID}")
                    self.run(f"PRAGMA user_version = {FORMAT_VERSION}")
        if self._is_blank():
            raise InputError("not a symfold store: it is empty", self.name)
        if self._pragma("application_id") != _APPLICATION_ID:
            raise InputError("not a symfold store, but another program's database", self.name)
        if (version := self._pragma("user_version")) > FORMAT_VERSION:
            raise InputError(
                f"the store has format {version}, and this symfold reads up to {FORMAT_VERSION}; "
                "upgrade symfold",
                self.name,
            )
        self.run("PRAGMA synchronous = NORMAL")  # in WAL mode, a killed process loses no commit
        self.run("PRAGMA wal_autocheckpoint = 0")  # only `WriteBack` is safe from a kill

    def _is_blank(self) -> bool:
        return not self._pragma("application_id") and not self.run("SELECT 1 FROM sqlite_master")

    def _pragma(self, name: str) -> int:
        return int(self.run(f"PRAGMA {name}")[0][0])

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            cause = _CAUSES.get(_code(error), f"the store cannot be used: {error}")
            raise InputError(cause, self.name) from error


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _address(path: Path, create: bool) -> str:
    real = Path(os.path.realpath(path))  # SQLite keeps its side files beside this, not a link
    uri = real.as_uri()
    if not path.exists():
        if not create:
            raise InputError("no such store", str(path))
        require_writable(path)
    elif not path.is_file() or 0 < path.stat().st_size < _SMALLEST_PAGE:
        raise InputError("not a symfold store", str(path))  # SQLite might take it for a blank one
    elif not os.access(real.parent, os.W_OK) and not Path(f"{real}-wal").exists():
        return f"{uri}?immutable=1"  # WAL's side files cannot be made, and nobody is writing
    return uri
