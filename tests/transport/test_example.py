import runpy
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "elevator_symmetry.py"


def test_the_three_keys_agree_on_trips_and_differ_in_states(tmp_path, monkeypatch, capsys):
    (tmp_path / "layout.txt").write_text("F1 E HM LM\nF2 HG\nF3 LG\nF4 .")
    monkeypatch.setattr(sys, "argv", ["example", str(tmp_path / "layout.txt")])
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    lines = capsys.readouterr().out.splitlines()
    trips, states = zip(*(line.split()[-3:-1] for line in lines[1:5]), strict=True)
    assert set(trips) == {"11"}
    assert int(states[0]) > int(states[2]) >= int(states[1])
    assert "5 trips" in lines[-2]
    assert "unsolvable" in lines[-1]
