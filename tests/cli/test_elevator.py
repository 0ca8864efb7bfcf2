import subprocess
import sys
from pathlib import Path

import pytest
from processes import running

from symfold.cli.progress import ProgressDisplay
from symfold.transport.search import watch

EXAMPLE = Path(__file__).parents[2] / "examples" / "elevator.txt"
SMALL = "F1 E HM LM\nF2 HG\nF3 LG\nF4 ."


def test_both_parts(symfold):
    code, out, err = symfold("elevator", EXAMPLE)
    assert (code, out) == (0, "Part 1: 27 trips\nPart 2: 51 trips\n")
    assert err.startswith(f"read {EXAMPLE} as sentences: ")
    assert len(err.splitlines()) == 1


def test_json(symfold):
    code, _, _ = outcome = symfold("elevator", "-", "--json", stdin=SMALL.encode("utf-16"))
    one, two = outcome.records
    assert (code, one["part"], one["status"], one["steps"]) == (0, 1, "solved", 11)
    assert one["plan"][0] == {"from": 1, "to": 2, "items": ["H microchip"]}
    assert (two["part"], two["status"], two["steps"]) == (2, "unsafe", None)


@pytest.mark.parametrize(
    ("options", "steps"),
    [
        (["--floors", 3], 2),
        (["--floors", 2], None),
        (["--capacity", 4], 3),
        (["--start-floor", 2], "unsolvable"),
        (["--add-pairs", 1], "unsafe"),
    ],
)
def test_options_change_the_puzzle(symfold, options, steps):
    outcome = symfold("elevator", "-", "--json", "--part", 1, *options, stdin="AM BM\n.\nAG BG")
    if steps is None:
        assert outcome.code == 2
        assert "standard input: the A generator is on floor 3" in outcome.err
    else:
        assert (outcome.records[0]["steps"] or outcome.records[0]["status"]) == steps


def test_a_no_has_exit_code_1(symfold):
    unsafe = symfold("elevator", "-", stdin="AG BM\nBG AM")
    assert unsafe.code == 1
    assert "the A generator fries the B microchip" in unsafe.out
    stuck = symfold("elevator", "-", stdin="AG\nBM\nBG\nAM")
    assert stuck.code == 1
    assert "unsolvable" in stuck.out


def test_a_limit_has_exit_code_3(symfold):
    outcome = symfold("elevator", EXAMPLE, "--add-pairs", 300, "--memory", "1M", "--json")
    record = outcome.records[0]
    assert (outcome.code, record["status"], record["steps"]) == (3, "limit", None)
    assert (record["lower_bound"], record["upper_bound"]) == (3627, None)


@pytest.mark.parametrize("form", ["--plan", "--draw", "--json"])
@pytest.mark.parametrize(("part", "trips"), [(1, 27), (2, 51)])
def test_its_own_output_checks(symfold, form, part, trips):
    plan = symfold("elevator", EXAMPLE, form).out
    outcome = symfold("elevator", EXAMPLE, "--part", part, "--check", "-", stdin=plan)
    said = f"Valid: {trips} trips\n  shortest: {trips} trips; this plan is a shortest\n"
    assert outcome[:2] == (0, said)


def test_a_picture_holds_both_parts(symfold):
    assert symfold("elevator", EXAMPLE, "--picture", "plan.svg").code == 0
    assert "(part 2, shortest): 51 trips" in Path("plan.svg").read_text()


@pytest.mark.parametrize(
    "arguments",
    [
        ["missing.txt"],
        ["-"],
        [EXAMPLE, "--floors", 17],
        [EXAMPLE, "--add-pairs", 1000],
        [EXAMPLE, "--picture", "plan.gif"],
        [EXAMPLE, "--picture", "nowhere/plan.svg"],
    ],
)
def test_bad_input_gets_one_message(symfold, arguments):
    code, out, err = symfold("elevator", *arguments)
    messages = [line for line in err.splitlines() if not line.startswith("read ")]
    assert (code, out, len(messages)) == (2, "", 1)


def test_the_picture_is_written_though_the_pipe_is_closed(tmp_path):
    with running("elevator", EXAMPLE, "--draw", "--picture", "p.svg", cwd=tmp_path) as command:
        command.stdout.close()
        assert command.wait() == 141
    assert "51 trips" in (tmp_path / "p.svg").read_text()


def test_ctrl_c_prints_and_draws_the_best_plan(symfold, monkeypatch):
    def interrupt(self, progress):
        if progress.upper_bound:
            raise KeyboardInterrupt

    monkeypatch.setattr(ProgressDisplay, "__call__", interrupt)
    monkeypatch.setattr(watch, "REPORT_SECONDS", 0)
    monkeypatch.setattr("symfold.transport.elevator.solve.HURRIED_MOVES", 0)
    layout = "F1 E AG AM\nF2 " + " ".join(f"{n}G" for n in "BCDFHIJKLNOPQR")
    layout += "\nF3 " + " ".join(f"{n}M" for n in "BCDFHIJKLNOPQR") + "\nF4 ."
    outcome = symfold("elevator", "-", "--memory", "100M", "--picture", "p.svg", stdin=layout)
    assert (outcome.code, len(outcome.out.splitlines())) == (130, 1)
    assert "not proved shortest" in outcome.out
    assert "not proved shortest" in Path("p.svg").read_text()


def test_a_small_layout_loads_no_heavy_package():
    script = (
        "import sys; from symfold.cli.main import run; run(['elevator', sys.argv[1]]); "
        "sys.exit(bool({'numpy', 'numba', 'rich'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script, EXAMPLE], check=True, capture_output=True)


def test_generated_starts_are_solved_and_graded_as_they_are_printed(symfold):
    arguments = ["--generate", "4", "--trips", "9-13", "--capacity", "3", "--seed", "2"]
    made = symfold("elevator", *arguments, "--many", "5", "--json")
    assert (made.code, len({record["text"] for record in made.records})) == (0, 5)
    graded = symfold("elevator", "--grade", "-", stdin=made.out).records
    assert [each["shortest"] for each in graded] == [each["steps"] for each in made.records]
    assert all(each["valid"] and 9 <= each["steps"] <= 13 for each in graded)
    assert symfold("elevator", *arguments).out == made.records[0]["text"]


def test_the_hardest_start(symfold):
    made = symfold("elevator", "--hardest", "4", "--write", "hard.txt")
    assert (made.code, made.out) == (0, Path("hard.txt").read_text())
    assert symfold("elevator", "hard.txt", "--part", "1").out == "Part 1: 39 trips\n"


def test_too_few_starts(symfold):
    made = symfold("elevator", "--generate", "1", "--many", "9", "--json")
    assert (made.code, made.records[0]["warnings"]) == (1, ["there are only 7 such starts"])


@pytest.mark.parametrize(
    "arguments",
    ["--generate 0", "--generate 2 --hardest 2", "--hardest 2 --trips 5", "--generate 2 --count"],
)
def test_options_that_make_no_start(symfold, arguments):
    assert symfold("elevator", *arguments.split()).code == 2
