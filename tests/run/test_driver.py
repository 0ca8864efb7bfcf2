from concurrent.futures import Future

import pytest

from symfold import Budget, InputError, Progress
from symfold.run.driver import Driver
from symfold.run.progress import Monitor


class StandInWorkers:
    """Each wait ends the oldest job, by running its call here."""

    def __init__(self, count):
        self.count = count
        self.jobs = {}
        self.cancelled = []

    @property
    def idle(self):
        return self.count - len(self.jobs)

    def submit(self, call):
        job = Future()
        self.jobs[job] = call
        return job

    def wait(self, seconds):
        job = next(iter(self.jobs))
        call = self.jobs.pop(job)
        job.set_result(None if job in self.cancelled else call())
        return [job]

    def cancel(self, job):
        self.cancelled.append(job)


class Echo:
    """Work whose tasks return the given values in turn."""

    def __init__(self, values, enough=None, stale=()):
        self.values, self.enough, self.stale = list(values), enough, stale
        self.outcomes = []

    def is_done(self):
        return len(self.outcomes) == self.enough

    def next_task(self):
        if not self.values:
            return None
        value = self.values.pop(0)
        return lambda: value

    def absorb(self, task, outcome):
        if isinstance(outcome, Exception):
            raise outcome
        self.outcomes.append(outcome)

    def is_stale(self, task):
        return task() in self.stale

    def standing(self):
        return Progress(stage="echoing")


def driver_with(workers=2, budget=None, **callbacks):
    return Driver(Monitor(budget or Budget(), **callbacks), StandInWorkers(workers))


def test_a_task_that_dies_is_lost_but_a_stale_one_is_not():
    trace, work = [], Echo([1, 2, None, 4], stale=[2])
    driver_with(on_progress=trace.append).run(work)
    assert work.outcomes == [1, None, None, 4]
    assert (trace[-1].stage, trace[-1].tasks, trace[-1].lost) == ("echoing", 4, 1)


def test_each_piece_of_work_gets_the_whole_limit_in_tasks():
    driver = driver_with(budget=Budget(work=3))
    for work in (Echo(range(9)), Echo(range(9))):
        driver.run(work)
        assert work.outcomes == [0, 1, 2]


def test_the_tasks_of_finished_work_never_reach_the_next():
    driver, later = driver_with(workers=3), Echo("xy")
    driver.run(Echo("abc", enough=1))
    driver.run(later)
    assert (later.outcomes, driver.lost) == (["x", "y"], 0)


def test_stop_sees_the_same_progress_and_ends_all_later_work():
    shown, asked = [], []

    def stop(progress):
        asked.append(progress)
        return progress.tasks == 2

    driver, work = driver_with(on_progress=shown.append, stop=stop), Echo(range(9))
    driver.run(work)
    assert (work.outcomes, driver.interrupted) == ([0, 1], True)
    assert all(first is second for first, second in zip(shown, asked, strict=True))
    assert driver.call(lambda: 1, Progress()) is None


def test_a_failing_store_ends_the_work_and_its_error_is_kept():
    error = InputError("the disk is full")
    driver, work = driver_with(), Echo([1, error, 3])
    driver.run(work)
    assert (work.outcomes, driver.failure) == ([1], error)


def test_a_fault_in_the_program_is_not_hidden():
    with pytest.raises(AssertionError):
        driver_with().run(Echo([AssertionError()]))
