import subprocess
import sys
import time
from functools import partial
from itertools import combinations

import psutil
import pytest
from processes import eventually, is_gone

from symfold import Budget, InputError, contest, graph, solve
from symfold.boards.questions.context import open_context
from symfold.run import machine, memory
from symfold.run.memory import MIB
from symfold.run.workers import open_workers

NAP = partial(time.sleep, 0.3)  # long enough to be measured


@pytest.fixture(autouse=True)
def _measure_at_every_chance(monkeypatch):
    monkeypatch.setattr(memory, "_MEASURE_SECONDS", 0)
    monkeypatch.setattr(memory, "_SCAN_SECONDS", 0)


def holding(size, seconds):
    """A call that holds so many bytes for a while, and returns their number."""

    def call():
        held = b"x" * size
        time.sleep(seconds)
        return len(held)

    return call


def results_of(workers, *calls):
    jobs = [workers.submit(call) for call in calls]
    ended = []
    eventually(lambda: ended.extend(workers.wait(0.02)) or len(ended) == len(jobs))
    return [job.result() for job in jobs]


def test_past_the_budget_only_the_largest_call_is_killed():
    with open_workers(2, memory=140 * MIB) as workers:
        assert results_of(workers, holding(140 * MIB, 600), holding(MIB, 1)) == [None, MIB]


def test_what_the_caller_holds_does_not_count():
    held = b"x" * (200 * MIB)
    result = solve("square:4", budget=Budget(60, memory=len(held)), method="sat", workers=1)
    assert (result.optimal, result.lost) == (True, 0)


def test_what_the_caller_takes_during_a_search_leaves_the_workers_room():
    with open_workers(1, memory=120 * MIB) as workers:
        results_of(workers, NAP)
        taken = b"x" * (120 * MIB)
        assert results_of(workers, holding(MIB, 0.3)) == [MIB]
        assert results_of(workers, holding(len(taken) // 2, 600)) == [None]


def test_a_file_that_every_worker_maps_counts_once(tmp_path):
    library = tmp_path / "library"
    library.write_bytes(b"x" * (60 * MIB))

    def load():
        import mmap

        with library.open("rb") as file:
            sys.kept = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        return sys.kept.find(b"y")

    with open_workers(3, memory=200 * MIB) as workers:
        assert results_of(workers, load, load, load) == [-1] * 3
        resident = [child.memory_info().rss for child in psutil.Process().children()]
        assert sum(resident) > 200 * MIB
        assert results_of(workers, *[holding(1, 0.3)] * 3) == [1] * 3


def test_a_workers_children_count_and_die_with_it(tmp_path):
    note = tmp_path / "pid"
    greedy = (
        f"import os, time; open({str(note)!r}, 'w').write(str(os.getpid())); "
        "held = b'x' * (100 << 20); time.sleep(600)"
    )
    with open_workers(1, memory=100 * MIB) as workers:
        assert results_of(workers, partial(subprocess.run, [sys.executable, "-c", greedy])) == [
            None
        ]
    pid = int(note.read_text())
    eventually(lambda: not psutil.pid_exists(pid) or is_gone(psutil.Process(pid)))


def test_a_large_graph_counts_towards_the_budget(monkeypatch):
    shape = graph(combinations(range(300), 2))
    monkeypatch.setattr("symfold.boards.questions.context.callers_memory", lambda: 1 << 30)
    monkeypatch.setattr("symfold.run.workers.usable_cores", lambda: 64)
    with pytest.raises(InputError, match=r"44,850 edges needs \d+M of memory, .* budget is 128M"):
        solve(shape, budget=Budget(5, memory="128M"))
    with open_context(None, shape, budget=Budget(memory="550M")) as context:
        assert context.driver._workers.idle == 1


def join_groups(own_groups, files, folder, monkeypatch):
    for name, contents in (files | {"own": own_groups}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"{contents}\n")
    monkeypatch.setattr(machine, "_GROUPS", folder)
    monkeypatch.setattr(machine, "_OWN_GROUPS", folder / "own")


def test_a_contest_that_cannot_fit_is_refused_with_what_it_needs():
    with pytest.raises(InputError, match=r"100 orders needs \d+M of memory, .* budget is 256M"):
        contest("1-100", budget=Budget(12, memory="256M"))


@pytest.mark.parametrize(
    ("own_groups", "files"),
    [
        ("0::/", {"memory.max": 1 << 30}),
        ("0::/jobs/7", {"jobs/memory.max": 1 << 30, "jobs/7/memory.max": "max"}),
        ("4:memory:/docker/1f\n1:cpu:/", {"memory/memory.limit_in_bytes": 1 << 30}),
    ],
)
def test_a_containers_limit_on_memory_is_kept(own_groups, files, tmp_path, monkeypatch):
    join_groups(own_groups, files, tmp_path, monkeypatch)
    monkeypatch.setattr("symfold.run.workers.usable_cores", lambda: 64)
    assert machine.usable_memory(4 << 30) < 1 << 30
    assert machine.usable_memory(MIB) == MIB
    with open_workers() as workers:
        assert workers.idle <= 3


@pytest.mark.parametrize(
    ("own_groups", "files", "cores"),
    [
        ("0::/", {"cpu.max": "max 100000"}, 64),
        ("0::/", {"cpu.max": "50000 100000"}, 1),
        ("0::/jobs/7", {"jobs/cpu.max": "250000 100000", "jobs/7/cpu.max": "max 100000"}, 3),
        ("1:cpu:/", {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000}, 64),
        ("2:cpu,cpuacct:/a/b", {"cpu/a/cpu.cfs_quota_us": 20, "cpu/a/cpu.cfs_period_us": 10}, 2),
    ],
)
def test_a_quota_of_cores_is_kept_also_on_a_parent(own_groups, files, cores, tmp_path, monkeypatch):
    join_groups(own_groups, files, tmp_path, monkeypatch)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    assert machine.usable_cores() == cores
