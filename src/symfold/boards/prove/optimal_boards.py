"""The boards of a goal that reach a score which none beats. Run these in a worker."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from symfold.boards.diagrams.ordering import ordering_of
from symfold.boards.model.board import Board
from symfold.boards.model.check import verified
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.boards.search.clauses import decoded
from symfold.boards.search.goal import Goal

if TYPE_CHECKING:
    from symfold.boards.diagrams.refinement import Diagram
    from symfold.boards.sat.encoding import Encoding

_SAMPLE_CONFLICTS = 100_000


def is_narrow(goal: Goal) -> bool:
    """Whether a diagram can hold its boards."""
    return ordering_of(goal.shape) is not None


def diagram_of(goal: Goal, optimum: int) -> "tuple[Ints, Diagram | None]":
    """The cells in their turns, and the boards, if there are any. The goal must be narrow."""
    from symfold.boards.diagrams.meter import Meter
    from symfold.boards.diagrams.whole import best_boards

    ordering = ordering_of(goal.shape)
    assert ordering
    prices = goal.prices()
    budget = prices.budget(optimum)
    if budget < 0:
        return ordering.cells, None
    if goal.marks:
        prices = replace(prices, regrets=prices.regrets + (budget + 1) * ~goal.marks.table)
    if goal.is_restricted:  # the symmetries of the shape need not keep the restriction
        ordering = replace(ordering, images_ahead=(0,) * goal.shape.size)
    (diagram,) = best_boards(ordering, prices, [budget], Meter(), every_image=True)
    return ordering.cells, diagram


def optimal_boards(goal: Goal, optimum: int) -> Iterator[Board]:
    """Each of them, unfolded."""
    if is_narrow(goal):
        yield from by_paths(goal, *diagram_of(goal, optimum))
    else:
        yield from by_models(goal, optimum)


def by_paths(goal: Goal, cells: Ints, diagram: "Diagram | None") -> Iterator[Board]:
    from symfold.boards.diagrams.refinement import paths

    turns = np.argsort(cells)
    for values in paths(diagram) if diagram else ():
        yield goal.unfolded(Board(goal.shape, np.array(values)[turns]))


def by_models(
    goal: Goal, optimum: int, maps: Iterable[Sequence[tuple[int, int]]] = ()
) -> Iterator[Board]:
    """One by one, by a SAT solver, less those that have a smaller image under one of the `maps`.

    A map is given by the cells that it moves, in order, each with its image.
    """
    from pysat.solvers import Solver

    from symfold.boards.prove.evidence import scoring_at_least

    encoding = scoring_at_least(goal, optimum)
    for pairs in maps:
        _no_greater_than_image(encoding, pairs)
    with Solver(name="cadical195", bootstrap_with=encoding.formula.clauses) as solver:
        while solver.solve():
            board = verified(goal.unfolded(decoded(goal, encoding, solver.get_model())))
            yield board
            solver.add_clause(_any_other(encoding, board))


def sampled_boards(shape: Shape, optimum: int, most: int, seed: int) -> Iterator[Board]:
    """Varied optimal boards, for as long as they come easily."""
    from pysat.solvers import Solver

    from symfold.boards.prove.evidence import scoring_at_least
    from symfold.boards.sat.cores import SOLVER

    encoding, rng = scoring_at_least(Goal(shape), optimum), np.random.default_rng(seed)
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


def _no_greater_than_image(encoding: "Encoding", pairs: Sequence[tuple[int, int]]) -> None:
    """The lex-leader clauses of Crawford, Ginsberg, Luks and Roy, which the least image meets."""
    from symfold.boards.sat.formula import TRUE

    formula = encoding.formula
    is_tied = TRUE  # all the earlier cells hold what their images do
    for cell, image in pairs:
        is_still_tied = formula.variable()
        highest = min(len(encoding.shape.neighbours[cell]) + 1, encoding.layers)
        for value in range(1, highest + 1):
            theirs = encoding.holds(image, value)
            no_higher = (encoding.holds(cell, lower) for lower in range(1, value + 1))
            formula.add(-is_tied, -theirs, *no_higher)
            formula.add(-is_tied, -theirs, -encoding.holds(cell, value), is_still_tied)
        is_tied = is_still_tied


def _any_other(encoding: "Encoding", board: Board) -> list[int]:
    return [-encoding.holds(cell, value) for cell, value in enumerate(board.values.tolist())]
