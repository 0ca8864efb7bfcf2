"""The variants of a cycle. A stored board is tagged with the names of those tried on it."""

from dataclasses import dataclass

from symfold.boards.drag.layout import MAX_PASSES
from symfold.text.errors import InputError


@dataclass(frozen=True)
class Technique:
    """One way to reduce a board and drag it. The defaults are Dobrichev's plain cycle.

    Attributes:
        depth: Roots lie within this many rings of the border. None allows all.
        highest_root: A root holds a value from 1 to this, which is at most 4.
        near_penalty: Roots lie within two steps of a cell that wastes an edge.
        sole: A cell depends on a lower neighbour only if no other neighbour holds that value.
            Otherwise it depends on all its lower neighbours.
        shuffles: The random exchanges tried around the root before the reduction.
        scatter: A value is dragged to a random cell that lies the pass's way, not the farthest.
        patience: This many passes in a row with no gain end the dragging, repeat or not.
        local: Passes look only at cells within two steps of a change. That is far quicker on a
            large board, and still spreads as far as the exchanges reach.
        clear: In place of the reduction, clear the cells within this many steps of the root, 1 or
            2, and refill them by exhaustive search.

    Raises:
        InputError: A value is out of its range.
    """

    depth: int | None = None
    highest_root: int = 1
    near_penalty: bool = False
    sole: bool = True
    shuffles: int = 0
    scatter: bool = False
    patience: int = MAX_PASSES
    local: bool = False
    clear: int | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.highest_root <= 4:
            raise InputError(f"a root's highest value is from 1 to 4, not {self.highest_root}")
        if self.depth is not None and self.depth < 1:
            raise InputError(f"the roots' depth must be 1 or more, not {self.depth}")
        if self.shuffles < 0 or self.patience < 1:
            raise InputError("shuffles must be 0 or more, and patience 1 or more")
        if self.clear not in (None, 1, 2):
            raise InputError(f"a technique clears within 1 or 2 steps, not {self.clear}")


PLAIN = Technique()

# Each of these is run once from every root of a board, in both directions.
SWEEPS = {
    "border": Technique(depth=3, local=True),
    "wide": Technique(near_penalty=True, highest_root=4, sole=False, local=True),
    "shuffled": Technique(near_penalty=True, highest_root=2, shuffles=12, local=True),
    "plain": Technique(local=True),
}

# In a walk each cycle begins where the last one ended.
WALK = Technique(
    highest_root=2, near_penalty=True, shuffles=8, scatter=True, patience=2, local=True
)
