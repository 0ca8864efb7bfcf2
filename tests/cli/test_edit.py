import json
import signal
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from processes import eventually, is_gone, running


def test_it_serves_the_address_that_it_prints_and_ends_with_its_workers():
    with running("board", "edit", "hex:4", "--no-browser", "--port", 0, "--json") as process:
        url = json.loads(process.stdout.readline())["url"]
        with build_opener(ProxyHandler({})).open(url) as response:
            assert "hex:4" in response.read().decode()
        workers = eventually(psutil.Process(process.pid).children)
        process.send_signal(signal.SIGTERM)
        assert "".join(process.communicate()).strip() == ""
        assert process.returncode == 143
        assert all(map(is_gone, workers))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], "neither a shape nor a file"),
        (["hex:3", "--store", "no/boards.db"], "folder"),
        (["hex:3", "--port", "70000"], "--port"),
    ],
)
def test_bad_input_starts_nothing(symfold, arguments, cause):
    outcome = symfold("board", "edit", *arguments, "--no-browser")
    assert (outcome.code, outcome.out) == (2, "")
    assert cause in outcome.err
