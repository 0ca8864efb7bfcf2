"""One cycle: all the stages, from one root."""

from symfold.boards.drag.layout import BACKWARD, FORWARD
from symfold.boards.drag.passes import ready_to_settle
from symfold.boards.drag.reductions import reduced_or_refilled, shuffled, stirred
from symfold.boards.drag.techniques import PLAIN, Technique
from symfold.boards.model.board import Board


def cycle(board: Board, root: int, technique: Technique = PLAIN, seed: int = 0) -> list[Board]:
    """Run `stirred`, `shuffled`, `reduced`, `settled`, `joined` and `stored_form` from one root.

    If the technique clears, `cleared` and `refilled` stand in place of `reduced`.

    Args:
        board: A valid board.
        root: The cell from which to reduce.
        technique: The settings, which each stage gets.
        seed: The seed, which each stage gets.

    Returns:
        Two boards: for a first pass forward, and for a first pass backward. Either may score
        less than `board`.

    Raises:
        InputError: As for `shuffled`.
    """
    source = stirred(board, technique, seed) if technique.stirs else board
    mixed = shuffled(source, root, technique, seed) if technique.shuffles else source
    hollow = reduced_or_refilled(mixed, root, technique, seed)
    results = []
    for first in (FORWARD, BACKWARD):  # the last three stages share one grid, which is quicker
        grid = ready_to_settle(hollow, technique, seed, source)
        grid.settle(first)
        grid.join()
        results.append(grid.stored_form())
    return results
