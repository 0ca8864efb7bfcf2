"""The stages that make a valid board worse: choosing a root, shuffling, and reducing."""

from collections.abc import Iterable

import numpy as np

from symfold.boards.drag.arguments import checked_cell, checked_cells, loaded, require_draggable
from symfold.boards.drag.chains import changed_to, with_chain_values
from symfold.boards.drag.layout import CHAIN, require_hexagon
from symfold.boards.drag.refill import best_values, neighbour_table
from symfold.boards.drag.techniques import PLAIN, Technique
from symfold.boards.model import lattice, structure
from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.marks import Marks
from symfold.text.errors import InputError

MAX_UNKNOWN = 19


def roots(board: Board, technique: Technique = PLAIN) -> list[int]:
    """The cells from which a technique reduces a board.

    Args:
        board: A valid board.
        technique: Its `depth`, `highest_root` and `near_penalty` choose the roots.

    Returns:
        The cells, as `Board.values` numbers them, in the order of the spiral.

    Raises:
        InputError: The board is invalid, or is not a plain hexagon of order 100 or less.
    """
    cells: list[int] = loaded(board, technique).roots().tolist()
    return cells


def stirred(board: Board, technique: Technique = PLAIN, seed: int = 0) -> Board:
    """The board after random exchanges around every cell that wastes an edge.

    Args:
        board: A valid board.
        technique: Its `stirs` is the number of exchanges to try at each. With 0, nothing changes.
        seed: The seed of the random choices.

    Returns:
        A valid board that scores no less.

    Raises:
        InputError: As for `roots`.
    """
    grid = loaded(board, technique, seed)
    grid.stir()
    return changed_to(board, grid.values)


def shuffled(board: Board, root: int, technique: Technique = PLAIN, seed: int = 0) -> Board:
    """The board after random exchanges within three steps of the root.

    Args:
        board: A valid board.
        root: The cell around which to shuffle.
        technique: Its `shuffles` is the number of exchanges to try. With 0, nothing changes.
        seed: The seed of the random choices.

    Returns:
        A valid board that scores no less.

    Raises:
        InputError: As for `roots`, or the board has no such cell.
    """
    grid = loaded(board, technique, seed)
    grid.shuffle(checked_cell(board, root))
    return changed_to(board, grid.values)


def reduced(board: Board, root: int | Iterable[int], technique: Technique = PLAIN) -> Board:
    """The board with the root, and every cell that depends on it directly or not, set to 1.

    Args:
        board: A valid board.
        root: A cell, or several to be taken away together.
        technique: Its `sole` says what depends on a cell. By default these are the cells that
            `board draw --cell` shows.

    Returns:
        A valid board in which no other cell has changed.

    Raises:
        InputError: As for `shuffled`.
    """
    require_draggable(board)
    cells = checked_cells(board, root)
    if technique.sole:
        cells += structure.dependents(board, *cells)
    else:
        cells = _uphill(board, cells)
    values = board.values.copy()
    values[cells] = 1
    return Board(board.shape, values)


def cleared(board: Board, root: int | Iterable[int], radius: int = 1) -> Marks:
    """The reduction that Dobrichev found hardly works: cells become unknown, in place of 1.

    Args:
        board: A valid board.
        root: A cell, or several.
        radius: The cells within this many steps of a root are cleared with it.

    Returns:
        A partial board, for `refilled` or `symfold.complete`.

    Raises:
        InputError: As for `shuffled`, or the radius is negative.
    """
    require_draggable(board)
    if radius < 0:
        raise InputError(f"a radius must be 0 or more, not {radius}")
    places = board.shape.places
    allowed: list[frozenset[int] | None] = [frozenset([value]) for value in board.values.tolist()]
    for centre in checked_cells(board, root):
        for cell in np.flatnonzero(lattice.hex_distance(places - places[centre]) <= radius):
            allowed[cell] = None
    return Marks(board.shape, tuple(allowed))


def refilled(marks: Marks, seed: int = 0) -> Board:
    """The board whose unknown cells get the values of least penalty, by exhaustive search.

    Args:
        marks: What `cleared` returned, with at most 19 unknown cells.
        seed: Decides among equally good values.

    Returns:
        A valid board. Its chains are renumbered, as by `filled_chains`.

    Raises:
        InputError: There are too many unknown cells or other kinds of marks, or no values fit.
    """
    shape = marks.shape
    require_hexagon(shape)
    if marks.outside or any(each is not None and len(each) != 1 for each in marks.allowed):
        raise InputError("each cell must be known or unknown; `complete` takes other marks")
    unknown = np.flatnonzero([each is None for each in marks.allowed])
    if len(unknown) > MAX_UNKNOWN:
        limit = f"the limit is {MAX_UNKNOWN}, and `complete` takes more"
        raise InputError(f"{len(unknown)} cells are unknown; {limit}")
    known = np.clip([min(each or [1]) for each in marks.allowed], 1, CHAIN)
    rng = np.random.default_rng(seed)
    values = best_values(known, neighbour_table(shape), unknown, rng)
    if values is None or not is_valid(board := with_chain_values(shape, values)):
        raise InputError("no values of the unknown cells make the board valid")
    return board


def reduced_or_refilled(board: Board, root: int, technique: Technique, seed: int) -> Board:
    if technique.clear is None:
        return reduced(board, root, technique)
    return refilled(cleared(board, root, technique.clear), seed)


def _uphill(board: Board, cells: list[int]) -> list[int]:
    """The cells, and all that can be reached from them by steps to higher values."""
    values = board.values
    reached = list(cells)
    for cell in reached:
        for other in board.shape.neighbours[cell]:
            if values[other] > values[cell] and other not in reached:
                reached.append(other)
    return reached
