"""From a file's bytes to plain text, however an editor, a shell or a spreadsheet saved it."""

import math
import os
import re
import sys
import unicodedata

import charset_normalizer

from symfold.text.errors import InputError
from symfold.text.unpack import unpacked

MAX_BYTES = 16 * 2**20

# In order of preference: whatever is valid UTF-8 is UTF-8. The wide ones need a byte-order mark.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252"]
_BINARY = re.compile(r"[\x00-\x06\x0e-\x1a\x1c-\x1f]")
_TERMINAL_CODE = (
    r"\x1b(?:\[[0-?]{0,64}[ -/]{0,4}[@-~]|\][^\x07\x1b\n]{0,999}(?:\x07|\x1b\\)|[()][0-Z]|[=>])"
)
_LOOK_ALIKES = {
    " ": "\f\v\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))),
    "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63",
    "'": "\u2018\u2019\u201a\u201b",
    '"': "\u201c\u201d\u201e\u201f",
    "": "\a\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\u2066\u2067\u2069\ufeff",
}
_PLAIN = {odd: plain for plain, odds in _LOOK_ALIKES.items() for odd in odds} | {
    chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)
}


def source_name(path: str | os.PathLike[str]) -> str:
    """What messages call the file."""
    return "standard input" if os.fspath(path) == "-" else os.fspath(path)


def read_text(path: str | os.PathLike[str]) -> str:
    """The text of a file, or of standard input for "-", with every line ended by a line feed."""
    source = source_name(path)
    try:
        if os.fspath(path) != "-":
            with open(path, "rb") as file:
                data = file.read(MAX_BYTES + 1)
        else:
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    except OSError as error:
        raise InputError(f"cannot read: {(error.strerror or 'failed').lower()}", source) from error
    except ValueError as error:
        raise InputError("cannot read: not a file name", source) from error
    return decode(data, source)


def decode(data: bytes, source: str | None = None) -> str:
    """The text that the bytes hold, in UTF-8, UTF-16, UTF-32 or Windows-1252, compressed or not."""
    _require_small(data, source)
    data = unpacked(data, MAX_BYTES + 1, source)
    _require_small(data, source)
    # Not chardet or bs4, since either takes half as long to load as an elevator command to run.
    readings = charset_normalizer.from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        threshold=math.inf,  # a board is nothing like prose, so no "mess" rules an encoding out
        preemptive_behaviour=False,
    )
    reading = min(readings, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    text = str(reading).rstrip("\0\x1a")  # the terminators of C and of DOS
    if reading is None or _BINARY.search(text):
        raise InputError(f"{_likely_cause(data)}; save it as text or CSV, in UTF-8", source)
    return with_line_feeds(text)


def _require_small(data: bytes, source: str | None) -> None:
    if len(data) > MAX_BYTES:
        raise InputError(f"larger than the limit of {MAX_BYTES >> 20} MiB, unpacked", source)


def _likely_cause(data: bytes) -> str:
    """Why bytes are no text that we read."""
    if not _BINARY.search(data.decode("latin-1")):
        return "not text in UTF-8 or Windows-1252, but probably in a code page such as Shift JIS"
    if re.match(rb"\0{0,3}(?:[\t-\xff]\0{1,3}){3}", data):
        return "not text in UTF-8, but probably in UTF-16 or UTF-32 with no byte-order mark"
    return "not text but binary data"


def tidy(text: str) -> str:
    """Plain spaces, dashes, quotes and digits, and no terminal codes. Lines keep their numbers."""
    text = with_line_feeds(text)
    if "\x1b" in text:
        text = re.sub(_TERMINAL_CODE, "", text)
    for odd in "\f\v\a" if text.isascii() else _PLAIN:
        if odd in text:
            text = text.replace(odd, _PLAIN[odd])
    if text.isascii() or re.search(r"[^\x00-\x7f]{256}", text):
        return text  # composing a long run of accents takes quadratic time
    return unicodedata.normalize("NFC", text)


def with_line_feeds(text: str) -> str:
    for line_end in ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    return text
