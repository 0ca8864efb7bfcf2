"""How a search that can judge its own chances chooses among its tasks, and prices the next one."""

import math
from collections.abc import Callable, Hashable, Mapping
from typing import Generic, NamedTuple, TypeVar

Choice = TypeVar("Choice", bound=Hashable)


class Forecast(NamedTuple):
    lead: float  # the units by which the task's result should beat the best board
    spread: float  # the logistic error of that guess
    effort: float
    chance: float = 1.0  # that the task gets to its result at all

    @property
    def price(self) -> float:
        """The effort per unit that it should gain, where a loss counts as none."""
        margin = max((self.lead - 0.5) / self.spread, -500)  # only whole units count
        gain = self.spread * (max(margin, 0) + math.log1p(math.exp(-abs(margin))))
        return self.effort / max(gain * self.chance, 1e-200)


class Offers(Generic[Choice]):
    """The cheapest of a search's choices that is not under way.

    `forecasts` gives the open choices for a best penalty. It is called again only when that
    penalty changes, or a task starts or ends.
    """

    def __init__(self, forecasts: Callable[[int], Mapping[Choice, Forecast]]) -> None:
        self._forecasts = forecasts
        self._taken: set[Choice] = set()
        self._cheapest: dict[int, tuple[Choice, Forecast] | None] = {}  # by penalty

    def price(self, penalty: int) -> float:
        offer = self._offer(penalty)
        return offer[1].price if offer else math.inf

    def take(self, penalty: int) -> tuple[Choice, Forecast] | None:
        offer = self._offer(penalty)
        if offer:
            self._taken.add(offer[0])
            self._cheapest.clear()
        return offer

    def give_back(self, choice: Choice, *, is_lost: bool) -> None:
        """A choice whose task was killed, or was too large, is not offered again in this run."""
        if not is_lost:
            self._taken.discard(choice)
        self._cheapest.clear()

    def _offer(self, penalty: int) -> tuple[Choice, Forecast] | None:
        if penalty not in self._cheapest:
            offers = self._forecasts(penalty).items()
            idle = [offer for offer in offers if offer[0] not in self._taken]
            self._cheapest[penalty] = min(idle, key=lambda offer: offer[1].price, default=None)
        return self._cheapest[penalty]
