"""The lines of a JSON Lines file, which may be far too long to hold whole."""

import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from typing import Any

from symfold.text.decode import MAX_BYTES, source_name
from symfold.text.errors import InputError
from symfold.text.unpack import unpacked


def json_lines(path: str | os.PathLike[str]) -> Iterator[str]:
    """Each line of a file, or of standard input for "-". A bad byte spoils only its own line.

    So does a line past the limit of a whole file's size, which is cut short.
    """
    try:
        with nullcontext(sys.stdin.buffer) if os.fspath(path) == "-" else open(path, "rb") as raw:
            stream: Any = raw
            stream = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
            if _is_packed(stream.peek(4)):
                stream = _unpacked_stream(stream, source_name(path))
            text = io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), errors="replace")
            first = next(lines := _lines(text), "")
            if not first:
                raise InputError("the file is empty", source_name(path))
            if first.lstrip().startswith("["):
                yield from _array_or_lines(first + text.read(MAX_BYTES) + text.readline(MAX_BYTES))
            else:
                yield first
            yield from lines
    except OSError as error:
        cause = f"cannot read: {(error.strerror or 'failed').lower()}"
        raise InputError(cause, source_name(path)) from error


def _lines(text: io.TextIOBase) -> Iterator[str]:
    while line := text.readline(MAX_BYTES):
        yield line
        while line and not line.endswith("\n"):
            line = text.readline(MAX_BYTES)


def _array_or_lines(text: str) -> Iterable[str]:
    """One array of objects gives a line for each."""
    with suppress(ValueError, RecursionError):
        records = json.loads(text)
        if records and all(isinstance(record, dict) for record in records):
            return [json.dumps(record) for record in records]
    return io.StringIO(text)


def _is_packed(start: bytes) -> bool:
    try:
        return unpacked(start, 1, None) != start
    except InputError:  # the start of an archive is not enough to unpack
        return True


def _unpacked_stream(packed: Any, source: str) -> Any:
    data = unpacked(packed.read(MAX_BYTES + 1), MAX_BYTES + 1, source)
    if len(data) > MAX_BYTES:
        cause = f"larger than the limit of {MAX_BYTES >> 20} MiB for a compressed file"
        raise InputError(f"{cause}; unpack it first", source)
    return io.BufferedReader(io.BytesIO(data))
