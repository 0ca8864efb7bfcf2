from pathlib import Path

POOR = "(4,3,2), (2,1,3,1), (3,1,5,2,4), (2,1,4,3), (2,3,1)"
MIRRORED = "(2,3,4), (1,3,1,2), (4,2,5,1,3), (3,4,1,2), (1,3,2)"
ONES = "(1,1,1), (1,1,1,1), (1,1,1,1,1), (1,1,1,1), (1,1,1)"


def test_import_verifies_and_drops_images(symfold):
    text = ";".join([POOR, MIRRORED, POOR.replace("4", "7"), ONES])
    outcome = symfold("store", "import", "s.db", "-", "--json", stdin=text)
    (record,) = outcome.records
    assert "board 3 is invalid" in record.pop("warnings")[0]
    assert (outcome.code, record) == (1, {"added": 2, "duplicates": 1, "invalid": 1})
    assert "board 3 is invalid" in outcome.err
    assert [r["raw"] for r in symfold("store", "export", "s.db", "--json").records] == [28]
    assert [r["raw"] for r in symfold("store", "export", "s.db", "--all", "--json").records] == [
        28,
        0,
    ]


def test_another_stores_boards_keep_their_method_and_date(symfold):
    symfold("board", "solve", 3, "--store", "a.db")
    assert symfold("store", "import", "b.db", "a.db").code == 0
    (a,), (b,) = (symfold("store", "status", name, "--json").records for name in ("a.db", "b.db"))
    assert all(a[field] == b[field] for field in ("rows", "method", "found", "boards"))
    assert (a["optimal"], b["optimal"]) == (True, False)


def test_status_gives_points_the_log_and_a_plot(symfold):
    symfold("store", "import", "s.db", "-", stdin=f"{ONES};{POOR}")
    out = symfold("store", "status", "s.db", "--log", "--plot", "log.png").out
    assert "11 below the best known" in out
    assert "  28  import\n" in out
    assert "points: 0.7179" in out
    assert Path("log.png").read_bytes().startswith(b"\x89PNG")


def test_reading_makes_no_store_and_exporting_overwrites_none(symfold):
    assert symfold("store", "status", "s.db").err == "error: s.db: no such store\n"
    assert symfold("store", "import", "s.db", "missing.txt").code == 2
    assert not Path("s.db").exists()
    symfold("store", "import", "s.db", "-", stdin=POOR)
    assert symfold("store", "export", "s.db", "--out", "s.db").code == 2
    assert symfold("store", "export", "s.db", "--json").records[0]["raw"] == 28


def test_status_says_which_technique_made_each_gain(symfold):
    search = ("--method", "dobrichev", "--work", 10, "--workers", 1, "--store", "s.db")
    symfold("board", "solve", 9, *search)
    (status,) = symfold("store", "status", "s.db", "--log", "--json").records
    first, *later = status["improvements"]
    assert first["technique"] is None
    assert {step["technique"] for step in later} == {"start", "drifting"}
    gained = sum(tally["gained"] for tally in status["techniques"].values())
    assert gained == status["raw"] - first["score"]
    assert sum(status["scores"].values()) == status["boards"]
    assert (
        f"{status['raw']}  dobrichev (drifting)" in symfold("store", "status", "s.db", "--log").out
    )
