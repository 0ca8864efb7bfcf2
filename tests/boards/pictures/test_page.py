"""The page, in headless Chromium."""

import shutil
from dataclasses import replace

import pytest

from symfold.boards.formats import parse_boards, parse_marks
from symfold.boards.model import structure
from symfold.boards.model.board import Board
from symfold.boards.model.check import violations
from symfold.boards.model.patterns import repaired
from symfold.boards.model.penalty import penalty_edges
from symfold.boards.model.shape import graph, king
from symfold.boards.pictures import draw

(HEXAGON,) = parse_boards("(3,2,1), (1,7,6,4), (3,4,5,3,2), (2,1,2,1), (4,3,4)")
NAMES = ["</script><script>alert(1)</script>", "[red]", "a&b", "{{data}}"]
MASK = replace(king(4), blocked=frozenset({5})).with_rules(wrap=True, weights=[1, 5, 9, 20])
OTHERS = [repaired(MASK, [1] * 15), Board(graph([NAMES[:2], NAMES[1:3]], NAMES), [1, 2, 1, 1])]


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    found = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    path = next(filter(None, found), None)
    if path is None:
        pytest.skip("no Chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser, tmp_path):
    draw([HEXAGON, *OTHERS], tmp_path / "boards.html")
    context = browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"])
    page, mishaps = context.new_page(), []
    page.on("pageerror", lambda error: mishaps.append(error))
    page.on("request", lambda request: request.url.startswith("file:") or mishaps.append(request))
    page.goto((tmp_path / "boards.html").as_uri())
    yield page
    context.close()
    assert not mishaps


def cell(page, number):
    return page.locator(f'[data-cell="{number}"] polygon')


def shown(page):
    return [int(page.inner_text(f"#{name}")) for name in ("sum", "raw", "penalty", "violations")]


def scores(board):
    return [board.sum, board.raw, board.penalty, len(violations(board))]


def pieces(page, overlay):
    return page.get_attribute(f"#{overlay}", "d").count("M")


def copied(page, button):
    page.click(button)
    page.wait_for_selector("#copied:has-text('Copied')")
    return page.evaluate("navigator.clipboard.readText()")


def changed(board, cells):
    return Board(board.shape, [cells.get(c, value) for c, value in enumerate(board.values)])


def test_edits_score_as_in_the_library_and_are_undone_and_copied(page):
    for index, board in enumerate([HEXAGON, *OTHERS]):
        page.select_option("#boards", index=index)
        assert shown(page) == scores(board)
        cell(page, 1).click()
        page.keyboard.press("5")
        cell(page, 2).click()
        page.click('[data-value="2"]')
        edited = changed(board, {1: 5, 2: 2})
        assert shown(page) == scores(edited)
        assert parse_boards(copied(page, "#copy-contest")) == [edited]
        page.click("#undo")
        page.keyboard.press("Control+z")
        assert shown(page) == scores(board)
        assert parse_boards(copied(page, "#copy-contest")) == [board]
        page.click("#redo")
        assert shown(page) == scores(changed(board, {1: 5}))
    page.select_option("#boards", index=1)
    assert int(page.inner_text("#weighted")) == changed(OTHERS[0], {1: 5}).score


def test_hover_layers_and_a_blanked_region(page):
    for number in (3, 9):
        cell(page, number).hover()
        assert pieces(page, "supports") == len(structure.supports(HEXAGON, number))
        assert pieces(page, "dependents") == len(structure.dependents(HEXAGON, number))
    assert pieces(page, "unused") == len(penalty_edges(HEXAGON))
    page.uncheck('[data-layer="1"]')
    assert pieces(page, "unused") == 3 - structure.penalty_by_layer(HEXAGON)[1]
    cell(page, 0).hover()
    page.mouse.down()
    cell(page, 1).hover()
    page.mouse.up()
    page.keyboard.press("Shift+ArrowRight")
    page.keyboard.press("Delete")
    assert page.inner_text("#status") == "Partial, 3 blank"
    marks = parse_marks(copied(page, "#copy-complete"))
    assert marks.allowed == (None,) * 3 + tuple({value} for value in HEXAGON.values[3:])


def test_names_stay_text(page):
    page.select_option("#boards", index=2)
    for number, name in enumerate(NAMES):
        cell(page, number).hover()
        assert page.inner_text("#about").startswith(f"Node {name} holds")
