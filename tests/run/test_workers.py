import os
import time
from functools import partial

import psutil
import pytest
from processes import eventually, is_gone, running

from symfold.run.child import TaskError
from symfold.run.workers import open_workers

FOREVER = partial(time.sleep, 600)


def result_of(workers, call):
    job = workers.submit(call)
    assert eventually(lambda: workers.wait(0.05)) == [job]
    return job.result()


def test_a_cancelled_call_ends_and_its_worker_serves_again():
    with open_workers(1) as workers:
        job = workers.submit(FOREVER)
        assert not workers.idle
        workers.cancel(job)
        assert eventually(lambda: workers.wait(0.05))[0].result() is None
        assert result_of(workers, partial(pow, 2, 5)) == 32


def test_a_crash_loses_one_call_only():
    with open_workers(1) as workers:
        assert result_of(workers, partial(os._exit, 1)) is None
        assert result_of(workers, partial(pow, 2, 5)) == 32


def test_an_exception_reaches_the_parent():
    with open_workers(1) as workers, pytest.raises(TaskError, match="ZeroDivisionError"):
        result_of(workers, partial(divmod, 1, 0))


def test_a_call_past_the_memory_budget_is_killed():
    with open_workers(1, memory=1 << 20) as workers:
        assert result_of(workers, FOREVER) is None


def test_closing_ends_a_busy_worker():
    with open_workers(1) as workers:
        worker = psutil.Process(result_of(workers, os.getpid))
        workers.submit(FOREVER)
    assert is_gone(worker)


def test_the_guard_used_outside_linux_kills_an_orphan():
    forever = ("-n1", "import time; time.sleep(600)")
    with (
        running(*forever, module="timeit") as parent,
        running(*forever, module="timeit") as worker,
        running(parent.pid, worker.pid, module="symfold.run.serve"),
    ):
        parent.kill()
        assert worker.wait(60) < 0
