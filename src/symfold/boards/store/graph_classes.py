"""Tells which stored board of a graph is an image of a given one.

The file holds no canonical form of a graph's board, since that could change with the version of
the library that finds it. Images are told apart here, and only among boards that look alike.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from symfold.boards.model.automorphisms import NeedsIgraphError, refined
from symfold.boards.model.board import Board
from symfold.boards.model.symmetry import GraphGroup, group_of

# For a score and a row's number, the later rows of that score, with their boards.
AddedSince = Callable[[int, int], Iterable[tuple[int, Board]]]

# A search stores its boards between tasks, where no time limit can end the work.
_MAX_NODES = 1_000  # where twins count as one
_LOOK_STEPS = 8


class GraphClasses:
    def __init__(self, added_since: AddedSince) -> None:
        self._added_since = added_since
        self._last_read: dict[int, int] = defaultdict(int)  # by score
        self._unsorted: dict[int, list[tuple[int, Board]]] = defaultdict(list)  # by look
        self._numbers: dict[int, dict[Board, int]] = defaultdict(dict)  # by look and class

    def number_of(self, board: Board) -> int | None:
        """The first row that holds an image of the board."""
        for number, stored in self._added_since(board.score, self._last_read[board.score]):
            self._last_read[board.score] = number
            self._unsorted[_look(stored)].append((number, stored))
        look = _look(board)
        numbers = self._numbers[look]
        try:
            for number, stored in self._unsorted.pop(look, []):
                numbers.setdefault(_class_of(stored), number)
            return numbers.get(_class_of(board)) if numbers else None
        except NeedsIgraphError:  # an image is then stored once more, and nothing is lost
            return None


def _class_of(board: Board) -> Board:
    """The canonical board. On a large graph, one that stands only for the swaps of twins."""
    group = group_of(board.shape)
    assert isinstance(group, GraphGroup)
    if len(group.automorphisms.twins) <= _MAX_NODES:
        return group.canonical(board)
    return Board(board.shape, group.automorphisms.sorted_twins(board.values))


def _look(board: Board) -> int:
    """A number that all the images of a board share, and other boards seldom do."""
    return hash(np.sort(refined(board.shape.edges, board.values, _LOOK_STEPS)).tobytes())
