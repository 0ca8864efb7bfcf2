"""Several puzzles on one budget: the two parts of the elevator, and ranges of sizes."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import TYPE_CHECKING, TypeVar

from symfold.run.budget import BudgetLike, Clock, as_budget
from symfold.run.progress import OnProgress, Stop
from symfold.text.errors import InputError
from symfold.text.notices import OnWarning, warn
from symfold.transport.model.layout import PART_TWO_ELEMENTS, Layout
from symfold.transport.questions.solve import answer
from symfold.transport.search.result import Result
from symfold.transport.search.watch import Watch

if TYPE_CHECKING:
    from symfold.transport.model.puzzle import Puzzle

MAX_ROWS = 1000

Value = TypeVar("Value")


def layout_of_part(layout: Layout, part: int, *, on_warning: OnWarning | None = None) -> Layout:
    """The start of one part of the elevator puzzle.

    Args:
        layout: The start of part 1.
        part: 1, or 2, which adds an elerium pair and a dilithium pair on the first floor.
        on_warning: Told if the layout seems to hold those pairs already, so that they are not
            added again. The default is Python's `warnings`.

    Returns:
        The layout.

    Raises:
        InputError: There is no such part.
    """
    if part not in (1, 2):
        raise InputError(f"the elevator puzzle has parts 1 and 2, not {part!r}")
    if part == 1:
        return layout
    return _with_part_two(layout, lambda message: warn(message, on_warning))


def solve_parts(
    layout: Layout,
    parts: Sequence[int] = (1, 2),
    *,
    budget: BudgetLike = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
    allow_unsafe_start: bool = False,
    count: bool = False,
    on_warning: OnWarning | None = None,
) -> Iterator[Result]:
    """Solve the parts of the elevator puzzle, one after the other.

    Args:
        layout: The start of part 1.
        parts: Which parts to solve.
        budget: A `Budget`, or a time limit such as 30 or "5m". Part 1 of two may take half of the
            time, and part 2 the rest. The default has no time limit.
        on_progress: Called with a `Progress` several times a second.
        stop: Called with the same `Progress`. If it returns true, the search ends as on Ctrl-C.
        allow_unsafe_start: As for `solve_elevator`.
        count: Take each part's census too.
        on_warning: As for `layout_of_part`.

    Returns:
        Each part's result as soon as it is known. One that is marked `interrupted` is the last.

    Raises:
        InputError: There is no such part, the budget is not a number above zero, or a part of more
            than 500 pairs is to be counted.
    """
    layouts = [layout_of_part(layout, part, on_warning=on_warning) for part in parts]
    for each in layouts if count else ():
        each.require_countable()
    results = _in_turn(layouts, budget, on_progress, stop, allow_unsafe_start, count)
    return (replace(result, part=part) for part, result in zip(parts, results, strict=False))


def solve_range(
    puzzle: "str | os.PathLike[str] | Callable[[int], Puzzle]",
    *,
    sizes: Iterable[int] | None = None,
    capacities: Iterable[int] | None = None,
    times: Sequence[float] | None = None,
    budget: BudgetLike = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
    count: bool = False,
    on_warning: OnWarning | None = None,
) -> Iterator[Result]:
    """Solve a crossing puzzle at each size and each capacity.

    Args:
        puzzle: A built-in puzzle's name, a TOML file, or a function from a size to a `Puzzle`.
        sizes: The sizes. The default is the puzzle's own.
        capacities: The vehicle's capacities. The default is the puzzle's own.
        times: As for `builtin_puzzle`.
        budget: A `Budget`, or a time limit such as 30 or "5m". Each puzzle may take an equal share
            of the time that is left. The default has no time limit.
        on_progress: Called with a `Progress` several times a second.
        stop: Called with the same `Progress`. If it returns true, the search ends as on Ctrl-C.
        count: Take each puzzle's census too.
        on_warning: As for `read_puzzle`, with each warning given once.

    Returns:
        Each result, with its `size` and `capacity`, as soon as it is known. One that is marked
        `interrupted` is the last.

    Raises:
        InputError: The puzzle cannot be read, does not take one of the sizes, or there are more
            than 1,000 puzzles in all.
    """
    from symfold.transport.formats.catalogue import puzzle_maker

    every_size = [None] if sizes is None else _listed(sizes)
    every_capacity = [None] if capacities is None else _listed(capacities)
    settings = _listed(product(every_size, every_capacity))
    make = puzzle_maker(puzzle, times, on_warning)
    puzzles = [make(*setting) for setting in reversed(settings)][::-1]  # the largest fails first
    results = _in_turn(puzzles, budget, on_progress, stop, False, count)
    return (
        replace(result, size=size, capacity=each.capacity)
        for (size, _), each, result in zip(settings, puzzles, results, strict=False)
    )


def _listed(values: Iterable[Value]) -> list[Value]:
    listed = [*islice(values, MAX_ROWS + 1)]
    if len(listed) > MAX_ROWS:
        raise InputError(f"a range has at most {MAX_ROWS:,} puzzles")
    return listed


def _in_turn(
    puzzles: "Sequence[Layout | Puzzle]",
    budget: BudgetLike,
    on_progress: OnProgress | None,
    stop: Stop | None,
    allow_unsafe_start: bool,
    count: bool,
) -> Iterator[Result]:
    whole = as_budget(budget)
    clock = Clock(whole)
    for done, puzzle in enumerate(puzzles):
        share = whole
        if whole.seconds:
            seconds = clock.remaining / (len(puzzles) - done)
            share = replace(whole, seconds=max(seconds, whole.seconds / len(puzzles) / 2))
        result = answer(puzzle, Watch(share, on_progress, stop), allow_unsafe_start, count)
        yield result
        if result.interrupted:
            return


def _with_part_two(layout: Layout, on_warning: OnWarning) -> Layout:
    """Part 2 of a layout, which may hold the extra pairs already."""
    present = [pair.element for pair in layout.pairs if pair.element in PART_TWO_ELEMENTS]
    if present:
        on_warning(f"{' and '.join(present)}: already in the layout, so not added again for part 2")
        return layout.part_two()
    downstairs = [pair.element for pair in layout.pairs if pair[1:] == (1, 1)]
    short = [
        next((element for element in downstairs if name.startswith(element.lower())), "")
        for name in PART_TWO_ELEMENTS
    ]
    if not all(short):
        return layout.part_two()
    if {"A", "B", "C"} <= {pair.element for pair in layout.pairs}:
        on_warning("D and E are taken as letters, not as the extra pairs, which part 2 adds")
        return layout.part_two()
    on_warning(
        f"{' and '.join(short)} are taken as elerium and dilithium, so part 2 adds nothing; "
        "rename them if they are other elements"
    )
    return layout
