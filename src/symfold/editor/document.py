"""The boards that the editor opens, and the file in which it saves them."""

import hashlib
import os
import re
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from symfold.boards.formats.reader import Options, parse_boards_or_marks
from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks
from symfold.boards.pictures.files import drawable_boards
from symfold.boards.store.shape_store import define
from symfold.editor.requests import page_boards
from symfold.text.atomic import write_atomically
from symfold.text.decode import read_text
from symfold.text.errors import InputError
from symfold.text.outputs import FilePath

_CONTEST_LINE = re.compile(r"shape=[^#]*|\([0-9x?*+(),; ]*\)[,;]? *| *")


class Snapshot(NamedTuple):
    boards: list[Board | Marks]
    version: str | None = None  # a digest of the file, if there is one


class NeedsConsentError(Exception):
    """Saving would lose something that is in the file. The message asks whether to go on."""

    def __init__(self, question: str, version: str) -> None:
        super().__init__(question)
        self.version = version  # of the file that the question is about


class Document:
    """Boards with no file to be saved in. `key` names them in the browser's storage."""

    name: str | None = None

    def __init__(self, key: str, snapshot: Snapshot) -> None:
        self.key = key
        self.snapshot = snapshot

    def version(self) -> str | None:
        return None

    def read(self) -> Snapshot:
        return self.snapshot

    def save(self, text: str, based_on: object, has_consent: bool) -> Snapshot:
        raise InputError("the editor was not started on a file of boards")


class BoardFile(Document):
    """Boards in a file, which other programs may change at any time."""

    def __init__(self, path: FilePath, snapshot: Snapshot, options: Options) -> None:
        self._path = Path(os.path.realpath(path))
        self._options: Options = {**options, "on_warning": lambda _: None}  # they were given once
        self._turn = threading.Lock()
        self.name = Path(path).name
        shapes = [define(board.shape) for board in snapshot.boards[:1] if _has_rules(options)]
        super().__init__(digest([self._path, shapes]), snapshot)

    def version(self) -> str | None:
        return version_of(self._path)

    def read(self) -> Snapshot:
        with self._turn:
            version = self.version()
            if version != self.snapshot.version:
                boards = parse_boards_or_marks(read_text(self._path), self.name, self._options)
                self.snapshot = Snapshot(drawable_boards(boards), version)
            return self.snapshot

    def save(self, text: str, based_on: object, has_consent: bool) -> Snapshot:
        """Replace the file by the text.

        `based_on` is the version that the text was made from, or else the one that the user has
        consented to lose. Consent holds for no later version.
        """
        boards = drawable_boards(page_boards(text))
        with self._turn:
            if self._path.exists():
                self._require_no_loss(based_on, has_consent)
            write_atomically(self._path, text)
            self.snapshot = Snapshot(boards, hashlib.sha256(text.encode()).hexdigest())
            return self.snapshot

    def _require_no_loss(self, based_on: object, has_consent: bool) -> None:
        version = self.version() or ""
        if version != based_on:
            question = f"{self.name} has changed on disk. Saving would overwrite that."
            raise NeedsConsentError(question, version)
        if not has_consent and not is_contest_format(read_text(self._path)):
            question = (
                f"Saving rewrites {self.name} in the contest's format, "
                "without its own layout or comments."
            )
            raise NeedsConsentError(question, version)


def _has_rules(options: Options) -> bool:
    return any(map(options.get, ["shape", "wrap", "max_value", "weights"]))


def is_contest_format(text: str) -> bool:
    return all(map(_CONTEST_LINE.fullmatch, text.split("\n")))


def version_of(path: Path) -> str | None:
    """None unless it is an ordinary file that can be read."""
    if not path.is_file():
        return None
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return None


def digest(data: object) -> str:
    return hashlib.sha256(ascii(data).encode()).hexdigest()
