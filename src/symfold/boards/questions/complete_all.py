"""A file of several boards, with each partial one completed and the whole ones kept."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from symfold.boards import pictures
from symfold.boards.formats.writer import format_boards
from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks
from symfold.boards.questions.complete import complete
from symfold.boards.questions.completion import Completion
from symfold.boards.questions.solve import SOLVE_SECONDS
from symfold.boards.reports.saving import is_picture, save_text
from symfold.boards.reports.scores import Fields, board_fields
from symfold.run.budget import BudgetLike, Clock, as_budget
from symfold.text.errors import InputError
from symfold.text.notices import OnWarning
from symfold.text.outputs import FilePath


@dataclass(frozen=True)
class Completions:
    """What is known of several boards.

    Attributes:
        outcomes: In the order given, a `Completion` for each partial board, and each whole
            `Board` as it was.
    """

    outcomes: tuple[Board | Completion, ...]

    @property
    def completions(self) -> list[Completion]:
        """The outcomes of the partial boards."""
        return [outcome for outcome in self.outcomes if isinstance(outcome, Completion)]

    @property
    def boards(self) -> list[Board | Marks]:
        """Every board. One that has no completion is still partial, and `*` cells stay marked."""
        return [_filled(each) if isinstance(each, Completion) else each for each in self.outcomes]

    def summary(self) -> str:
        """A comment line for each board that was partial."""
        lines = []
        for number, outcome in enumerate(self.outcomes, 1):
            if isinstance(outcome, Completion):
                given = ", given the marks" if outcome.board else ""
                lines.append(f"# board {number}, {outcome.summary().removeprefix('# ')}{given}")
        return "\n".join(lines)

    def save(self, path: FilePath, *, on_warning: OnWarning | None = None) -> None:
        """Write `boards` to `path`, as `save_boards` does.

        Raises:
            InputError: The file cannot be written.
        """
        if is_picture(path):
            pictures.draw(self.boards, path)
        else:
            whole = [board for board in self.boards if isinstance(board, Board)]
            save_text(format_boards(self.boards), whole, path, on_warning)

    def to_dict(self) -> Fields:
        """The lines of `to_dicts`, as the list `boards`."""
        return {"boards": list(self.to_dicts())}

    def to_dicts(self) -> Iterator[Fields]:
        """What `board complete --json` prints: a line for each board."""
        for outcome in self.outcomes:
            if isinstance(outcome, Completion):
                yield outcome.to_dict()
            else:
                yield board_fields(outcome) | {"kept": True}


def complete_all(
    boards: Iterable[Board | Marks],
    *,
    budget: BudgetLike = None,
    on_progress: Callable[[Completions, Completion], object] | None = None,
    stop: Callable[[Completion], object] | None = None,
    **arguments: Any,
) -> Completions:
    """Complete each partial board among several, and keep the whole ones as they are.

    Args:
        boards: As from `read_all_marks` or `read_boards_or_marks`. Among several, marks that
            fix every cell count as a whole board.
        budget: As for `complete`. The partial boards share its time, and each has its work.
        on_progress: Called with all the outcomes so far, and with the one that is being searched.
        stop, arguments: As for `complete`. Once a search is interrupted, no other starts.

    Returns:
        An outcome for each board.

    Raises:
        InputError: No board is partial, or as for `complete`.
    """
    boards = list(boards)
    if len(boards) > 1:
        boards = [_whole_if_fixed(board) for board in boards]
    outcomes = [_unsearched(board) if isinstance(board, Marks) else board for board in boards]
    waiting = [(i, each.marks) for i, each in enumerate(outcomes) if isinstance(each, Completion)]
    if not waiting:
        raise InputError("no board has an open cell; write ? in the cells that are to be filled")
    budget = as_budget(budget, SOLVE_SECONDS)
    clock = Clock(budget)

    def record(so_far: Completion) -> None:
        outcomes[place] = so_far
        if on_progress:
            on_progress(Completions(tuple(outcomes)), so_far)

    while waiting and (seconds_left := clock.remaining):
        share = replace(budget, seconds=budget.seconds and seconds_left / len(waiting))
        place, marks = waiting.pop(0)
        completion = complete(marks, budget=share, on_progress=record, stop=stop, **arguments)
        record(completion)
        if completion.interrupted:
            break
    return Completions(tuple(outcomes))


def _whole_if_fixed(board: Board | Marks) -> Board | Marks:
    if isinstance(board, Board) or board.outside:
        return board
    fixed = [min(allowed) for allowed in board.allowed if allowed and len(allowed) == 1]
    return Board(board.shape, fixed) if len(fixed) == board.shape.size else board


def _unsearched(marks: Marks) -> Completion:
    """Only a search says "impossible", which a bound below the floor would mean."""
    return Completion(marks, max(marks.ceiling, marks.floor))


def _filled(completion: Completion) -> Board | Marks:
    marks = completion.marks
    if completion.board is None:
        return marks
    if not marks.outside:
        return completion.board
    values = completion.board.values.tolist()
    return replace(marks, allowed=tuple(frozenset([value]) for value in values))
