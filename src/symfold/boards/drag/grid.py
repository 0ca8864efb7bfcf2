"""A board loaded for the kernels."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from symfold.boards.drag import kernels
from symfold.boards.drag.chains import with_chain_values
from symfold.boards.drag.layout import (
    BACKWARD,
    CHAIN,
    FORWARD,
    GRID,
    MAX_PASSES,
    NEAR,
    NEITHER,
    PRIME,
    SETTINGS,
    slots,
    spiral,
)
from symfold.boards.drag.techniques import PLAIN, Technique
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import symmetries

_EQUALS_KEPT = 10
_NO_FLOOR = 1 << 30


class Found(NamedTuple):
    """A board as the kernels hold it, with 5 for every cell of a chain."""

    score: int
    values: Ints


class Morph(NamedTuple):
    """A board as the least of its images along the spiral. The best sort first, then the least."""

    minus_score: int
    image: bytes

    def found(self, shape: Shape) -> Found:
        return Found(-self.minus_score, _from_spiral(shape, np.frombuffer(self.image, np.int8)))

    def board(self, shape: Shape) -> Board:
        return with_chain_values(shape, self.found(shape).values)


class Equals:
    """Of the results that only equal their source, the few that differ most from it."""

    def __init__(self, shape: Shape) -> None:
        self.values = np.zeros((_EQUALS_KEPT, shape.size), dtype=np.int8)
        self.distances = np.zeros(_EQUALS_KEPT, dtype=np.int64)

    def shuffled(self, rng: np.random.Generator) -> Ints:
        return rng.permutation(self.values[self.distances > 0])


class Grid:
    """A valid board that changes in place. Cells are numbered as in `Board`."""

    def __init__(self, board: Board, technique: Technique = PLAIN, seed: int = 0) -> None:
        self.shape = board.shape
        self.technique = technique
        self._slots = slots(self.shape)
        along = self._slots[spiral(self.shape)]
        size = self.shape.size
        self.record = g = np.zeros(1, GRID)[0]
        g["cells"] = size
        g["random"] = (seed * 2654435761 + 12345) % (PRIME - 1) + 1
        g["spiral"][:size] = along
        g["rank"][along] = np.arange(size)
        g["seen"][self._slots] = 6  # six neighbours of value 0
        g["key"][self._slots] = _keys(size)
        for name in SETTINGS:
            g[name] = getattr(technique, name)
        self.load(Found(0, np.ones(size, dtype=np.int8)))
        self.begin(board)

    def begin(self, board: Board) -> None:
        """Begin afresh from a valid board."""
        self.change_to(board.values)
        kernels.finish(self.record, True, 0)
        self.record["exact"][self._slots] = board.values

    def load(self, found: Found) -> None:
        """Begin afresh from a board that the grid held before."""
        kernels.finish(self.record, True, 0)
        kernels.load(self.record, self._slots, found.values)
        self.record["score"] = found.score

    def change_to(self, values: Ints) -> None:
        """Take the values of another valid board, as changes that `undo` takes back."""
        kernels.change_to(self.record, self._slots, values.astype(np.int8))

    def undo(self, score: int) -> None:
        """Go back to the board last begun or loaded, which had this score."""
        kernels.finish(self.record, False, score)

    @property
    def score(self) -> int:
        return int(self.record["score"])

    @property
    def work(self) -> int:
        """The cells examined so far."""
        return int(self.record["work"])

    @property
    def cycles(self) -> int:
        """The cycles run so far."""
        return int(self.record["cycles"])

    @property
    def values(self) -> Ints:
        """The values, with 5 for every cell of a chain."""
        values: Ints = self.record["value"][self._slots]
        return values

    @property
    def found(self) -> Found:
        return Found(self.score, self.values)

    @property
    def board(self) -> Board:
        return with_chain_values(self.shape, self.values)

    def shuffle(self, root: int) -> None:
        kernels.shuffle(self.record, self._slots[root])

    def stir(self) -> None:
        """Shuffle around every cell that wastes an edge, and begin afresh from the result."""
        if not self.technique.stirs:
            return
        self.record["shuffles"] = self.technique.stirs
        for slot in self._slots[self.wasteful()].tolist():
            kernels.shuffle(self.record, slot)
        self.record["shuffles"] = self.technique.shuffles
        kernels.finish(self.record, True, 0)

    def drift(self) -> None:
        """Chain the technique's cycles within the score and above. Begin afresh from the best."""
        if not self.technique.drift:
            return
        area = np.flatnonzero(self.shape.rings <= (self.technique.depth or self.shape.height))
        self.load(self.walk(area, self.technique.drift * self.shape.height, 0, 0, self.score))

    def drag(self, direction: int) -> None:
        """One pass over the whole board, with no random choice."""
        self.record["scatter"] = False
        kernels.drag(self.record, direction, 0)
        self.record["scatter"] = self.technique.scatter

    def next_pass(self, first: int) -> bool:
        """Run the next of the alternate passes, and tell whether another should follow."""
        return kernels.next_pass(self.record, first)

    def settle(self, first: int) -> None:
        """Run all the alternate passes."""
        kernels.cycle(self.record, 0, first)

    def cycle(self, root: int, first: int) -> None:
        """Shuffle, reduce and settle."""
        kernels.cycle(self.record, self._slots[root], first)

    def try_roots(self, roots: Ints, work: int, equals: Equals) -> bool:
        """Run cycles and undo them, until one gains or the work is spent. Tells if one gained."""
        kept = self._slots, equals.values, equals.distances
        return kernels.try_roots(self.record, self._slots[roots], work, *kept)

    def try_reduced(self, hollow: Board, equals: Equals) -> bool:
        """The same for the two cycles of a board that is reduced already."""
        kept = self._slots, equals.values, equals.distances
        return kernels.try_reduced(self.record, hollow.values.astype(np.int8), *kept)

    def ban(self, banned: Ints) -> None:
        """From now on, no move brings a value to a cell that has its bit set here."""
        self.record["banned"][self._slots] = banned

    def join_once(self) -> bool:
        """One pass that only joins chains and upgrades cells. Tells whether it changed a cell."""
        before = self.record["digest"]
        self.drag(NEITHER)
        return bool(self.record["digest"] != before)

    def join(self) -> None:
        for _ in range(MAX_PASSES):
            if not self.join_once():
                return

    def walk(self, area: Ints, work: int, hot: float, cold: float, floor: int = _NO_FLOOR) -> Found:
        """Chain cycles rooted in the area, while the heat falls evenly. Returns the best met."""
        self.record["exact"][self._slots] = 0  # the chains will move
        score = kernels.walk(self.record, self._slots[area], work, float(hot), float(cold), floor)
        return Found(score, _from_spiral(self.shape, self.record["best"][: self.shape.size]))

    def start_log(self) -> None:
        """Record the moves from now on. `take_log` must be called after every pass."""
        self.record["logging"] = True

    def take_log(self) -> list[tuple[int, int | None, int]]:
        """The moves since the last call: a cell, its partner in an exchange, its new value."""
        cell_at = {slot: cell for cell, slot in enumerate(self._slots.tolist())}
        rows = self.record["log"][: self.record["logged"]].tolist()
        self.record["logged"] = 0
        return [(cell_at[slot], cell_at.get(partner), value) for slot, partner, value in rows]

    def roots(self) -> Ints:
        """The cells from which the technique reduces, along the spiral."""
        technique = self.technique
        chosen = self.values <= technique.highest_root
        if technique.depth is not None:
            chosen &= self.shape.rings <= technique.depth
        if technique.near_penalty:
            is_near = np.zeros(len(self.record["value"]), dtype=bool)
            is_near[self._slots[self.wasteful(), None] + [0, *NEAR]] = True
            chosen &= is_near[self._slots]
        cells = spiral(self.shape)
        return cells[chosen[cells]]

    def wasteful(self) -> Ints:
        """The cells that see a lower value twice, or their own outside a chain."""
        values = self.values[:, None]
        lower = np.arange(1, CHAIN)
        counts = self.record["seen"][self._slots, None] >> 4 * lower & 7
        return np.flatnonzero(((counts > (lower < values)) & (lower <= values)).any(axis=1))

    def morphs(self) -> set[Morph]:
        """The board's morphs, those of the least of them, and so on until no lesser one is met.

        So the least morph is its own least morph. The grid is left holding any of them.
        """
        self.record["banned"][self._slots] = 0  # a stored form depends on the board alone
        least = self.morph()
        met = {least}
        source = None
        while least != source:
            source = least
            met.update(self._morphs_of(source))
            least = min(met)
        return met

    def stored_form(self) -> Board:
        return min(self.morphs()).board(self.shape)

    def _morphs_of(self, source: Morph) -> Iterator[Morph]:
        """What alternate passes make of the source until one repeats, starting each way."""
        found = source.found(self.shape)
        for direction in (FORWARD, BACKWARD):
            self.load(found)
            met = set()
            for _ in range(MAX_PASSES):
                self.drag(direction)
                direction = -direction
                morph = self.morph()
                if morph in met:
                    break
                met.add(morph)
                yield morph

    def morph(self) -> Morph:
        least = np.empty(self.shape.size, dtype=np.int8)
        kernels.least_image(self.record, _spiral_images(self.shape), least)
        return Morph(-self.score, least.tobytes())


def draw_seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**31))


def _from_spiral(shape: Shape, along: Ints) -> Ints:
    values = np.empty(shape.size, dtype=np.int8)
    values[spiral(shape)] = along
    return values


@lru_cache(maxsize=32)
def _spiral_images(shape: Shape) -> Ints:
    """For each of the 12 symmetries, the slots in the order in which its image reads them."""
    return np.ascontiguousarray(slots(shape)[symmetries(shape)[:, spiral(shape)]])


@lru_cache(maxsize=32)
def _keys(size: int) -> Ints:
    return np.random.default_rng(0).integers(2**44, size=size)
