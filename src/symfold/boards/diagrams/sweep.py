"""The boards of a regular shape within a budget, by a sweep. `sectors.py` has the argument.

The first two layers hold nearly all the cost, and are added along the open walk, whose frontier is
one spoke. What survives is small, and knows its costs to go. Only then is each of the two layers
closed, which takes a frontier of two spokes. The higher layers are added along the closed walk.
"""

import math
from contextlib import suppress
from random import Random

import numpy as np

from symfold.boards.diagrams.kernels import COST, SOURCE, TARGET, VALUE
from symfold.boards.diagrams.meter import Meter, Overrun
from symfold.boards.diagrams.prices import Prices
from symfold.boards.diagrams.refinement import (
    Closing,
    Diagram,
    Level,
    Refinement,
    size_of,
    tightened,
    unrefined,
)
from symfold.boards.diagrams.sectors import SECTORS_BEYOND, Sweep

OPEN_LAYERS = 2
_FIRST_DIVING_LAYER = 4  # a path of fewer layers can seldom be finished
_LEAST_DIVING_ARCS = 10**7


def first_layers(
    sweep: Sweep, prices: Prices, budget: int, meter: Meter, patience: float = math.inf
) -> Diagram | None:
    """The first two layers along the closed walk, or None if no board is within the budget.

    After the first layer, the meter is cut to `patience` times the work so far.
    """
    layers = range(1, min(OPEN_LAYERS, len(prices.equal)) + 1)
    diagram: Diagram | None = unrefined(sweep.limits(budget, SECTORS_BEYOND))
    for layer in layers:
        # Little is pruned in a diagram's last sector, so the next layer stops short of it.
        limits = sweep.limits(budget, SECTORS_BEYOND + 1 - layer)
        if diagram:
            diagram = diagram[: len(limits)]
            meter.held = size_of(diagram)
            diagram = Refinement(sweep.open, prices, diagram, layer, limits, meter).run()
            meter.most = min(meter.most, patience * meter.arcs)
    limits = sweep.limits(budget)
    for layer in layers:
        if diagram:
            diagram = diagram[: len(limits)]
            meter.held = size_of(diagram)
            diagram = Closing(sweep.open, sweep.closed, prices, diagram, layer, limits, meter).run()
    return diagram


def survives(
    sweep: Sweep, prices: Prices, first: Diagram, budget: int, layers: int, meter: Meter
) -> bool:
    """Whether a path of `first` keeps to a budget no higher than its own, through these layers."""
    limits = sweep.limits(budget)
    diagram = tightened(first, limits)
    for layer in range(OPEN_LAYERS + 1, layers + 1):
        if diagram is None:
            return False
        meter.held = size_of(first) + size_of(diagram)
        refinement = Refinement(sweep.closed, prices, diagram, layer, limits, meter)
        if layer == layers:
            return len(list(refinement.forwards(will_return=False))) == len(limits)
        diagram = refinement.run()
    return diagram is not None


def board_within(
    sweep: Sweep, prices: Prices, first: Diagram, budget: int, meter: Meter
) -> list[int] | None:
    """The values by turn of a path of `first` that keeps to the budget through every layer.

    Where there are such paths, the top layers have very many. So before each of those layers is
    added in full, single paths are tried.
    """
    limits = sweep.limits(budget)
    diagram = tightened(first, limits)
    random = Random(0)
    for layer in range(OPEN_LAYERS + 1, len(prices.equal) + 1):
        if diagram is None:
            return None
        meter.held = size_of(first) + size_of(diagram)
        if layer > _FIRST_DIVING_LAYER:
            found = _dive(sweep, prices, diagram, layer, limits, meter, random)
            if found:
                return _values(found)
        diagram = Refinement(sweep.closed, prices, diagram, layer, limits, meter).run()
    return _values(_one_path(diagram, random)) if diagram else None


def _dive(
    sweep: Sweep,
    prices: Prices,
    diagram: Diagram,
    first_layer: int,
    limits: list[int],
    meter: Meter,
    random: Random,
) -> Diagram | None:
    """A finished path, if luck brings one soon. Each layer is added to one path of those below."""
    share = Meter(_LEAST_DIVING_ARCS + meter.arcs // 4, meter.memory, held=meter.held)
    with suppress(Overrun):
        while True:
            narrow: Diagram | None = diagram
            for layer in range(first_layer, len(prices.equal) + 1):
                if narrow:
                    path = _one_path(narrow, random)
                    narrow = Refinement(sweep.closed, prices, path, layer, limits, share).run()
            if narrow:
                return _one_path(narrow, random)
    meter.charge(share.arcs)
    return None


def _one_path(diagram: Diagram, random: Random) -> Diagram:
    """A diagram of one path that keeps to the allowances, drawn by chance."""
    path = []
    node = spent = 0
    for starts, arcs, allowances in diagram:
        onward = arcs[starts[node] : starts[node + 1]].tolist()
        arc = random.choice([arc for arc in onward if spent + arc[COST] <= allowances[arc[TARGET]]])
        node = arc[TARGET]
        spent += arc[COST]
        arc[SOURCE] = arc[TARGET] = 0
        only_arc = np.array([arc], dtype=arcs.dtype)
        path.append(Level(np.array([0, 1]), only_arc, allowances[node : node + 1]))
    return path


def _values(path: Diagram) -> list[int]:
    return [int(level.arcs[0, VALUE]) for level in path]
