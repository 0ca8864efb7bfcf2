"""Walks, in which each cycle begins where the last one ended."""

from typing import NamedTuple

import numpy as np

from symfold.boards.drag.grid import Grid, draw_seed
from symfold.boards.drag.lattices import Widths, banned_like
from symfold.boards.drag.techniques import WALK
from symfold.boards.model import lattice
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape

_INNER_WEIGHT = 5
_WINDOW_RADII = (3, 4, 6, 8, 10)
_WINDOW_WORK = 20_000  # per step of radius


class Walked(NamedTuple):
    last: Board  # where the walk ended
    best: Board  # the stored form of the best that it met
    cycles: int


def walked(
    board: Board, work: int, hot: float, cold: float, rng: np.random.Generator, widths: Widths
) -> Walked:
    """Walk over the whole board, keeping the values to their lattice beyond the widths."""
    grid = Grid(board, WALK, draw_seed(rng))
    grid.ban(banned_like(board, widths))
    best = grid.walk(_walk_area(board.shape), work, hot, cold)
    last = grid.board
    grid.load(best)
    return Walked(last, grid.stored_form(), grid.cycles)


def windowed(
    board: Board, work: int, hot: float, cold: float, rng: np.random.Generator, widths: Widths
) -> Walked:
    """Walk around one wasted edge at a time, so that a gain here is not lost to heat elsewhere."""
    grid = Grid(board, WALK, draw_seed(rng))
    grid.ban(banned_like(board, widths))
    places = board.shape.places
    while work > 0 and (wasteful := grid.wasteful()).size:
        radius = int(rng.choice(_WINDOW_RADII))
        window = lattice.hex_distance(places - places[rng.choice(wasteful)]) <= radius
        share = min(work, radius * _WINDOW_WORK)
        grid.load(grid.walk(np.flatnonzero(window), share, hot, cold))
        work -= share
    return Walked(grid.board, grid.stored_form(), grid.cycles)


def _walk_area(shape: Shape) -> Ints:
    """Every cell, and the inner ones several times.

    A wasted edge inside is where a stripe changes its coset. It takes many cycles to carry it to
    the border, whereas most waste at the border is there to stay.
    """
    return np.repeat(np.arange(shape.size), np.where(shape.rings > 2, _INNER_WEIGHT, 1))
