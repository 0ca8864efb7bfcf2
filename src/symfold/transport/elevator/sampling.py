"""Random safe starts, steered towards a number of trips by the bound."""

import random
from itertools import pairwise

from symfold.transport.elevator.bound import least_trips, new_bound
from symfold.transport.elevator.packing import Packing

STEPS = 60  # changes tried on one start, to bring its bound into the range
_KNOWN_BANDS = 1009


class Sampler:
    """Starts with the building, the elevator's floor and the number of pairs of `packing`."""

    def __init__(self, packing: Packing, rng: random.Random) -> None:
        self._packing = packing
        self._rng = rng
        self._bound = new_bound(packing, _KNOWN_BANDS)

    def key(self, least: int, most: int) -> int | None:
        """A start whose bound is from `least` to `most`, or None if this try found none."""
        packing = self._packing
        rng = self._rng
        cells = self._safe_cells()
        pairs = len(packing.layout.pairs)
        state = [0] * len(packing.units) + [packing.layout.elevator - 1]
        places = pairs + len(cells) - 1  # for the pairs in a row, and the bars between cells
        bars = sorted(rng.sample(range(places), len(cells) - 1))
        for cell, (low, high) in zip(cells, pairwise([-1, *bars, places]), strict=True):
            state[cell] = high - low - 1

        def miss(state: list[int]) -> float:
            trips = least_trips(self._bound, state)
            if not self._bound.items[state[-1]]:
                return float("inf")  # the elevator could not leave
            return max(least - trips, trips - most, 0)

        best = miss(state)
        for _ in range(STEPS):
            if not best:
                break
            source = rng.choice([cell for cell in cells if state[cell]])
            moved = round(state[source] ** rng.random())
            changed = state.copy()
            changed[source] -= moved
            changed[rng.choice(cells)] += moved
            if (missed := miss(changed)) <= best:
                state = changed
                best = missed
        return None if best else packing.key(state)

    def _safe_cells(self) -> list[int]:
        """The cells that are safe together, for a random choice of floors with generators."""
        floors = range(self._packing.floors)
        powered = self._rng.sample(floors, self._rng.randint(1, len(floors)))
        return [
            self._packing.cell(generator, chip)
            for generator in powered
            for chip in floors
            if chip == generator or chip not in powered
        ]
