"""All the optimal boards of a shape: counted, and listed up to symmetry. Run these in a worker."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from symfold.boards.diagrams.ordering import Ordering, ordering_of
from symfold.boards.diagrams.prices import score_prices
from symfold.boards.model.board import Board
from symfold.boards.model.check import verified
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import canonical, symmetries

if TYPE_CHECKING:
    from symfold.boards.diagrams.refinement import Diagram
    from symfold.boards.sat.encoding import Encoding

_SAMPLE_CONFLICTS = 100_000


@dataclass(frozen=True)
class Census:
    """The optimal boards of a shape.

    Attributes:
        count: Their number.
        count_up_to_symmetry: The number of classes of images. A graph is given no symmetry, so
            its two counts agree.
        boards: The canonical board of as many classes as were asked for.
    """

    count: int
    count_up_to_symmetry: int
    boards: tuple[Board, ...]

    def to_dict(self) -> dict[str, int]:
        """The fields that `board prove --count --json` adds."""
        return {"count": self.count, "count_up_to_symmetry": self.count_up_to_symmetry}


def take_census(shape: Shape, optimum: int, listed: int) -> Census:
    if (ordering := ordering_of(shape)) is None:
        tally = dict[Board, int]()
        for board in map(canonical, _by_models(shape, optimum)):
            tally[board] = tally.get(board, 0) + 1
        return Census(sum(tally.values()), len(tally), tuple(tally)[:listed])
    from symfold.boards.prove.counting import count_classes, count_paths

    diagram = _diagram(shape, ordering, optimum)
    classes = count_classes(
        diagram, np.argsort(ordering.cells)[symmetries(shape)[:, ordering.cells]]
    )
    boards = distinct(_by_paths(shape, ordering, diagram), canonical, min(listed, classes))
    return Census(count_paths(diagram), classes, boards)


def optimal_boards(shape: Shape, optimum: int) -> Iterator[Board]:
    if (ordering := ordering_of(shape)) is None:
        yield from _by_models(shape, optimum)
    else:
        yield from _by_paths(shape, ordering, _diagram(shape, ordering, optimum))


def sampled_boards(shape: Shape, optimum: int, most: int, seed: int) -> Iterator[Board]:
    """Varied optimal boards, for as long as they come easily."""
    from pysat.solvers import Solver

    from symfold.boards.prove.evidence import scoring_at_least
    from symfold.boards.sat.cores import SOLVER

    encoding, rng = scoring_at_least(shape, optimum), np.random.default_rng(seed)
    with Solver(name=SOLVER, bootstrap_with=encoding.formula.clauses) as solver:
        for _ in range(most):
            values = rng.integers(1, shape.top_value + 1, shape.size).tolist()
            solver.set_phases([encoding.holds(*pair) for pair in enumerate(values)])
            left = _SAMPLE_CONFLICTS - solver.accum_stats()["conflicts"]
            solver.conf_budget(max(left, 1))
            if not solver.solve_limited():
                return
            board = encoding.decode(solver.get_model())
            yield board
            solver.add_clause(_any_other(encoding, board))


def distinct(
    boards: Iterable[Board], representative: Callable[[Board], Board], most: int
) -> tuple[Board, ...]:
    """The first `most` different representatives."""
    found: dict[Board, None] = {}
    for board in boards if most else ():
        found[representative(board)] = None
        if len(found) == most:
            break
    return tuple(map(verified, found))


def _diagram(shape: Shape, ordering: Ordering, optimum: int) -> "Diagram":
    from symfold.boards.diagrams.meter import Meter
    from symfold.boards.diagrams.whole import best_boards

    prices = score_prices(shape)
    budgets = [prices.budget(optimum)]
    (diagram,) = best_boards(ordering, prices, budgets, Meter(), every_image=True)
    if diagram is None:
        raise AssertionError(f"no board of {shape.title} has its optimal score")
    return diagram


def _by_paths(shape: Shape, ordering: Ordering, diagram: "Diagram") -> Iterator[Board]:
    from symfold.boards.diagrams.refinement import paths

    turns = np.argsort(ordering.cells)
    return (Board(shape, np.array(values)[turns]) for values in paths(diagram))


def _by_models(shape: Shape, optimum: int) -> Iterator[Board]:
    """One by one, for a shape that is too wide for a diagram."""
    from pysat.solvers import Solver

    from symfold.boards.prove.evidence import scoring_at_least

    encoding = scoring_at_least(shape, optimum)
    with Solver(name="cadical195", bootstrap_with=encoding.formula.clauses) as solver:
        while solver.solve():
            board = verified(encoding.decode(solver.get_model()))
            yield board
            solver.add_clause(_any_other(encoding, board))


def _any_other(encoding: "Encoding", board: Board) -> list[int]:
    return [-encoding.holds(cell, value) for cell, value in enumerate(board.values.tolist())]
