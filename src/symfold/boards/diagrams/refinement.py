"""All the boards within a budget, as a decision diagram that is refined one layer at a time.

A diagram has a level for each cell of an ordering, and its paths are boards. Each layer is added
by a dynamic programme over the frontier. The diagram of the layers below tells exactly what they
must still cost from any node, which prunes nearly everything.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isqrt
from typing import NamedTuple

import numpy as np

from symfold.boards.diagrams.kernels import (
    COARSE,
    COST,
    NEVER,
    SOURCE,
    SPENT,
    TARGET,
    VALUE,
    advance,
)
from symfold.boards.diagrams.ordering import Ordering
from symfold.boards.diagrams.prices import Prices
from symfold.boards.model.lattice import Ints

_ARCS_PER_LEVEL = 300  # what a level costs even when it is empty
Tariff = tuple[int, int, int, int, int]


class Level(NamedTuple):
    """The choices for one cell. The arcs from node n are `arcs[starts[n] : starts[n + 1]]`."""

    starts: Ints
    arcs: Ints
    allowances: Ints  # by target: the most that a path may have spent there


Diagram = list[Level]


class Overrun(Exception):
    """The meter ran out."""


@dataclass
class Meter:
    """Measures work in arcs made."""

    most: float
    arcs: int = 0
    levels: int = 0

    def charge(self, arcs: int) -> None:
        self.arcs += arcs + _ARCS_PER_LEVEL
        self.levels += 1
        if self.arcs > self.most:
            raise Overrun


def best_boards(
    ordering: Ordering, prices: Prices, budgets: Sequence[int], meter: Meter, *, every_image: bool
) -> Iterator[Diagram | None]:
    """For each budget in turn, the boards of least cost, or None if that is over the budget.

    The budgets rise. They share the first layer, whose work grows far more slowly than the rest.
    Without `every_image`, some boards may be left out, but never all the images of one.
    """
    half = 0 if every_image else ordering.half
    limits = _limits(budgets[-1], half, len(ordering.steps))
    any_value = np.zeros((1, 4), dtype=np.int32 if budgets[-1] < 1 << 30 else np.int64)
    start = [Level(np.array([0, 1]), any_value, np.array([limit])) for limit in limits]
    first = _refined(ordering, prices, start, 1, limits, meter)
    for budget in budgets:
        tighter = list(map(min, limits, _limits(budget, half, len(limits))))
        diagram = first and _tightened(first, tighter)
        layer = 1
        while diagram and layer < len(prices.equal):
            is_whole = all(level.arcs[:, VALUE].all() for level in diagram)
            layer = len(prices.equal) if is_whole else layer + 1
            diagram = _refined(ordering, prices, diagram, layer, tighter, meter)
        yield diagram


def paths(diagram: Diagram) -> Iterator[list[int]]:
    """The values along each path, in lexicographic order."""
    waiting, values = [(-1, 0, 0)], [0] * len(diagram)
    while waiting:
        turn, value, node = waiting.pop()
        values[turn] = value
        if turn + 1 == len(diagram):
            yield values.copy()
            continue
        starts, arcs, _ = diagram[turn + 1]
        onward = arcs[starts[node] : starts[node + 1]].tolist()
        waiting += sorted(((turn + 1, arc[VALUE], arc[TARGET]) for arc in onward), reverse=True)


def _limits(budget: int, half: int, turns: int) -> list[int]:
    """The first cells and their image share no cost, so one of the two has at most half."""
    return [budget // 2] * half + [budget] * (turns - half)


def _refined(
    ordering: Ordering, prices: Prices, coarse: Diagram, layer: int, limits: list[int], meter: Meter
) -> Diagram | None:
    """The diagram with one more layer. With the top layer, only the best paths stay."""
    refinement = _Refinement(ordering, coarse, _tariffs(ordering, prices, layer), limits, meter)
    cost = refinement.forwards(is_first=layer == 1)
    if cost is None:
        return None
    return refinement.backwards(cost if layer == len(prices.equal) else limits[-1])


def _tightened(diagram: Diagram, limits: list[int]) -> Diagram | None:
    """The same arcs with the allowances of lower limits, or None if no path keeps to them."""
    levels, allowances = [], diagram[-1].allowances
    for (starts, arcs, _), limit in zip(diagram[::-1], limits[::-1], strict=True):
        levels.append(Level(starts, arcs, np.minimum(allowances, limit)))
        left = levels[-1].allowances[arcs[:, TARGET]] - arcs[:, COST]
        allowances = np.maximum.reduceat(left, starts[:-1])
    return levels[::-1] if allowances[0] >= 0 else None


def _tariffs(ordering: Ordering, prices: Prices, layer: int) -> list[Tariff]:
    """What each cell pays to join the layer or to pass it. It pays its regret as early as known."""
    regrets = prices.regrets[ordering.cells, layer - 1 :]
    paid = regrets.min(axis=1) if layer > 1 else 0
    joining = regrets[:, 0] - paid
    passing = regrets[:, 1:].min(axis=1, initial=NEVER) - paid
    rates = layer, prices.equal[layer - 1], prices.doubled[layer - 1]
    return [(*rates, *pair) for pair in zip(joining.tolist(), passing.tolist(), strict=True)]


class _Refinement:
    """The addition of one layer. Only some levels are kept on the way out; the rest are redone.

    `limits` is the most that may be spent up to each turn. The first layer tightens it.
    """

    def __init__(
        self,
        ordering: Ordering,
        coarse: Diagram,
        tariffs: list[Tariff],
        limits: list[int],
        meter: Meter,
    ) -> None:
        self._ordering, self._coarse, self._tariffs = ordering, coarse, tariffs
        self._limits, self._meter = limits, meter
        self._stride = isqrt(len(coarse))
        self._kept: dict[int, Ints] = {}

    def forwards(self, *, is_first: bool) -> int | None:
        """The least cost through this layer, or None if it is over the limits."""
        nodes, budget = np.zeros((1, 4), dtype=np.int64), self._limits[-1]
        least = [0]  # by length: what the first cells cost on any board within the budget
        for turn, ahead in enumerate(self._ordering.images_ahead):
            if is_first:  # an image of the first cells is yet to be paid for
                self._limits[turn] = min(self._limits[turn], budget - least[min(ahead, turn)])
            if turn % self._stride == 0:
                self._kept[turn] = nodes
            nodes, _ = self._advance(turn, nodes)
            if not len(nodes):
                return None
            least.append(int(nodes[:, SPENT].min()))
        return least[-1]

    def backwards(self, budget: int) -> Diagram:
        """The arcs that lie on a path within the budget."""
        levels = []
        numbers, allowances = np.array([0]), np.array([budget])
        for turn, spent, arcs in self._levels_from_last():
            arcs = arcs[(numbers >= 0)[arcs[:, TARGET]]]
            arcs[:, TARGET] = numbers[arcs[:, TARGET]]
            left = allowances[arcs[:, TARGET]] - arcs[:, COST]
            useful = left >= spent[arcs[:, SOURCE]]
            arcs, left = arcs[useful], left[useful]
            starts = np.flatnonzero(np.diff(arcs[:, SOURCE], prepend=-1))
            levels.append(Level(np.append(starts, len(arcs)), arcs, allowances))
            numbers = np.full(len(spent), -1, dtype=np.int32)
            numbers[arcs[starts, SOURCE]] = np.arange(len(starts))
            allowances = np.minimum(np.maximum.reduceat(left, starts), self._limits[turn - 1])
        return levels[::-1]

    def _levels_from_last(self) -> Iterator[tuple[int, Ints, Ints]]:
        while self._kept:
            first, nodes = self._kept.popitem()
            stretch = []
            for turn in range(first, min(first + self._stride, len(self._coarse))):
                spent = nodes[:, SPENT].astype(self._coarse[turn].arcs.dtype)
                nodes, arcs = self._advance(turn, nodes)
                stretch.append((turn, spent, arcs))
            while stretch:
                yield stretch.pop()

    def _advance(self, turn: int, nodes: Ints) -> tuple[Ints, Ints]:
        starts, coarse_arcs, allowances = self._coarse[turn]
        most = int(np.diff(starts)[nodes[:, COARSE]].sum()) + len(nodes)  # only one arc splits
        table = np.full(1 << most.bit_length(), -1, dtype=np.int32)
        reached, arcs = np.empty((most, 4), np.int64), np.empty((most, 4), coarse_arcs.dtype)
        allowances = np.minimum(allowances, self._limits[turn])
        step, tariff = self._ordering.steps[turn], self._tariffs[turn]
        node_count, arc_count = advance(
            nodes, starts, coarse_arcs, allowances, step, tariff, table, reached, arcs
        )
        self._meter.charge(arc_count)
        return reached[:node_count], arcs[:arc_count]
