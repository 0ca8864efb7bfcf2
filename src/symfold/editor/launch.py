"""Starting and ending the editor."""

import os
import secrets
import socket
import threading
import webbrowser
from collections.abc import Iterable
from contextlib import suppress
from numbers import Integral
from typing import Self, Unpack

from symfold.boards.formats.reader import Options
from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks
from symfold.boards.model.shape import Shape
from symfold.editor.document import Document
from symfold.editor.jobs import Jobs
from symfold.editor.opening import open_document
from symfold.editor.stored import StoredBoards
from symfold.text.errors import InputError
from symfold.text.outputs import FilePath

HOST = "127.0.0.1"
_USUAL_PORTS = range(20_000, 30_000)
_SHUTDOWN_SECONDS = 2


def edit(
    source: FilePath | Shape | Board | Marks | Iterable[Board | Marks],
    *,
    store: FilePath | None = None,
    port: int | None = None,
    browser: bool = True,
    **options: Unpack[Options],
) -> "Editor":
    """Serve a page on which to edit boards, with the solver behind it. The call returns at once.

    Args:
        source: A file of whole or partial boards, which the page can then save. Or a shape, or its
            spelling on the command line, to start from a valid board. Or the boards themselves.
        store: A store to browse, follow and add to. It is made if it does not exist.
        port: The port on 127.0.0.1, or 0 for any. By default one source keeps to one port, since
            the browser keeps unsaved work by port.
        browser: Whether to open the page in the default browser.
        options: As for `read_boards`.

    Returns:
        The running editor. Close it, or use it in a `with` block.

    Raises:
        InputError: The source or the store cannot be read, or the port cannot be used.
    """
    document = open_document(source, store, options)
    usual = _USUAL_PORTS[int(document.key, 16) % len(_USUAL_PORTS)]
    with _listener(port, usual) as listener:
        is_displaced = port is None and listener.getsockname()[1] != usual
        stored = None if store is None else StoredBoards(store)
        editor = Editor(listener.dup(), document, stored, usual if is_displaced else None)
    if browser:  # in a thread, since a browser that runs in the terminal does not return
        threading.Thread(target=webbrowser.open, args=[editor.url], daemon=True).start()
    return editor


class Editor:
    """A running editor, as `edit` returns it. It is a context manager, which closes it.

    Attributes:
        url: The page's address. It holds the secret without which nothing is answered.
    """

    def __init__(
        self,
        listener: socket.socket,
        document: Document,
        stored: StoredBoards | None,
        busy_port: int | None,
    ) -> None:
        import uvicorn

        from symfold.editor.app import make_app

        port = listener.getsockname()[1]
        secret = secrets.token_urlsafe(24)
        self.url = f"http://{HOST}:{port}/{secret}/"
        self._jobs = Jobs()
        config = uvicorn.Config(
            make_app(port, secret, document, stored, self._jobs, busy_port),
            ws="none",
            lifespan="off",
            proxy_headers=False,
            log_config=None,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        self._server = uvicorn.Server(config)
        self._has_ended = threading.Event()
        threading.Thread(target=self._serve, args=[listener], daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def wait(self) -> None:
        """Serve until Ctrl-C, or until another thread calls `close`."""
        while not self._has_ended.wait(0.5):  # on Windows, an endless wait is deaf to Ctrl-C
            pass

    def close(self) -> None:
        """End the searches, the workers and the server. Open pages keep their work."""
        self._server.should_exit = True
        self._jobs.close()
        self.wait()

    def to_dict(self) -> dict[str, str]:
        """What `board edit --json` prints."""
        return {"url": self.url}

    def _serve(self, listener: socket.socket) -> None:
        try:
            self._server.run([listener])
        finally:
            listener.close()
            self._has_ended.set()


def _listener(port: int | None, usual: int) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((HOST, usual))
        port = 0
    if not isinstance(port, Integral) or not 0 <= port < 2**16:
        raise InputError(f"a port is a whole number from 0 to 65535, not {port!r}")
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise InputError(f"cannot listen on port {port}: {cause}; choose another") from error
