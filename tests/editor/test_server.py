"""The server, as a client on this machine sees it."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

from symfold import Board, InputError, Marks, edit, parse_marks, square
from symfold.boards.formats.reader import parse_boards_or_marks
from symfold.editor.app import MAX_REQUEST_BYTES

ROWS = "(3,2,1), (1,7,6,4), (3,4,5,3,2), (2,1,2,1), (4,3,4)"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("served") / "board.txt"
    path.write_text(ROWS)
    return path


@pytest.fixture(scope="module")
def address(path):
    with edit(path, store=path.with_name("boards.db"), port=0, browser=False) as editor:
        yield urlsplit(editor.url)


def request(address, path, body=None, headers=None):
    connection = HTTPConnection("127.0.0.1", address.port)
    try:
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


def last_message(address, route, **fields):
    _, text = request(address, address.path + route, json.dumps({"lockedLayers": [], **fields}))
    return json.loads(text.splitlines()[-1])


def test_it_listens_on_the_loopback_address_alone(address):
    sockets = [each for each in psutil.Process().net_connections() if each.status == "LISTEN"]
    assert {each.laddr.ip for each in sockets if each.laddr.port == address.port} == {"127.0.0.1"}


def test_its_own_page_is_answered(address):
    own = {"Origin": f"http://{address.netloc}"}
    assert request(address, address.path)[0] == 200
    assert request(address, address.path + "status", "{}", own)[0] == 200


@pytest.mark.parametrize("prefix", ["/", "/wrong/", "//", "/%C3%A9/"])
def test_a_request_without_the_secret_is_refused(address, prefix):
    for status, text in (request(address, prefix), request(address, prefix + "load", "{}")):
        assert status == 403
        assert address.path.strip("/") not in text


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "example.test:{port}", "Origin": "http://example.test:{port}"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused(address, path, headers):
    headers = {name: value.format(port=address.port) for name, value in headers.items()}
    save = json.dumps({"text": "(1,2), (2,1)", "version": "", "hasConsent": True})
    assert request(address, address.path, None, headers)[0] == 403
    assert request(address, address.path + "save", save, headers)[0] == 403
    assert path.read_text() == ROWS


def test_no_file_is_served(address, path):
    for name in (path.name, f"../{path.name}", "assets/main.js"):
        assert request(address, address.path + name)[0] == 404


def test_a_request_past_the_limit_is_refused_unread(address):
    headers = {"Content-Length": str(MAX_REQUEST_BYTES + 1)}
    assert request(address, address.path + "read", "", headers)[0] == 413


@pytest.mark.parametrize(
    ("route", "fields", "cause"),
    [
        ("read", {"text": 5}, "`text`"),
        ("read", {"text": "(1,x), (2,1)", "board": "(1,2), (2,1)"}, "blocked cell or an unknown"),
        ("solve", {"board": ROWS, "free": [19]}, "from 0 to 18"),
        ("solve", {"board": ROWS, "free": [[]]}, "from 0 to 18"),
        ("repair", {"board": ROWS, "free": []}, "no bad cell"),
        ("improve", {"board": "(?,1), (1,2)", "free": []}, "open cells"),
        ("passes", {"board": "(1,2), (2,1)", "root": 0, "forward": True}, "hexagons"),
        ("store/add", {"board": "(3,3), (3,3)"}, "invalid"),
        ("store/board", {"shape": "", "score": 1, "place": 0}, "no such board"),
        ("save", {"text": "(1,2), (2,a)", "version": "", "hasConsent": True}, "'a'"),
    ],
)
def test_a_bad_request_gets_its_cause(address, path, route, fields, cause):
    assert cause in last_message(address, route, **fields)["error"]
    assert path.read_text() == ROWS


@pytest.mark.parametrize("body", ["", "[]", "{", "[" * 100_000], ids=len)
def test_a_body_that_is_no_json_object_is_refused(address, body):
    assert request(address, address.path + "solve", body)[0] == 400


def test_cells_that_are_impossible_only_together_are_all_blamed(address):
    # The 3 on the left needs a 2 from the open cell, and the 2 on the right needs a 1.
    text = "shape=square:2x4\n(x,x,1,x), (1,3,?,2)"
    answer = last_message(address, "solve", board=text, free=[])
    assert (answer["impossible"], answer["blamed"]) == (True, [2, 4])


def test_a_cell_is_blamed_for_what_its_support_would_need(address):
    # The 4 needs a 3 from the open cell on its right, which has no 1 beside it.
    text = "shape=square:4x5\n(x,1,x,x,x), (1,2,x,x,x), (1,4,?,2,1), (x,1,x,x,x)"
    answer = last_message(address, "solve", board=text, free=[])
    assert (answer["blamed"], "reason" in answer) == ([4], False)


def test_a_repair_widens_until_it_succeeds_and_keeps_to_the_locks(address):
    text = "shape=square:1x9\n(1,2,1,2,3,3,3,2,1)"
    mended = last_message(address, "repair", board=text, free=list(range(1, 9)))
    assert parse_marks("shape=square:1x9\n(1,2,?,?,?,?,?,?,?)").admits(
        Board(square(1, 9), mended["cells"])
    )
    assert last_message(address, "repair", board=text, free=[0, 1])["impossible"]


def test_a_pasted_text_that_tells_no_shape_takes_the_board_s(address):
    answer = last_message(address, "read", text="1 " * 19, board=ROWS)
    assert answer["entry"]["shapes"][0]["kind"] == "hex"
    assert "error" in last_message(address, "read", text="1 " * 7, board=ROWS)


def test_an_area_keeps_its_outside_cells(address):
    answer = last_message(address, "solve", board="(?,*), (*,*)", free=[0, 1, 2, 3])
    assert (answer["cells"], answer["optimal"]) == ([3, "*", "*", "*"], True)


def test_a_port_in_use_is_named(address):
    with pytest.raises(InputError, match=f"port {address.port}"):
        edit("hex:3", port=address.port, browser=False)


def test_the_boards_of_an_entry_may_each_be_whole_or_partial():
    text = f"{ROWS};\nshape=king:2\n(?,1), (2,3+4);\n(1,2,1),\n(?,a,1)"
    with pytest.raises(InputError, match="line 5"):
        parse_boards_or_marks(text, None, {})
    boards = parse_boards_or_marks(text.replace(",a", ",1"), None, {})
    assert [type(board) for board in boards] == [Board, Marks, Marks]
