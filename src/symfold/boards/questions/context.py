"""What every question needs while it is answered: a driver, a store and a seed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from numbers import Integral

from symfold.boards.formats import parse_shape
from symfold.boards.model.shape import Shape
from symfold.boards.store import Store
from symfold.run.budget import Budget
from symfold.run.driver import Driver
from symfold.run.machine import usable_memory
from symfold.run.memory import WORKER_BYTES
from symfold.run.progress import Monitor, OnProgress, Stop
from symfold.run.warm import on_loan
from symfold.run.workers import Workers, open_workers
from symfold.text.errors import InputError
from symfold.text.outputs import FilePath

MAX_ORDER = 100
MAX_CELLS_SEARCHED = 50_000
MAX_EDGES_SEARCHED = 500_000
_LEAST_TASK_MEMORY = 16 << 20

ShapeLike = Shape | str | os.PathLike[str]


@dataclass(frozen=True)
class Context:
    driver: Driver
    store: Store  # temporary if the caller named none
    seed: int
    task_memory: int  # the bytes that one task's data may take, so that none has to be killed


@contextmanager
def open_context(
    budget: Budget,
    seed: int,
    workers: int | None,
    store: FilePath | None,
    scheduler: str | None,
    on_progress: OnProgress | None,
    stop: Stop | None,
) -> Iterator[Context]:
    """Start the clock, and open the workers and the store. The arguments are those of `solve`."""
    monitor = Monitor(budget, on_progress, stop)
    if not isinstance(seed, Integral) or seed < 0:
        raise InputError(f"a seed must be a whole number of 0 or more, not {seed!r}")
    warm = on_loan.get()
    opening = nullcontext(warm) if warm else open_workers(workers, scheduler, budget.memory)
    with opening as pool, Store(store) as opened:
        driver = Driver(monitor, pool)
        try:
            yield Context(driver, opened, int(seed), _task_memory(budget, pool, scheduler))
        finally:
            if warm:
                driver.release_workers()
        if driver.failure:
            raise driver.failure


def _task_memory(budget: Budget, pool: Workers, scheduler: str | None) -> int:
    """On a cluster the budget holds for each task. Here the workers and this process share it."""
    share = budget.memory
    if scheduler is None:
        share = (usable_memory(budget.memory) - WORKER_BYTES // 2) // max(pool.idle, 1)
    return max(share - WORKER_BYTES, share // 4, _LEAST_TASK_MEMORY)


def searchable(shape: ShapeLike) -> Shape:
    """What a caller gave as a shape, once it is seen to be within the limits of a search."""
    if isinstance(shape, str | os.PathLike):
        shape = parse_shape(shape)
    if not isinstance(shape, Shape):
        wanted = 'a shape, such as hexagon(4), "hex:4" or graph(g.edges, g.nodes)'
        raise InputError(f"expected {wanted}, not {type(shape).__name__}")
    if shape.kind == "hex" and shape.height > MAX_ORDER:
        raise InputError(f"{shape.name}: hexagons are searched up to order {MAX_ORDER}")
    # Only a graph can have too many edges: a grid has at most four for each cell.
    if shape.size > MAX_CELLS_SEARCHED or len(shape.links) > MAX_EDGES_SEARCHED:
        limit = f"{MAX_CELLS_SEARCHED:,} cells and {MAX_EDGES_SEARCHED:,} edges"
        raise InputError(f"{shape.name}: boards are searched up to {limit}")
    return shape
