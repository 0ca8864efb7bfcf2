"""A shape's symmetries, and the one board that stands for all the images of a board."""

from functools import lru_cache

import numpy as np

from symfold.boards.model import lattice
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape

MAX_CELLS_TO_SLIDE = 400  # a larger wrapped grid has too many translations to list


@lru_cache(maxsize=128)
def symmetries(shape: Shape) -> Ints:
    """One row per symmetry, the identity first: `values[row]` is an image of `values`.

    A grid has the rotations and mirrors that fit it, and translations too if it wraps and is
    small. A graph has the identity alone.
    """
    identity = np.arange(shape.size)
    if shape.kind == "graph":
        return identity[None]
    found = {identity.tobytes(): identity}
    for matrix in lattice.point_group(shape.kind):
        if shape.wrap and not _keeps_wrapping(shape, matrix):
            continue
        turned = shape.places @ matrix
        if shape.wrap and shape.size <= MAX_CELLS_TO_SLIDE:
            shifts = shape.places - turned[0]
        else:
            shifts = (shape.places.min(axis=0) - turned.min(axis=0))[None]
        for shift in shifts:
            image = shape.cells_at(turned + shift)
            if np.array_equal(np.sort(image), identity):
                found.setdefault(image.tobytes(), image)
    return np.array(list(found.values()))


def _keeps_wrapping(shape: Shape, matrix: Ints) -> bool:
    """Whether points that are one cell stay one cell. A wrapped hexagon has no mirrors."""
    grid = shape.kind, shape.height, shape.width
    points = np.concatenate([lattice.places(*grid) + step for step in lattice.STEPS[shape.kind]])
    before = points @ matrix
    after = lattice.wrapped(*grid, points) @ matrix
    return np.array_equal(lattice.wrapped(*grid, before), lattice.wrapped(*grid, after))


def images(board: Board) -> list[Board]:
    """The board under each symmetry of its shape."""
    return [Board(board.shape, values) for values in board.values[symmetries(board.shape)]]


def canonical(board: Board) -> Board:
    """The image of `board`, under its shape's symmetries, that is least in reading order."""
    if board.values.min() == board.values.max():
        return board
    candidates = board.values[symmetries(board.shape)].astype(">u4")  # bytes sort as numbers do
    return Board(board.shape, min(candidates, key=lambda values: values.tobytes()))
