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
FORWARD, BACKWARD, NEITHER = 1, -1, 0
PRIME = 2**31 - 1
MAX_PASSES = 64  # a guard: boards repeat far sooner
BLOCK = 8  # a pass skips this many cells of the spiral at once where nothing has changed

MARGIN = 4
STRIDE = 2 * MAX_ORDER - 1 + 2 * MARGIN
_AREA = STRIDE * STRIDE

_STEPS = np.array(lattice.HEX_STEPS)
_REACH = np.concatenate([_STEPS, _STEPS + np.roll(_STEPS, -1, axis=0), 2 * _STEPS])
NEAR = _REACH @ (STRIDE, 1)  # the 18 cells within distance 2, the six neighbours first
OPPOSITE = np.array([NEAR.tolist().index(-offset) for offset in NEAR])
# Bit d of COVERED[k]: neighbour d of a cell is, or touches, its near cell k.
COVERED = (lattice.hex_distance(_REACH[:, None] - _STEPS) <= 1) @ (1 << np.arange(6))
# Row m lists, padded with -1, the near cells that cover all the neighbours in the bit mask m.
PARTNERS = np.array(
    [
        sorted((k if mask & ~COVERED[k] == 0 else -1 for k in range(18)), reverse=True)
        for mask in range(64)
    ],
    dtype=np.int8,
)

GRID = np.dtype(
    [
        ("cells", np.int64),
        ("score", np.int64),  # the raw score, once the chains have their best values
        ("digest", np.int64),  # a hash of the changes, 0 if they cancel out
        ("random", np.int64),
        ("changes", np.int64),
        ("work", np.int64),  # cells examined so far
        ("highest_root", np.int64),  # this field and the next five come from the `Technique`
        ("near_penalty", np.int64),
        ("sole", np.int64),
        ("shuffles", np.int64),
        ("scatter", np.int64),
        ("patience", np.int64),
        ("history", np.int64, MAX_PASSES),  # the digests after each pass
        ("value", np.int32, _AREA),
        ("seen", np.int32, _AREA),  # four bits per value: how many neighbours hold it
        ("rank", np.int32, _AREA),  # the place on the spiral
        ("spiral", np.int32, _AREA),
        ("awake", np.int8, _AREA),  # a bit per direction: worth a look in the next such pass
        ("stirred", np.int8, _AREA),  # per block of the spiral: it may have cells awake
        ("saved", np.int32, _AREA),  # a changed cell's value before the cycle, else 0
        ("changed", np.int32, _AREA),  # the first `changes` entries list those cells
        ("best", np.int32, _AREA),  # a walk's best board, along the spiral
        ("stack", np.int32, _AREA),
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
    """The cells of a hexagon, clockwise and inwards from the top left corner to the centre."""
    require_hexagon(shape)
    order = shape.height
    rings = [
        ring + np.cumsum(steps, axis=0) - steps
        for ring in range(order - 1)
        for steps in [np.repeat(_STEPS, order - 1 - ring, axis=0)]
    ]
    cells = shape.cells_at(np.concatenate([*rings, [[order - 1, order - 1]]]))
    cells.flags.writeable = False
    return cells


@lru_cache(maxsize=128)
def slots(shape: Shape) -> Ints:
    """Where each cell lies in the arrays of a `GRID`."""
    where: Ints = (shape.places + MARGIN) @ (STRIDE, 1)
    return where
