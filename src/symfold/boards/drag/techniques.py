"""The variants of a cycle. A stored board is tagged with the names of those tried on it."""

from dataclasses import dataclass

from symfold.boards.drag.layout import MAX_PASSES
from symfold.text.errors import InputError


@dataclass(frozen=True)
class Technique:
    """One way to reduce a board and drag it. The defaults are Dobrichev's plain cycle."""

    depth: int | None = None  # roots lie within this many rings of the border
    highest_root: int = 1  # a root holds a value from 1 to this
    near_penalty: bool = False  # roots lie within two steps of a wasted edge
    sole: bool = True  # a cell depends on a lower neighbour only if no other holds that value
    shuffles: int = 0  # random exchanges tried around the root before it is reduced
    scatter: bool = False  # a value is dragged to any cell that lies its way, not the farthest
    patience: int = MAX_PASSES  # passes in a row with no gain that end a cycle

    def __post_init__(self) -> None:
        if not 1 <= self.highest_root <= 4:
            raise InputError(f"a root's highest value is from 1 to 4, not {self.highest_root}")
        if self.depth is not None and self.depth < 1:
            raise InputError(f"the roots' depth must be 1 or more, not {self.depth}")
        if self.shuffles < 0 or self.patience < 1:
            raise InputError("shuffles must be 0 or more, and patience 1 or more")


PLAIN = Technique()

# Each of these is run once from every root of a board, in both directions.
SWEEPS = {
    "border": Technique(depth=3),
    "wide": Technique(near_penalty=True, highest_root=4, sole=False),
    "shuffled": Technique(near_penalty=True, highest_root=2, shuffles=12),
    "plain": PLAIN,
}

# In a walk each cycle begins where the last one ended.
WALK = Technique(highest_root=2, near_penalty=True, shuffles=8, scatter=True, patience=2)
