"""Which searches a method's name stands for, on which shapes."""

from collections.abc import Sequence

from symfold.boards.shape import Shape
from symfold.boards.solve.hunt import Lineup, Arm
from symfold.boards.sat.family_search import FamilySearch

METHODS = ("auto", "sat", "drag", "anneal")


def lineup_of(method: str, shapes: Sequence[Shape], batch: int | None) -> Lineup:
    return lambda shape, notebook, rng: [Arm(FamilySearch(shape, notebook, rng))]
