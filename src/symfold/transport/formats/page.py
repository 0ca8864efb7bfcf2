"""A file's text, and the means to point at a line of it."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from symfold.text.comments import split_comments
from symfold.text.decode import tidy
from symfold.text.errors import InputError
from symfold.text.notices import Notices
from symfold.text.notices import OnWarning as OnWarning

MAX_LINES = 200_000

_NUMBER_SIGN = re.compile(r"\b(floor|step|trip|move) #(?=\d)", re.IGNORECASE)  # is no comment


@dataclass(frozen=True)
class Page:
    """Text whose lines keep the numbers that they have in the file."""

    text: str
    source: str | None
    on_warning: OnWarning | None
    notices: Notices

    def with_text(self, text: str) -> "Page":
        return replace(self, text=text)

    def without(self, spans: Iterable[tuple[int, int]]) -> "Page":
        """The page with spaces in place of these stretches, so that nothing else moves."""
        pieces = []
        position = 0
        for start, stop in spans:
            pieces += [self.text[position:start], re.sub(".", " ", self.text[start:stop])]
            position = stop
        return self.with_text("".join(pieces) + self.text[position:])

    def split_comments(self) -> list["Page"]:
        """The live text, the commented-out lines and the remarks, each as a page."""
        return [*map(self.with_text, split_comments(_NUMBER_SIGN.sub(r"\1 ", self.text)))]

    def lines(self, start: int = 0, stop: int | None = None) -> Iterator[tuple[int, str]]:
        """The lines of a stretch of the text, each with its offset."""
        for line in self.text[start:stop].split("\n"):
            yield start, line
            start += len(line) + 1

    def line_at(self, offset: int) -> int:
        return bisect_left(self._line_ends, offset) + 1

    def error(self, cause: str, offset: int | None = None) -> InputError:
        return InputError(cause, self.source, None if offset is None else self.line_at(offset))

    def warn(self, cause: str, offset: int | None = None) -> None:
        """Hold a warning until `deliver`."""
        self.notices.add(cause, 0 if offset is None else self.line_at(offset))

    def deliver(self) -> None:
        self.notices.deliver(self.source, self.on_warning)

    @cached_property
    def _line_ends(self) -> list[int]:
        return [end.start() for end in re.finditer("\n", self.text)]


def open_page(text: str, source: str | None, on_warning: OnWarning | None) -> Page:
    page = Page(tidy(text), source, on_warning, Notices())
    if page.text.count("\n") > MAX_LINES:
        raise page.error(f"longer than the limit of {MAX_LINES:,} lines")
    if not page.text.strip():
        raise page.error("the file is empty")
    return page
