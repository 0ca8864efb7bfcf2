"""What every question needs while it is answered: a driver, a store and a seed."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass, replace
from numbers import Integral
from typing import TYPE_CHECKING, TypeAlias, TypedDict, Union

from symfold.boards.formats import parse_shape
from symfold.boards.model.shape import Shape, graph, is_networkx
from symfold.boards.prove.folder import ProofFolder
from symfold.boards.store import Store
from symfold.run.budget import Budget, BudgetLike, as_budget
from symfold.run.driver import Driver
from symfold.run.machine import usable_memory
from symfold.run.memory import WORKER_BYTES, callers_memory, require_memory
from symfold.run.progress import Monitor, OnProgress, Stop
from symfold.run.warm import on_loan
from symfold.run.workers import Workers, affordable_workers, open_workers
from symfold.text.errors import InputError
from symfold.text.outputs import FilePath

if TYPE_CHECKING:
    import networkx

MAX_ORDER = 100
MAX_CELLS_SEARCHED = 50_000
MAX_EDGES_SEARCHED = 500_000
_LEAST_TASK_MEMORY = 16 << 20
_LARGE_GRAPH_EDGES = 20_000
_READ_BYTES_PER_EDGE = 1000  # the most that stays resident after a graph is read
_COPY_BYTES_PER_EDGE = 400  # a worker's copy, with the tables that are derived from it

ShapeLike: TypeAlias = Union[Shape, str, os.PathLike[str], "networkx.Graph"]


@dataclass(frozen=True)
class Context:
    driver: Driver
    store: Store  # temporary if the caller named none
    seed: int
    task_memory: int  # the bytes that one task's data may take, so that none has to be killed
    is_cluster: bool
    folder: ProofFolder


class Running(TypedDict, total=False):
    """The keyword arguments that every board search takes. `solve` describes them."""

    budget: BudgetLike
    seed: int
    workers: int | None
    store: FilePath | None
    scheduler: str | None
    on_progress: OnProgress | None
    stop: Stop | None


@contextmanager
def open_context(
    seconds: float | None,
    shape: Shape | None = None,
    /,
    *,
    budget: BudgetLike = None,
    seed: int = 0,
    workers: int | None = None,
    store: FilePath | None = None,
    scheduler: str | None = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Iterator[Context]:
    """Start the clock, and open the workers and the store.

    `seconds` is the time limit if the budget sets none, and `shape` the largest to be searched.
    """
    budget = as_budget(budget, seconds)
    monitor = Monitor(budget, on_progress, stop)
    if not isinstance(seed, Integral) or seed < 0:
        raise InputError(f"a seed must be a whole number of 0 or more, not {seed!r}")
    if shape and len(shape.links) > _LARGE_GRAPH_EDGES and scheduler is None:
        budget, workers = _beside_graph(shape, budget, workers)
    warm = on_loan.get()
    opening = nullcontext(warm) if warm else open_workers(workers, scheduler, budget.memory)
    with closing(ProofFolder(store)) as folder, opening as pool, Store(store) as opened:
        driver = Driver(monitor, pool)
        memory = _task_memory(budget, pool, scheduler)
        try:
            yield Context(driver, opened, int(seed), memory, scheduler is not None, folder)
        finally:
            if warm:
                driver.release_workers()
        if driver.failure:
            raise driver.failure


def alone(running: Running) -> Running:
    """For work that is one task, and so needs only one worker."""
    return {**running, "workers": 1}


def _beside_graph(shape: Shape, budget: Budget, workers: int | None) -> tuple[Budget, int]:
    """The memory that a large graph leaves of the budget, and the workers that fit in it.

    The graph was read before the search began, yet it is no part of the caller's own memory.
    """
    edges = len(shape.links)
    held = min(callers_memory(), _READ_BYTES_PER_EDGE * edges)
    copy = _COPY_BYTES_PER_EDGE * edges
    require_memory(budget.memory, held + copy, f"a search on a graph of {edges:,} edges")
    memory = usable_memory(budget.memory) - held
    if workers is None:
        workers = affordable_workers(memory, WORKER_BYTES + copy)
    return replace(budget, memory=memory), workers


def _task_memory(budget: Budget, pool: Workers, scheduler: str | None) -> int:
    """On a cluster the budget holds for each task. Here the workers and this process share it."""
    share = budget.memory
    if scheduler is None:
        share = (usable_memory(budget.memory) - WORKER_BYTES // 2) // max(pool.idle, 1)
    return max(share - WORKER_BYTES, share // 4, _LEAST_TASK_MEMORY)


def as_shape(given: ShapeLike) -> Shape:
    if isinstance(given, Shape):
        return given
    if isinstance(given, str | os.PathLike):
        return parse_shape(given)
    if is_networkx(given):
        return graph(given) if len(given) else Shape("graph")
    wanted = 'a shape, such as hexagon(4), "hex:4" or a NetworkX graph'
    raise InputError(f"expected {wanted}, not {type(given).__name__}")


def searchable(given: ShapeLike) -> Shape:
    """What a caller gave as a shape, once it is seen to be within the limits of a search."""
    shape = as_shape(given)
    if not shape.size:
        raise InputError("the graph has no nodes, so it has no board")
    if shape.kind == "hex" and shape.height > MAX_ORDER:
        raise InputError(f"{shape.name}: hexagons are searched up to order {MAX_ORDER}")
    # Only a graph can have too many edges: a grid has at most four for each cell.
    if shape.size > MAX_CELLS_SEARCHED or len(shape.links) > MAX_EDGES_SEARCHED:
        limit = f"{MAX_CELLS_SEARCHED:,} cells and {MAX_EDGES_SEARCHED:,} edges"
        raise InputError(f"{shape.name}: boards are searched up to {limit}")
    return shape
