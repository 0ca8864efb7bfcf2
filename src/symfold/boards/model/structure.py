"""What a board is made of: its penalty by layer and by ring, its chains, and what rests on what."""

from collections import Counter
from typing import Literal, NamedTuple

import numpy as np

from symfold.boards.model import lattice
from symfold.boards.model.board import Board
from symfold.boards.model.penalty import penalty_edges
from symfold.boards.model.shape import Shape


class Chain(NamedTuple):
    """Adjoining cells of the top three values. Only on an invalid board can they be a tangle."""

    kind: Literal["chain", "loop", "tangle"]
    cells: tuple[int, ...]  # in order along a chain or loop


def penalty_by_layer(board: Board) -> dict[int, int]:
    """The penalty edges of each value on the board. An edge counts for its lower end."""
    counts = Counter(board.values[penalty_edges(board)].min(axis=1).tolist())
    return {layer: counts[layer] for layer in np.unique(board.values).tolist()}


def penalty_by_ring(board: Board) -> dict[int, int]:
    """The penalty edges of each ring, the border being 1. An edge counts for its outer end."""
    rings = board.shape.rings
    counts = Counter(rings[penalty_edges(board)].min(axis=1).tolist())
    return {ring: counts[ring] for ring in range(1, int(rings.max()) + 1)}


def least_chain_value(shape: Shape) -> int:
    """5 on a hexagon, 3 on a square grid.

    With d neighbours at most, a cell of d-1 or more spends d-2 of them on values below d-1. So at
    most two of its neighbours are as high, and such cells form chains and loops.
    """
    most_neighbours = len(lattice.STEPS.get(shape.kind, ())) or int(shape.degrees.max())
    return max(most_neighbours - 1, 1)


def chains(board: Board) -> list[Chain]:
    """The chains and loops, longest first. A lone high cell is a chain of one."""
    is_high = board.values >= least_chain_value(board.shape)
    links: dict[int, list[int]] = {cell: [] for cell in np.flatnonzero(is_high).tolist()}
    for first, second in board.shape.edges[is_high[board.shape.edges].all(axis=1)].tolist():
        links[first].append(second)
        links[second].append(first)
    found: list[Chain] = []
    seen: set[int] = set()
    for start in sorted(links, key=lambda cell: len(links[cell]) > 1):  # a chain from its end
        if start not in seen:
            cells = _walk(links, start, seen)
            degrees = {len(links[cell]) for cell in cells}
            if max(degrees) > 2:
                found.append(Chain("tangle", cells))
            else:
                found.append(Chain("loop" if degrees == {2} else "chain", cells))
    return sorted(found, key=lambda chain: -len(chain.cells))


def best_run(length: int, closed: bool, least: int = 5) -> list[int]:
    """The best values along a chain, or along a loop if `closed`. They start from `least`.

    On a hexagon the run 5 7 6 5 7 6 ... uses every edge of a chain, and of a loop whose length is a
    multiple of 3. Any other loop must waste an edge, and wastes just one.
    """
    thirds, rest = divmod(length, 3)
    if rest or closed:
        return [least, least + 2, least + 1] * thirds + [least, least + 1][:rest]
    return [least + 1, *best_run(length - 1, closed, least)]


def with_best_chains(board: Board, chosen: list[Chain] | None = None) -> Board:
    """The board with the `chosen` chains and loops, by default all, at their best values.

    The shape must have no cap.
    """
    if chosen is None:
        chosen = chains(board)
    least = least_chain_value(board.shape)
    cells: list[int] = []
    runs: list[int] = []
    for chain in chosen:
        cells += chain.cells
        runs += best_run(len(chain.cells), chain.kind == "loop", least)
    values = board.values.copy()
    values[cells] = runs
    return Board(board.shape, values)


def supports(board: Board, cell: int) -> list[int]:
    """The neighbours that hold a lower value."""
    return [c for c in board.shape.neighbours[cell] if board.values[c] < board.values[cell]]


def dependents(board: Board, *cells: int) -> list[int]:
    """The cells that lose a value they need, directly or not, if these cells are taken away."""
    values = board.values.tolist()
    neighbours = board.shape.neighbours
    lost = set(cells)
    waiting = list(cells)
    while waiting:
        gone = waiting.pop()
        value = values[gone]
        for above in neighbours[gone]:
            if values[above] <= value or above in lost:
                continue
            for other in neighbours[above]:
                if values[other] == value and other not in lost:
                    break  # it has another support
            else:
                lost.add(above)
                waiting.append(above)
    return sorted(lost.difference(cells))


def _walk(links: dict[int, list[int]], start: int, seen: set[int]) -> tuple[int, ...]:
    cells = []
    waiting = [start]
    while waiting:
        cell = waiting.pop()
        if cell not in seen:
            seen.add(cell)
            cells.append(cell)
            waiting += reversed(links[cell])
    return tuple(cells)
