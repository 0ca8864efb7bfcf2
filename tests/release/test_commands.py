"""A script written against the release's commands keeps working. Additions are allowed."""

import math
import shlex

import pytest
from release import describe
from release.record import load

PINS = load("commands")


@pytest.mark.parametrize("path", PINS["commands"])
def test_a_command_keeps_its_arguments_and_flags(path):
    old = PINS["commands"][path]
    new = describe.commands()[path]
    assert len(new["arguments"]) >= len(old["arguments"])
    for place, argument in enumerate(new["arguments"]):
        before = old["arguments"][place : place + 1] or [{"required": False, "count": 1}]
        assert argument["required"] <= before[0]["required"]
        assert argument["count"] in (before[0]["count"], -1)
    assert sorted(old["options"].keys() - new["options"].keys()) == []
    for flag, option in new["options"].items():
        if flag in old["options"]:
            assert_takes_the_same_values(flag, old["options"][flag], option)
        else:
            assert not option["required"], flag


def assert_takes_the_same_values(flag, old, new):
    assert (flag, new["is_flag"], new["default"]) == (flag, old["is_flag"], old["default"])
    assert new["required"] <= old["required"], flag
    if new["choices"]:
        assert set(old["choices"]) <= set(new["choices"]), flag
    if old["min"] is not None and new["min"] is not None:
        assert new["min"] <= old["min"], flag
    assert (new["max"] or math.inf) >= (old["max"] or math.inf), flag


@pytest.mark.usefixtures("release_files")
@pytest.mark.parametrize("line", PINS["json"])
def test_json_keeps_its_fields_and_their_types(line, symfold):
    old = PINS["json"][line]
    arguments = shlex.split(line)
    if arguments[0] == "board" and arguments[1] != "check":
        arguments += ["--workers", 1]
    code, out, err = symfold(*arguments, "--json")
    assert code == old["code"], err
    assert sorted(set(old["fields"]) - set(describe.json_fields(out))) == []
