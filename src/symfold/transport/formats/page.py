"""A file's text with its comments set apart, and the means to point at a line of it."""

import re
from collections.abc import Iterator

from symfold.text.decode import tidy
from symfold.text.errors import InputError
from symfold.text.notices import OnWarning as OnWarning
from symfold.text.notices import warn

MAX_LINES = 200_000

_BLOCK_COMMENT = re.compile(r"/\*(.*?)(?:\*/|\Z)|<!--(.*?)(?:-->|\Z)", re.DOTALL)
_MARK = re.compile(r"""[\s>"']*(?:#+|//+[!/]?|%+|--(?=\s*\w)|;+(?![^;]*;)|rem\s)""", re.IGNORECASE)
_TRAILING = re.compile(r"(?<![Ff]loor)\s(?:#|//)")


class Page:
    """Text whose lines keep the numbers that they have in the file."""

    def __init__(self, text: str, source: str | None, on_warning: OnWarning | None) -> None:
        self.text, self.source, self._on_warning = text, source, on_warning

    def with_text(self, text: str) -> "Page":
        return Page(text, self.source, self._on_warning)

    def lines(self, start: int = 0, stop: int | None = None) -> Iterator[tuple[int, str]]:
        """The lines of a stretch of the text, each with its offset."""
        for line in self.text[start:stop].split("\n"):
            yield start, line
            start += len(line) + 1

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def error(self, cause: str, offset: int | None = None) -> InputError:
        return InputError(cause, self.source, None if offset is None else self.line_at(offset))

    def warn(self, cause: str, offset: int | None = None) -> None:
        warn(str(self.error(cause, offset)), self._on_warning)


def open_page(text: str, source: str | None, on_warning: OnWarning | None) -> Page:
    page = Page(tidy(text), source, on_warning)
    if page.text.count("\n") > MAX_LINES:
        raise page.error(f"longer than the limit of {MAX_LINES:,} lines")
    if not page.text.strip():
        raise page.error("the file is empty")
    return page


def split_comments(page: Page) -> tuple[Page, Page]:
    """The page without its comments, and its commented-out lines alone, without their marks."""
    live, commented = [], []
    for line in _BLOCK_COMMENT.sub(_as_line_comments, page.text).split("\n"):
        mark = _MARK.match(line)
        content = line[mark.end() :].lstrip() if mark else line
        if "#" in content or "//" in content:
            content = _TRAILING.split(content, 1)[0]
        live.append("" if mark else content)
        commented.append(content if mark else "")
    return page.with_text("\n".join(live)), page.with_text("\n".join(commented))


def blank_out(match: re.Match[str]) -> str:
    """Spaces in place of the matched text, so that nothing after it moves."""
    return "\n".join(" " * len(line) for line in match[0].split("\n"))


def _as_line_comments(block: re.Match[str]) -> str:
    inside = block[1] or block[2] or ""
    ends_line = block.string[block.end() : block.end() + 1] in ("", "\n")
    if "\n" in inside:
        return " # " + inside.replace("\n", "\n# ") + ("" if ends_line else " ")
    return f" # {inside}" if ends_line else " "
