"""The order in which the cells are taken, and what a board may have paid by each turn.

A shape with n sides has n sectors, each from the middle of one side to the middle of the next. The
walk takes a lap of all n, then the centre if it is a cell, and then the first sector once more.

Each unit of penalty is charged to the first turn at which the linked cells so far show it. Leaving
links out never raises a turn's charge, so every choice of links gives a lower bound at every turn.

Why the limits lose no board of penalty at most B. Leave out the centre, and walk round for ever,
with each sector linked to the one before and the one after. The sectors' charges c1, ..., cn then
repeat, add up to at most B, and are shifted by a rotation of the board. By the cycle lemma, some
rotation has c1 + ... + ck <= kB/n for every k. Our walk charges that rotation no more than this in
its first k < n sectors, whose links are among those of the endless walk. It charges the whole lap
at most B. It charges the extra sector at most c1 <= B/n, so the count restarts there.
"""

from collections.abc import Iterator
from itertools import count, product
from typing import NamedTuple

Cell = tuple[int, int]  # row and column

SLOTS_PER_WORD = 32
_SQUARE_STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


class Stage(NamedTuple):
    """One layer, charged along the links between the cells of the outer rings.

    An open stage has the links of the endless walk. A closed one has all those within the lap.
    """

    layer: int
    rings: int
    is_closed: bool

    def __str__(self) -> str:
        return f"layer {self.layer} {'closed' if self.is_closed else 'open'} in {self.rings} rings"


class Visit(NamedTuple):
    """What a stage does at one turn.

    The frontier is the cells so far that have a link to a later one. Each has a slot, and a set of
    slots is a tuple of words with a bit for each.
    """

    layer: int
    is_in_stage: bool
    own: tuple[int, ...]  # this turn's cell
    near: tuple[int, ...]  # the earlier cells that are linked to it
    leaving: tuple[int, ...]  # the cells that have no later link
    due: tuple[int, ...]  # of those, the ones that were linked to all their neighbours


def distances(kind: str, order: int, cell: Cell) -> tuple[int, ...]:
    """How far the cell is from each side, clockwise. A rotation of the board shifts these."""
    row, column = cell
    last = order - 1
    if kind == "square":
        return row, last - column, last - row, column
    if kind == "triangle":
        return row - column, last - row, column
    slant = row - column
    return row, last + slant, 2 * last - column, 2 * last - row, last - slant, column


def place_in_lap(away: tuple[int, ...]) -> tuple[int, ...]:
    """A cell's sector, its half of that, its line square to the nearest side, and its ring."""
    sides = len(away)
    for side in range(sides):
        before, after = away[side - 1], away[(side + 1) % sides]
        if before > away[side] <= after:
            line = before - after
            is_second_half = line < 0
            return (side - is_second_half) % sides, is_second_half, line, away[side]
    return (sides,)  # the centre


class Walk:
    """The turns for a "hex", "square" or "triangle" of some order."""

    def __init__(self, kind: str, order: int) -> None:
        span = range(2 * order)
        around = {cell: distances(kind, order, cell) for cell in product(span, span)}
        away = {cell: sides for cell, sides in around.items() if min(sides) >= 0}
        self.steps = _SQUARE_STEPS if kind == "square" else [*_SQUARE_STEPS, (1, 1), (-1, -1)]
        self.sides = len(away[0, 0])
        self.ring = {cell: min(sides) + 1 for cell, sides in away.items()}
        self.sector = {cell: place_in_lap(sides)[0] for cell, sides in away.items()}
        self.lap = sorted(away, key=lambda cell: place_in_lap(away[cell]))
        self.restart = len(self.lap)  # a turn with no cell, between the lap and the extra sector
        extra = [cell for cell in self.lap if self.sector[cell] == 0]
        self.turns = self.restart + 1 + len(extra)
        self._cells = dict(enumerate(self.lap)) | dict(enumerate(extra, self.restart + 1))

    def limit(self, turn: int, budget: int) -> int:
        """The most that may have been paid after this turn, since the start or the restart."""
        sectors = self.sector[self.lap[turn]] + 1 if turn < self.restart else 1
        return min(sectors * budget // self.sides, budget)

    def neighbours(self, cell: Cell) -> list[Cell]:
        around = [(cell[0] + down, cell[1] + right) for down, right in self.steps]
        return [other for other in around if other in self.ring]

    def links(self, stage: Stage) -> dict[int, list[int]]:
        """For each turn that the stage takes part in, the turns that are linked to it."""
        turn_of = {}  # by cell and lap
        for turn, cell in self._cells.items():
            is_left_out = (
                turn > self.restart if stage.is_closed else self.sector[cell] == self.sides
            )
            if self.ring[cell] <= stage.rings and not is_left_out:
                turn_of[cell, int(turn > self.restart)] = turn
        links = {}
        for (cell, lap), turn in turn_of.items():
            others = []
            for other in self.neighbours(cell):
                fall = self.sector[cell] - self.sector[other]
                crosses_cut = abs(fall) == self.sides - 1 and not stage.is_closed
                others.append((other, lap + (1 if fall > 0 else -1) * crosses_cut))
            links[turn] = [turn_of[other] for other in others if other in turn_of]
        return links

    def visits(self, stage: Stage) -> list[Visit]:
        """By turn."""
        links = self.links(stage)
        sets = list(self._slot_sets(links))
        words = 1 + max(slot for own, *_ in sets for slot in own or [0]) // SLOTS_PER_WORD
        return [
            Visit(stage.layer, turn in links, *(_as_words(slots, words) for slots in sets[turn]))
            for turn in range(self.turns)
        ]

    def _slot_sets(self, links: dict[int, list[int]]) -> Iterator[list[list[int]]]:
        """By turn, the slots of a visit's `own`, `near`, `leaving` and `due`."""
        slot_of: dict[int, int] = {}
        for turn in range(self.turns):
            if turn not in links:
                yield [[], [], [], []]
                continue
            taken = set(slot_of.values())
            slot_of[turn] = next(slot for slot in count() if slot not in taken)
            near = [other for other in links[turn] if other < turn]
            leaving = [other for other in [*near, turn] if max(links[other], default=0) <= turn]
            due = [t for t in leaving if len(links[t]) == len(self.neighbours(self._cells[t]))]
            yield [[slot_of[other] for other in turns] for turns in ([turn], near, leaving, due)]
            for other in leaving:
                del slot_of[other]


def _as_words(slots: list[int], count: int) -> tuple[int, ...]:
    words = [0] * count
    for slot in slots:
        words[slot // SLOTS_PER_WORD] |= 1 << slot % SLOTS_PER_WORD
    return tuple(words)
