"""Real Dask schedulers and workers, all on 127.0.0.1."""

import logging
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from processes import running

ANY_PORT = "127.0.0.1:0"
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", ANY_PORT)
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@contextmanager
def _open_cluster(workers, protocol="tcp", **options):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=False,
        protocol=protocol,
        host="127.0.0.1",
        dashboard_address=ANY_PORT,
        worker_dashboard_address=ANY_PORT,
        scheduler_kwargs={"dashboard": False},
        memory_limit=0,
        silence_logs=logging.CRITICAL,
        **options,
    ) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def open_cluster():
    """Opens a cluster that lives in threads of this process, which is quick, but talks by TCP."""
    return _open_cluster


@pytest.fixture
def start_dask(tmp_path):
    """Starts a scheduler or a worker in a process of its own, which ends with the test."""
    with ExitStack() as stack:

        def start(role, *arguments):
            command = running(role, *LOOPBACK, *arguments, module="dask", cwd=tmp_path, **QUIET)
            return stack.enter_context(command)

        yield start
