"""The offline page, from a file, in headless Chromium."""

import io
import json
from dataclasses import replace

import numpy as np
import pytest
import reading_cases
from browsers import DESKTOP, PHONE, chromium, profile
from PIL import Image, ImageColor

from symfold import (
    Board,
    InputError,
    Marks,
    check_board,
    complete_all,
    draw,
    format_boards,
    graph,
    hexagon,
    is_valid,
    king,
    parse_boards,
    parse_marks,
    penalty_edges,
    read_all_marks,
    square,
    triangle,
    violations,
)
from symfold.boards.formats.positions import cell_name
from symfold.boards.formats.reader import parse_boards_or_marks
from symfold.boards.formats.writer import contents
from symfold.boards.model import structure
from symfold.boards.model.patterns import first_board
from symfold.drawing import colours

ROWS = "(3,2,1), (1,7,6,4), (3,4,5,3,2), (2,1,2,1), (4,3,4)"
(HEXAGON,) = parse_boards(ROWS)
NAMES = ["</script><script>alert(1)</script>", "<img src=x onerror=alert(1)>", "a&b", "{{data}}"]
MASK = replace(king(4), blocked=frozenset({5})).with_rules(wrap=True, weights=[1, 5, 9, 20])
STAR = graph((0, leaf) for leaf in range(1, 14))
GRIDS = [hexagon(1), hexagon(2), hexagon(5), square(1, 4), square(2), square(5, 6), king(3, 5)]
SHAPES = [
    *GRIDS,
    *(shape.with_rules(wrap=True) for shape in GRIDS),
    triangle(6),
    MASK,
    replace(hexagon(5), blocked=frozenset({0, 30})),
    replace(hexagon(4), blocked=frozenset({0, 30}), wrap=True),
    replace(square(3), blocked=frozenset({6, 7, 8})),
    hexagon(4).with_rules(max_value=4),
    square(4).with_rules(weights=[3, -1, 7]),
    STAR,
    graph([NAMES[:2], NAMES[1:3]], NAMES),
]


def valid(shape):
    return first_board(shape, np.random.default_rng(0))


def changed(board, cells):
    return Board(board.shape, [cells.get(c, value) for c, value in enumerate(board.values)])


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def desktop(browser):
    with profile(browser, "file:", DESKTOP) as open_tab:
        yield open_tab


@pytest.fixture
def open_page(desktop, tmp_path):
    def open_boards(boards, **options):
        draw(boards, tmp_path / "page.html", **options)
        return desktop((tmp_path / "page.html").as_uri())

    yield open_boards
    desktop.end_test()


def test_scores_and_marks_agree_with_the_library_on_every_kind_of_shape(open_page):
    rng = np.random.default_rng(1)
    boards = [valid(shape) for shape in SHAPES]
    boards += [Board(shape, rng.integers(1, shape.top_value + 2, shape.size)) for shape in SHAPES]
    seen = open_page(boards).evaluate(
        """() => work.boards.map((board, index) => {
            openBoard(index);
            const report = reportOn(board);
            const ids = ["sum", "raw", "penalty", "weighted", "title"];
            return {
                ...Object.fromEntries(ids.map((id) => [id, byId(id).textContent])),
                bad: report.bad,
                edges: report.penaltyEdges,
                chains: chainsOf(report).map(({ kind, cells }) => [kind, cells.size]),
                dependents: board.cells.map((_, cell) => dependentsOf(report, [cell])),
                name: board.shape.cellName(board.shape.size - 1),
                text: formatBoards([board]),
            };
        })"""
    )
    for board, page in zip(boards, seen, strict=True):
        shape = board.shape
        assert (page["title"], page["sum"], page["raw"]) == (
            shape.title,
            str(board.sum),
            str(board.raw),
        )
        assert page["penalty"] == (str(board.penalty) if is_valid(board) else "\u2013")
        assert not shape.weights or page["weighted"] == str(board.score)
        assert page["bad"] == [fault.cell for fault in violations(board)]
        assert sorted(map(sorted, page["edges"])) == penalty_edges(board).tolist()
        chains = [[chain.kind, len(chain.cells)] for chain in structure.chains(board)]
        assert sorted(page["chains"]) == sorted(chains)
        for cell, dependents in enumerate(page["dependents"]):
            assert sorted(dependents) == structure.dependents(board, cell)
        assert shape.nodes or page["name"].lower() == cell_name(shape, shape.size - 1)
        assert page["text"] == format_boards([board]) + "\n"


def test_edits_are_painted_and_undone(open_page):
    tab = open_page(HEXAGON)
    assert (tab.text("#status"), tab.colour(0)) == ("\u2713 Valid", colours.of_value(3))
    tab.set(0, 1)
    tab.click(18)
    tab.page.click('[data-value="2"]')
    edited = changed(HEXAGON, {0: 1, 18: 2})
    assert (tab.board, tab.colour(0)) == (edited, colours.of_value(1))
    assert tab.text("#status") == "\u2715 1 bad cell"
    tab.button("Undo")
    tab.press("Control+z")
    assert (tab.board, tab.colour(0)) == (HEXAGON, colours.of_value(3))
    tab.press("Control+y")
    assert tab.board == changed(HEXAGON, {0: 1})


def test_keys_and_clicks_do_what_a_user_expects(open_page):
    tab = open_page([HEXAGON, valid(STAR)])
    tab.click(2, button="right")
    tab.press("Alt+3")
    tab.press("9")
    assert tab.board == HEXAGON
    assert tab.text("#message-text") == "The highest value on this board is 7."
    tab.click(4, click_count=2)
    assert tab.board == HEXAGON
    tab.click(5, button="right")
    assert tab.board == changed(HEXAGON, {5: 5})
    for value, control in enumerate(["#copy", "#zoom-in", "#penalties"], 2):
        tab.page.click(control)
        tab.press(str(value))
        assert tab.board == changed(HEXAGON, {5: value})
    tab.page.select_option("#boards", index=1)
    tab.click(0)
    tab.evaluate(  # in one go, since a pause would begin a new number
        """() => {
            const keyDown = (key) => new KeyboardEvent("keydown", { key, bubbles: true });
            const events = [..."11"].map(keyDown);
            events.forEach((event) => stage.dispatchEvent(event));
        }"""
    )
    assert tab.board.values[0] == 11
    tab.press("Control+z")
    assert tab.board == valid(STAR)


def test_a_drag_selects_its_path_and_a_loop_its_inside(open_page):
    tab = open_page(HEXAGON)
    tab.drag([7, 11])
    assert tab.selection == {7, 8, 9, 10, 11}
    tab.drag([4, 5, 10, 14, 13, 8, 4])
    assert tab.selection == {4, 5, 8, 9, 10, 13, 14}
    tab.click(0)
    tab.press("Shift+ArrowRight")
    tab.press("Delete")
    assert tab.text("#status") == "Partial: 2 open"
    tab.button("Copy")
    tab.wait_for("#message", "Copied")
    assert tab.evaluate("navigator.clipboard.readText()") == ROWS.replace("3,2", "?,?", 1) + "\n"


def test_the_work_survives_a_reload_going_back_and_closing_the_tab(open_page, tmp_path):
    other = valid(hexagon(4))
    tab = open_page([HEXAGON, other])
    tab.page.select_option("#boards", index=1)
    tab.set(0, 7)
    edited = changed(other, {0: 7})
    tab.page.reload()
    assert tab.board == edited
    (tmp_path / "elsewhere.html").write_text("elsewhere")
    tab.page.goto((tmp_path / "elsewhere.html").as_uri())
    tab.page.go_back()
    assert (tab.board, tab.text("#boards option:checked")) == (edited, "2: hex:4 (edited)")
    tab.page.close()
    tab = open_page([HEXAGON, other])
    assert tab.board == edited
    tab.button("Undo")
    assert (tab.board, tab.text("#boards option:checked")) == (other, "2: hex:4")


def test_edits_can_be_got_back_after_other_boards_are_drawn_to_the_file(open_page):
    open_page(HEXAGON).set(0, 1)
    other = valid(king(3))
    tab = open_page(other)
    assert tab.board == other
    tab.button("Bring them back")
    assert tab.board == changed(HEXAGON, {0: 1})
    tab.button("Undo")
    tab.set(0, "Delete")
    tab.page.reload()
    tab.button("Discard")
    assert tab.page.is_hidden("#earlier-section")
    tab.button("Keep them after all")
    tab.button("Bring back")
    assert tab.board == changed(HEXAGON, {0: 1})


def test_old_blanks_do_not_hide_the_same_board_drawn_again(open_page):
    tab = open_page(HEXAGON)
    tab.set(9, "Delete")
    tab.page.reload()
    blanked = tab.board
    tab = open_page(complete_all([blanked], workers=1).boards)
    assert tab.board == HEXAGON != blanked
    tab.page.reload()
    assert tab.board == HEXAGON
    tab.button("Bring them back")
    tab.page.reload()
    assert tab.board == blanked


def test_what_release_0_1_kept_in_the_browser_comes_back(open_page):
    tab = open_page(HEXAGON)
    shape = {"kind": "hex", "height": 3, "width": 3, "wrap": False, "blocked": []}
    shape |= {"max_value": None, "weights": None}
    edit = {"index": 0, "cells": [0], "before": [3], "after": [1]}
    step = {"id": None, "label": "edit", "isMarked": False, "edits": [edit], "kept": 1}
    version = "483d33703c91a07870ef39334b97e5debdfbbb00f63dc332770ff11482c0e5e7"
    kept = {
        "boards": [{"shape": shape, "cells": [1, *contents(HEXAGON)[1:]]}],
        "locks": [],
        "done": [step | {"removed": [], "added": []}],
        "undone": [],
        "saved": [{"shape": shape, "cells": contents(HEXAGON)}],
        "version": version,
    }
    keep = "([end, json]) => localStorage.setItem(`symfold/1/${location.pathname}${end}`, json)"
    tab.evaluate(keep, [version, json.dumps(kept)])
    tab = open_page(valid(king(3)))
    tab.button("Bring them back")
    assert tab.board == changed(HEXAGON, {0: 1})
    tab = open_page(HEXAGON)
    assert tab.board == changed(HEXAGON, {0: 1})
    tab.button("Undo")
    assert tab.board == HEXAGON


def test_the_oldest_unedited_histories_are_freed(open_page):
    tab = open_page(HEXAGON)
    tab.set(0, 1)
    copy = """([name, keptAt]) => {
        localStorage.setItem(`symfold/1/${name}`, JSON.stringify({ ...work.toJSON(), keptAt }));
    }"""
    names = "Object.keys(localStorage).map((key) => key.slice(10)).filter((key) => key.length < 9)"
    tab.evaluate(copy, ["edited", 0])
    tab.button("Undo")
    for age in range(12):
        tab.evaluate(copy, [str(age), 100 - age])
    tab.page.reload()
    assert set(tab.evaluate(names)) == {"edited", *map(str, range(10))}
    tab.evaluate(
        """() => {
            for (let size = 2 ** 22; size >= 1; size /= 2)
                orNull(() => localStorage.setItem(`another program's ${size}`, "x".repeat(size)));
        }"""
    )
    tab.set(0, 2)
    tab.set(1, 1)
    assert {"edited", "0"} < set(tab.evaluate(names)) <= {"edited", *map(str, range(9))}
    assert tab.text("#alerts") == ""


def test_a_saved_file_of_several_boards_is_completed(open_page, tmp_path):
    boards = [valid(MASK), HEXAGON, valid(STAR)]
    tab = open_page(boards)
    tab.page.select_option("#boards", index=1)
    tab.set(9, "Delete")
    (tmp_path / "entry.txt").write_bytes(tab.download("#save"))
    assert complete_all(read_all_marks(tmp_path / "entry.txt"), workers=1).boards == boards


def test_keys_in_a_menu_move_the_menu(open_page):
    tab = open_page([HEXAGON, valid(king(3))])
    tab.click(0)
    tab.page.focus("#view")
    tab.press("1")
    tab.page.focus("#boards")
    tab.press("2")
    assert (tab.board, tab.evaluate("work.hasEdits")) == (valid(king(3)), False)


def test_zoom_and_focus_come_back_and_capitals_are_keys(open_page):
    tab = open_page([valid(hexagon(9)), HEXAGON, valid(hexagon(9))])
    tab.click(50)
    tab.press("W")
    assert len(tab.selection) == 7
    tab.button("Zoom in")
    zoomed = tab.point(0)
    for index in (1, 2):
        tab.page.select_option("#boards", index=index)
        tab.button("Fit")
    tab.page.select_option("#boards", index=0)
    assert tab.point(0) == zoomed
    for close in (lambda: tab.press("Escape"), lambda: tab.button("Close")):
        tab.page.click("#paste")
        close()
        assert tab.focus == "paste"
    tab.paste("no board")
    tab.button("Correct it")
    tab.button("Close")
    tab.button("Dismiss")
    assert tab.focus == "board"


def test_refused_text_stays_to_be_corrected(open_page):
    tab = open_page(HEXAGON)
    slip = ROWS.replace("3,2,1", "1,2")
    tab.page.click("#paste")
    tab.page.fill("#text", slip)
    tab.button("Use this board")
    tab.wait_for("#text-refusal", "row 1 has 2 cells")
    tab.button("Close")
    tab.page.click("#paste")
    assert tab.page.input_value("#text") == slip
    tab.page.fill("#text", ROWS.replace("3,2,1", "1,2,1"))
    tab.button("Use this board")
    assert (tab.board, tab.page.is_hidden("#text-dialog")) == (changed(HEXAGON, {0: 1}), True)
    tab.paste(slip)
    tab.button("Correct it")
    assert tab.page.input_value("#text") == slip


def test_the_cells_marked_as_changed_are_those_of_the_last_step(open_page):
    tab = open_page(HEXAGON)
    tab.paste(ROWS.replace("3,2,1", "1,1,1"))
    assert tab.marked == {0, 1}
    tab.set(18, 1)
    assert tab.marked == {18}
    tab.button("Undo")
    assert tab.marked == set()
    tab.button("Redo")
    assert tab.marked == {18}


def test_two_tabs_share_the_work(open_page):
    first = open_page(HEXAGON)
    second = open_page(HEXAGON)
    first.set(0, 1)
    second.wait_for("#edited")
    second.set(18, 2)
    first.wait_for("#sum", str(HEXAGON.sum - 4))
    assert first.board == changed(HEXAGON, {0: 1, 18: 2})


def test_a_browser_that_keeps_nothing_is_noticed(open_page):
    tab = open_page(HEXAGON)
    tab.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    tab.set(0, 1)
    assert "will not keep your edits" in tab.text("#alerts")


def test_pasting_and_opening_are_one_step_each(open_page, tmp_path):
    partial = ROWS.replace("3,2,1", "?,5+6,*")
    tab = open_page([HEXAGON, valid(king(3))])
    tab.paste(partial)
    assert (tab.board, tab.marked) == (parse_marks(partial), {0, 1, 2})
    tab.page.click("#paste")
    tab.page.fill("#text", "1 1 1\n1 1 1\n1 1 1")
    tab.button("Use this board")
    assert tab.board == Board(king(3), [1] * 9)
    tab.paste("(1,2), (3,4,5,6), (1,2)")
    assert "row 2 has 4 cells" in tab.text("#message")
    entry = [valid(hexagon(3)), valid(MASK)]
    (tmp_path / "entry.txt").write_text(format_boards(entry), encoding="utf-16")
    tab.page.set_input_files("#file", tmp_path / "entry.txt")
    tab.wait_for("#message", "1 board added")
    saved = tab.download("#download-entry").decode()
    assert parse_boards(saved) == [entry[0], Board(king(3), [1] * 9), entry[1]]
    for _ in range(3):
        tab.button("Undo")
    assert parse_boards(tab.download("#save").decode()) == [HEXAGON, valid(king(3))]


def read_by_the_library(text):
    try:
        boards = parse_boards_or_marks(text, None, {"on_warning": lambda _: None})
    except InputError as error:
        return {"refusal": str(error)}
    return {"boards": format_boards(boards)}


def read_by_the_page(tab, texts):
    return tab.evaluate(
        """(texts) => texts.map((text) => {
            try {
                return { boards: formatBoards(parseBoards(text)).trimEnd() };
            } catch (error) {
                if (error instanceof Refusal) return { refusal: error.message };
                throw error;
            }
        })""",
        texts,
    )


def test_the_page_and_the_library_pass_one_set_of_cases(open_page):
    tab = open_page(HEXAGON)
    every_shape = format_boards(map(valid, SHAPES))
    read = reading_cases.READ | {every_shape: every_shape}
    read[json.dumps(check_board(valid(MASK)).to_dict())] = format_boards([valid(MASK)])
    for text, page in zip(read, read_by_the_page(tab, list(read)), strict=True):
        assert page == read_by_the_library(text) == {"boards": read[text]}, text
    refused = reading_cases.REFUSED
    for text, page in zip(refused, read_by_the_page(tab, list(refused)), strict=True):
        assert refused[text].lower() in page["refusal"].lower(), text
        assert refused[text] in read_by_the_library(text)["refusal"], text
    tab.paste("(1,2),(3")
    assert (tab.board, "found no board" in tab.text("#message")) == (HEXAGON, True)


def test_the_page_reads_a_damaged_text_as_the_library_does_or_refuses_it(open_page):
    texts = list(reading_cases.with_slips(2000, seed=0))
    outcomes = zip(texts, read_by_the_page(open_page(HEXAGON), texts), strict=True)
    taken = {text: page["boards"] for text, page in outcomes if "boards" in page}
    assert len(taken) > 200
    for text, boards in taken.items():
        assert read_by_the_library(text) == read_by_the_library(boards), text


def test_a_partial_board_is_drawn_again_and_saved_as_a_picture(open_page):
    marks = parse_marks(ROWS.replace("7", "?"))
    tab = open_page(marks)
    assert isinstance(tab.board, Marks)
    assert parse_marks(tab.download("#download-board").decode()) == marks
    with Image.open(io.BytesIO(tab.download("#download-picture"))) as image:
        seen = {colour for count, colour in image.convert("RGB").getcolors(2**24) if count > 500}
    assert {ImageColor.getrgb(colours.of_value(value)) for value in range(1, 7)} <= seen


def test_the_page_opens_in_each_view(open_page):
    tab = open_page(HEXAGON, view="penalty")
    tab.wait_for("#caption", "3 penalty edges")
    tab.page.select_option("#view", "chains")
    tab.wait_for("#caption", "0 chains (blue), 1 loop")
    tab.page.select_option("#view", "values")
    for layer in range(1, 8):
        tab.page.uncheck(f'#layers [value="{layer}"]')
    assert tab.colour(4) == colours.FAINT
    assert tab.evaluate("currentScene().penaltyEdges.length") == 3
    open_page(HEXAGON, layer=2).wait_for("#caption", "Layer 2, in blue: 4 cells")
    open_page(HEXAGON, cell="3,3").wait_for("#caption", "2 dependents")


def test_every_bad_cell_is_counted_and_reached(open_page):
    tab = open_page(Board(square(5, 6), [3] * 30))
    assert tab.text("#bad-count") == "30 bad cells: 1 to 8"
    tab.button("Row 2, cell 1: the 3 lacks 1, 2")
    assert tab.selection == {6}
    for _ in range(7):
        tab.button("Previous")
    assert (tab.selection, tab.text("#bad-count")) == ({29}, "30 bad cells: 25 to 30")


def test_the_wheel_and_the_buttons_zoom_around_the_cell(open_page):
    tab = open_page(valid(hexagon(27)))
    before = tab.point(300)
    pitch = tab.evaluate("camera.pitch")
    tab.click(300)
    tab.page.mouse.wheel(0, -350)
    tab.page.wait_for_function(f"camera.pitch > {1.5 * pitch}")
    tab.button("Zoom in")
    assert tab.point(300) == pytest.approx(before, abs=3)
    tab.page.mouse.move(400, 300)
    tab.page.mouse.down(button="right")
    tab.page.mouse.move(440, 330)
    tab.page.mouse.up(button="right")
    assert tab.point(300) == pytest.approx([before[0] + 40, before[1] + 30], abs=3)


def test_names_stay_text(open_page):
    tab = open_page(valid(SHAPES[-1]))
    for cell, name in enumerate(NAMES):
        tab.set(cell, 3)
        tab.settle()
        assert tab.text("#about").startswith(f"Node {name} holds")
        assert f"Node {name}: the 3" in tab.text("#faults")


def test_a_phone_has_its_tools_in_view_and_takes_touch(browser, tmp_path):
    draw(HEXAGON, tmp_path / "page.html")
    with profile(browser, "file:", PHONE) as open_tab:
        tab = open_tab((tmp_path / "page.html").as_uri())
        for button in tab.page.locator("#tools button").all():
            box = button.bounding_box()
            assert min(box["width"], box["height"]) >= 44
            assert box["x"] + box["width"] <= PHONE["viewport"]["width"]
            assert box["y"] + box["height"] <= PHONE["viewport"]["height"]
        tab.touch([tab.point(7)], [tab.point(8)], [tab.point(9)])
        tab.page.tap('[data-value="1"]')
        assert tab.board == changed(HEXAGON, {7: 1, 8: 1, 9: 1})
        x, y = tab.point(9)
        pitch = tab.evaluate("camera.pitch")
        tab.touch([(x - 40, y), (x + 40, y)], [(x - 60, y), (x + 60, y)])
        assert tab.evaluate("camera.pitch") == pytest.approx(1.5 * pitch, rel=0.05)
        assert (tab.point(9), tab.selection) == (pytest.approx([x, y], abs=4), {7, 8, 9})
        tab.evaluate("stage.addEventListener('dblclick', () => (window.wasDouble = true))")
        tab.double_tap(tab.point(9))
        assert tab.evaluate("window.wasDouble")
        assert (tab.board, tab.selection) == (changed(HEXAGON, {7: 1, 8: 1, 9: 1}), {9})
        paper = tab.page.locator("#paper").bounding_box()
        tab.press("9")
        message, about = (tab.page.locator(id).bounding_box() for id in ("#message", "#about"))
        assert message["y"] + message["height"] <= about["y"]
        assert tab.page.locator("#paper").bounding_box() == paper
