"""TOML as people save it, and its tables with every key and value checked."""

import difflib
import re
import tomllib
from collections.abc import Iterable
from typing import Any

from symfold.text.decode import tidy
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.transport.formats.page import Page

MAX_BYTES = 1 << 20
MAX_NAME = 200

_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
_TOML_LINE = re.compile(r"""\s*(?:\[|[\w."' -]{1,100}=)""")
_SETTING = r"""\s*+[\w-]++\s*+(?::\s*+\w++|:?\s*+(?:\d[\d.]*+|["'].*+))\s*"""
_OTHER_COMMENT = re.compile(r"^[ \t]*(?://|;|--|%|```|~~~)", re.MULTILINE)
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}""")


def load_toml(original: str, page: Page) -> dict[str, Any]:
    """The text as TOML: as it is, or failing that with an editor's and a forum's marks undone."""
    if sum(len(line) for _, line in page.lines() if not line.startswith("#")) > MAX_BYTES:
        raise page.error(f"larger than the limit of {MAX_BYTES >> 20} MiB for a puzzle")
    if deep := _DEEP_KEY.search(page.text):
        raise page.error("nested too deeply", deep.start())
    try:
        try:
            if document := tomllib.loads(original):
                return document
        except tomllib.TOMLDecodeError:
            pass
        return tomllib.loads(_mended(page))
    except tomllib.TOMLDecodeError as error:
        cause, line = re.split(r" \(at (?:line (\d+))?", f"{error} (at ", maxsplit=1)[:2]
        number = int(line) if line else page.line_at(len(page.text.rstrip()))
        raise InputError(f"not valid TOML: {cause[:200].lower()}", page.source, number) from None
    except (RecursionError, ValueError):
        raise page.error("nested too deeply, or holds a number that is too long") from None


def _mended(page: Page) -> str:
    """The text without other comment marks, quoting marks, and prose above or below it."""
    text = re.sub(r"(?m)^[ \t]*(?:> ?)+", "", page.text)
    lines = _OTHER_COMMENT.sub("#", text).split("\n")
    if not any(map(_TOML_LINE.match, lines)) and len(text) <= MAX_BYTES:
        lines = [line.lstrip().removeprefix("#").lstrip("/;-%`~") for line in lines]
    code = [
        number
        for number, line in enumerate(lines)
        if not line.lstrip().startswith("#") and re.search(r"[=\[\]{}]", line)
    ]
    prose = [
        number
        for number, line in enumerate(lines)
        if code and not code[0] <= number <= code[-1] and re.match(r"\s*[^#\s]", line)
    ]
    # A line that starts with a key may be a setting that lacks its "=", and must not be dropped.
    skipped = [number for number in prose if not _looks_like_a_setting(lines[number])]
    if skipped:
        offset = [offset for offset, _ in page.lines()][skipped[0]]
        page.warn(f"skipped {quoted(lines[skipped[0]].strip())}, which is not TOML", offset)
    for number in skipped:
        lines[number] = ""
    return "\n".join(lines)


def _looks_like_a_setting(line: str) -> bool:
    return bool(re.fullmatch(_SETTING, line))


def folded(name: str) -> str:
    """The form in which names are compared: letter case and spacing do not count."""
    return " ".join(name.casefold().split())


def suggestion(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word[:MAX_NAME], list(known), n=1)
    return f"; did you mean {quoted(close[0])}?" if close else ""


class Table:
    """A TOML table that may hold only certain keys, in any letter case, with "-" or "_"."""

    def __init__(self, value: object, what: str, keys: str) -> None:
        if not isinstance(value, dict):
            raise InputError(f"{what} must be a table, with keys among: {keys}")
        self.what = what
        self._values: dict[str, Any] = {}
        for written, item in value.items():
            key = re.sub(r"[- ]", "_", folded(written))
            if key not in keys.split(", "):
                hint = suggestion(key, keys.split(", ")) or f"; its keys are {keys}"
                raise InputError(f"unknown key {quoted(written)} in {what}{hint}")
            if key in self._values:
                raise InputError(f"the key {quoted(written)} is given twice in {what}")
            self._values[key] = item

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def get(self, key: str, default: object = None) -> Any:
        return self._values.get(key, default)

    def each(self, key: str) -> list[Any]:
        """A list. One value may stand for a list of one."""
        value = self.get(key, [])
        return value if isinstance(value, list) else [value]

    def name(self, key: str) -> str | None:
        return self.as_name(self.get(key), key) if key in self else None

    def names(self, key: str) -> list[str]:
        return [self.as_name(value, key) for value in self.each(key)]

    def flag(self, key: str) -> bool:
        value = self.get(key, False)
        if isinstance(value, str):
            value = _FLAGS.get(folded(value))
        if not isinstance(value, bool):
            raise self.wrong(key, "true or false")
        return value

    def whole(self, key: str) -> int | None:
        if key not in self:
            return None
        number = self.as_number(self.get(key), key)
        if number != int(number) or number < 1:
            raise self.wrong(key, "a whole number from 1")
        return int(number)

    def as_name(self, value: object, key: str) -> str:
        if not isinstance(value, str) or not 0 < len(tidy(value).strip()) <= MAX_NAME:
            raise self.wrong(key, f"a name in quotes, of 1 to {MAX_NAME} letters")
        return " ".join(tidy(value).split())

    def as_number(self, value: object, key: str) -> float:
        if isinstance(value, str) and re.fullmatch(r"\s*\d{1,12}(?:\.\d{1,12})?\s*", value):
            value = float(value)
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1e12:
            raise self.wrong(key, "a number from 0 to 1e12")
        return int(value) if value == int(value) else value

    def wrong(self, key: str, expected: str) -> InputError:
        return InputError(f"{quoted(key)} in {self.what} must be {expected}")
