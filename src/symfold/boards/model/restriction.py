"""What a question asks of a board besides the rule: to fit some marks, or to have a symmetry."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any, Literal, get_args

import numpy as np

from symfold.boards.model import lattice
from symfold.boards.model.board import Board
from symfold.boards.model.fold import Fold
from symfold.boards.model.lattice import Ints
from symfold.boards.model.marks import Marks
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import MAX_CELLS_TO_SLIDE, group_of, motions, shifts_for
from symfold.text.errors import InputError
from symfold.text.escape import quoted

Symmetric = Literal["turn2", "turn3", "turn4", "turn6", "mirror"]
_NAMES = {
    "turn2": "a half turn",
    "turn3": "a third of a turn",
    "turn4": "a quarter turn",
    "turn6": "a sixth of a turn",
    "mirror": "a mirror",
}


@dataclass(frozen=True)
class Restriction:
    """The boards that a result is about. It is false if they are all the boards of the shape.

    Attributes:
        marks: The partial board that they fit, if any.
        symmetric: The turn that leaves them as they are, or "mirror" if some mirror does.
    """

    marks: Marks | None = None
    symmetric: Symmetric | None = None

    def __bool__(self) -> bool:
        return bool(self.marks or self.symmetric)

    def folds(self, shape: Shape) -> list[Fold | None]:
        """A fold for each way to have the symmetry, or just None if no symmetry is asked for."""
        if self.symmetric is None:
            return [None]
        return [*dict.fromkeys(Fold.by(shape, image) for image in _maps(shape, self.symmetric))]

    def unlike_folds(self, shape: Shape) -> list[Fold | None]:
        """The `folds`, less those whose boards are just the images of an earlier fold's."""
        if self.symmetric is None:
            return [None]
        group = group_of(shape, self.marks).members
        assert group is not None  # a grid's group is listed
        seen: set[bytes] = set()
        folds = []
        for image in _maps(shape, self.symmetric):
            if image.tobytes() not in seen:
                folds.append(Fold.by(shape, image))
                for turned in (image, np.argsort(image)):
                    seen.update(map(np.ndarray.tobytes, conjugates(turned, group)))
        return [*dict.fromkeys(folds)]

    def admits(self, board: Board) -> bool:
        """Whether the board fits the marks and has the symmetry. No search shares this check."""
        if self.marks and not self.marks.admits(board):
            return False
        if self.symmetric is None:
            return True
        maps = _maps(board.shape, self.symmetric)
        return any(np.array_equal(board.values[image], board.values) for image in maps)

    def among(self) -> str:
        """Words to follow a claim, such as " among the boards that fit the marks"."""
        clauses = []
        if self.marks:
            clauses.append("fit the marks")
        if self.symmetric:
            clauses.append(f"are symmetric under {_NAMES[self.symmetric]}")
        return f" among the boards that {' and '.join(clauses)}" if clauses else ""

    def to_dict(self) -> dict[str, Any]:
        """The field `restriction` of a result's JSON, or nothing if there is none."""
        if not self:
            return {}
        marked = sum(each is not None for each in self.marks.allowed) if self.marks else 0
        return {"restriction": {"marked_cells": marked, "symmetric": self.symmetric}}


UNRESTRICTED = Restriction()


def conjugates(member: Ints, group: Ints) -> Ints:
    """The same symmetry as it looks after each of the group's."""
    return np.take_along_axis(group, member[np.argsort(group, axis=1)], axis=1)


@lru_cache(maxsize=32)
def _maps(shape: Shape, symmetric: Symmetric) -> list[Ints]:
    """The shape's symmetries of this kind. A wrapped grid has one about every centre or axis."""
    if symmetric not in get_args(Symmetric):
        choices = ", ".join(get_args(Symmetric))
        raise InputError(f"no symmetry is named {quoted(str(symmetric))}; choose {choices}")
    if shape.kind == "graph":
        raise InputError("a graph has no turns or mirrors, so it cannot be asked to have one")
    if shape.wrap and shape.size > MAX_CELLS_TO_SLIDE:
        limit = f"{MAX_CELLS_TO_SLIDE} cells"
        raise InputError(f"{shape.title}: a wrapped grid may be asked for a symmetry up to {limit}")
    maps: list[Ints] = []
    for matrix in lattice.point_group(shape.kind):
        if _kind(matrix) == symmetric:
            is_sliding = shape.wrap and symmetric == "mirror"
            shifts = _across(shape, matrix) if is_sliding else shifts_for(shape, matrix)
            maps += motions(shape, matrix, shifts)
    if not maps:
        raise InputError(f"{shape.title} is not itself symmetric under {_NAMES[symmetric]}")
    return maps


def _kind(matrix: Ints) -> str:
    """A mirror's determinant is -1, and a rotation's trace is twice the cosine of its angle."""
    (a, b), (c, d) = matrix.tolist()
    if a * d - b * c < 0:
        return "mirror"
    return {-2: "turn2", -1: "turn3", 0: "turn4", 1: "turn6", 2: "identity"}[a + d]


def _across(shape: Shape, mirror: Ints) -> Ints:
    """The shifts square to a mirror's axis. Any other would make it a glide, which is no mirror."""
    steps = (np.array(step) for step in product((0, 1, 2), (1, 0, -1, 2)) if any(step))
    shortest = min((step for step in steps if not (step @ mirror + step).any()), key=np.linalg.norm)
    return np.outer(np.arange(shape.size), shortest)
