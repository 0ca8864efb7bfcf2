"""A puzzle's names, in which spelling counts only where it tells two of them apart."""

import difflib
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from symfold.text.errors import InputError
from symfold.text.escape import quoted


def suggestion(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word[:200], list(known), n=1)
    return f"; did you mean {quoted(close[0])}?" if close else ""


class Names:
    """What each name stands for. Of those that `fold` makes alike, the one as written is meant."""

    def __init__(self, what: str, fold: Callable[[str], str] = str.casefold) -> None:
        self._what = what
        self._fold = fold
        self.spellings: dict[str, list[tuple[str, Any]]] = {}

    def learn(self, names: Iterable[tuple[str, Any]]) -> None:
        """Add names with their meanings. They replace any alike that were learnt before."""
        learnt = defaultdict(list)
        for name, meaning in names:
            learnt[self._fold(name)].append((name, meaning))
        self.spellings.update(learnt)

    def get(self, written: str) -> Any:
        alike = self.spellings.get(self._fold(written), [])
        longest = max((name for name, _ in alike if name in written), key=len, default=None)
        meanings = {meaning for name, meaning in alike if longest in (None, name)}
        return meanings.pop() if len(meanings) == 1 else None

    def find(self, written: str, where: str, line: int | None = None) -> Any:
        if (meaning := self.get(written)) is not None:
            return meaning
        hint = suggestion(written, self.spellings)
        cause = f"unknown {self._what} {quoted(written)} in {where}{hint}"
        if self._fold(written) in self.spellings:
            cause = f"{quoted(written)} in {where} is ambiguous: give the whole name as it is spelt"
        raise InputError(cause, line=line)
