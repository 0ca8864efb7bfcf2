"""The addition of one layer to a decision diagram.

A diagram has a level for each visit of a walk, and its paths are boards. Each layer is added by a
dynamic programme over the frontier. The diagram of the layers below tells exactly what they must
still cost from any node, which prunes nearly everything. No cost is negative, so a path that is
over a limit with some of its layers is over it with all of them.
"""

from collections.abc import Iterator, Sequence
from math import isqrt
from typing import NamedTuple

import numpy as np

from symfold.boards.diagrams.kernels import (
    advance,
    allowances_before,
    most_moves,
    places_among,
    retreat,
)
from symfold.boards.diagrams.meter import Meter
from symfold.boards.diagrams.ordering import Walk
from symfold.boards.diagrams.prices import NEVER, Prices, tariffs
from symfold.boards.diagrams.rows import COARSE, SPENT, TARGET, VALUE
from symfold.boards.model.lattice import Ints

_MAX_BYTES_SPARED = 400 << 20  # of arcs that are kept only to save making them again
_SCRATCH_BYTES_PER_MOVE = 128  # two levels of nodes, the arcs, the table, and `retreat`'s arrays


class Level(NamedTuple):
    """The choices for one cell. The arcs from node n are `arcs[starts[n] : starts[n + 1]]`."""

    starts: Ints
    arcs: Ints
    allowances: Ints  # by target: the most that a path may have spent there


Diagram = list[Level]


def unrefined(limits: Sequence[int]) -> Diagram:
    """The diagram of no layers. `limits` is the most that may be spent up to each turn."""
    any_value = np.zeros((1, 4), dtype=np.int32 if max(limits) < 1 << 30 else np.int64)
    starts = np.array([0, 1])
    return [Level(starts, any_value, np.array([limit])) for limit in limits]


def tightened(diagram: Diagram, limits: Sequence[int]) -> Diagram | None:
    """The same arcs with the allowances of lower limits, or None if no path keeps to them."""
    levels = []
    allowances = diagram[-1].allowances
    for (starts, arcs, _), limit in zip(diagram[::-1], limits[::-1], strict=True):
        levels.append(Level(starts, arcs, np.minimum(allowances, limit)))
        allowances = allowances_before(*levels[-1])
    return levels[::-1] if allowances[0] >= 0 else None


def size_of(diagram: Diagram) -> int:
    """In bytes."""
    return sum(array.nbytes for level in diagram for array in level)


def paths(diagram: Diagram) -> Iterator[list[int]]:
    """The values along each path, in lexicographic order."""
    waiting = [(-1, 0, 0)]
    values = [0] * len(diagram)
    while waiting:
        turn, value, node = waiting.pop()
        values[turn] = value
        if turn + 1 == len(diagram):
            yield values.copy()
            continue
        starts, arcs, _ = diagram[turn + 1]
        onward = arcs[starts[node] : starts[node + 1]].tolist()
        waiting += sorted(((turn + 1, arc[VALUE], arc[TARGET]) for arc in onward), reverse=True)


class Refinement:
    """Adds `layer` to the `coarse` diagram: `forwards` first, and then perhaps `backwards`.

    `limits` is the most that may be spent up to each turn. The caller may lower those of turns
    still to come. On the way out the arcs are kept while there is memory to spare. After that only
    some levels' nodes are, and the arcs between are made again on the way back.
    """

    def __init__(
        self,
        walk: Walk,
        prices: Prices,
        coarse: Diagram,
        layer: int,
        limits: list[int],
        meter: Meter,
    ) -> None:
        self._walk = walk
        self._coarse = coarse
        self._tariffs = tariffs(walk.cells, prices, layer)
        self._limits = limits
        self._ceiling = NEVER  # a further limit, while levels are made again
        self._meter = meter
        self._arc_type = coarse[0].arcs.dtype
        self._stride = isqrt(len(coarse))
        self._levels: dict[int, tuple[Ints, Ints]] = {}  # each source's least cost, and the arcs
        self._restarts: dict[int, Ints] = {}  # the nodes before a turn
        self._last_nodes = np.zeros((0, 4), dtype=np.int64)
        self._held = 0
        self._make_scratch(0)
        meter.layer = layer

    def run(self) -> Diagram | None:
        """The arcs of the paths that keep to the limits, or None if there is no such path."""
        turns = len(list(self.forwards(will_return=True)))
        return self.backwards(self._limits[turns - 1]) if turns == len(self._coarse) else None

    def forwards(self, *, will_return: bool) -> Iterator[int]:
        """The least cost after each turn. It ends early if no path keeps to the limits."""
        nodes = np.zeros((1, 4), dtype=np.int64)
        for turn in range(len(self._coarse)):
            if will_return and turn % self._stride == 0 and not self._can_keep_arcs():
                self._restarts[turn] = nodes.copy()
                self._held += nodes.nbytes
            nodes = self._advance(turn, nodes, keeps_arcs=will_return and not self._restarts)
            if not len(nodes):
                return
            if will_return and turn + 1 == len(self._coarse):
                self._last_nodes = nodes.copy()
            yield int(nodes[:, SPENT].min())

    def backwards(self, budget: int) -> Diagram:
        """The arcs that lie on a path within the budget. `forwards` must have reached the end."""
        levels = []
        restart = self._last_nodes
        numbers = np.arange(len(restart), dtype=np.int32)
        allowances = np.minimum(self._coarse[-1].allowances[restart[:, COARSE]], budget)
        for turn in reversed(range(len(self._coarse))):
            if turn not in self._levels:
                # Costs only rise along a path, so no useful node has spent more than this.
                self._ceiling = int(allowances.max())
                useful = restart[numbers >= 0]
                restart, reached = self._make_again(turn)
                numbers = places_among(useful, reached)
            spent, arcs = self._levels.pop(turn)
            limit = self._limits[turn - 1] if turn else 0
            kept, starts, numbers, before = retreat(arcs, spent, numbers, allowances, limit)
            levels.append(Level(starts, arcs[:kept].copy(), allowances))
            allowances = before
            self._held += size_of(levels[-1:]) - spent.nbytes - arcs.nbytes
        return levels[::-1]

    def _can_keep_arcs(self) -> bool:
        has_spare = self._held < _MAX_BYTES_SPARED and self._meter.has_room(6 * self._held)
        return has_spare and not self._restarts

    def _make_again(self, last_turn: int) -> tuple[Ints, Ints]:
        """Make the arcs from the last restart on. Returns the nodes before and after them."""
        first_turn, restart = self._restarts.popitem()
        self._held -= restart.nbytes
        nodes = restart
        for turn in range(first_turn, last_turn + 1):
            nodes = self._advance(turn, nodes, keeps_arcs=True)
        return restart, nodes

    def _advance(self, turn: int, nodes: Ints, *, keeps_arcs: bool) -> Ints:
        """The next level's nodes, which are good until the turn after that."""
        starts, coarse_arcs, allowances = self._coarse[turn]
        most = most_moves(nodes, starts)
        self._meter.widest = max(self._meter.widest, (most, turn))
        capacity = len(self._arcs) if most <= len(self._arcs) else most * 5 // 4
        self._meter.require_room(self._held + capacity * _SCRATCH_BYTES_PER_MOVE)
        if capacity > len(self._arcs):
            self._make_scratch(capacity)
        table = self._table[: 1 << most.bit_length()]
        table.fill(-1)
        reached = self._nodes[turn % 2]
        node_count, arc_count = advance(
            nodes,
            starts,
            coarse_arcs,
            np.minimum(allowances, min(self._limits[turn], self._ceiling)),
            self._walk.steps[turn],
            self._walk.excused[turn],
            self._tariffs[turn],
            table,
            reached,
            self._arcs if keeps_arcs else self._arcs[:0],
        )
        if keeps_arcs:
            spent = nodes[:, SPENT].astype(self._arc_type)
            arcs = self._arcs[:arc_count].copy()
            self._levels[turn] = spent, arcs
            self._held += spent.nbytes + arcs.nbytes
        self._meter.charge(arc_count)
        return reached[:node_count]

    def _make_scratch(self, capacity: int) -> None:
        """These arrays serve level after level, since fresh pages are slow to come by."""
        self._nodes = [np.empty((capacity, 4), np.int64) for _ in range(2)]
        self._arcs = np.empty((capacity, 4), self._arc_type)
        self._table = np.empty(1 << capacity.bit_length(), np.int32)
