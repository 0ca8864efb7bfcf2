"""The names in a puzzle file, in which letter case counts only where it tells two of them apart."""

import difflib
from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from symfold.text.errors import InputError
from symfold.text.escape import quoted

Meaning = TypeVar("Meaning")


def suggestion(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word[:200], list(known), n=1)
    return f"; did you mean {quoted(close[0])}?" if close else ""


class Names(Generic[Meaning]):
    """What each name stands for."""

    def __init__(self, what: str, names: Iterable[tuple[str, Meaning]]) -> None:
        self._what = what
        self._spellings: dict[str, list[tuple[str, Meaning]]] = defaultdict(list)
        for name, meaning in names:
            self._spellings[name.casefold()].append((name, meaning))

    def find(self, written: str, where: str) -> Meaning:
        if not (alike := self._spellings.get(written.casefold())):
            hint = suggestion(written, self._spellings)
            raise InputError(f"unknown {self._what} {quoted(written)} in {where}{hint}")
        meanings = {meaning for name, meaning in alike if name == written}
        meanings = meanings or {meaning for _, meaning in alike}
        if len(meanings) > 1:
            raise InputError(f"{quoted(written)} in {where} is ambiguous: give it as it is spelt")
        return meanings.pop()
