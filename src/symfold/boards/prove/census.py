"""The optimal boards within a restriction: counted, and listed up to symmetry. Run in a worker.

Boards that differ only in how their top chains are filled share the nodes of a diagram, so they
are counted without being visited. The symmetries are those of the shape that keep any marks.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain

import numpy as np

from symfold.boards.diagrams.ordering import ordering_of
from symfold.boards.diagrams.sweep.sectors import route_of, suits_sweep
from symfold.boards.model.automorphisms import NeedsIgraphError
from symfold.boards.model.board import Board
from symfold.boards.model.fold import Fold
from symfold.boards.model.lattice import Ints
from symfold.boards.model.restriction import UNRESTRICTED, Restriction, conjugates
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import GraphGroup, group_of, symmetries
from symfold.boards.prove.optimal_boards import (
    by_models,
    by_paths,
    diagram_of,
    distinct,
    is_narrow,
    optimal_boards,
)
from symfold.boards.search.goal import Goal

_MAX_TOP_VALUE_OF_TWINS = 12  # a diagram of a larger clique has a node for each subset of it
_LEAST_WIDTH_FOR_PLACINGS = 12  # of the frontier; a narrower diagram by rows is quicker whole


@dataclass(frozen=True)
class Census:
    """The optimal boards of a shape, or of those that keep to a restriction.

    Attributes:
        count: Their number.
        count_up_to_symmetry: The number of classes of images. It is None only for a graph with a
            huge group, if that took more than the budget, or needed igraph.
        boards: The canonical board of as many classes as were asked for.
    """

    count: int
    count_up_to_symmetry: int | None
    boards: tuple[Board, ...]

    def to_dict(self) -> dict[str, int | None]:
        """The fields that `board prove --count --json` adds."""
        return {"count": self.count, "count_up_to_symmetry": self.count_up_to_symmetry}


def take_census(
    shape: Shape, optimum: int, listed: int, restriction: Restriction = UNRESTRICTED
) -> Census:
    """Quick if there is a diagram. The classes are then left to `count_classes` if they are not."""
    group = group_of(shape, restriction.marks)
    goal = Goal(shape, marks=restriction.marks)
    if isinstance(group, GraphGroup):
        if is_narrow(goal) and not _has_large_clique(shape, group):
            return _of_narrow_graph(goal, optimum, listed, group)
    elif not restriction and (census := _by_placings(shape, optimum, listed)):
        return census
    elif all(is_narrow(goal.within(goal.marks, fold)) for fold in restriction.unlike_folds(shape)):
        return _by_burnside(shape, optimum, listed, restriction, group.members)
    return count_classes(shape, optimum, listed, restriction)


def count_classes(shape: Shape, optimum: int, listed: int, restriction: Restriction) -> Census:
    """Visit each class, and add up their sizes. On a graph, most other images are never met."""
    group = group_of(shape, restriction.marks)
    maps = []
    if isinstance(group, GraphGroup):
        maps = [[swap] for swap in group.automorphisms.swaps]
        for image in group.automorphisms.generators:
            moved = np.flatnonzero(image != np.arange(shape.size))
            maps.append(list(zip(moved.tolist(), image[moved].tolist(), strict=True)))
    cases = (Goal(shape).within(restriction.marks, f) for f in restriction.unlike_folds(shape))
    boards = chain.from_iterable(by_models(goal, optimum, maps) for goal in cases)
    classes = tuple(dict.fromkeys(map(group.canonical, boards)))
    return Census(sum(map(group.image_count, classes)), len(classes), classes[:listed])


def _has_large_clique(shape: Shape, group: GraphGroup) -> bool:
    sizes = [len(t) for t in group.automorphisms.twins if t[-1] in shape.neighbours[t[0]]]
    return min(max(sizes, default=0), shape.top_value) > _MAX_TOP_VALUE_OF_TWINS


def _of_narrow_graph(goal: Goal, optimum: int, listed: int, group: GraphGroup) -> Census:
    from symfold.boards.prove.counting import count_paths, least_of_each_class

    cells, diagram = diagram_of(goal, optimum)
    assert diagram, "no board has the optimal score"
    try:
        leaders = least_of_each_class(diagram, cells, group.automorphisms)
    except NeedsIgraphError:
        leaders = None
    if leaders:
        boards = distinct(by_paths(goal, cells, leaders), group.canonical, listed)
        return Census(count_paths(diagram), count_paths(leaders), boards)
    if group.members is not None:
        return _by_burnside(goal.shape, optimum, listed, Restriction(goal.marks), group.members)
    return Census(count_paths(diagram), None, ())


def _by_placings(shape: Shape, optimum: int, listed: int) -> Census | None:
    """A count for each placing of the 1s, if the shape is a wide one that suits the sweep."""
    ordering = ordering_of(shape)
    is_wide = ordering is not None and ordering.width >= _LEAST_WIDTH_FOR_PLACINGS
    if not (is_wide and suits_sweep(shape) and route_of(shape).is_whole):
        return None
    from symfold.boards.prove.placings import placings_of_ones

    placings = placings_of_ones(shape, optimum)
    if placings is None:
        return None
    count = classes = 0
    boards: list[Board] = []
    for marks in placings:
        keeping = group_of(shape, marks).members
        assert keeping is not None
        part = _by_burnside(shape, optimum, listed - len(boards), Restriction(marks), keeping)
        count += part.count * len(symmetries(shape)) // len(keeping)
        classes += part.count_up_to_symmetry or 0
        boards += map(group_of(shape).canonical, part.boards)
    return Census(count, classes, tuple(boards))


def _by_burnside(
    shape: Shape, optimum: int, listed: int, restriction: Restriction, members: Ints
) -> Census:
    """The number of classes is the mean number of boards that a symmetry leaves as they are.

    Those are the boards of a folded shape, so each count is that of one diagram.
    """
    from symfold.boards.prove.counting import count_paths

    def goal_of(fold: Fold | None) -> Goal:
        is_flat = fold is None or len(fold.copies) == shape.size
        return Goal(shape).within(restriction.marks, None if is_flat else fold)

    @cache
    def count_in(fold: Fold) -> int:
        goal = goal_of(fold)
        if not is_narrow(goal):
            return sum(1 for _ in by_models(goal, optimum))
        _, diagram = diagram_of(goal, optimum)
        return count_paths(diagram) if diagram else 0

    terms = _union([fold or Fold.by(shape) for fold in restriction.folds(shape)])
    terms = {fold: sign for fold, sign in terms.items() if count_in(fold)}

    def count_kept_by(member: Ints) -> int:
        return sum(n * count_in(Fold.by(shape, f.leaders, member)) for f, n in terms.items())

    kept = sum(len(alike) * count_kept_by(alike[0]) for alike in _conjugacy_classes(members))
    classes, remainder = divmod(kept, len(members))
    if remainder:
        raise AssertionError(f"the counts of {shape.title} do not fit its symmetries")
    cases = map(goal_of, restriction.unlike_folds(shape))
    boards = chain.from_iterable(optimal_boards(goal, optimum) for goal in cases)
    canonical = group_of(shape, restriction.marks).canonical
    listing = distinct(boards, canonical, min(listed, classes))
    return Census(count_kept_by(members[0]), classes, listing)


def _union(folds: list[Fold]) -> dict[Fold, int]:
    """By inclusion and exclusion, how often to count each fold's boards, so that all count once."""
    terms: Counter[Fold] = Counter()
    for fold in folds:
        for earlier, sign in list(terms.items()):
            if sign:
                terms[Fold.by(fold.whole, fold.leaders, earlier.leaders)] -= sign
        terms[fold] += 1
    return {fold: sign for fold, sign in terms.items() if sign}


def _conjugacy_classes(group: Ints) -> Iterator[Ints]:
    """Conjugates leave equally many boards as they are."""
    seen: set[bytes] = set()
    for member in group:
        if member.tobytes() not in seen:
            alike = np.unique(conjugates(member, group), axis=0)
            seen.update(other.tobytes() for other in alike)
            yield alike
