import os
import time
from functools import partial

import psutil
from processes import is_gone

from symfold import Progress
from symfold.boards.questions.context import open_context
from symfold.run.warm import WarmWorkers


def answer(call, stop=None):
    with open_context(None, workers=1, stop=stop) as context:
        return context.driver.call(call, Progress())


def test_searches_share_a_worker_and_a_stopped_one_leaves_no_task_behind():
    warm = WarmWorkers(1, ["json"])
    reports = iter([False, True])
    with warm.lent():
        first = answer(os.getpid)
        assert answer(os.getpid) == first
        assert answer(partial(time.sleep, 600), stop=lambda _: next(reports)) is None
        second = psutil.Process(answer(os.getpid))
    assert answer(os.getpid) not in (first, second.pid)
    warm.close()
    assert is_gone(second)
