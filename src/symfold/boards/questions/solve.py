"""The library's ways into the coordinator."""

import math
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from symfold.boards.model.board import Board
from symfold.boards.model.check import violations
from symfold.boards.model.shape import Shape, hexagon
from symfold.boards.schedule.coordinator import Coordinator
from symfold.boards.schedule.portfolio import lineup_of
from symfold.boards.schedule.result import Progress, Result
from symfold.boards.schedule.shape_run import Lineup, ShapeRun
from symfold.boards.store import Store
from symfold.run.budget import Budget, Clock
from symfold.run.workers import open_workers
from symfold.text.errors import InputError

SOLVE_SECONDS, CONTEST_SECONDS = 60, 30 * 60
MAX_ORDER, MAX_CELLS_SEARCHED, MAX_EDGES = 100, 50_000, 500_000

StorePath = str | os.PathLike[str] | None


def solve(
    shape: Shape,
    *,
    budget: Budget | None = None,
    method: str = "auto",
    start: Board | None = None,
    stop_at: int | None = None,
    batch: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    store: StorePath = None,
    scheduler: str | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Result:
    """The best board that the budget (by default 60 s) finds.

    The run ends sooner once the board is proved optimal or its raw score reaches `stop_at`.
    `start` is a valid board to improve. `batch` is the drag method's number of boards per score.
    Ctrl-C returns the best so far, marked `interrupted`.
    """
    return run_searches(
        [shape],
        lineup_of(method, [shape], batch),
        with_default_time(budget, SOLVE_SECONDS),
        start=start,
        stop_at=stop_at,
        seed=seed,
        workers=workers,
        store=store,
        scheduler=scheduler,
        on_progress=on_progress,
    )[0]


def contest(
    orders: Iterable[int] = range(3, 28),
    *,
    budget: Budget | None = None,
    method: str = "auto",
    batch: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    store: StorePath = None,
    scheduler: str | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> tuple[Result, ...]:
    """Like `solve`, for hexagons of several orders under one budget (by default 30 minutes)."""
    shapes = [hexagon(order) for order in sorted(set(orders))]
    return run_searches(
        shapes,
        lineup_of(method, shapes, batch),
        with_default_time(budget, CONTEST_SECONDS),
        seed=seed,
        workers=workers,
        store=store,
        scheduler=scheduler,
        on_progress=on_progress,
    )


def run_searches(
    shapes: Sequence[Shape],
    lineup: Lineup,
    budget: Budget,
    *,
    start: Board | None = None,
    stop_at: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    store: StorePath = None,
    scheduler: str | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> tuple[Result, ...]:
    """Run the searches that `lineup` gives for each shape."""
    clock = Clock(budget)
    for shape in shapes:
        require_searchable(shape)
    if seed < 0:
        raise InputError(f"a seed must be 0 or more, not {seed}")
    if start:
        _require_start(start, shapes[0])
    goal = math.inf if stop_at is None else stop_at
    with open_workers(workers, scheduler, budget.memory) as pool, Store(store) as opened:
        hunts: list[ShapeRun] = []
        coordinator = Coordinator(hunts, budget, clock, on_progress)
        try:
            for shape in shapes:
                hunts.append(ShapeRun(shape, lineup, opened, clock, seed, start, goal))
            coordinator.run(pool)
        except KeyboardInterrupt:
            if not hunts:
                raise
            return coordinator.results(interrupted=True)
        return coordinator.results()


def with_default_time(budget: Budget | None, seconds: float) -> Budget:
    """The budget, with this time limit if it limits neither time nor work."""
    budget = budget or Budget()
    return budget if budget.seconds or budget.work else replace(budget, seconds=seconds)


def require_searchable(shape: Shape) -> None:
    if shape.kind == "hex" and shape.height > MAX_ORDER:
        raise InputError(f"{shape.name}: hexagons are searched up to order {MAX_ORDER}")
    if shape.size > MAX_CELLS_SEARCHED or len(shape.edges) > MAX_EDGES:
        limit = f"{MAX_CELLS_SEARCHED:,} cells and {MAX_EDGES:,} edges"
        raise InputError(f"{shape.name}: boards are searched up to {limit}")


def _require_start(start: Board, shape: Shape) -> None:
    if start.shape != shape:
        raise InputError(f"the starting board is {start.shape.title}, not {shape.title}")
    if bad := violations(start):
        raise InputError(f"the starting board is invalid in {len(bad)} of its cells")
