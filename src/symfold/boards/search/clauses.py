"""A goal as clauses. This is the one place where a restriction reaches the SAT encoding.

A fold is encoded on the whole shape, with one set of variables for the cells of a node. So every
edge keeps its own penalty, and the costs mean what they do with no fold.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks
from symfold.boards.search.goal import Goal

if TYPE_CHECKING:
    from symfold.boards.sat.encoding import Allowed, Encoding


def depths(goal: Goal) -> list[int | None]:
    """The numbers of layers to encode in turn. Cores of the first few are far cheaper to find.

    The last tells whole boards. Under a restriction it is all the layers, since filling the upper
    ones greedily would not keep to it.
    """
    if goal.shape.weights is not None:
        return [None]
    top = goal.whole.top_value
    if goal.is_restricted:
        return [*range(1, min(4, top, (goal.layers or top) + 1)), top]
    return [*range(1, min(4, goal.layers or top)), goal.layers]


def choices_of(goal: Goal) -> list[Sequence[int]]:
    """The values that each cell of the goal's shape may hold."""
    return (goal.marks or Marks(goal.shape, (None,) * goal.shape.size)).choices


def encoded(
    goal: Goal,
    layers: int | None,
    allowed: "Allowed | None" = None,
    ruled: Iterable[int] | None = None,
) -> "Encoding":
    """The first layers of the goal's boards.

    `allowed` stands in for its marks, by cell of `goal.shape`. `ruled` has cells of `goal.whole`.
    """
    from symfold.boards.sat.encoding import Encoding

    leaders = None
    if allowed is None and goal.is_restricted:
        allowed = choices_of(goal)
    if goal.fold and allowed:
        allowed = [allowed[node] for node in goal.fold.orbits]
        leaders = goal.fold.leaders.tolist()
    return Encoding(
        goal.whole,
        layers=layers,
        allowed=allowed,
        ruled=ruled,
        charged=goal.layers,
        leaders=leaders,
    )


def decoded(goal: Goal, encoding: "Encoding", model: Sequence[int]) -> Board:
    """The model's board, of the goal's shape."""
    return goal.folded(encoding.decode(model))
