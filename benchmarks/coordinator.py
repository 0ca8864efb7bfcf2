"""How busy the coordinator keeps many workers through a contest's first minute. The goal is 90%.

python benchmarks/coordinator.py [--workers 64] [--seconds 60] [--recording FILE]

The workers are stand-ins. Each waits for its task's estimated effort, and returns what a real task
of that kind returned on that shape. The contest is run twice:

1. Simulated. The clock counts the coordinator's CPU time and skips every wait, so the figure holds
   on a busy machine. It stands still while the first task of each kind is computed and recorded.
2. On the wall clock, with a real worker process for each stand-in.
"""

import argparse
import pickle
import time
from collections import Counter
from concurrent.futures import Future
from contextlib import closing
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from symfold import Shape, contest
from symfold.run.child import pack
from symfold.run.workers import LocalWorkers


def kind_of(task):
    """The task's class, its shape, and how many layers it works on, if it says."""
    parts = [task, *getattr(task, "__dict__", {}).values()]
    shapes = (getattr(part, "shape", part) for part in parts)
    name = next((shape.name for shape in shapes if isinstance(shape, Shape)), None)
    return type(task).__qualname__, name, getattr(task, "layers", None)


class Simulated:
    """Keeps the `Workers` protocol."""

    def __init__(self, count, outcomes):
        self.spans = []  # when each task began and ended
        self.kinds = Counter()
        self._count = count
        self._outcomes = outcomes
        self._offset = 0.0
        self._running = {}

    def now(self):
        return time.thread_time() + self._offset

    @property
    def idle(self):
        return self._count - len(self._running)

    def submit(self, task):
        packed = pack(task)
        job = Future()
        span = [self.now(), self.now() + task.effort]
        self.spans.append(span)
        self.kinds[type(task).__qualname__] += 1
        self._running[job] = SimpleNamespace(kind=kind_of(task), packed=packed, span=span)
        return job

    def wait(self, seconds):
        first = min(running.span[1] for running in self._running.values())
        self._offset += max(0, min(seconds, first - self.now()))
        now = self.now()
        ended = [job for job, running in self._running.items() if running.span[1] <= now]
        for job in ended:
            running = self._running.pop(job)
            if not job.done():
                job.set_result(pickle.loads(self._outcome(running)))
        return ended

    def _outcome(self, running):
        if running.kind not in self._outcomes:
            before = self.now()
            self._outcomes[running.kind] = pickle.dumps(pickle.loads(running.packed)())
            self._offset -= self.now() - before
        return self._outcomes[running.kind]

    def cancel(self, job):
        span = self._running[job].span
        span[1] = min(span[1], self.now())
        job.set_result(None)

    def close(self):
        pass


def stand_in(packed_task, seconds, outcome):
    """The task is sent, so that it costs the coordinator what it should, but is not read."""
    began = time.monotonic()
    time.sleep(seconds)
    return [began, time.monotonic()], outcome


class Waiting:
    """Keeps the `Workers` protocol. A kind of task that was never recorded returns None."""

    now = staticmethod(time.monotonic)

    def __init__(self, count, outcomes):
        self.spans = []
        self.kinds = Counter()
        self._outcomes = outcomes
        self._pool = LocalWorkers(count, 64 << 30)
        self._running = {}
        for _ in range(count):  # few cores would start them slowly, which is no fault of the loop
            self._pool.submit(int)
        while self._pool.idle < count:
            self._pool.wait(1)

    @property
    def idle(self):
        return self._pool.idle

    def submit(self, task):
        outcome = self._outcomes.get(kind_of(task), pickle.dumps(None))
        inner = self._pool.submit(partial(stand_in, pack(task), task.effort, outcome))
        job = Future()
        span = [self.now(), self.now() + task.effort]  # until the worker gives its own times
        self.spans.append(span)
        self.kinds[type(task).__qualname__] += 1
        self._running[inner] = SimpleNamespace(job=job, span=span)
        job.inner = inner
        return job

    def wait(self, seconds):
        ended = []
        for inner in self._pool.wait(seconds):
            running = self._running.pop(inner)
            outcome = None
            if inner.result():
                running.span[:], packed = inner.result()
                outcome = pickle.loads(packed)
            running.job.set_result(outcome)
            ended.append(running.job)
        return ended

    def cancel(self, job):
        span = self._running[job.inner].span
        span[1] = min(span[1], self.now())
        self._pool.cancel(job.inner)

    def close(self):
        self._pool.close()


def measure(title, workers, options):
    clock = SimpleNamespace(monotonic=workers.now)
    with (
        mock.patch("symfold.run.budget.time", clock),
        mock.patch("symfold.boards.questions.context.open_workers", return_value=closing(workers)),
    ):
        start = workers.now()
        contest(options.orders, budget=options.seconds, seed=1, on_progress=lambda progress: None)
    end = start + options.seconds
    busy = sum(max(0, min(ended, end) - began) for began, ended in workers.spans)
    share = busy / (options.workers * options.seconds)
    kinds = ", ".join(f"{kind} {count:,}" for kind, count in workers.kinds.most_common(4))
    print(f"| {title} | {share:.1%} | {len(workers.spans):,} | {kinds} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--workers", type=int, default=64)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--orders", default="3-27")
    parser.add_argument("--recording", type=Path, help="keeps the outcomes for the next run")
    parser.add_argument("--simulated-only", action="store_true")
    options = parser.parse_args()
    outcomes = {}
    if options.recording and options.recording.exists():
        outcomes = pickle.loads(options.recording.read_bytes())
    print(f"| {options.workers} stand-ins | Busy | Tasks | Most frequent |\n|---|--:|--:|---|")
    try:
        measure("Simulated", Simulated(options.workers, outcomes), options)
    finally:
        if options.recording:
            options.recording.write_bytes(pickle.dumps(outcomes))
    if not options.simulated_only:
        measure("Processes, on the wall clock", Waiting(options.workers, outcomes), options)


if __name__ == "__main__":
    main()
