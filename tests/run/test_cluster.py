"""A real Dask scheduler and real workers, all on 127.0.0.1."""

import json
import socket
import subprocess
from contextlib import ExitStack

import pytest
from distributed import Client
from processes import busy_workers, eventually, is_computing, is_gone, running

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture
def scheduler(tmp_path):
    """Its address, and a function that starts a process which ends with the test."""
    file = tmp_path / "scheduler.json"
    with ExitStack() as stack:

        def start(role, *arguments):
            command = running(role, *LOOPBACK, *arguments, module="dask", cwd=tmp_path, **QUIET)
            return stack.enter_context(command)

        start("scheduler", "--port", 0, "--scheduler-file", file)
        eventually(lambda: file.exists() and file.read_text().endswith("}"))
        yield json.loads(file.read_text())["address"], start


@pytest.fixture
def cluster(scheduler):
    address, start = scheduler
    workers = [start("worker", address, "--nthreads", 1, "--no-nanny") for _ in range(2)]
    with Client(address) as client:
        client.wait_for_workers(2, timeout=90)
    return address, workers


def test_a_run_outlives_a_dask_worker_and_leaves_no_solver_behind(cluster):
    address, (doomed, survivor) = cluster
    solve = ("board", "solve", 16, "--stop-at", 2023, "--time", "5m", "--json")
    with running(*solve, "--scheduler", address) as command:
        orphans = eventually(lambda: busy_workers(doomed.pid))
        doomed.kill()
        out, _ = command.communicate()
    assert (command.returncode, json.loads(out)["raw"]) == (0, 2023)
    eventually(lambda: all(map(is_gone, orphans)))

    with running("board", "solve", 26, "--scheduler", address) as command:
        solvers = eventually(lambda: [w for w in busy_workers(survivor.pid) if is_computing(w)])
    eventually(lambda: not any(map(is_computing, solvers)))


def test_the_other_searches_run_on_a_cluster(cluster, symfold, tmp_path):
    remote = ("--scheduler", cluster[0], "--json")
    (tmp_path / "blank.txt").write_text("? ? ?\n? ? ?\n? ? ?")
    for command, total in [
        (("prove", "square:5"), 63),
        (("complete", tmp_path / "blank.txt"), 20),
        (("contest", "--orders", 4, "--store", tmp_path / "contest.db"), 124),
    ]:
        code, out, _ = symfold("board", *command, *remote)
        assert (code, json.loads(out.splitlines()[0])["sum"]) == (0, total)


def test_a_cluster_with_no_workers_is_an_error_after_the_best_board(
    scheduler, symfold, monkeypatch
):
    monkeypatch.setattr("symfold.run.cluster._UNSTAFFED_SECONDS", 0.1)
    address, _ = scheduler
    code, out, err = symfold("board", "solve", 9, "--scheduler", address, "--json")
    assert (code, json.loads(out)["shape"]) == (2, "hex:9")
    assert err.endswith(f"error: the scheduler '{address}' has no workers\n")


def test_an_unreachable_scheduler_is_one_clear_error(symfold):
    with socket.socket() as deaf:  # bound, so that no other program answers there
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        code, out, err = symfold("board", "solve", 5, "--scheduler", address)
    assert (code, out) == (2, "")
    assert err == f"error: cannot reach the scheduler '{address}': no answer\n"
