"""What a batch does to one board: the cycles of a technique, until one gains."""

from collections.abc import Iterable, Iterator

import numpy as np

from symfold.boards.drag import reductions
from symfold.boards.drag.grid import Equals, Found, Grid, Morph, draw_seed
from symfold.boards.drag.refill import keeps_rule, neighbour_table
from symfold.boards.drag.techniques import PLAIN, Reduction, Technique
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.text.errors import InputError

_TRIES_FOR_EQUAL = 3
_MAX_BOARD_WORK = 10_000_000  # keeps a task short on the largest boards
_REDUCTION_WORK = 3_000  # what a reduction in Python is taken to cost


class Processor:
    """Runs one technique on boards, one after another."""

    def __init__(self, first: Board, technique: Technique | Reduction, seed: int) -> None:
        self._technique = technique
        self._rng = np.random.default_rng(seed)
        settings = technique if isinstance(technique, Technique) else PLAIN
        self._grid = Grid(first, settings, draw_seed(self._rng))
        self._reductions = 0

    @property
    def cycles(self) -> int:
        return self._grid.cycles

    @property
    def work(self) -> int:
        return self._grid.work + _REDUCTION_WORK * self._reductions

    def process(self, board: Board, keeps_equal: bool) -> list[Board]:
        """The stored forms of the first better board, and if asked of one new equal board.

        With no more than that from one source, a batch does not fill up with one board's kin.
        """
        grid = self._grid
        grid.begin(board)
        original = grid.morph()
        grid.stir()
        grid.drift()
        source = grid.found
        equals = Equals(board.shape)
        forms = []
        if self._try_cycles(board, equals) or source.score > board.raw:
            forms.append(self._stored_form(grid.found))
        if keeps_equal and source.score == board.raw:
            forms += self._new_equal(original, source, equals)
        return [form.board(board.shape) for form in forms]

    def _try_cycles(self, board: Board, equals: Equals) -> bool:
        """Whether a cycle gained. Its result is then left on the grid."""
        technique = self._technique
        if isinstance(technique, Technique) and technique.clear is None:
            return self._grid.try_roots(self._roots(technique), _MAX_BOARD_WORK, equals)
        last_work = self.work + _MAX_BOARD_WORK
        for hollow in self._reduced_boards(board):
            self._reductions += 1
            if self._grid.try_reduced(hollow, equals):
                return True
            if self.work > last_work:
                break
        return False

    def _reduced_boards(self, board: Board) -> Iterator[Board]:
        technique = self._technique
        if not isinstance(technique, Technique):
            yield from _checked(technique, board)
            return
        board = self._grid.board
        for root in self._roots(technique).tolist():
            seed = draw_seed(self._rng)
            mixed = (
                reductions.shuffled(board, root, technique, seed) if technique.shuffles else board
            )
            yield reductions.reduced_or_refilled(mixed, root, technique, seed)

    def _roots(self, technique: Technique) -> Ints:
        return self._rng.permutation(self._grid.roots())[: technique.max_roots]

    def _new_equal(self, original: Morph, source: Found, equals: Equals) -> list[Morph]:
        """The stored form of an equal result that differs much, yet is no mere morph.

        It is drawn at random, since the one that differs most often leads back to the parent.
        """
        for values in [*equals.shuffled(self._rng)[:_TRIES_FOR_EQUAL], source.values]:
            form = self._stored_form(Found(source.score, values))
            if form != original:
                return [form]
        return []

    def _stored_form(self, found: Found) -> Morph:
        self._grid.load(found)
        self._grid.join()
        return min(self._grid.morphs())


def _checked(reduction: Reduction, board: Board) -> Iterator[Board]:
    """What a caller's function makes of the board. The kernels rely on valid boards."""
    name = getattr(reduction, "__name__", "a technique")
    made = reduction(board)
    if isinstance(made, Board):
        made = [made]
    if not isinstance(made, Iterable):
        raise InputError(f"{name} must return or yield boards, not {type(made).__name__}")
    for hollow in made:
        if not isinstance(hollow, Board) or hollow.shape != board.shape:
            raise InputError(f"{name} must make boards of {board.shape.title}, not {hollow!r}")
        if not keeps_rule(hollow.values, neighbour_table(board.shape)):
            remedy = "`drag.reduced(board, cells)` also lowers what depends on the cells"
            raise InputError(f"{name} made an invalid board; {remedy}")
        yield hollow
