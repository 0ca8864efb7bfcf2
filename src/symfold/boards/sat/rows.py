"""The clauses of `encoding` for a grid, made for all its cells at once.

A clause is a row of literals, filled up with FALSE. Each table by cell or by edge has one more
entry at its end, which the index -1 reads where a cell lacks a neighbour.
"""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from symfold.boards.model import lattice
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.boards.sat.formula import FALSE, TRUE

Bools = NDArray[np.bool_]

_OWN_TERM_DEPTH = 5
_BLOCK = 4  # the side of a block of cells


class Surroundings(NamedTuple):
    """By cell, its neighbours from the innermost, and the edges to them."""

    neighbours: Ints
    edges: Ints


@lru_cache(maxsize=32)
def surroundings(shape: Shape) -> Surroundings:
    """The grid must not wrap."""
    around = shape.cells_at(shape.places[:, None] + np.array(lattice.STEPS[shape.kind]))
    innermost_first = np.argsort(-(shape.rings[around] * shape.size + around), axis=1)
    neighbours = np.take_along_axis(around, innermost_first, axis=1)
    cells = np.arange(shape.size)[:, None]
    keys = np.minimum(cells, neighbours) * shape.size + np.maximum(cells, neighbours)
    edges = np.searchsorted(shape.edges @ (shape.size, 1), keys)
    return Surroundings(neighbours, np.where(neighbours < 0, -1, edges))


def layer_rows(
    shape: Shape, holds: Ints, penalties: Ints, is_ruled: Bools, may_be_above: Bools
) -> list[Ints]:
    """The rule and the penalties of one layer, as blocks of rows.

    `holds` has the literals by cell and layer, with this layer last, and `penalties` those by edge.
    """
    cells = np.flatnonzero(is_ruled)
    neighbours, edges = (table[cells] for table in surroundings(shape))
    no_higher = holds[cells]
    own = no_higher[:, -1]
    peers = holds[neighbours, -1]
    wasted = penalties[edges]
    needs_support = may_be_above[cells] & (no_higher != TRUE).all(axis=1)

    blocks = [np.column_stack([-own, -lower]) for lower in no_higher.T[:-1]]
    blocks.append(no_higher[~may_be_above[cells]])
    blocks.append(np.column_stack([no_higher, peers])[needs_support])

    is_peer = peers != FALSE
    is_first_end = (cells[:, None] < neighbours) | ~np.append(is_ruled, False)[neighbours]
    row, slot = np.nonzero(is_peer & is_first_end & (own != FALSE)[:, None])
    no_excuse = np.full_like(no_higher[row, :-1], FALSE)
    equal = np.column_stack([-own[row], -peers[row, slot], wasted[row, slot], no_excuse])

    # Of two neighbours in the layer, the outer one's edge is wasted unless the cell is lower. That
    # holds too if the cell is in the layer itself, since the edge then joins equal values.
    inner, outer = np.array(list(combinations(range(neighbours.shape[1]), 2))).T
    row, pair = np.nonzero(is_peer[:, inner] & is_peer[:, outer] & needs_support[:, None])
    first = (row, inner[pair])
    second = (row, outer[pair])
    doubled = np.column_stack([-peers[first], -peers[second], wasted[second], no_higher[row, :-1]])
    return [*blocks, _unsubsumed(np.concatenate([equal, doubled]))]


def _unsubsumed(rows: Ints) -> Ints:
    """Where a row has only its first two literals, the other rows with those two are needless."""
    pairs = np.sort(rows[:, :2], axis=1) @ (1 << 32, 1)
    binary = np.flatnonzero((rows[:, 2:] == FALSE).all(axis=1))
    forbidden, firsts = np.unique(pairs[binary], return_index=True)
    return np.concatenate([rows[binary[firsts]], rows[~np.isin(pairs, forbidden)]])


def term_groups(shape: Shape, edges: Ints, depths: Ints) -> list[int]:
    """For each of these edges, a name for the term of the objective that counts it.

    An edge near the border is a term of its own. The others share one per block of cells, since
    thousands of terms are too slow.
    """
    blocks = (shape.places[shape.edges[edges, 0]] // _BLOCK) @ (shape.size, 1)
    groups: list[int] = np.where(depths < _OWN_TERM_DEPTH, -1 - edges, blocks).tolist()
    return groups


def stacked(blocks: list[Ints]) -> Ints:
    """The rows that are not true already, in the order of their variables."""
    blocks = [block[(block != TRUE).all(axis=1)] for block in blocks]
    longest = max(block.shape[1] for block in blocks)
    rows = np.full((sum(map(len, blocks)), longest), FALSE, dtype=np.int32)
    start = 0
    for block in blocks:
        rows[start : start + len(block), : block.shape[1]] = block
        start += len(block)
    return rows[np.argsort(abs(rows).max(axis=1), kind="stable")]


def truth(literals: Ints, model: list[int]) -> Bools:
    """Whether each literal is true in the model. A variable that the model lacks is false."""
    is_true = np.zeros(max(len(model), abs(literals).max()) + 1, dtype=bool)
    is_true[[literal for literal in model if literal > 0]] = True
    values: Bools = is_true[abs(literals)] == (literals > 0)
    return values
