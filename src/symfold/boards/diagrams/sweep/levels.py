"""The kernels run over a whole level, in pieces that suit the cache and spread over threads."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import Any

import numpy as np

from symfold.boards.diagrams.sweep import kernels
from symfold.boards.diagrams.sweep.kernels import Level, Nodes, Visit
from symfold.boards.model.lattice import Ints

_MOVES_PER_PIECE = 150_000
_PIECES_PER_COPY = 4


def advanced(
    nodes: Nodes, level: Level, visit: Visit, before: Ints, threads: Executor | None
) -> tuple[Nodes, int]:
    """The next level's nodes, and the number of arcs to them. `before` is from `moves_before`."""
    pieces = _in_pieces(partial(kernels.advance, nodes, level, visit, before), before, threads)
    sizes, masks, spent, arcs = zip(*pieces, strict=True)
    return Nodes(_starts(sizes), _joined(masks, threads), _joined(spent, threads)), sum(arcs)


def retreated(
    kept: Nodes, nodes: Nodes, level: Level, visit: Visit, threads: Executor | None
) -> tuple[Level, Nodes, int]:
    """The finer level from `nodes` to `kept`, the nodes that it leaves from, and the work."""
    live = level._replace(allowances=kernels.highest_by_group(kept))
    before = kernels.moves_before(nodes, live)
    call = partial(kernels.arcs_into, kept, nodes, live, visit, before)
    sizes, *columns = zip(*_in_pieces(call, before, threads), strict=True)
    sources, labels, costs = (_joined(column, threads) for column in columns)
    finer = Level(_starts(sizes), sources, labels, costs, kept.amounts)
    allowances = kernels.allowances_before(finer, len(nodes.amounts))
    return finer, kernels.survivors(nodes, allowances, sources), int(before[-1])


def undecided(allowances: Ints) -> Level:
    """The level of a cell that no stage has visited: one free arc from each node to itself."""
    count = len(allowances)
    numbers = np.arange(count + 1, dtype=np.int32)
    labels = np.zeros(count, np.int32)
    return Level(numbers, numbers[:-1], labels, np.zeros(count, np.int16), allowances)


def _in_pieces(
    call: Callable[[int, int], Any], before: Ints, threads: Executor | None
) -> list[Any]:
    """The call on ranges of coarse targets, each with about as many moves."""
    targets = len(before) - 1
    if before[-1] <= _MOVES_PER_PIECE or targets == 1:
        return [call(0, targets)]
    cuts = np.searchsorted(before, np.arange(_MOVES_PER_PIECE, before[-1], _MOVES_PER_PIECE))
    ends = sorted({0, *cuts.tolist(), targets})
    return list((threads.map if threads else map)(call, ends[:-1], ends[1:]))


def _joined(pieces: tuple[Ints, ...], threads: Executor | None) -> Ints:
    """Fresh memory is slow to touch, so a large array is filled by all the threads."""
    if len(pieces) == 1:
        return pieces[0]
    if threads is None or len(pieces) <= _PIECES_PER_COPY:
        return np.concatenate(pieces)
    starts = np.cumsum([0, *map(len, pieces)])
    whole = np.empty((starts[-1], *pieces[0].shape[1:]), pieces[0].dtype)

    def copy(first: int) -> None:
        end = min(first + _PIECES_PER_COPY, len(pieces))
        np.concatenate(pieces[first:end], out=whole[starts[first] : starts[end]])

    list(threads.map(copy, range(0, len(pieces), _PIECES_PER_COPY)))
    return whole


def _starts(sizes: tuple[Ints, ...]) -> Ints:
    starts = np.concatenate([np.zeros(1, np.int32), *sizes])
    return starts.cumsum(out=starts)
