"""Many cycles on one board: a sweep of its roots, a walk, or walks in small windows."""

import numpy as np

from symfold.boards.drag.grid import Found, Grid
from symfold.boards.drag.layout import BACKWARD, FORWARD
from symfold.boards.drag.techniques import WALK, Technique
from symfold.boards.model import lattice
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints

_MAX_BETTER = 3  # from one source, so that a batch does not fill up with one board's kin
_MAX_SWEEP_WORK = 10_000_000  # keeps a task short on the largest boards
_WINDOW_RADII = (3, 4, 5, 6)
_WINDOW_WORK = 300_000  # per step of radius


def swept(board: Board, technique: Technique, equals: int, rng: np.random.Generator) -> list[Board]:
    """Cycle from every root in both directions. Returns a few better boards and a few equal."""
    grid = Grid(board, technique, _seed(rng))
    score, better = grid.score, []
    equal: list[tuple[int, Ints]] = []
    for root in rng.permutation(grid.roots()).tolist():
        for direction in (FORWARD, BACKWARD):
            grid.cycle(root, direction)
            if grid.score > score:
                better.append((grid.score, grid.values))
            elif grid.score == score and len(equal) < equals and grid.has_changed:
                equal.append((score, grid.values))
            grid.undo(score)
        if grid.work > _MAX_SWEEP_WORK:
            break
    better.sort(key=lambda result: -result[0])
    if score > board.raw:  # filling the chains alone improved it
        better.append((score, grid.values))
    forms = []
    for score, values in better[:_MAX_BETTER] + equal:
        grid.load(Found(score, values))
        forms.append(grid.stored_form())
    return list(dict.fromkeys(forms))


def walked(
    board: Board, work: int, hot: float, cold: float, rng: np.random.Generator
) -> tuple[Board, Board]:
    """The board on which a walk ends, and the stored form of the best that it met."""
    grid = Grid(board, WALK, _seed(rng))
    best = grid.walk(np.arange(board.shape.size), work, hot, cold)
    last = grid.board
    grid.load(best)
    return last, grid.stored_form()


def windowed(board: Board, work: int, hot: float, cold: float, rng: np.random.Generator) -> Board:
    """Walk around one wasted edge at a time, so that a gain here is not lost to heat elsewhere."""
    grid, places = Grid(board, WALK, _seed(rng)), board.shape.places
    while work > 0 and (wasteful := grid.wasteful()).size:
        radius = int(rng.choice(_WINDOW_RADII))
        window = lattice.hex_distance(places - places[rng.choice(wasteful)]) <= radius
        share = min(work, radius * _WINDOW_WORK)
        best = grid.walk(np.flatnonzero(window), share, hot, cold)
        grid.load(best)
        work -= share
    return grid.stored_form()


def _seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**31))
