"""The server's routes. No request names a file: there are only the document and the store."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial
from importlib.resources import files

from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Mount, Route

from symfold.boards.formats.reader import Options, parse_boards_or_marks
from symfold.boards.pictures.files import drawable_boards
from symfold.boards.pictures.page import Additions, board_page, boards_data
from symfold.editor import passes, searches
from symfold.editor.document import Document, NeedsConsentError
from symfold.editor.guard import OwnPageOnly
from symfold.editor.jobs import Job, Jobs, Message
from symfold.editor.requests import Fields
from symfold.editor.stored import StoredBoards
from symfold.text.errors import InputError

MAX_REQUEST_BYTES = 20 * 2**20  # the largest file that is read, and room to quote it
_SCRIPTS = (
    *("connection", "saving", "ports", "locks"),
    *("proposals", "waiting", "solver", "passes", "store", "main"),
)
_SQLITE_INTEGERS = range(-(2**63), 2**63)
_PAGE_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
        "img-src data:; connect-src 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
}


def make_app(
    port: int,
    secret: str,
    document: Document,
    stored: StoredBoards | None,
    jobs: Jobs,
    busy_port: int | None,
) -> Starlette:
    """`busy_port` is the document's usual port, if that was wanted and could not be had."""
    routes = [
        Route("/", lambda _: _page(document, stored, busy_port)),
        _answering("/status", lambda _: {"version": document.version()}),
        _answering("/read", _read),
        _answering("/load", lambda _: _load(document)),
        _answering("/save", partial(_save, document)),
        _streaming("/solve", searches.solve_region, jobs),
        _streaming("/repair", searches.repair, jobs),
        _streaming("/improve", searches.improve, jobs, borrows_workers=False),
        _streaming("/passes", passes.trace_cycle, jobs),
    ]
    if stored:
        routes += [
            _answering("/store/overview", lambda _: stored.overview()),
            _answering("/store/board", partial(_stored_board, stored)),
            _answering("/store/add", lambda fields: {"isNew": stored.add(fields.valid_board())}),
        ]
    return Starlette(
        routes=[Mount(f"/{secret}", routes=routes)],
        middleware=[Middleware(OwnPageOnly, port=port, secret=secret)],
        exception_handlers={
            InputError: lambda _, error: _json({"error": str(error)}, 400),
            NeedsConsentError: lambda _, error: _json(
                {"question": str(error), "version": error.version}, 409
            ),
        },
        max_body_size=MAX_REQUEST_BYTES,
    )


def _answering(path: str, answer: Callable[[Fields], Message]) -> Route:
    async def endpoint(request: Request) -> Response:
        return _json(await run_in_threadpool(answer, Fields(await request.body())))

    return Route(path, endpoint, methods=["POST"])


def _streaming(
    path: str, search: Callable[[Fields, Job], Message], jobs: Jobs, borrows_workers: bool = True
) -> Route:
    """A search's messages, a line of JSON each. It stops when the page stops listening."""

    async def endpoint(request: Request) -> Response:
        fields = Fields(await request.body())
        loop = asyncio.get_running_loop()
        messages: asyncio.Queue[Message] = asyncio.Queue()

        def send(message: Message) -> None:
            with suppress(RuntimeError):  # the server has ended
                loop.call_soon_threadsafe(messages.put_nowait, message)

        job = Job(send)
        jobs.start(partial(search, fields), job, borrows_workers)
        return StreamingResponse(
            _lines(messages), media_type="application/jsonl", background=BackgroundTask(job.stop)
        )

    return Route(path, endpoint, methods=["POST"])


async def _lines(messages: asyncio.Queue[Message]) -> AsyncIterator[str]:
    message: Message = {}
    while "final" not in message:
        message = await messages.get()
        yield json.dumps(message, separators=(",", ":")) + "\n"


def _json(message: Message, status: int = 200) -> Response:
    """Starlette's own JSON response fails on a file's name that is not valid Unicode."""
    return Response(json.dumps(message), status, media_type="application/json")


def _page(document: Document, stored: StoredBoards | None, busy_port: int | None) -> Response:
    with suppress(InputError):  # the file is gone or half written: the last good boards will do
        document.read()
    boards, version = document.snapshot
    data = {
        "key": document.key,
        "drawnAt": None,  # the page is made anew at each reload, which is no new drawing
        "file": document.name,
        "store": stored and stored.name,
        "busyPort": busy_port,
    }
    if version:
        data["version"] = version
    script = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    additions = Additions(_asset("sections.html"), _asset("editor.css"), script, data)
    return HTMLResponse(board_page(boards, additions=additions), headers=_PAGE_HEADERS)


def _asset(name: str) -> str:
    return (files("symfold.editor") / "assets" / name).read_text(encoding="utf-8")


def _read(fields: Fields) -> Message:
    """A text that does not tell its shape, such as a graph's values, takes that of the board."""
    text = fields.get("text", str)
    warnings: list[str] = []
    options: Options = {"on_warning": warnings.append}
    try:
        boards = parse_boards_or_marks(text, None, options)
    except InputError as error:
        shape = options["shape"] = fields.board().shape
        is_plain_grid = shape.kind != "graph" and not shape.blocked
        if is_plain_grid and any(map(str.isalpha, text)):  # an x or a title may mean another shape
            raise
        try:
            boards = parse_boards_or_marks(text, None, options)
        except InputError:
            raise error from None
    return {"entry": boards_data(drawable_boards(boards)), "warnings": warnings}


def _load(document: Document) -> Message:
    boards, version = document.read()
    return {"entry": boards_data(boards), "version": version}


def _save(document: Document, fields: Fields) -> Message:
    text = fields.get("text", str)
    saved = document.save(text, fields.get("version", str), fields.get("hasConsent", bool))
    return {"version": saved.version}


def _stored_board(stored: StoredBoards, fields: Fields) -> Message:
    score = fields.number("score", _SQLITE_INTEGERS)
    return stored.board(fields.get("shape", str), score, fields.number("place", range(2**63)))
