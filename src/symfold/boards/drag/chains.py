"""The cells that hold 5, 6 or 7.

Each has a 1, 2, 3 and 4 beside it, which leaves at most two neighbours of its own kind. So they
form chains and loops, and nothing else depends on which of the three values they hold. The run
5 7 6 5 7 6 ... uses every edge of a chain, and of a loop whose length is a multiple of 3. Any
other loop must waste an edge, and wastes just one.
"""

from collections.abc import Iterator

import numpy as np

from symfold.boards.drag.layout import CHAIN
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape


def with_chain_values(shape: Shape, values: Ints) -> Board:
    """The board whose chains and loops lie where `values` is 5 or more, at their best values."""
    filled = values.tolist()
    for cells, closed in _chains(shape, values):
        for cell, value in zip(cells, _run(len(cells), closed), strict=True):
            filled[cell] = value
    return Board(shape, filled)


def _run(length: int, closed: bool) -> list[int]:
    thirds, rest = divmod(length, 3)
    if rest:
        return [5, 7, 6] * thirds + [5, 6][:rest]
    return [5, 7, 6] * thirds if closed else [6, *_run(length - 1, closed)]


def _chains(shape: Shape, values: Ints) -> Iterator[tuple[list[int], bool]]:
    """Each chain from its first end in reading order, then each loop from its first cell."""
    member = values >= CHAIN
    links: dict[int, list[int]] = {cell: [] for cell in np.flatnonzero(member).tolist()}
    for first, second in shape.edges[member[shape.edges].all(axis=1)].tolist():
        links[first].append(second)
        links[second].append(first)
    for start in sorted(links, key=lambda cell: len(links[cell]) == 2):
        if start in links:
            closed, cells, ahead = len(links[start]) == 2, [], [start]
            while ahead:
                cells.append(ahead[0])
                ahead = [cell for cell in links.pop(ahead[0]) if cell in links]
            yield cells, closed
