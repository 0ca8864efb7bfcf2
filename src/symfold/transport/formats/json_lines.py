"""The lines of a JSON Lines file, which may be far too long to hold whole."""

import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

from symfold.text.decode import MAX_BYTES, source_name
from symfold.text.errors import InputError


def json_lines(path: str | os.PathLike[str]) -> Iterator[str]:
    """Each line of a file, or of standard input for "-". A bad byte spoils only its own line.

    So does a line past the limit of a whole file's size, which is cut short.
    """
    try:
        with nullcontext(sys.stdin.buffer) if os.fspath(path) == "-" else open(path, "rb") as raw:
            stream: Any = raw
            stream = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
            text = io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), errors="replace")
            while line := text.readline(MAX_BYTES):
                yield line
                while line and not line.endswith("\n"):
                    line = text.readline(MAX_BYTES)
    except OSError as error:
        cause = f"cannot read: {(error.strerror or 'failed').lower()}"
        raise InputError(cause, source_name(path)) from error
