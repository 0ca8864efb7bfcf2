"""How long the editor keeps its user waiting, in headless Chromium with no GPU.

    python benchmarks/editor.py [--board FILE] [--regions N]

Solving: 40 cells of an order-27 board are blanked, and the time runs from the click on Solve until
the proved best completion is painted. The baseline is `board complete` on the same text.
The page: at order 100, the time to load and the time from a key to its painted edit.
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

import symfold
from symfold.boards.model.patterns import first_board

BLANKS = 40
LOADS = 3
EDITS = 10
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
SOLVE = f"""async () => {{
    const start = performance.now();
    byId("solve").click();
    while (stopper) await new Promise(requestAnimationFrame);
    await {PAINTED};
    return [(performance.now() - start) / 1000, byId("message-text").textContent];
}}"""
EDIT = f"""async (key) => {{
    const sum = document.getElementById("sum").textContent;
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", {{ key, bubbles: true }}));
    await {PAINTED};
    if (document.getElementById("sum").textContent === sum) throw new Error("no edit");
    return performance.now() - start;
}}"""


def patch(shape, first):
    """The cells nearest to the first."""
    cells = [first]
    for cell in cells:
        cells += [other for other in shape.neighbours[cell] if other not in cells]
        if len(cells) >= BLANKS:
            break
    return cells[:BLANKS]


def regions(shape, count):
    rng = np.random.default_rng(0)
    places = {
        "at a corner": np.flatnonzero(shape.degrees == 3),
        "at a side": np.flatnonzero(shape.degrees == 4),
        "inside": np.flatnonzero(shape.rings > 4),
    }
    found = {
        f"A patch {name}": [patch(shape, int(cell)) for cell in rng.permutation(cells)[:count]]
        for name, cells in places.items()
    }
    found["Scattered"] = [rng.permutation(shape.size)[:BLANKS].tolist() for _ in range(count)]
    return found


def command_seconds(text):
    start = time.perf_counter()
    command = [sys.executable, "-m", "symfold", "board", "complete", "-"]
    subprocess.run(command, input=text, text=True, capture_output=True, check=True)
    return time.perf_counter() - start


def spread(times, digits=2):
    return f"{statistics.median(times):.{digits}f} | {max(times):.{digits}f}"


def measure_solving(browser, board, count):
    print(f"\n{BLANKS} blank cells of a {board.shape.name} board of raw score {board.raw}.")
    print("Seconds, beside `board complete`.\n")
    print("| Blank cells | Proved best | Editor, median | Worst | Command, median | Worst |")
    print("|---|--:|--:|--:|--:|--:|")
    with symfold.edit(board, port=0, browser=False) as editor:
        page = browser.new_page()
        page.goto(editor.url)
        time.sleep(2)  # a user needs longer than this to choose a region
        for name, choices in regions(board.shape, count).items():
            clicks = []
            commands = []
            proved = 0
            for cells in choices:
                page.evaluate(
                    "(cells) => { startAgain(); select(cells); blankSelection(); }", cells
                )
                text = page.evaluate("formatBoards(work.boards)")
                seconds, message = page.evaluate(SOLVE)
                clicks.append(seconds)
                proved += "proved best there" in message
                commands.append(command_seconds(text))
            print(
                f"| {name} | {proved} of {len(choices)} | {spread(clicks)} | {spread(commands)} |"
            )
        page.close()


def measure_page(browser, name, url):
    loads = []
    edits = []
    for _ in range(LOADS):
        page = browser.new_page()
        time.sleep(2)  # Chromium is busy with a new window for a while
        page.goto(url, timeout=0)
        loads.append(page.evaluate(f"{PAINTED}.then(() => performance.now() / 1000)"))
        page.mouse.click(450, 300)
        page.keyboard.press("1")
        page.evaluate(PAINTED)
        edits += [page.evaluate(EDIT, str(2 + number % 2)) for number in range(EDITS)]
        page.close()
    print(f"| {name} | {spread(loads)} | {spread(edits, 0)} |")


def measure_pages(browser, folder):
    print("\nOrder 100.\n")
    print("| Page | Load in s, median | Worst | Edit in ms, median | Worst |")
    print("|---|--:|--:|--:|--:|")
    path = folder / "hex100.txt"
    symfold.save_boards(first_board(symfold.hexagon(100), np.random.default_rng(0)), path)
    with symfold.edit(path, port=0, browser=False) as editor:
        measure_page(browser, "The editor", editor.url)
    out = folder / "hex100.html"
    command = [sys.executable, "-m", "symfold", "board", "draw", path, "--out", out]
    subprocess.run(command, capture_output=True, check=True)
    measure_page(browser, "Offline", out.as_uri())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--board", help="a board to solve in; by default 15 s of search find one")
    parser.add_argument("--regions", type=int, default=6, help="of each kind")
    arguments = parser.parse_args()
    if arguments.board:
        board = symfold.read_boards(arguments.board)[-1]
    else:
        board = symfold.solve("hex:27", budget=15).board
    with sync_playwright() as driver, tempfile.TemporaryDirectory() as folder:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        measure_solving(browser, board, arguments.regions)
        measure_pages(browser, Path(folder))


if __name__ == "__main__":
    main()
