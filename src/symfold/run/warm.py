"""Workers that stay alive between searches, for a program that asks many small questions.

Starting a worker and loading its libraries takes longer than a small question does.
"""

import importlib
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial

from symfold.run.budget import Budget
from symfold.run.driver import Call, Driver
from symfold.run.progress import Monitor, Progress
from symfold.run.workers import Workers, open_workers

on_loan: ContextVar[Workers | None] = ContextVar("on_loan", default=None)


class WarmWorkers:
    """`count` local workers that have the named modules loaded. One thread at a time has them."""

    def __init__(self, count: int, modules: Sequence[str]) -> None:
        self._count = count
        self._modules = modules
        self._resources = ExitStack()
        self._workers = self._resources.enter_context(open_workers(count))
        self._turn = threading.Lock()
        self._is_closed = False

    @contextmanager
    def lent(self) -> Iterator[None]:
        """Have this thread's searches use the workers, unless another thread has them.

        On the way out, any worker that is not running yet, or was killed, is started.
        """
        if not self._turn.acquire(blocking=False):
            yield
            return
        loan = on_loan.set(self._workers)
        try:
            yield
            self._warm_up()
        finally:
            on_loan.reset(loan)
            self._turn.release()

    def close(self) -> None:
        """End the workers, once the thread that has them gives them back."""
        self._is_closed = True
        self._turn.acquire()  # for good, so that they are not lent again
        self._resources.close()

    def _warm_up(self) -> None:
        driver = Driver(Monitor(Budget(), stop=lambda _: self._is_closed), self._workers)
        driver.run(_Loading([partial(_load, self._modules)] * self._count))
        driver.release_workers()


def _load(modules: Sequence[str]) -> bool:
    for module in modules:
        importlib.import_module(module)
    return True


class _Loading:
    """Keeps the `Work` protocol. The tasks start together, so each goes to a worker of its own."""

    def __init__(self, tasks: list[Call]) -> None:
        self._tasks = tasks

    def is_done(self) -> bool:
        return False

    def next_task(self) -> Call | None:
        return self._tasks.pop() if self._tasks else None

    def absorb(self, task: Call, outcome: object) -> None:
        pass

    def is_stale(self, task: Call) -> bool:
        return False

    def standing(self) -> Progress:
        return Progress(stage="starting workers")
