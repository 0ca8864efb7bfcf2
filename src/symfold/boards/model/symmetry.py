"""A shape's symmetries, and the one board that stands for all the images of a board."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np

from symfold.boards.model import lattice
from symfold.boards.model.automorphisms import MAX_LISTED, Automorphisms, generated, least_row
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.marks import Marks
from symfold.boards.model.shape import Shape

MAX_CELLS_TO_SLIDE = 400  # a larger wrapped grid has too many translations to list
_MAX_NODES_UNASKED = 150  # a larger graph's group is found only for a count or a canonical board


@lru_cache(maxsize=128)
def symmetries(shape: Shape) -> Ints:
    """One row per symmetry, the identity first: `values[row]` is an image of `values`.

    A grid has the rotations and mirrors that fit it, and translations too if it wraps and is
    small. A small graph has its automorphisms if they are few, and any other the identity alone.
    """
    identity = np.arange(shape.size)
    if shape.kind == "graph":
        members = group_of(shape).members if shape.size <= _MAX_NODES_UNASKED else None
        return identity[None] if members is None else members
    found = {identity.tobytes(): identity}
    for matrix in lattice.point_group(shape.kind):
        for image in motions(shape, matrix, shifts_for(shape, matrix)):
            found.setdefault(image.tobytes(), image)
    return np.array(list(found.values()))


def shifts_for(shape: Shape, matrix: Ints) -> Ints:
    """The shifts that may bring a grid back onto itself after a rotation or a mirror."""
    turned = shape.places @ matrix
    if shape.wrap and shape.size <= MAX_CELLS_TO_SLIDE:
        return np.asarray(shape.places - turned[0])
    return np.asarray(shape.places.min(axis=0) - turned.min(axis=0))[None]


def motions(shape: Shape, matrix: Ints, shifts: Ints) -> Iterator[Ints]:
    """The symmetries of a grid that are the matrix followed by one of the shifts."""
    if shape.wrap and not _keeps_wrapping(shape, matrix):
        return
    turned = shape.places @ matrix
    for shift in shifts:
        image = shape.cells_at(turned + shift)
        if np.array_equal(np.sort(image), np.arange(shape.size)):
            yield image


def _keeps_wrapping(shape: Shape, matrix: Ints) -> bool:
    """Whether points that are one cell stay one cell. A wrapped hexagon has no mirrors."""
    grid = shape.kind, shape.height, shape.width
    points = np.concatenate([lattice.places(*grid) + step for step in lattice.STEPS[shape.kind]])
    before = points @ matrix
    after = lattice.wrapped(*grid, points) @ matrix
    return np.array_equal(lattice.wrapped(*grid, before), lattice.wrapped(*grid, after))


class GridGroup:
    """The symmetries of a grid that keep each cell's colour."""

    def __init__(self, shape: Shape, colours: Ints) -> None:
        self.members = symmetries(shape)
        if colours.any():
            self.members = self.members[(colours[self.members] == colours).all(axis=1)]

    def canonical(self, board: Board) -> Board:
        return Board(board.shape, least_row(board.values[self.members]))

    def image_count(self, board: Board) -> int:
        return len(np.unique(board.values[self.members], axis=0))


class GraphGroup:
    """The automorphisms of a graph that keep each node's colour. They may be too many to list."""

    def __init__(self, shape: Shape, colours: Ints) -> None:
        self._size = shape.size
        self.automorphisms = Automorphisms(shape, colours.tolist())

    @cached_property
    def members(self) -> Ints | None:
        """As `symmetries` gives them, or None if they are too many."""
        swaps = self.automorphisms.swaps
        if 2 ** len(swaps) > MAX_LISTED or (in_order := self.automorphisms.listed) is None:
            return None
        images = np.tile(np.arange(self._size), (len(swaps), 1))
        for image, (first, second) in zip(images, swaps, strict=True):
            image[[first, second]] = second, first
        of_twins = generated(list(images), self._size)
        if of_twins is None or len(of_twins) * len(in_order) > MAX_LISTED:
            return None
        return in_order[:, of_twins].reshape(-1, self._size)

    def canonical(self, board: Board) -> Board:
        return Board(board.shape, self.automorphisms.representative(board.values))

    def image_count(self, board: Board) -> int:
        return self.automorphisms.image_count(board.values)


Group = GridGroup | GraphGroup


@lru_cache(maxsize=128)
def group_of(shape: Shape, marks: Marks | None = None) -> Group:
    """The symmetries of the shape that keep the marks as they are."""
    colours = np.zeros(shape.size, dtype=np.int64)
    if marks:
        numbers: dict[tuple[int, ...], int] = {}
        colours[:] = [numbers.setdefault(tuple(each), len(numbers)) for each in marks.choices]
    if shape.kind == "graph":
        return GraphGroup(shape, colours)
    return GridGroup(shape, colours)


def images(board: Board) -> list[Board]:
    """The board under each of the `symmetries` of its shape."""
    return [Board(board.shape, values) for values in board.values[symmetries(board.shape)]]


def canonical(board: Board) -> Board:
    """The one image of `board` that stands for all its images under its shape's symmetries.

    It is the least in reading order. Only on a graph with thousands of automorphisms, besides those
    that swap nodes with the same neighbours, may it be another.

    Raises:
        InputError: The graph is such a one, and igraph is not installed.
    """
    if (board.values == board.values[:1]).all():
        return board
    return group_of(board.shape).canonical(board)
