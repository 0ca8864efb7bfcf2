"""The cells that make marks impossible, where no single cell and its neighbours show it."""

from collections.abc import Sequence
from dataclasses import replace

from symfold.boards.model.marks import Marks
from symfold.boards.questions.complete import complete
from symfold.run.budget import Budget, Clock
from symfold.run.progress import Stop

BLAME_SECONDS = 20


def conflicting_cells(marks: Marks, stop: Stop) -> list[int]:
    """Cells whose needs cannot all be met; none if time runs out before few are left.

    A cell that can be a 1 needs nothing, so only the others are suspects. Bisection finds the
    suspect that tips those before it into impossibility. It is kept, and those after it are
    dropped, until the kept ones are impossible by themselves.
    """
    clock = Clock(Budget(BLAME_SECONDS))

    def is_impossible(cells: Sequence[int]) -> bool:
        excused = frozenset(range(marks.shape.size)).difference(cells)
        answer = complete(
            replace(marks, outside=excused),
            stop=lambda so_far: clock.expired or stop(so_far.progress),
        )
        if answer.board is None and not answer.impossible:
            raise TimeoutError
        return answer.impossible

    suspects = _suspects(marks)
    culprits: list[int] = []
    try:
        while suspects and not (culprits and is_impossible(culprits)):
            possible = 0
            impossible = len(suspects)
            while impossible - possible > 1:
                middle = (possible + impossible) // 2
                if is_impossible(culprits + suspects[:middle]):
                    impossible = middle
                else:
                    possible = middle
            culprits.append(suspects[possible])
            suspects = suspects[:possible]
    except TimeoutError:
        return []
    return sorted(culprits)


def _suspects(marks: Marks) -> list[int]:
    """The cells with needs that are open or beside an open cell. The screen has passed the rest."""
    opened = [cell for cell, choices in enumerate(marks.choices) if len(choices) > 1]
    near = {other for cell in opened for other in marks.shape.neighbours[cell]}.union(opened)
    return [cell for cell in sorted(near - marks.outside) if marks.choices[cell][0] > 1]
