import contextlib
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symfold import Completion, Marks
from symfold.boards.formats import format_boards, parse_boards, parse_marks, parse_shape
from symfold.boards.model.board import Board
from symfold.boards.model.shape import graph, hexagon, king, square, triangle
from symfold.text.errors import InputError

HEXAGON = [[3, 2, 1], [1, 7, 6, 4], [3, 4, 5, 3, 2], [2, 1, 2, 1], [4, 3, 4]]
SQUARE = [[2, 3, 1, 2], [1, 2, 5, 3], [4, 3, 4, 1], [2, 1, 2, 3]]
OBLONG = [[2, 3, 1, 2], [1, 2, 4, 3], [2, 3, 1, 2]]
TRIANGLE = [[2], [3, 1], [5, 2, 4], [1, 4, 3, 1]]
GRIDS = {"hex:3": HEXAGON, "square:4": SQUARE, "square:3x4": OBLONG, "triangle:4": TRIANGLE}


def joined(rows, cell=" ", row="\n", form="{}", item="{}"):
    return row.join(
        form.format(cell.join(item.format(value) for value in values), n=number)
        for number, values in enumerate(rows, 1)
    )


def contest(rows):
    return joined(rows, ",", ", ", "({})")


def raw(rows):
    return sum(sum(row) - len(row) for row in rows)


def read(text, **options):
    warnings = []
    boards = parse_boards(text, on_warning=warnings.append, **options)
    return [board.rows for board in boards], warnings


FORMS = {
    "contest": contest,
    "trailing semicolon": lambda r: contest(r) + ";\n",
    "white space anywhere": lambda r: joined(r, " ,\n ", "\n,\n", "(\n{}\n)"),
    "wrapped by an editor": lambda r: contest(r).replace("3,", "3,\n"),
    "no commas between rows": lambda r: joined(r, ",", "", "({})"),
    "semicolons between rows": lambda r: joined(r, ",", ";", "({})"),
    "python": lambda r: f"board = {r}\nprint(board[0])",
    "tuples": lambda r: str(tuple(map(tuple, r))),
    "strings": lambda r: str([[str(value) for value in row] for row in r]),
    "strings of digits": lambda r: str(["".join(map(str, row)) for row in r]),
    "c": lambda r: "int b[5][5] = {\n" + joined(r, ", ", ", // a row\n", "  {{{}}}") + "\n};",
    "indented json": lambda r: json.dumps(r, indent=2),
    "json object": lambda r: json.dumps({"raw": 1, "rows": r}, indent=1),
    "numpy": lambda r: "[" + joined(r, " ", "\n ", "[{}]", "{}.") + "]",
    "savetxt": lambda r: joined(r, item="{:.18e}"),
    "matlab": lambda r: f"A = [{joined(r, ' ', '; ')}];",
    "matlab by lines": lambda r: "A = [" + joined(r, " ", ";\n") + "];",
    "latex": lambda r: joined(r, " & ", form="{} \\\\"),
    "spaces": joined,
    "double spaced": lambda r: f"{raw(r)}\n\n" + joined(r, row="\n\n"),
    "tabs": lambda r: joined(r, "\t", "\r\n", "\t{}\t"),
    "quoted csv": lambda r: joined(r, ",", item='"{}"'),
    "decimal commas": lambda r: joined(r, ";", form="{};", item="{},0"),
    "spreadsheet": lambda r: "sep=;\nMy board;;;\n;;;\n" + joined(r, ";", form=";{};;") + "\n;;;",
    "markdown": lambda r: "| a | b |\n|---|---|\n" + joined(r, " | ", form="| {} |", item="**{}**"),
    "boxes": lambda r: joined(r, "\u2502", "\n\u251c\u2500\u2524\n", "\u2502{}\u2502"),
    "edges": lambda r: joined(r, " \u2013 ", "\n / \\ / \\\n"),
    "cells in brackets": lambda r: joined(r, "", item="[{}]"),
    "colons": lambda r: joined(r, ":"),
    "dashes": lambda r: joined(r, "-"),
    "run together": lambda r: joined(r, ""),
    "run together, scored": lambda r: f"{raw(r)}\n{joined(r, '')}\nScore {raw(r)}",
    "slashes": lambda r: joined(r, "", "/"),
    "odd spaces and digits": lambda r: joined(r, "\xa0\u2009").replace("1", "\uff11"),
    "colours": lambda r: joined(r, item="\x1b[1;35m{}\x1b[0m"),
    "score above": lambda r: f"{raw(r)}\n{joined(r)}",
    "score below": lambda r: f"{joined(r)}\n{raw(r)}",
    "prose": lambda r: f"On 2020-03-01 I got this (try 2):\n{contest(r)} - nice!\nSee [1].",
    "shown twice": lambda r: f"{raw(r)}\n{joined(r)}\n{contest(r)}\nsaved",
    "commented out": lambda r: "# my best\n" + joined(r, form="# {}"),
    "commented out in c": lambda r: "/*\n" + joined(r, form=" * {}") + "\n */",
    "comments between": lambda r: joined(r, row="  # fine\n% a note\n"),
    "bullets": lambda r: joined(r, form="- {}"),
    "stars": lambda r: joined(r, ",", form="* ({}),"),
    "quoted in mail": lambda r: joined(r, form="> > {}"),
    "numbered": lambda r: joined(r, form="{n}. {}"),
    "labelled": lambda r: joined(r, ",", form="Row {n}: ({})"),
    "log": lambda r: joined(r, form="2024-01-02 10:11:12,345 INFO {}"),
    "forum": lambda r: f"[code]{joined(r)}[/code]",
    "fenced": lambda r: f"```text\n{joined(r)}\n```",
}


@pytest.mark.parametrize("form", FORMS)
def test_each_way_of_writing_gives_the_same_board(form):
    for name, rows in GRIDS.items():
        text = FORMS[form](rows)
        assert read(text)[0] == [rows], text
        assert read(text, shape=name) == ([rows], []), text


@pytest.mark.parametrize(
    "text",
    [
        "321..\n1764.\n34532\n.2121\n..434",
        "3 2 1 0 0\n1 7 6 4 0\n3 4 5 3 2\n0 2 1 2 1\n0 0 4 3 4",
        "-1,-1,3,2,1\n-1,1,7,6,4\n3,4,5,3,2\n2,1,2,1,-1\n4,3,4,-1,-1",
        ",,3,,2,,1,,\n,1,,7,,6,,4,\n3,,4,,5,,3,,2\n,2,,1,,2,,1,\n,,4,,3,,4,,",
    ],
)
def test_a_hexagon_in_a_square_array_loses_its_padding(text):
    assert read(text) == ([HEXAGON], [])


@pytest.mark.parametrize("separator", [";\n", "\n", "\n\n", "\nand then\n"])
def test_several_boards_in_the_contest_format(separator):
    boards = list(GRIDS.values())
    assert read(separator.join(map(contest, boards)))[0] == boards


def test_a_blank_line_separates_complete_boards():
    turned = [row[::-1] for row in SQUARE]
    boards = [TRIANGLE, SQUARE, turned, HEXAGON, [[2, 1, 2], [4, 3, 4], [1, 2, 1]], HEXAGON]
    assert read("\n\n".join(map(joined, boards))) == (boards, [])


@pytest.mark.parametrize("size", ["3 x 3", "3x3", "3 3", "3"])
def test_a_size_above_a_square_is_no_row(size):
    assert read(f"{size}\n2 1 2\n4 3 4\n1 2 1")[0] == [[[2, 1, 2], [4, 3, 4], [1, 2, 1]]]


@pytest.mark.parametrize(
    "text", ["(1,3), (3,3), (3,4)", "1 3\n3 3\n3 4", "1 3; 3 3; 3 4", "(13),(33),(34)"]
)
def test_a_row_that_happens_to_spell_the_sum_of_the_others_stays_a_row(text):
    assert read(text) == ([[[1, 3], [3, 3], [3, 4]]], [])


def test_only_a_semicolon_keeps_a_board_twice():
    assert read(f"{contest(SQUARE)};{contest(SQUARE)}")[0] == [SQUARE, SQUARE]


@pytest.mark.parametrize(
    ("text", "rows", "warning"),
    [
        (",0,1,2,3\n" + joined(SQUARE, ",", form="{n},{}"), SQUARE, "row and column numbers"),
        (joined(SQUARE, form="{n} {}"), SQUARE, "numbers the rows"),
        (f"{contest(HEXAGON)}\nseeds 4 1 7", HEXAGON, "line 2: skipped 'seeds 4 1 7'"),
    ],
)
def test_numbers_that_are_no_cells_are_skipped_with_a_warning(text, rows, warning):
    boards, warnings = read(text)
    assert boards == [rows]
    assert warning in " ".join(warnings)


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        (f"# {contest(SQUARE)}\n{contest(HEXAGON)}", [HEXAGON]),
        (f"{joined(OBLONG)}\n# 1 2 1 2", [OBLONG]),
        ("3 4\n" + joined(OBLONG), [OBLONG]),
        ("1\n\n" + joined(SQUARE), [SQUARE]),
        (f"No wrap :(\n{contest(SQUARE)}", [SQUARE]),
        (f"{contest(OBLONG)}; {contest(OBLONG)}", [OBLONG, OBLONG]),
        (
            f"{joined(OBLONG)}\n\n{joined(OBLONG[1:] + OBLONG[:1])}",
            [OBLONG, OBLONG[1:] + OBLONG[:1]],
        ),
        *((f"{joined(r[:1])}\n\n{joined(r[1:])}", [r]) for r in (HEXAGON, SQUARE, TRIANGLE)),
        *((f"{joined(r[:-1])}\n\n{joined(r[-1:])}", [r]) for r in (HEXAGON, SQUARE, TRIANGLE)),
    ],
)
def test_what_is_plain_is_read_with_no_warning(text, boards):
    assert read(text) == (boards, [])


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "empty"),
        ("\nhello", 2, "found no board"),
        ("00 311\n4", 1, "found no board"),
        ("87", 1, "found no board"),
        ("1 2 3\n1 2 3 4\n1 2 3 4\n1 2 3 4\n1 2 3", 3, "4 cells where a hexagon of order 3 has 5"),
        (joined(HEXAGON[:-1]), 4, "4 rows where a hexagon of order 3 has 5"),
        (joined([*HEXAGON, [1, 2, 3]]), 6, "6 rows where a hexagon of order 3 has 5"),
        ("2 1\n4 3 4\n1 2 1", 1, "row 1 has 2 cells"),
        ("2 1 2\n4 3 4\n1 2", 3, "row 3 has 2 cells"),
        ("21\n434\n121", 1, "row 1 has 2 cells"),
        ("2 1 2\n4 3 4\n121", 3, "cannot tell whether '121' is a row"),
        ("2 1 2\n4 3 4\n1 two 1", 3, "cannot tell"),
        ("2 31 2\n\n1 2 5 3\n4 3 4 1\n2 1 2 3", 1, "cannot tell"),
        ("321\n1764\n3,532\n2121\n434", 2, "cannot tell"),
        ("b = [[2, 1, ?2], [4, 3, 4], [1, 2, 1]]", 1, "row 1 has '?2'"),
        ("#DIV/0!;1;2\n4;3;4\n1;2;1", 1, "cannot tell"),
        ("212\n434\n1z1", 3, "cannot tell"),
        ("2 l 2\n4 3 4\n1 2 1", 1, "'l' where a whole number"),
        ("(2,1,2),\n(4,3,4),\n(1,2", 3, "cannot tell whether '(1,2'"),
        ("2,1,2), (4,3,4), (1,2,1)", 1, "cannot tell"),
        ("(2,1,#,2), (1,2,1,2)", 1, "row 1 has '#'"),
        ("(2,1, #,2), (1,2,1,2)", 1, "cannot tell"),
        ("  1     2\n2 3   3 1", 1, "side by side"),
        ("(2,1,2), (4,3,4), (a,b,c)", 1, "row 3 has 'a'"),
        ("(2,1,2), (4,3 4), (1,2,1)", 1, "a number holds a space"),
        ("(2,1,2), (4,3,4), ()", 1, "row 3 has 0 cells"),
        ("2;1;2\n4;;4\n1;2;1", 2, "empty cell"),
        (",1,2\n4,,4\n1,2,", 2, "a cell is empty"),
        ("1 2\n2.5 1", 2, "'2.5'"),
        ("1 2\n-2 1", 2, "'-2'"),
        ("1 2\n? 1", 2, "board complete"),
        ("1 2\n0 1", 2, "start at 0; --zero-based"),
        (f"(1,2),(1,{'9' * 5000})", 1, "limit"),
        (" ".join("1" * 19), 1, "square:1x19 or a flat list"),
        ("shape=hex:4\n" + contest(HEXAGON), 2, "3 cells where hex:4 has 4"),
        ("\nshape=king:2 warp\n(1,2),(3,4)", 2, "'warp'"),
        (f"{contest(HEXAGON)};\n(1,2,3)", 2, "a damaged board or a caption"),
        ("shape=king:2\n(1,2),(3,4);\n(2,1),(3,4)", 3, "its own header"),
        ("shape=king:2\nwrap\n(1,2),(3,4)", 2, "'wrap' is a rule or a remark"),
        ('{"shape": "king", "rows": [[1, 2], [3, 4]]}', 1, "'king' is no grid"),
        ('{"wrap": true, "rows": [[1, 2], [2, 1]]}', 1, "'wrap' is a rule"),
        ('{"rows": [[1, 2], [2, 1]]}\n(2,1), (1,2)', 2, "a damaged board"),
        *((f'{{"rows": {rows}}}', 1, "must be a list of rows") for rows in ("[]", "[[]]", "5")),
        ('{"rows": [[1, null], [2, 1]], "outside": 1}', 1, "JSON of an area"),
        ('{"rows": [[1, 2], [2', 1, "damaged JSON"),
        pytest.param("[" * 200_000 + "1" + "]" * 200_000, 1, "nested", id="deep"),
        pytest.param('{"rows":' + "[" * 200_000, 1, "nested", id="deep json"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_line(text, line, cause):
    with pytest.raises(InputError) as refusal:
        parse_boards(text, source="in.txt")
    assert cause in refusal.value.cause
    assert (refusal.value.source, refusal.value.line) == ("in.txt", line)


@pytest.mark.parametrize(
    ("piece", "copies"),
    [("1,", 600_000), ("1" * 999 + "\n", 999), ("1;2\n \n", 260_000), ("(1,2),\n\n", 260_000)],
    ids=["long row", "many cells", "spaced rows", "spaced rows in brackets"],
)
def test_a_board_past_the_limit_is_refused(piece, copies):
    with pytest.raises(InputError, match="250,000"):
        parse_boards(piece * copies)


def test_nested_lists_keep_their_nesting():
    assert read(str([OBLONG, OBLONG, TRIANGLE])) == ([OBLONG, OBLONG, TRIANGLE], [])


@pytest.mark.parametrize(
    "text",
    [
        f"rows = {SQUARE};\nfill(rgb(255, 255, 255));",
        f"square:4: valid, 1 below the best known (24)\n{contest(SQUARE)}",
        f"an array of shape (4, 4)\n{contest(SQUARE)}",
    ],
)
def test_numbers_in_a_sentence_are_no_row(text):
    assert read(text) == ([SQUARE], [])


@pytest.mark.parametrize(
    ("text", "line", "shape"),
    [
        ("1 2 1\n2 1 2\n1", 3, "square:2x3"),
        ("1 2 1\n2 1 2\n# 2 1", 3, "square:2x3"),
        ("[[1,2,1],\n[2,1,2]", 2, "square:2x3"),
        ("(1,2,1), (2,1,2),", 1, "square:2x3"),
        ("1 2   2 1\n2 1   1 2", 1, "square:2x4"),
        ("2 2\n1 2\n3 1", 1, "square:3x2"),
        ("1 2\n2 x", 2, "square:2"),
        ("1 2 1", 1, "triangle:2"),
        ("1 2 1 2\n2 4 3 4\n3 1 2 1", 1, "square:3"),
        ("1 2 1 2\n2 4 3 4\n3 1 2 1", 1, "square:3x4"),
        ("1 2 3 4\n" + joined(SQUARE), 1, "king:5x4"),
        (joined(SQUARE[:2]) + "\n\n" + joined(SQUARE[2:]), 1, "square:4"),
        (joined(OBLONG[:2]) + "\n\n" + joined(OBLONG[2:]), 1, "square:3x4"),
        (joined(OBLONG * 2), 1, "square:3x4"),
        ("King moves\n" + joined(SQUARE), 1, "king:4"),
    ],
)
def test_two_readings_are_refused_until_the_shape_is_given(text, line, shape):
    with pytest.raises(InputError, match="--shape") as refusal:
        parse_boards(text)
    assert refusal.value.line == line
    assert parse_boards(text, shape=shape, on_warning=id)[0].shape.name == shape


@pytest.mark.parametrize("form", ["contest", "spaces", "run together"])
def test_a_typo_or_a_cut_never_changes_the_shape(form):
    for name, rows in GRIDS.items():
        text = FORMS[form](rows)
        places = range(len(text))
        variants = [text[:i] + typo + text[i + 1 :] for i in places for typo in "#;x\n"]
        variants += [text[:i] for i in places[text.rfind("\n") + 2 :] if text[i - 1] != ")"]
        for variant in variants:
            with contextlib.suppress(InputError):
                found = parse_boards(variant, on_warning=id)
                assert [board.shape.title for board in found] == [name], variant


def test_with_no_handler_a_warning_goes_to_python():
    with pytest.warns(UserWarning, match="line 2"):
        parse_marks("(?,?), (?,?)\ntry 1 2 3")


def test_a_pace_solution_is_the_1s_of_a_board():
    path = graph([(1, 2), (2, 3)])
    capped = path.with_rules(max_value=2)
    assert parse_boards("c a set\n1\n2", shape=path) == [Board(capped, [2, 1, 2])]
    assert parse_boards("2\n1\n3", shape=path, source="a.sol") == [Board(capped, [1, 2, 1])]
    with pytest.raises(InputError, match="a PACE solution or a value for each node"):
        parse_boards("2\n1\n3", shape=path)
    for text, cause in {"2\n1": "lists 1", "1\n4": "not in the graph", "2\n1\n1": "twice"}.items():
        with pytest.raises(InputError, match=cause):
            parse_boards(text, shape=path, source="a.sol")


def test_options_override_the_header_one_by_one():
    text = "shape=square:2 max-value=3 weights=1,2,4\n(1,2), (2,1)"
    (board,) = parse_boards(text, shape="king:2", max_value=2, wrap=True)
    assert board.shape == king(2).with_rules(wrap=True, max_value=2, weights=[1, 2, 4])


def test_zero_based_values_are_raised_by_one():
    lowered = [[value - 1 for value in row] for row in HEXAGON]
    assert read(joined(lowered), zero_based=True) == ([HEXAGON], [])
    with pytest.raises(InputError, match="has no 0"):
        read(joined(HEXAGON), zero_based=True)


@pytest.mark.parametrize("form", ["np.array({})", "Solution: {}", "17\n{}"])
def test_a_flat_list_may_be_wrapped_and_stand_in_a_sentence(form):
    flat = str([value for row in SQUARE for value in row]).replace("5, ", "5,\n")
    assert read(form.format(flat), shape="square:4") == ([SQUARE], [])


def test_a_flat_list_fills_a_given_shape():
    flat = [value for row in HEXAGON for value in row]
    for text in (str(flat), joined([flat], "\n"), joined([flat], "")):
        assert read(text, shape="hex:3")[0] == [HEXAGON]


@pytest.mark.parametrize("hole", ["x", "#", ".", "0", "", "None"])
def test_a_mask_takes_any_spelling_of_a_blocked_cell(hole):
    mask = replace(square(2, 3), blocked=frozenset({0, 4}))
    assert read(f"{hole},1,2\n1,{hole},1", shape=mask)[0] == [[[None, 1, 2], [1, None, 1]]]
    with pytest.raises(InputError, match="not those of the mask"):
        parse_boards("1,x,2\n1,x,1", shape=mask)


def test_a_graph_takes_a_list_or_a_table_of_nodes():
    path = graph([("a", "b"), ("b", "c d")])
    table, record = "node,value\nc d,1\na,3\nb,2", '{"values": {"b": 2, "a": 3, "c d": 1}}'
    for text in ("3 2 1", "3\n2\n1", table, record):
        assert parse_boards(text, shape=path) == [Board(path, [3, 2, 1])]
    with pytest.raises(InputError, match="'b' has no value"):
        parse_boards("a 1\nc d 2", shape=path)


def test_marks():
    marks = parse_marks("# to do\n* ? 567\n1 2+10 ?")
    assert marks.shape == square(2, 3)
    assert marks.allowed == (None, None, {5, 6, 7}, {1}, {2, 10}, None)
    assert marks.outside == {0}
    assert parse_marks("??\n*1?\n**").outside == {2, 5, 6}
    assert parse_marks("(?,?),(?,?)").allowed == (None,) * 4
    assert parse_marks("12 13\n567 24").allowed == ({1, 2}, {1, 3}, {5, 6, 7}, {2, 4})
    with pytest.raises(InputError, match="found 2"):
        parse_marks("(?,?),(?,1); (?,?),(?,2)")


def test_marks_above_nine_are_numbers_where_the_shape_has_such_values():
    star = graph((0, leaf) for leaf in range(1, 12))
    assert parse_marks("12" + " 45" * 11, shape=star).allowed[:2] == ({12}, {4, 5})


@st.composite
def boards(draw):
    size = st.integers(1, 4)
    names = st.lists(st.text(max_size=4), min_size=1, max_size=5, unique=True)
    shape = draw(
        st.builds(hexagon, size)
        | st.builds(triangle, size)
        | st.builds(square, size, size)
        | st.builds(king, size, size)
        | names.map(lambda nodes: graph(zip(nodes, nodes[2:], strict=False), nodes))
    )
    if shape.kind != "graph":
        blocked = st.frozensets(st.integers(0, shape.size - 1), max_size=shape.size - 1)
        shape = replace(shape, blocked=draw(st.just(frozenset()) | blocked))
    if draw(st.booleans()):
        shape = shape.with_rules(
            wrap=shape.kind not in ("graph", "triangle") and draw(st.booleans()),
            max_value=draw(st.none() | size),
            weights=draw(st.none() | st.lists(st.integers(-9, 99), min_size=1, max_size=5)),
        )
    cells = st.lists(st.integers(1, 12), min_size=shape.size, max_size=shape.size)
    return Board(shape, draw(cells))


@settings(max_examples=150)
@given(st.lists(boards(), min_size=1, max_size=3))
def test_whatever_is_written_reads_back_the_same(written):
    warnings = []
    assert parse_boards(format_boards(written), on_warning=warnings.append) == written
    assert not warnings


@settings(max_examples=60)
@given(boards(), st.data())
def test_a_written_partial_board_reads_back_the_same(board, data):
    outside = data.draw(st.frozensets(st.integers(0, board.shape.size - 1), min_size=1))
    top = min(9, board.shape.top_value)
    board = Board(board.shape, [min(value, top) for value in board.values.tolist()])
    cells = enumerate(board.values.tolist())
    allowed = tuple(None if cell in outside else frozenset({value}) for cell, value in cells)
    marks = Marks(board.shape, allowed, outside)
    assert parse_marks(Completion(marks, 0, board).text(), on_warning=pytest.fail) == marks


def test_a_saved_board_of_a_graph_is_that_graph(tmp_path):
    path = graph([("a", "b"), ("b", "\udcff %")])
    (tmp_path / "ones.txt").write_text(format_boards([Board(path, [1, 1, 1])]))
    assert parse_shape(tmp_path / "ones.txt") == path


PIECES = [
    *"0123()[]{},;.#*?x-|\t\n\n  ",
    "12",
    "shape=king:2\n",
    '{"rows":',
    "//",
    "1 2\n",
    "(1,2)",
]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from([None, "2", "square:2"]))
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_any_text_is_read_or_refused(pieces, shape):
    with contextlib.suppress(InputError):
        found = parse_boards("".join(pieces), shape=shape)
        assert parse_boards(format_boards(found)) == found
