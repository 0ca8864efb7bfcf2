"""Run the real command, follow its improvements, and press Ctrl-C once a goal is met."""

import contextlib
import json
import os
import re
import signal
import sys
import tempfile
import time
from dataclasses import dataclass, field

import psutil

IMPROVEMENT = re.compile(r" *([\d.]+) s  hex:(\d+) raw (\d+),")


@dataclass
class Run:
    log: list = field(default_factory=list)  # (seconds, order, raw score)
    records: list = field(default_factory=list)
    seconds: float = 0.0
    peak_mib: int = 0  # of the command and its workers together
    seconds_to_stop: float | None = None  # after Ctrl-C

    def best(self, until=float("inf")):
        """The raw score of each hexagon at a moment."""
        return {order: raw for seconds, order, raw in self.log if seconds <= until}


def resident_mib(process):
    total = 0
    with contextlib.suppress(psutil.Error):
        for member in (process, *process.children(recursive=True)):
            total += member.memory_info().rss
    return total >> 20


def watch(*arguments, goal=lambda best: False, compiled=True):
    """`symfold ARGUMENTS --json`, from an empty folder. Unless `compiled`, as on a first run."""
    command = [sys.executable, "-m", "symfold", *map(str, arguments), "--json"]
    run, start, pressed = Run(), time.monotonic(), None
    with (
        tempfile.TemporaryDirectory() as folder,
        tempfile.TemporaryFile() as out,
        open(f"{folder}/log", "w") as err,
        open(f"{folder}/log") as log,
    ):
        environment = os.environ | ({} if compiled else {"NUMBA_CACHE_DIR": f"{folder}/numba"})
        process = psutil.Popen(
            command, cwd=folder, env=environment, stdout=out, stderr=err, preexec_fn=_hear_ctrl_c
        )
        running = True
        while running:
            with contextlib.suppress(psutil.TimeoutExpired):
                process.wait(0.25)
            running = process.poll() is None
            run.peak_mib = max(run.peak_mib, resident_mib(process))
            for seconds, order, raw in IMPROVEMENT.findall(log.read()):
                run.log.append((float(seconds), int(order), int(raw)))
            if running and not pressed and goal(run.best()):
                process.send_signal(signal.SIGINT)
                pressed = time.monotonic()
        run.seconds = time.monotonic() - start
        run.seconds_to_stop = pressed and time.monotonic() - pressed
        out.seek(0)
        run.records = [json.loads(line) for line in out]
        if not run.records:
            log.seek(0)
            sys.exit(f"no result from {' '.join(command)}\n{log.read()}")
    return run


def warm_up():
    """Have every method compile its kernels, so that no timed run has to."""
    for method in ("anneal", "drag", "beam"):
        watch("board", "solve", 6, "--method", method, "--work", 4, "--workers", 1)
    for order in (5, 12):  # by a whole diagram, and by the border
        watch("board", "prove", order, "--work", 12, "--time", 20)


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*titles):
    print()
    row(*titles)
    row(*["---"] * len(titles))


def _hear_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it
