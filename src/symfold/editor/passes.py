"""One cycle of Dobrichev's method, for the page to step through."""

from functools import partial

from symfold.boards import drag
from symfold.boards.model.board import Board
from symfold.boards.questions.context import open_context, searchable
from symfold.editor.jobs import Job, Message
from symfold.editor.requests import Fields
from symfold.run.progress import Progress
from symfold.text.errors import InputError

TRACE_SECONDS = 300  # the first one compiles the kernels


def trace_cycle(fields: Fields, job: Job) -> Message:
    """The `steps`, each with its `caption`, its `changed` cells and their new `values`."""
    board = fields.valid_board()
    if not searchable(board.shape).is_plain_hexagon:
        raise InputError("Dobrichev's method takes plain hexagons")
    root = fields.number("root", range(board.shape.size))
    call = partial(_steps, board, root, fields.get("forward", bool))
    with open_context(TRACE_SECONDS, workers=1, stop=job.should_stop) as context:
        steps = context.driver.call(call, Progress(stage="dragging"))
    if steps is None:
        raise InputError("the passes were cut short")
    return {"steps": steps}


def _steps(board: Board, root: int, forward: bool) -> list[Message]:
    """Runs in a worker. The stored form is left out, since it may be turned or mirrored."""
    steps = []
    for step in drag.trace(board, root, forward=forward).steps:
        if step.stage != "stored form":
            values = step.board.values[list(step.changed)].tolist()
            steps.append({"caption": step.caption, "changed": step.changed, "values": values})
    return steps
