"""The real command under kills, interrupts and company."""

import json
import os
import random
import re
import shutil
import signal
import time

import psutil
import pytest
from processes import busy_workers, eventually, is_gone, running

from symfold import Board, Store, hexagon, read_boards

CONTEST = ("board", "contest", "--orders", "7-14", "--workers", 2, "--json")


def assert_holds_all_reported(path, log):
    reported = re.findall(r"hex:(\d+) raw (\d+),", log)
    assert reported
    with Store(path, create=False) as store:
        for order, raw in reported:
            assert int(raw) in {board.raw for board in store.boards(hexagon(int(order)))}


@pytest.mark.parametrize("seed", range(3))
def test_a_killed_command_has_all_it_reported_in_one_file_and_leaves_no_worker(tmp_path, seed):
    moments = random.Random(seed)
    for _ in range(2):
        with running(*CONTEST, cwd=tmp_path) as command:
            log = command.stderr.readline() + command.stderr.readline()
            time.sleep(moments.uniform(0, 1.5))
            workers = psutil.Process(command.pid).children()
            command.kill()
            command.wait()
            alone = shutil.copy(tmp_path / "contest.db", tmp_path / "alone.db")
            log += command.stderr.read()
            assert_holds_all_reported(alone, log)
            assert_holds_all_reported(tmp_path / "contest.db", log)
        eventually(lambda: all(map(is_gone, workers)))  # noqa: B023


def test_ctrl_c_inside_a_solver_prints_and_stores_the_best(tmp_path):
    with running(
        "board", "solve", 26, "--time", "1h", "--json", "--store", tmp_path / "s"
    ) as command:
        workers = eventually(lambda: busy_workers(command.pid))
        os.killpg(command.pid, signal.SIGINT)  # as a terminal does
        out, err = command.communicate(timeout=60)
    assert command.returncode == 130
    assert "Traceback" not in err
    assert all(map(is_gone, workers))
    assert_holds_all_reported(tmp_path / "s", f"{err}hex:26 raw {json.loads(out)['raw']},")


def test_a_run_outlives_a_killed_worker():
    with running("board", "solve", 16, "--stop-at", 2023, "--time", "5m", "--json") as command:
        eventually(lambda: busy_workers(command.pid))[0].kill()
        out, _ = command.communicate()
    assert (command.returncode, json.loads(out)["raw"]) == (0, 2023)


def test_two_commands_share_one_store(tmp_path):
    with (
        running(*CONTEST, "--work", 25, cwd=tmp_path) as first,
        running(*CONTEST, "--work", 25, cwd=tmp_path) as second,
    ):
        logs = [command.communicate()[1] for command in (first, second)]
    assert (first.returncode, second.returncode) == (0, 0)
    assert_holds_all_reported(tmp_path / "contest.db", "".join(logs))


def test_the_result_is_saved_though_nobody_reads_the_output(tmp_path):
    with running("board", "solve", 3, "--out", tmp_path / "best.txt") as command:
        command.stdout.close()
        command.wait()
    assert read_boards(tmp_path / "best.txt")[0].raw == 39


def test_a_store_opened_twice_in_one_process_still_shares_its_boards(tmp_path):
    def exported():
        with running("store", "export", tmp_path / "s.db") as command:
            return command.communicate()[0]

    with Store(tmp_path / "s.db") as store:
        Store(tmp_path / "s.db").close()
        assert exported() == ""
        store.add(Board(hexagon(2), [1] * 7))
        assert exported() == "(1,1), (1,1,1), (1,1)\n"
