"""Improving a large board by widening its scope in one place at a time.

On a large shape the solver settles only the narrow scopes, though a wider one saves a penalty
here and there along the border. Those savings hardly interact. So a build is wide only in one patch
and where the best board has used its freedom, and narrow elsewhere. Nothing is pinned: every stripe
may still change, and with it the far side of the board.
"""

from dataclasses import dataclass

import numpy as np

from symfold.boards.find.beam.course import Bools, grown
from symfold.boards.find.lattice.scope import ANY, FREE, is_home, scopes_of
from symfold.boards.find.lattice.search import LatticeSearch
from symfold.boards.find.lattice.tasks import Build, Built, findings_of
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints, hex_distance
from symfold.boards.model.patterns import cosets
from symfold.boards.model.penalty import penalty_edges
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import images
from symfold.boards.search.params import DEFAULT_PARAMS
from symfold.boards.search.protocol import Findings

_EFFORT_PER_CELL = 2e-4
_FIRST_RADIUS = 18
_GROWTH = 1.03  # of the radius, with each patch that is ruled out
_SHRINKING = 0.9  # with each patch that is too hard
_TASKS_TO_DOUBLE = 50  # the patience, and with it the patches that can be settled
_STRAYS = (4, 7, ANY)


@dataclass(frozen=True)
class Rework(Build):
    """A build that also allows what `board` does, and anything above the 2s within the patch."""

    board: Board
    patch: Bools
    strays: int  # of the patch, as in a scope

    def allowed(self) -> tuple[Bools, dict[int, Bools]]:
        shape = self.shape
        values = self.board.values
        options, may_waste = super().allowed()
        is_astray = grown(shape, ~options[np.arange(shape.size), values - 1])
        for cells, scope in ((self.patch, FREE._replace(strays=self.strays)), (is_astray, FREE)):
            options[cells] |= scope.options(shape, self.offset)[cells]
        is_near_loss = np.isin(shape.edges, _upper_losses(self.board)).any(axis=1)
        may_waste[3] |= is_near_loss | self.patch[shape.edges].any(axis=1)
        may_waste[4] |= is_near_loss
        return options, may_waste


class Reworking:
    """Keeps the `Search` protocol. All that a later run needs of it is the best board."""

    name = LatticeSearch.name

    def __init__(self, shape: Shape, search: LatticeSearch, rng: np.random.Generator) -> None:
        self._shape = shape
        self._search = search
        self._rng = rng
        self._scope = scopes_of(shape)[0]
        self._radii = dict.fromkeys(_STRAYS, float(_FIRST_RADIUS))
        self._done = 0

    def next_task(self, best: Board) -> Rework | None:
        if not self._search.has_built:
            return None
        shape = self._shape
        rng = self._rng
        board, offset = _on_its_lattice(best, list(self._search.measured))
        losses = _upper_losses(board)
        centre = rng.choice(losses if losses.size else shape.size)
        strays = int(rng.choice(_STRAYS))
        patch = hex_distance(shape.places - shape.places[centre]) <= self._radii[strays]
        return Rework(
            shape,
            offset,
            self._scope,
            measured=self._search.measured[offset],
            least=0,
            target=best.penalty - 1,
            patience=DEFAULT_PARAMS.first_patience * (1 + self._done / _TASKS_TO_DOUBLE),
            seed=int(rng.integers(1 << 62)),
            effort=_EFFORT_PER_CELL * shape.size,
            board=board,
            patch=patch,
            strays=strays,
        )

    def absorb(self, task: Rework, result: Built | None) -> Findings:
        is_settled = result is not None and (result.exact or result.least > task.target)
        radius = self._radii[task.strays] * (_GROWTH if is_settled else _SHRINKING)
        self._radii[task.strays] = min(radius, 2 * self._shape.height)
        self._done += 1
        return findings_of(result)

    def is_stale(self, task: Rework, best: Board) -> bool:
        return False


def _upper_losses(board: Board) -> Ints:
    """The cells at the ends of the edges that the layers above the second waste."""
    edges = penalty_edges(board)
    cells: Ints = edges[board.values[edges].min(axis=1) > 2].ravel()
    return cells


def _on_its_lattice(board: Board, offsets: list[int]) -> tuple[Board, int]:
    """The image of the board, and the offset, that put most 1s and 2s on their cosets."""

    def fit(choice: tuple[Board, int]) -> int:
        image, offset = choice
        coset = cosets(board.shape, offset)
        ones = (coset[image.values == 1] == 0).sum()
        return int(ones + is_home(coset[image.values == 2], 2).sum())

    return max(((image, offset) for image in images(board) for offset in offsets), key=fit)
