import gzip
import json
import random

import pytest

from symfold import Budget, InputError
from symfold.transport import GradeSummary, Layout, grade_plans, layout_sentences, solve_elevator
from symfold.transport.questions import grade

LAYOUT = Layout.from_floors([(2, 1), (3, 1)])
PLAN = solve_elevator(LAYOUT).plan


def outcomes(*arguments, **options):
    return [each.outcome for each in grade_plans(*arguments, **options)]


def test_each_puzzle_is_solved_once(monkeypatch):
    solved = []
    answer = grade.answer
    monkeypatch.setattr(grade, "answer", lambda *given: solved.append(given[0]) or answer(*given))
    lines = [
        {"id": "text", "plan": str(PLAN)},
        {"plan": PLAN.to_dict()["plan"][:-1], "layout": layout_sentences(LAYOUT)},
        {"plan": PLAN, "capacity": 1},
        {"plan": ["up: HG HM"] * 2, "layout": [["HG", "HM"], [], []]},
        {"plan": "up: yak"},
    ]
    records = [each.to_dict() for each in grade_plans(lines * 3, LAYOUT)][:5]
    assert [(r["id"], r["valid"], r["steps"], r["shortest"]) for r in records] == [
        ("text", True, 11, 11),
        (2, False, 10, 11),
        (3, False, 11, None),
        (4, True, 2, 2),
        (5, None, None, 11),
    ]
    assert len(solved) == 3


BAD = [
    "{",
    "[]",
    "[" * 100_000,
    '{"id": NaN}',
    *(json.dumps({"plan": plan}) for plan in (None, 7, "", [], [7], [None], [[[[]]]], [{"a": {}}])),
    *(json.dumps({"plan": "CC", "size": size}) for size in (0, -1, 1.5, "x", [], True, 10**6)),
    *(json.dumps({"plan": "CC", key: 2}) for key in ("layout", "floors", "times")),
]


def test_a_bad_line_never_ends_the_run():
    grades = list(grade_plans([*BAD, "", '{"plan": "MC", "size": 1}'], "missionaries"))
    assert [each.valid for each in (grade.verdict for grade in grades)].count(True) == 1
    assert (grades[-1].id, grades[-1].outcome, grades[-1].size) == (len(BAD) + 2, "valid", 1)
    for each in grades:
        json.dumps(each.to_dict(), allow_nan=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "plans.jsonl"
    path.write_bytes('{"plan": "MC →"}\r\n{"plan": "C"}\r\n'.encode(encoding))
    assert outcomes(path, "missionaries", size=1) == ["valid", "invalid"]


RECORDS = [{"plan": "MC"}, {"plan": {"moves": [["C"]]}}]
LINES = [json.dumps(record) for record in RECORDS]


@pytest.mark.parametrize(
    "saved",
    [
        json.dumps(RECORDS, indent=1).encode(),
        gzip.compress("\n".join(LINES).encode()),
        ",\n".join(LINES).encode(),
        "\n".join(["// answers", "```jsonl", *LINES, "```"]).encode(),
    ],
    ids=["array", "compressed", "commas", "fenced"],
)
def test_other_ways_to_save_the_lines(tmp_path, saved):
    (path := tmp_path / "plans.jsonl").write_bytes(saved)
    assert outcomes(path, "missionaries", size=1) == ["valid", "invalid"]


def test_an_empty_file_is_refused(tmp_path):
    (path := tmp_path / "plans.jsonl").touch()
    with pytest.raises(InputError, match="empty"):
        outcomes(path, "missionaries")


def test_an_added_line_changes_no_other_verdict(tmp_path):
    rng = random.Random(0)
    path = tmp_path / "plans.jsonl"
    for _ in range(30):
        lines = list(LINES)
        for added in rng.sample(["Answers", "2", "# a note", "id,plan", "[1]", "[", "{", ""], 2):
            lines.insert(rng.randint(0, len(lines)), added)
        path.write_text("\n".join(lines))
        judged = [each for each in outcomes(path, "missionaries", size=1) if each != "unreadable"]
        assert judged == ["valid", "invalid"], lines


def test_the_summary_gives_shares_by_size():
    lines = [{"plan": plan, "size": 1} for plan in ("MC", "MC\nC\nC", "C", "yak")]
    summary = GradeSummary(grade_plans([*lines, {"plan": "MM"}], "missionaries"))
    shares = {"valid": 0.5, "shortest": 0.25, "invalid": 0.25, "unreadable": 0.25}
    assert summary.to_dict()["sizes"][0] == {"size": 1, "plans": 4, **shares}
    assert str(summary).split("\n")[2].split() == ["3", "1", "0.0%", "0.0%", "100.0%", "0.0%"]


def test_lines_past_the_time_limit_are_not_judged():
    assert outcomes([{"plan": PLAN}] * 2, LAYOUT, budget=Budget(1e-9)) == ["limit", "limit"]
    assert outcomes([{"plan": PLAN}] * 2, LAYOUT, stop=lambda _: True) == ["limit"]
