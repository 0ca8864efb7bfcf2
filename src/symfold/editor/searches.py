"""The searches that the page asks for. Each reports as it goes, and returns its last message.

A message may have the board's `cells`, the `bound` on its score, and whether it is `optimal`. If
the request is `impossible`, it has the `blamed` cells, and a `reason` if one cell shows it.
"""

import secrets
from dataclasses import replace

from symfold.boards.formats.writer import contents
from symfold.boards.model.board import Board
from symfold.boards.model.check import violations
from symfold.boards.model.marks import Marks
from symfold.boards.model.patterns import repaired
from symfold.boards.questions.complete import complete
from symfold.boards.questions.completion import Completion
from symfold.boards.questions.result import Result
from symfold.boards.questions.solve import solve
from symfold.editor.blame import conflicting_cells
from symfold.editor.jobs import Job, Message
from symfold.editor.regions import Freedom, as_marks, growing_regions, is_fixed
from symfold.editor.requests import Fields
from symfold.text.errors import InputError

SOLVE_SECONDS = 60
REPAIR_SECONDS = 10  # for each region that is tried
IMPROVE_SECONDS = 3600


def solve_region(fields: Fields, job: Job) -> Message:
    """The best completion of the free and the open cells. It is never worse than the board."""
    board = fields.board()
    marks = _freedom(fields, board).applied_to(board)
    start = board if isinstance(board, Board) else None
    return _verdict(_completed(marks, start, SOLVE_SECONDS, job), job)


def repair(fields: Fields, job: Job) -> Message:
    """The best completion of the first region around the bad cells that has one."""
    board = fields.board()
    freedom = _freedom(fields, board)
    filled = _with_open_cells_filled(board)
    marks = as_marks(board)
    bad = [fault.cell for fault in violations(filled) if is_fixed(marks, fault.cell)]
    if not bad:
        raise InputError("there is no bad cell to repair")
    quick_repair = repaired(board.shape, filled.values)
    for region in growing_regions(board.shape, bad):
        marks = replace(freedom, cells=freedom.cells & region).applied_to(board)
        completion = _completed(marks, quick_repair, REPAIR_SECONDS, job)
        if completion.board is not None or completion.interrupted:
            break
    return _verdict(completion, job)


def improve(fields: Fields, job: Job) -> Message:
    """A search of the whole board, or of all that is not locked."""
    board = fields.valid_board()
    freedom = _freedom(fields, board)
    if len(freedom.cells) < board.shape.size or freedom.locked_layers:
        return _verdict(_completed(freedom.applied_to(board), board, IMPROVE_SECONDS, job), job)

    def standing(result: Result) -> Message:
        best = result.board if result.board.score > board.score else board
        return {"cells": contents(best), "bound": result.bound, "optimal": result.optimal}

    result = solve(
        board.shape,
        start=board,
        budget=IMPROVE_SECONDS,
        seed=secrets.randbits(32),  # so that a second try is not the first again
        on_progress=lambda progress: job.report(standing(progress.results[0])),
        stop=job.should_stop,
    )
    return standing(result)


def _freedom(fields: Fields, board: Board | Marks) -> Freedom:
    cells = fields.numbers("free", range(board.shape.size))
    return Freedom(cells, fields.numbers("lockedLayers", range(1, board.shape.top_value + 1)))


def _with_open_cells_filled(board: Board | Marks) -> Board:
    return Board(board.shape, [1 if isinstance(each, str) else each for each in contents(board)])


def _completed(marks: Marks, start: Board | None, seconds: float, job: Job) -> Completion:
    return complete(
        marks,
        start=start,
        budget=seconds,
        on_progress=lambda so_far: job.report(_standing(so_far)),
        stop=job.should_stop,
    )


def _standing(completion: Completion) -> Message:
    if completion.board is None:
        return {}
    cells = contents(completion.board)
    for cell in completion.marks.outside:
        cells[cell] = "*"
    return {"cells": cells, "bound": completion.bound, "optimal": completion.optimal}


def _verdict(completion: Completion, job: Job) -> Message:
    if not completion.impossible:
        return _standing(completion)
    if fault := completion.contradiction:
        return {"impossible": True, "blamed": [fault.cell], "reason": fault.reason}
    return {"impossible": True, "blamed": conflicting_cells(completion.marks, job.should_stop)}
