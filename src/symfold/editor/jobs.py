"""Runs each search in a thread of its own, so that the server keeps answering."""

import logging
import threading
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from symfold.run.machine import usable_cores
from symfold.run.warm import WarmWorkers
from symfold.text.errors import InputError

Message = dict[str, Any]

MAX_JOBS = 4
_MAX_WARM_WORKERS = 4
_WARM_MODULES = ("symfold.boards.questions.complete", "symfold.boards.completion.sat_solver")


class Job:
    """A running search's line to the page that asked for it."""

    def __init__(self, send: Callable[[Message], object]) -> None:
        self._send = send
        self._last: Message | None = None
        self._is_stopped = False

    def report(self, message: Message) -> None:
        if message != self._last and not self._is_stopped:
            self._send(message)
        self._last = message

    def finish(self, message: Message) -> None:
        self._send(message | {"final": True})

    def stop(self) -> None:
        self._is_stopped = True

    def should_stop(self, _progress: object = None) -> bool:
        """The `stop` of the library's searches."""
        return self._is_stopped


Search = Callable[[Job], Message]


class Jobs:
    def __init__(self) -> None:
        self._warm = WarmWorkers(min(usable_cores(), _MAX_WARM_WORKERS), _WARM_MODULES)
        self._threads: dict[Job, threading.Thread] = {}
        self._turn = threading.Lock()
        self._is_closed = False
        self.start(lambda _: {}, Job(lambda _: None))  # the workers warm up after every job

    def start(self, search: Search, job: Job, borrows_workers: bool = True) -> None:
        """A long search should start its own workers, and leave the warm ones to quick ones."""
        thread = threading.Thread(
            target=self._run, args=[search, job, borrows_workers], daemon=True
        )
        with self._turn:
            if self._is_closed:
                raise InputError("the editor is closing")
            if sum(not each.should_stop() for each in self._threads) >= MAX_JOBS:
                raise InputError(f"{MAX_JOBS} searches are running in other tabs; stop one first")
            self._threads[job] = thread
            thread.start()

    def close(self) -> None:
        with self._turn:
            if self._is_closed:
                return
            self._is_closed = True
            running = dict(self._threads)
        for job in running:
            job.stop()
        self._warm.close()
        for thread in running.values():
            thread.join()

    def _run(self, search: Search, job: Job, borrows_workers: bool) -> None:
        try:
            with self._warm.lent() if borrows_workers else nullcontext():
                job.finish(_outcome(search, job))
                job.stop()
        finally:
            with self._turn:
                del self._threads[job]


def _outcome(search: Search, job: Job) -> Message:
    try:
        return search(job)
    except (InputError, OSError) as error:
        return {"error": str(error)}
    except Exception:
        logging.getLogger(__name__).exception("a search failed")
        return {"error": "the search failed with a fault in symfold; the terminal has the details"}
