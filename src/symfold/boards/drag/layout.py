"""How a hexagon lies in memory for the kernels: one record, with a fixed distance between rows.

Neighbours are then constant offsets, and a kernel's argument is a bare pointer. A tuple of
arrays would have its reference counts updated at every call.

The kernels hold 5, 6 and 7 alike as `CHAIN`; see `chains`. Outside the board the value is 0.
"""

from functools import lru_cache

import numpy as np

from symfold.boards.model import lattice
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError

MAX_ORDER = 100
CHAIN = 5
FORWARD = 1
BACKWARD = -1
NEITHER = 0  # a pass that only upgrades cells and joins chains
PRIME = 2**31 - 1
MAX_PASSES = 64  # a guard: boards repeat far sooner
BLOCK = 8  # a pass skips this many cells of the spiral at once where nothing has changed
# The fields of a `Technique` that the kernels read.
SETTINGS = ("highest_root", "near_penalty", "sole", "shuffles", "scatter", "patience", "local")

MARGIN = 4
STRIDE = 2 * MAX_ORDER - 1 + 2 * MARGIN
_AREA = STRIDE * STRIDE  # below 2**16, which the kernels rely on

_STEPS = np.array(lattice.HEX_STEPS)
_REACH = np.concatenate([_STEPS, _STEPS + np.roll(_STEPS, -1, axis=0), 2 * _STEPS])
NEAR = _REACH @ (STRIDE, 1)  # the 18 cells within distance 2, the six neighbours first
OPPOSITE = np.array([NEAR.tolist().index(-offset) for offset in NEAR])
# Bit d of COVERED[k]: neighbour d of a cell is, or touches, its near cell k.
COVERED = (lattice.hex_distance(_REACH[:, None] - _STEPS) <= 1) @ (1 << np.arange(6))
# Bit k of PARTNERS[m]: near cell k covers all the neighbours in the bit mask m.
PARTNERS = (np.arange(64)[:, None] & ~COVERED == 0) @ (1 << np.arange(18))

GRID = np.dtype(
    [
        ("cells", np.int64),
        ("score", np.int64),  # the raw score, once the chains have their best values
        ("digest", np.int64),  # a hash of the changes, 0 if they cancel out
        ("random", np.int64),
        ("changes", np.int64),
        ("work", np.int64),  # cells examined so far
        ("cycles", np.int64),  # cycles run so far
        ("passes", np.int64),  # passes so far in this cycle
        ("fruitless", np.int64),  # of those, how many of the last ones gained nothing
        ("enough", np.int64),  # if not 0, a score at which a cycle's passes end
        ("logging", np.int64),  # whether moves are written to `log`
        ("logged", np.int64),
        *((name, np.int64) for name in SETTINGS),
        ("history", np.int64, MAX_PASSES),  # the digest before each pass
        ("key", np.int64, _AREA),  # the cell's random weight in the digest
        ("seen", np.int32, _AREA),  # four bits per value: how many neighbours hold it
        ("rank", np.int32, _AREA),  # the place on the spiral
        ("spiral", np.int32, _AREA),
        ("changed", np.int32, _AREA),  # the first `changes` entries list the changed cells
        ("stack", np.int32, _AREA),
        ("value", np.int8, _AREA),
        ("banned", np.int8, _AREA),  # bit v: no move brings the value v here; see `lattices`
        ("exact", np.int8, _AREA),  # which of 5, 6 and 7 a cell of a chain held; 0 if unknown
        ("awake", np.int8, _AREA),  # a bit per direction: worth a look in the next such pass
        ("stirred", np.int8, _AREA),  # per block of the spiral: it may have cells awake
        ("saved", np.int8, _AREA),  # a changed cell's value before the cycle, else 0
        ("best", np.int8, _AREA),  # a walk's best board, along the spiral
        ("log", np.int32, (4 * _AREA, 3)),  # a cell, its partner or 0, and the cell's new value
    ],
    align=True,
)


def require_hexagon(shape: Shape) -> None:
    if not shape.is_plain_hexagon:
        raise InputError(f"the drag method takes plain hexagons only, not {shape.title}")
    if shape.height > MAX_ORDER:
        raise InputError(f"{shape.name} is past the drag method's limit of order {MAX_ORDER}")


@lru_cache(maxsize=128)
def spiral(shape: Shape) -> Ints:
    """Dobrichev's coordinates: clockwise and inwards from the top left corner to the centre.

    Args:
        shape: A plain hexagon.

    Returns:
        The numbers of the cells, as `Board.values` counts them, in the order of the spiral.

    Raises:
        InputError: The shape is not a plain hexagon of order 100 or less.
    """
    require_hexagon(shape)
    order = shape.height
    rings = []
    for ring in range(order - 1):
        steps = np.repeat(_STEPS, order - 1 - ring, axis=0)
        rings.append(ring + np.cumsum(steps, axis=0) - steps)
    cells = shape.cells_at(np.concatenate([*rings, [[order - 1, order - 1]]]))
    cells.flags.writeable = False
    return cells


@lru_cache(maxsize=128)
def slots(shape: Shape) -> Ints:
    """Where each cell lies in the arrays of a `GRID`."""
    where: Ints = (shape.places + MARGIN) @ (STRIDE, 1)
    return where
