"""Ideal patterns, cut to a shape and repaired: valid boards that need no search."""

from collections import deque
from collections.abc import Container, Sequence

import numpy as np

from symfold.boards.model import lattice
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape

# With d neighbours, (row + multiplier * column) mod (d + 1) puts a cell and its neighbours in
# d + 1 different cosets. One value per coset then wastes no edge of the infinite grid.
_MULTIPLIER = {"hex": 2, "triangle": 2, "square": 2, "king": 3}


def cosets(shape: Shape, offset: int = 0) -> Ints:
    """Each cell's coset. On a hexagon the centre's is minus `offset`."""
    row, column = (shape.places - shape.places.max(axis=0) // 2).T
    numbers: Ints = (row + _MULTIPLIER[shape.kind] * column - offset) % coset_count(shape)
    return numbers


def coset_count(shape: Shape) -> int:
    return len(lattice.STEPS[shape.kind]) + 1


def repaired(shape: Shape, values: Sequence[int] | Ints, fixed: Container[int] = ()) -> Board:
    """A valid board near `values`: lower each cell that lacks support, then raise what can rise.

    The `fixed` cells are not raised.
    """
    cells: list[int] = np.clip(values, 1, shape.top_value).tolist()
    neighbours = shape.neighbours
    top = shape.top_value
    worth = shape.weights or range(top)

    def supported(cell: int) -> int:
        seen = {cells[other] for other in neighbours[cell]}
        value = 1
        while value in seen and value < top:
            value += 1
        return value

    waiting = deque(range(shape.size))
    while waiting:  # values only fall, so this ends
        cell = waiting.popleft()
        if (most := supported(cell)) < cells[cell]:
            cells[cell] = most
            waiting.extend(neighbours[cell])
    waiting = deque(range(shape.size))
    while waiting:  # the score only rises, so this ends
        cell = waiting.popleft()
        old = cells[cell]
        new = supported(cell)
        if worth[new - 1] > worth[old - 1] and cell not in fixed:
            cells[cell] = new
            if all(cells[other] <= supported(other) for other in neighbours[cell]):
                waiting.extend(neighbours[cell])
            else:
                cells[cell] = old
    return Board(shape, cells)


def first_board(shape: Shape, rng: np.random.Generator) -> Board:
    """A valid board at once: a random ideal pattern on a grid, a greedy filling on a graph."""
    if shape.kind == "graph":
        best_connected_first = np.argsort(-shape.degrees, kind="stable").tolist()
        return filled_greedily(shape, [0] * shape.size, best_connected_first)
    value_of_coset = rng.permutation(coset_count(shape)) + 1
    return repaired(shape, value_of_coset[cosets(shape)])


def filled_greedily(shape: Shape, values: Sequence[int], open_cells: Sequence[int]) -> Board:
    """Each open cell, which holds 0, takes in turn the least value that no neighbour has yet."""
    filled = list(values)
    top = shape.top_value
    for cell in open_cells:
        seen = {filled[other] for other in shape.neighbours[cell]}
        filled[cell] = next((k for k in range(1, top) if k not in seen), top)
    return Board(shape, filled)
