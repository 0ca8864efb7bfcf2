import json
import runpy
from pathlib import Path

import pytest

import symfold
from symfold import Budget, InputError, compare, solve

BRIEF = {"budget": Budget(work=2), "workers": 1}


def test_each_trial_is_the_run_that_solve_makes():
    comparison = compare("hex:8", {"a|b": {"method": "dobrichev", "batch": 2}}, seeds=[4], **BRIEF)
    (trial,) = comparison.trials
    alone = solve("hex:8", method="dobrichev", batch=2, seed=4, **BRIEF)
    assert (trial.results[0].board, trial.value) == (alone.board, alone.board.raw)
    assert (comparison.measure, comparison.best_known) == ("score", 442)
    row = [cell.strip() for cell in str(comparison).splitlines()[2].split(" | ")]
    assert row[:5] == [r"| a\|b", "1", *[str(alone.board.raw)] * 3]
    assert json.loads(json.dumps(comparison.to_dict()))["trials"][0]["seed"] == 4


def test_the_example_gives_a_table_and_a_plot_of_the_runs_before_a_stop(
    monkeypatch, tmp_path, capsys
):
    brief = BRIEF | {"stop": lambda progress: progress.stage == "clearing to unknown, seed 0"}
    monkeypatch.setattr(symfold, "compare", lambda *given, **rest: compare(*given, **rest | brief))
    monkeypatch.setattr("symfold.boards.questions.comparison._Runner.warm_up", lambda *_: None)
    monkeypatch.chdir(tmp_path)
    example = Path(__file__).parents[3] / "examples" / "compare_methods.py"
    comparison = runpy.run_path(str(example))["comparison"]
    assert comparison.interrupted
    assert [trial.label for trial in comparison.trials] == ["dobrichev"]
    assert 2.5 < comparison.trials[0].value < comparison.best_known == 3
    assert "Mean points" in capsys.readouterr().out
    assert Path("comparison.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("shape", "methods", "message"),
    [
        ("hex:5", [], "at least one"),
        ("hex:5", "drag", "as a list"),
        ("hex:5", ["drag", "dragg"], "no method is named"),
        ("hex:5", {"mine": {"method": "drag", "bach": 3}}, "no option"),
        ("square:5", ["sat", "dobrichev"], "for hexagons"),
    ],
)
def test_bad_choices_are_refused_before_any_run(shape, methods, message):
    with pytest.raises(InputError, match=message):
        compare(shape, methods, on_progress=pytest.fail)
