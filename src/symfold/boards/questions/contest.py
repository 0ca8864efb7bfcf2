"""The best hexagons of several orders under one budget."""

import re
from collections.abc import Iterable, Sequence
from typing import Unpack

from symfold.boards.drag.techniques import Techniques
from symfold.boards.model.board import Board
from symfold.boards.model.shape import hexagon
from symfold.boards.questions.best_boards import BestBoards
from symfold.boards.questions.context import MAX_ORDER, Running, open_context, searchable
from symfold.boards.questions.question import Question
from symfold.boards.questions.result import Result
from symfold.boards.reports import records
from symfold.boards.schedule.methods import Method, lineup_of
from symfold.run.budget import as_budget
from symfold.run.memory import require_memory
from symfold.text.decode import tidy
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.plural import counted

CONTEST_SECONDS = 30 * 60
_BYTES_PER_CELL = 450  # what this process holds for a hexagon: neighbours, edges and symmetries
_ROUNDING = 1e-9  # of a sum of points
_ORDER_OR_RANGE = re.compile(r"\s*(\d{1,9})\s*(?:(?:-|\.\.)\s*(\d{1,9})\s*)?")


def contest(
    orders: Iterable[int] | str = records.CONTEST_ORDERS,
    *,
    method: Method = "auto",
    stop_at: float | None = None,
    batch: int | None = None,
    techniques: Techniques | None = None,
    **running: Unpack[Running],
) -> tuple[Result, ...]:
    """Search hexagons of several orders under one budget.

    Args:
        orders: The orders, or a text such as "5,8,20-27". The default is the contest's, 3 to 27.
        running: As for `solve`. The default `budget` is 30 minutes.
        stop_at: End once the entry has this many points. No method sees the number.
        method, batch, techniques: As for `solve`.

    Returns:
        A result for each order, from the smallest.

    Raises:
        InputError: As for `solve`; also if the memory budget cannot hold so many orders.
        ConnectionError: As for `solve`.
    """
    if isinstance(orders, str):
        orders = parse_orders(orders)
    shapes = [searchable(hexagon(order)) for order in sorted(set(orders))]
    lineup = lineup_of(method, shapes, batch, techniques)
    if running.get("scheduler") is None:
        budget = as_budget(running.get("budget"), CONTEST_SECONDS)
        held = _BYTES_PER_CELL * sum(shape.size for shape in shapes)
        require_memory(budget.memory, held, f"a contest of {counted(len(shapes), 'order')}")
    best_known = [records.best_known(shape) for shape in shapes]
    if stop_at is not None and not (stop_at > 0 and any(best_known)):
        raise InputError("to stop at some points, give a number above 0, and an order from 3 to 27")

    def is_enough(boards: Sequence[Board]) -> bool:
        pairs = zip(boards, best_known, strict=False)
        points = sum(board.raw / best for board, best in pairs if best)
        return stop_at is not None and points >= stop_at - _ROUNDING

    with open_context(CONTEST_SECONDS, **running) as context:
        return BestBoards(context, list(map(Question, shapes)), lineup, is_enough=is_enough).run()


def parse_orders(text: str) -> list[int]:
    """The orders that `text` names: "3-27", or a list such as "5,8,20-27".

    Raises:
        InputError: A part is not an order from 1 to 100, or a rising range of them.
    """
    orders: list[int] = []
    for part in tidy(text).split(","):
        match = _ORDER_OR_RANGE.fullmatch(part)
        if not match:
            raise InputError(f"{quoted(part)} is not an order or a range, such as 12 or 3-27")
        first = int(match[1])
        last = int(match[2] or first)
        if not 1 <= first <= last <= MAX_ORDER:
            raise InputError(f"{quoted(part)}: orders run upwards from 1 to {MAX_ORDER}")
        orders += range(first, last + 1)
    return orders
