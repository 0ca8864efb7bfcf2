"""A board's score as a constant less local costs, none of them negative.

Two identities hold on every valid board, so any multiple of them may be added to its score:

    sum of (value - 1) + penalty = edges
    sum over the 1s of (degree + 1) - doubled 1s - 2 * edges between 1s = cells

The multiples are chosen to make the constant small, and so the costs of a good board rare.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from math import floor, lcm

import numpy as np
from numpy.typing import NDArray

from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape

_MAX_WORTH_SCALED = 10**6  # past this, costs in a common unit could outgrow a machine word
NEVER = 1 << 61
BARRED = 10_000  # the toll in a sweep, whose costs have 16 bits; its budgets are lower

Bools = NDArray[np.bool_]

# The layer, and the prices of an equal edge, a doubled support, joining the layer and passing it.
Tariff = tuple[int, int, int, int, int]


@dataclass(frozen=True)
class Prices:
    """`unit * score = constant - cost`. Layers are numbered from 0 here."""

    constant: int
    unit: int
    equal: tuple[int, ...]  # by layer, of an edge inside it
    doubled: tuple[int, ...]  # by layer, of each edge after the first from a higher cell into it
    regrets: Ints  # by cell and layer, of the cell lying in it

    def budget(self, score: int) -> int:
        """The highest cost of a board with at least this score."""
        return self.constant - self.unit * score

    def score(self, cost: int) -> int:
        """The highest score of a board with at least this cost."""
        return (self.constant - cost) // self.unit


def tariffs(cells: Ints, prices: Prices, layer: int) -> list[Tariff]:
    """What each cell pays to join the layer or to pass it. It pays its regret as early as known."""
    regrets = prices.regrets[cells, layer - 1 :]
    paid = regrets.min(axis=1) if layer > 1 else 0
    joining = regrets[:, 0] - paid
    passing = regrets[:, 1:].min(axis=1, initial=NEVER) - paid
    rates = layer, prices.equal[layer - 1], prices.doubled[layer - 1]
    return [(*rates, *pair) for pair in zip(joining.tolist(), passing.tolist(), strict=True)]


def barring(prices: Prices, is_allowed: Bools, toll: int) -> Prices:
    """The prices, with a toll on each value that is not allowed. The table is by cell and value.

    The prices' last layer stands for all the values from it on.
    """
    layers = len(prices.equal)
    by_layer = np.column_stack(
        [is_allowed[:, : layers - 1], is_allowed[:, layers - 1 :].any(axis=1)]
    )
    return replace(prices, regrets=prices.regrets + toll * ~by_layer)


def worths(shape: Shape) -> list[int]:
    """What a cell adds to the score, for each value that it could hold."""
    return list((shape.weights or range(shape.top_value))[: shape.top_value])


def score_prices(shape: Shape) -> Prices:
    """Prices for `Board.score`."""
    worth = worths(shape)
    if len(worth) == 2 and worth[1] > worth[0]:
        return _domination_prices(shape, worth[0], worth[1] - worth[0])
    rates = {0, *(max(0, high - low) for low, high in pairwise(worth))}
    return min((_edge_prices(shape, rate) for rate in sorted(rates)[::-1]), key=_constant)


def layer_prices(shape: Shape, layers: int) -> Prices:
    """Prices whose score is minus the penalty of the first layers. The rest form one free layer."""
    rates = ((1,) * layers + (0,))[: shape.top_value]
    return Prices(0, 1, rates, rates, np.zeros((shape.size, len(rates)), dtype=np.int64))


def counting_bound(shape: Shape) -> int:
    """A bound on the score from degrees alone, which beats `Shape.ceiling` under a low cap.

    A cell holding k has at most degree - k + 1 higher neighbours, and every higher cell needs one
    such edge. Any rate of 0 or more may be paid for the surplus; these suit a regular graph.
    """
    if is_uncapped(shape):
        return shape.ceiling  # every rate would be a half, which gives the number of edges
    worth = worths(shape)
    rates = _surplus_rates(shape)
    total = Fraction(0)
    for degree, cells in zip(*np.unique(shape.degrees, return_counts=True), strict=True):
        owed = Fraction(0)
        options = []
        for k, rate in enumerate(rates[: degree + 1]):
            options.append(worth[k] + rate * (int(degree) - k) - owed)
            owed += rate
        total += int(cells) * max(options)
    return min(floor(total), shape.ceiling)


def bounding_prices(shape: Shape) -> Prices:
    """Prices for a bound on a grid's score. Their costs may fall short of constant less score.

    Under a cap the inside of a board has a penalty too, which the border alone would miss. So pay
    the rates of `counting_bound`. The surplus of layer k is twice its equal edges, plus the doubled
    supports in it, plus the doubled supports of its own cells; leaving out the last lowers costs.
    """
    exact = score_prices(shape)
    if is_uncapped(shape) or max(map(abs, worths(shape))) > _MAX_WORTH_SCALED:
        return exact
    fractions = _surplus_rates(shape)
    unit = lcm(*(rate.denominator for rate in fractions))
    rates = np.array([int(rate * unit) for rate in fractions])
    layers = np.arange(shape.top_value)
    spare_edges = shape.degrees[:, None] - layers
    net = unit * np.array(worths(shape)) + rates * spare_edges - (np.cumsum(rates) - rates)
    best = np.where(spare_edges >= 0, net, net.min()).max(axis=1)
    regrets = np.maximum(best[:, None] - net, 0)
    equal = tuple((2 * rates).tolist())
    counted = Prices(int(best.sum()), unit, equal, tuple(rates.tolist()), regrets)
    return counted if counted.score(0) < exact.score(0) else exact


def is_uncapped(shape: Shape) -> bool:
    """Whether it has no weights, and no cap that a cell could reach."""
    return shape.weights is None and shape.top_value > int(shape.degrees.max())


def _surplus_rates(shape: Shape) -> list[Fraction]:
    worth = worths(shape)
    most = int(shape.degrees.max())
    rates = [Fraction(0)] * len(worth)
    for k in reversed(range(len(worth) - 1)):
        gain = worth[k + 1] - worth[k] + rates[k + 1] * (most - k - 1)
        rates[k] = max(Fraction(0), gain / (most - k + 1)).limit_denominator(10**9)
    return rates


def _constant(prices: Prices) -> int:
    return prices.constant


def _edge_prices(shape: Shape, rate: int) -> Prices:
    layers = np.arange(shape.top_value)
    net = np.array(worths(shape)) - rate * layers
    best = np.maximum.accumulate(net)[np.minimum(shape.degrees, layers[-1])]
    regrets = np.maximum(best[:, None] - net, 0)  # negative only past what a cell can hold
    rates = (rate,) * shape.top_value
    return Prices(int(best.sum()) + rate * len(shape.edges), 1, rates, rates, regrets)


def _domination_prices(shape: Shape, base: int, gain: int) -> Prices:
    reach = int(shape.degrees.max()) + 1
    regrets = np.column_stack([gain * (reach - 1 - shape.degrees), np.zeros_like(shape.degrees)])
    constant = shape.size * (reach * (base + gain) - gain)
    return Prices(constant, reach, (2 * gain, 0), (gain, 0), regrets)
