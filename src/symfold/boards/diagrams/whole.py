"""All the boards of a shape within a budget, as a diagram that is refined layer after layer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from symfold.boards.diagrams.meter import Meter
from symfold.boards.diagrams.ordering import Ordering
from symfold.boards.diagrams.prices import Prices
from symfold.boards.diagrams.refinement import Diagram, Refinement, size_of, tightened, unrefined
from symfold.boards.diagrams.rows import VALUE


@dataclass
class HeadCosts:
    """By length, what the first cells of an ordering cost on any board, whatever the budget.

    A search that is `learning` extends the list. One that leaves out some boards must not.
    """

    costs: list[int]
    learning: bool = True


def best_boards(
    ordering: Ordering,
    prices: Prices,
    budgets: Sequence[int],
    meter: Meter,
    *,
    every_image: bool,
    heads: HeadCosts | None = None,
) -> Iterator[Diagram | None]:
    """For each budget in turn, the boards of least cost, or None if that is over the budget.

    The budgets rise. They share the first layer, whose work grows far more slowly than the rest.
    Without `every_image`, some boards may be left out, but never all the images of one.
    """
    half = 0 if every_image else ordering.half
    limits = _limits(budgets[-1], half, len(ordering.steps))
    first = _first_layer(ordering, prices, limits, meter, heads or HeadCosts([0]))
    for budget in budgets:
        if first is None:
            yield None
            continue
        tighter = list(map(min, limits, _limits(budget, half, len(limits))))
        yield _higher_layers(ordering, prices, first, tighter, meter)


def _limits(budget: int, half: int, turns: int) -> list[int]:
    """The first cells and their image share no cost, so one of the two has at most half."""
    return [budget // 2] * half + [budget] * (turns - half)


def _first_layer(
    ordering: Ordering, prices: Prices, limits: list[int], meter: Meter, heads: HeadCosts
) -> Diagram | None:
    """Also lowers `limits`: an image of the first cells that lies ahead is yet to be paid for."""
    budget = limits[-1]
    refinement = Refinement(ordering, prices, unrefined(limits), 1, limits, meter)
    known = heads.costs
    dropped_above = budget  # every path that was dropped had spent more than this
    for length, cost in enumerate(refinement.forwards(will_return=True), 1):
        if length == len(limits):
            return refinement.backwards(cost if len(prices.equal) == 1 else budget)
        dropped_above = min(dropped_above, limits[length - 1])
        if heads.learning and length == len(known) and cost <= dropped_above + 1:
            known.append(cost)
        ahead = min(ordering.images_ahead[length], len(known) - 1)
        limits[length] = min(limits[length], budget - known[ahead])
    return None


def _higher_layers(
    ordering: Ordering, prices: Prices, first: Diagram, limits: list[int], meter: Meter
) -> Diagram | None:
    """With the top layer, only the best paths stay."""
    top = len(prices.equal)
    diagram = tightened(first, limits)
    layer = 1
    while diagram and layer < top:
        is_whole = all(level.arcs[:, VALUE].all() for level in diagram)
        layer = top if is_whole else layer + 1
        meter.held = size_of(first) + size_of(diagram)
        refinement = Refinement(ordering, prices, diagram, layer, limits, meter)
        costs = list(refinement.forwards(will_return=True))
        if len(costs) < len(limits):
            return None
        diagram = refinement.backwards(costs[-1] if layer == top else limits[-1])
    return diagram
