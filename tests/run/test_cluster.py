import asyncio
import json
import os
import time
from functools import partial

import psutil
import pytest
from distributed import Scheduler
from processes import eventually, is_gone, running

from symfold import InputError, contest, is_valid
from symfold.run.child import TaskError
from symfold.run.workers import open_workers

ONE_THREAD = ("--nthreads", 1, "--no-nanny")
WITHOUT_SYMFOLD = """
import sys
class Missing:
    def find_spec(self, name, *rest):
        if name == "symfold":
            raise ModuleNotFoundError("No module named 'symfold'", name=name)
sys.meta_path.insert(0, Missing())
"""


@pytest.fixture(scope="module")
def cluster(open_cluster):
    with open_cluster(3) as opened:
        yield opened


@pytest.fixture
def address(cluster):
    return cluster.scheduler_address


def result_of(workers, job):
    eventually(lambda: job in workers.wait(0.05))
    return job.result()


def noted_process(note):
    return psutil.Process(int(eventually(lambda: note.exists() and note.read_text())))


def sleeping_once(note):
    """A call that notes its process and sleeps. If it is run again, it returns at once."""

    def call():
        if note.exists():
            return "again"
        note.write_text(str(os.getpid()))
        time.sleep(600)

    return call


def test_a_contest_runs_on_every_worker_of_a_cluster(cluster, address):
    def tasks_taken():
        return [worker.state.transition_counter for worker in cluster.workers.values()]

    before = tasks_taken()
    results = contest([3, 4], method="sat", stop_at=2, scheduler=address)
    assert [result.board.sum for result in results] == [58, 124]
    assert all(is_valid(result.board) and not result.lost for result in results)
    assert all(now > then for now, then in zip(tasks_taken(), before, strict=True))


def test_the_other_searches_run_on_a_cluster(address, symfold, tmp_path):
    (tmp_path / "blank.txt").write_text("? ? ?\n? ? ?\n? ? ?")
    for command, total in [
        (("prove", "square:4", "--store", "proofs.db"), 39),
        (("complete", "blank.txt"), 20),
    ]:
        outcome = symfold("board", *command, "--scheduler", address, "--workers", 1, "--json")
        assert (outcome.code, outcome.records[0]["sum"]) == (0, total)


def test_a_call_is_cancelled_or_fails_as_on_one_machine(address, tmp_path):
    with open_workers(scheduler=address) as workers:
        assert workers.idle == 3
        job = workers.submit(sleeping_once(tmp_path / "pid"))
        solver = noted_process(tmp_path / "pid")
        workers.cancel(job)
        assert result_of(workers, job) is None
        eventually(lambda: is_gone(solver))
        with pytest.raises(TaskError, match="ZeroDivisionError"):
            result_of(workers, workers.submit(partial(divmod, 1, 0)))


def test_a_call_past_the_memory_budget_is_killed(address):
    with open_workers(scheduler=address, memory=1 << 20) as workers:
        assert result_of(workers, workers.submit(partial(time.sleep, 600))) is None


def test_a_result_that_is_slow_to_fetch_is_kept_and_holds_up_no_other(cluster, monkeypatch):
    fetches = []

    async def gather(keys):
        fetches.append(keys)
        if len(fetches) == 1:
            await asyncio.sleep(1.5)
            await asyncio.to_thread(eventually, lambda: quick_ones)
        return await Scheduler.gather(cluster.scheduler, keys)

    quick_ones = []
    monkeypatch.setitem(cluster.scheduler.handlers, "gather", gather)
    with open_workers(scheduler=cluster.scheduler_address) as workers:
        slow = workers.submit(partial(bytes, 3_000_000))
        eventually(lambda: workers.wait(0.01) or fetches)
        quick_ones.append(result_of(workers, workers.submit(partial(pow, 2, 5))))
        assert quick_ones == [32]
        assert result_of(workers, slow) == bytes(3_000_000)


def test_a_killed_command_leaves_no_solver_behind(address, tmp_path):
    (tmp_path / "command.py").write_text(
        "import os, pathlib, time\n"
        "from symfold.run.workers import open_workers\n"
        f"note = pathlib.Path({str(tmp_path / 'pid')!r})\n"
        f"with open_workers(scheduler={address!r}) as workers:\n"
        "    workers.submit(lambda: note.write_text(str(os.getpid())) and time.sleep(600)).result()"
    )
    with running(module="command", cwd=tmp_path):
        solver = noted_process(tmp_path / "pid")
    eventually(lambda: is_gone(solver))


def test_a_task_outlives_its_dask_worker(open_cluster, start_dask, tmp_path):
    with open_cluster(0) as cluster, open_workers(scheduler=cluster.scheduler_address) as workers:
        doomed = start_dask("worker", cluster.scheduler_address, *ONE_THREAD)
        job = workers.submit(sleeping_once(tmp_path / "pid"))
        orphan = noted_process(tmp_path / "pid")
        doomed.kill()
        cluster.scale(1)
        assert result_of(workers, job) == "again"
        eventually(lambda: is_gone(orphan))


def test_a_worker_without_symfold_is_named(open_cluster, start_dask, symfold, tmp_path):
    (tmp_path / "without.py").write_text(WITHOUT_SYMFOLD)
    with open_cluster(0) as cluster:
        address = cluster.scheduler_address
        with open_workers(scheduler=address) as workers:
            start_dask("worker", address, *ONE_THREAD, "--preload", "without.py")
            with pytest.raises(InputError, match="has no symfold") as joined_late:
                result_of(workers, workers.submit(os.getpid))
        (worker,) = cluster.scheduler.workers
        code, out, err = symfold("board", "solve", 5, "--scheduler", address)
    assert (code, out, err) == (2, "", f"error: {joined_late.value}\n")
    assert err.startswith(f"error: the Dask worker {worker} has no symfold; install ")


def test_a_scheduler_without_symfold_is_named(start_dask, symfold, tmp_path):
    (tmp_path / "without.py").write_text(WITHOUT_SYMFOLD)
    file = tmp_path / "scheduler.json"
    start_dask("scheduler", "--port", 0, "--scheduler-file", file, "--preload", "without.py")
    eventually(lambda: file.exists() and file.read_text().endswith("}"))
    address = json.loads(file.read_text())["address"]
    code, out, err = symfold("board", "solve", 5, "--scheduler", address)
    assert (code, out) == (2, "")
    assert err.startswith(f"error: the scheduler '{address}' has no symfold; install ")


def test_a_worker_with_another_version_is_named(cluster, symfold, monkeypatch):
    worker = cluster.workers[1]
    other = {"status": "OK", "result": "0.0.1 (build 0)"}
    monkeypatch.setitem(worker.handlers, "run", lambda **call: other)
    code, _, err = symfold("board", "solve", 5, "--scheduler", cluster.scheduler_address)
    assert code == 2
    assert f"the Dask worker {worker.address} has symfold 0.0.1 (build 0); install " in err


def test_a_worker_runs_no_task_of_another_build(address, monkeypatch):
    monkeypatch.setattr("symfold.run.remote.build_name", lambda: "0.0.1")
    with open_workers(scheduler=address) as workers, pytest.raises(InputError, match=r"0\.0\.1"):
        result_of(workers, workers.submit(os.getpid))


def test_no_workers_is_an_error_after_the_best_board(open_cluster, symfold, monkeypatch):
    monkeypatch.setattr("symfold.run.cluster._UNSTAFFED_SECONDS", 0)
    with open_cluster(0) as cluster:
        address = cluster.scheduler_address
        code, out, err = symfold("board", "solve", 9, "--scheduler", address, "--json")
    assert (code, json.loads(out)["shape"]) == (2, "hex:9")
    assert err.endswith(f"error: the scheduler '{address}' has no workers\n")


def test_a_lost_scheduler_is_an_error(open_cluster):
    with open_cluster(0) as cluster, open_workers(scheduler=cluster.scheduler_address) as workers:
        workers.submit(os.getpid)
        cluster.close()
        with pytest.raises(ConnectionError, match="lost the scheduler"):
            eventually(lambda: workers.wait(0.05) and False)
