"""A decision diagram of boards, and one stage of refining it.

A diagram has a level of arcs for each turn that some stage has taken part in. It keeps this
promise: every valid board that pays within the walk's limits is a path of it, and no arc of that
path costs more than the board is charged at that turn. The diagram with no levels keeps it too.
"""

import pickle
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from symfold.boards.confirm import kernels
from symfold.boards.confirm.kernels import OR_HIGHER, Array, Level, Moves, Nodes
from symfold.boards.confirm.walk import Stage, Walk

MOVES_PER_BATCH = 1 << 16  # so that a batch stays in the processor's cache
_MOST_MOVES = (1 << 31) - 1  # at one turn, since nodes and arcs are numbered in 32 bits


@dataclass(frozen=True)
class Means:
    """What a proof may use. None of it has any bearing on the answer."""

    segment_bytes: int = 1 << 30  # the most that the nodes of successive turns may fill
    spread: Callable[..., Iterable[Any]] = map  # or the `map` of a pool of threads
    report: Callable[[str, str], None] = lambda stage, detail: None


class Shelf:
    """Levels or nodes by turn, in a file that has no name and so cannot be left behind."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self.places: dict[int, int] = {}

    def __setitem__(self, turn: int, item: Level | Nodes) -> None:
        self.places[turn] = self._file.seek(0, 2)
        pickle.dump(item, self._file, protocol=5)

    def __getitem__(self, turn: int) -> Any:
        self._file.seek(self.places[turn])
        return pickle.load(self._file)

    def close(self) -> None:
        self._file.close()


class Refinement:
    """Builds a finer diagram inside a coarse one, whose rooms prune it.

    The way out finds the fine nodes and the least paid at each. The way back finds their rooms, and
    makes only the arcs that lie on a path within the limits.
    """

    def __init__(self, coarse: Shelf, walk: Walk, stage: Stage, budget: int, means: Means) -> None:
        self._coarse = coarse
        self._walk = walk
        self._budget = budget
        self._means = means
        self._title = f"penalty {budget}, {stage}"
        self._visits = walk.visits(stage)
        in_stage = [turn for turn, visit in enumerate(self._visits) if visit.is_in_stage]
        self._turns = sorted({*in_stage, *coarse.places, walk.restart})
        self.moves = 0
        self.arcs = 0

    def build(self, fine: Shelf, checkpoints: Shelf) -> bool:
        """Fill the fine diagram, and tell whether it has a path."""
        root = np.zeros(len(self._visits[0].own), np.int64)
        nodes = Nodes(np.arange(2, dtype=np.int32), root, np.zeros(1, np.int16))
        segments: list[list[int]] = [[]]
        held: list[Nodes] = []  # before each turn of the last segment
        size = 0
        for turn in self._turns:
            if size > self._means.segment_bytes:
                checkpoints[segments[-1][0]] = held[0]
                segments.append([])
                held, size = [], 0
            segments[-1].append(turn)
            held.append(nodes)
            size += sum(column.nbytes for column in nodes)
            nodes = self._step_out(turn, self._level(turn), nodes)
            self._report("out", turn)
            if not len(nodes.paid):
                return False
        room = np.full(len(nodes.paid), self._budget, np.int16)
        for segment in reversed(segments):
            held = held or self._made_again(segment, checkpoints[segment[0]], nodes, room)
            for turn in reversed(segment):
                fine[turn], nodes, room = self._step_back(turn, held.pop(), nodes, room)
                self._report("back", turn)
        return True

    def _level(self, turn: int) -> Level:
        """The coarse level. Where there is none yet, any value leads from each node to itself."""
        if turn in self._coarse.places:
            level: Level = self._coarse[turn]
        else:
            earlier = next((t for t in range(turn, -1, -1) if t in self._coarse.places), None)
            room = np.full(1, self._budget, np.int16)
            if earlier is not None:
                room = self._coarse[earlier].room
            each = np.arange(len(room) + 1, dtype=np.int32)
            level = Level(each, each[:-1], np.full(len(room), 1 | OR_HIGHER, np.int32), room)
        return level._replace(room=self._limited(turn, level.room))

    def _limited(self, turn: int, room: Array) -> Array:
        limited: Array = np.minimum(room, self._walk.limit(turn, self._budget))
        return limited

    def _room_before(self, turn: int, level: Level, count: int) -> Array:
        room = kernels.room_of_sources(level, count)
        if turn == self._walk.restart:
            room[room >= 0] = self._budget
        return room

    def _in_batches(
        self, turn: int, level: Level, nodes: Nodes, use: Callable[[Moves, int], tuple[Array, ...]]
    ) -> tuple[Array, Array, Array]:
        """Join what `use` makes of each batch: counts, which become starts, and two columns."""
        visit = self._visits[turn]
        if turn == self._walk.restart:
            nodes = nodes._replace(paid=np.zeros_like(nodes.paid))
        batches = kernels.batches(level, nodes, visit, MOVES_PER_BATCH)
        moves = sum(tries for _, _, tries in batches)
        if moves > _MOST_MOVES:
            raise MemoryError
        self.moves += moves
        spread = self._means.spread if len(batches) > 1 else map
        parts = spread(lambda b: use(kernels.moves_into(level, nodes, visit, b), b[0]), batches)
        counts, first, second = map(np.concatenate, zip(*parts, strict=True))
        return _running_total(counts), first, second

    def _step_out(self, turn: int, level: Level, nodes: Nodes) -> Nodes:
        visit = self._visits[turn]
        return Nodes(
            *self._in_batches(turn, level, nodes, lambda m, _: kernels.merged(m.ends, visit))
        )

    def _step_back(
        self, turn: int, nodes: Nodes, kept: Nodes, room: Array
    ) -> tuple[Level, Nodes, Array]:
        """The arcs from the nodes into the kept ones; the nodes that have any; and their rooms."""
        visit = self._visits[turn]
        limited = self._limited(turn, room)
        coarse = self._level(turn)._replace(room=kernels.room_of_coarse(kept.starts, limited))
        starts, sources, labels = self._in_batches(
            turn, coarse, nodes, lambda m, start: kernels.arcs_into(kept, limited, m, visit, start)
        )
        self.arcs += len(sources)
        before = self._room_before(turn, Level(starts, sources, labels, limited), len(nodes.paid))
        is_kept = before >= 0
        chosen = np.flatnonzero(is_kept)
        numbers = _running_total(is_kept)
        states = nodes.states.reshape(len(before), -1).take(chosen, axis=0).ravel()
        survivors = Nodes(numbers.take(nodes.starts), states, nodes.paid.take(chosen))
        return Level(starts, numbers.take(sources), labels, room), survivors, before.take(chosen)

    def _made_again(
        self, segment: list[int], first: Nodes, kept: Nodes, room: Array
    ) -> list[Nodes]:
        """The nodes before each turn, but for those whose coarse node cannot reach a kept one."""
        rooms = {}
        room = kernels.room_of_coarse(kept.starts, room)
        for turn in reversed(segment):
            level = self._level(turn)
            rooms[turn] = np.minimum(room, level.room)
            room = self._room_before(
                turn, level._replace(room=rooms[turn]), int(level.sources.max()) + 1
            )
        held = [first]
        for turn in segment[:-1]:
            held.append(
                self._step_out(turn, self._level(turn)._replace(room=rooms[turn]), held[-1])
            )
        return held

    def _report(self, way: str, turn: int) -> None:
        place = f"on the way {way}, at turn {turn + 1:,} of {self._walk.turns:,}"
        self._means.report(self._title, f"{place}: {self.moves:,} moves, {self.arcs:,} arcs kept")


def _running_total(counts: Array) -> Array:
    """The sum of the counts before each place, and then of them all."""
    totals = np.zeros(len(counts) + 1, np.int32)
    np.cumsum(counts, dtype=np.int32, out=totals[1:])
    return totals
