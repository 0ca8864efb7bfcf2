"""The step before a search under marks: a board that fits them, or the proof that none does."""

from functools import partial

from symfold.boards.model.board import Board
from symfold.boards.model.contradiction import Contradiction, find_contradiction
from symfold.boards.model.marks import Marks
from symfold.boards.questions.completion import Completion
from symfold.boards.questions.context import Context
from symfold.boards.questions.question import Question
from symfold.boards.schedule.ledger import ledger_of
from symfold.boards.search.goal import Goal
from symfold.run.progress import Progress
from symfold.text.errors import InputError


class NoBoardError(InputError):
    """No board that fits the marks, and has any symmetry that was asked for, was found.

    Attributes:
        completion: What is known. It is `impossible` if there is proved to be no such board, and
            else a limit or an interruption came first.
    """

    def __init__(self, completion: Completion) -> None:
        super().__init__(completion.summary())
        self.completion = completion


def first_boards(
    context: Context, question: Question, starts: dict[Goal, Board | None]
) -> tuple[dict[Goal, Board | None], list[Goal]]:
    """The cases that have a board, each with one if its run needs that; and the undecided cases."""
    marks = question.restriction.marks
    if marks is None:
        return dict.fromkeys(starts), []
    driver = context.driver
    standing = Progress(stage=f"looking for a board of {question.shape.name} that fits the marks")
    firsts: dict[Goal, Board | None] = {}
    undecided = []
    contradiction = None
    for goal, start in starts.items():
        if (start and goal.admits(start)) or ledger_of(context.store, goal).best():
            firsts[goal] = None
            continue
        guess = start or context.store.best(goal.shape)
        found = driver.call(partial(_screened, marks, goal, guess, context.seed), standing)
        if found is None:
            undecided.append(goal)
        elif isinstance(found, Board):
            firsts[goal] = found
        elif isinstance(found, Contradiction):
            contradiction = found
    if firsts:
        return firsts, undecided
    if driver.failure:
        raise driver.failure
    raise NoBoardError(
        Completion(
            marks,
            max(marks.ceiling, marks.floor) if undecided else marks.floor - 1,
            contradiction=contradiction,
            interrupted=driver.interrupted,
            lost=driver.lost,
            method="fit",
            seed=context.seed,
            symmetric=question.restriction.symmetric,
        )
    )


def _screened(
    marks: Marks, goal: Goal, guess: Board | None, seed: int
) -> Board | Contradiction | bool:
    """A board, or a cell that rules the marks out, or else False since there is no board."""
    from symfold.boards.completion.fitting import first_fit

    return find_contradiction(marks) or first_fit(goal, guess, seed) or False
