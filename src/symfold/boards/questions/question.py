"""What is asked of one shape, checked once for every kind of question, and its goals."""

from dataclasses import dataclass, replace

from symfold.boards.model.marks import Marks
from symfold.boards.model.restriction import UNRESTRICTED, Restriction, Symmetric
from symfold.boards.model.shape import Shape
from symfold.boards.questions.context import ShapeLike, as_shape, searchable
from symfold.boards.search.goal import Goal
from symfold.text.errors import InputError


@dataclass(frozen=True)
class Question:
    """The best board within a restriction: by its score, or by the penalty of its first layers."""

    shape: Shape
    restriction: Restriction = UNRESTRICTED
    layers: int | None = None

    @classmethod
    def about(
        cls,
        shape: ShapeLike | None,
        marks: Marks | None = None,
        symmetric: Symmetric | None = None,
        *,
        may_be_empty: bool = False,
    ) -> "Question":
        """The question that a caller's arguments ask."""
        if marks is not None and not isinstance(marks, Marks):
            raise InputError(f"expected marks, as from parse_marks, not {type(marks).__name__}")
        if shape is None and marks is None:
            raise InputError("expected a shape, or marks")
        checked = marks.shape if marks and shape is None else as_shape(shape)
        if checked.size or not may_be_empty:
            searchable(checked)
        restriction = Restriction(marks and _on(checked, marks), symmetric)
        restriction.unlike_folds(checked)  # it refuses a symmetry that the shape lacks
        return cls(checked, restriction)

    def goals(self) -> list[Goal]:
        """The cases. Each board that is asked about has an image that belongs to one of them."""
        goal = Goal(self.shape, self.layers)
        folds = self.restriction.unlike_folds(self.shape)
        return [goal.within(self.restriction.marks, fold) for fold in folds]

    def through(self, layers: int) -> "Question":
        """The question of the least penalty through the first layers."""
        if layers < 1:
            raise InputError(f"the number of layers must be 1 or more, not {layers}")
        goal = Goal.through(self.shape, layers)
        return replace(self.on(goal.shape), layers=goal.layers)

    def on(self, shape: Shape) -> "Question":
        """The same question of the same cells under other rules."""
        marks = self.restriction.marks
        restriction = replace(self.restriction, marks=marks and replace(marks, shape=shape))
        return Question(shape, restriction, self.layers)

    def dominating(self) -> "Question":
        """The question of the fewest 1s among 1s and 2s. Any mark above 1 stands for a 2."""
        shape = replace(self.shape, max_value=2, weights=None)
        if (marks := self.restriction.marks) is None:
            return Question(shape, self.restriction)
        allowed = (each and frozenset(min(value, 2) for value in each) for each in marks.allowed)
        return Question(shape, replace(self.restriction, marks=Marks(shape, tuple(allowed))))


def _on(shape: Shape, marks: Marks) -> Marks | None:
    """The marks on the shape, whose cap and weights they need not have. None if all are open."""
    theirs = marks.shape
    ruled = theirs.with_rules(
        max_value=theirs.max_value or shape.max_value, weights=theirs.weights or shape.weights
    )
    if ruled != shape:
        raise InputError(f"the marks are for {theirs.title}, which is not this {shape.title}")
    if marks.outside:
        raise InputError("marks with `*` cells are an area and no whole board; use `complete`")
    if all(allowed is None for allowed in marks.allowed):
        return None
    return replace(marks, shape=shape)
