"""How much a search may spend, and the clock that holds it to that."""

import math
import re
import time
from dataclasses import dataclass, replace
from typing import Any

from symfold.text.errors import InputError
from symfold.text.escape import quoted

GIB = 1 << 30
_TICK_SECONDS = 0.2
_AMOUNT = re.compile(r"\s*(\d+\.?\d*|\.\d+)\s*([a-z]*)\s*")
_SECONDS = {"": 1, "s": 1, "sec": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}
_BYTES = {
    prefix + suffix: 1 << shift
    for prefix, shift in (("k", 10), ("m", 20), ("g", 30), ("t", 40))
    for suffix in ("", "b", "ib")
}


@dataclass(frozen=True, init=False)
class Budget:
    """Limits on a search.

    Args:
        seconds: The time limit, as a number or as text such as "90s", "5m" or "2h". If neither
            this nor `work` is given, the search's own default time holds.
        work: A limit in tasks, or for a transport search in states. It does not depend on the
            clock, so a run with one worker and no other limit can be repeated exactly.
        memory: The limit for the search and all its local workers together, in bytes or as text
            such as "500M" or "4G". What the calling program already holds does not count. A lower
            limit of the machine or the container is kept too.

    Raises:
        InputError: A limit is not a number above zero.
    """

    seconds: float | None = None
    work: int | None = None
    memory: int = 4 * GIB

    def __init__(
        self,
        seconds: float | str | None = None,
        work: int | None = None,
        memory: int | str = 4 * GIB,
    ) -> None:
        if isinstance(seconds, str):
            seconds = parse_duration(seconds)
        if isinstance(memory, str):
            memory = parse_memory(memory)
        for name, limit in (("seconds", seconds), ("work", work), ("memory", memory)):
            is_optional = name != "memory"
            if not (limit is None and is_optional):
                _require_positive(name, limit)
            object.__setattr__(self, name, limit)


BudgetLike = Budget | float | str | None


def as_budget(budget: BudgetLike, default_seconds: float | None = None) -> Budget:
    """What a caller gave as `budget`. A number or a text is a time limit.

    `default_seconds` holds if neither time nor work is limited.
    """
    if not isinstance(budget, Budget):
        budget = Budget(budget)
    if budget.seconds or budget.work:
        return budget
    return replace(budget, seconds=default_seconds)


def _require_positive(name: str, limit: Any) -> None:
    try:
        is_positive = bool(limit > 0)
    except TypeError:
        raise InputError(f"a budget's {name} must be a number, not {limit!r}") from None
    if not is_positive:
        raise InputError(f"a budget's {name} must be above zero, not {limit}")


class Clock:
    """The time spent and left since a search began."""

    def __init__(self, budget: Budget) -> None:
        self._start = time.monotonic()
        self._seconds = budget.seconds or math.inf

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._start

    @property
    def remaining(self) -> float:
        return max(0.0, self._seconds - self.elapsed)

    @property
    def tick(self) -> float:
        """How long to wait on workers before reporting progress and looking at the time again."""
        return min(_TICK_SECONDS, self.remaining)

    @property
    def overdue(self) -> float:
        return max(0.0, self.elapsed - self._seconds)

    @property
    def expired(self) -> bool:
        return self.remaining == 0


def parse_duration(text: str) -> float:
    """Seconds, from `90`, `90s`, `5m` or `2h`."""
    return _parse_amount(text, _SECONDS, "a time above zero, such as 90, 90s, 5m or 2h")


def parse_memory(text: str) -> int:
    """Bytes, from `500M` or `4GiB`."""
    return math.ceil(_parse_amount(text, _BYTES, "an amount of memory, such as 500M or 4G"))


def _parse_amount(text: str, units: dict[str, int], expected: str) -> float:
    match = _AMOUNT.fullmatch(text.lower())
    if not match or match[2] not in units or not 0 < float(match[1]) < 1e15:
        raise InputError(f"{quoted(text)} is not {expected}")
    return float(match[1]) * units[match[2]]
