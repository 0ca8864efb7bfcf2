def test_warnings_reach_the_json_of_their_own_command(symfold, tmp_path):
    arguments = ("board", "check", "-", "--shape", "graph.txt", "--json")
    (tmp_path / "graph.txt").write_text("a b\nb c\nc b\na c\n")
    (record,) = symfold(*arguments, stdin="1 2 3").records
    assert record["warnings"] == ["graph.txt: dropped 1 repeated edge"]
    (record,) = symfold("board", "check", "-", "--json", stdin="(1,2), (2,1)").records
    assert "warnings" not in record


def test_a_warning_about_an_output_file_reaches_the_json(symfold):
    arguments = ("crossing", "missionaries", "--size", 4, "--json", "--picture", "plan.svg")
    (record,) = symfold(*arguments).records
    assert record["warnings"] == ["a result with no plan is not drawn in plan.svg"]
