"""Making a board fit a goal's marks, and improving one that does, by solving windows exactly."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.patterns import first_board, repaired
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import symmetries
from symfold.boards.sat.cores import CoreFinder, Model, Objective, finish
from symfold.boards.sat.encoding import Allowed, Encoding
from symfold.boards.search.clauses import choices_of, decoded, depths, encoded
from symfold.boards.search.goal import Goal

_CORE_CONFLICTS = 600
_FINISH_CONFLICTS = 4_000
_ANY_CONFLICTS = 1 << 30
_SLACK = 3  # a filling this near the bound will do, where the best is out of reach
_FIRST_CELLS = 10  # around each cell that misses its marks
_MAX_IMAGES = 12
_MAX_CHAIN_CELLS = 200


def misfits(goal: Goal, board: Board) -> list[int]:
    """The cells that hold a value which the marks do not allow."""
    if goal.marks is None:
        return []
    fits = goal.marks.table[np.arange(goal.shape.size), board.values - 1]
    return list(np.flatnonzero(~fits).tolist())


def nearest_images(goal: Goal, board: Board) -> list[Board]:
    """Some different images of the board, those that miss the fewest marks first."""
    if goal.fold or goal.marks is None:
        return [board]
    values = board.values[symmetries(goal.shape)]
    fitting = goal.marks.table[np.arange(goal.shape.size), values - 1].sum(axis=1)
    nearest = values[np.argsort(-fitting, kind="stable")[:_MAX_IMAGES]]
    return list(dict.fromkeys(Board(goal.shape, image) for image in nearest))


def first_fit(goal: Goal, guess: Board | None, seed: int) -> Board | None:
    """Any board that fits the marks, as near the guess as comes cheaply. None if there is none."""
    shape = goal.shape
    board = guess or first_board(shape, np.random.default_rng(seed))
    board = nearest_images(goal, board)[0]
    if not (centres := misfits(goal, board)):
        return board
    size = _FIRST_CELLS
    while len(centres) * size < shape.size:
        window = Window(goal, board, around(shape, centres, size))
        if found := window.any_filling():
            return _raised(goal, found)
        size *= 4
    encoding = encoded(goal, goal.whole.top_value)
    model = None
    while model is None:
        model = finish(encoding.formula, _ANY_CONFLICTS)
    return _raised(goal, decoded(goal, encoding, model)) if isinstance(model, list) else None


def around(shape: Shape, centres: Iterable[int], size: int) -> set[int]:
    """For each centre, so many of the cells nearest to it."""
    cells: set[int] = set()
    for centre in centres:
        ball = [centre]
        seen = {centre}
        for cell in ball:  # the list grows as it is read
            fresh = [other for other in shape.neighbours[cell] if other not in seen]
            ball += fresh[: size - len(ball)]
            seen.update(fresh)
        cells.update(ball)
    return cells


class Window:
    """Some cells of a valid board, which are filled again within the marks.

    The cells must include all that miss their marks.
    """

    def __init__(self, goal: Goal, board: Board, cells: Collection[int]) -> None:
        shape = goal.shape
        self._goal = goal
        self._board = board
        choices = choices_of(goal)
        allowed: list[Sequence[int]] = [(value,) for value in board.values.tolist()]
        least, chained = _chains_beside(board, cells)
        for cell in chained:
            allowed[cell] = [value for value in choices[cell] if value >= least]
        for cell in cells:
            allowed[cell] = choices[cell]
        self._allowed: Allowed = allowed
        is_ruled = np.zeros(shape.size, dtype=bool)
        is_ruled[[*chained, *cells]] = True
        is_ruled[[other for cell in cells for other in shape.neighbours[cell]]] = True
        if goal.fold:
            is_ruled = is_ruled[goal.fold.node_of]
        self._ruled: list[int] = np.flatnonzero(is_ruled).tolist()
        self.effort = 0.0

    def any_filling(self) -> Board | None:
        encoding = self._encoded(self._goal.whole.top_value)
        model = finish(encoding.formula, _FINISH_CONFLICTS)
        return self._decoded(encoding, model) if isinstance(model, list) else None

    def best_filling(self, most_effort: float) -> Board | None:
        """The best filling, or else one near the bound. None if neither is found in time."""
        goal = self._goal
        cores: list[Sequence[int]] = []
        for layers in dict.fromkeys([*depths(goal)[1:2], goal.whole.top_value]):
            encoding = self._encoded(layers)
            objective = Objective(encoding.formula, self._costs(encoding))
            objective.replay(cores)
            finder = CoreFinder(objective)
            model = finder.raise_bound(np.inf, _CORE_CONFLICTS, most_effort - self.effort)
            self.effort += finder.effort
            cores = objective.cores
        if model:
            return self._decoded(encoding, model)
        if objective.impossible or goal.shape.weights:
            return None
        objective.limit(objective.bound + _SLACK)
        answer = finish(encoding.formula, _FINISH_CONFLICTS)
        return self._decoded(encoding, answer) if isinstance(answer, list) else None

    def _encoded(self, layers: int | None) -> Encoding:
        return encoded(self._goal, layers, self._allowed, self._ruled)

    def _costs(self, encoding: Encoding) -> list[tuple[int, int]]:
        whole = self._goal.whole
        if whole.weights:
            return encoding.costs()
        ends = ((cell, other) for cell in self._ruled for other in whole.neighbours[cell])
        return [(literal, 1) for literal in dict.fromkeys(encoding.penalty(*e) for e in ends)]

    def _decoded(self, encoding: Encoding, model: Model) -> Board:
        values = self._goal.unfolded(self._board).values.copy()
        chosen = encoding.values(model)
        values[list(chosen)] = list(chosen.values())
        return self._goal.folded(Board(self._goal.whole, values))


def _chains_beside(board: Board, cells: Collection[int]) -> tuple[int, set[int]]:
    """The least of the top three values, and the cells of those that adjoin the window in a chain.

    Only each other need them. With their values fixed, a chain that the window cuts would have to
    come out in step with both its ends.
    """
    shape = board.shape
    least = int(shape.degrees.max()) - 1
    if least < 3 or shape.top_value < least + 2:
        return least, set()
    is_high = (board.values >= least).tolist()
    chained: set[int] = set()
    waiting = list(cells)
    for cell in waiting:  # the list grows as it is read
        fresh = [c for c in shape.neighbours[cell] if is_high[c] and c not in chained]
        chained.update(fresh)
        waiting += fresh
    return least, chained if len(chained) <= _MAX_CHAIN_CELLS else set()


def _raised(goal: Goal, board: Board) -> Board:
    """A solver that is asked for any board leaves many cells lower than they could be."""
    allowed = goal.marks.allowed if goal.marks else ()
    marked = {cell for cell, values in enumerate(allowed) if values is not None}
    raised = repaired(board.shape, board.values, fixed=marked)
    return raised if goal.score(raised) > goal.score(board) else board
