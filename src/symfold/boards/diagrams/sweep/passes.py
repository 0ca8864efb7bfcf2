"""One stage, in steps that can each be saved.

The pass forwards finds each level's nodes, and makes no arcs. The pass backwards makes the arcs
that lie on a path within the limits, which are far fewer. It needs the nodes again, and they may
not fit in memory. So the nodes of some levels are put on the shelf as restarts, and those between
are made again. A stretch that is still too large gets restarts of its own.
"""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace

import numpy as np

from symfold.boards.diagrams.meter import Meter, Overrun
from symfold.boards.diagrams.ordering import OWN_CELL
from symfold.boards.diagrams.prices import BARRED, Prices, tariffs
from symfold.boards.diagrams.sweep import kernels
from symfold.boards.diagrams.sweep.kernels import Level, Nodes, Visit
from symfold.boards.diagrams.sweep.levels import advanced, retreated, undecided
from symfold.boards.diagrams.sweep.sectors import Route
from symfold.boards.diagrams.sweep.shelf import Shelf, size_of
from symfold.boards.diagrams.sweep.stages import Measured, Position, rings_of
from symfold.boards.model.lattice import Ints

_MOVES_PER_STEP = 2 * 10**8  # a few seconds
_MAX_MOVES = 2**30 - 1  # of one level: each makes up to two arcs, which are numbered in 32 bits
_LEAST_STRIDE = 12  # between the restarts of the way out, which all lie on the disk at once
_BYTES_PER_MOVE = 28  # for the arcs of one level, besides two copies of its masks
_FRAGMENTATION = 1.5  # the heap is slow to hand back the levels that the way back has freed
_LEVEL_WORK = 2000  # what a level costs here, beyond what the meter charges for any level


def level_key(turn: int) -> str:
    return f"level {turn}"


def first_turns(route: Route) -> list[int]:
    """The turns on which a sector or the tail begins. Every diagram has their levels."""
    count, size = route.sectors.shape
    return [*range(0, count * size, size), route.lap] if size else [0]


@dataclass(frozen=True)
class Setting:
    """What all the stages of one refutation share."""

    route: Route
    prices: Prices
    budget: int
    shelf: Shelf
    meter: Meter
    threads: Executor | None = None


class StagePass:
    """Replaces the levels on the shelf by finer ones, from the last to the first.

    An index counts only the turns that have a level, which are those of the first layer's band.
    """

    def __init__(self, setting: Setting, done: Sequence[Measured], position: Position) -> None:
        route = setting.route
        stage = position.stage
        self._setting = setting
        self._shelf = setting.shelf
        self._meter = setting.meter
        self._limits = route.limits(setting.budget)
        has_tail = not (stage.is_closed or any(each.stage.is_closed for each in done))
        walk = route.walk(stage.rings, is_closed=stage.is_closed, has_tail=has_tail)
        self._mask_type = np.uint32 if walk.width <= 32 else np.int64
        rings = route.rings[: len(walk.cells)]
        has_level = rings <= max(stage.rings, rings_of(done, 1))
        has_level[[turn for turn in first_turns(route) if turn < len(rings)]] = True
        self.turns: list[int] = np.flatnonzero(has_level).tolist()
        is_new = ((rings > rings_of(done, stage.layer)) & (rings <= stage.rings)).tolist()
        by_turn = tariffs(walk.cells, setting.prices, stage.layer)
        self._visits = []
        for turn in self.turns:
            own, around, leaving = walk.steps[turn]
            excused = walk.excused[turn]
            may_wait = bool(own or excused & OWN_CELL)
            layer, *prices = by_turn[turn]
            prices = [min(price, BARRED) for price in prices]
            masks = own, around, leaving, leaving & ~excused
            self._visits.append(Visit(*masks, may_wait, layer, is_new[turn], *prices))

    def step(self, position: Position) -> Position:
        """Go forwards from the last restart, and back to it if all the nodes on the way fit."""
        first = position.restarts[-1]
        is_outward = position.end is None
        end = len(self.turns) if position.end is None else position.end
        allowances = {} if is_outward else self._allowances_left(first, end)
        nodes = self._restart(first)
        stretch: list[tuple[Nodes, Level]] = []
        held = moves = 0
        for index in range(first, end):
            level = self._coarse(index, stretch[-1][1] if stretch else None)
            if self.turns[index] == self._setting.route.lap:
                nodes = nodes._replace(amounts=np.zeros_like(nodes.amounts))  # the tail
            pruned = level._replace(allowances=allowances.pop(index, level.allowances))
            before = kernels.moves_before(nodes, pruned)
            needed = self._room_for(nodes, level, int(before[-1]), index)
            has_room = self._meter.has_room(int(_FRAGMENTATION * held) + needed)
            fits = has_room and moves <= _MOVES_PER_STEP
            if not fits or len(stretch) < index - first:
                stretch.clear()
                held = 0
                if index - first >= (_LEAST_STRIDE if is_outward else 1):
                    self._shelf[f"nodes {index}"] = nodes
                    return replace(position, restarts=(*position.restarts, index))
            else:
                stretch.append((nodes, level))
                held += size_of(nodes) + size_of(level)
            if index + 1 == end and not is_outward:
                break
            visit = self._visits[index]
            nodes, arcs = advanced(nodes, pruned, visit, before, self._setting.threads)
            moves += int(before[-1])
            self._meter.charge(int(before[-1]) + _LEVEL_WORK)
            if is_outward:
                position = self._noted(position, index, nodes, arcs)
                if not arcs:
                    return replace(position, end=0, kept=0)
        if is_outward:
            self._keep_last(nodes, level, position)
            position = replace(position, end=end)
        del nodes
        return self._retreat(position, stretch) if stretch else position

    def _retreat(self, position: Position, stretch: list[tuple[Nodes, Level]]) -> Position:
        route = self._setting.route
        *restarts, first = position.restarts
        kept = Nodes(*self._shelf["kept"])
        arcs = position.kept
        arcs_at_start = position.kept_at_start
        while stretch:
            nodes, level = stretch.pop()
            index = first + len(stretch)
            turn = self.turns[index]
            kept = kept._replace(amounts=np.minimum(kept.amounts, self._limits[turn]))
            visit = self._visits[index]
            finer, kept, work = retreated(kept, nodes, level, visit, self._setting.threads)
            self._meter.charge(work + _LEVEL_WORK)
            if not len(finer.sources):  # the budget was lowered since the way out
                return replace(position, end=0, kept=0)
            if turn == route.lap:
                kept.amounts.fill(self._setting.budget)  # the tail does not ask what the lap cost
            self._shelf[level_key(turn)] = finer
            arcs += len(finer.sources)
            arcs_at_start += len(finer.sources) * (turn < route.sectors.shape[1])
        self._shelf["kept"] = kept
        self._shelf.discard(f"nodes {first}")
        position = replace(position, kept=arcs, kept_at_start=arcs_at_start)
        return replace(position, restarts=tuple(restarts), end=first)

    def _noted(self, position: Position, index: int, nodes: Nodes, arcs: int) -> Position:
        """The position, with what a level of the way out has shown."""
        lap = self._setting.route.lap
        ends_lap = self.turns[index] < lap <= (self.turns[index + 1 : index + 2] or [lap])[0]
        least = int(nodes.amounts.min()) if arcs and ends_lap else position.least
        return replace(position, made=position.made + arcs, least=least)

    def _keep_last(self, nodes: Nodes, level: Level, position: Position) -> None:
        allowances = np.repeat(level.allowances, np.diff(nodes.starts))
        if position.keeps_only_best:
            allowances = np.minimum(allowances, position.least)
        self._shelf["kept"] = nodes._replace(amounts=allowances)

    def _restart(self, index: int) -> Nodes:
        if index:
            return Nodes(*self._shelf[f"nodes {index}"])
        empty_frontier = np.zeros((1, 2), self._mask_type)
        return Nodes(np.arange(2, dtype=np.int32), empty_frontier, np.zeros(1, np.int16))

    def _coarse(self, index: int, level_before: Level | None = None) -> Level:
        """A level of the diagram so far, within the present limits."""
        turn = self.turns[index]
        if level_key(turn) in self._shelf:
            level = Level(*self._shelf[level_key(turn)])
            return level._replace(allowances=np.minimum(level.allowances, self._limits[turn]))
        while not level_before and level_key(self.turns[index]) not in self._shelf:
            index -= 1
        return undecided((level_before or self._coarse(index)).allowances)

    def _allowances_left(self, first: int, end: int) -> dict[int, Ints]:
        """By index, the coarse allowances on the way to the nodes that are kept at `end`."""
        allowances = {end - 1: kernels.highest_by_group(Nodes(*self._shelf["kept"]))}
        level = self._coarse(end - 1)
        for index in range(end - 1, first, -1):
            earlier = self._coarse(index - 1)
            left = earlier.allowances
            if self.turns[index] != self._setting.route.lap:
                narrowed = level._replace(allowances=allowances[index])
                left = np.minimum(left, kernels.allowances_before(narrowed, len(left)))
            allowances[index - 1] = left
            level = earlier
        return allowances

    def _room_for(self, nodes: Nodes, level: Level, moves: int, index: int) -> int:
        """The bytes that one level's work takes. It raises `Overrun` if they alone do not fit."""
        self._meter.widest = max(self._meter.widest, (moves, self.turns[index]))
        self._meter.held = self._shelf.size
        per_move = _BYTES_PER_MOVE + 4 * nodes.masks.itemsize
        needed = size_of(nodes) + size_of(level) + moves * per_move
        if moves > _MAX_MOVES:  # too wide for any amount of memory
            self._meter.is_out_of_memory = True
            raise Overrun
        self._meter.require_room(needed)
        return needed
