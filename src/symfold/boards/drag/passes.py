"""The stages that let a valid board grow back, from one pass to its stored form."""

from symfold.boards.drag.arguments import loaded, require_draggable
from symfold.boards.drag.chains import with_chain_values
from symfold.boards.drag.grid import Grid
from symfold.boards.drag.layout import BACKWARD, FORWARD
from symfold.boards.drag.techniques import PLAIN, Technique
from symfold.boards.model.board import Board
from symfold.text.errors import InputError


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


def ready_to_settle(board: Board, technique: Technique, seed: int, source: Board | None) -> Grid:
    if not technique.local:
        return loaded(board, technique, seed)
    require_draggable(board)
    if source is None or source.shape != board.shape:
        raise InputError("local passes need `source`, the same board before its reduction")
    grid = loaded(source, technique, seed)
    grid.change_to(board.values)
    return grid


def direction_of(forward: bool) -> int:
    return FORWARD if forward else BACKWARD
