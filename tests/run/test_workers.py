import os
import pickletools
import signal
import subprocess
import sys
import threading
import time
from functools import partial
from itertools import combinations
from pathlib import Path

import psutil
import pytest
from processes import eventually, is_gone, running

from symfold import graph
from symfold.run.child import TaskError, pack
from symfold.run.workers import open_workers
from symfold.text.errors import InputError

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


def run_script(text, folder, **options):
    (folder / "script.py").write_text(text)
    command = [sys.executable, "script.py"]
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, **options).stdout


SCRIPT = """
import os, sys
from dataclasses import dataclass
from symfold.run.workers import open_workers

@dataclass
class Answer:
    value: int

def task():
    print("a warning", file=sys.stderr)
    if "native" in os.environ:
        os.write(2, b"a solver's warning")
    return Answer(FACTOR * 7)

FACTOR = 6
with open_workers(1) as workers:
    print(workers.submit(task).result() == Answer(42))
"""


def test_a_call_and_its_result_may_come_from_an_unguarded_script(tmp_path):
    assert run_script(SCRIPT, tmp_path) == "True\n"


def test_a_worker_survives_a_closed_standard_error(tmp_path):
    closed = {"preexec_fn": partial(os.close, 2), "env": os.environ | {"native": "1"}}
    assert run_script(SCRIPT, tmp_path, **closed) == "True\n"


def test_a_worker_survives_a_standard_error_that_nobody_reads(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing) as pipe:
        assert run_script(SCRIPT, tmp_path, stderr=pipe) == "True\n"


def test_a_call_that_cannot_be_pickled_is_one_clear_error():
    with open_workers(1) as workers:
        with pytest.raises(InputError, match=r"cannot be sent to a worker process: .*lock"):
            workers.submit(partial(print, threading.Lock()))
        assert workers.idle == 1


def test_a_worker_imports_from_where_its_parent_does(tmp_path, monkeypatch):
    (tmp_path / "beside_the_notebook.py").write_text("def task():\n    return 42\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", ["", *sys.path, Path(".."), b"..", None])
    with open_workers(1) as workers:
        assert result_of(workers, __import__("beside_the_notebook").task) == 42


def test_a_worker_leaves_the_signals_of_its_group_to_its_parent():
    with open_workers(1) as workers:
        worker = result_of(workers, os.getpid)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            os.kill(worker, number)
        assert result_of(workers, os.getpid) == worker


def test_a_dense_graph_is_sent_without_a_walk_over_its_links():
    """Otherwise each task would hold up the driver, and the time limit with it."""
    shape = graph(combinations(range(150), 2)).with_rules(max_value=9)
    steps = sum(1 for _ in pickletools.genops(pack(partial(id, shape))))
    assert steps < len(shape.links) / 10
    with open_workers(1) as workers:
        returned = result_of(workers, lambda: shape)
    assert (returned, hash(returned)) == (shape, hash(shape))
