"""The real command under signals, and with standard streams that fail."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from processes import running

from symfold import read_boards

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("number", "code", "arguments"),
    [
        (signal.SIGTERM, 143, "solve hex:20"),
        (signal.SIGHUP, 129, "prove hex:20 --count"),
        (signal.SIGTERM, 143, "tile hex --period 20x20 --cut hex:20"),
    ],
)
def test_a_signal_prints_and_saves_the_best(tmp_path, number, code, arguments):
    options = "--time", "1h", "--workers", 1, "--json", "--out", "best.txt"
    with running("board", *arguments.split(), *options, cwd=tmp_path) as command:
        command.stderr.readline()
        command.send_signal(number)
        os.killpg(command.pid, number)  # `timeout` signals the command, and then its group
        out, err = command.communicate(timeout=60)
    assert (command.returncode, "Traceback" in err) == (code, False)
    record = json.loads(out)
    assert (read_boards(tmp_path / "best.txt")[0].raw, record["interrupted"]) == (
        record["raw"],
        True,
    )


@pytest.mark.parametrize("arguments", [("board", "check", EXAMPLES / "entry.txt"), ("--help",)])
def test_a_closed_pipe_is_not_an_answer_of_no(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with running(*arguments, stdout=writing) as command:
        os.close(writing)
        assert (command.stderr.read(), command.wait()) == ("", 141)


@pytest.mark.parametrize(
    ("redirection", "code"),
    [(">&- 2>&- <&-", 0), ("2>/dev/full", 0), (">/dev/full", 2)],
)
def test_files_are_written_whatever_becomes_of_the_streams(tmp_path, redirection, code):
    line = f'"$0" -m symfold board solve 3 --workers 1 --out best.txt --store s.db {redirection}'
    done = subprocess.run(["sh", "-c", line, sys.executable], cwd=tmp_path, capture_output=True)
    assert (done.returncode, b"Traceback" in done.stderr) == (code, False)
    assert read_boards(tmp_path / "best.txt")[0].raw == 39
