"""Named arrays that move to disk when memory is short, and can be saved for a later run."""

import shutil
import uuid
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from math import prod
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import xxhash

from symfold.boards.model.lattice import Ints
from symfold.text.atomic import write_atomically

_INDEX = "index.json"


class Spoilt(Exception):
    """What was saved cannot be read back as it was written."""


@dataclass(frozen=True)
class _File:
    name: str
    checksum: str
    layout: tuple[tuple[str, tuple[int, ...]], ...]  # each array's type and shape


@dataclass(frozen=True)
class _Index:
    files: dict[str, _File]
    note: Any


@dataclass(frozen=True)
class _Sealed:
    """The note holds a proved bound, so one changed digit must not pass."""

    checksum: str
    index: msgspec.Raw


class Shelf:
    """It holds at most `memory` bytes itself, unless it has no `folder`.

    A file is never changed, and is deleted only once the saved index does not name it. So whenever
    the process dies, the folder holds all that was there at the last `save`.
    """

    def __init__(self, folder: Path | None, memory: float, threads: Executor | None = None) -> None:
        self.folder = folder
        self._memory = memory
        self._threads = threads
        self._held: dict[str, Sequence[Ints]] = {}
        self._files: dict[str, _File] = {}
        self._saved: set[str] = set()
        self.size = 0  # of the arrays in memory, in bytes

    def __contains__(self, key: str) -> bool:
        return key in self._held or key in self._files

    def __getitem__(self, key: str) -> Sequence[Ints]:
        if key in self._held:
            return self._held[key]
        assert self.folder
        file = self._files[key]
        try:
            with open(self.folder / file.name, "rb") as stream:
                arrays = [
                    np.fromfile(stream, kind, prod(shape)).reshape(shape)
                    for kind, shape in file.layout
                ]
        except (FileNotFoundError, TypeError, ValueError) as error:
            raise Spoilt from error
        if _checksum(arrays) != file.checksum:
            raise Spoilt
        return arrays

    def __setitem__(self, key: str, arrays: Sequence[Ints]) -> None:
        self.discard(key)
        self._held[key] = arrays
        self.size += size_of(arrays)
        if self.size > self._memory:
            self._write_out()

    def discard(self, key: str) -> None:
        self.size -= size_of(self._held.pop(key, ()))
        file = self._files.pop(key, None)
        if self.folder and file and file.name not in self._saved:
            (self.folder / file.name).unlink(missing_ok=True)

    def save(self, note: Any) -> None:
        """Make all the arrays last, with a note that says what they are."""
        if not self.folder:
            return
        self._write_out()
        index = msgspec.json.encode(_Index(self._files, note))
        sealed = _Sealed(xxhash.xxh3_64_hexdigest(index), msgspec.Raw(index))
        write_atomically(self.folder / _INDEX, msgspec.json.encode(sealed))
        self._saved = {file.name for file in self._files.values()}
        for path in self.folder.iterdir():
            if path.name not in self._saved and path.name != _INDEX:
                path.unlink()

    def restore(self) -> Any:
        """Take up what was last saved, and return its note as JSON data. None if nothing was."""
        if not (self.folder and (self.folder / _INDEX).exists()):
            return None
        try:
            sealed = msgspec.json.decode((self.folder / _INDEX).read_bytes(), type=_Sealed)
            index = msgspec.json.decode(sealed.index, type=_Index)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Spoilt from error
        if xxhash.xxh3_64_hexdigest(bytes(sealed.index)) != sealed.checksum:
            raise Spoilt
        if not all(file.name.isalnum() for file in index.files.values()):
            raise Spoilt
        self._files = index.files
        self._saved = {file.name for file in self._files.values()}
        return index.note

    def clear(self) -> None:
        self._held.clear()
        self._files.clear()
        self.size = 0
        if self.folder:
            shutil.rmtree(self.folder, ignore_errors=True)

    def _write_out(self) -> None:
        if not self.folder:
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        spread = self._threads.map if self._threads else map
        files = spread(partial(_written, self.folder), self._held.values())
        self._files.update(zip(self._held, files, strict=True))
        self._held.clear()
        self.size = 0


def _written(folder: Path, arrays: Sequence[Ints]) -> _File:
    layout = tuple((array.dtype.str, array.shape) for array in arrays)
    file = _File(uuid.uuid4().hex, _checksum(arrays), layout)
    with open(folder / file.name, "wb") as stream:
        stream.writelines(array.data for array in arrays)
    return file


def size_of(arrays: Sequence[Ints]) -> int:
    return sum(array.nbytes for array in arrays)


def _checksum(arrays: Sequence[Ints]) -> str:
    checksum = xxhash.xxh3_64()
    for array in arrays:
        checksum.update(array.data)
    return checksum.hexdigest()
