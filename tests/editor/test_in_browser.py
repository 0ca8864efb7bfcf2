"""The page against the real server, in headless Chromium."""

import os
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import numpy as np
import psutil
import pytest
from browsers import DESKTOP, PHONE, chromium, profile
from processes import eventually, is_gone

from symfold import (
    Board,
    Store,
    edit,
    format_boards,
    hexagon,
    is_valid,
    parse_boards,
    read_boards,
    read_boards_or_marks,
    square,
)
from symfold.boards.model import structure
from symfold.boards.model.patterns import first_board

ROWS = "(3,2,1), (1,7,6,4), (3,4,5,3,2), (2,1,2,1), (4,3,4)"
(BEST,) = parse_boards(ROWS)
ONES = Board(hexagon(3), [1] * 19)


def changed(board, cells):
    return Board(board.shape, [cells.get(c, value) for c, value in enumerate(board.values)])


def differing(first, second):
    return set(np.flatnonzero(first.values != second.values).tolist())


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def editor():
    """One server for the tests that only search, so that its workers start once."""
    with edit(BEST, port=0, browser=False) as editor:
        yield editor


@pytest.fixture(scope="module")
def desktop(browser):
    with profile(browser, "http://127.0.0.1:", DESKTOP) as open_tab:
        yield open_tab


@pytest.fixture
def open_tab(desktop):
    yield desktop
    desktop.end_test()


@pytest.fixture
def tab(editor, open_tab):
    return open_tab(editor.url)


@pytest.fixture
def serve():
    with ExitStack() as editors:
        yield lambda source, **options: editors.enter_context(
            edit(source, browser=False, **{"port": 0, **options})
        )


def test_a_region_is_solved_as_one_marked_step(tab):
    tab.drag([7, 11])
    tab.press("Delete")
    blanked = tab.board
    tab.button("Solve")
    tab.wait_for("#message", "5 cells changed. Raw score 39, proved best there.")
    assert (tab.board, tab.marked) == (BEST, {7, 8, 9, 10, 11})
    tab.button("Solve")
    tab.wait_for("#message", "Nothing changed. Raw score 39, proved best there.")
    tab.page.reload()
    tab.page.goto("about:blank")
    tab.page.go_back()
    assert (tab.board, tab.marked) == (BEST, {7, 8, 9, 10, 11})
    tab.button("Undo")
    assert (tab.board, tab.marked) == (blanked, set())


def test_best_for_the_shape_is_said_only_if_nothing_was_held_fixed(tab):
    tab.paste("(1+2,?), (?,?)")
    for verdict in ("there", "for this shape"):
        tab.press("Control+a")
        tab.button("Solve")
        tab.wait_for("#message.good", f"proved best {verdict}.")


def test_locked_cells_and_layers_stay(tab):
    start = first_board(hexagon(3), np.random.default_rng(0))
    tab.paste(format_boards([start]))
    tab.drag([0, 2])
    tab.button("Lock")
    tab.page.check('#layer-locks [value="1"]')
    tab.button("Solve")
    tab.wait_for("#message.good", "proved best there")
    solved = tab.board
    assert solved.raw > start.raw
    assert not differing(start, solved) & {0, 1, 2}
    assert ((start.values == 1) == (solved.values == 1)).all()


def test_an_impossible_request_circles_its_cause(tab):
    tab.set(0, 7)
    tab.set(18, "Delete")
    tab.button("Solve")
    tab.wait_for("#message", "Impossible. Row 1, cell 1: a 7 needs 6 neighbours, and it has 3.")
    assert tab.evaluate("currentScene().blamed") == [0]
    tab.paste("(1,1,1), (1,7,1,1), (1,1,1,1,1), (1,1,1,1), (1,1,?)")
    tab.button("Solve")
    tab.wait_for("#message", "a 7 needs 2, 3, 4, 5 and 6 beside it")


def test_a_typing_slip_is_repaired(tab):
    tab.set(9, 1)
    tab.button("Repair")
    tab.wait_for("#message.good", "Raw score 39")
    assert is_valid(tab.board)


def test_improving_is_live_can_be_stopped_and_is_one_step(tab):
    start = Board(square(40), [1] * 1600)
    tab.paste(format_boards([start]))
    workers = set(psutil.Process().children())
    tab.button("Improve")
    tab.wait_for("#message", "(+")
    assert "Improving" in tab.text("#message")
    assert "the bound is" in tab.text("#message")
    started = eventually(lambda: set(psutil.Process().children()) - workers)
    tab.button("Stop")
    tab.wait_for("#message", "Stopped.")
    eventually(lambda: all(map(is_gone, started)))
    improved = tab.board
    assert is_valid(improved)
    assert tab.marked == differing(start, improved) != set()
    tab.button("Undo")
    assert tab.board == start


def test_a_result_never_overwrites_a_later_edit_even_from_another_tab(editor, open_tab):
    first = open_tab(editor.url)
    first.set(9, "Delete")
    second = open_tab(editor.url)
    with first.held("solve"):
        first.button("Solve")
        second.set(18, 1)
        first.wait_for("#sum", str(BEST.sum - 5 - 3))
        edited = first.board
    first.wait_for("#message", "a result is waiting")
    assert "score" not in first.text("#message")
    assert first.board == second.board == edited
    first.button("Show it")
    first.button("Use it")
    second.wait_for("#sum", str(BEST.sum - 3))
    assert second.board == changed(BEST, {18: 1})


def test_each_result_that_was_held_back_can_be_had_even_after_a_reload(tab):
    for blanked, edited in ((9, 0), (4, 18)):
        tab.paste(ROWS)
        tab.set(blanked, "Delete")
        with tab.held("solve"):
            tab.button("Solve")
            tab.set(edited, 1)
        tab.wait_for("#message", "a result is waiting")
    tab.set(9, "Delete")
    tab.page.reload()
    for still_blank in ({4}, set()):
        tab.page.get_by_role("button", name="Show it").first.click()
        assert "proved" not in tab.text("#preview")
        tab.button("Use it")
        assert tab.evaluate("currentBoard().cells") == [
            "?" if cell in still_blank else value
            for cell, value in enumerate(changed(BEST, {18: 1}).values.tolist())
        ]
    assert tab.text("#alerts") == ""


def test_locks_that_are_set_during_a_search_hold(tab):
    tab.paste(format_boards([changed(BEST, {4: 1, 18: 1})]))
    tab.evaluate("select([4, 18])")
    with tab.held("solve"):
        tab.button("Solve")
        tab.click(4)
        tab.button("Lock")
    tab.wait_for("#message", "a result is waiting")
    tab.button("Show it")
    assert "predates your locks" in tab.text("#preview")
    tab.button("Use it")
    assert tab.board == changed(BEST, {4: 1})


def test_a_double_click_on_solve_solves_once(tab):
    tab.set(9, "Delete")
    with tab.held("solve"):
        tab.page.dblclick("#solve")
    tab.wait_for("#message.good", "1 cell changed")
    tab.page.mouse.down(click_count=2)  # the second click, after a search that was quicker than it
    tab.page.mouse.up(click_count=2)
    assert (tab.board, "1 cell changed" in tab.text("#message")) == (BEST, True)


def test_cells_outside_the_area_are_not_open(tab):
    tab.paste("(?,*), (*,*,*), (*,1)")
    assert tab.text("#status") == "Partial: 1 open"
    assert "1 open cell." in tab.text("#solve-hint")
    tab.button("Solve")
    tab.wait_for("#message.good", "1 cell changed")
    assert tab.text("#status") == "Area of 2 cells"
    assert "the whole area" in tab.text("#solve-hint")


def test_the_passes_are_stepped_through(tab):
    tab.click(13)
    tab.button("Reduce from the root")
    tab.wait_for("#preview", "Step 1 of")
    lowered = set(structure.dependents(BEST, 13))
    assert tab.marked == differing(BEST, tab.board) == lowered
    assert set(tab.board.values[list(lowered)]) == {1}
    hollow = tab.board
    tab.press("3")
    tab.button("Next")
    assert "Step 2 of" in tab.text("#preview")
    assert tab.marked == differing(hollow, tab.board)
    tab.button("Last")
    last = tab.board
    assert is_valid(last)
    assert last.raw > hollow.raw
    tab.button("Close")
    assert (tab.board, tab.focus) == (BEST, "board")


def test_locks_hold_through_the_passes_and_a_preview_is_saved_only_on_request(tab):
    locked = structure.dependents(BEST, 13)[0]
    tab.click(locked)
    tab.button("Lock")
    tab.click(13)
    tab.button("Reduce from the root")
    tab.wait_for("#preview", "Your locks hold 1 cell back")
    shown = tab.board
    assert locked not in differing(BEST, shown) == tab.marked != set()
    tab.button("Save")
    tab.wait_for("#message", "only a preview")
    assert parse_boards(tab.download("text=Use it and save").decode()) == [shown] == [tab.board]


def test_saving_asks_before_anything_in_the_file_is_lost(serve, open_tab, tmp_path):
    path = tmp_path / "<b>entry&.txt" if os.name == "posix" else tmp_path / "entry.txt"
    path.write_text(f"# mine\n{ROWS};\n(1,2), (2,1)\n")
    tab = open_tab(serve(path).url)
    tab.set(0, "Delete")
    tab.button("Save")
    tab.wait_for("#message", f"Saving rewrites {path.name}")
    tab.button("Save anyway")
    tab.wait_for("#message", "Saved")
    assert read_boards_or_marks(path) == [tab.board, Board(square(2), [1, 2, 2, 1])]
    assert "edited" not in tab.text("#boards")
    path.write_text(format_boards([ONES]))
    tab.set(0, 3)
    tab.press("Control+s")
    tab.wait_for("#message", "has changed on disk")
    assert read_boards(path) == [ONES]
    tab.button("Load it")
    tab.wait_for("#message", "Loaded")
    assert tab.board == ONES
    tab.button("Undo")
    tab.button("Save")
    tab.wait_for("#message", "Saved")
    assert read_boards(path)[0] == BEST
    path.write_text("(1,1), (1,1)")
    tab.button("Save")
    tab.wait_for("#message", "has changed on disk")
    path.write_text("(1,2), (1,1)")
    tab.button("Save anyway")
    tab.wait_for("#message", "It changed after you were asked")
    assert path.read_text() == "(1,2), (1,1)"
    tab.button("Save anyway")
    tab.wait_for("#message", "Saved")
    assert read_boards(path)[0] == BEST


def test_the_work_outlives_the_server(serve, open_tab, tmp_path):
    path = tmp_path / "board.txt"
    path.write_text(ROWS)
    editor = serve(path, port=None)
    tab = open_tab(editor.url)
    tab.set(9, "Delete")
    editor.close()
    tab.wait_for("#alerts", "The server has gone")
    assert tab.page.is_disabled("#solve")
    tab.paste(format_boards([ONES]))
    assert parse_boards(tab.download("#save").decode()) == [ONES]
    usual = urlsplit(editor.url).port
    with socket.create_server(("127.0.0.1", usual)):
        displaced = serve(path, port=None)
    elsewhere = open_tab(displaced.url)
    assert f"--port {usual}" in elsewhere.text("#alerts")
    elsewhere.set(0, 1)
    again = open_tab(serve(path, port=None).url)
    assert again.board == ONES
    assert f"--port {urlsplit(displaced.url).port}" in again.text("#alerts")
    assert path.read_text() == ROWS


def test_a_store_is_browsed_followed_and_added_to(serve, open_tab, tmp_path):
    path = tmp_path / "boards.db"
    tab = open_tab(serve(ONES, store=path).url)
    tab.button("Store this board")
    tab.button("hex:3")
    tab.wait_for("#preview", "Following the store's best: score 0, found by editor")
    with Store(path) as store:
        store.add(BEST, "<i>contest</i>")
    tab.wait_for("#preview", "score 39, found by <i>contest</i>")
    assert "1.0000 points" in tab.text("#store-summary")
    tab.button("Use it")
    assert tab.text("#raw") == "39"
    tab.button("hex:3")
    tab.page.select_option("#store-score", "0")
    tab.wait_for("#preview", "Stored board 1 of 1: score 0")
    assert tab.board == ONES


def test_a_region_is_solved_by_touch(browser, editor):
    with profile(browser, "http://127.0.0.1:", PHONE) as open_tab:
        tab = open_tab(editor.url)
        box = tab.page.locator("#solve").bounding_box()
        assert box["y"] + box["height"] <= PHONE["viewport"]["height"]
        tab.touch([tab.point(7)], [tab.point(9)])
        tab.page.tap("#blank")
        tab.page.tap("#solve")
        tab.wait_for("#message.good", "3 cells changed")
        assert tab.board == BEST
