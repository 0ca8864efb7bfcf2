"""Stretches of a file's text that know their lines, and what all three readers do with them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple

from symfold.text.comments import split_comments
from symfold.text.decode import tidy
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices, OnWarning

MAX_LINES = 200_000
MAX_LETTERS = 4 << 20  # the largest layout takes a twentieth of this
MAX_DEPTH = 20

# A bracket whose first entry, after a key or a name such as `set`, is in brackets too.
_NESTED = re.compile(r"""[(\[{]\s*(?:[\w"'][\w"' ]{0,29}[:=]\s*)?[\w.!]{0,30}[(\[{]""")
_BRACKET = re.compile(r"[()\[\]{}]")


class Passage(NamedTuple):
    """Some text, and the number of the line on which it starts."""

    text: str
    line: int = 1

    def __str__(self) -> str:
        return quoted(self.text.strip())

    def lines(self) -> list["Passage"]:
        return [Passage(text, line) for line, text in enumerate(self.text.split("\n"), self.line)]

    def cut(self, offsets: Iterable[int]) -> Iterator["Passage"]:
        """The pieces before, between and after these offsets."""
        line = self.line
        for start, stop in pairwise([0, *offsets, len(self.text)]):
            yield Passage(self.text[start:stop], line)
            line += self.text.count("\n", start, stop)

    def error(self, cause: str, offset: int = 0) -> InputError:
        return InputError(cause, line=self.line + self.text.count("\n", 0, offset))

    def require_closed(self) -> None:
        for opener, closer in ("()", "[]", "{}"):
            if self.text.count(opener) > self.text.count(closer):
                raise self.error(f"'{opener}' is never closed", self.text.index(opener))


@contextmanager
def reading(text: str, source: str | None, on_warning: OnWarning | None) -> Iterator[Notices]:
    """Check a text's size. Then name the source in any error, or else give out the warnings."""
    if tidy(text).count("\n") > MAX_LINES:
        raise InputError(f"longer than the limit of {MAX_LINES:,} lines", source)
    if not text.strip():
        raise InputError("the file is empty", source)
    notices = Notices()
    try:
        yield notices
    except InputError as error:
        raise InputError(error.cause, source, error.line) from None
    except RecursionError:
        raise InputError("nested too deeply", source) from None
    notices.deliver(source, on_warning)


def set_comments_apart(text: str) -> list[Passage]:
    """The live text, the commented-out lines and the remarks. `Floor #2` holds no comment."""
    text = tidy(text)
    if "#" in text:
        text = re.sub(r"(?i)\b(floor|step|trip|move) #(?=\d)", r"\1 ", text)
    comments = split_comments(text)
    if len(comments.live.strip() or comments.commented) > MAX_LETTERS:
        raise InputError(f"larger than the limit of {MAX_LETTERS >> 20} MiB")
    if "- - " in text and (yaml := re.search(r"(?m)^( *)- - \S.*\n\1  - ", comments.live)):
        cause = "lists in YAML's block style are not read; put each inner list in brackets"
        raise Passage(comments.live).error(cause, yaml.start())
    return [Passage(part) for part in comments]


def inner_lists(page: Passage) -> tuple[list[tuple[str, Passage]], list[Passage]]:
    """Each entry of the first list of lists with the words of its key, and the text around it."""
    if not (opening := _NESTED.search(page.text)):
        return [], [page]
    start = opening.start()
    *inner, end = _edges(page, start)
    while len(inner) == 2 and page.text[start] != "[":  # a call or an object wraps the list
        start = inner[0]
        *inner, end = _edges(page, start)
    before, *inside, last, after = page.cut([start, *inner, end])
    if inside and (loose := re.search(r"\w", last.text)):
        raise last.error("this entry needs brackets of its own", loose.start())
    keys = [re.sub(r"\W|(frozenset|set|list|tuple|vec!|array)$", "", key) for key, _ in inside[::2]]
    return list(zip(keys, inside[1::2], strict=True)), [before, after]


def _edges(page: Passage, start: int) -> list[int]:
    """Where each list inside the one at `start` begins and ends, and then where that one ends."""
    edges = []
    depth = 0
    for bracket in _BRACKET.finditer(page.text, start):
        opens = bracket[0] in "([{"
        depth += 1 if opens else -1
        if depth > MAX_DEPTH:
            break
        if opens and depth == 2:
            edges.append(bracket.start())
        elif not opens and depth < 2:
            edges.append(bracket.end())
        if depth == 0:
            return edges
    cause = f"'{page.text[start]}' is never closed, or is nested more than {MAX_DEPTH} deep"
    raise page.error(cause, start)
