"""Where the 1s of a regular shape's optimal boards can lie. Run in a worker.

The first layer is most of the work of a diagram by rows. The sweep finds its few placings far
sooner, and a count then takes them one by one.
"""

import numpy as np

from symfold.boards.diagrams.meter import Meter, Overrun
from symfold.boards.diagrams.prices import BARRED, barring, score_prices
from symfold.boards.diagrams.sweep.kernels import Level
from symfold.boards.diagrams.sweep.passes import Setting, level_key
from symfold.boards.diagrams.sweep.refutation import Refutation
from symfold.boards.diagrams.sweep.sectors import Route, route_of
from symfold.boards.diagrams.sweep.shelf import Shelf
from symfold.boards.diagrams.sweep.stages import Planner
from symfold.boards.model.lattice import Ints
from symfold.boards.model.marks import Marks
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import symmetries

_FIRST_RINGS = 11
_LAYERS = 3  # the higher ones rule out few placings, at a great cost
_MAX_PLACINGS = 2000


def placings_of_ones(shape: Shape, optimum: int) -> list[Marks] | None:
    """Marks that each fix the 1s, and are no images of each other. None if they are too many.

    Every optimal board has an image that fits one of them, since it has a rotation in the sweep.
    """
    route = route_of(shape)
    allowed = np.ones((shape.size, shape.top_value), bool)
    prices = barring(score_prices(shape), allowed, BARRED)
    shelf = Shelf(None, 0)
    setting = Setting(route, prices, prices.budget(optimum), shelf, Meter())
    sweep = Refutation(setting, Planner(_FIRST_RINGS, route.most_rings, _LAYERS, is_whole=True))
    try:
        while not sweep.is_settled:
            sweep.step()
    except Overrun:
        return None
    assert not sweep.standing.is_refuted, "no board has the optimal score"
    placings = _ones_of_paths(route, shelf)
    if placings is None:
        return None
    group = symmetries(shape)
    least_images = {min(map(tuple, np.sort(group[:, ones]).tolist())) for ones in placings}
    return [_fixing(shape, set(ones)) for ones in sorted(least_images)]


def _ones_of_paths(route: Route, shelf: Shelf) -> list[list[int]] | None:
    """The distinct sets of cells that a path gives a 1."""
    prefixes: list[tuple[list[int], Ints]] = [([], np.zeros(1, np.int64))]  # with the nodes reached
    for turn, cell in enumerate(route.cells[: route.lap].tolist()):
        level = Level(*shelf[level_key(turn)])
        targets = np.repeat(np.arange(len(level.allowances)), np.diff(level.starts))
        is_one = level.labels & 15 == 1
        longer = []
        for ones, nodes in prefixes:
            is_onward = np.isin(level.sources, nodes)
            for cells, arcs in (([*ones, cell], is_onward & is_one), (ones, is_onward & ~is_one)):
                if arcs.any():
                    longer.append((cells, np.unique(targets[arcs])))
        if len(longer) > _MAX_PLACINGS:
            return None
        prefixes = longer
    return [ones for ones, _ in prefixes]


def _fixing(shape: Shape, ones: set[int]) -> Marks:
    one = frozenset([1])
    higher = frozenset(range(2, shape.top_value + 1))
    return Marks(shape, tuple(one if cell in ones else higher for cell in range(shape.size)))
