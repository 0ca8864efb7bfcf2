import pytest

from symfold.text.comments import split_comments


def stripped(text):
    return [[line.strip() for line in part.split("\n")] for part in split_comments(text)]


@pytest.mark.parametrize("mark", ["#", "## ", "//", "% ", "-- ", "; ", "! ", "REM ", "> # "])
def test_a_line_that_is_commented_out(mark):
    assert stripped(f"a\n{mark}b\nc") == [["a", "", "c"], ["", "b", ""], ["", "", ""]]


@pytest.mark.parametrize("remark", [" # b", "\t// b", " /* b */", "<!-- b -->"])
def test_a_remark_after_the_data(remark):
    assert stripped(f"a{remark}\nc") == [["a", "c"], ["", ""], ["b", ""]]


def test_a_block_keeps_the_lines_after_it_in_place():
    assert stripped("/* a\nb */\nc")[:2] == [["", "", "c"], ["a", "b", ""]]


@pytest.mark.parametrize(
    "text", ["1#2", "#REF!,2", "C# D", ";1;2", "; (1,2)", "-- --", "/* open\n1", "1/*/2"]
)
def test_what_could_be_data_stays_live(text):
    assert split_comments(text).live == text
