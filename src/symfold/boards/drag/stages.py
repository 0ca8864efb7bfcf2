"""The stages of one cycle. Each takes a valid board of a plain hexagon."""

from collections.abc import Iterable
from functools import lru_cache
from numbers import Integral

import numpy as np

from symfold.boards.drag import refill
from symfold.boards.drag.chains import changed_to, with_chain_values
from symfold.boards.drag.grid import Grid
from symfold.boards.drag.layout import BACKWARD, CHAIN, FORWARD, require_hexagon
from symfold.boards.drag.techniques import PLAIN, Technique
from symfold.boards.model import lattice, structure
from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid, violations
from symfold.boards.model.marks import Marks
from symfold.text.errors import InputError

MAX_UNKNOWN = 19
_is_valid = lru_cache(maxsize=1)(is_valid)  # one board is reduced from many roots in a row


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
    grid.shuffle(_cell(board, root))
    return changed_to(board, grid.values)


def reduced(
    board: Board, root: int | Iterable[int], technique: Technique = PLAIN, seed: int = 0
) -> Board:
    """The board with the root, and every cell that depends on it directly or not, set to 1.

    Args:
        board: A valid board.
        root: A cell, or several to be taken away together.
        technique: Its `sole` says what depends on a cell. By default these are the cells that
            `board draw --cell` shows.
        seed: Has no effect, since a reduction makes no random choice. See `shuffled`.

    Returns:
        A valid board in which no other cell has changed.

    Raises:
        InputError: As for `shuffled`.
    """
    require_draggable(board)
    cells = _cells(board, root)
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
    for centre in _cells(board, root):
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
    values = refill.best_values(known, refill.neighbour_table(shape), unknown, rng)
    if values is None or not is_valid(board := with_chain_values(shape, values)):
        raise InputError("no values of the unknown cells make the board valid")
    return board


def filled_chains(board: Board) -> Board:
    """The board with the canonical run 5 7 6 5 7 6 ... along every chain and loop.

    Args:
        board: A valid board.

    Returns:
        A valid board that scores no less. Only cells of 5, 6 and 7 have changed.

    Raises:
        InputError: As for `roots`.
    """
    require_draggable(board)
    return with_chain_values(board.shape, board.values)


def dragged(board: Board, *, forward: bool = True) -> Board:
    """The board after one pass of upgrades and exchanges over all its cells.

    A pass treats 5, 6 and 7 as one value, so its result has `filled_chains`.

    Args:
        board: A valid board.
        forward: Drag small values outwards and anticlockwise. Otherwise inwards and clockwise.

    Returns:
        A valid board that scores no less.

    Raises:
        InputError: As for `roots`.
    """
    grid = loaded(board)
    grid.drag(direction_of(forward))
    return grid.board


def settled(
    board: Board,
    technique: Technique = PLAIN,
    seed: int = 0,
    *,
    forward: bool = True,
    source: Board | None = None,
) -> Board:
    """The board after passes in alternate directions, until one gives a board met before.

    With the default technique, each pass is `dragged`. There are at most 64.

    Args:
        board: A valid board, usually a reduced one.
        technique: Its `scatter`, `patience` and `local` vary the passes.
        seed: The seed of the random choices, if the technique scatters.
        forward: The direction of the first pass.
        source: The board before the reduction. Local passes begin where `board` differs from it.

    Returns:
        A valid board that scores no less than `board`.

    Raises:
        InputError: As for `roots`, or the technique is local and `source` is missing.
    """
    grid = ready_to_settle(board, technique, seed, source)
    grid.settle(direction_of(forward))
    return grid.board


def joined(board: Board) -> Board:
    """The board with lone 5s and ends of chains joined to chains, wherever an exchange can.

    Args:
        board: A valid board.

    Returns:
        A valid board that scores no less. Cells that can rise have risen, and it has
        `filled_chains`.

    Raises:
        InputError: As for `roots`.
    """
    grid = loaded(board)
    grid.join()
    return grid.board


def morphs(board: Board) -> list[Board]:
    """The boards that passes make of a board, each as the least of its 12 images.

    Passes alternate until a board repeats, starting in each direction. The same is then done to
    the first of the morphs so far, until that stays first.

    Args:
        board: A valid board.

    Returns:
        The morphs, the best first. Equal scores are in lexicographic order along the spiral,
        with 5, 6 and 7 read alike.

    Raises:
        InputError: As for `roots`.
    """
    return [morph.board(board.shape) for morph in sorted(loaded(board).morphs())]


def stored_form(board: Board) -> Board:
    """The first of the board's `morphs`, which is the one that a search stores.

    Args:
        board: A valid board.

    Returns:
        A valid board that scores no less. It is the same for all 12 images of `board`, and is
        its own stored form.

    Raises:
        InputError: As for `roots`.
    """
    return loaded(board).stored_form()


def cycle(board: Board, root: int, technique: Technique = PLAIN, seed: int = 0) -> list[Board]:
    """Run `stirred`, `shuffled`, `reduced`, `settled`, `joined` and `stored_form` from one root.

    If the technique clears, `cleared` and `refilled` stand in place of `reduced`.

    Args:
        board: A valid board.
        root: The cell from which to reduce.
        technique: The settings, which each stage gets.
        seed: The seed, which each stage gets.

    Returns:
        Two boards: for a first pass forward, and for a first pass backward. Either may score
        less than `board`.

    Raises:
        InputError: As for `shuffled`.
    """
    source = stirred(board, technique, seed) if technique.stirs else board
    mixed = shuffled(source, root, technique, seed) if technique.shuffles else source
    hollow = reduced_or_refilled(mixed, root, technique, seed)
    results = []
    for first in (FORWARD, BACKWARD):  # the last three stages share one grid, which is quicker
        grid = ready_to_settle(hollow, technique, seed, source)
        grid.settle(first)
        grid.join()
        results.append(grid.stored_form())
    return results


def reduced_or_refilled(board: Board, root: int, technique: Technique, seed: int) -> Board:
    if technique.clear is None:
        return reduced(board, root, technique)
    return refilled(cleared(board, root, technique.clear), seed)


def ready_to_settle(board: Board, technique: Technique, seed: int, source: Board | None) -> Grid:
    if not technique.local:
        return loaded(board, technique, seed)
    require_draggable(board)
    if source is None or source.shape != board.shape:
        raise InputError("local passes need `source`, the same board before its reduction")
    grid = loaded(source, technique, seed)
    grid.change_to(board.values)
    return grid


def loaded(board: Board, technique: Technique = PLAIN, seed: int = 0) -> Grid:
    require_draggable(board)
    return Grid(board, technique, seed)


def direction_of(forward: bool) -> int:
    return FORWARD if forward else BACKWARD


def require_draggable(board: Board) -> None:
    if not isinstance(board, Board):
        raise InputError(f"expected a board, not {type(board).__name__}")
    require_hexagon(board.shape)
    if not _is_valid(board):
        bad = len(violations(board))
        raise InputError(f"only a valid board can be dragged; {bad} cells break the rule")


def _uphill(board: Board, cells: list[int]) -> list[int]:
    """The cells, and all that can be reached from them by steps to higher values."""
    values = board.values
    reached = list(cells)
    for cell in reached:
        for other in board.shape.neighbours[cell]:
            if values[other] > values[cell] and other not in reached:
                reached.append(other)
    return reached


def _cells(board: Board, root: int | Iterable[int]) -> list[int]:
    given = root if isinstance(root, Iterable) else [root]
    return [_cell(board, cell) for cell in given]


def _cell(board: Board, root: int) -> int:
    if not isinstance(root, Integral) or not 0 <= root < board.shape.size:
        last = board.shape.size - 1
        raise InputError(f"the cells of {board.shape.name} run from 0 to {last}, not to {root!r}")
    return int(root)
