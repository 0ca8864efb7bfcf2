"""What the tasks that build a diagram share: the case that one covers, and its report."""

from dataclasses import replace
from typing import NamedTuple

from symfold.boards.diagrams.meter import Meter
from symfold.boards.diagrams.prices import Prices
from symfold.boards.model.shape import Shape

# Pairs (cell, k). The cell's first 1, among itself and then its neighbours, is the k-th from 0.
Case = tuple[tuple[int, int], ...]


class Report(NamedTuple):
    arcs: int
    passes: float  # how many times it crossed the shape
    overran: bool
    is_out_of_memory: bool
    layer: int  # the last that it worked on
    widest_turn: int
    floors: tuple[int, ...]

    @classmethod
    def of(cls, meter: Meter, turns: int, floors: tuple[int, ...] = ()) -> "Report":
        passes = meter.levels / turns
        _, widest_turn = meter.widest
        is_full = meter.is_out_of_memory
        return cls(meter.arcs, passes, meter.overran, is_full, meter.layer, widest_turn, floors)


def within_case(prices: Prices, shape: Shape, case: Case, budget: int) -> Prices:
    """The prices, with more than the budget to pay for leaving the case."""
    regrets = prices.regrets.copy()
    for cell, first_one in case:
        around = [cell, *shape.neighbours[cell]]
        regrets[around[:first_one], 0] += max(budget, 0) + 1
        regrets[around[first_one], 1:] += max(budget, 0) + 1
    return replace(prices, regrets=regrets)
