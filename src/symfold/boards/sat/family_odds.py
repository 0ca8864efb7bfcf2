"""What is known of a family, and from that, rough guesses at its next task's cost and chance.

The guesses only order the work. Their constants are fitted to traces of whole contests.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from symfold.boards.sat.cores import Core
from symfold.boards.sat.family import Width

SURVEY_CONFLICTS = {2: 2000, 3: 6000}  # by the number of layers
_FIRST_CONFLICTS = 110_000
_ODDS_PER_PENALTY = 2.5  # how much likelier a target gets with each penalty allowed


@dataclass
class Notes:
    """A family's checkpoint in the store."""

    layers: int = 1  # surveyed so far
    cores: Sequence[Core] = field(default_factory=list)
    bound: int = 0  # from the cores
    floor: int = 0  # the least penalty that no attempt has ruled out; at least the bound
    found: int | None = None  # the least penalty of its boards so far
    reach: int = 3  # how far above the bound to aim while the best is far off: tight targets stall
    stalls: int = 0  # attempts that ran out of conflicts
    needs_fifth_layer: bool = False  # the last attempt's board missed its target in that layer

    @property
    def conflicts(self) -> int:
        return _FIRST_CONFLICTS << min(self.stalls // 2, 14)  # a fresh shuffle is often enough

    @property
    def likely_best(self) -> float:
        """An optimum lies about 3 above the bound through two layers, or 1 through three."""
        return max(self.floor + 0.5, self.bound + (3 if self.layers == 2 else 1))


def chance_to_reach(target: float, likely_best: float) -> float:
    return float(1 / (1 + _ODDS_PER_PENALTY ** min(likely_best - target, 30)))


def chance_of_widening(wide: Notes, narrowest: Notes, ceiling: int) -> float:
    """Widening gains a penalty or two, most often on the lattice that holds the best board.

    A wide family's own bound may be low only because its cores are hard to find.
    """
    holds_best = narrowest.found is not None and narrowest.found <= ceiling + 1
    likely_best = max(narrowest.likely_best - 1.5, wide.likely_best + 0.5 * (wide.layers == 3))
    return chance_to_reach(ceiling, likely_best) * (1 if holds_best else 0.7)


def efforts(notes: Notes, width: Width, cells: int, target: int) -> list[float]:
    """The seconds of the family's next task, and of those after it up to its next attempt."""
    thousands = cells / 1000
    slack = 2 if notes.layers == 1 else min(target - notes.bound - (notes.layers == 2), 9)
    # On a small board most calls end long before their limit, unless much of it is free.
    smallness = min(1, thousands * (1 + width.corner**2 / 16))
    share = 1 if notes.stalls else smallness**1.5 * min(1, 0.25 * 2.2 ** max(slack, 0))
    stages = [
        (0.02 + 0.2 * thousands) * (1 + width.corner / 2 + width.inner / 5),
        0.02 + 1.8 * thousands * smallness,
        share * notes.conflicts * (5e-5 + 4e-5 * thousands),
    ]
    return stages[notes.layers - 1 :]
