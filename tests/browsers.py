"""Headless Chromium, and a user's hands and eyes on the page."""

import io
import shutil
import time
from contextlib import contextmanager

import pytest
from PIL import Image
from processes import eventually

from symfold.boards.formats.reader import parse_boards_or_marks

PATIENCE_MS = 120_000  # only keeps a failure from hanging
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
DESKTOP = {"viewport": {"width": 1200, "height": 760}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}


@contextmanager
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    found = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    path = next(filter(None, found), None)
    if path is None:
        pytest.skip("no Chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=FLAGS)


@contextmanager
def profile(browser, allowed_prefix, device=DESKTOP):
    """The `Tabs` of a new profile. No page may throw, or ask for an address of another prefix."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **device)
    context.set_default_timeout(PATIENCE_MS)
    mishaps = []

    def check_request(request):
        if not request.url.startswith((allowed_prefix, "blob:")):
            mishaps.append(request.url)

    context.on("request", check_request)
    context.on("weberror", lambda event: mishaps.append(event.error))
    try:
        yield Tabs(context)
    finally:
        context.close()
    assert not mishaps


class Tabs:
    """Call it to open an address. One tab is used by test after test, since a new one is slow."""

    def __init__(self, context):
        self._context = context
        self._spare = []

    def __call__(self, url):
        page = self._spare.pop() if self._spare else self._context.new_page()
        page.goto(url)
        return Tab(page)

    def end_test(self):
        pages = self._context.pages
        for page in pages:
            page.evaluate("localStorage.clear(); history.replaceState(null, '')")
        self._context.clear_cookies()
        for page in pages[1:]:
            page.close()
        self._spare = pages[:1]


class Tab:
    def __init__(self, page):
        self.page = page
        self.press = page.keyboard.press
        self.evaluate = page.evaluate
        self.text = page.inner_text

    def settle(self):
        """Wait until what has happened is painted."""
        self.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def wait_for(self, selector, text=""):
        self.page.locator(selector).filter(has_text=text).first.wait_for()

    def button(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()

    def point(self, cell):
        """Where the cell is in the window."""
        self.settle()
        return self.evaluate(
            """(cell) => {
                const [x, y] = camera.toScreen(shownBoard().shape.centres[cell]);
                const { left, top } = stage.getBoundingClientRect();
                return [left + x, top + y];
            }""",
            cell,
        )

    def click(self, cell, **options):
        self.page.mouse.click(*self.point(cell), **options)

    def set(self, cell, key):
        self.click(cell)
        self.press(str(key))

    def drag(self, cells):
        points = [self.point(cell) for cell in cells]
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def touch(self, *frames):
        """Each frame gives the point of each finger. They go down at the first, and then lift."""
        session = self.page.context.new_cdp_session(self.page)
        kinds = ["touchStart", *["touchMove"] * (len(frames) - 1), "touchEnd"]
        for kind, frame in zip(kinds, [*frames, []], strict=True):
            if kind == "touchEnd":  # fingers that lift in motion fling, which swallows the next tap
                self.page.wait_for_timeout(200)
            fingers = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(frame)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        self.settle()

    def paste(self, text):
        self.evaluate("(text) => { say(''); return navigator.clipboard.writeText(text); }", text)
        self.press("Control+v")
        self.wait_for("#message")

    def double_tap(self, point):
        """The touches carry their own times, so they make a double tap however busy the machine."""
        session = self.page.context.new_cdp_session(self.page)
        start = time.time()
        finger = {"x": point[0], "y": point[1]}
        for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
            fingers = [finger] if kind == "touchStart" else []
            event = {"type": kind, "touchPoints": fingers, "timestamp": start + 0.06 * step}
            session.send("Input.dispatchTouchEvent", event)
        self.settle()

    @contextmanager
    def held(self, route):
        """The request that the block makes to this route reaches the server after the block."""
        held = []
        self.page.route(f"**/{route}", lambda request: held.append(request), times=1)
        yield
        eventually(lambda: self.settle() or held)[0].continue_()

    def download(self, selector):
        with self.page.expect_download() as download:
            self.page.click(selector)
        return download.value.path().read_bytes()

    def colour(self, cell):
        """The colour that is painted in the cell, beside its digit."""
        x, y = self.point(cell)
        offset = 0.2 * self.evaluate("camera.pitch")
        clip = {"x": x + offset, "y": y, "width": 1, "height": 1}
        pixel = Image.open(io.BytesIO(self.page.screenshot(clip=clip))).getpixel((0, 0))
        return "#" + bytes(pixel[:3]).hex()

    @property
    def board(self):
        """The board on show, as the library reads the page's text of it."""
        return parse_boards_or_marks(self.evaluate("formatBoards([shownBoard()])"), None, {})[0]

    @property
    def focus(self):
        """The id of the element that has the focus."""
        self.settle()
        return self.evaluate("document.activeElement.id")

    @property
    def selection(self):
        return set(self.evaluate("[...state.selection]"))

    @property
    def marked(self):
        """The cells that are marked as changed."""
        script = "({cells, marksOf}) => [...cells.keys()].filter((cell) => marksOf(cell) & CHANGED)"
        return set(self.evaluate(f"({script})(currentScene())"))
