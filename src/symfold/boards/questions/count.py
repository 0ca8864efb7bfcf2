"""The number of optimal boards."""

from dataclasses import replace
from functools import partial
from typing import Unpack

from symfold.boards.model.automorphisms import has_igraph
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.prove.census import Census, count_classes, take_census
from symfold.boards.questions.context import Context, Running, alone, open_context
from symfold.boards.questions.prove import PROVE_SECONDS, require_optimal, require_result
from symfold.boards.questions.result import Result
from symfold.boards.search.protocol import WORK_VERSION, restored
from symfold.run.progress import Progress


def count_optimal(
    result: Result,
    *,
    listed: int = 0,
    **running: Unpack[Running],
) -> Census | None:
    """Count the boards that are as good as a proved result, in all and up to symmetry.

    Args:
        result: A result that is `optimal`. If it has a restriction, so have the counts.
        listed: Also list this many boards, no two of them images of each other.
        running: As for `solve`. The default `budget` is 10 minutes.
            A `store` keeps the counts, so that they are made only once.

    Returns:
        The counts, or None if the budget runs out or `stop` ends the count.

    Raises:
        InputError: It is no `Result` that is proved optimal, or the scheduler cannot be used.
        KeyboardInterrupt: On Ctrl-C, since part of a count is worth nothing.
    """
    require_result(result)
    require_optimal(result, "count the optimal boards")
    with open_context(PROVE_SECONDS, **alone(running)) as context:
        census = find_census(context, result, listed)
        context.driver.reraise_ctrl_c()
        return census


def find_census(context: Context, result: Result, listed: int) -> Census | None:
    board = result.board
    restriction = result.restriction
    records = context.store.for_shape(board.shape)
    key = _key(result)
    stored = restored(records, key, {"count": 0, "count_up_to_symmetry": 0})
    if stored["count"] and not listed:
        return Census(stored["count"], stored["count_up_to_symmetry"], ())
    shape = board.shape if restriction else _capped(board.shape)
    asked = shape, board.score, listed, restriction
    standing = Progress((result,), stage="counting")
    census = context.driver.call(partial(take_census, *asked), standing)
    if census is None:
        return None
    if not census.count:
        raise AssertionError(f"the count of {board.shape.title} has missed the optimal board")
    if census.count_up_to_symmetry is None and has_igraph():
        standing = replace(standing, stage=f"counting the classes of {census.count} boards")
        census = context.driver.call(partial(count_classes, *asked), standing) or census
    if census.count_up_to_symmetry is not None:
        with context.driver.interruptible():
            records.remember(key, census.to_dict())
    boards = (Board(board.shape, each.values) for each in census.boards)  # with the caller's nodes
    return replace(census, boards=tuple(boards))


def _capped(shape: Shape) -> Shape:
    """A shape with the same boards, and no layers for values that no hub can reach, as in a star.

    A cell that holds k is beside one that holds k - 1, so both have at least k - 2 neighbours.
    """
    highest = int(shape.degrees[shape.edges].min(axis=1).max(initial=0)) + 2
    return replace(shape, max_value=highest) if highest < shape.top_value else shape


def _key(result: Result) -> str:
    """A graph's plain key may hold a count that gave it no symmetry."""
    key = f"census {WORK_VERSION} score {result.board.score}"
    if result.board.shape.kind == "graph":
        key += " by automorphisms"
    if restriction := result.restriction:
        key += f" {restriction.symmetric} {restriction.marks and restriction.marks.digest}"
    return key
