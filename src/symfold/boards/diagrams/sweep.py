"""The boards of a regular shape within a budget, by a sweep. `sectors.py` has the argument.

Each layer is first added along the open walk, whose frontier is one spoke. What survives is small,
and knows its costs to go. Only then is the layer closed, which takes a frontier of two spokes. The
first layer alone prunes too little for that, so it is closed only once the second is there.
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
from symfold.boards.diagrams.sectors import Sweep

_FIRST_LAYERS = 2
_FIRST_DIVING_LAYER = 4  # a path of fewer layers can seldom be finished
_LEAST_DIVING_ARCS = 10**7


def first_layers(
    sweep: Sweep, prices: Prices, budget: int, meter: Meter, patience: float = math.inf
) -> Diagram | None:
    """The first two layers along the closed walk, or None if no board is within the budget.

    After the first layer, the meter is cut to `patience` times the work so far.
    """
    layers = range(1, min(_FIRST_LAYERS, len(prices.equal)) + 1)
    limits = sweep.limits(budget)
    diagram: Diagram | None = unrefined(limits)
    for layer in layers:
        if diagram:
            meter.held = size_of(diagram)
            diagram = Refinement(sweep.open, prices, diagram, layer, limits, meter).run()
            meter.most = min(meter.most, patience * meter.arcs)
    for layer in layers:
        if diagram:
            diagram = diagram[: sweep.lap]
            meter.held = size_of(diagram)
            diagram = Closing(sweep.open, sweep.closed, prices, diagram, layer, limits, meter).run()
    return diagram


def survives(
    sweep: Sweep, prices: Prices, first: Diagram, budget: int, layers: int, meter: Meter
) -> bool:
    """Whether a path of `first` keeps to a budget no higher than its own, through these layers."""
    limits = sweep.limits(budget)[: sweep.lap]
    diagram = tightened(first, limits)
    meter.held = size_of(first)
    for layer in range(_FIRST_LAYERS + 1, layers + 1):
        diagram = _with_layer(sweep, prices, diagram, layer, limits, meter)
    return diagram is not None


def board_within(
    sweep: Sweep, prices: Prices, first: Diagram, budget: int, meter: Meter
) -> list[int] | None:
    """The values by turn of a path of `first` that keeps to the budget through every layer.

    Where there are such paths, the top layers have very many. So before each of those layers is
    added in full, single paths are tried.
    """
    limits = sweep.limits(budget)[: sweep.lap]
    diagram = tightened(first, limits)
    meter.held = size_of(first)
    random = Random(0)
    for layer in range(_FIRST_LAYERS + 1, len(prices.equal) + 1):
        if diagram and layer > _FIRST_DIVING_LAYER:
            found = _dive(sweep, prices, diagram, layer, limits, meter, random)
            if found:
                return _values(found)
        diagram = _with_layer(sweep, prices, diagram, layer, limits, meter)
    return _values(_one_path(diagram, random)) if diagram else None


def _with_layer(
    sweep: Sweep,
    prices: Prices,
    diagram: Diagram | None,
    layer: int,
    limits: list[int],
    meter: Meter,
) -> Diagram | None:
    """The closed diagram with one layer more, or None if no path is left."""
    if diagram is None:
        return None
    held_before = meter.held
    meter.held += size_of(diagram)
    diagram = Refinement(sweep.open, prices, diagram, layer, limits, meter).run()
    if diagram:
        meter.held += size_of(diagram)
        diagram = Closing(sweep.open, sweep.closed, prices, diagram, layer, limits, meter).run()
    meter.held = held_before
    return diagram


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
    share = Meter(
        _LEAST_DIVING_ARCS + meter.arcs // 4, meter.memory, held=meter.held + size_of(diagram)
    )
    with suppress(Overrun):
        while True:
            narrow: Diagram | None = diagram
            for layer in range(first_layer, len(prices.equal) + 1):
                if narrow:
                    path = _one_path(narrow, random)
                    narrow = _with_layer(sweep, prices, path, layer, limits, share)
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
