"""Kills contests at random moments, and looks for every reported board in the store's file alone.

python benchmarks/kills.py [--kills 200] [--seconds 0.4] [--seed 1]

Each contest starts from an empty store, and is killed with its process group within --seconds of
its first report, which is when it writes most. The file is copied at once, without its side files.
A contest is a fork of this script, so that none spends time on imports. It needs Linux or macOS.
"""

import argparse
import os
import random
import re
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import symfold
from symfold.cli.main import run

REPORT = re.compile(r"hex:(\d+) raw (\d+),")


def contest(store, *options):
    return run(["board", "contest", "--store", str(store), "--workers", "1", *options])


def killed_contest(store, seed, delay):
    """The (order, raw score) of each board that it reported."""
    reading, writing = os.pipe()
    if not (process := os.fork()):
        os.setsid()
        os.dup2(writing, sys.stderr.fileno())
        os._exit(contest(store, "--seed", str(seed), "--orders", "7-14"))
    os.close(writing)
    with open(reading) as pipe:
        log = next(line for line in pipe if REPORT.search(line))
        time.sleep(delay)
        os.killpg(process, signal.SIGKILL)
        os.waitpid(process, 0)
        shutil.copy(store, store.with_name("copy.db"))
        log += pipe.read()
    return [(int(order), int(raw)) for order, raw in REPORT.findall(log)]


def holds_all(path, reported):
    try:
        with closing(sqlite3.connect(path)) as database:
            if database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                return False
        with symfold.Store(path, create=False) as store:
            return all(
                raw in {board.raw for board in store.boards(symfold.hexagon(order))}
                for order, raw in reported
            )
    except (symfold.InputError, sqlite3.Error):
        return False


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=0.4)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    moments = random.Random(options.seed)
    symfold.contest([7], budget=symfold.Budget(work=1), workers=1)  # imports all that it needs
    whole = 0
    boards = 0
    for seed in range(options.kills):
        with tempfile.TemporaryDirectory() as folder:
            store = Path(folder, "contest.db")
            reported = killed_contest(store, seed, moments.uniform(0, options.seconds))
            whole += holds_all(store.with_name("copy.db"), reported)
            boards += len(reported)
    print(f"{whole} of {options.kills} copies held every reported board ({boards:,} in all)")


if __name__ == "__main__":
    main()
