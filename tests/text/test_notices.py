import pytest

from symfold.text.notices import MAX_SHOWN, Notices


def test_warnings_come_in_the_order_of_their_lines_and_are_capped():
    notices, heard = Notices(), []
    for line in range(MAX_SHOWN + 2, 0, -1):
        notices.add("odd", line)
    notices.deliver("f", heard.append)
    assert heard[0] == "f, line 3: odd"
    assert heard[MAX_SHOWN:] == ["f: 2 more warnings"]


def test_with_no_handler_python_warns_at_the_callers_line():
    notices = Notices()
    notices.add("odd", 2)
    with pytest.warns(UserWarning, match="^f, line 2: odd$") as caught:
        notices.deliver("f", None)
    assert caught[0].filename == __file__
