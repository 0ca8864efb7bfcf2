"""The stages of one cycle, each from a valid board to a valid board."""

from collections.abc import Iterator

from symfold.boards.drag.chains import with_chain_values
from symfold.boards.drag.grid import Grid, from_spiral, least_image
from symfold.boards.drag.layout import (
    BACKWARD,
    FORWARD,
    MAX_PASSES,
    NEITHER,
    require_hexagon,
)
from symfold.boards.drag.techniques import PLAIN, Technique
from symfold.boards.model.board import Board
from symfold.boards.model.check import violations
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError


def roots(board: Board, technique: Technique = PLAIN) -> list[int]:
    """The cells from which the technique reduces this board, along the spiral."""
    cells: list[int] = _loaded(board, technique).roots().tolist()
    return cells


def reduced(board: Board, root: int, technique: Technique = PLAIN, seed: int = 0) -> Board:
    """The board with the root, and every cell that depends on it, set to 1."""
    grid = _loaded(board, technique, seed)
    grid.reduce(_cell(board, root))
    return grid.board


def dragged(board: Board, *, forward: bool = True) -> Board:
    """The board after one pass, which never lowers the score.

    A forward pass drags small values outwards and anticlockwise, a backward pass the other way.
    """
    grid = _loaded(board)
    grid.drag(FORWARD if forward else BACKWARD)
    return grid.board


def joined(board: Board) -> Board:
    """The board with lone 5s joined to chains where an exchange can, and every chain filled."""
    grid, score = _loaded(board), -1
    while grid.score > score:
        score = grid.score
        grid.drag(NEITHER)
    return grid.board


def morphs(board: Board) -> list[Board]:
    """The boards met by alternate passes until one repeats, starting in each direction.

    Each is the least of its 12 images along the spiral. The best come first, least first.
    """
    found = sorted(set(_morphs(_loaded(board))))
    return [_from_image(board.shape, image) for _, image in found]


def stored_form(board: Board) -> Board:
    """The first of the board's morphs. It is the same for all 12 images, and scores no less."""
    return least_morph(_loaded(board))


def cycle(board: Board, root: int, technique: Technique = PLAIN, seed: int = 0) -> list[Board]:
    """The stored forms after a reduction and dragging, first forward and first backward.

    Either may score less than the board did.
    """
    results = []
    for direction in (FORWARD, BACKWARD):
        grid = _loaded(board, technique, seed)
        grid.cycle(_cell(board, root), direction)
        results.append(least_morph(grid))
    return results


def least_morph(grid: Grid) -> Board:
    """The stored form of the grid's board. The grid is left holding some other morph."""
    return _from_image(grid.shape, min(_morphs(grid))[1])


def _morphs(grid: Grid) -> Iterator[tuple[int, bytes]]:
    """(minus the score, least image) of each morph."""
    shape, score = grid.shape, grid.score
    source = least_image(shape, grid.values)
    yield -score, source
    for direction in (FORWARD, BACKWARD):
        grid.load(from_spiral(shape, source), score)
        met = set()
        for _ in range(MAX_PASSES):
            grid.drag(direction)
            direction = -direction
            image = least_image(shape, grid.values)
            if (direction, image) in met:
                break
            met.add((direction, image))
            yield -grid.score, image


def _from_image(shape: Shape, image: bytes) -> Board:
    return with_chain_values(shape, from_spiral(shape, image))


def _loaded(board: Board, technique: Technique = PLAIN, seed: int = 0) -> Grid:
    require_hexagon(board.shape)
    if bad := violations(board):
        raise InputError(f"only a valid board can be dragged; {len(bad)} cells break the rule")
    return Grid(board, technique, seed)


def _cell(board: Board, root: int) -> int:
    if not 0 <= root < board.shape.size:
        last = board.shape.size - 1
        raise InputError(f"the cells of {board.shape.name} run from 0 to {last}, not to {root}")
    return root
