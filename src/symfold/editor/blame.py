"""The cells that make marks impossible, where no single cell and its neighbours show it."""

from dataclasses import replace
from functools import partial

from symfold.boards.model.marks import Marks
from symfold.boards.questions.context import open_context
from symfold.run.progress import Progress, Stop

BLAME_SECONDS = 20
_CONFLICTS = 1 << 30  # the time limit comes first


def conflicting_cells(marks: Marks, stop: Stop) -> list[int]:
    """Cells whose needs cannot all be met, though any fewer can. Empty if time runs out."""
    with open_context(BLAME_SECONDS, workers=1, stop=stop) as context:
        return context.driver.call(partial(_culprits, marks), Progress(stage="explaining")) or []


def _culprits(marks: Marks) -> list[int]:
    """Runs in a worker.

    Bisection finds the suspect that tips those before it into impossibility. It is kept, and those
    after it are dropped, until the kept ones are impossible by themselves.
    """
    suspects = _suspects(marks)
    culprits: list[int] = []
    while suspects:
        possible = 0
        impossible = len(suspects)
        while impossible - possible > 1:
            middle = (possible + impossible) // 2
            if _can_be_met(marks, culprits + suspects[:middle]):
                possible = middle
            else:
                impossible = middle
        culprits.append(suspects[possible])
        suspects = suspects[:possible]
        if not _can_be_met(marks, culprits):
            break
    return sorted(culprits)


def _suspects(marks: Marks) -> list[int]:
    """The cells with needs that are open or beside an open cell. The screen has passed the rest.

    A cell that can be a 1 is left out. It may be one, but a neighbour may need more of it, and then
    that neighbour is the suspect.
    """
    opened = [cell for cell, choices in enumerate(marks.choices) if len(choices) > 1]
    near = {other for cell in opened for other in marks.shape.neighbours[cell]}.union(opened)
    return [cell for cell in sorted(near - marks.outside) if marks.choices[cell][0] > 1]


def _can_be_met(marks: Marks, cells: list[int]) -> bool:
    """Whether the marks have a completion once all the other suspects are excused the rule."""
    from symfold.boards.completion.sat_solver import Finish

    excused = marks.outside.union(_suspects(marks)).difference(cells)
    return bool(Finish(replace(marks, outside=excused), [], _CONFLICTS, None)().boards)
